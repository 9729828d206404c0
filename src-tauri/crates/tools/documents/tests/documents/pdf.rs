use serde_json::{Value, json};
use toolroom_kit::Status;
use toolroom_testbed::{Office, column};

use crate::{assert_refusals, bytes, office, poppler, put_image, python};

/// Python that defines `handmade(path, content, ...)`, a one-page PDF whose objects from 5 on are given.
const HANDMADE: &str = r#"
def stream(data, entries=b""):
    return b"<< %s /Length %d >>\nstream\n%s\nendstream" % (entries, len(data), data)
FONT = b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>"
def handmade(path, content, page=b"", catalog=b"", more=(), parent=b""):
    objects = [b"<< /Type /Catalog /Pages 2 0 R %s >>" % catalog,
               b"<< /Type /Pages /Kids [3 0 R] /Count 1 /MediaBox [0 0 600 800] %s >>" % parent,
               b"<< /Type /Page /Parent 2 0 R /Contents 4 0 R %s >>" % page, content, *more]
    data, table = b"%PDF-1.7\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    end = b"trailer\n<< /Root 1 0 R /Size %d >>\nstartxref\n%d\n%%%%EOF\n" % (len(objects) + 1, len(data))
    open(path, "wb").write(data + table + end)
"#;

async fn create(office: &Office, path: &str, markdown: &str) -> Value {
    office.data("pdf", "create", json!({ "path": path, "markdown": markdown })).await
}

async fn texts(office: &Office, path: &str) -> Value {
    column(&office.data("pdf", "read", json!({ "path": path })).await["pages"], "text")
}

/// A chapter to a page.
async fn book(office: &Office, path: &str, chapters: usize) {
    let pages: Vec<_> = (1..=chapters).map(|number| format!("# Chapter {number}")).collect();
    let arguments = json!({ "path": path, "markdown": pages.join("\n\n\\pagebreak\n\n"), "footer": "" });
    office.data("pdf", "create", arguments).await;
}

fn chapters(office: &Office, path: &str) -> Vec<String> {
    office.run("qpdf", &["--check", path]);
    poppler(office, path).iter().map(|page| page.split(' ').nth(1).unwrap().into()).collect()
}

#[tokio::test]
async fn a_report_opens_in_other_readers() {
    let office = office().await;
    put_image(&office, "my charts/a.webp", 40, 30);
    let markdown = "# Office review\n\nIt is **fine**[^1], see [this](https://a.test/é) and [not this](javascript:x).\n\n\
        1. One\n    - Inner\n\n| Item | Sum |\n|---|--:|\n| Tea | 2.50 |\n\n![A chart](my%20charts/a.webp)\n\n\
        <!-- pagebreak -->\n\n## Later\n\nKeep <this>.\n\n[^1]: Audited";
    let arguments =
        json!({ "path": "a.pdf", "markdown": markdown, "author": "Åsa", "page_size": "letter", "landscape": true });
    assert_eq!(office.data("pdf", "create", arguments).await["pages"], 2);
    office.run("qpdf", &["--check", "a.pdf"]);
    assert_eq!(
        poppler(&office, "a.pdf"),
        [
            "Office review It is fine[1], see this and not this. 1. One – Inner Item Sum Tea 2.50 Office review Page 1 of 2",
            "Later Keep <this>. [1] Audited Office review Page 2 of 2",
        ]
    );
    let script = r#"
import pypdf
file = pypdf.PdfReader("a.pdf", strict=True)
page = file.pages[0]
result = [file.metadata.title, file.metadata.author, list(page.mediabox), [image.image.size for image in page.images],
          [link.get_object()["/A"]["/URI"] for link in page["/Annots"]], file.outline[0].title, file.outline[1][0].title,
          "Office review" in page.extract_text()]"#;
    assert_eq!(
        python(&office, script),
        json!([
            "Office review",
            "Åsa",
            [0, 0, 792, 612],
            [[40, 30]],
            ["https://a.test/%C3%A9"],
            "Office review",
            "Later",
            true
        ])
    );
    assert_eq!(
        texts(&office, "a.pdf").await[0],
        "Office review\n\nIt is fine[1], see this and not this.\n\n1. One\n– Inner\n\nItem\tSum\n\nTea\t2.50\n\nOffice review\tPage 1 of 2"
    );
}

