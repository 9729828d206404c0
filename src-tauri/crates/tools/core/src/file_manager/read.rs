use std::io::{self, BufRead, BufReader, Read as _};

use toolroom_kit::prelude::*;

use super::BOM;
use toolroom_kit::paging::PAGE_BYTES;
use toolroom_kit::wording::{count, size};

const LINES_A_PAGE: usize = 2_000;

/// The longest line that is given whole. One past a page is left to the host's own paging.
const MAX_LINE_BYTES: u64 = 1 << 20;

/// Read a UTF-8 text file. A long one comes in pages of whole lines: while the result has a
/// `next_line`, pass that as `start_line` to go on.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Read {
    /// The file, relative to the workspace.
    path: WorkPath,
    /// The first line to return, counting from 1.
    #[schemars(range(min = 1))]
    start_line: Option<usize>,
    /// The most lines to return. The default is 2000, and a page also ends at about 40 KB.
    #[schemars(range(min = 1))]
    max_lines: Option<usize>,
}

impl Action for Read {
    const NAME: &str = "read";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let path = &self.path;
        let start = self.start_line.unwrap_or(1);
        let mut lines = Lines { file: BufReader::new(call.files()?.open(path)?), path, passed: 0 };
        lines.skip_to(start)?;

        let mut content = String::new();
        let (mut taken, mut json_bytes, mut more) = (0, 0, false);
        while !more && let Some(line) = lines.next()? {
            json_bytes += json!(line).to_string().len() - "\"\"".len();
            more = taken > 0 && json_bytes > PAGE_BYTES;
            if !more {
                content.push_str(&line);
                taken += 1;
                more = taken == self.max_lines.unwrap_or(LINES_A_PAGE) && !lines.at_end()?;
            }
        }
        if taken == 0 && start > 1 {
            let length = count(lines.passed, "line");
            return Err(Failure::invalid(format!("There is no line {start}: `{path}` has {length}.")));
        }

        let mut data = json!({ "path": path, "content": content, "start_line": start, "lines": taken });
        if !more {
            return Ok(Reply::data(data));
        }
        let next = start + taken;
        data["next_line"] = next.into();
        Ok(Reply::data(data).hint(format!("The file goes on: read again with `start_line` {next}.")))
    }
}

/// A file's lines with their endings, one in memory at a time.
struct Lines<'a, R> {
    file: R,
    path: &'a WorkPath,
    passed: usize,
}

impl<R: BufRead> Lines<'_, R> {
    fn skip_to(&mut self, line: usize) -> Result<()> {
        while self.passed + 1 < line && self.file.skip_until(b'\n').map_err(unreadable(self.path))? > 0 {
            self.passed += 1;
        }
        Ok(())
    }

    fn at_end(&mut self) -> Result<bool> {
        Ok(self.file.fill_buf().map_err(unreadable(self.path))?.is_empty())
    }

    fn next(&mut self) -> Result<Option<String>> {
        let (path, number) = (self.path, self.passed + 1);
        let mut bytes = Vec::new();
        match self.file.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes).map_err(unreadable(path))? {
            0 => return Ok(None),
            length if length as u64 > MAX_LINE_BYTES => {
                return Err(Failure::too_large(format!("Line {number} of `{path}` is over {}.", size(MAX_LINE_BYTES)))
                    .hint("Read the lines around it with `start_line` and `max_lines`, or use `search`."));
            }
            _ => self.passed = number,
        }
        let not_text = |why: &str| {
            Failure::new("not_text", format!("`{path}` is not UTF-8 text: line {number} {why}."))
                .hint("`info`, `copy`, `zip` and `send` work on any file.")
        };
        if bytes.contains(&0) {
            return Err(not_text("has a NUL byte"));
        }
        let mut line = String::from_utf8(bytes).map_err(|_| not_text("is binary or in another encoding"))?;
        if number == 1 && line.starts_with(BOM) {
            line.remove(0);
        }
        Ok(Some(line))
    }
}

fn unreadable(path: &WorkPath) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::unreadable(path, error)
}
