//! Files as people save them.

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng, TestRunner};
use serde_json::{Value, json};
use toolroom_table::{Format, ReadOptions, Table};
use toolroom_testbed::Office;

use crate::{SALES, lists, office, with};

async fn read(office: &Office, path: &str, options: Value) -> Value {
    office.data("csv_processor", "read", with(json!({ "path": path }), options)).await
}

fn clean() -> Value {
    json!([
        ["007", "Zoë Müller", "North", "2026-03-14", 3, 1234.5],
        ["012", "Lee, Ann", "South", "2026-04-03", 1200, 0.1],
        ["013", "Bob", "North", "2026-01-25", 7, -19.99],
        ["014", "Cy", "South", "2026-04-20", null, 0.2],
    ])
}

#[tokio::test]
async fn every_way_of_saving_a_table_gives_the_same_rows() {
    let office = office().await;
    let german = "ID;Name;Region;Date;Units;Amount\n007;Zoë Müller;North;14.03.2026;3;1.234,50 €\n\
        012;Lee, Ann;South;03.04.2026;1.200;0,10 €\n013;Bob;North;25.01.2026;7;-19,99 €\n014;Cy;South;20.04.2026;-;0,20 €\n";
    let american = "id,name,region,date,units,amount\n007,Zoë Müller,North,3/14/2026,3,\"$1,234.50\"\n\
        012,\"Lee, Ann\",South,4/3/2026,\"1,200\",$0.10\n013,Bob,North,1/25/2026,7,($19.99)\n014,Cy,South,4/20/2026,N/A,$.20\n";
    let tabs = german.replace(';', "\t").replace('\n', "\r\n");
    let texts = [
        german.into(),
        american.into(),
        german.replace(';', "|"),
        format!("sep=;\r\n{german}"),
        format!("\u{feff}{SALES}"),
        format!("```csv\n{SALES}```\n"),
        format!("Sales, first half\n\n{SALES}"),
        format!("Sales,,,,,\nExported:,2026-05-01,,,,\n,,,,,\n{SALES},,,,,\n  \n"),
        format!("Who,,,,What,\n{SALES}"),
        format!("{SALES}Total,,,,1210,1214.81\n"),
        SALES.replace("amount\n", "amount\n,,,,pcs,$\n"),
        SALES.replace('\n', "\r"),
        SALES.replace('\n', ",\n\n"),
        SALES.replace(',', ", ").replace(",  Ann", ", Ann"),
        SALES
            .replace("2026-03-14", "14 March 2026")
            .replace("2026-04-03", "\"Apr 3rd, 2026\"")
            .replace("2026-01-25", "25-Jan-26"),
        SALES.replace("1234.5", "1.2345E+03").replace("-19.99", "19.99-").replace("1200", "１２００"),
    ];
    let unicode_text = format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([unicode_text]) {
        office.put("saved.CSV", &bytes);
        let data =
            read(&office, "saved.CSV", json!({ "columns": ["id", " NAME ", "region", "date", "units", "amount"] }))
                .await;
        assert_eq!(lists(&data), clean(), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[tokio::test]
async fn what_other_programs_write_gives_the_same_rows() {
    let office = office().await;
    office.python(
        "import pandas as pd, openpyxl, decimal
t = pd.read_csv('sales.csv', dtype={'id': str}, parse_dates=['date'])
t.astype({'date': 'datetime64[ns]'}).to_parquet('nanos.parquet', compression='zstd')
t.assign(date=t.date.dt.date, amount=[decimal.Decimal(str(a)) for a in t.amount]).to_parquet('exact.parquet')
s = t.assign(date=t.date.dt.strftime('%Y-%m-%d'))
s.to_json('t.json', orient='records'); s.to_json('t.jsonl', orient='records', lines=True)
t.to_excel('t.xlsx', index=False, startrow=2, startcol=1)
b = openpyxl.load_workbook('t.xlsx'); b.active['A1'] = 'Sales'; b.save('t.xlsx')",
    );
    office.libreoffice("xls", &["t.xlsx"]);
    office.libreoffice("ods", &["t.xlsx"]);
    for path in ["nanos.parquet", "exact.parquet", "t.json", "t.jsonl", "t.xlsx", "converted/t.xls", "converted/t.ods"]
    {
        assert_eq!(lists(&read(&office, path, json!({})).await), clean(), "{path}");
    }
    // An encrypted xlsx file is a container like that of xls, with a stream of this name.
    office.python(
        "old = open('converted/t.xls', 'rb').read(); at = old.index('Workbook'.encode('utf-16le'))
name = 'EncryptedPackage'.encode('utf-16le').ljust(64, bytes(1)) + bytes([34, 0])
open('locked.xlsx', 'wb').write(old[:at] + name + old[at + 66:])",
    );
    assert_eq!(office.refused("excel", "read", json!({ "path": "locked.xlsx" })).await.code, "encrypted");
    let old = office.refused("excel", "append", json!({ "path": "converted/t.xls", "rows": [[1]] })).await;
    assert_eq!(old.code, "unsupported_format");
    let cells = office.data("excel", "read", json!({ "path": "converted/t.ods", "range": "B4:C4" })).await;
    assert_eq!(cells["rows"], json!([["007", "Zoë Müller"]]));
}

#[tokio::test]
async fn an_ambiguous_column_stops_only_the_call_that_uses_it() {
    let office = office().await;
    office.put("a.csv", "shop;day;sold\r\n\r\nA;05/05/2026;7\r\nA;03/04/2026;1.234\r\n");
    let group = |more| with(json!({ "path": "a.csv", "by": ["shop"] }), more);
    assert_eq!(lists(&office.data("data_analyzer", "group", group(json!({}))).await), json!([["A", 2]]));

    let sum = json!({ "aggregates": [{ "function": "sum", "column": "sold" }] });
    let earliest = json!({ "aggregates": [{ "function": "min", "column": "day" }] });
    for (asked, value, argument, answers) in [
        (sum, "`1.234`", "decimal", [(".", json!(8.234)), (",", json!(1241))]),
        (earliest, "`03/04/2026`", "date_order", [("dmy", json!("2026-04-03")), ("mdy", json!("2026-03-04"))]),
    ] {
        let refused = office.refused("data_analyzer", "group", group(asked.clone())).await;
        assert_eq!(refused.code, "ambiguous");
        assert!(refused.message.contains("line 4") && refused.message.contains(value), "{refused:?}");
        assert!(refused.hints[0].contains(argument));
        for (choice, answer) in answers {
            let data =
                office.data("data_analyzer", "group", with(group(asked.clone()), json!({ argument: choice }))).await;
            assert_eq!(lists(&data), json!([["A", answer]]));
        }
    }
}

#[tokio::test]
async fn odd_tables_are_read_as_they_were_meant() {
    let office = office().await;
    for (text, rows) in [
        (
            "card,phone,part\n4111111111111111,+4915112345678,12E4\n",
            json!([["4111111111111111", "+4915112345678", "12E4"]]),
        ),
        ("zip\n10115\n01067\n", json!([["10115"], ["01067"]])),
        ("price\n1,5\n2,25\n", json!([[1.5], [2.25]])),
        ("a,b\n1.234,10%\n", json!([[1.234, 0.1]])),
        (",name\n0,Ann\n1,Bob\n", json!([[0, "Ann"], [1, "Bob"]])),
        ("country,version\nNA,1.2.10\n", json!([["NA", "1.2.10"]])),
        ("firm,sales\nShell,5\nTotal,9\n", json!([["Shell", 5], ["Total", 9]])),
        ("name,age\nAnn,\nBob,4\n", json!([["Ann", null], ["Bob", 4]])),
        ("at\n2026-03-14 9:05 PM\n2026-03-15\n", json!([["2026-03-14T21:05:00"], ["2026-03-15T00:00:00"]])),
        ("a,b\n\"x\ny\",5\" disk\n", json!([["x\ny", "5\" disk"]])),
        ("n\nask\n4\n", json!([["ask"], ["4"]])),
        ("a,b\n", json!([])),
        ("ip\n192.168.100.200\n10.100.200.100\n", json!([["192.168.100.200"], ["10.100.200.100"]])),
        ("n;m\n1.100.200.100;1\n2.500.000;2\n", json!([[1_100_200_100, 1], [2_500_000, 2]])),
        ("firm,debt,sales\nShell,0,5\nTotal,0,9\n", json!([["Shell", 0, 5], ["Total", 0, 9]])),
        (
            "name,country,\nAnn,Italy,\nBob,Norway,late\nCy,Peru,3\n",
            json!([["Ann", "Italy", null], ["Bob", "Norway", "late"], ["Cy", "Peru", "3"]]),
        ),
        ("Sales,Spring,\nname,country,n\nCy,Peru,3\n", json!([["Cy", "Peru", 3]])),
        ("Report,Sales\nBy,Ann\nname,country,n\nCy,Peru,3\n", json!([["Cy", "Peru", 3]])),
    ] {
        office.put("odd.csv", text);
        assert_eq!(lists(&read(&office, "odd.csv", json!({})).await), rows, "{text}");
    }
    office.put("bare.csv", b"1,caf\xe9\n2, th\xe9\n");
    let bare = read(&office, "bare.csv", json!({ "header_row": 0, "encoding": "windows-1252", "as_text": true })).await;
    assert_eq!(bare["rows"], json!([{ "column_1": "1", "column_2": "café" }, { "column_1": "2", "column_2": " thé" }]));
}

#[tokio::test]
async fn a_bad_file_is_refused_with_its_cause() {
    let office = office().await;
    office.python(
        r#"import openpyxl, zipfile, struct
b = openpyxl.Workbook(); b.active['A1'] = 1; b.save('ok.xlsx')
b.active['XFD1048576'] = 2; b.save('far.xlsx')
whole = open('ok.xlsx', 'rb').read(); entry = whole.index(b'PK\x01\x02')
open('cut.xlsx', 'wb').write(whole[:900])
open('bomb.xlsx', 'wb').write(whole[:entry + 24] + struct.pack('<I', 3 << 30) + whole[entry + 28:])
open('locked.xlsx', 'wb').write(whole[:entry + 8] + b'\x01' + whole[entry + 9:])
open('huge.csv', 'wb').truncate(300 << 20)
with zipfile.ZipFile('repeats.ods', 'w') as z:
    z.writestr('META-INF/manifest.xml', '<manifest/>')
    z.writestr('content.xml', '<table:table><table:table-row table:number-rows-repeated="90000">'
        '<table:table-cell table:number-columns-repeated="1000" office:value="1"/></table:table-row></table:table>')"#,
    );
    office.put("latin.csv", b"a\nb\ncaf\xe9\n");
    office.put("open.csv", "a,b\n1,\"two\n3,4\n");
    office.put("ragged.csv", "a,b\n1,2\n3,4\nLee, Ann,5\n");
    office.put("empty.csv", " \n");
    office.put("cut.json", "[{\"a\": 1},\n{\"a\"");
    office.put("deep.json", "[".repeat(10_000));
    office.put("cut.parquet", "PAR1 and no more");
    for (path, code, cause) in [
        ("cut.xlsx", "damaged", "damaged"),
        ("bomb.xlsx", "too_large", "1 GiB"),
        ("far.xlsx", "too_large", "2000 columns"),
        ("locked.xlsx", "encrypted", "password"),
        ("huge.csv", "too_large", "256 MiB"),
        ("repeats.ods", "too_large", "cells"),
        ("latin.csv", "not_text", "Line 3"),
        ("open.csv", "damaged", "line 2 is never closed"),
        ("ragged.csv", "ragged_row", "Line 4"),
        ("empty.csv", "empty_file", "empty"),
        ("cut.json", "damaged", "line 2"),
        ("deep.json", "damaged", "recursion"),
        ("cut.parquet", "damaged", "damaged"),
    ] {
        let refused = office.refused("data_analyzer", "describe", json!({ "path": path })).await;
        assert!(refused.code == code && refused.message.contains(cause), "{path}: {refused:?}");
    }
}

#[test]
fn what_is_written_reads_back_in_every_format() {
    let text = "[=+@'-]{0,2}x[a-zé,;\"\t\n ]{0,8}y";
    let rows = prop::collection::vec((text, -10_000_000_i32..10_000_000, 1..29_u8), 1..8);
    let config = ProptestConfig { cases: 40, failure_persistence: None, ..ProptestConfig::default() };
    let check = |rows: Vec<(String, i32, u8)>| {
        let row = |(text, cents, day): &(String, i32, u8)| {
            json!([text, f64::from(*cents) / 100.0, format!("2026-02-{day:02}")])
        };
        let table = Table::from_json(["text", "amount", "day"], &rows.iter().map(row).collect::<Vec<_>>()).unwrap();
        let records = |table: &Table| (0..table.len()).map(|row| table.row_json(row)).collect::<Vec<_>>();
        for name in ["t.csv", "t.tsv", "t.json", "t.jsonl", "t.xlsx"] {
            let bytes = table.encode(Format::of(name).unwrap()).unwrap();
            prop_assert_eq!(
                records(&Table::parse(bytes, name, &ReadOptions::default()).unwrap()),
                records(&table),
                "{}",
                name
            );
        }
        Ok(())
    };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha)).run(&rows, check).unwrap();
}
