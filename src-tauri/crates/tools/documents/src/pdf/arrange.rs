//! New files from the pages of others.

use toolroom_kit::prelude::*;
use toolroom_kit::wording::{count, size};

use super::Pdf;
use super::binder::Binder;
use crate::ranges;
use crate::reading::cautioned;
use crate::workspace::{self, MAX_FILE_BYTES};

const MAX_PARTS: usize = 500;
/// Of all that one call reads or writes.
const MAX_BYTES: u64 = 2 * MAX_FILE_BYTES;

/// Join PDFs into one, keeping their links, bookmarks and form fields. Each file gets a bookmark.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Merge {
    /// The PDFs, in order.
    #[schemars(length(min = 2, max = MAX_PARTS))]
    paths: Vec<WorkPath>,
    /// The new file, ending in `.pdf`.
    destination: WorkPath,
    /// Whether to replace a file that is already there.
    #[serde(default)]
    overwrite: bool,
}

impl Action for Merge {
    const NAME: &str = "merge";
    const RISK: Risk = Risk::Write;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        let files = call.files()?;
        let size = |path| Ok(files.entry(&files.resolve(path)?)?.ok_or_else(|| Failure::missing(path))?.bytes);
        within_limit(self.paths.iter().map(size).sum::<Result<u64>>()?)?;
        Ok(self.paths.iter().fold(workspace::creating(call, &self.destination, &["pdf"], self.overwrite)?, Plan::uses))
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let (mut binder, mut notes) = (Binder::new(), Vec::new());
        for path in &self.paths {
            let pdf = Pdf::open(call, path)?.unrestricted()?;
            binder.add(&pdf, &Vec::from_iter(1..=pdf.pages.len()), Some(workspace::stem(path)))?;
            notes.extend(cautions(&pdf));
        }
        write(call, &self.destination, binder, notes)
    }
}

/// Copy some pages of a PDF to a new file, in the order given.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExtractPages {
    /// The PDF, which is left as it is.
    path: WorkPath,
    /// Which pages, as in `7, 1-3, 10-`.
    #[schemars(length(max = 1000))]
    pages: String,
    /// The new file, ending in `.pdf`.
    destination: WorkPath,
    /// Whether to replace a file that is already there.
    #[serde(default)]
    overwrite: bool,
}

impl Action for ExtractPages {
    const NAME: &str = "extract_pages";
    const RISK: Risk = Risk::Write;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        Ok(workspace::creating(call, &self.destination, &["pdf"], self.overwrite)?.uses(&self.path))
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let pdf = Pdf::open(call, &self.path)?.unrestricted()?;
        let mut binder = Binder::new();
        binder.add(&pdf, &ranges::parse(Some(&self.pages), pdf.pages.len(), "page")?, None)?;
        write(call, &self.destination, binder, cautions(&pdf))
    }
}

/// Split a PDF into several, named after it and numbered from 1, as in `report-1.pdf`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Split {
    /// The PDF, which is left as it is.
    path: WorkPath,
    /// The folder for the parts.
    folder: WorkPath,
    /// The pages of each part, as in `["1-3", "4, 6", "7-"]`.
    #[schemars(length(min = 1, max = MAX_PARTS), inner(length(max = 1000)))]
    parts: Option<Vec<String>>,
    /// In place of `parts`: how many pages each part has. The default is 1.
    #[schemars(range(min = 1))]
    every: Option<usize>,
    /// Whether to replace files that are already there.
    #[serde(default)]
    overwrite: bool,
}

impl Split {
    /// Each part's file and pages.
    fn parts(&self, pdf: &Pdf) -> Result<Vec<(WorkPath, Vec<usize>)>> {
        let total = pdf.pages.len();
        let parts: Vec<Vec<usize>> = match (&self.parts, self.every) {
            (Some(_), Some(_)) => return Err(Failure::invalid("Give `parts` or `every`, not both.")),
            (Some(parts), None) => {
                parts.iter().map(|it| ranges::parse(Some(it), total, "page")).collect::<Result<_>>()?
            }
            (None, every) => Vec::from_iter(1..=total).chunks(every.unwrap_or(1)).map(Vec::from).collect(),
        };
        if parts.len() > MAX_PARTS {
            return Err(Failure::too_large(format!("That makes {} files, and the limit is {MAX_PARTS}.", parts.len()))
                .hint("Raise `every`."));
        }
        let (stem, digits) = (workspace::stem(&self.path), parts.len().to_string().len());
        let named =
            (1..).zip(parts).map(|(n, pages)| Ok((self.folder.join(&format!("{stem}-{n:0digits$}.pdf"))?, pages)));
        named.collect()
    }
}

impl Action for Split {
    const NAME: &str = "split";
    const RISK: Risk = Risk::Write;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        let parts = self.parts(&Pdf::open(call, &self.path)?.unrestricted()?)?;
        parts.iter().try_fold(Plan::default().uses(&self.path), |plan, (path, _)| {
            workspace::creating(call, path, &["pdf"], self.overwrite).map(|_| plan.replaces(path))
        })
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let pdf = Pdf::open(call, &self.path)?.unrestricted()?;
        let parts = self.parts(&pdf)?;
        let (mut files, mut bytes) = (Vec::new(), 0);
        for (_, pages) in &parts {
            let mut binder = Binder::new();
            binder.add(&pdf, pages, None)?;
            let file = binder.finish()?;
            bytes += file.len() as u64;
            within_limit(bytes)?;
            files.push(file);
        }
        for ((path, _), file) in parts.iter().zip(files) {
            workspace::write(call, path, &file)?;
        }
        let done = format!("Wrote {} to `{}`.", count(parts.len(), "file"), self.folder);
        let files: Vec<_> =
            parts.iter().map(|(path, it)| json!({ "path": path, "pages": ranges::spell(it) })).collect();
        Ok(cautioned(&done, cautions(&pdf)).with(json!({ "files": files })))
    }
}

fn within_limit(bytes: u64) -> Result<()> {
    if bytes > MAX_BYTES {
        return Err(
            Failure::too_large(format!("The files come to over {}.", size(MAX_BYTES))).hint("Do fewer at a time.")
        );
    }
    Ok(())
}

fn cautions(pdf: &Pdf) -> Vec<String> {
    let signed = pdf.is_signed().then(|| format!("The digital signature of `{}` does not hold in a copy.", pdf.path));
    let has_attachments = pdf.root("Names").is_some_and(|names| names.has(b"EmbeddedFiles"));
    let attached = has_attachments.then(|| format!("The files attached to `{}` were not copied.", pdf.path));
    [pdf.caution(), signed, attached].into_iter().flatten().collect()
}

fn write(call: &Call, path: &WorkPath, binder: Binder, cautions: Vec<String>) -> Result<Reply> {
    let pages = binder.pages();
    let bytes = workspace::write(call, path, &binder.finish()?)?;
    let done = format!("Wrote {} to `{path}`.", count(pages, "page"));
    Ok(cautioned(&done, cautions).with(json!({ "path": path, "pages": pages, "bytes": bytes })))
}
