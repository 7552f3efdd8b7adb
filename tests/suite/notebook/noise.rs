//! What is a change of results, and what only differs between runs.

use serde_json::json;

use super::*;
use crate::support::assert_has;

/// `⟨a¦b⟩` is `a` in the first run and `b` in the second.
fn runs(text: &str) -> [String; 2] {
    [0, 1].map(|run| {
        let parts = text.split(['⟨', '⟩']).enumerate();
        parts
            .map(|(at, part)| if at % 2 == 1 { part.split('¦').nth(run).unwrap() } else { part })
            .collect()
    })
}

fn changes(source: &str, name: &str, text: &str) -> bool {
    let [before, after] = runs(text).map(|text| [code(source, &[stream(name, &text)])]);
    review(&before, &after).is_some()
}

#[test]
fn timings_progress_and_addresses_are_no_change() {
    let printed = [
        "CPU times: user ⟨1.2 s¦980 ms⟩, sys: 4 ms, total: 1 s\nWall time: ⟨1.3¦1.1⟩ s",
        "⟨1.21 ms ± 8 µs¦998 µs ± 11 µs⟩ per loop (mean ± std. dev. of 7 runs, ⟨100¦1,000⟩ loops each)",
        "9/9 [=========] - ⟨3s 2ms¦12s 950us⟩/step - loss: 0.31",
        "⟨1/9 - ETA: 4s\u{8}\u{8}\u{8}\u{8}\u{8}\u{8}\u{8}\u{8}\u{8}\u{8}\u{8}\u{8}\u{8}\r¦⟩9/9 ━━━━━━ ⟨1s 4ms¦0s 3ms⟩/step - loss: 0.31",
        "Training took ⟨1min 3s¦58.2 seconds⟩",
        "Epoch 1, loss 0.31, time ⟨1.2¦1.4⟩s",
        "0:\tlearn: 0.67\ttotal: ⟨54.1¦58.1⟩ms\tremaining: ⟨54¦58⟩s",
        "[LightGBM] [Info] Testing the layouts cost ⟨0.0003¦0.0004⟩ seconds.",
        "[CV] END ⟨....¦...⟩C=1; total time=  ⟨ 0.1¦10.2⟩s",
        "      fit_time  score\nmin   0.1  0.9\n25%   ⟨0.11¦0.21⟩  0.9",
        "done in ⟨0.412¦0.5⟩s",
        "Epoch 1, loss 0.31, time: ⟨2.1¦2.4⟩ s",
        "Elapsed: ⟨0:01:02.5¦0:00:59.1⟩",
        "{'fit_time': array([⟨0.011, 0.012¦0.02 , 0.01⟩]), 'test_score': array([0.9, 0.8])}",
        "[CV] END max_depth=3; score=0.81 total time=  ⟨ 0.1¦10.3⟩s",
        "[<matplotlib.lines.Line2D at 0x⟨7f3a2c1b90¦10e4f2d10⟩>]",
        "<environment: 0x⟨55d0c8a1¦55e1f302⟩>",
        "Date:    ⟨Mon, 04 Jan 2027¦Tue, 05 Jan 2027⟩   Prob (F-statistic):  0.003\nTime:    ⟨09:14:02¦17:40:55⟩   Log-Likelihood:  -51.2",
        "⟨2027-01-04 09:14:02,113¦2027-01-05 17:40:55,870⟩ INFO read 120 rows",
        "   fit_time  test_score\n0  ⟨0.011¦0.0123⟩  0.9\n1  ⟨0.2¦0.1⟩  0.8",
        "mean_fit_time  ⟨0.011  0.2¦0.3  0.01⟩\nmean_test_score  0.9  0.8",
        "   Iter   Train Loss   Remaining Time\n   1   0.16   ⟨0.02¦0.13⟩s",
        "   user  system elapsed \n  ⟨0.012   0.001   0.013¦0.02 0 0.021⟩",
        "  ⟨0.0121¦0.0133⟩ seconds (5 allocations: 7.6 MiB)",
    ];
    for text in printed {
        assert!(!changes("run()", "stdout", text), "{text}");
    }
    let logged = [
        "⟨ 10%|█    | 1/10 [00:00<00:01, 9.1it/s]\r¦⟩100%|█████| 10/10 [00:0⟨1¦2⟩<00:00, 9.7it/s]",
        "⟨ 10%|█    | 1/10 [00:00<00:01, 9.1it/s]¦⟩INFO loss 0.3",
        "/tmp/ipykernel_⟨811¦9042⟩/77.py:3: UserWarning: few rows\n  warn('few rows')",
        "⟨/lib/a.py:3: FutureWarning: this will change\n  fit()¦⟩",
    ];
    for text in logged {
        assert!(!changes("run()", "stderr", text), "{text}");
    }
    assert!(!changes("start = time.time()", "stdout", "sorted 90 rows in ⟨0.31¦0.29⟩ s"));
}

