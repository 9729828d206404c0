//! The command line of one call, on which no argument is an option.

use serde_json::Value;
use toolroom_kit::template::pieces;
use toolroom_kit::{Failure, Result};

use super::argv::{Argv, Part, Word};
use super::{TOOL_FOLDER, exposed};
use crate::manifest::Fault;
use crate::manifest::parameters::Parameters;
use crate::manifest::slots::Values;

/// What an option can start with: `-v`, `+x` to a shell or an editor, and `@file`, from which
/// compilers and Python's argparse read more options.
pub(super) const SIGNS: [char; 3] = ['-', '+', '@'];

/// Refuses `--{{name}}` and `-l{{more}}`, where any value would be an option.
pub(super) fn check(word: &Word, parameters: &Parameters) -> Result<(), Fault> {
    let is_number = |name| parameters.each(name).is_some_and(|it| it["type"] == "integer" || it["type"] == "number");
    let in_name = pieces(&word.text).take_while(|(plain, _)| word.text.starts_with('-') && !plain.contains('='));
    in_name.filter_map(|(_, name)| name).find(|name| is_free(name, parameters) && !is_number(name)).map_or(Ok(()), |name| {
        let mend = format!(
            "Write `\"--option={{{{{name}}}}}\"` or the group `[-o, \"{{{{{name}}}}}\"]`, or list its values in an `enum`."
        );
        Err(Fault::at(word.line, format!("`{name}` would choose an option in `{}`.", word.text), mend))
    })
}

/// Whether the agent words its value, and not the manifest or the CEO.
fn is_free(name: &str, parameters: &Parameters) -> bool {
    parameters.each(name).is_some_and(|schema| schema["enum"].is_null() && schema["const"].is_null())
}

pub(super) fn fill(argv: &Argv, parameters: &Parameters, values: Values) -> Result<Vec<String>> {
    let secret =
        argv.words().flat_map(Word::slots).find(|slot| values.is_secret(slot.name) && values.get(slot.name).is_some());
    if let Some(Fault { message, mend, .. }) = secret.as_ref().map(exposed) {
        return Err(Failure::new("bad_manifest", message).hint(format!("The CEO must mend the manifest. {mend}")));
    }
    let mut line = Line { parameters, words: vec![program(&argv.program, values)?], options: Options::Open };
    argv.parts.iter().try_for_each(|part| line.add(part, values))?;
    Ok(line.words)
}

/// A relative path is the tool's own file. In the workspace, the agent could have written it.
fn program(Word { text, .. }: &Word, values: Values) -> Result<String> {
    let is_own = text.contains('/') && !text.starts_with(['/', '{']) && !text.contains(':');
    let path = if is_own { format!("{{{{{TOOL_FOLDER}}}}}/{}", text.trim_start_matches("./")) } else { text.clone() };
    values.text(&path).ok_or_else(|| Failure::not_found(format!("This tool has no folder to hold `{text}`.")))
}

struct Line<'a> {
    parameters: &'a Parameters,
    words: Vec<String>,
    options: Options,
}

#[derive(Clone, Copy, PartialEq)]
enum Options {
    Open,
    /// An option may have lost its value, and would take a `--` for it.
    Hungry,
    /// By a `--`.
    Ended,
}

impl Line<'_> {
    fn add(&mut self, part: &Part, values: Values) -> Result<()> {
        if part.condition.as_ref().is_some_and(|name| !values.get(&name.text).is_some_and(|value| is_on(&value))) {
            return Ok(());
        }
        let before = self.words.len();
        match part.lists(self.parameters).next() {
            None => self.add_once(part, values)?,
            Some(list) => {
                for item in values.arguments[list.name].and_then(Value::as_array).into_iter().flatten() {
                    let mut arguments = values.arguments.clone();
                    arguments[list.name] = Some(item);
                    self.add_once(part, Values { arguments: &arguments, ..values })?;
                }
            }
        }
        let lost_a_value = self.words.len() == before && !part.is_group && !part.words[0].text.starts_with('-');
        if lost_a_value && self.options == Options::Open && self.words[before - 1].starts_with('-') {
            self.options = Options::Hungry;
        }
        Ok(())
    }

    fn add_once(&mut self, part: &Part, values: Values) -> Result<()> {
        let is_false = |word: &Word| word.slots().any(|slot| values.get(slot.name) == Some(false.into()));
        let filled = part.words.iter().map(|word| Some((word, values.text(&word.text).filter(|_| !is_false(word))?)));
        filled.collect::<Option<Vec<_>>>().into_iter().flatten().try_for_each(|(word, text)| self.push(word, text))
    }

    fn push(&mut self, word: &Word, text: String) -> Result<()> {
        // Judged once filled, since a slot that comes out empty hands the start to what follows it.
        if let Some(sign) = text.chars().next().filter(|sign| SIGNS.contains(sign) && !word.text.starts_with(*sign))
            && let Some(slot) = word.slots().find(|slot| is_free(slot.name, self.parameters))
            && self.options != Options::Ended
        {
            let message =
                format!("`{}` makes the word `{text}`, which the program could take for an option.", slot.name);
            return Err(Failure::invalid(message).hint(format!("Give a value that does not start with `{sign}`.")));
        }
        self.options = match self.options {
            Options::Open if word.text == "--" => Options::Ended,
            Options::Open | Options::Hungry => Options::Open,
            Options::Ended => Options::Ended,
        };
        self.words.push(text);
        Ok(())
    }
}

/// A setting is always text, so `false` counts there as it reads.
fn is_on(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(is_on) => *is_on,
        Value::String(text) => !text.is_empty() && text != "false",
        Value::Array(items) => !items.is_empty(),
        Value::Number(_) | Value::Object(_) => true,
    }
}
