//! What a notebook's page shows.

use serde_json::json;

use super::*;
use crate::support::{assert_has, snapshot};

#[test]
fn each_kind_of_cell_and_output_is_shown() {
    let table = "<div><style scoped>td { color: red }</style><table border=\"1\" class=\"dataframe\">\
        <thead><tr><th></th><th>x</th></tr></thead><tbody><tr><th>0</th><td>1.5</td></tr></tbody></table></div>";
    let cells = [
        prose(
            "# A *small* study\n\nIt is 95% done, {{ braces }} and all. See [the fit](#The-Fit).\n\n## The Fit",
        ),
        printing(
            "def f(x):  # twice\n    return 2.5 * x + len('''a\n#b''')",
            "\u{1b}[1;31mred\u{1b}[0m <b>\n10%\r100%\n",
        ),
        code("frame", &[display(json!({"text/html": table, "text/plain": "x\n0 1.5"}))]),
        code(
            "plot()",
            &[display(json!({"image/png": format!("{}\n", PIXELS[0]), "text/plain": "<Figure>"}))],
        ),
        code("say()", &[display(json!({"text/markdown": "**Said**", "text/plain": "<Markdown>"}))]),
        json!({"cell_type": "raw", "metadata": {}, "source": "raw <text>"}),
    ];
    snapshot("notebook", "page", &page(&cells));
}

#[test]
fn maths_is_drawn_or_else_shown_as_code() {
    let latex =
        display(json!({"text/latex": "$\\displaystyle \\frac{a}{b}$", "text/plain": "a/b"}));
    let (page, said) =
        built(&project(&[prose("So $x^2$, but $\\nosuch{y}$."), code("a / b", &[latex])]));
    for part in ["<msup>", "<mfrac>", "<code>$\\nosuch{y}$</code>"] {
        assert_has(&page, part);
    }
    assert_has(&said, "cell 1: the formula `\\nosuch{y}` is shown as code");
}

#[test]
fn images_are_embedded_or_named() {
    let mut cell = prose(
        "![Attached](attachment:a%20b.png) ![Kept](kept.svg) ![Gone](gone.png) ![Outside](../../outside.svg)\n\n\
         <img src='https://example.com/far.png'> [![Badge](https://example.com/b.svg)](https://example.com/run)",
    );
    cell["attachments"] = json!({"a b.png": {"image/png": PIXELS[0]}});
    let project = project(&[cell]);
    project.write("templates/kept.svg", "<svg></svg>");
    project.write("../outside.svg", "<svg></svg>");
    let (page, said) = built(&project);
    assert_has(
        &page,
        &format!("<img src=\"data:image/png;base64,{}\" alt=\"Attached\">", PIXELS[0]),
    );
    assert_eq!(page.matches("<img src=\"data:").count(), 2);
    assert_eq!(page.matches("<img").count(), 2);
    for part in [
        ">Gone</span>",
        ">Outside</span>",
        "href=\"https://example.com/far.png\"",
        ">Badge</span></a>",
    ] {
        assert_has(&page, part);
    }
    assert_has(&said, "the image `gone.png` cannot be read");
    assert_has(&said, "the image `https://example.com/far.png` is remote");
}

#[test]
fn tags_remove_and_hide_and_what_is_removed_is_not_published() {
    let cell = |name: &str, tag: &str| {
        tagged(printing(&format!("{name}_code"), &format!("{name}_output 0.125")), tag)
    };
    let project = project(&[
        cell("a", "remove-cell"),
        cell("b", "remove-input"),
        prose("It is 0.125."),
        cell("c", "remove_output"),
        cell("d", "hide-input"),
        tagged(prose("e_prose"), "remove-cell"),
    ]);
    let page = built(&project).0;
    let published = project.read("reports/study.html") + &project.read("reports/study.json");
    for removed in ["a_code", "a_output", "b_code", "c_output", "e_prose"] {
        assert!(!published.contains(removed), "{removed}");
    }
    for kept in [
        "b_output",
        "c_code",
        "d_output",
        "<summary>Show the code</summary>\n<pre class=\"input\" tabindex=\"0\"><code>d_code",
    ] {
        assert_has(&page, kept);
    }
}

#[test]
fn a_long_output_is_folded_but_for_its_ends() {
    let lines: String = (1..=100).map(|line| format!("line {line}\n")).collect();
    let page = page(&[printing("log()", &lines)]);
    let (before, rest) = page.split_once("<summary>82 more lines</summary>").unwrap();
    let (folded, after) = rest.split_once("</details>").unwrap();
    assert!(
        before.contains("line 12<") && folded.contains("line 50\n") && after.contains("line 100<")
    );
}

#[test]
fn the_terminal_and_the_ledger_name_what_is_amiss() {
    let counted = |count: Value| {
        let mut cell = code("step()", &[]);
        cell["execution_count"] = count;
        cell
    };
    let widget = json!({"application/vnd.jupyter.widget-view+json": {"model_id": "1"}, "text/plain": "IntSlider(value=3)"});
    let cells = [
        counted(json!(9)),
        code("fit()", &[stream("stderr", "/lib/a.py:3: ConvergenceWarning: no fit\n  warn()\n")]),
        counted(Value::Null),
        code("slider", &[display(widget)]),
        code(
            "chart",
            &[display(json!({"application/vnd.plotly.v1+json": {"data": [1, 2.5, null]}}))],
        ),
        code("loop()", &[stream("stderr", "100%|██| 2/2 [00:01<00:00, 2it/s]")]),
    ];
    let (page, said) = built(&project(&cells));
    let ledger = page.split_once("class=\"ledger\"").unwrap().1;
    let remarks = [
        "ell 2: it ran out of order",
        "ell 2: it wrote to standard error: ConvergenceWarning: no fit",
        "ell 3: it was not run",
        "ell 4: a static page cannot show the widget `IntSlider(value=3)`",
        "ell 5: a static page cannot show a Plotly chart",
    ];
    for remark in remarks {
        assert_has(&said, remark);
        assert_has(ledger, remark);
    }
    assert!(!said.contains("cell 6"), "{said}");
}

#[test]
fn code_is_highlighted_in_the_kernels_language() {
    let project = project(&[code("f <- function(x) TRUE  # why", &[])]);
    project.edit(
        FILE,
        "\"metadata\": {},\n  \"nbformat\"",
        "\"metadata\": {\"kernelspec\": {\"language\": \"R\"}},\n  \"nbformat\"",
    );
    assert_has(
        &built(&project).0,
        "f &lt;- <span class=\"keyword\">function</span>(x) <span class=\"keyword\">TRUE</span>",
    );
}

#[test]
fn a_bare_address_is_a_link() {
    let page = page(&[prose("See (https://example.com/a?b=1&c=2). Not `https://example.com/d`.")]);
    let address = "https://example.com/a?b=1&amp;c=2";
    assert_has(
        &page,
        &format!("(<a href=\"{address}\">{address}</a>). Not <code>https://example.com/d</code>"),
    );
}

#[test]
fn the_first_of_several_chapters_is_no_title() {
    let cells = [prose("An opening."), prose("# Setup"), prose("# Results")];
    assert_has(&page(&cells), "<h1>study</h1>");
    assert_has(&page(&cells[..2]), "<h1>Setup</h1>");
}
