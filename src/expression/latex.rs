//! Prints formulas and statements as LaTeX, in the subset that GitHub and KaTeX render.

use itertools::Itertools;

use super::text::Precedence::{self, Atom, Power, Product, Sign, Sum};
use super::text::format_literal;
use super::{Binder, Chain, Clause, Formula, Function, Node, Operator, Relation, Statement};

const GREEK_NAMES: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau \
                           upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega";
const GREEK_LETTERS: &str = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ";

/// The name of a Greek `letter` that LaTeX has a command for.
pub(crate) fn find_greek_name(letter: char) -> Option<&'static str> {
    GREEK_NAMES.split(' ').nth(GREEK_LETTERS.chars().position(|known| known == letter)?)
}

fn typeset_word(word: &str) -> String {
    let mut greek = GREEK_NAMES.split(' ').zip(GREEK_LETTERS.chars());
    match greek.find(|(name, letter)| word == *name || word.chars().eq([*letter])) {
        Some((name, _)) => format!("\\{name}"),
        None if !word.is_ascii() => format!("\\text{{{}}}", word.replace('_', "\\_")),
        None if word.len() == 1 && word != "_" || word.bytes().all(|byte| byte.is_ascii_digit()) => word.into(),
        None => format!("\\mathrm{{{}}}", word.replace('_', "\\_")),
    }
}

/// Final digits, or what follows `_`, become a subscript.
pub(crate) fn typeset_name(name: &str) -> String {
    let to_ascii = |c: char| ('₀'..='₉').position(|digit| digit == c).map_or(c, |digit| char::from(b'0' + digit as u8));
    let plain: String = name.chars().filter(|&c| c != '\'').map(to_ascii).collect();
    let digits_start = plain.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let (stem, subscript) = plain.split_once('_').unwrap_or_else(|| plain.split_at(digits_start));
    let subscript = if subscript.is_empty() { String::new() } else { format!("_{{{}}}", typeset_word(subscript)) };
    let (symbol, primes) = (typeset_word(stem) + &subscript, "'".repeat(name.matches('\'').count()));
    if primes.is_empty() { symbol } else { format!("{{{symbol}{primes}}}") }
}

fn parenthesize(latex: &str) -> String {
    format!("\\left({latex}\\right)")
}

fn typeset_operand(formula: &Formula, required: Precedence) -> String {
    let (latex, precedence) = typeset_node(formula.node());
    if precedence < required { parenthesize(&latex) } else { latex }
}

fn typeset_number(text: &str) -> (String, Precedence) {
    match (text.strip_prefix('-'), text.split_once('/'), text.split_once('e')) {
        (Some(magnitude), ..) => (format!("-{}", typeset_number(magnitude).0), Sign),
        (_, Some((numerator, denominator)), _) => (format!("\\frac{{{numerator}}}{{{denominator}}}"), Power),
        (_, _, Some(("1", exponent))) => (format!("10^{{{exponent}}}"), Power),
        (_, _, Some((mantissa, exponent))) => (format!("{mantissa} \\cdot 10^{{{exponent}}}"), Product),
        _ => (text.into(), Atom),
    }
}

fn typeset_binder(binder: Binder, name: &str, operands: &[Formula]) -> (String, Precedence) {
    let end = |index: usize| operands[index].to_latex();
    let body = typeset_operand(&operands[operands.len() - 1], Product);
    let latex = match binder {
        Binder::Sum => format!("\\sum_{{{name} = {}}}^{{{}}} {body}", end(0), end(1)),
        Binder::Product => format!("\\prod_{{{name} = {}}}^{{{}}} {body}", end(0), end(1)),
        Binder::Limit => format!("\\lim_{{{name} \\to {}}} {body}", end(0)),
        Binder::Derivative => format!("\\frac{{\\partial}}{{\\partial {name}}} {body}"),
        Binder::Integral => return (format!("\\int_{{{}}}^{{{}}} {body} \\, d{name}", end(0), end(1)), Product),
        Binder::Expectation => {
            return (format!("\\mathbb{{E}}_{{{name} \\sim \\mathcal{{N}}(0, 1)}}\\left[{}\\right]", end(0)), Power);
        }
    };
    (latex, Sum)
}

