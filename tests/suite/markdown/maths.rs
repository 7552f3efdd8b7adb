//! Where formulas are found, and what they become.

use crate::support::{assert_has, snapshot};
use crate::write_ups::{assert_reads, assert_refused, html, words};

#[test]
fn what_works_in_jupyter_works_here() {
    assert_reads(&[
        ("$$\ns = w\n+ b\n- c\n$$", "s=w+b−c"),
        ("$$\na = b\n\n+ c\n$$\n\nSo.", "a=b+c So."),
        ("$$\\begin{aligned}a &= b \\\\\n\nc &= d\\end{aligned}$$", "a=bc=d"),
        ("$$\ns\n=\n    t\n    $$", "s=t"),
        ("> $$\n> a\n> > b\n> $$", "a>b"),
        ("- So\n  $$\n  a\n  * b\n  $$\n- Next", "So a∗b Next"),
        ("\\begin{align}\na &= b \\\\\n\nc &= \\beta\n\\end{align}", "a=bc=β"),
        ("\\begin{eqnarray*} a &=& b \\nonumber \\end{eqnarray*}", "a=b"),
        ("$\\begin{equation} a \\label{first} \\end{equation}$", "a&emsp;(1)"),
        ("$ a + b $ and $\\alpha $ and $ x $", "a+b and α and x"),
        ("\\(a_i\\) and \\[b\\] \\(see below\\)\n\n\\[ c_i \\]", "ai and [b] (see below) ci"),
        ("\\\\(a_i\\\\) and \\\\[b_i\\\\]", "ai and bi"),
        ("$a*b*c$ and $a<b$, $c>d$", "a∗b∗c and a<b, c>d"),
        ("<center>$a<b$</center>", "a<b"),
        (
            "| Measure | Value |\n|-|-|\n| $P(A|B)$ | {{ run.main.mistakes }} |",
            "MeasureValue P(A∣B)13",
        ),
        ("$\\text{learning_rate & é if $x$}$", "learning_rate & é if x"),
        ("$\\mbox{if } x$", "if x"),
        ("$$a \\tag{i} % a remark\n$$", "a(i)"),
        ("$\\mathbf{w} \\boldsymbol{\\theta} \\mathcal{L} \\mathbb{R}$", "𝐰𝜽ℒℝ"),
        ("${{ run.main.mistakes }}%$", "13%"),
        ("{{ run.main.mistakes }}$\\pm${{ run.main.epoch_count }}", "13±3"),
    ]);
}

#[test]
fn macros_last_for_the_whole_page() {
    assert_reads(&[
        ("$\\newcommand{\\R}{\\mathbf{R}}$\n\nIn $\\R^n$.", "In 𝐑n."),
        ("$\\newcommand{\\pair}[2][x]{(#1,#2)}$ $\\pair{y} \\pair[a]b$", "(x,y)(a,b)"),
        ("$\\def\\twice#1{ #1#1} \\twice a$ $\\renewcommand{\\twice}{b} \\twice$", "aa b"),
        ("$\\let\\old\\alpha \\renewcommand\\alpha{\\old'} \\alpha$", "α′"),
        ("$\\DeclareMathOperator*{\\sign}{sign} \\sign$", "sign\u{2061}"),
        ("$\\def\\w{\\omega}$ {{ claim(run.main.separates, \"So $\\\\w$\") }}", "So ω"),
    ]);
    assert_refused(
        2,
        &[
            ("$\\def\\a#1{\\a{ #1#1}} \\a x$", "past the limit"),
            ("$\\def\\a{\\a} \\a$", "past the limit"),
            ("$\\newcommand{\\a}[1]{ #1} \\a$", "`\\a` lacks a part"),
            ("$\\href{https://example.com}{x}$", "cannot hold a link"),
        ],
    );
}

#[test]
fn prices_stay_prices() {
    let [a, b] = ["{{ run.main.mistakes }}", "{{ run.main.epoch_count }}"];
    for text in [
        "$A ($B with credit)",
        "$A-$B, $A/$B and US$A or A$B",
        "from -$A to -$B",
        "$A (in US$).",
        "Cost [$] and rate [$/h]",
        "A$ or B$",
        "$ A and $ B",
        "Price ($) and cost ($)",
        "in $/hour or in $/day",
        "set $HOME and $PATH",
        "<i>$A</i><i>B$</i>",
    ] {
        let fill = |a, b| {
            text.replace("$A", &format!("${a}"))
                .replace("$B", &format!("${b}"))
                .replace(" A ", &format!(" {a} "))
                .replace(" B", &format!(" {b}"))
                .replace("A$ ", &format!("{a}$ "))
                .replace(">B", &format!(">{b}"))
        };
        assert_eq!(words(&html(&fill(a, b))), words(&fill("13", "3")));
    }
    let mixed = html(&format!("It costs ${a} for each $x$, `$y$` and \\$z$."));
    assert_eq!(
        (words(&mixed).as_str(), mixed.matches("<math").count()),
        ("It costs $13 for each x, $y$ and $z$.", 1)
    );
    let table = html(&format!("|Cost ($)|Fee ($)|\n|-|-|\n|${a}|$x$|"));
    assert_eq!((table.matches("<td").count(), table.matches("<math").count()), (2, 1));
}

#[test]
fn the_guard_reads_the_formulas_that_the_page_draws() {
    assert_refused(
        1,
        &[
            ("$$\n\\text{accuracy}\n= 0.97\n$$", "0.97"),
            ("\\begin{align} a &= 0.97 \\end{align}", "0.97"),
            ("<p>When x<y accuracy was 97%.</p>", "97%"),
            ("<p title=\"Accuracy was 9&#55;%\">A</p>", "typed quantity"),
        ],
    );
    assert_has(&html("<p>When x<y it is <b>so</b>.</p>"), "x&lt;y it is <b>so</b>.</p>");
}

#[test]
fn mathml_is_what_every_browser_draws() {
    let formulas = [
        r"\boxed{\overline{x}} = -\sin y",
        r"\begin{align} a &= b \tag{i} \\ c &= d \label{last} \end{align}",
        r"\begin{array}{|l|r} a & b \\ \hline c \end{array}",
        r"a \\ \textbf{b} \! \eqref{last}",
    ];
    snapshot("markdown", "mathml", &html(&formulas.map(|tex| format!("$${tex}$$")).join("\n\n")));
}

#[test]
fn a_tag_cannot_take_the_number_of_another_equation() {
    assert_refused(2, &[("$$a \\tag{1}$$\n\n$$b$$ {#eq-b}", "two equations are numbered (1)")]);
    assert_reads(&[("$$a \\tag{1}$$\n\n$$a \\tag{1}$$", "a(1) a(1)")]);
}
