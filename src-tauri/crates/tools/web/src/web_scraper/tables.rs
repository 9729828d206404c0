//! A page's tables as rows.

use std::rc::Rc;

use dom_query::NodeRef;
use serde_json::Value;
use toolroom_kit::json::compact;
use toolroom_kit::paging::{listing, page};
use toolroom_kit::prelude::*;
use toolroom_kit::wording::count;

use super::{Target, open};
use crate::page::words;

const MAX_COLUMNS: usize = 200;
const CELL_CHARS: usize = 1000;
const FIRST_ROWS: usize = 10;

/// List a page's tables with their first rows, or get the rows of one. A merged cell fills each place that it spans.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Tables {
    #[serde(flatten)]
    target: Target,
    /// The `index` of one table, to get all its rows.
    index: Option<usize>,
    /// How many tables to skip, or with `index` how many rows: the `next_offset` of the call before.
    offset: Option<usize>,
    /// The most to return. The default is 20 tables, or with `index` 200 rows.
    #[schemars(range(min = 1, max = 2000))]
    limit: Option<usize>,
}

impl Action for Tables {
    const NAME: &str = "tables";
    const RISK: Risk = Risk::Read;

    async fn prepare(&self, _: &Call) -> Result<Plan> {
        self.target.plan()
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let document = open(call, &self.target.url).await?.visible();
        let tables = document.all("table", self.target.selector())?;
        let Some(index) = self.index else {
            let page = page(self.offset, self.limit, 20);
            let shown = tables.iter().enumerate().skip(page.offset).take(page.limit).map(|(index, table)| {
                let table = Table::of(table);
                let rows: Value = table.body().take(FIRST_ROWS).collect();
                table.described(json!({ "index": index, "total_rows": table.body_len(), "rows": rows }))
            });
            return Ok(Reply::data(listing("tables", shown, page.offset, tables.len())));
        };
        let table = tables.get(index).map(Table::of).ok_or_else(|| {
            Failure::not_found(format!("There is no table {index} among {}.", count(tables.len(), "table")))
                .hint("They count from 0.")
        })?;
        let page = page(self.offset, self.limit, 200);
        let rows = table.grid().skip(table.heads.saturating_add(page.offset)).take(page.limit).map(|row| json!(row));
        Ok(Reply::data(table.described(listing("rows", rows, page.offset, table.body_len()))))
    }
}

struct Table<'a> {
    caption: Option<String>,
    rows: Vec<NodeRef<'a>>,
    /// How many of the rows are headings.
    heads: usize,
}

impl<'a> Table<'a> {
    fn of(table: &NodeRef<'a>) -> Self {
        let groups = table.element_children();
        let caption = groups.iter().find(|it| it.has_name("caption")).map(|it| words(it, CELL_CHARS));
        let rows: Vec<_> = groups.iter().flat_map(NodeRef::element_children).filter(|it| it.has_name("tr")).collect();
        let is_head = |row: &&NodeRef| {
            row.parent().is_some_and(|group| group.has_name("thead")) || cells(row).all(|cell| cell.has_name("th"))
        };
        let heads = rows.iter().take_while(is_head).count();
        // Some pages make every cell a heading.
        Self { caption, heads: if heads == rows.len() { heads.min(1) } else { heads }, rows }
    }

    fn body_len(&self) -> usize {
        self.rows.len() - self.heads
    }

    fn body(&self) -> impl Iterator<Item = Value> {
        self.grid().skip(self.heads).map(|row| json!(row))
    }

    /// `data` with the caption, and a heading for each column from all the rows above it.
    fn described(&self, mut data: Value) -> Value {
        let mut headers = Vec::<Vec<Rc<str>>>::new();
        for row in self.grid().take(self.heads.min(FIRST_ROWS)) {
            headers.resize(headers.len().max(row.len()), Vec::new());
            for (above, text) in headers.iter_mut().zip(row) {
                above.extend((!text.is_empty() && above.last() != Some(&text)).then_some(text));
            }
        }
        let headers: Vec<_> = headers.iter().map(|parts| parts.join(" / ")).collect();
        let is_cut = self.rows.iter().any(|row| cells(row).nth(MAX_COLUMNS).is_some());
        let mut whole = compact(
            json!({ "caption": self.caption, "headers": headers, "columns_cut_at": is_cut.then_some(MAX_COLUMNS) }),
        );
        if let Some((whole, rest)) = whole.as_object_mut().zip(data.as_object_mut()) {
            whole.append(rest);
        }
        whole
    }

    fn grid(&self) -> impl Iterator<Item = Vec<Rc<str>>> {
        // By column: the text that reaches down into this row, and for how many rows more.
        let (mut reaching, mut group) = (vec![(Rc::<str>::from(""), 0_usize); MAX_COLUMNS], None);
        self.rows.iter().map(move |row| {
            let own_group = row.parent().map(|parent| parent.id);
            if std::mem::replace(&mut group, own_group) != own_group {
                reaching.iter_mut().for_each(|(_, rows)| *rows = 0);
            }
            let mut column = 0;
            for cell in cells(row) {
                column += reaching.iter().skip(column).take_while(|(_, rows)| *rows > 0).count();
                let span = |name| cell.attr(name).and_then(|it| it.trim().parse::<usize>().ok()).unwrap_or(1);
                let rows = Some(span("rowspan")).filter(|rows| *rows > 0).unwrap_or(usize::MAX);
                let (text, columns) = (Rc::from(words(&cell, CELL_CHARS)), span("colspan").clamp(1, MAX_COLUMNS));
                reaching.iter_mut().skip(column).take(columns).for_each(|place| *place = (Rc::clone(&text), rows));
                column += columns;
            }
            let width = reaching.iter().rposition(|(_, rows)| *rows > 0).map_or(0, |last| last + 1);
            let take = |(text, rows): &mut (Rc<str>, usize)| match rows.checked_sub(1) {
                Some(left) => {
                    *rows = left;
                    Rc::clone(text)
                }
                None => "".into(),
            };
            reaching[..width].iter_mut().map(take).collect()
        })
    }
}

fn cells<'a>(row: &NodeRef<'a>) -> impl Iterator<Item = NodeRef<'a>> + use<'a> {
    row.children_it(false).filter(|cell| cell.has_name("td") || cell.has_name("th"))
}
