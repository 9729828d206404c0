//! Find and replace, in text that Word may have cut into runs anywhere.

use std::collections::{BTreeSet, HashMap};

use percent_encoding::percent_decode_str;
use regex::{Regex, RegexBuilder};
use toolroom_kit::prelude::*;
use toolroom_kit::wording::{count, excerpt, size};

use super::Docx;
use super::body::run_content;
use super::read::{is_removed, leaf_text};
use crate::reading::cautioned;
use crate::workspace;
use crate::xml::Element;

const MAX_ADDED_BYTES: usize = 16 << 20;
const NAMED_LINKS: usize = 10;
const QUOTED_CHARS: usize = 200;

/// Replace text throughout a Word document, in tables, headers, footers, footnotes and text boxes too.
/// New text takes the formatting of the old. With `destination`, this fills in a template.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Replace {
    /// The document, which is changed in place unless there is a `destination`.
    path: WorkPath,
    /// They are made in one pass, so new text is never replaced again.
    #[schemars(length(min = 1, max = 200))]
    replacements: Vec<Replacement>,
    /// Whether `acme` also finds `Acme`.
    #[serde(default)]
    ignore_case: bool,
    /// Whether `art` leaves `start` alone.
    #[serde(default)]
    whole_words: bool,
    /// A new file for the result, ending in `.docx`.
    destination: Option<WorkPath>,
    /// Whether to replace a file that is already at `destination`.
    #[serde(default)]
    overwrite: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Replacement {
    /// Plain text within one paragraph, without Markdown's marks.
    #[schemars(length(min = 1, max = 2000))]
    find: String,
    /// Plain text. A line feed breaks the line.
    #[schemars(length(max = 100_000))]
    with: String,
}

impl Action for Replace {
    const NAME: &str = "replace";
    const RISK: Risk = Risk::Write;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        match &self.destination {
            None => workspace::editing(call, &self.path),
            Some(destination) => {
                // Word refuses a file with macros whose name does not say so.
                let extension = if workspace::extension(&self.path) == "docm" { "docm" } else { "docx" };
                Ok(workspace::creating(call, destination, &[extension], self.overwrite)?.uses(&self.path))
            }
        }
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let mut docx = Docx::edit(call, &self.path)?;
        if self.destination.is_some() {
            docx.package.retype(&docx.name, "wordprocessingml.template.main", "wordprocessingml.document.main")?;
        }
        let mut search = Search::new(&self)?;
        search.within(&mut docx.document, true)?;
        let mut old_links = search.old_links(&docx.document, &docx.package.targets(&docx.name)?);
        for part in docx.package.relationships(&docx.name)? {
            if matches!(part.kind.as_str(), "header" | "footer" | "footnotes" | "endnotes") {
                let (mut xml, before) = (docx.package.xml(&part.target)?, search.total());
                search.within(&mut xml, true)?;
                old_links.extend(search.old_links(&xml, &docx.package.targets(&part.target)?));
                if search.total() > before {
                    docx.package.put(&part.target, xml);
                }
            }
        }

        let mut tally = search.rules;
        tally.sort_by_key(|rule| rule.place);
        let absent: Vec<_> =
            tally.iter().filter(|rule| rule.count == 0).map(|it| format!("`{}`", it.asked.find)).collect();
        let caution = format!("`{}` does not have {}.", self.path, absent.join(" or "));
        if absent.len() == tally.len() {
            return Err(Failure::not_found(caution)
                .hint("`read` shows its text. A match lies within one paragraph, and has no Markdown marks."));
        }
        let path = self.destination.as_ref().unwrap_or(&self.path);
        docx.save(call, path)?;
        let counts: Vec<usize> = tally.iter().map(|rule| rule.count).collect();
        let done = format!("Made {} in `{path}`.", count(counts.iter().sum(), "replacement"));
        let cautions = (!absent.is_empty()).then_some(caution).into_iter().chain(link_caution(&old_links));
        Ok(cautioned(&done, cautions).with(json!({ "path": path, "counts": counts })))
    }
}

fn link_caution(addresses: &BTreeSet<String>) -> Option<String> {
    let mut named: Vec<_> = addresses.iter().take(NAMED_LINKS).map(|address| format!("`{address}`")).collect();
    if addresses.len() > NAMED_LINKS {
        named.push(format!("and {} more", addresses.len() - NAMED_LINKS));
    }
    (!named.is_empty()).then(|| format!("Addresses are not replaced, so links still lead to {}.", named.join(", ")))
}

struct Search<'a> {
    /// With one group for each rule.
    pattern: Regex,
    /// The longest first, so that it wins over one that it starts with.
    rules: Vec<Rule<'a>>,
    added_bytes: usize,
}

struct Rule<'a> {
    asked: &'a Replacement,
    place: usize,
    count: usize,
}

