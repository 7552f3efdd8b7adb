//! Generated templates read the same through plain minijinja and through the binary.
//!
//! They keep to what the docs promise to be Jinja's: whole numbers, lower-case words, lists and every statement.

use minijinja::{Environment, Value};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::write_ups::{article, on_file, words};

const NUMBERS: [i64; 6] = [4, -3, 9, 4, 0, 12];
const WORDS: [&str; 6] = ["pear", "fig", "red plum", "fig", "date", "lime"];

/// In each pattern, `N` stands for a number, `T` for text, `B` for a condition, `L` for a list of numbers that is
/// never empty, `R` for one of rows, `S` for statements, and `V` for the pattern's own variable.
const GRAMMAR: [(char, &[&str], &[&str]); 6] = [
    (
        'N',
        &["2", "7", "facts.r[1].n", "facts.r[-1].n", "facts.r[2]['n']"],
        &[
            "(N + N)",
            "(N - N)",
            "(N * 3)",
            "(N // 4)",
            "(N % 5)",
            "(N // -3)",
            "(N % -4)",
            "(-N)",
            "((N % 7) ** 2)",
            "(N | abs)",
            "(L | sum)",
            "(L | min)",
            "(L | max)",
            "(L | first)",
            "(L | last)",
            "(L | length)",
            "(T | length)",
            "L[0]",
            "L[-1]",
            "(N if B else N)",
            "(R | sum(attribute='n'))",
            "(R | max(attribute='n')).n",
            "(N | string | int)",
            "{'a': N}.a",
            "dict(a=N, b=N)['b']",
            "(R | selectattr('n', 'gt', N) | list | length)",
            "(L | reject('odd') | list | length)",
            "(L | select('in', L) | list | length)",
            "(N or N)",
            "(N and N)",
        ],
    ),
    (
        'T',
        &["'kiwi'", "facts.r[0].w", "facts.r[2].w"],
        &[
            "(T ~ N)",
            "(T + 'y')",
            "(T | upper | lower)",
            "(T | replace('i', 'oo'))",
            "(T | reverse)",
            "(T | trim('pe'))",
            "T[1:]",
            "T[::2]",
            "(L | join('/'))",
            "(R | map(attribute='w') | join(' '))",
            "(R | join('/', attribute='w'))",
            "(T if B else T)",
            "('%s=%03d' | format(T, N))",
            "(T | split('i') | join('y'))",
            "(T | split | join('/'))",
            "(R | map(attribute='w') | min)",
            "(L | batch(2, 0) | map('sum') | join('/'))",
            "(L | slice(2) | map('length') | join('/'))",
            "(L | zip(L) | map('last') | join('/'))",
            "(L[1:-1] | join('/'))",
            "(L[-2::-2] | join('/'))",
            "(range(N % 4, 9, 2) | join('/'))",
            "({'b': N, 'a': N} | dictsort | map('last') | join('/'))",
        ],
    ),
    (
        'B',
        &["true", "(facts.r[0].n > 5)"],
        &[
            "(N < N)",
            "(N >= N)",
            "(N == N)",
            "(T != T)",
            "(B and B)",
            "(B or B)",
            "(not B)",
            "(N in L)",
            "(N not in L)",
            "('i' in T)",
            "(N is even)",
            "(N is divisibleby(3))",
            "(T is startingwith('p'))",
            "(N < N <= N)",
            "(L == L)",
            "(N is number)",
            "(T is string)",
        ],
    ),
    (
        'L',
        &["[3, 1, 2]", "(facts.r | map(attribute='n') | list)"],
        &[
            "[N, N]",
            "((L + L) | list)",
            "(L | sort)",
            "(L | sort(reverse=true))",
            "(L | reverse | list)",
            "(L | unique | list)",
            "(L[:2] | list)",
            "(L | map('abs') | list)",
            "(L | chain(L) | list)",
            "(R | map(attribute='n') | list)",
        ],
    ),
    (
        'R',
        &["facts.r"],
        &[
            "(R | sort(attribute='w'))",
            "(R | sort(attribute='n', reverse=true))",
            "(R | sort(attribute='n,w'))",
            "(R | unique(attribute='w') | list)",
            "(R[:4] | list)",
        ],
    ),
    (
        'S',
        &["{{ N }} ", "{{ T }} ", "{{ T | title }} ", "{{ 'y' if B }} "],
        &[
            "S S",
            "{% if B %}S{% elif B %}S{% else %}S{% endif %}",
            "{% set V = N %}S{{ V }} ",
            "{% with V = T %}{{ V }} S{% endwith %}",
            "{% for V in L %}{{ loop.index }}:{{ V }}{{ '/' if not loop.last }} S{% endfor %}",
            "{% for V in L if V > N %}{{ loop.revindex }}/{{ loop.length }} {% else %}S{% endfor %}",
            "{% for V in L %}{% if V is odd %}{% continue %}{% endif %}S{% if V > N %}{% break %}{% endif %}{% endfor %}",
            "{% for V in L %}{% if loop.previtem is defined %}{{ V - loop.previtem }} {% endif %}{% endfor %}",
            "{% for V, Vs in R | groupby('w') %}{{ V }}={{ Vs | length }} {% endfor %}",
            "{% for V, Vs in {'p': N, 'q': N} | items %}{{ V }}={{ Vs }} {% endfor %}",
            "{% set V = namespace(n=N) %}{% for Vs in L %}{% set V.n = V.n + Vs %}{% endfor %}{{ V.n }} ",
            "{% macro V(a, b=7) %}{{ a }}/{{ b }} S{% endmacro %}{{ V(N) }}{{ V(b=N, a=T) }}",
            "{% macro V() %}({{ caller(N) }}){% endmacro %}{% call(Vs) V() %}{{ Vs }} S{% endcall %} ",
            "{% set V %}S{% endset %}{{ V }}{{ V | upper }}",
            "{% filter upper %}S{% endfilter %}",
            "{% for V in [L, N] recursive %}{% if V is number %}{{ loop.depth }}:{{ V }} {% else %}{{ loop(V) }}{% endif %}{% endfor %}",
        ],
    ),
];

