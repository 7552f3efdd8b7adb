//! JSON, JSON Lines, YAML and TOML.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use report::facts::Fact;
use report::files::Options;
use serde_json::{Value, json};

use crate::files::support::{assert_errors, facts, facts_as, names, show_rows, spell};

#[track_caller]
fn assert_reads(cases: &[(&str, &str, &str)]) {
    for (path, text, expected) in cases {
        assert_eq!(facts(path, text).map(|fact| spell(&fact)).as_deref(), Ok(*expected), "{text}");
    }
}

#[test]
fn json_is_read_in_any_encoding() {
    let text = "\u{feff}{\"é\": [1, 0.1, null, true], \"\\u00e8\": \"a\\n\"}";
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), wide] {
        assert_eq!(spell(&facts("r.json", bytes).unwrap()), "{é=[1 0.1 _ true] è='a\n'}");
    }
}

#[test]
fn a_value_that_cannot_be_used_spoils_no_other() {
    assert_reads(&[
        (
            "r.json",
            r#"{"a": NaN, "b": -Infinity, "c": 1e999, "d": "\ud800", "e": 2}"#,
            "{a=! b=! c=! d=! e=2}",
        ),
        ("r.jsonl", "{\"a\": NaN}\n{\"a\": -Infinity}\n{\"a\": 0.5}", "[{a=!} {a=!} {a=0.5}]"),
        ("r.jsonl", "{\"a\": NaN}\n{\"a\": \"NaN\"}", "[{a=!} {a='NaN'}]"),
        ("r.yaml", "a: .nan\nb: -.inf\nc: 1", "{a=! b=! c=1}"),
        ("r.toml", "a = nan\nb = -inf\nc = 1", "{a=! b=! c=1}"),
    ]);
}

#[test]
fn whole_numbers_keep_every_digit() {
    let rows = "[{a=10254939386542155531} {a=-9007199254740993}]";
    assert_reads(&[
        ("r.jsonl", "{\"a\": 10254939386542155531}\n{\"a\": -9007199254740993}", rows),
        ("r.yaml", "- a: 10254939386542155531\n- a: -9007199254740993", rows),
        (
            "r.json",
            "[340282366920938463463374607431768211455]",
            "['340282366920938463463374607431768211455']",
        ),
    ]);
}

#[test]
fn a_row_has_its_own_keys_and_knows_the_others() {
    let lines = "{\"a\": 1, \"b\": {\"c\": [2]}}\r\n\r\n {\"b\":null , \"d\":\"x\"} \n{}\n";
    let list = format!("[{}]", lines.trim().replace("\r\n\r\n", ",").replace('\n', ","));
    for (path, text) in [("r.JSONL", lines), ("r.json", &list), ("r.yaml", &list)] {
        let fact = facts(path, text).unwrap();
        assert_eq!(spell(&fact), "[{a=1 b={c=[2]}} {b=_ d='x'} {}]");
        let last = fact.rows().unwrap().get(2).unwrap();
        let last = last.as_record().unwrap();
        assert!(last.get("a").unwrap().unwrap().is_absent() && last.get("z").is_none());
    }
    assert_reads(&[("r.jsonl", "1\n[2]\n{\"a\": 3}", "[1 [2] {a=3}]"), ("r.json", "[]", "[]")]);
}

#[test]
fn a_long_log_keeps_its_order_and_its_lines() {
    let line = |step: usize| match step % 3 {
        0 => format!("{{\"step\": {step}, \"model\": \"m{}\", \"loss\": 0.25}}\n", step / 20_000),
        1 => format!("{{\"model\":\"m{}\",\"step\":{step}}}\n\n", step / 20_000),
        _ => format!(
            "{{\"step\": {step}, \"note\": \"}}\\\"\", \"model\": \"m{}\"}}\n",
            step / 20_000
        ),
    };
    let text: String = (0..90_000).map(line).collect();
    let rows = facts("r.jsonl", &text).unwrap().rows().unwrap();
    assert!(rows.numbers(Some("step")).unwrap().iter().copied().eq((0..90_000).map(f64::from)));
    let models = rows.column("model").unwrap().groups().unwrap();
    assert!(models.codes.into_iter().eq((0..90_000).map(|step| step / 20_000)));
    assert_eq!(rows.place(89_999), "line 120000 of r.jsonl");
    let error = facts("r.jsonl", text + "{\"step\": }").err().unwrap();
    assert_eq!(error.place.unwrap().line, 120_001);
}

