//! The whole chain: an input changes at random, and `check` fails for as long as the page would lie.
#![cfg(unix)]

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::DRAWING;
use crate::support::Sandbox;

const PLAN: &str = r#"[step.train]
command = "sh train.sh"
inputs = ["train.sh", "seed.txt", "data.csv"]
outputs = ["results/runs.csv"]

[step.draw]
command = "cp box.svg results/box.svg"
inputs = ["box.svg"]
outputs = ["results/box.svg"]
"#;

const STUDY: &str = r#"+++
facts.runs = { file = "../results/runs.csv" }
+++
{% set scores = facts.runs | map(attribute="score") | list %}
平均は {{ scores | mean | fixed(0) }} です。{{ claim(scores | max > 6, "高い", otherwise="低い") }}。

{% if facts.runs[0].score > 4 %}Die erste Zeile führt.{% else %}Die erste Zeile folgt.{% endif %}

{% for row in facts.runs if row.score > 7 %}★{% endfor %}

{{ table(facts.runs[1:3], columns=["score"]) }}

![Box](../results/box.svg)
"#;

/// All that the project is made from.
#[derive(Clone, PartialEq)]
struct Inputs {
    /// A column that the script reads, and one that it only copies.
    cells: [[u32; 2]; 6],
    seed: u32,
    offset: u32,
    comment: u32,
    radius: u32,
}

impl Inputs {
    fn write(&self, project: &Sandbox) {
        let Self { cells, seed, offset, comment, radius } = self;
        project.write("data.csv", cells.map(|[x, spare]| format!("{x},{spare}\n")).concat());
        project.write("seed.txt", format!("{seed}\n"));
        project.write("box.svg", DRAWING.replace("\"1\"", &format!("\"{radius}\"")));
        let script = format!(
            "# {comment}\nread seed < seed.txt\n(echo score,spare; while IFS=, read x spare; do\n\
             echo $(((x + seed / 2 + {offset}) % 10)),$spare; done < data.csv) > results/runs.csv\n"
        );
        project.write("train.sh", script);
    }

    fn change(&mut self, random: &mut ChaCha8Rng) {
        let (value, choices) = match random.random_range(0..8) {
            0 => (&mut self.seed, 4),
            1 => (&mut self.offset, 2),
            2 => (&mut self.comment, 9),
            3 => (&mut self.radius, 2),
            _ => (&mut self.cells[random.random_range(0..6)][random.random_range(0..2)], 10),
        };
        *value = (*value + random.random_range(1..choices)) % choices;
    }

    /// The page of a project that never had other inputs, and so owes nothing to review.
    fn page(&self) -> (Sandbox, String) {
        let project = Sandbox::with(&[("report.toml", PLAN), ("templates/study.md", STUDY)]);
        self.write(&project);
        project.run(&["run"]).passes();
        let page = project.read("reports/study.html");
        (project, page)
    }
}

#[test]
fn check_fails_until_the_steps_have_run_and_a_page_that_differs_is_accepted() {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let cells = [[1, 0], [8, 0], [3, 0], [5, 0], [2, 0], [9, 0]];
    let mut inputs = Inputs { cells, seed: 0, offset: 0, comment: 0, radius: 0 };
    let (project, mut accepted) = inputs.page();
    let mut outcomes = [0, 0];
    for turn in 0..60 {
        inputs.change(&mut random);
        inputs.write(&project);
        let page = inputs.page().1;
        let differs = page != accepted;
        outcomes[usize::from(differs)] += 1;

        for command in ["check", "build", "accept"] {
            project.run(&[command]).fails_saying(1, "report run");
        }
        let review = project.run(&["run"]).fails(0);
        assert_eq!(review.contains("unread"), differs, "turn {turn}: {review}");
        if differs {
            project.run(&[]).fails(0);
            project.run(&["check"]).fails_saying(1, "is unread");
            project.run(&["accept"]).passes();
        }
        project.run(&["check"]).passes();
        assert!(project.read("reports/study.html") == page, "turn {turn}");
        accepted = page;
    }
    assert!(outcomes.iter().all(|&turns| turns >= 10), "{outcomes:?}");
}
