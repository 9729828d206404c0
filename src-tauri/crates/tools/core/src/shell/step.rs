//! One simple command of a script.

use toolroom_kit::wording::squeezed;

#[derive(Debug, Default)]
pub struct Step {
    /// As the script has it, without the bodies of its here-documents.
    pub written: String,
    /// The command, and then each that it starts: `sudo rm x`, `rm x`.
    pub commands: Vec<Words>,
    /// The files that its output is redirected to.
    pub outputs: Vec<String>,
}

/// A program and its arguments, with their quotes removed and nothing expanded.
#[derive(Debug, Clone)]
pub struct Words {
    pub program: String,
    pub arguments: Vec<String>,
}

impl Step {
    /// The forms in which a rule may name it.
    pub fn spellings(&self) -> impl Iterator<Item = String> {
        let unquoted = self.commands.iter().flat_map(|words| {
            let arguments = words.arguments.join(" ");
            [&words.program, words.name()].map(|program| format!("{program} {arguments}"))
        });
        unquoted.chain([self.written.clone()]).map(|text| squeezed(&text))
    }
}

impl Words {
    pub fn new(words: &[String]) -> Option<Self> {
        let (program, arguments) = words.split_first()?;
        Some(Self { program: program.clone(), arguments: arguments.into() })
    }

    /// The program without its folder.
    pub fn name(&self) -> &str {
        self.program.rsplit('/').next().unwrap_or_default()
    }

    pub fn operands(&self) -> impl Iterator<Item = &str> {
        self.arguments.iter().map(String::as_str).filter(|word| !word.starts_with('-'))
    }

    /// Whether it has an option of this `long` name, or of one of these `letters`.
    pub fn has_option(&self, letters: &[char], long: &str) -> bool {
        self.arguments.iter().take_while(|word| *word != "--").any(|word| is_option(word, letters, long))
    }
}

/// Letters may come in a cluster, and a long name may be cut short.
pub fn is_option(word: &str, letters: &[char], long: &str) -> bool {
    match word.strip_prefix("--") {
        Some(name) => !name.is_empty() && long.starts_with(name),
        None => word.starts_with('-') && word.contains(letters),
    }
}
