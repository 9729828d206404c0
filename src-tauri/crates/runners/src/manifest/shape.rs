//! JSON with slots in its strings.

use std::fmt;

use indexmap::IndexMap;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};
use serde_saphyr::Spanned;

use super::Fault;
use super::slots::{Slot, Values, line_of, slots_in};

/// The manifest fixes its keys and nesting, and arguments fill only its leaves.
#[derive(Debug, Deserialize, Serialize)]
#[serde(transparent)]
pub(crate) struct Shape(pub Spanned<Node>);

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(transparent)]
pub(crate) struct Entries(pub IndexMap<String, Shape>);

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Node {
    Text(String),
    Fixed(Value),
    List(Vec<Shape>),
    Map(Entries),
}

impl Shape {
    pub fn slots(&self) -> Vec<Slot<'_>> {
        match &self.0.value {
            Node::Text(text) => slots_in(text, line_of(&self.0)).collect(),
            Node::Fixed(_) => Vec::new(),
            Node::List(items) => items.iter().flat_map(Self::slots).collect(),
            Node::Map(entries) => entries.slots().collect(),
        }
    }

    /// For a shape that is sent as text. YAML keeps a decimal's value but not its spelling, so a
    /// version `7.0` would be sent as `7`.
    pub fn check_spelling(&self) -> Result<(), Fault> {
        match &self.0.value {
            Node::Fixed(value) if value.is_f64() => {
                let message = "A number with a point might not be sent as it is written.";
                Err(Fault::at(line_of(&self.0), message, "Put quotes around it."))
            }
            Node::Text(_) | Node::Fixed(_) => Ok(()),
            Node::List(items) => items.iter().try_for_each(Self::check_spelling),
            Node::Map(entries) => entries.check_spelling(),
        }
    }

    pub fn may_have(&self, key: &str) -> bool {
        match &self.0.value {
            Node::Map(entries) => entries.has(key),
            node => matches!(node, Node::Text(_)),
        }
    }

    /// As a whole body, which stays a map or a list even with nothing left in it.
    pub fn fill(&self, values: Values) -> Option<Value> {
        match &self.0.value {
            Node::Text(text) => values.value(text),
            Node::Fixed(value) => Some(value.clone()),
            Node::List(items) => Some(items.iter().filter_map(|item| item.fill_part(values)).collect()),
            Node::Map(entries) => Some(entries.fill(values).into()),
        }
    }

    /// As a part of something, from which it is dropped once all of its own parts are.
    fn fill_part(&self, values: Values) -> Option<Value> {
        self.fill(values).filter(|filled| match (&self.0.value, filled) {
            (Node::List(written), Value::Array(left)) => written.is_empty() || !left.is_empty(),
            (Node::Map(written), Value::Object(left)) => written.is_empty() || !left.is_empty(),
            _ => true,
        })
    }
}

impl Entries {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot<'_>> {
        self.0.values().flat_map(Shape::slots)
    }

    pub fn check_spelling(&self) -> Result<(), Fault> {
        self.0.values().try_for_each(Shape::check_spelling)
    }

    pub fn fill(&self, values: Values) -> Map<String, Value> {
        self.0.iter().filter_map(|(key, shape)| Some((key.clone(), shape.fill_part(values)?))).collect()
    }
}

// `#[serde(untagged)]` would buffer the value, and so lose the lines of its parts.
impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(yaml: D) -> Result<Self, D::Error> {
        yaml.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        Ok(Node::Fixed(Value::Null))
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Node, E> {
        Ok(Node::Fixed(value.into()))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Node, E> {
        Ok(Node::Fixed(value.into()))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Node, E> {
        Ok(Node::Fixed(value.into()))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Node, E> {
        Ok(Node::Fixed(value.into()))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        Ok(Node::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Node, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Node, A::Error> {
        Entries::deserialize(MapAccessDeserializer::new(entries)).map(Node::Map)
    }
}
