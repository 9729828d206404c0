//! The places in a manifest where an argument would be code and not data.
//!
//! These are the well-known ones. A program with a language of its own can still be handed anything,
//! which is why an action asks by default and runs in the sandbox.

use super::TOOL_FOLDER;
use super::argv::{Argv, Part, Word};
use crate::manifest::Fault;
use crate::manifest::parameters::Parameters;
use crate::manifest::shape::{Entries, Shape};
use crate::manifest::slots::Slot;

/// Programs whose arguments are another command.
const LAUNCHERS: &[&str] = &[
    "busybox",
    "chroot",
    "cmd",
    "doas",
    "env",
    "flock",
    "ionice",
    "nice",
    "nohup",
    "parallel",
    "powershell",
    "pwsh",
    "setsid",
    "ssh",
    "stdbuf",
    "su",
    "sudo",
    "time",
    "timeout",
    "watch",
    "xargs",
];

/// Programs whose first operand is a script, each with the options whose value comes before it.
const INTERPRETERS: &[(&[&str], &[&str])] = &[
    (&["sh", "ash", "bash", "csh", "dash", "fish", "ksh", "tcsh", "zsh"], &["-o", "-O", "--init-file", "--rcfile"]),
    (&["python", "pypy"], &["-W", "-X"]),
    (&["node", "nodejs"], &["-r", "--import", "--input-type", "--require"]),
    (&["perl", "ruby"], &["-I", "-r"]),
    (&["awk", "gawk", "mawk"], &["-F", "-v"]),
    (&["lua", "osascript"], &["-l"]),
    (&["php"], &["-d"]),
    (&["rscript", "sed"], &[]),
];

/// Variables that say which code a program loads, beside those of the dynamic linker.
const LOADING_VARIABLES: &[&str] =
    &["BASH_ENV", "ENV", "NODE_OPTIONS", "NODE_PATH", "PATH", "PERL5LIB", "PERL5OPT", "PYTHONPATH", "RUBYOPT"];

pub(super) fn check(argv: &Argv, stdin: Option<&Shape>, env: &Entries, parameters: &Parameters) -> Result<(), Fault> {
    let words: Vec<_> = [&argv.program].into_iter().chain(argv.words()).collect();
    let is_argument = |slot: &Slot| parameters.get(slot.name).is_some();

    let mut choosing = argv.program.slots().filter(|slot| slot.name != TOOL_FOLDER);
    let executed = words.windows(2).filter(|pair| matches!(&*pair[0].text, "-exec" | "-execdir"));
    if let Some(slot) = choosing.next().or_else(|| executed.flat_map(|pair| pair[1].slots()).find(is_argument)) {
        return Err(fault(&slot, "would choose the program", "Name the program, with an action for each one."));
    }

    let program = name_of(&argv.program);
    if let Some(slot) = argv.words().flat_map(Word::slots).find(is_argument)
        && LAUNCHERS.contains(&&*program)
    {
        let mend = "Run that command directly. An action can have `env`, and a tool `timeout_seconds`.";
        return Err(fault(&slot, &format!("would be part of the command that `{program}` runs"), mend));
    }

    let input = stdin.map(Shape::slots).unwrap_or_default();
    // A script that is dropped leaves its place to the next word.
    let is_kept = |part: &&Part| part.condition.is_none();
    let kept: Vec<_> =
        [&argv.program].into_iter().chain(argv.parts.iter().filter(is_kept).flat_map(|it| &it.words)).collect();
    let mut scripts =
        [&words, &kept].into_iter().flat_map(|words| (0..words.len()).flat_map(|at| scripted(words, at, &input)));
    if let Some(slot) = scripts.find(is_argument) {
        let mend = "Keep the script fixed, and pass the value after it or in `env`: `[sh, -c, 'wc -l -- \"$1\"', sh, \"{{path}}\"]`.";
        return Err(fault(&slot, "would be run as code, or choose the code that runs", mend));
    }

    let loads = |name: &str| LOADING_VARIABLES.contains(&name) || name.starts_with("LD_") || name.starts_with("DYLD_");
    let loading = env.0.iter().filter(|(name, _)| loads(name));
    loading.flat_map(|(_, value)| value.slots()).find(is_argument).map_or(Ok(()), |slot| {
        Err(fault(&slot, "would choose the code that the program loads", "Give this variable a fixed value."))
    })
}

/// If the word `at` starts an interpreter, the slots that have a say in its script.
fn scripted<'a>(words: &[&'a Word], at: usize, input: &[Slot<'a>]) -> Vec<Slot<'a>> {
    let (name, words) = (name_of(words[at]), &words[at..]);
    let is_option = |word: &Word| word.text.starts_with('-');
    // Further along, `python` may be a word to search for, but `python -c` is not.
    let is_started = at == 0 || words.get(1).is_some_and(|next| is_option(next) && next.text != "--");
    let Some((_, valued)) = INTERPRETERS.iter().find(|(names, _)| is_started && names.contains(&&*name)) else {
        return Vec::new();
    };
    let is_script = |pair: &[&Word]| !is_option(pair[1]) && !valued.iter().any(|option| ends_in(pair[0], option));
    let Some(flag) = words.windows(2).position(is_script) else {
        return words.iter().flat_map(|word| word.slots()).chain(input.iter().copied()).collect();
    };
    // `-e` can be given again, to add to the script.
    let is_inline = ends_in(words[flag], "-e");
    let added = words.windows(2).filter(|pair| is_inline && ends_in(pair[0], "-e")).map(|pair| pair[1]);
    words[..flag + 2].iter().copied().chain(added).flat_map(Word::slots).collect()
}

/// Whether `word` is `option`, or a cluster such as `-eo` that ends in it.
fn ends_in(word: &Word, option: &str) -> bool {
    let letters = word.text.strip_prefix('-').filter(|letters| letters.chars().all(char::is_alphabetic));
    word.text == option || letters.is_some_and(|letters| letters.ends_with(&option[1..]))
}

/// `/usr/bin/python3.11` is `python`.
fn name_of(word: &Word) -> String {
    let file = word.text.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    file.trim_end_matches(".exe").trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').into()
}

fn fault(slot: &Slot, harm: &str, mend: &str) -> Fault {
    Fault::at(slot.line, format!("`{}` {harm}.", slot.name), mend)
}
