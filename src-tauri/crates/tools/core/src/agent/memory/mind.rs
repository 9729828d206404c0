//! An employee's memories and the company's, as one.

use std::collections::{BTreeSet, HashMap};

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;
use toolroom_kit::prelude::*;
use toolroom_kit::{Drawer, Drawers, Page, Record, Records};

use toolroom_kit::wording::{excerpt, squeezed};

const MAX_MEMORIES: usize = 2000;
const MAX_EPISODES: usize = 200;
const RECENT: SignedDuration = SignedDuration::from_hours(14 * 24);
const SECTION_LINES: usize = 5;
const LINE_CHARS: usize = 200;
const MAX_RELATING_WORDS: usize = 24;
const EVERY_MATCH: Page = Page { offset: 0, limit: MAX_MEMORIES };

/// From the shortest-lived to the longest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    Episodic,
    #[default]
    Semantic,
    Procedural,
    Company,
}

impl Layer {
    pub fn outlives(self, other: Self) -> bool {
        self != other && (self == Self::Company || other == Self::Episodic)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Section {
    CompanyKnowledge,
    SemanticFacts,
    Procedures,
    RecentEpisodes,
}

impl Section {
    const ALL: [Self; 4] = [Self::CompanyKnowledge, Self::SemanticFacts, Self::Procedures, Self::RecentEpisodes];

    pub fn holds(self, memory: &Memory, now: Timestamp) -> bool {
        match self {
            Self::CompanyKnowledge => memory.item.layer == Layer::Company,
            Self::SemanticFacts => memory.item.layer == Layer::Semantic,
            Self::Procedures => memory.item.layer == Layer::Procedural,
            Self::RecentEpisodes => memory.item.layer == Layer::Episodic && now.duration_since(memory.updated) < RECENT,
        }
    }
}

/// What is stored.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Item {
    pub layer: Layer,
    pub content: String,
    pub tags: Vec<String>,
}

impl Item {
    pub fn new(layer: Layer, content: &str, tags: Vec<String>) -> Result<Self> {
        let content = content.trim();
        if content.is_empty() {
            return Err(Failure::invalid("The memory is blank."));
        }
        Ok(Self { layer, content: content.into(), tags })
    }

    /// The same for texts that differ only in case and spacing.
    pub fn fingerprint(&self) -> String {
        let words = squeezed(&self.content.to_lowercase());
        blake3::hash(words.as_bytes()).to_hex()[..12].into()
    }

    /// As it is searched, and as the CEO sees it.
    pub fn text(&self) -> String {
        self.tags.iter().fold(self.content.clone(), |text, tag| format!("{text} #{tag}"))
    }
}

#[derive(Debug, Clone)]
pub struct Memory {
    pub id: u64,
    pub item: Item,
    updated: Timestamp,
}

impl Memory {
    fn of(record: &Record) -> Result<Self> {
        Ok(Self { id: record.id, item: record.parse()?, updated: record.updated })
    }

    pub fn whole(&self) -> Value {
        let Item { layer, content, tags } = &self.item;
        let (fingerprint, updated) = (self.item.fingerprint(), format!("{:.0}", self.updated));
        json!({ "id": self.id, "fingerprint": fingerprint, "layer": layer, "content": content, "tags": tags, "updated": updated })
    }

    pub fn short(&self) -> Value {
        json!({ "id": self.id, "fingerprint": self.item.fingerprint(), "layer": self.item.layer, "excerpt": self.line() })
    }

    fn line(&self) -> String {
        excerpt(&squeezed(&self.item.content), 0, LINE_CHARS)
    }
}

pub struct Mind<'a> {
    own: Box<dyn Records + 'a>,
    shared: Box<dyn Records + 'a>,
}

impl<'a> Mind<'a> {
    pub fn of(drawers: &'a dyn Drawers) -> Self {
        Self { own: drawers.open(Drawer::MAIN), shared: drawers.open(Drawer::Shared("")) }
    }

    fn drawer(&self, layer: Layer) -> &dyn Records {
        if layer == Layer::Company { &*self.shared } else { &*self.own }
    }

    /// The latest changed first.
    pub fn all(&self) -> Result<Vec<Memory>> {
        let mut all = self.own.all()?.iter().chain(&self.shared.all()?).map(Memory::of).collect::<Result<Vec<_>>>()?;
        all.sort_by_key(|memory| std::cmp::Reverse((memory.updated, memory.id)));
        Ok(all)
    }

