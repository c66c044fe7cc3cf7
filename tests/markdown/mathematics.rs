//! The formulas: `$…$` or ``$`…`$`` in a line, and `math` fences for displays.

use std::ops::Range;

use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, Options, Tag};
use pulldown_latex::{Parser, Storage};

use crate::{Fault, parse};

/// Macros that GitHub refuses, with what to write instead.
const REFUSED: [(&str, &str); 3] =
    [(r"\tag", r"\qquad \text{(…)}"), (r"\operatorname", r"\mathrm or \mathop{\mathrm{…}}"), (r"\phantom", r"\quad")];

struct Formula {
    tex: String,
    place: Range<usize>,
    /// Whether it stands between plain dollars, where GitHub reads it as Markdown before it reads it as TeX.
    is_bare: bool,
}

fn formulas(text: &str) -> Vec<Formula> {
    let formula = |((before, _), (event, place))| {
        let (tex, is_bare) = match (before, event) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))), Event::Text(tex)) if &*kind == "math" => {
                (tex.to_string(), false)
            }
            (_, Event::InlineMath(tex) | Event::DisplayMath(tex)) => {
                (tex.trim_matches('`').into(), !tex.starts_with('`'))
            }
            _ => return None,
        };
        Some(Formula { tex, place, is_bare })
    };
    parse(text, Options::ENABLE_MATH).tuple_windows().filter_map(formula).collect()
}

/// TeX that does not parse, and dollars that delimit nothing.
pub fn syntax_faults(text: &str) -> Vec<Fault> {
    let errors = formulas(text).into_iter().filter_map(|Formula { tex, place, .. }| {
        let storage = Storage::new();
        Parser::new(&tex, &storage).find_map(Result::err).map(|error| (place.start, error.to_string()))
    });
    let dollars = parse(text, Options::ENABLE_MATH).tuple_windows().filter_map(|((before, _), (event, place))| {
        let is_prose = matches!(event, Event::Text(_)) && !matches!(before, Event::Start(Tag::CodeBlock(_)));
        let is_stray = |&at: &usize| text.as_bytes()[at] == b'$' && !text[..at].ends_with('\\');
        place.filter(|_| is_prose).find(is_stray).map(|at| (at, r"a $ opens no formula: close it, or write \$".into()))
    });
    errors.chain(dollars).collect()
}

pub fn github_faults(text: &str) -> Vec<Fault> {
    let plain = parse(text, Options::empty()).collect_vec();
    let is_untouched = |Formula { tex, place, .. }: &Formula| {
        let mut around = plain.iter().filter(|(_, piece)| piece.start <= place.start && place.end <= piece.end);
        around.any(|(event, _)| matches!(event, Event::Text(words) if words.contains(&format!("${tex}$"))))
    };
    let mut faults = Vec::new();
    for formula in formulas(text) {
        let (tex, at) = (&formula.tex, formula.place.start);
        let refused = REFUSED.iter().filter(|(name, _)| tex.contains(name));
        faults.extend(refused.map(|(name, instead)| (at, format!("GitHub refuses {name}: write {instead}"))));
        if text[at..].starts_with("$$") {
            faults.push((at, "a display goes in a `math` fence".into()));
        } else if formula.is_bare && !is_untouched(&formula) {
            faults.push((at, format!("Markdown alters this formula: write $`{tex}`$, on one line")));
        }
    }
    faults
}

#[test]
fn bad_tex_is_found() {
    assert_eq!(syntax_faults("$a_1$, $`\\{b\\}`$, \\$1, `$`\n\n```math\nc\n```\n\n```sh\n$ ls\n```"), []);
    for bad in [r"$\nonesuch$", r"$`\frac{a}`$", "```math\n\\left( a\n```", "$a $", "$a^{2$"] {
        assert_eq!(syntax_faults(bad).len(), 1, "{bad}");
    }
}

#[test]
fn what_github_would_garble_is_found() {
    assert_eq!(github_faults(r"$a_1 < b_1$ and $`c\,d`$"), []);
    for bad in [r"$a\,b$", "$a*b*c$", "$a +\nb$", r"$\operatorname{tr} A$", "$$a$$", "```math\na \\tag{1}\n```"] {
        assert_eq!(github_faults(bad).len(), 1, "{bad}");
    }
}
