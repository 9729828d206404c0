//! A document as Markdown. Its depth is bounded by the JSON parser's.

use serde_json::Value;
use toolroom_kit::json::{items, text};
use toolroom_kit::wording::squeezed;

pub fn to_markdown(node: &Value) -> String {
    let (attributes, content) = (&node["attrs"], items(&node["content"]));
    let parts = |gap: &str| content.iter().map(to_markdown).collect::<Vec<_>>().join(gap);
    match text(&node["type"]) {
        "text" => items(&node["marks"]).iter().fold(text(&node["text"]).into(), marked),
        "hardBreak" => "\n".into(),
        "rule" => "---".into(),
        "paragraph" | "caption" | "decisionItem" => parts(""),
        "heading" => format!("{} {}", "#".repeat(attributes["level"].as_u64().unwrap_or(1).min(6) as usize), parts("")),
        "codeBlock" => format!("```{}\n{}\n```", text(&attributes["language"]), parts("")),
        "blockquote" | "panel" => format!("> {}", parts("\n\n").replace('\n', "\n> ")),
        "bulletList" | "taskList" | "decisionList" => list(content, |_| "- ".into()),
        "orderedList" => {
            let first = attributes["order"].as_u64().unwrap_or(1);
            list(content, |index| format!("{}. ", first.saturating_add(index)))
        }
        "listItem" => parts("\n"),
        "taskItem" => format!("[{}] {}", if attributes["state"] == "DONE" { 'x' } else { ' ' }, parts("")),
        "table" => table(content),
        "mention" | "status" => text(&attributes["text"]).into(),
        "emoji" => attributes["text"].as_str().unwrap_or(text(&attributes["shortName"])).into(),
        "date" => {
            let time =
                text(&attributes["timestamp"]).parse().ok().and_then(|it| jiff::Timestamp::from_millisecond(it).ok());
            time.map(|time| time.strftime("%F").to_string()).unwrap_or_default()
        }
        "inlineCard" | "blockCard" | "embedCard" => format!("<{}>", text(&attributes["url"])),
        "media" | "mediaInline" => format!("[attachment: {}]", attributes["alt"].as_str().unwrap_or("unnamed")),
        "expand" | "nestedExpand" => format!("{}\n\n{}", text(&attributes["title"]), parts("\n\n")).trim_start().into(),
        _ => parts("\n\n"),
    }
}

fn marked(words: String, mark: &Value) -> String {
    let sign = match text(&mark["type"]) {
        "link" => return format!("[{words}]({})", text(&mark["attrs"]["href"])),
        "strong" => "**",
        "em" => "*",
        "strike" => "~~",
        "code" => "`",
        _ => "",
    };
    // Markdown takes no notice of a sign with a space on its inner side.
    let core = words.trim();
    if core.is_empty() { words } else { words.replacen(core, &format!("{sign}{core}{sign}"), 1) }
}

fn list(entries: &[Value], bullet: impl Fn(u64) -> String) -> String {
    let lines = entries.iter().zip(0..).map(|(entry, index)| {
        let bullet = bullet(index);
        format!("{bullet}{}", to_markdown(entry).replace('\n', &format!("\n{}", " ".repeat(bullet.len()))))
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn table(rows: &[Value]) -> String {
    let line = |row: &Value| {
        let cell = |cell| squeezed(&to_markdown(cell).replace('|', "\\|"));
        format!("| {} |", items(&row["content"]).iter().map(cell).collect::<Vec<_>>().join(" | "))
    };
    let mut lines: Vec<_> = rows.iter().map(line).collect();
    if let Some(head) = rows.first() {
        lines.insert(1, format!("|{}", "---|".repeat(items(&head["content"]).len())));
    }
    lines.join("\n")
}