fn typeset_node(node: &Node) -> (String, Precedence) {
    let arguments = || node.operands().iter().map(Formula::to_latex).join(", ");
    let call = |name: &str| (format!("{name}{}", parenthesize(&arguments())), Atom);
    let enclose = |open: &str, close: &str| (format!("\\left{open} {} \\right{close}", arguments()), Atom);
    match node {
        Node::Variable(variable) => (typeset_name(variable.name()), Atom),
        Node::Named(name, _) => (typeset_name(name), Atom),
        Node::Exact(value) => typeset_number(&format_literal(value)),
        Node::Enclosed(value) => (format!("\\text{{{value}}}"), Product),
        Node::Pi => ("\\pi".into(), Atom),
        Node::Infinity => ("\\infty".into(), Atom),
        Node::Negation(operand) => (format!("-{}", typeset_operand(operand, Power)), Sign),
        Node::Binary(operator, [a, b]) => {
            let summand = |formula: &Formula| match typeset_operand(formula, Product) {
                latex if latex.starts_with('-') => parenthesize(&latex),
                latex => latex,
            };
            match operator {
                Operator::Add => (format!("{} + {}", a.to_latex(), summand(b)), Sum),
                Operator::Subtract => (format!("{} - {}", a.to_latex(), summand(b)), Sum),
                Operator::Multiply => {
                    let right = typeset_operand(b, Power);
                    let needs_dot = right.starts_with(|c: char| c.is_ascii_digit()) || right.starts_with("\\frac");
                    let symbol = if needs_dot { "\\cdot" } else { "\\," };
                    (format!("{} {symbol} {right}", typeset_operand(a, Product)), Product)
                }
                Operator::Divide => (format!("\\frac{{{}}}{{{}}}", a.to_latex(), b.to_latex()), Power),
                Operator::Power => (format!("{}^{{{}}}", typeset_operand(a, Atom), b.to_latex()), Power),
                Operator::Binomial => (format!("\\binom{{{}}}{{{}}}", a.to_latex(), b.to_latex()), Atom),
                Operator::Max => call("\\max"),
                Operator::Between => call("\\mathrm{between}"),
            }
        }
        Node::Apply(function, _) => match function {
            Function::Abs => enclose("|", "|"),
            Function::Floor => enclose("\\lfloor", "\\rfloor"),
            Function::Exp => call("\\exp"),
            Function::Ln => call("\\ln"),
            Function::Sin => call("\\sin"),
            Function::Cos => call("\\cos"),
            Function::Atan => call("\\arctan"),
            Function::Tanh => call("\\tanh"),
            Function::NormalTail => call("Q"),
            Function::LnGamma(0) => (call("\\ln \\Gamma").0, Power),
            Function::LnGamma(order) => call(&format!("\\psi^{{({})}}", order - 1)),
        },
        Node::Select(operands) => {
            let [a, b, below, otherwise] = operands.each_ref().map(Formula::to_latex);
            let cases = format!("{below} & {a} \\lt {b} \\\\ {otherwise} & \\text{{otherwise}}");
            (format!("\\begin{{cases}} {cases} \\end{{cases}}"), Sum)
        }
        Node::Bind(binder, variable, operands) => typeset_binder(*binder, &typeset_name(variable.name()), operands),
        Node::Call(definition, operands) => match definition.name.as_str() {
            "sqrt" => (format!("\\sqrt{{{}}}", arguments()), Power),
            "ceil" => enclose("\\lceil", "\\rceil"),
            "factorial" => (format!("{}!", typeset_operand(&operands[0], Atom)), Power),
            name @ ("min" | "sinh" | "cosh") => call(&format!("\\{name}")),
            name if operands.is_empty() => (typeset_word(name), Atom),
            name => call(&typeset_word(name)),
        },
    }
}

impl Formula {
    /// The formula as LaTeX for math mode.
    pub fn to_latex(&self) -> String {
        typeset_node(self.node()).0
    }
}

impl Chain {
    pub(crate) fn to_latex(&self) -> String {
        let typeset_relation = |&relation: &Relation| ["<", "\\le", "=", "\\ge", ">"][relation as usize].into();
        self.sides.iter().map(Formula::to_latex).interleave(self.relations.iter().map(typeset_relation)).join(" ")
    }
}

impl Clause {
    pub(crate) fn to_latex(&self) -> String {
        match self {
            Self::For(quantifier) => {
                let kind = if quantifier.is_integer { "integer " } else { "" };
                let [lower, upper] = quantifier.ends.each_ref().map(Formula::to_latex);
                let open = if quantifier.closed[0] { '[' } else { '(' };
                let close = if quantifier.closed[1] { ']' } else { ')' };
                let name = typeset_name(quantifier.variable.name());
                format!("\\text{{for {kind}}} {name} \\in \\left{open}{lower}, {upper}\\right{close}")
            }
            Self::Let(name, value) => format!("\\text{{where }} {} = {}", typeset_name(name), value.to_latex()),
            Self::Assume(chain) => format!("\\text{{if }} {}", chain.to_latex()),
        }
    }
}

impl Statement {
    /// The assertion and then the other clauses, as one line of LaTeX for math mode.
    pub fn to_latex(&self) -> String {
        std::iter::once(self.assertion.to_latex()).chain(self.clauses.iter().map(Clause::to_latex)).join(" \\quad ")
    }
}
