//! Changing a manifest while keeping its comments, layout and unknown keys.

use std::str::FromStr;

use serde_json::{Map, Value};
use yaml_edit::{Document, Mapping, YamlFile, YamlNode};

use super::yaml::{self, Problem};

const BOM: &str = "\u{feff}";

#[derive(Debug, Clone)]
pub(crate) enum Edit {
    /// Gives a value to the key at a path of keys.
    Set(Vec<String>, Value),
    Unset(&'static str),
    /// Makes sure that a top-level list has an item.
    List(&'static str, String),
    /// Makes sure that a top-level list lacks an item.
    Unlist(&'static str, String),
}

impl Edit {
    pub fn set(key: &str, value: impl Into<Value>) -> Self {
        Self::Set(vec![key.into()], value.into())
    }

    /// What the edit means, with no regard for layout.
    fn apply_to_data(&self, data: &mut Map<String, Value>) -> Option<()> {
        match self {
            Self::Set(path, value) => {
                let (last, parents) = path.split_last()?;
                let parent = parents.iter().try_fold(data, |map, key| filled(map, key, Map::new()).as_object_mut())?;
                parent.insert(last.clone(), value.clone());
            }
            Self::Unset(key) => _ = data.shift_remove(*key),
            Self::List(key, item) => {
                let list = filled(data, key, Vec::<Value>::new()).as_array_mut()?;
                if !list.iter().any(|listed| spells(listed, item)) {
                    list.push(item.as_str().into());
                }
            }
            Self::Unlist(key, item) => {
                if let Some(Value::Array(list)) = data.get_mut(*key) {
                    list.retain(|listed| !spells(listed, item));
                }
            }
        }
        Some(())
    }
}

fn filled<'a>(map: &'a mut Map<String, Value>, key: &str, empty: impl Into<Value>) -> &'a mut Value {
    let value = map.entry(key).or_insert(Value::Null);
    if value.is_null() {
        *value = empty.into();
    }
    value
}

/// An id that is all digits reads as a number unless it is quoted.
fn spells(value: &Value, text: &str) -> bool {
    value == text || value.as_u64().is_some_and(|number| text.parse() == Ok(number))
}

/// `text` after `edits`. The result is read back and compared with what the edits mean, so that
/// YAML too exotic for the editor is refused rather than damaged.
pub(crate) fn edited(file: &str, text: &str, edits: &[Edit]) -> Result<String, Problem> {
    let refusal =
        || Problem::new(file, None, "Toolroom cannot change it without harm to its layout.", "Edit it by hand.");
    let mut data: Map<String, Value> = yaml::parse(file, text)?;
    let mut body = text.trim_start_matches(BOM).replace("\r\n", "\n");
    for edit in edits {
        let before = data.clone();
        edit.apply_to_data(&mut data).ok_or_else(refusal)?;
        if data != before {
            body = rewritten(&body, &before, &data).ok_or_else(refusal)?;
        }
    }
    if yaml::parse::<Map<String, Value>>(file, &body) != Ok(data) {
        return Err(refusal());
    }
    let bom = if text.starts_with(BOM) { BOM } else { "" };
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(format!("{bom}{}", body.replace('\n', newline)))
}

fn rewritten(text: &str, before: &Map<String, Value>, after: &Map<String, Value>) -> Option<String> {
    let ended = if text.is_empty() || text.ends_with('\n') { text.into() } else { format!("{text}\n") };
    let file = YamlFile::from_str(&ended).ok()?;
    let Some(root) = file.document().and_then(|document| document.as_mapping()) else {
        return Some(ended + &serde_saphyr::to_string(after).ok()?);
    };
    reconcile(&root, before, after)?;
    Some(with_comments_of(&ended, &file.to_string()))
}

/// Replacing a whole value takes the comment lines inside it too. This puts them back, above the
/// first line that changed.
fn with_comments_of(old: &str, new: &str) -> String {
    let mut lines: Vec<_> = new.lines().collect();
    let lost = old.lines().map(str::trim_start).filter(|line| line.starts_with('#') && !new.contains(line));
    let unchanged = old.lines().zip(&lines).take_while(|(old, new)| old == *new).count();
    lines.splice(unchanged..unchanged, lost);
    lines.into_iter().flat_map(|line| [line, "\n"]).collect()
}

/// Changes as little of `mapping`, which reads as `before`, as will make it read as `after`.
fn reconcile(mapping: &Mapping, before: &Map<String, Value>, after: &Map<String, Value>) -> Option<()> {
    for key in before.keys().filter(|key| !after.contains_key(*key)) {
        mapping.remove(key);
    }
    for (key, new) in after.iter().filter(|(key, new)| before.get(*key) != Some(new)) {
        match (before.get(key), new, mapping.get(key)) {
            (Some(Value::Object(old)), Value::Object(new), Some(YamlNode::Mapping(inner))) => {
                reconcile(&inner, old, new)?;
            }
            (Some(Value::Array(old)), Value::Array(new), Some(YamlNode::Sequence(list)))
                if !old.is_empty() && !new.is_empty() =>
            {
                for item in new.iter().filter(|item| !old.contains(item)) {
                    list.push(node(item)?);
                }
                for (index, _) in old.iter().enumerate().rev().filter(|(_, item)| !new.contains(item)) {
                    list.remove(index);
                }
            }
            _ => mapping.set(key, node(new)?),
        }
    }
    Some(())
}

/// A value on one line, quoted only where it has to be.
fn node(value: &Value) -> Option<YamlNode> {
    let list = serde_saphyr::to_string(&serde_saphyr::FlowSeq([value])).ok()?;
    Document::from_str(&list).ok()?.as_sequence()?.first()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(before: &str, edits: &[Edit], after: &str) {
        assert_eq!(edited("test.yaml", before, edits), Ok(after.into()), "{before:?}");
    }

    #[test]
    fn a_list_gains_an_item_in_its_own_style() {
        let add = [Edit::List("tools", "b".into())];
        check("# mine\ntools:\n  - a # why\nother: 1\n", &add, "# mine\ntools:\n  - a # why\n  - b\nother: 1\n");
        check("tools:\n- a\n", &add, "tools:\n- a\n- b\n");
        check("tools: [a] # why\n", &add, "tools: [a, b] # why\n");
        check("tools: []\n", &add, "tools: [b]\n");
        check("tools:\nother: 1\n", &add, "tools: [b]\nother: 1\n");
        check("other: 1", &add, "other: 1\ntools: [b]\n");
        check("# nothing yet\n", &add, "# nothing yet\ntools:\n- b\n");
        check("tools: [b]", &add, "tools: [b]");
        check("\u{feff}tools:\r\n  - a\r\n", &add, "\u{feff}tools:\r\n  - a\r\n  - b\r\n");
    }

    #[test]
    fn a_list_loses_an_item_but_never_its_key() {
        let drop = [Edit::Unlist("users", "00007".into())];
        check("users:\n  - 00007\n  - 00008 # Bo\nother: 1\n", &drop, "users:\n  - 00008 # Bo\nother: 1\n");
        check("a: 1\nusers:\n  # Who\n  - 7\nb: 2\n", &drop, "a: 1\n# Who\nusers: []\nb: 2\n");
        check("users: [7, 8]\n", &drop, "users: [8]\n");
        check("users:\n  - '00007'\nother: 1\n", &drop, "users: []\nother: 1\n");
        check("other: 1\n", &drop, "other: 1\n");
    }

    #[test]
    fn keys_are_set_at_any_depth_and_unset() {
        let risk = [Edit::Set(vec!["actions".into(), "read".into(), "risk".into()], "write".into())];
        check("id: a\n", &risk, "id: a\nactions: {read: {risk: write}}\n");
        check("actions:\n  read:\n    risk: read # low\n", &risk, "actions:\n  read:\n    risk: write # low\n");
        check("# top\na: 1\nb: 2\n", &[Edit::Unset("b"), Edit::set("a", 3)], "# top\na: 3\n");
    }

    #[test]
    fn text_stays_text() {
        for text in ["a: b", "[x", "no", "007", "12", "null", "#1", "two\nlines", "it's \"so\"", " é ", "a, b", "*x"] {
            for start in ["", "id: a\n"] {
                let yaml = edited("test.yaml", start, &[Edit::set("name", text)]).unwrap();
                assert_eq!(yaml::parse::<Value>("test.yaml", &yaml).unwrap()["name"], text);
            }
        }
    }

    #[test]
    fn an_edit_that_would_reach_through_an_alias_is_refused() {
        let problem = edited("test.yaml", "tools: &t [a]\nalso: *t\n", &[Edit::List("tools", "b".into())]).unwrap_err();
        assert_eq!(problem.mend, "Edit it by hand.");
    }
}