#[test]
fn a_record_of_columns_is_also_rows() {
    let cases = [
        (r#"{"loss": [0.5, 0.4], "val": [0.6, null]}"#, "loss,val | 0.5 0.6 | 0.4 _"),
        (
            r#"{"m": {"0": "a", "1": "b"}, "acc": {"0": 0.9, "1": 0.8}}"#,
            "m,acc | 'a' 0.9 | 'b' 0.8",
        ),
        (r#"{"x":{"a":1,"b":2},"y":{"a":3,"b":4}}"#, "index,x,y | 'a' 1 3 | 'b' 2 4"),
        (r#"{"acc": {"10": 0.9, "5": 0.8}}"#, "index,acc | 10 0.9 | 5 0.8"),
        (r#"{"columns": ["x", "y"], "index": ["a"], "data": [[1, 2]]}"#, "index,x,y | 'a' 1 2"),
    ];
    for (text, rows) in cases {
        let fact = facts("r.json", text).unwrap();
        assert!(fact.as_record().is_some());
        assert_eq!(show_rows(&fact), rows);
    }
    assert_reads(&[(
        "r.json",
        r#"{"m":{"0":"a","1":"b"},"x":{"0":1,"1":2}}"#,
        "[{m='a' x=1} {m='b' x=2}]",
    )]);
    let uneven = facts("r.json", r#"{"a": [1, 2], "b": [3]}"#).unwrap();
    assert!(uneven.rows().err().unwrap().message.contains("`a` has length 2, and `b` 1"));
}

#[test]
fn settings_are_read_from_yaml_and_toml() {
    let yaml = "base: &base {rate: 1e-3, seed: 7}\nrun:\n  <<: *base\n  seed: 8\n  on: no\n  \
                id: 010\n  name: '3.10'\n  gap:\n  1: [true, ~, -.5]\n  size: !!python/tuple [2, 3]\n";
    let run = "seed=8 on='no' id='010' name='3.10' gap=_ 1=[true _ -0.5] size=[2 3] rate=0.001";
    assert_reads(&[
        ("r.yml", yaml, &format!("{{base={{rate=0.001 seed=7}} run={{{run}}}}}")),
        ("r.yaml", "---\na: 1\n---\na: 2\n", "[{a=1} {a=2}]"),
        (
            "r.toml",
            "z = 1_000\nday = 2024-01-31\n[[run]]\nx = 0xff\n[[run]]\nx = 1e-3",
            "{z=1000 day='2024-01-31' run=[{x=255} {x=0.001}]}",
        ),
    ]);
}

#[test]
fn text_keeps_a_spelling_in_every_syntax() {
    let options = Options { text: names(&["v"]), ..Options::default() };
    let cases = [
        ("r.json", r#"{"a": {"v": [3.10], "w": 3.10}}"#),
        ("r.yaml", "a:\n  v: [&x 3.10]\n  w: *x"),
        ("r.toml", "a = { v = [3.10], w = 3.10 }"),
    ];
    for (path, text) in cases {
        assert_eq!(spell(&facts_as(path, text, &options).unwrap()), "{a={v=['3.10'] w=3.1}}");
        assert!(facts_as(path, text.replace('v', "u"), &options).is_err());
    }
    assert_eq!(spell(&facts_as("r.jsonl", "{\"v\": 3.10}", &options).unwrap()), "[{v='3.10'}]");
}

#[test]
fn a_faulty_document_is_reported_at_its_place() {
    let deep = "[".repeat(70);
    let doubling = |level: usize| format!("a{}: &a{0} [*a{level}, *a{level}]\n", level + 1);
    let aliases = "a0: &a0 1\n".to_owned() + &(0..40).map(doubling).collect::<String>();
    let cases = [
        ("r.json", "{\"ok\": True}"),
        ("r.json", "{\"a\": 1,\n \"a\": 2}"),
        ("r.jsonl", "{\"a\": 1}\n{\"a\": 1, \"\\u0061\": 2}"),
        ("r.json", "[1, 2,]"),
        ("r.json", "{\"path\": \"C:\\data\"}"),
        ("r.jsonl", "{\"a\": 1}\n{\"a\": "),
        ("r.jsonl", "{\"a\": 1}{\"a\": 2}\n"),
        ("r.json", &deep),
        ("r.json", " \n"),
        ("r.yaml", "é: 1\nb: [1, 2\nc: 3"),
        ("r.yaml", "a: 1\na: 2"),
        ("r.yaml", "a: &a [*a]"),
        ("r.yaml", &aliases),
        ("r.toml", "a = 1\na = 2"),
    ];
    assert_errors("documents", cases.map(|(path, text)| facts(path, text).err().expect(text)));
}

#[test]
fn a_file_in_another_format_than_its_name_says_is_refused() {
    let cases: [(&str, &[u8]); 12] = [
        ("r.log", b"{\"a\": 1, \"b\": 2}\n{\"a\": 3, \"b\": 4}\n"),
        ("r.csv", b"[\n {\"a\": 1},\n {\"a\": NaN}\n]"),
        ("r.json", b"{\"a\": 1}\n{\"a\": 2}\n"),
        ("r.jsonl", b"{\n \"a\": 1\n}\n"),
        ("r.txt", b"# settings\ntrain:\n  seed: 7\nrate: 0.1\n"),
        ("r.cfg", b"[train]\nseed = 7\n"),
        ("r.json", b"a,b\n1,2\n"),
        ("r.yaml", b"a,b\n1,2\n"),
        ("r.log", b"{'loss': 0.5, 'epoch': 1}\n{'loss': 0.4, 'epoch': 2}\n"),
        ("r.csv", b"<!DOCTYPE html>\n<html>"),
        ("r.csv", b"PAR1\x15\x04"),
        ("r.csv", b"version https://git-lfs.github.com/spec/v1\nsize 12\n"),
    ];
    assert_errors("misnamed", cases.map(|(path, bytes)| facts(path, bytes).err().expect(path)));
}

#[test]
fn an_error_far_along_a_line_has_its_true_column() {
    let error = facts("r.json", format!("[{}oops]", "\"é\", ".repeat(200))).err().unwrap();
    for colour in [false, true] {
        assert!(error.render(colour).contains("r.json:1:1002"), "{}", error.render(colour));
    }
}

fn value() -> impl Strategy<Value = Value> {
    let single = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        (-1e9..1e9f64, -300..290)
            .prop_map(|(value, power)| json!(format!("{value}e{power}").parse::<f64>().unwrap())),
        "[a\"\\\\é\n😀 ,}]{0,12}".prop_map(Value::from),
    ];
    single.prop_recursive(3, 20, 4, |inner| {
        prop_oneof![prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from), object(inner)]
    })
}

fn object(value: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
    prop::collection::btree_map("[ab\"é]{0,2}", value, 0..4).prop_map(Value::from_iter)
}

fn agrees(fact: &Fact, value: &Value) -> bool {
    match (fact.plain(), value) {
        (Fact::Absent(_), Value::Null) => true,
        (Fact::Bool(ours), Value::Bool(theirs)) => ours == theirs,
        (Fact::Text(ours), Value::String(theirs)) => **ours == **theirs,
        (Fact::Integer(ours), _) if value.is_i64() => Some(*ours) == value.as_i64().map(i128::from),
        (_, Value::Number(theirs)) => theirs.is_f64() && fact.as_f64() == theirs.as_f64(),
        (Fact::List(ours), Value::Array(theirs)) => {
            ours.len() == theirs.len()
                && ours.iter().zip(theirs).all(|(a, b)| agrees(&a.unwrap(), b))
        }
        (Fact::Record(ours), Value::Object(theirs)) => {
            ours.names().len() == theirs.len()
                && theirs
                    .iter()
                    .all(|(name, value)| agrees(&ours.get(name).unwrap().unwrap(), value))
        }
        _ => false,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_serde_json_writes_is_read_back(rows in prop::collection::vec(object(value()), 1..6)) {
        let lines: String = rows.iter().map(|row| format!("{row}\n")).collect();
        let (list, nested) = (json!(rows), json!({"rows": rows}));
        prop_assert!(agrees(&facts("r.jsonl", lines).unwrap(), &list));
        let pretty = serde_json::to_string_pretty(&list).unwrap();
        prop_assert!(agrees(&facts("r.json", pretty).unwrap(), &list));
        prop_assert!(agrees(&facts("r.json", nested.to_string()).unwrap(), &nested));
    }

    #[test]
    fn what_serde_json_refuses_is_refused(scraps in prop::collection::vec("[\\[\\]{}\",:. \\\\-]|[01]|e|true|\"a\"", 1..7)) {
        let text = format!("[{}]", scraps.concat());
        prop_assert_eq!(facts("r.json", &text).is_ok(), serde_json::from_str::<Value>(&text).is_ok(), "{}", text);
    }
}
