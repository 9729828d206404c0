//! The workspace as it would be partway through an undo, held in memory.
//!
//! Whether a step can be reversed depends on the later steps having been reversed, so the whole
//! undo is played here before the disk is touched. Entries are read in as they are asked for.

use std::collections::BTreeMap;
use std::io::{Read, Seek, SeekFrom};

use toolroom_kit::{EntryKind, Failure, Result, WorkPath};

use crate::Workspace;
use crate::failures::Context;
use crate::journal::hash_of;

pub(crate) struct Rehearsal<'a> {
    workspace: &'a Workspace,
    root: Folder<'a>,
}

#[derive(Default)]
pub(crate) enum Node<'a> {
    #[default]
    Absent,
    File(Content<'a>),
    Folder(Folder<'a>),
    Symlink(String),
    Other,
}

pub(crate) enum Content<'a> {
    /// The first `length` bytes of a real file.
    Disk {
        place: WorkPath,
        length: u64,
    },
    Kept(&'a [u8]),
}

#[derive(Default)]
pub(crate) struct Folder<'a> {
    /// The real folder that holds the entries not yet in `known`.
    pub place: Option<WorkPath>,
    known: BTreeMap<String, Node<'a>>,
}

impl<'a> Rehearsal<'a> {
    pub fn new(workspace: &'a Workspace) -> Self {
        Self { workspace, root: Folder { place: Some(WorkPath::root()), known: BTreeMap::new() } }
    }

    /// Lifts out what is at `path`, leaving nothing there.
    pub fn take(&mut self, path: &WorkPath) -> Result<Node<'a>> {
        Ok(self.slot(path, false)?.map(std::mem::take).unwrap_or_default())
    }

    /// Sets `node` down at `path`, making the folders above it.
    pub fn put(&mut self, path: &WorkPath, node: Node<'a>) -> Result<()> {
        if let Some(slot) = self.slot(path, !matches!(node, Node::Absent))? {
            *slot = node;
        }
        Ok(())
    }

    fn slot(&mut self, path: &WorkPath, make_folders: bool) -> Result<Option<&mut Node<'a>>> {
        let (Some(parent), Some(name)) = (path.parent(), path.name()) else { return Ok(None) };
        let mut folder = &mut self.root;
        let mut here = WorkPath::root();
        for name in parent.names() {
            here = here.join(name)?;
            let node = folder.child(self.workspace, name)?;
            if make_folders && matches!(node, Node::Absent) {
                *node = Node::Folder(Folder::default());
            }
            folder = match node {
                Node::Folder(inner) => inner,
                Node::Absent => return Ok(None),
                _ => return Err(changed_since(&here, "is no longer a folder")),
            };
        }
        folder.child(self.workspace, name).map(Some)
    }
}

impl<'a> Folder<'a> {
    fn child(&mut self, workspace: &Workspace, name: &str) -> Result<&mut Node<'a>> {
        if let (false, Some(place)) = (self.known.contains_key(name), &self.place) {
            self.known.insert(name.into(), Node::read(workspace, place.join(name)?)?);
        }
        Ok(self.known.entry(name.into()).or_default())
    }

    /// The name of something in the folder, unless it is empty.
    pub fn any_name(&self, workspace: &Workspace) -> Result<Option<String>> {
        let on_disk = self.place.as_ref().map(|place| workspace.children(place, place)).transpose()?;
        let unread = on_disk.iter().flatten().filter_map(|entry| entry.path.name());
        let unread = unread.filter(|name| !self.known.contains_key(*name));
        let present = self.known.iter().filter(|(_, node)| !matches!(node, Node::Absent));
        Ok(present.map(|(name, _)| name.as_str()).chain(unread).next().map(String::from))
    }
}

impl Node<'_> {
    fn read(workspace: &Workspace, place: WorkPath) -> Result<Self> {
        let Some(entry) = workspace.entry(&place)? else { return Ok(Self::Absent) };
        Ok(match entry.kind {
            EntryKind::File => Self::File(Content::Disk { place, length: entry.bytes }),
            EntryKind::Folder => Self::Folder(Folder { place: Some(place), known: BTreeMap::new() }),
            EntryKind::Symlink => Self::Symlink(workspace.link_target(&place)?),
            EntryKind::Other => Self::Other,
        })
    }
}

impl Content<'_> {
    pub fn length(&self) -> u64 {
        match self {
            Self::Disk { length, .. } => *length,
            Self::Kept(bytes) => bytes.len() as u64,
        }
    }

    /// The first `length` bytes, of which there are at least that many.
    pub fn cut_to(self, length: u64) -> Self {
        match self {
            Self::Disk { place, .. } => Self::Disk { place, length },
            Self::Kept(bytes) => Self::Kept(&bytes[..length as usize]),
        }
    }

    /// The hash of the bytes from `start`, which is within the content, to the end.
    pub fn hash_from(&self, workspace: &Workspace, start: u64) -> Result<String> {
        match self {
            Self::Disk { place, length } => {
                let mut file = workspace.open_to_read(place)?;
                file.seek(SeekFrom::Start(start)).and_then(|_| hash_of(file.take(length - start))).cannot("read", place)
            }
            Self::Kept(bytes) => Ok(blake3::hash(&bytes[start as usize..]).to_string()),
        }
    }
}

pub(crate) fn changed_since(path: &WorkPath, how: &str) -> Failure {
    Failure::new("changed_since", format!("Nothing was undone, because `{path}` {how}."))
        .hint("If a later call changed it, undo that call first.")
}