impl<'a> Search<'a> {
    fn new(call: &'a Replace) -> Result<Self> {
        let mut rules: Vec<_> =
            call.replacements.iter().zip(0..).map(|(asked, place)| Rule { asked, place, count: 0 }).collect();
        rules.sort_by_key(|rule| std::cmp::Reverse(rule.asked.find.len()));
        let groups = rules.iter().map(|rule| {
            let find = &rule.asked.find;
            let edge = |is_word: bool| if call.whole_words && is_word { r"\b" } else { "" };
            let (start, end) =
                (edge(find.starts_with(char::is_alphanumeric)), edge(find.ends_with(char::is_alphanumeric)));
            // Word curls quotes as they are typed.
            let letters = find.chars().map(|character| match character {
                '\'' => "['‘’]".into(),
                '"' => "[\"“”„]".into(),
                ' ' => "[ \u{A0}\u{202F}]".into(),
                other => regex::escape(other.encode_utf8(&mut [0; 4])),
            });
            format!("({start}{}{end})", letters.collect::<String>())
        });
        let pattern =
            RegexBuilder::new(&groups.collect::<Vec<_>>().join("|")).case_insensitive(call.ignore_case).build();
        let too_long = |_| Failure::too_large("That is too much text to find at once.").hint("Do it in several calls.");
        Ok(Self { pattern: pattern.map_err(too_long)?, rules, added_bytes: 0 })
    }

    fn total(&self) -> usize {
        self.rules.iter().map(|rule| rule.count).sum()
    }

    /// A text box is stored twice, for new and old readers. Both change, and one `is_counted`.
    fn within(&mut self, element: &mut Element, is_counted: bool) -> Result<()> {
        if element.name == "w:p" {
            self.paragraph(element, is_counted)?;
        }
        element
            .children
            .iter_mut()
            .try_for_each(|child| self.within(child, is_counted && child.name != "mc:Fallback"))?;
        // Word would refill a bound content control, and take new text in any for its prompt.
        if element.name == "w:sdt"
            && element.has_raw()
            && let Some(properties) = element.child_mut("w:sdtPr")
        {
            properties
                .children
                .retain(|it| !matches!(&*it.name, "w:dataBinding" | "w15:dataBinding" | "w:showingPlcHdr"));
        }
        Ok(())
    }

    /// The addresses that hold old text, and those of links whose words were changed.
    fn old_links(&self, part: &Element, targets: &HashMap<String, String>) -> BTreeSet<String> {
        let mut is_changed = HashMap::<&str, bool>::new();
        for link in part.descendants("w:hyperlink") {
            *is_changed.entry(link.attribute("r:id").unwrap_or_default()).or_default() |= link.has_raw();
        }
        let links = is_changed.into_iter().filter_map(|(id, is_changed)| Some((targets.get(id)?.as_str(), is_changed)));
        // A field's code is cut into runs as any text is.
        let mut codes: String = part.descendants("w:instrText").map(|code| code.text.as_str()).collect();
        codes.extend(part.descendants("w:fldSimple").filter_map(|field| field.attribute("w:instr")));
        let fields = codes.split("HYPERLINK").skip(1).filter_map(|code| match code.trim_start().strip_prefix('"') {
            Some(quoted) => quoted.split('"').next(),
            None => code.split_whitespace().next().filter(|word| !word.starts_with('\\')),
        });
        let is_old = |address: &str| self.pattern.is_match(&percent_decode_str(address).decode_utf8_lossy());
        let all = links.chain(fields.map(|address| (address, false)));
        let old = all.filter(|(address, is_changed)| *is_changed || is_old(address));
        old.map(|(address, _)| excerpt(address, 0, QUOTED_CHARS)).collect()
    }

    fn paragraph(&mut self, paragraph: &mut Element, is_counted: bool) -> Result<()> {
        let mut leaves = Vec::new();
        collect(paragraph, &mut leaves);
        let text: String = leaves.iter().filter_map(|leaf| leaf_text(leaf)).collect();
        let mut matches = Vec::new();
        for groups in self.pattern.captures_iter(&text) {
            let Some((at, found)) = groups.iter().skip(1).enumerate().find_map(|(at, it)| Some((at, it?))) else {
                continue;
            };
            let rule = &mut self.rules[at];
            rule.count += usize::from(is_counted);
            self.added_bytes += rule.asked.with.len();
            matches.push((found.range(), rule.asked.with.as_str()));
        }
        if self.added_bytes > MAX_ADDED_BYTES {
            return Err(Failure::too_large(format!("That would add over {} of text.", size(MAX_ADDED_BYTES as u64))));
        }

        let (mut matches, mut end) = (matches.as_slice(), 0);
        for leaf in leaves {
            let start = end;
            end += leaf_text(leaf).map_or(0, str::len);
            matches = &matches[matches.partition_point(|(found, _)| found.end <= start)..];
            let (mut new, mut kept_from) = (String::new(), None);
            for (found, with) in matches.iter().take_while(|(found, _)| found.start < end) {
                if found.start >= start {
                    new.extend([&text[kept_from.unwrap_or(start)..found.start], with]);
                }
                kept_from = Some(found.end.min(end));
            }
            if let Some(kept_from) = kept_from {
                *leaf = Element::raw(run_content(&(new + &text[kept_from..end])));
            }
        }
        Ok(())
    }
}

/// What a paragraph's text is made of, short of the paragraphs in its text boxes.
fn collect<'a>(element: &'a mut Element, leaves: &mut Vec<&'a mut Element>) {
    for child in element.children.iter_mut().filter(|it| !matches!(&*it.name, "w:p" | "w:pPr") && !is_removed(it)) {
        if leaf_text(child).is_some() { leaves.push(child) } else { collect(child, leaves) }
    }
}
