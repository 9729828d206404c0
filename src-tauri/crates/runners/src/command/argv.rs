//! An action's `argv`, as its manifest has it.

use std::borrow::Cow;
use std::fmt;

use serde_json::Value;

use crate::manifest::Fault;
use crate::manifest::parameters::Parameters;
use crate::manifest::shape::{Entries, Node, Shape};
use crate::manifest::slots::{Slot, line_of, slots_in};

#[derive(Debug)]
pub(super) struct Argv {
    pub program: Word,
    pub parts: Vec<Part>,
}

/// Words that are kept, dropped or repeated together.
#[derive(Debug)]
pub(super) struct Part {
    /// The parameter or setting under its `if`.
    pub condition: Option<Word>,
    pub words: Vec<Word>,
    /// False for a word on its own.
    pub is_group: bool,
}

/// One argument of the program, before its slots are filled.
#[derive(Debug)]
pub(super) struct Word {
    pub text: String,
    pub line: u64,
}

impl Argv {
    pub fn read(shape: &Shape) -> Result<Self, Fault> {
        let line = line_of(&shape.0);
        let (program, parts) = match &shape.0.value {
            Node::Text(text) => return Err(shell_string(text, line)),
            Node::List(items) if !items.is_empty() => (Word::read(&items[0])?, &items[1..]),
            _ => return Err(Fault::at(line, "`argv` names no program.", "Write it as a list, such as `[wc, -l]`.")),
        };
        if program.text.trim().is_empty() {
            return Err(Fault::at(line, "`argv` names no program.", "Put its name first."));
        }
        if program.text.split('/').next().is_some_and(|start| start.contains(' ')) {
            return Err(shell_string(&program.text, line));
        }
        Ok(Self { program, parts: parts.iter().map(Part::read).collect::<Result<_, _>>()? })
    }

    /// All that follow the program.
    pub fn words(&self) -> impl Iterator<Item = &Word> {
        self.parts.iter().flat_map(|part| &part.words)
    }

    pub fn conditions(&self) -> impl Iterator<Item = Slot<'_>> {
        self.parts.iter().flat_map(|part| &part.condition).map(|name| Slot { name: &name.text, line: name.line })
    }
}

impl Part {
    fn read(shape: &Shape) -> Result<Self, Fault> {
        match &shape.0.value {
            Node::Map(Entries(keys)) => match (keys.get("if"), keys.get("then"), keys.len()) {
                (Some(name), Some(then), 2) => {
                    let mut name = Word::read(name)?;
                    name.text = name.text.trim_matches(['{', '}', ' ']).into();
                    Ok(Self { condition: Some(name), words: Word::read_all(then)?, is_group: true })
                }
                _ => {
                    let mend = "Write a flag as `{if: NAME, then: -x}`, and put quotes around a word with `: ` in it.";
                    Err(Fault::at(line_of(&shape.0), "A map in `argv` must have just `if` and `then`.", mend))
                }
            },
            node => {
                Ok(Self { condition: None, words: Word::read_all(shape)?, is_group: matches!(node, Node::List(_)) })
            }
        }
    }

    /// The list parameters among its slots. It is repeated for each item of the first.
    pub fn lists<'a>(&'a self, parameters: &'a Parameters) -> impl Iterator<Item = Slot<'a>> {
        self.words.iter().flat_map(Word::slots).filter(|slot| parameters.is_list(slot.name))
    }

    pub fn check(&self, parameters: &Parameters) -> Result<(), Fault> {
        let mut lists = self.lists(parameters);
        let Some(first) = lists.next() else { return Ok(()) };
        lists.find(|other| other.name != first.name).map_or(Ok(()), |Slot { name, line }| {
            let message = format!("`{}` and `{name}` are both lists, and only one can repeat a group.", first.name);
            Err(Fault::at(line, message, "Give each a word or a group of its own."))
        })
    }
}

impl Word {
    fn read(Shape(node): &Shape) -> Result<Self, Fault> {
        let line = line_of(node);
        // YAML reads `+5` and `0x10` as numbers too, and keeps only their values.
        let is_as_written = |value: &Value| value.to_string().len() as u64 == node.defined.span().len();
        match &node.value {
            Node::Text(text) => Ok(Self { text: text.clone(), line }),
            Node::Fixed(value) if (value.is_i64() || value.is_boolean()) && is_as_written(value) => {
                Ok(Self { text: value.to_string(), line })
            }
            Node::Fixed(_) => {
                Err(Fault::at(line, "A word of `argv` might not be passed as it is written.", "Put quotes around it."))
            }
            Node::List(_) | Node::Map(_) => {
                let message = "The program, and each word of a group, must be plain text.";
                Err(Fault::at(line, message, "Move this list or map to the top level of `argv`, after the program."))
            }
        }
    }

    fn read_all(shape: &Shape) -> Result<Vec<Self>, Fault> {
        match &shape.0.value {
            Node::List(items) => items.iter().map(Self::read).collect(),
            _ => Ok(vec![Self::read(shape)?]),
        }
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot<'_>> {
        slots_in(&self.text, self.line)
    }
}

fn shell_string(text: &str, line: u64) -> Fault {
    let is_plain = |word: &str| word.chars().all(|c| c.is_alphanumeric() || "-_./=".contains(c));
    let item = |word: &str| if is_plain(word) { word.into() } else { Value::from(word).to_string() };
    // Splitting at spaces would give wrong advice for anything that a shell has a say in.
    let mend = if text.contains(['|', '&', ';', '<', '>', '$', '`', '"', '\'', '*']) {
        "Write a list with an item for each argument. Put pipes and the like in a script, and run `./script`.".into()
    } else {
        format!("Write it as a list: `[{}]`.", text.split_whitespace().map(item).collect::<Vec<_>>().join(", "))
    };
    Fault::at(line, "`argv` is one line of text, but no shell will split it.", mend)
}

/// `word`, written so that a reader sees where it starts and ends.
pub(super) fn quoted(word: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=:,+@%{}".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) { word.into() } else { format!("{word:?}").into() }
}

/// "grep [-i] -- {{pattern}}"
impl fmt::Display for Argv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quoted(&self.program.text))?;
        self.parts.iter().try_for_each(|part| {
            let words = part.words.iter().map(|word| quoted(&word.text)).collect::<Vec<_>>().join(" ");
            if part.is_group { write!(f, " [{words}]") } else { write!(f, " {words}") }
        })
    }
}
