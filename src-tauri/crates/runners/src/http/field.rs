//! Places in a JSON answer.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

/// Keys joined by dots, as in `user.login`. It leads through lists, and `\.` is a dot in a key.
#[derive(Debug, Clone, Deserialize)]
#[serde(from = "String")]
pub(super) struct Field(Vec<String>);

impl From<String> for Field {
    fn from(text: String) -> Self {
        let mut keys: Vec<String> = Vec::new();
        for part in text.split('.') {
            match keys.last_mut() {
                Some(key) if key.ends_with('\\') => key.replace_range(key.len() - 1.., &format!(".{part}")),
                _ => keys.push(part.into()),
            }
        }
        Self(keys)
    }
}

impl Field {
    /// Every value at this place that is not null: one for each item of a list on the way.
    pub fn all<'a>(&self, root: &'a Value) -> Vec<&'a Value> {
        let items = |value: &'a Value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        self.0.iter().fold(vec![root], |found, key| {
            found.into_iter().flat_map(items).map(|item| &item[key]).filter(|value| !value.is_null()).collect()
        })
    }

    pub fn first<'a>(&self, root: &'a Value) -> Option<&'a Value> {
        self.all(root).into_iter().next()
    }
}

/// The fields of an answer that an agent gets. With none, it gets them all.
#[derive(Debug, Default, Deserialize)]
#[serde(from = "Vec<Field>")]
pub(super) struct Keep(IndexMap<String, Keep>);

impl From<Vec<Field>> for Keep {
    fn from(mut fields: Vec<Field>) -> Self {
        // `user` keeps all of the user, whether or not `user.login` is named too.
        let named = fields.clone();
        fields.retain(|Field(keys)| !named.iter().any(|Field(above)| above != keys && keys.starts_with(above)));
        let mut root = Self::default();
        for Field(keys) in fields {
            keys.into_iter().fold(&mut root, |keep, key| keep.0.entry(key).or_default());
        }
        root
    }
}

impl Keep {
    pub fn is_everything(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, value: &Value) -> Value {
        match value {
            _ if self.is_everything() => value.clone(),
            Value::Array(items) => items.iter().map(|item| self.of(item)).collect(),
            Value::Object(fields) => {
                self.0.iter().filter_map(|(key, keep)| Some((key, keep.of(fields.get(key)?)))).collect()
            }
            _ => value.clone(),
        }
    }
}