#[tokio::test]
async fn other_scripts_come_back_as_they_were_written() {
    let office = office().await;
    let lines = [
        "Привет, κόσμε, Việt Nam",
        "你好，世界。これは日本語です",
        "مرحبا بالعالم، تقرير عام 2026 لشركة Acme في دبي.",
        "שלום עולם, דוח (ראשון) לשנת 2026.",
        "The word שלום עולם means hello",
        "नमस्ते दुनिया, यह हिन्दी है",
        "สวัสดีชาวโลก",
    ];
    create(&office, "a.pdf", &lines.join("\n\n")).await;
    let text = texts(&office, "a.pdf").await;
    assert_eq!(text[0].as_str().unwrap().lines().filter(|line| !line.is_empty()).take(7).collect::<Vec<_>>(), lines);
    assert!(poppler(&office, "a.pdf")[0].starts_with(&lines[..2].join(" ")));

    let outcome = office
        .call("pdf", "create", json!({ "path": "b.pdf", "markdown": "a \u{10FFF0} b \u{1F3F4}\u{200D}\u{1FAFF}" }))
        .await;
    assert!(outcome.status == Status::Warning && outcome.message.contains("U+10FFF0"), "{outcome:?}");
    assert!(outcome.message.contains("U+1FAFF"), "{outcome:?}");
    assert!(poppler(&office, "b.pdf")[0].starts_with("a \u{FFFD} b"));
}

#[tokio::test]
async fn it_reads_what_others_write() {
    let office = office().await;
    let script = r#"
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfbase import pdfmetrics, ttfonts, cidfonts
from reportlab.platypus import SimpleDocTemplate, Paragraph, Table
pdfmetrics.registerFont(ttfonts.TTFont("Vera", "Vera.ttf"))
pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("STSong-Light"))
page = Canvas("canvas.pdf")
page.drawString(50, 700, "Café total"); page.drawRightString(500, 700, "€12.50")
page.setFont("Vera", 12); page.drawString(50, 686, "Embedded “face”")
page.setFont("STSong-Light", 12); page.drawString(50, 672, "你好")
page.showPage(); page.rotate(90); page.drawString(100, -100, "Sideways"); page.drawString(100, -114, "text"); page.save()
SimpleDocTemplate("flow.pdf").build([Paragraph("One <b>bo</b>ld word"), Table([["Tea", "2"], ["Cake", "3"]], colWidths=90)])
form = stream(b"BT /F1 10 Tf (A) Tj ET", b"/Subtype /Form /Matrix [1 0 0 1 0 -12] /Resources << /Font << /F1 7 0 R >> >>")
handmade("hand.pdf", stream(b"1 0 0 1 9 700 cm BT /F1 10 Tf 12 TL [(Ke) 30 (rned) -400 (words)] TJ (next) ' ET 1 0 0 1 0 -12 cm /X Do"),
         parent=b"/Resources << /Font << /F1 5 0 R >> /XObject << /X 6 0 R >> >>",
         more=[FONT, form, FONT.replace(b"/WinAnsiEncoding", b"<< /Differences [65 /f_i /unheard] >>")])
handmade("tex.pdf", stream(b"BT /F1 10 Tf (3:14A) Tj ET"), b"/Resources << /Font << /F1 5 0 R >> >>", more=[
    b"<< /Type /Font /Subtype /Type1 /Encoding << /Differences [65 /uni20AC] >> /FontDescriptor << /FontFile 6 0 R >> >>",
    stream(b"/Encoding 256 array\ndup 58 /period put\nreadonly def currentfile eexec")])
"#;
    office.python(&format!("{HANDMADE}{script}"));
    office.put("writer.txt", "\u{FEFF}An efficient office\nZoë paid 5 €\nשלום עולם\n");
    office.libreoffice("pdf", &["writer.txt"]);
    office.run("qpdf", &["--object-streams=generate", "--linearize", "flow.pdf", "packed.pdf"]);
    office.run("qpdf", &["--encrypt", "", "owner", "256", "--modify=none", "--", "flow.pdf", "protected.pdf"]);

    assert_eq!(
        texts(&office, "canvas.pdf").await,
        json!(["Café total\t€12.50\nEmbedded “face”\n你好", "Sideways\ntext"])
    );
    assert_eq!(texts(&office, "tex.pdf").await, json!(["3.14€"]));
    assert_eq!(texts(&office, "hand.pdf").await, json!(["Kerned words\nnext\nfi"]));
    assert_eq!(texts(&office, "converted/writer.pdf").await, json!(["An efficient office\nZoë paid 5 €\nשלום עולם"]));
    for path in ["flow.pdf", "packed.pdf", "protected.pdf"] {
        assert_eq!(texts(&office, path).await, json!(["One bold word\nTea\t2\nCake\t3"]), "{path}");
    }
}