fn generate(random: &mut ChaCha8Rng, symbol: char, depth: u32) -> String {
    let (_, leaves, branches) = GRAMMAR.iter().find(|rule| rule.0 == symbol).unwrap();
    let patterns = if depth == 0 { leaves } else { branches };
    let pattern = patterns[random.next_u32() as usize % patterns.len()];
    let variable = format!("v{}", random.next_u32());
    let expand = |character: char| match character {
        'V' => variable.clone(),
        'S' => generate(random, 'S', depth.saturating_sub(1)),
        'N' | 'T' | 'B' | 'L' | 'R' => {
            let depth = if symbol == 'S' { random.next_u32() % 4 } else { depth.saturating_sub(1) };
            generate(random, character, depth)
        }
        other => other.to_string(),
    };
    pattern.chars().map(expand).collect()
}

#[test]
fn generated_templates_agree_with_minijinja() {
    let rows = || NUMBERS.into_iter().zip(WORDS);
    let table: String = rows().map(|(number, word)| format!("{number},{word}\n")).collect();
    let records = rows().map(|(n, w)| Value::from_pairs([("n", Value::from(n)), ("w", w.into())]));
    let context =
        Value::from_pairs([("facts", Value::from_pairs([("r", records.collect::<Value>())]))]);
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let templates: Vec<String> =
        (0..600).map(|case| generate(&mut random, 'S', case % 4)).collect();

    let body =
        format!("{{% filter background %}}\n§ {}\n{{% endfilter %}}", templates.join("\n\n§ "));
    let project = on_file("r.csv", &format!("n,w\n{table}"), &body);
    project.run(&[]).passes();
    let page = words(&article(&project));
    let found: Vec<&str> = page.split('§').skip(1).map(str::trim).collect();
    assert_eq!(found.len(), templates.len());
    for (template, found) in templates.iter().zip(found) {
        let expected = Environment::new().render_str(template, &context).unwrap();
        assert_eq!(found, words(&expected), "{template}");
    }
}
