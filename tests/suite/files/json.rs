//! JSON and JSON Lines.

use report::files::json;
use serde_json::json;

use crate::files::support::assert_errors;

#[test]
fn json_is_read_in_any_encoding_and_by_lines() {
    let text = "\u{feff}{\"é\": [1, 0.1, null, true]}";
    let wide = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), wide] {
        assert_eq!(json::read("r.json", bytes), Ok(json!({"é": [1, 0.1, null, true]})));
    }
    let lines = b"{\"a\": 1}\r\n\r\n{\"a\": \"NaN\"}".to_vec();
    assert_eq!(json::read("r.JSONL", lines), Ok(json!([{"a": 1}, {"a": "NaN"}])));
}

#[test]
fn bad_json_is_reported_at_its_place() {
    let deep = "[".repeat(70);
    let cases = [
        ("r.json", "{\n  \"é\": NaN\n}"),
        ("r.jsonl", "{\"loss\": 1}\r\n\r\n{\"loss\": -Infinity}\r\n"),
        ("r.json", "{\"ok\": True}"),
        ("r.json", "{\"a\": 1,\n \"a\": 2}"),
        ("r.json", "{\"a\": 1}\n{\"a\": 2}\n"),
        ("r.json", "[1, 2,]"),
        ("r.json", "[1e999]"),
        ("r.jsonl", "{\"a\": 1}\n{\"a\": "),
        ("r.json", &deep),
        ("r.json", " \n"),
    ];
    assert_errors("json", cases.map(|(path, text)| json::read(path, text.into()).unwrap_err()));
}