    pub fn get(&self, id: u64) -> Result<Memory> {
        let missing = || Failure::not_found(format!("You have no memory {id}.")).hint("Use `search` to find its id.");
        Memory::of(&self.own.get(id)?.or(self.shared.get(id)?).ok_or_else(missing)?)
    }

    /// Those that have every one of the words, best first.
    pub fn matching(&self, words: &str) -> Result<Vec<Memory>> {
        let found = [self.own.search(words, EVERY_MATCH)?, self.shared.search(words, EVERY_MATCH)?];
        found.iter().flat_map(|found| &found.items).map(|(record, _)| Memory::of(record)).collect()
    }

    /// Those that have any of the words. A word counts for more the fewer have it.
    pub fn related(&self, text: &str) -> Result<Vec<Memory>> {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 2).map(str::to_lowercase);
        let mut words: Vec<_> = words.collect::<BTreeSet<_>>().into_iter().collect();
        words.sort_by_key(|word| std::cmp::Reverse(word.len()));
        let mut scores = HashMap::<u64, (f64, Memory)>::new();
        for word in words.iter().take(MAX_RELATING_WORDS) {
            let found = self.matching(word)?;
            let weight = 1.0 / found.len() as f64;
            found.into_iter().for_each(|memory| scores.entry(memory.id).or_insert((0.0, memory)).0 += weight);
        }
        let mut scored: Vec<_> = scores.into_values().collect();
        scored.sort_by(|(a, one), (b, other)| b.total_cmp(a).then(other.id.cmp(&one.id)));
        Ok(scored.into_iter().map(|(_, memory)| memory).collect())
    }

    /// A memory that says the same, and lasts at least as long.
    pub fn twin_of(&self, item: &Item) -> Result<Option<Memory>> {
        let fingerprint = item.fingerprint();
        Ok(self
            .all()?
            .into_iter()
            .find(|it| it.item.fingerprint() == fingerprint && !item.layer.outlives(it.item.layer)))
    }

    /// The oldest episodes give way to new ones. Nothing else is forgotten unasked.
    pub fn add(&self, item: &Item) -> Result<Memory> {
        let drawer = self.drawer(item.layer);
        let kept = drawer.all()?.iter().map(Memory::of).collect::<Result<Vec<_>>>()?;
        if item.layer == Layer::Episodic {
            let episodes = kept.iter().filter(|memory| memory.item.layer == Layer::Episodic);
            episodes.skip(MAX_EPISODES - 1).try_for_each(|oldest| drawer.delete(oldest.id))?;
        } else if kept.len() >= MAX_MEMORIES {
            let full = Failure::too_large(format!("There is room for {MAX_MEMORIES} memories."));
            return Err(full.hint("Forget some, or update one instead."));
        }
        Memory::of(&drawer.insert(&json!(item), &item.text())?)
    }

    /// A memory that moves to the company's layer gets a new id.
    pub fn replace(&self, old: &Memory, item: &Item) -> Result<Memory> {
        if item.layer == Layer::Company && old.item.layer != Layer::Company {
            let moved = self.twin_of(item)?.map_or_else(|| self.add(item), Ok)?;
            return self.forget(old).map(|()| moved);
        }
        Memory::of(&self.drawer(item.layer).update(old.id, &json!(item), &item.text())?)
    }

    pub fn forget(&self, memory: &Memory) -> Result<()> {
        self.drawer(memory.item.layer).delete(memory.id)
    }

    /// A few lines of each section: those that bear on `topic`, and then the latest.
    pub fn digest(&self, topic: &str, now: Timestamp) -> Result<String> {
        let (mut memories, mut seen) = (self.related(topic)?, BTreeSet::new());
        memories.extend(self.all()?);
        memories.retain(|memory| seen.insert(memory.id));
        let section = |section: Section| {
            let held: Vec<_> = memories.iter().filter(|memory| section.holds(memory, now)).collect();
            let lines = held.iter().take(SECTION_LINES).map(|memory| format!("- [{}] {}\n", memory.id, memory.line()));
            let more = (held.len() > SECTION_LINES).then(|| format!("- ({} more)\n", held.len() - SECTION_LINES));
            let name = json!(section);
            (!held.is_empty())
                .then(|| format!("{}:\n{}", name.as_str().unwrap_or_default(), String::from_iter(lines.chain(more))))
        };
        Ok(Section::ALL.into_iter().filter_map(section).collect())
    }
}
