//! An xlsx file's parts, and the relations among them. A part that is not put is copied byte for byte.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use toolroom_kit::prelude::*;
use toolroom_kit::wording::size;
use toolroom_table::parts::{relations_part, relative, resolve};
use toolroom_table::{check_package, decode};
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use super::element::{Element, damaged};

pub const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
pub const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const CONTENT_TYPES: &str = "[Content_Types].xml";
/// A part is held several times over while it is edited.
const MAX_PART_BYTES: u64 = 200 << 20;

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// The new XML of some parts, or nothing for one that is removed.
    changed: BTreeMap<String, Option<String>>,
}

pub struct Relation {
    pub id: String,
    /// The end of its type, such as `worksheet`.
    pub kind: String,
    pub part: String,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8], name: &str) -> Result<Self> {
        Ok(Self { archive: check_package(bytes, name)?, changed: BTreeMap::new() })
    }

    pub fn has(&self, part: &str) -> bool {
        self.changed.get(part).map_or_else(|| self.archive.index_for_name(part).is_some(), Option::is_some)
    }

    pub fn get(&mut self, part: &str) -> Result<Element> {
        if let Some(Some(xml)) = self.changed.get(part) {
            return Element::root(xml);
        }
        let mut file = self.archive.by_name(part).map_err(|error| damaged(format_args!("`{part}`: {error}")))?;
        if file.size() > MAX_PART_BYTES {
            return Err(Failure::too_large(format!("A sheet can be edited up to {} unpacked.", size(MAX_PART_BYTES))));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(damaged)?;
        Element::root(&decode(&bytes, part, None)?)
    }

    pub fn put(&mut self, part: &str, root: &Element) {
        let xml = format!("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n{root}");
        self.changed.insert(part.into(), Some(xml));
    }

    pub fn edit<T>(&mut self, part: &str, change: impl FnOnce(&mut Element) -> Result<T>) -> Result<T> {
        let mut root = self.get(part)?;
        let result = change(&mut root)?;
        self.put(part, &root);
        Ok(result)
    }

    /// What a part refers to. The package's own relations are those of the part with no name.
    pub fn relations(&mut self, owner: &str) -> Result<Vec<Relation>> {
        if !self.has(&relations_part(owner)) {
            return Ok(Vec::new());
        }
        let read = |relation: &Element| {
            let kind = relation.get("Type")?.rsplit('/').next()?.into();
            Some(Relation { id: relation.get("Id")?, kind, part: resolve(owner, &relation.get("Target")?) })
        };
        Ok(self.get(&relations_part(owner))?.children()?.iter().filter_map(read).collect())
    }

    pub fn related(&mut self, owner: &str, kind: &str) -> Result<Vec<String>> {
        Ok(self.relations(owner)?.into_iter().filter(|it| it.kind == kind).map(|it| it.part).collect())
    }

    /// Adds a part whose name is `stem` and a free number, as something that `owner` refers to.
    pub fn add(&mut self, owner: &str, kind: &str, stem: &str, content_type: &str, root: &Element) -> Result<Relation> {
        let part = (1..).map(|number| format!("{stem}{number}.xml")).find(|part| !self.has(part)).unwrap_or_default();
        self.put(&part, root);
        let content_type = format!("application/vnd.openxmlformats-officedocument.{content_type}+xml");
        let declaration =
            Element::new("Override").with("PartName", format!("/{part}")).with("ContentType", content_type);
        let types = self.get(CONTENT_TYPES)?;
        self.put(CONTENT_TYPES, &types.clone().holding(format_args!("{}{declaration}", types.inner)));

        let taken: Vec<String> = self.relations(owner)?.into_iter().map(|relation| relation.id).collect();
        let id = (1..).map(|number| format!("rId{number}")).find(|id| !taken.contains(id)).unwrap_or_default();
        let mut list = match self.has(&relations_part(owner)) {
            true => self.get(&relations_part(owner))?,
            false => Element::new("Relationships")
                .with("xmlns", "http://schemas.openxmlformats.org/package/2006/relationships"),
        };
        let relation = Element::new("Relationship").with("Id", &id).with("Type", format!("{RELATIONS}/{kind}"));
        list.inner += &relation.with("Target", relative(owner, &part)).to_string();
        self.put(&relations_part(owner), &list);
        Ok(Relation { id, kind: kind.into(), part })
    }

    /// Removes the parts of one kind that `owner` refers to.
    pub fn remove(&mut self, owner: &str, kind: &str) -> Result<()> {
        for Relation { id, part, .. } in self.relations(owner)?.into_iter().filter(|relation| relation.kind == kind) {
            self.edit(&relations_part(owner), |list| list.retain(|it| it.get("Id").as_ref() != Some(&id)))?;
            self.edit(CONTENT_TYPES, |list| list.retain(|it| it.get("PartName") != Some(format!("/{part}"))))?;
            self.changed.insert(part, None);
        }
        Ok(())
    }

    pub fn into_bytes(mut self) -> Result<Vec<u8>> {
        let options = SimpleFileOptions::default().last_modified_time(DateTime::default()).compression_level(Some(2));
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        let write = |writer: &mut ZipWriter<_>, name: &str, xml: Option<String>| match xml {
            Some(xml) => writer.start_file(name, options).and_then(|()| Ok(writer.write_all(xml.as_bytes())?)),
            None => Ok(()),
        };
        for place in 0..self.archive.len() {
            let file = self.archive.by_index_raw(place).map_err(damaged)?;
            let name = String::from_utf8_lossy(file.name_raw()).into_owned();
            match self.changed.remove(&name) {
                Some(xml) => write(&mut writer, &name, xml),
                None => writer.raw_copy_file(file),
            }
            .map_err(damaged)?;
        }
        self.changed.into_iter().try_for_each(|(name, xml)| write(&mut writer, &name, xml)).map_err(damaged)?;
        Ok(writer.finish().map_err(damaged)?.into_inner())
    }
}