#[test]
fn a_result_beside_a_timing_or_in_its_units_is_a_change() {
    let printed = [
        "9/9 [=========] - 3s 2ms/step - loss: ⟨0.31¦0.35⟩",
        "Training took 3 s and ⟨40¦41⟩ epochs",
        "median reaction time: ⟨450¦470⟩ ms",
        "The stone lands after ⟨2.1¦2.4⟩ s",
        "The fastest lap was ⟨1:02:11¦1:04:50⟩",
        "⟨2027-01-04 09:14:02¦2027-01-05 17:40:55⟩    18.5",
        "checksum: 0x⟨55d0c8a1¦55e1f302⟩",
        "{'fit_time': array([0.01]), 'test_score': array([⟨0.9¦0.8⟩])}",
        "Time:    09:14:02   Log-Likelihood:  ⟨-51.2¦-49.0⟩",
        "   fit_time  test_score\n0  0.011  ⟨0.9¦0.8⟩",
        "   fit_time  test_score model\n0  0.011  ⟨0.9¦0.8⟩  oak",
        "test_score  fit_time  note\n0  ⟨0.9¦0.8⟩  0.011",
        "Accuracy by training time\n10  ⟨0.9¦0.8⟩",
        "train_time  12.1  accuracy  ⟨0.9¦0.8⟩",
        "   score  fit_time\n0  0.9  0.011\nbest  accuracy  ⟨0.9¦0.8⟩",
        "Accuracy at test time: ⟨0.87¦0.64⟩",
        "WARNING 2027-01-04 09:14:02,113 ⟨87¦64⟩ rows dropped",
        "setosa  ⟨12%|##    |¦88%|##### |⟩",
        "The best is ⟨forest¦line⟩",
        "⟨0.31¦⟩",
        "⟨¦0.31⟩",
    ];
    for text in printed {
        assert!(changes("run()", "stdout", text), "{text}");
    }
    assert!(changes("run()", "stderr", "2027-01-04 09:14:02 INFO accuracy ⟨0.91¦0.85⟩"));
    assert!(changes("print(f'The trip took {m} min')", "stdout", "The trip took ⟨35¦26⟩ min"));
    assert!(changes("%%time\nprint(mae)", "stdout", "MAE: ⟨87¦64⟩ minutes"));
    assert!(changes("start = time.time()", "stdout", "height ⟨1.87¦1.64⟩ m"));
}

#[test]
fn a_bare_difference_of_clock_readings_is_no_change() {
    let timed = [
        "start = time.time()\nfit()\nprint(time.time() - start)",
        "fit()\nend = perf_counter()\nend - start  # seconds",
        "spent = time.monotonic() - t0\nprint(spent)",
    ];
    for source in timed {
        assert!(!changes(source, "stdout", "⟨0.3121¦0.2987⟩"), "{source}");
        assert!(changes(source, "stdout", "score ⟨0.91¦0.85⟩\n0.3121"), "{source}");
    }
    let untimed = [
        "spent = time.time() - start\nprint(score)",
        "print(reaction_time() - baseline)",
        "end = time.time()\nend = rows.max()\nprint(end - start)",
    ];
    for source in untimed {
        assert!(changes(source, "stdout", "⟨0.91¦0.85⟩"), "{source}");
    }
    let [before, after] = ["0.91", "0.85"].map(|score| {
        let outputs = [stream("stdout", "0.3121"), display(json!({"text/plain": score}))];
        [code("print(time.time() - start)\nscore", &outputs)]
    });
    assert!(review(&before, &after).is_some());
}

#[test]
fn the_last_postfix_of_a_progress_bar_is_a_result() {
    let results = [
        "100%|####| 10/10 [00:01<00:00, 9.1it/s, acc=⟨0.91¦0.85⟩]",
        "Epoch [1/2]:  60%|##  | 6/10 [00:09<00:06, 1.5s/batch, loss=0.3, acc=⟨0.91¦0.85⟩]",
        "loss ⟨0.87¦0.64⟩: 100%|####| 10/10 [00:01<00:00, 9.1it/s]",
        " 50%|##  | 5/10 [00:01<00:01, 9.1it/s]INFO accuracy ⟨0.87¦0.64⟩",
        "10it [00:01, 9.1it/s, acc=⟨0.91¦0.85⟩]",
    ];
    for text in results {
        assert!(changes("run()", "stderr", text), "{text}");
    }
    let end = "100%|####| 10/10 [00:0⟨1¦9⟩<00:00, ⟨9.1it/s¦1.1s/it⟩, v_num=⟨3¦4⟩, acc=0.91]";
    for separator in ["\r", "\n"] {
        let text = format!(" 20%|#   | 2/10 [00:00<00:01, 9it/s, acc=⟨0.5¦0.6⟩]{separator}{end}");
        assert!(!changes("run()", "stderr", &text), "{text}");
    }
}

