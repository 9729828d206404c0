use std::ops::Range;

use toolroom_kit::prelude::*;

use super::{BOM, MAX_TEXT_BYTES};
use toolroom_kit::wording::{count, size};

/// Replace a passage of a text file, and leave every other byte as it is. LF and CRLF match each
/// other, and new lines get the ending that the file has at that place.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    /// The file, relative to the workspace.
    path: WorkPath,
    /// The exact text to replace, with enough around it to occur only once.
    #[schemars(length(min = 1))]
    old_text: String,
    /// The text to put in its place. Leave it empty to remove the passage.
    new_text: String,
    /// Replace every occurrence.
    #[serde(default)]
    replace_all: bool,
}

impl Action for Edit {
    const NAME: &str = "edit";
    const RISK: Risk = Risk::Write;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        let (files, path) = (call.files()?, &self.path);
        files.check_write(path)?;
        let before = files.read_text(path, MAX_TEXT_BYTES)?;
        let (after, _) = self.apply(&before)?;
        Ok(Plan::showing(Preview::diff(format!("Edit {path}"), &before, &after)).replaces(path))
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let (files, path) = (call.files()?, &self.path);
        let (after, replaced) = self.apply(&files.read_text(path, MAX_TEXT_BYTES)?)?;
        files.write(path, &mut after.as_bytes())?;
        Ok(Reply::done(format!("Replaced {} in `{path}`.", count(replaced, "passage")))
            .with(json!({ "path": path, "replaced": replaced })))
    }
}

impl Edit {
    /// The edited text, and the number of passages replaced.
    fn apply(&self, text: &str) -> Result<(String, usize)> {
        let (old, new) = (with_lf(&self.old_text), with_lf(&self.new_text));
        if old == new {
            return Err(Failure::invalid("`old_text` and `new_text` are the same."));
        }
        let body = text.strip_prefix(BOM).unwrap_or(text);
        let passages = self.find(body, &old)?;
        let new_with_crlf = new.replace('\n', "\r\n");
        let breaks: Vec<usize> = body.match_indices('\n').map(|(at, _)| at).collect();

        let mut edited = String::from(&text[..text.len() - body.len()]);
        let mut copied = 0;
        for passage in &passages {
            let nearest = breaks.get(breaks.partition_point(|at| *at < passage.start)).or(breaks.last());
            let crlf = nearest.is_some_and(|at| body[..*at].ends_with('\r'));
            edited.push_str(&body[copied..passage.start]);
            edited.push_str(if crlf { &new_with_crlf } else { &new });
            copied = passage.end;
            if (edited.len() + body.len() - copied) as u64 > MAX_TEXT_BYTES {
                return Err(Failure::too_large(format!("The edited file would be over {}.", size(MAX_TEXT_BYTES))));
            }
        }
        Ok((edited + &body[copied..], passages.len()))
    }

    /// Where `old`, which has LF endings, stands in `body`, which may have either.
    fn find(&self, body: &str, old: &str) -> Result<Vec<Range<usize>>> {
        let path = &self.path;
        let plain = with_lf(body);
        let starts: Vec<usize> = plain.match_indices(old).map(|(at, _)| at).collect();
        let Some(&first) = starts.first() else { return Err(self.no_match(&plain)) };

        // Searched for anew, as a second occurrence may overlap the first.
        if !self.replace_all
            && let Some(last) = plain.rfind(old).filter(|last| *last != first)
        {
            let [first, last] = [first, last].map(|at| plain[..at].matches('\n').count() + 1);
            let message =
                format!("`old_text` is in `{path}` more than once, first on line {first} and last on line {last}.");
            return Err(
                Failure::new("ambiguous", message).hint("Include more of the text around it, or set `replace_all`.")
            );
        }

        let dropped_returns: Vec<usize> = body.match_indices("\r\n").enumerate().map(|(n, (at, _))| at - n).collect();
        let in_body = |at: usize| at + dropped_returns.partition_point(|dropped| *dropped < at);
        Ok(starts.into_iter().map(|start| in_body(start)..in_body(start + old.len())).collect())
    }

    fn no_match(&self, text: &str) -> Failure {
        let unspaced = |text: &str| text.split_whitespace().collect::<String>();
        let hint = if unspaced(text).contains(&unspaced(&self.old_text)) {
            "It is there with other spaces, tabs or line breaks. Read the file and copy those exactly."
        } else {
            "Read the file again, and copy the passage exactly."
        };
        Failure::new("no_match", format!("`old_text` is not in `{}`.", self.path)).hint(hint)
    }
}

fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n")
}