#[tokio::test]
async fn a_long_file_is_read_in_parts() {
    let office = office().await;
    office.python(
        r#"
from reportlab.pdfgen.canvas import Canvas
page = Canvas("long.pdf")
for number in range(1, 31):
    for line in range(50):
        page.drawString(40, 800 - 14 * line, f"Page {number} has this line of some fifty letters on it")
    page.showPage()
page.save()"#,
    );
    let first = office.data("pdf", "read", json!({ "path": "long.pdf", "pages": "30, 2 – " })).await;
    let rest = office.data("pdf", "read", json!({ "path": "long.pdf", "pages": first["next_pages"] })).await;
    let numbers = [&first, &rest].map(|part| column(&part["pages"], "page").as_array().unwrap().clone()).concat();
    assert_eq!(
        (numbers, &rest["next_pages"]),
        ([30].into_iter().chain(2..30).map(Value::from).collect(), &Value::Null)
    );
}

#[tokio::test]
async fn pages_are_merged_split_and_extracted() {
    let office = office().await;
    book(&office, "book.pdf", 10).await;
    book(&office, "annex.pdf", 1).await;
    let split = office.data("pdf", "split", json!({ "path": "book.pdf", "folder": "parts", "every": 4 })).await;
    assert_eq!(column(&split["files"], "pages"), json!(["1-4", "5-8", "9-10"]));
    assert_eq!(chapters(&office, "parts/book-3.pdf"), ["9", "10"]);
    let singles = office.data("pdf", "split", json!({ "path": "book.pdf", "folder": "." })).await;
    assert_eq!(singles["files"][0], json!({ "path": "book-01.pdf", "pages": "1" }));
    office.data("pdf", "split", json!({ "path": "book.pdf", "folder": "odd", "parts": ["1,3", "-2"] })).await;
    assert_eq!(chapters(&office, "odd/book-2.pdf"), ["1", "2"]);

    office
        .data("pdf", "extract_pages", json!({ "path": "book.pdf", "pages": "7,2-3", "destination": "some.pdf" }))
        .await;
    office
        .data("pdf", "merge", json!({ "paths": ["annex.pdf", "some.pdf", "annex.pdf"], "destination": "all.pdf" }))
        .await;
    assert_eq!(chapters(&office, "all.pdf"), ["1", "7", "2", "3", "1"]);
    let bookmarks = &office.data("pdf", "metadata", json!({ "path": "all.pdf" })).await["bookmarks"];
    assert_eq!(
        json!(["title", "level", "page"].map(|key| column(bookmarks, key))),
        json!([
            ["annex", "Chapter 1", "some", "Chapter 2", "Chapter 3", "Chapter 7", "annex", "Chapter 1"],
            [1, 2, 1, 2, 2, 2, 1, 2],
            [1, 1, 2, 3, 4, 2, 5, 5],
        ])
    );
}

#[tokio::test]
async fn a_part_keeps_its_links_and_fields_and_nothing_of_other_pages() {
    let office = office().await;
    office.python(
        r#"
import pypdf
from pypdf.generic import NameObject
from reportlab.pdfgen.canvas import Canvas
page = Canvas("made.pdf", pageCompression=0)
for name in ["first", "SECRET", "third"]:
    page.beginForm(name); page.drawString(50, 500, "form " + name); page.endForm(); page.doForm(name)
    page.drawString(50, 700, name); page.bookmarkPage(name)
    page.acroForm.textfield(name=name.lower(), value=name, x=50, y=600)
    if name == "first":
        page.linkAbsolute("", "SECRET", (0, 0, 9, 9)); page.linkAbsolute("", "third", (9, 9, 19, 19))
    page.showPage()
page.save()
file = pypdf.PdfWriter(clone_from="made.pdf")
shared = file.pages[0]["/Resources"]
for other in file.pages[1:]:
    shared["/XObject"].update(other["/Resources"]["/XObject"])
    other[NameObject("/Resources")] = shared
file.write("linked.pdf")"#,
    );
    office
        .data("pdf", "extract_pages", json!({ "path": "linked.pdf", "pages": "1,3", "destination": "part.pdf" }))
        .await;
    office.data("pdf", "merge", json!({ "paths": ["part.pdf", "part.pdf"], "destination": "twice.pdf" })).await;
    office.run("qpdf", &["--qdf", "twice.pdf", "plain.pdf"]);
    assert!(!String::from_utf8_lossy(&bytes(&office, "plain.pdf")).contains("SECRET"));
    let script = r#"
import pypdf
file = pypdf.PdfReader("twice.pdf", strict=True)
links = [note.get_object() for note in file.pages[2]["/Annots"] if note.get_object()["/Subtype"] == "/Link"]
result = [file.get_form_text_fields(), [file.get_page_number(link["/Dest"][0].get_object()) for link in links],
          "form third" in file.pages[3].extract_text()]"#;
    let fields = json!({ "first": "first", "third": "third", "first_2": "first", "third_2": "third" });
    assert_eq!(python(&office, script), json!([fields, [3], true]));
}

