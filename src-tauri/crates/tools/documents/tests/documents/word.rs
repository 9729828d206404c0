use serde_json::{Value, json};
use toolroom_kit::Status;
use toolroom_testbed::Office;

use crate::{ZIP, assert_refusals, bytes, office, poppler, put_image, python};

/// It reads back as it is written.
const REPORT: &str = "# R&D <review>

It is **bold**, *slanted*, ~~gone~~ and `code`, 2 \\* 3, with [a link](https://a.test/?a=1&b=2).
A second line.

- One
    - Inner
- Two

## Steps

3. Third
4. Fourth

> Wise words

1. Again

| Item | Sum |
| --- | --- |
| Tea \\| milk | **2.50** |

```
if x:
\ty
```

שלום Acme עולם";

/// Python that writes `theirs.docx`, with text cut into runs as Word cuts it.
const THEIRS: &str = r#"
import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
file = docx.Document()
file.add_heading("Contract", 0)
file.add_heading("Terms for {{client}}", 1)
line = file.add_paragraph("Dear ")
line.add_run("{{cl").bold = True
line.add_run("ie"); line.add_run("nt}}, it’s a start of art.")
file.add_paragraph("First", style="List Number"); file.add_paragraph("Second", style="List Number")
file.add_paragraph("Point", style="List Bullet")
file.element.body.insert(-1, parse_xml(f'''<w:p {nsdecls("w")} xmlns:v="urn:schemas-microsoft-com:vml">
  <w:del w:id="1" w:author="A"><w:r><w:delText>{{{{client}}}} went</w:delText></w:r></w:del>
  <w:ins w:id="2" w:author="A"><w:r><w:t>Came</w:t></w:r></w:ins>
  <w:r><w:pict><v:shape><v:textbox><w:txbxContent><w:p><w:r><w:t>Boxed {{{{client}}}}</w:t></w:r></w:p></w:txbxContent></v:textbox></v:shape></w:pict></w:r></w:p>'''))
table = file.add_table(2, 3)
table.cell(0, 0).merge(table.cell(0, 1)).text = "Party"
table.cell(0, 2).text = "Fee"; table.cell(1, 0).text = "{{client}}"; table.cell(1, 2).text = "{{fee}}"
file.sections[0].header.paragraphs[0].text = "For {{client}}"
file.sections[0].footer.paragraphs[0].text = "Confidential"
file.save("theirs.docx")
"#;

const THEIRS_READ: &str = "# Contract\n\n# Terms for {{client}}\n\nDear **{{cl**ient}}, it’s a start of art.\n\n\
    1. First\n2. Second\n- Point\n\nCame\n\nBoxed {{client}}\n\n\
    | Party |  | Fee |\n| --- | --- | --- |\n| {{client}} |  | {{fee}} |\n\n\
    <!-- header: For {{client}} -->\n\n<!-- footer: Confidential -->";

async fn read(office: &Office, path: &str) -> String {
    office.data("word", "read", json!({ "path": path })).await["text"].as_str().unwrap().into()
}

#[tokio::test]
async fn a_document_has_real_styles_and_opens_elsewhere() {
    let office = office().await;
    office.data("word", "create", json!({ "path": "a.docx", "markdown": REPORT, "author": "Åsa", "footer": "" })).await;
    assert_eq!(read(&office, "a.docx").await, REPORT);
    put_image(&office, "wide.gif", 2000, 500);
    let more = "\\pagebreak\n\n![A chart](wide.gif)\n\n1. Fresh\u{7}";
    office.data("word", "append", json!({ "path": "a.docx", "markdown": more })).await;

    let script = r#"
import docx
file = docx.Document("a.docx")
picture, section = file.inline_shapes[0], file.sections[0]
result = [file.core_properties.title, file.core_properties.author, round(section.page_width.mm),
          [line.style.name for line in file.paragraphs[:7]], file.paragraphs[1].hyperlinks[0].url,
          [[cell.text for cell in row.cells] for row in file.tables[0].rows],
          round((section.page_width - section.left_margin - section.right_margin) / picture.width, 3), round(picture.width / picture.height, 3)]"#;
    let (item, cells) = ("List Paragraph", [["Item", "Sum"], ["Tea | milk", "2.50"]]);
    let styles = ["Heading 1", "Normal", item, item, item, "Heading 2", item];
    assert_eq!(
        python(&office, script),
        json!(["R&D <review>", "Åsa", 210, styles, "https://a.test/?a=1&b=2", cells, 1.0, 4.0])
    );

    office.libreoffice("pdf", &["a.docx"]);
    let pages = poppler(&office, "converted/a.pdf");
    assert!(
        pages[0].contains("• One – Inner • Two Steps 3. Third 4. Fourth Wise words 1. Again Item Sum"),
        "{pages:?}"
    );
    assert_eq!(pages[1..], ["1. Fresh 2"]);
}

#[tokio::test]
async fn it_reads_what_others_write() {
    let office = office().await;
    let script = r#"
def prefix(content):
    content["word/document.xml"] = content["word/document.xml"].replace(b"<w:", b"<ns0:").replace(b"</w:", b"</ns0:").replace(b" w:", b" ns0:").replace(b"xmlns:w=", b"xmlns:ns0=")
rewrite("theirs.docx", "prefixed.docx", prefix)
"#;
    office.python(&format!("{ZIP}{THEIRS}{script}"));
    assert_eq!(read(&office, "theirs.docx").await, THEIRS_READ);
    assert_eq!(read(&office, "prefixed.docx").await, THEIRS_READ);

    office.put(
        "writer.fodt",
        r#"<?xml version="1.0" encoding="UTF-8"?>
        <office:document xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns:dc="http://purl.org/dc/elements/1.1/"
        xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0" xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
        office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.text"><office:automatic-styles><text:list-style style:name="L">
        <text:list-level-style-number text:level="1" style:num-format="I" style:num-suffix="."/>
        <text:list-level-style-number text:level="2" style:num-format="a" style:num-prefix="(" style:num-suffix=")"/>
        </text:list-style></office:automatic-styles><office:body><office:text><text:h text:outline-level="2">Rules</text:h>
        <text:list text:style-name="L"><text:list-item><text:p>Pay<text:note text:note-class="footnote"><text:note-body><text:p>In euros</text:p></text:note-body></text:note></text:p></text:list-item>
        <text:list-item><text:p>Wait<office:annotation><dc:creator>Zed</dc:creator><text:p>Why?</text:p></office:annotation></text:p>
        <text:list><text:list-item><text:p>Long</text:p></text:list-item></text:list></text:list-item></text:list>
        </office:text></office:body></office:document>"#,
    );
    office.libreoffice("docx", &["writer.fodt"]);
    office.data("word", "append", json!({ "path": "converted/writer.docx", "markdown": "## More\n\n1. Own" })).await;
    assert_eq!(
        read(&office, "converted/writer.docx").await,
        "## Rules\n\nI. Pay[^2]\nII. Wait[^comment0]\n    (a) Long\n\n## More\n\n1. Own\n\n[^2]: In euros\n\n[^comment0]: Zed: Why?"
    );
}

#[tokio::test]
async fn an_addition_takes_the_documents_styles_and_keeps_the_rest() {
    let office = office().await;
    let script = r#"
def translate(content):
    for name in ["word/document.xml", "word/styles.xml"]:
        content[name] = content[name].replace(b'"Heading1"', b'"berschrift1"')
rewrite("theirs.docx", "before.docx", translate)
rewrite("theirs.docx", "after.docx", translate)
"#;
    office.python(&format!("{ZIP}{THEIRS}{script}"));
    let markdown = "| A |\n|---|\n| 1 |\n\n# Annex\n\n1. New";
    let appended = office.call("word", "append", json!({ "path": "after.docx", "markdown": markdown })).await;
    let script = r#"
import docx
before, after, file = parts("before.docx"), parts("after.docx"), docx.Document("after.docx")
result = [sorted(name for name in before | after if before.get(name) != after.get(name)), file.paragraphs[-2].style.style_id,
          len(file.tables), file.element.body[-1].tag.split("}")[1]]"#;
    let changed = ["word/document.xml", "word/numbering.xml", "word/styles.xml"];
    assert_eq!(python(&office, &format!("{ZIP}{script}")), json!([changed, "berschrift1", 2, "sectPr"]));
    let added = "| A |\n| --- |\n| 1 |\n\n# Annex\n\n1. New\n\n<!-- header";
    assert_eq!(read(&office, "after.docx").await, THEIRS_READ.replace("<!-- header", added));

    office.ceo.undo(&appended.call_id).await.unwrap();
    assert_eq!(read(&office, "after.docx").await, THEIRS_READ);
}

#[tokio::test]
async fn text_is_replaced_wherever_it_is_and_however_it_is_cut() {
    let office = office().await;
    let template = r#"
def retype(content):
    content["[Content_Types].xml"] = content["[Content_Types].xml"].replace(b"document.main", b"template.main")
rewrite("theirs.docx", "theirs.dotx", retype)"#;
    office.python(&format!("{ZIP}{THEIRS}{template}"));
    let pairs = |pairs: &[(&str, &str)]| {
        pairs.iter().map(|(find, with)| json!({ "find": find, "with": with })).collect::<Value>()
    };
    let replacements = pairs(&[
        ("{{client}}", "A&B <art>"),
        ("ART", "$1\ncraft"),
        ("it's", "{{fee}}"),
        ("{{fee}}", ""),
        ("absent", "x"),
    ]);
    let arguments = json!({
        "path": "theirs.dotx", "replacements": replacements, "ignore_case": true, "whole_words": true, "destination": "filled.docx",
    });
    let outcome = office.call("word", "replace", arguments).await;
    assert_eq!((outcome.status, &outcome.data["counts"]), (Status::Warning, &json!([5, 1, 1, 1, 0])), "{outcome:?}");
    assert!(outcome.message.ends_with("does not have `absent`."));
    let script = r#"
import docx
file, before, after = docx.Document("filled.docx"), parts("theirs.docx"), parts("filled.docx")
result = [[(run.text, run.bold) for run in file.paragraphs[2].runs], [cell.text for cell in file.tables[0].rows[1].cells],
          file.sections[0].header.paragraphs[0].text, before["word/footer1.xml"] == after["word/footer1.xml"],
          b"{{client}} went" in after["word/document.xml"]]"#;
    let runs = json!([["Dear ", null], ["A&B <art>", true], ["", null], [", {{fee}} a start of $1\ncraft.", null]]);
    assert_eq!(
        python(&office, &format!("{ZIP}{script}")),
        json!([runs, ["A&B <art>", "", ""], "For A&B <art>", true, true])
    );

    let in_place = json!({ "path": "theirs.docx", "replacements": pairs(&[("art", "y"), ("art of", "x")]) });
    assert_eq!(office.data("word", "replace", in_place).await["counts"], json!([2, 1]));
    assert_eq!(
        read(&office, "theirs.docx").await,
        THEIRS_READ.replace("start of art", "stx y").replace("Party", "Pyy")
    );
}

#[tokio::test]
async fn a_long_document_is_read_in_parts() {
    let office = office().await;
    let markdown = (0..1500)
        .map(|number| format!("Paragraph {number} says \"é\" and little else."))
        .collect::<Vec<_>>()
        .join("\n\n");
    office.data("word", "create", json!({ "path": "a.docx", "markdown": markdown, "footer": "" })).await;
    let first = office.data("word", "read", json!({ "path": "a.docx" })).await;
    let rest = office.data("word", "read", json!({ "path": "a.docx", "offset": first["next_offset"] })).await;
    assert_eq!([&first, &rest].map(|part| part["text"].as_str().unwrap()).concat(), markdown);
    assert_eq!(rest.get("next_offset"), None);
}

#[tokio::test]
async fn what_cannot_be_done_is_refused_and_harms_nothing() {
    let office = office().await;
    office.data("word", "create", json!({ "path": "a.docx", "markdown": "Hello" })).await;
    office.data("powerpoint", "create", json!({ "path": "deck.pptx", "slides": [{ "title": "Hi" }] })).await;
    let sound = bytes(&office, "a.docx");
    office.put("torn.docx", &sound[..sound.len() / 2]);
    let script = r#"
main = "word/document.xml"
rewrite("a.docx", "bomb.docx", lambda content: content.update({main: b" " * 70_000_000}))
rewrite("a.docx", "deep.docx", lambda content: content.update({main: b"<a>" * 100_000}))
rewrite("a.docx", "cut.docx", lambda content: content.update({main: content[main][:-30]}))
rewrite("a.docx", "signed.docx", lambda content: content.update({"_xmlsignatures/origin.sigs": b""}))
strict = b"http://schemas.openxmlformats.org/wordprocessingml/2006/main", b"http://purl.oclc.org/ooxml/wordprocessingml/main"
rewrite("a.docx", "strict.docx", lambda content: content.update({main: content[main].replace(*strict)}))
for name, stream in [("locked.docx", "EncryptedPackage"), ("old.doc", "WordDocument")]:
    open(name, "wb").write(bytes.fromhex("d0cf11e0a1b11ae1").ljust(512, b"\0") + stream.encode("utf-16le").ljust(512, b"\0"))
"#;
    office.python(&format!("{ZIP}{script}"));
    let unread = |path: &str, code, words| ("read", json!({ "path": path }), code, words);
    let replacements = json!([{ "find": "hello", "with": "x" }]);
    let calls = [
        unread("torn.docx", "damaged", "torn.docx"),
        unread("cut.docx", "damaged", "word/document.xml"),
        unread("deep.docx", "damaged", "levels"),
        unread("bomb.docx", "too_large", "64 MiB"),
        unread("locked.docx", "encrypted", "password"),
        unread("old.doc", "wrong_format", ".doc"),
        unread("deck.pptx", "wrong_format", "not a Word document"),
        ("read", json!({ "path": "a.docx", "offset": 999 }), "invalid_arguments", "past"),
        ("create", json!({ "path": "a.docx", "markdown": "x" }), "already_exists", "a.docx"),
        ("append", json!({ "path": "a.docx", "markdown": "![](none.png)" }), "not_found", "none.png"),
        ("append", json!({ "path": "none.docx", "markdown": "x" }), "not_found", "none.docx"),
        ("append", json!({ "path": "signed.docx", "markdown": "x" }), "signed", "signed"),
        ("append", json!({ "path": "strict.docx", "markdown": "x" }), "wrong_format", "Strict"),
        ("replace", json!({ "path": "a.docx", "replacements": replacements }), "not_found", "`hello`"),
    ];
    assert_refusals(&office, "word", calls).await;
    assert_eq!(bytes(&office, "a.docx"), sound);
    assert!(read(&office, "strict.docx").await.starts_with("Hello"));
}

#[tokio::test]
async fn no_line_is_lost_as_the_definition_of_a_link() {
    let office = office().await;
    let create = |markdown: &str| json!({ "path": "a.docx", "markdown": markdown, "footer": "" });
    let lost = [
        ("Hi\n\n[Owner]: Alice", "Line 3"),
        ("- [Owner]: Alice\n\nAsk [Owner].", "Line 1"),
        ("[a]\n\n[a]: https://a.test\n[a]: Bob", "Line 4"),
    ];
    assert_refusals(&office, "word", lost.map(|(text, line)| ("create", create(text), "invalid_arguments", line)))
        .await;
    office.data("word", "create", create("\\[Owner]: Alice, [see][A]\n\n[a]: https://a.test/")).await;
    assert_eq!(read(&office, "a.docx").await, "[Owner]: Alice, [see](https://a.test/)");
}

#[tokio::test]
async fn notation_keeps_its_meaning_and_a_replacement_holds_or_warns() {
    let office = office().await;
    office.python(
        r#"
import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
file = docx.Document()
link = file.part.relate_to("mailto:old@a.test", docx.opc.constants.RELATIONSHIP_TYPE.HYPERLINK, True)
run = lambda text, look="": f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"
math = lambda tag, text: f"<m:{tag}><m:r><m:t>{text}</m:t></m:r></m:{tag}>"
up = '<w:vertAlign w:val="superscript"/>'
for line in [
    run("10") + run("1", up) + run("2", up) + run("secret", "<w:vanish/>") + run("waived", "<w:dstrike/>"),
    f'<m:oMath><m:f>{math("num", "a+1")}{math("den", "2")}</m:f><m:sSup>{math("e", "x")}{math("sup", "3")}</m:sSup></m:oMath>',
    '<w:r><w:sym w:font="Symbol" w:char="F06D"/><w:ptab/><w:sym w:font="Wingdings" w:char="F0FE"/><w:sym w:font="Webdings" w:char="F021"/></w:r>',
    '<w:r><w:fldChar><w:ffData><w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox></w:ffData></w:fldChar></w:r>',
    f'<w:hyperlink r:id="{link}">{run("old")}</w:hyperlink><w:r><w:instrText>HYPERLINK "https://ol</w:instrText><w:instrText>d.test"</w:instrText></w:r>',
    *[f'<w:sdt><w:sdtPr><w:showingPlcHdr/><w:dataBinding/></w:sdtPr><w:sdtContent>{run(text)}</w:sdtContent></w:sdt>' for text in ["old", "kept"]],
]:
    file.element.body.insert(-1, parse_xml(f'<w:p {nsdecls("w", "m", "r")}>{line}</w:p>'))
file.sections[0].header.paragraphs[0].text = "2026-0042"
file.save("a.docx")"#,
    );
    assert_eq!(
        read(&office, "a.docx").await,
        "10<sup>12</sup><hidden>secret</hidden>~~waived~~\n\n((a+1)/2)x^(3)\n\nµ\t☑[symbol: Webdings F021]\n\n☒\n\n\
        [old](mailto:old@a.test)\n\nold\n\nkept\n\n<!-- header: 2026-0042 -->"
    );
    let replacements = json!([{ "find": "old", "with": "new" }]);
    let outcome = office.call("word", "replace", json!({ "path": "a.docx", "replacements": replacements })).await;
    assert!(outcome.message.ends_with("lead to `https://old.test`, `mailto:old@a.test`."), "{outcome:?}");
    let script = "import docx\nresult = [len(it) for it in docx.Document('a.docx').element.xpath('//w:sdtPr')]";
    assert_eq!(python(&office, script), json!([0, 2]));
}
