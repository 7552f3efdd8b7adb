//! Small write-ups on one shared experiment, built through the binary.

use crate::support::{Run, Sandbox};

/// The published notebook's 2025 run, XOR, and results from another program.
pub const FRONT: &str = r#"+++
[data.toy]
train = [[81,162,1],[14,14,0],[3,6,1],[94,94,0],[35,70,1],[31,62,1],[28,28,0],[17,34,1],
         [13,26,1],[86,86,0],[69,138,1],[11,22,1],[75,150,1],[54,54,0],[4,4,0],[27,54,1]]
held_out = [[29,58,1],[64,64,0],[77,154,1],[71,142,1]]
[run.main]
data = "toy"
rule = "prediction"
learning_rate = 0.1
[line.guess]
data = "toy"
weights = [-1.5, 1.1]
bias = -10
[data.xor]
gate = "xor"
[run.xor]
data = "xor"
[facts.runs]
file = "runs.csv"
[facts.notes]
file = "notes.json"
+++
"#;

const RUNS: &str = "model,seed,accuracy,loss\nA,1,0.91,0.3\nA,2,0.93,\nB,1,0.85,0.5\nB,2,0.87,0.4\nC,1,0.86,0.6\nC,2,0.86,0.7\n";

/// Text that means something to Markdown, HTML, TeX, the template and the terminal.
pub const HOSTILE: &str =
    "*a* <script>x</script> [l](u) | $\\frac{1}$ {{ 7 }} `c` &amp; \u{1b}[31m";

pub fn project(body: &str) -> Sandbox {
    let notes = serde_json::json!({
        "hostile": HOSTILE, "link": "javascript:alert(1)", "empty": null, "sizes": ["7B", "13B"], "a": [0.85, 0.95], "b": [0.88, 0.92],
        "nearly": 0.99996, "losses": [0.9, 0.5, 0.25],
        "models": { "small": { "score": 0.7 }, "large": { "score": 0.8 } },
    });
    Sandbox::with(&[
        ("templates/study.md", &format!("{FRONT}{body}\n")),
        ("templates/runs.csv", RUNS),
        ("templates/notes.json", &notes.to_string()),
    ])
}

pub fn build(body: &str) -> Run {
    project(body).run(&[])
}

/// The HTML between a built page's header and its ledger.
pub fn article(project: &Sandbox) -> String {
    let page = project.read("reports/study.html");
    let after_header = page.split_once("</header>\n").unwrap().1;
    after_header.split_once("<footer class=\"ledger\">").unwrap().0.trim().to_owned()
}

#[track_caller]
pub fn html(body: &str) -> String {
    let project = project(body);
    let run = project.run(&[]);
    assert!(run.code == Some(0) && run.stderr.is_empty(), "{body}\n{}", run.stderr);
    article(&project)
}

/// What a reader sees: no tags, and single spaces.
pub fn words(html: &str) -> String {
    let text: String =
        html.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text)).collect();
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];
    let decoded =
        entities.iter().fold(text, |text, (entity, character)| text.replace(entity, character));
    decoded.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Checks every case before it fails, so that one run shows all that are wrong.
#[track_caller]
pub fn assert_reads(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|(body, expected)| {
        let project = project(body);
        let run = project.run(&[]);
        let found =
            if run.code == Some(0) { words(&article(&project)) + &run.stderr } else { run.stderr };
        (found != *expected).then(|| format!("{body}\n  expected: {expected}\n  found: {found}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

/// Each body must end with this exit code, and with a message that has these words and a place.
#[track_caller]
pub fn assert_refused(code: i32, cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|(body, words)| {
        let run = build(body);
        let is_right = run.code == Some(code)
            && run.stderr.contains(words)
            && run.stderr.contains("--> templates/study.md:");
        (!is_right).then(|| {
            format!(
                "{body:.200}\n  expected {code}: {words}\n  found {:?}: {:.900}\n",
                run.code, run.stderr
            )
        })
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

/// A write-up whose `facts.r` is one file of results.
pub fn on_file(name: &str, content: &str, body: &str) -> Sandbox {
    let write_up = format!("+++\nfacts.r.file = \"{name}\"\n+++\n{body}\n");
    Sandbox::with(&[("templates/study.md", &write_up), (&format!("templates/{name}"), content)])
}

/// The value of an expression in a project's write-up.
#[track_caller]
pub fn value_of(project: &Sandbox, expression: &str) -> serde_json::Value {
    serde_json::from_str(&project.run(&["facts", "templates/study.md", expression]).passes())
        .unwrap()
}