#[tokio::test]
async fn properties_change_everywhere_and_can_be_undone() {
    let office = office().await;
    office.data("pdf", "create", json!({ "path": "a.pdf", "markdown": "Hi", "title": "Old", "author": "Zed" })).await;
    let before = bytes(&office, "a.pdf");
    let change = json!({ "path": "a.pdf", "title": "R&D <日本>", "author": "", "keywords": "a, b" });
    let changed = office.call("pdf", "set_metadata", change).await;
    assert_eq!(
        office.data("pdf", "metadata", json!({ "path": "a.pdf" })).await,
        json!({
            "pages": 1, "title": "R&D <日本>", "keywords": "a, b", "creator": "Toolroom",
            "created": "2026-03-14T09:30:00Z", "modified": "2026-03-14T09:30:00Z", "page_size_mm": [210, 297],
            "version": "1.7", "protected": false, "signed": false, "form_fields": 0, "bookmarks": [],
        })
    );
    let script = "import pypdf\nfile = pypdf.PdfReader('a.pdf', strict=True)\n\
        result = [file.metadata.title, file.xmp_metadata.dc_title, file.xmp_metadata.dc_creator]";
    assert_eq!(python(&office, script), json!(["R&D <日本>", { "x-default": "R&D <日本>" }, []]));
    office.run("qpdf", &["--qdf", "--preserve-unreferenced", "a.pdf", "plain.pdf"]);
    assert!(!String::from_utf8_lossy(&bytes(&office, "plain.pdf")).contains("(Zed)"));
    office.ceo.undo(&changed.call_id).await.unwrap();
    assert_eq!(bytes(&office, "a.pdf"), before);
}

#[tokio::test]
async fn loops_and_bombs_end() {
    let office = office().await;
    let script = r#"
import zlib
words, fonts = stream(b"BT /F1 9 Tf (Hi) Tj ET"), b"/Resources << /Font << /F1 5 0 R >> >>"
handmade("mirror.pdf", stream(b"/X Do"), b"/Resources << /XObject << /X 5 0 R >> >>", more=[stream(b"/X Do /X Do", b"/Subtype /Form")])
handmade("bomb.pdf", stream(zlib.compress(b" " * 40_000_000), b"/Filter /FlateDecode"))
handmade("rings.pdf", words, fonts, b"/Outlines << /First 6 0 R >> /AcroForm << /Fields [7 0 R] >> /Names << /Dests 7 0 R >>",
         [FONT, b"<< /Title (Ring) /Dest [3 0 R /Fit] /Next 6 0 R /First 6 0 R >>", b"<< /T (a) /Kids [7 0 R] /Parent 7 0 R >>"],
         parent=b"/Parent 2 0 R")
handmade("chain.pdf", words, fonts + b" /Chain 6 0 R", more=[FONT] + [b"[%d 0 R]" % (7 + n) for n in range(20_000)])
"#;
    office.python(&format!("{HANDMADE}{script}"));
    let too_much = |path| ("read", json!({ "path": path }), "too_large", "Page 1");
    assert_refusals(&office, "pdf", [too_much("mirror.pdf"), too_much("bomb.pdf")]).await;
    office.data("pdf", "merge", json!({ "paths": ["rings.pdf", "chain.pdf"], "destination": "both.pdf" })).await;
    assert_eq!(texts(&office, "both.pdf").await, json!(["Hi", "Hi"]));
    let rings = office.data("pdf", "metadata", json!({ "path": "rings.pdf" })).await;
    assert_eq!(rings["bookmarks"], json!([{ "title": "Ring", "level": 1, "page": 1 }]));
}

