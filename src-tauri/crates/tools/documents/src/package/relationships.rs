//! How parts refer to each other, and to the web.

use std::cell::Cell;
use std::collections::HashMap;

use toolroom_kit::prelude::*;
use toolroom_table::parts::{relations_part, relative, resolve};

use super::Package;
use crate::xml::Element;

const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// Of one part.
const MAX_RELATIONSHIPS: usize = 10_000;
/// Of the addresses that one part's text is given. A small file can use a long one very many times.
const MAX_LINK_BYTES: usize = 16 << 20;

/// The addresses of a part's links.
#[derive(Default)]
pub struct Links {
    targets: HashMap<String, String>,
    given_bytes: Cell<usize>,
}

impl Links {
    pub fn get(&self, id: &str) -> Option<String> {
        let address = self.targets.get(id).filter(|_| self.given_bytes.get() < MAX_LINK_BYTES)?;
        self.given_bytes.update(|bytes| bytes + address.len());
        Some(address.clone())
    }
}

pub struct Relationship {
    pub id: String,
    /// The last word of its type, as in `slideLayout`.
    pub kind: String,
    /// A part's name, or an address outside.
    pub target: String,
}

impl Package {
    /// Those of a part, or of the package if `from` is empty.
    pub fn relationships(&mut self, from: &str) -> Result<Vec<Relationship>> {
        let name = relations_part(from);
        let list = if self.has(&name) { self.xml(&name)? } else { Element::default() };
        let read = |entry: &Element| {
            let (kind, target) = (entry.attribute("Type")?.rsplit('/').next()?, entry.attribute("Target")?);
            let is_outside = entry.attribute("TargetMode") == Some("External");
            let target = if is_outside { target.into() } else { resolve(from, target) };
            Some(Relationship { id: entry.attribute("Id")?.into(), kind: kind.into(), target })
        };
        Ok(list.children.iter().filter_map(read).collect())
    }

    /// The names of the parts of one kind that `from` refers to.
    pub fn related(&mut self, from: &str, kind: &str) -> Result<Vec<String>> {
        Ok(self.relationships(from)?.into_iter().filter(|it| it.kind == kind).map(|it| it.target).collect())
    }

    /// The first of them, with its content.
    pub fn related_xml(&mut self, from: &str, kind: &str) -> Result<Option<(String, Element)>> {
        let name = self.related(from, kind)?.into_iter().next();
        name.map(|name| self.xml(&name).map(|xml| (name, xml))).transpose()
    }

    /// The targets of `from`'s relationships, by id.
    pub fn targets(&mut self, from: &str) -> Result<HashMap<String, String>> {
        Ok(self.relationships(from)?.into_iter().map(|it| (it.id, it.target)).collect())
    }

    pub fn links(&mut self, from: &str) -> Result<Links> {
        let links = self.relationships(from)?.into_iter().filter(|it| it.kind == "hyperlink");
        Ok(Links { targets: links.map(|it| (it.id, it.target)).collect(), ..Links::default() })
    }

    /// Makes one part refer to another, and gives the reference's id.
    pub fn relate(&mut self, from: &str, kind: &str, to: &str) -> Result<String> {
        self.add_relationship(from, &format!("{RELATIONSHIPS}/{kind}"), &relative(from, to), "")
    }

    pub fn link(&mut self, from: &str, address: &str) -> Result<String> {
        self.add_relationship(from, &format!("{RELATIONSHIPS}/hyperlink"), address, "External")
    }

    pub(super) fn add_relationship(&mut self, from: &str, kind: &str, target: &str, mode: &str) -> Result<String> {
        let name = relations_part(from);
        let mut list = if self.has(&name) { self.take(&name)? } else { Element::new("Relationships") };
        list.set("xmlns", "http://schemas.openxmlformats.org/package/2006/relationships");
        if list.children.len() >= MAX_RELATIONSHIPS {
            return Err(Failure::too_large(format!(
                "A document can have at most {MAX_RELATIONSHIPS} links and images."
            )));
        }
        let mut ids = (list.children.len() + 1..).map(|number| format!("rId{number}"));
        let id = ids.find(|id| list.children.iter().all(|old| old.attribute("Id") != Some(id))).unwrap_or_default();
        let mut entry = Element::new("Relationship");
        let attributes = [("Id", &*id), ("Type", kind), ("Target", target), ("TargetMode", mode)];
        attributes.iter().filter(|(_, value)| !value.is_empty()).for_each(|(name, value)| entry.set(name, value));
        list.children.push(entry);
        self.put(&name, list);
        Ok(id)
    }
}