#[test]
fn counts_ids_and_the_cutting_of_streams_are_no_change() {
    let drawing = |id: &str| {
        let svg = format!(
            "<svg viewBox='0 0 9 9'><metadata>{id}</metadata><clipPath id='{id}'/><path d='M0 0 9 9' clip-path='url(#{id})'/></svg>"
        );
        display(json!({"image/svg+xml": svg, "text/plain": "<Figure>"}))
    };
    let table = |id: &str| {
        display(json!({"text/html": format!("<table id='T_{id}'><tr><td>1</td></tr></table>")}))
    };
    let before = code("run()", &[stream("stdout", "one\ntwo\n"), drawing("p1a"), table("1a")]);
    let mut after = code(
        "run()",
        &[stream("stdout", "on"), stream("stdout", "e\ntwo\n"), drawing("p9f"), table("9f")],
    );
    after["execution_count"] = json!(41);
    after["id"] = json!("redrawn");
    assert_eq!(review(&[before], &[after]), None);
}

#[test]
fn new_prose_and_a_further_cell_are_no_change() {
    let before = [prose("Old words."), printing("a()", "1.5")];
    let after = [prose("New words."), printing("a()  # why", "1.5"), printing("b()", "2.5")];
    assert_eq!(review(&before, &after), None);
}

#[test]
fn another_picture_is_a_change() {
    let [before, after] = PIXELS.map(|png| [code("plot()", &[display(json!({"image/png": png}))])]);
    assert_has(&review(&before, &after).unwrap(), "Cell 1");
}

#[test]
fn two_cells_with_one_code_cannot_trade_outputs_unseen() {
    let cells = |first, second| [printing("score()", first), printing("score()", second)];
    assert!(review(&cells("0.5", "0.7"), &cells("0.7", "0.5")).is_some());
}

#[test]
fn another_image_file_is_a_change() {
    let project = project(&[prose("![Loss](loss.svg)")]);
    project.write("templates/loss.svg", "<svg><path d='M0 0 9 9'/></svg>");
    built(&project);
    project.edit("templates/loss.svg", "9 9", "9 5");
    built(&project);
    project.run(&["check"]).fails_saying(1, "loss.svg");
}

#[test]
fn an_edited_cell_cannot_borrow_the_old_output_of_another() {
    let before =
        [printing("p_a < 0.05", "True"), prose("Drug A works."), printing("p_b < 0.05", "False")];
    let after = [printing("p_a < 0.01", "False"), prose("Drug A works.")];
    assert_has(&review(&before, &after).unwrap(), "[True → False]");
    let cells = |[a, b]: [&str; 2], [one, other]: [&str; 2]| {
        [printing(a, one), prose("This is the best."), printing(b, other), prose("This is not.")]
    };
    let before = cells(["f(a)", "f(b)"], ["high", "low"]);
    assert!(review(&before, &cells(["g(a)", "g(b)"], ["low", "high"])).is_some());
    assert_has(
        &review(&before, &cells(["f(b)", "f(a)"], ["low", "high"])).unwrap(),
        "[high → low]",
    );
    let [first, its_prose, second, other_prose] = before.clone();
    assert_eq!(review(&before, &[second, other_prose, first, its_prose]), None);
}

#[test]
fn a_duration_that_the_prose_quotes_is_a_result() {
    let changes_under = |source, text, sentence| {
        let [before, after] = runs(text).map(|text| [printing(source, &text), prose(sentence)]);
        review(&before, &after)
    };
    let trip = changes_under(
        "print(x)",
        "The trip took ⟨14.2¦41.9⟩ minutes",
        "A trip takes 14.2 minutes.",
    );
    assert_has(&trip.unwrap(), "it says 14.2, so write 41.9");
    assert!(
        changes_under("now = time.time()", "reaction: ⟨450¦900⟩ ms", "A reaction takes 450 ms.")
            .is_some()
    );
    assert_eq!(
        changes_under(
            "fit()",
            "Training took ⟨2.9¦3.2⟩ minutes",
            "Training takes about 3 minutes."
        ),
        None
    );
}

#[test]
fn what_is_bold_or_raised_is_part_of_a_result() {
    for html in ["⟨<b>A</b> B¦A <b>B</b>⟩", "10⟨<sup>3</sup>¦3⟩"] {
        let [before, after] =
            runs(html).map(|html| [code("show()", &[display(json!({"text/html": html}))])]);
        assert!(review(&before, &after).is_some(), "{html}");
    }
}

#[test]
fn a_copy_that_a_step_saved_finds_the_images_in_the_root() {
    let project = project(&[prose("![Loss](images/loss.svg)")]);
    project.write("images/loss.svg", "<svg><path d='M0 0 9 9'/></svg>");
    assert_has(&built(&project).0, "data:image/svg+xml");
}