#[tokio::test]
async fn what_cannot_be_done_is_refused_and_harms_nothing() {
    let office = office().await;
    book(&office, "a.pdf", 2).await;
    let sound = bytes(&office, "a.pdf");
    office.run("qpdf", &["--encrypt", "user", "owner", "256", "--", "a.pdf", "locked.pdf"]);
    office.run("qpdf", &["--encrypt", "", "owner", "256", "--modify=none", "--", "a.pdf", "protected.pdf"]);
    office.put("stub.pdf", &sound[..40]);
    office.put("text.pdf", "Not found");
    office.put("broken.png", b"\x89PNG\r\n\x1a\n....");
    office.python(&format!(
        "{HANDMADE}handmade('signed.pdf', stream(b''), more=[b'<< /Type /Sig /ByteRange [0 1 2 3] >>'])"
    ));
    let make = |markdown: &str| json!({ "path": "new.pdf", "markdown": markdown });
    let calls = [
        ("read", json!({ "path": "locked.pdf" }), "encrypted", "password"),
        ("read", json!({ "path": "stub.pdf" }), "damaged", "stub.pdf"),
        ("read", json!({ "path": "text.pdf" }), "wrong_format", "not a PDF"),
        ("read", json!({ "path": "none.pdf" }), "not_found", "none.pdf"),
        ("read", json!({ "path": "a.pdf", "pages": "3" }), "invalid_arguments", "has 2 pages"),
        ("read", json!({ "path": "a.pdf", "pages": "2-1" }), "invalid_arguments", "not a list of pages"),
        ("set_metadata", json!({ "path": "protected.pdf", "title": "x" }), "encrypted", "protected"),
        ("set_metadata", json!({ "path": "signed.pdf", "title": "x" }), "signed", "signed"),
        ("set_metadata", json!({ "path": "a.pdf" }), "invalid_arguments", "Nothing"),
        ("merge", json!({ "paths": ["a.pdf", "locked.pdf"], "destination": "new.pdf" }), "encrypted", "locked.pdf"),
        ("merge", json!({ "paths": ["a.pdf", "a.pdf"], "destination": "a.pdf" }), "already_exists", "a.pdf"),
        (
            "split",
            json!({ "path": "a.pdf", "folder": ".", "parts": ["1"], "every": 1 }),
            "invalid_arguments",
            "not both",
        ),
        ("create", json!({ "path": "new.txt", "markdown": "x" }), "invalid_arguments", ".pdf"),
        ("create", make(" \n"), "invalid_arguments", "nothing"),
        ("create", make("![](none.png)"), "not_found", "none.png"),
        ("create", make("![](broken.png)"), "bad_image", "broken.png"),
        ("create", make("![](../a.png)"), "outside_workspace", "a.png"),
        ("create", make("![](https://a.test/a.png)"), "invalid_arguments", "workspace"),
        ("create", make("a|b\n-|-\n1|2\n1|2|lost"), "invalid_arguments", "Line 4"),
        ("create", make(&">".repeat(50_000)), "too_large", "nested"),
    ];
    assert_refusals(&office, "pdf", calls).await;
    assert!(bytes(&office, "a.pdf") == sound && !office.file("new.pdf").exists());
    office
        .data("pdf", "create", json!({ "path": "a.pdf", "markdown": "a|b\n-|-\n1\n|1|2| ", "overwrite": true }))
        .await;

    office.put("torn.pdf", &sound[..sound.len() - 200]);
    let torn = office.call("pdf", "read", json!({ "path": "torn.pdf" })).await;
    assert!(torn.status == Status::Warning && torn.message.contains("damaged"), "{torn:?}");
}

#[tokio::test]
async fn notes_are_read_and_lost_content_is_named() {
    let office = office().await;
    office.data("pdf", "create", json!({ "path": "a.pdf", "markdown": "Hello", "footer": "" })).await;
    office.python(
        r#"
import pypdf
from pypdf.annotations import FreeText, Text
from pypdf.generic import IndirectObject, NameObject
file = pypdf.PdfWriter(clone_from="a.pdf")
file.add_annotation(0, FreeText(text="Void", rect=(9, 9, 99, 99))); file.add_annotation(0, Text(text="Why?", rect=(9, 9, 99, 99)))
file.write("noted.pdf")
file.pages[0][NameObject("/Contents")] = IndirectObject(999, 0, file)
file.write("lost.pdf")"#,
    );
    let read = office.data("pdf", "read", json!({ "path": "noted.pdf" })).await;
    assert!(read["pages"][0]["text"].as_str().unwrap().ends_with("\n[note: Void]\n[note: Why?]"), "{read}");
    assert_refusals(&office, "pdf", [("read", json!({ "path": "lost.pdf" }), "damaged", "page 1")]).await;
}
