use serde_json::json;
use toolroom_kit::Status;

use crate::{lists, office};

#[tokio::test]
async fn a_query_sees_typed_columns() {
    let office = office().await;
    for (sql, rows) in [
        ("SELECT region, sum(amount) FROM data GROUP BY 1 ORDER BY 2", json!([["South", 0.3], ["North", 1214.51]])),
        ("select id from data where region = 'north' and date > '2026-02-01'; -- one", json!([["007"]])),
        ("SELECT * FROM data WHERE units IS NULL", json!([["014", "Cy", "South", "2026-04-20", null, 0.2]])),
        ("SELECT count(*) FROM data a JOIN data b USING (region)", json!([[8]])),
        ("SELECT 1234567.89 - 1234567.88, 9007199254740993", json!([[0.01, "9007199254740993"]])),
    ] {
        for _ in 0..2 {
            let data = office.data("data_analyzer", "query", json!({ "path": "sales.csv", "sql": sql })).await;
            assert_eq!(lists(&data), rows, "{sql}");
        }
    }
}

#[tokio::test]
async fn numbers_that_a_file_keeps_as_text_compare_as_numbers() {
    let office = office().await;
    office.put("t.json", r#"[{"n": "9", "price": "1.000,5"}, {"n": "10", "price": "2,25"}]"#);
    let asked = json!({ "path": "t.json", "sql": "SELECT max(n), sum(n * price) FROM data" });
    assert_eq!(lists(&office.data("data_analyzer", "query", asked).await), json!([[10, 9027]]));
    assert_eq!(
        lists(&office.data("csv_processor", "read", json!({ "path": "t.json" })).await)[0],
        json!(["9", 1000.5])
    );
}

/// A subquery keeps a statement from being run on subtotals.
#[tokio::test]
async fn subtotals_give_what_all_the_rows_give() {
    let office = office().await;
    let row = |n: usize| {
        let amount = if n.is_multiple_of(7) { String::new() } else { format!("{}.25", n * 37 % 101) };
        format!("{},{},{amount},2026-0{}-11\n", ["a", "b", "c", ""][n % 4], n % 5, n % 9 + 1)
    };
    office.put("t.csv", format!("k,n,Unit Price,day\n{}", (0..300).map(row).collect::<String>()));
    for sql in [
        "SELECT k, count(*), COUNT(\"unit price\"), sum([Unit Price]), avg(`Unit Price`), total(n) FROM data GROUP BY k",
        "SELECT strftime('%m', day) m, min(n), max(n), sum(n) / count(*) FROM data WHERE k <> 'sum(n)' GROUP BY m",
        "SELECT k, sum(n) AS n FROM data GROUP BY k HAVING count(k) > 3 ORDER BY n DESC, k LIMIT 2",
        "SELECT count(*), sum(n), avg(n), min(day) FROM data WHERE k = 'none'",
        "SELECT day, max(\"Unit Price\") FROM data WHERE n = 1 AND k = 'b'",
        "SELECT count(DISTINCT k), count(1), sum(n * 2), count(*) FROM data",
        "SELECT k, sum(n), length(group_concat /* all */ (k)) FROM data GROUP BY k",
        "SELECT DISTINCT k, count(*) OVER () FROM data",
        "SELECT n, sum(n), count(*) FILTER (WHERE k = 'a') FROM data GROUP BY n",
    ] {
        let quick = office.data("data_analyzer", "query", json!({ "path": "t.csv", "sql": sql })).await;
        let sql = sql.replace("FROM data", "FROM (SELECT * FROM data)");
        assert_eq!(quick, office.data("data_analyzer", "query", json!({ "path": "t.csv", "sql": sql })).await, "{sql}");
    }
}

#[tokio::test]
async fn a_query_can_only_read_and_must_end() {
    let office = office().await;
    let outside = office.outside("other.db");
    for (sql, code) in [
        ("DELETE FROM data".into(), "not_read_only"),
        ("WITH x AS (SELECT 1) UPDATE data SET id = 1 RETURNING id".into(), "not_read_only"),
        ("SELECT 1; DROP TABLE data".into(), "not_read_only"),
        ("PRAGMA query_only = OFF".into(), "not_read_only"),
        (format!("ATTACH '{}' AS other", outside.display()), "not_read_only"),
        (format!("VACUUM INTO '{}'", outside.display()), "not_read_only"),
        ("-- nothing".into(), "sql_error"),
        ("SELECT \"regoin\" FROM data".into(), "sql_error"),
        ("SELECT sum(name) FROM data".into(), "bad_value"),
        ("SELECT zeroblob(1000000000)".into(), "too_large"),
        ("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n".into(), "too_slow"),
    ] {
        let sql: String = sql;
        let refused = office.refused("data_analyzer", "query", json!({ "path": "sales.csv", "sql": sql })).await;
        assert_eq!(refused.code, code, "{sql}: {refused:?}");
    }
    assert!(!outside.exists());
}

#[tokio::test]
async fn a_doubtful_column_is_never_used_in_silence() {
    let office = office().await;
    office.put("t.csv", "day,n\n03/04/2026,1\n04/03/2026,2\n05/03/2026,three\n");
    let ask = async |sql| office.call("data_analyzer", "query", json!({ "path": "t.csv", "sql": sql })).await;
    assert_eq!(ask("SELECT * FROM data").await.status, Status::Success);
    assert_eq!(ask("SELECT max(day) FROM data").await.code, "ambiguous");
    let warned = ask("SELECT sum(n * 2) FROM data").await;
    assert!(warned.status == Status::Warning && warned.message.contains("`three`"), "{warned:?}");
}
