//! Citations, and the list of references.

use crate::support::{Sandbox, assert_has, snapshot};
use crate::write_ups::{article, assert_reads, words};

const WORKS: &str = r#"
@string{ML = "Machine Learning"}
@article{cortes1995, author = {Cortes, Corinna and Vladimir Vapnik}, title = {Support-Vector Networks},
  journal = ml, volume = 20, number = {3}, pages = {273--297}, year = 1995, month = sep, doi = {10.1007/BF00994018}}
@book{minsky:69, author = {Marvin L. Minsky and Seymour A. Papert}, title = {Perceptrons}, publisher = {{MIT} Press}, date = {1969-01}}
@inproceedings{best-97, author = {van der M{\"u}ller, Jean-Paul and Ng, A. and others}, crossref = {volume},
  title = {On $\ell_1$ \& \emph{other} <b>*norms*</b>: 97\% accuracy?}, pages = {1-9}}
@proceedings{volume, title = {Proceedings of a Test}, year = 2020}
@misc{first, author = {{Test and Trial Group}}, title = {A}, year = 2021, eprint = {2101.00001}, archivePrefix = {arXiv}}
@misc{second, author = {{Test and Trial Group}}, title = {B}, year = 2021, url = {javascript:alert(1)}}
@online{bare, title = {No Author}, url = {https://example.com/a_(b)}}
@misc{uncited, title = undefined}
"#;

fn project(body: &str) -> Sandbox {
    let write_up = format!("+++\nbibliography = \"refs.bib\"\n+++\n{body}\n");
    Sandbox::with(&[("templates/study.md", &write_up), ("templates/refs.bib", WORKS)])
}

#[test]
fn works_are_cited_by_author_and_year_and_listed() {
    let project = project(
        "@cortes1995 and others [see @minsky:69, pp. 33-35; @best-97, Table 2] wrote [-@second]. So did [@first, 12; @bare].\n\n\
         Write to a@example.com, `@home` or [@us](https://example.com/@us) on pass@k, \\@noon. <!-- @gone -->\n\n\
         ## References\n\n## Appendix",
    );
    project.run(&[]).passes();
    let page = article(&project);
    assert_has(
        &words(&page),
        "Cortes and Vapnik (1995) and others (see Minsky and Papert 1969, pp. 33-35; van der Müller et al. 2020, Table 2) \
         wrote (2021b). So did (Test and Trial Group 2021a, 12; No Author n.d.). \
         Write to a@example.com, @home or @us on pass@k, @noon.",
    );
    snapshot("pages", "works", &page[page.find("<h2").unwrap()..]);
    assert_has(&project.read("reports/study.json"), "templates/refs.bib");
}

#[test]
fn without_a_bibliography_an_at_sign_is_text() {
    let text = "Thanks to @name and [@other, p. 3].";
    assert_reads(&[(text, text)]);
}

#[test]
fn the_guard_reads_the_words_around_a_citation() {
    project("As known [@cortes1995, where our accuracy is 97%].").run(&[]).fails_saying(1, "97%");
}

#[test]
fn a_fault_names_its_place() {
    project("Text.\nSee [@cortes1996].").run(&[]).fails_saying(2, "did you mean `cortes1995`?");
    project("See @uncited.").run(&[]).fails_saying(2, "templates/refs.bib:12");
    let doubling: String =
        (0..40).map(|n| format!("@string{{s{} = s{n} # s{n}}}\n", n + 1)).collect();
    for (bibtex, message) in [
        ("@misc{a, title = {Open}\n@misc{b}", "refs.bib:2"),
        ("@misc{a, title = {A}}\n@misc{a, title = {B}}", "two entries have the key `a`"),
        ("@string{s = s}\n@misc{a, title = s}", "does not parse"),
        (&format!("@string{{s0 = \"x\"}}\n{doubling}"), "past the limit"),
    ] {
        let project = project("See @a.");
        project.write("templates/refs.bib", bibtex);
        project.run(&[]).fails_saying(2, message);
    }
}

#[test]
fn names_are_parted_in_any_case_and_a_key_may_be_a_doi() {
    let project = project("@10.1145/1 wrote.");
    let entry = "@misc{10.1145/1, author = {Ann Lee AND Bo Kim}, title = {A}, year = 2002}";
    project.write("templates/refs.bib", entry);
    project.run(&[]).passes();
    assert_has(&words(&article(&project)), "Lee and Kim (2002) wrote.");
}
