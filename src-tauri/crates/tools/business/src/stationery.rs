//! What the back office's PDFs and exports have in common.

pub use toolroom_paper::{Block, Column, Table, Text};
use toolroom_paper::{Document, PageSize};

use crate::desk::*;

/// Checks where a PDF is to go.
pub fn plan_pdf(path: &WorkPath, overwrite: bool, call: &Call) -> Result<Plan> {
    if !path.as_str().to_lowercase().ends_with(".pdf") {
        return Err(Failure::invalid(format!("`{path}` does not end in .pdf.")));
    }
    Plan::saving(call, path, overwrite)
}

/// A setting of several lines, which a one-line field separates by semicolons.
pub fn setting_lines(call: &Call, name: &str) -> String {
    let text = call.setting(name).unwrap_or_default();
    text.split([';', '\n']).map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Who a document is from or to.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Party {
    pub name: String,
    pub address: String,
    pub email: String,
    pub tax_id: String,
}

impl Party {
    /// The company, as the tool's settings describe it.
    pub fn company(call: &Call) -> Self {
        let [name, address, email, tax_id] =
            ["COMPANY_NAME", "COMPANY_ADDRESS", "COMPANY_EMAIL", "TAX_ID"].map(|name| setting_lines(call, name));
        Self { name, address, email, tax_id }
    }

    /// All but the name.
    pub fn details(&self) -> String {
        let tax_id = if self.tax_id.is_empty() { String::new() } else { format!("Tax ID: {}", self.tax_id) };
        let lines = [&*self.address, &self.email, &tax_id].into_iter().filter(|line| !line.is_empty());
        lines.collect::<Vec<_>>().join("\n")
    }
}

/// Labels with their values. One that has no value is left out.
pub fn facts(pairs: impl IntoIterator<Item = (&'static str, String)>) -> Block {
    let filled = pairs.into_iter().filter(|(_, value)| !value.is_empty());
    let table = Table::new([Column::new("").wide(), Column::new("").right()]).plain();
    table.rows(filled.map(|(label, value)| [Text::from(label).muted(), value.into()])).into()
}

/// A small heading over a name and its details.
pub fn addressed(caption: &str, name: &str, details: &str) -> Vec<Block> {
    let text = Text::from(caption).muted().and("\n").and(Text::from(name).bold().size(11.0));
    vec![Block::text(if details.is_empty() { text } else { text.and(format!("\n{details}")) })]
}

/// The figure that a reader is looking for.
pub fn highlight(label: &str, figure: &str) -> Block {
    let table = Table::new([Column::new("").wide(), Column::new("").right()]).plain();
    Block::Panel(vec![table.row([label, figure].map(|text| Text::from(text).bold().size(11.5))).into()])
}

pub fn small_print(text: impl Into<Text>) -> Block {
    Block::text(text.into().muted().size(8.0))
}

pub struct Letter {
    pub from: Party,
    /// Such as `Invoice`.
    pub heading: &'static str,
    /// What tells it from others of its kind, such as its number.
    pub subject: String,
    pub body: Vec<Block>,
}

impl Letter {
    pub fn write(self, path: &WorkPath, overwrite: bool, call: &Call) -> Result<Reply> {
        plan_pdf(path, overwrite, call)?;
        let Self { from, heading, subject, body } = self;
        let sender = Text::from(&from.name).bold().size(14.0).and(Text::from(format!("\n{}", from.details())).muted());
        let title = Text::from(heading).bold().accent().size(20.0).and(Text::from(format!("\n{subject}")).muted());
        let head = match from.name.is_empty() {
            true => Block::text(title),
            false => Block::Columns(vec![(1.0, vec![Block::text(sender)]), (1.0, vec![Block::text(title.right())])]),
        };
        let blocks = [head, Block::Rule, Block::Space(6.0)].into_iter().chain(body).collect();
        let size = setting(call, "PAPER_SIZE", |size| {
            PageSize::deserialize(json!(size.to_lowercase())).map_err(|_| "It can be A4 or Letter.".into())
        })?;
        let title = format!("{heading} · {subject}");
        let pdf = Document {
            footer: if from.name.is_empty() { title.clone() } else { format!("{} · {title}", from.name) },
            author: from.name,
            created: Some(call.now().timestamp()),
            size: size.unwrap_or_default(),
            ..Document::new(title, blocks)
        }
        .render()?;
        let bytes = call.files()?.write(path, &mut pdf.bytes.as_slice())?;
        Ok(pdf.reply(format!("Wrote `{path}`.")).with(json!({ "path": path, "pages": pdf.pages, "bytes": bytes })))
    }
}

/// Writes rows as a spreadsheet or data file, in the format that the path's extension names.
pub fn export(headings: &[&str], rows: &[Value], path: &WorkPath, overwrite: bool, call: &Call) -> Result<Reply> {
    toolroom_table::plan_save(call, path, overwrite)?;
    let bytes = toolroom_table::Table::from_json(headings.iter().copied(), rows)?.save(call, path)?;
    Ok(Reply::done(format!("Wrote `{path}`.")).with(json!({ "path": path, "rows": rows.len(), "bytes": bytes })))
}
