//! Prints a goal as a Python script for python-flint.
//!
//! A value is an exact `fmpq` until a function makes it a ball. A comparison of balls is true only if it is certain.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::dry_run::{Settings, enclose_at_lower_ends, list_exact_values};
use super::goal::{Goal, as_small_exponent};
use super::{LINE_WIDTH, wrap_text};
use crate::expression::Precedence::{self, Atom, Power, Product, Sign, Sum};
use crate::expression::{Binder, Chain, Formula, Node, Operator, Quantifier, Relation, Variable};
use crate::numerics::{Integer, Rational, Real};

/// The functions that a script may need, separated by two empty lines.
const HELPERS: &str = include_str!("helpers.py");
/// Python refuses to read an integer of more than 4300 digits.
const MAX_NUMERAL_BITS: u32 = 10_000;

struct Printer<'a> {
    goal: &'a Goal,
    helpers: BTreeSet<&'a str>,
    /// The variable of the enclosing integral, which is complex.
    integration_variable: Option<&'a Variable>,
}

/// Whether `formula` is printed as a Python `int`, whose quotients and negative powers would be floats.
fn is_python_int(formula: &Formula) -> bool {
    match formula.node() {
        Node::Exact(value) => value.is_integer() && value.numer().significant_bits() <= MAX_NUMERAL_BITS,
        Node::Negation(_) | Node::Binary(Operator::Add | Operator::Subtract | Operator::Multiply, _) => {
            formula.node().operands().iter().all(is_python_int)
        }
        _ => false,
    }
}

fn format_rational(value: &Rational) -> String {
    let format_integer = |n: &Integer| match n.significant_bits() {
        0..=MAX_NUMERAL_BITS => n.to_string(),
        _ => format!("fmpq(\"{n}\").p"),
    };
    match value.is_integer() {
        true => format!("fmpq({})", format_integer(value.numer())),
        false => format!("fmpq({}, {})", format_integer(value.numer()), format_integer(value.denom())),
    }
}

/// One statement, whose `expression` goes into parentheses if the line is too long.
fn format_line(prefix: &str, expression: &str, comment: &str) -> String {
    let indent = &prefix[..prefix.len() - prefix.trim_start().len()];
    let line = match format!("{prefix}{expression}") {
        line if line.len() <= LINE_WIDTH => line,
        _ => {
            let inner = format!("{indent}    ");
            format!("{prefix}(\n{}\n{indent})", wrap_text(expression, &inner, &inner))
        }
    };
    match comment {
        "" => line,
        _ if line.len() + comment.chars().count() + 4 <= LINE_WIDTH => format!("{line}  # {comment}"),
        _ => format!("{indent}# {comment}\n{line}"),
    }
}

impl<'a> Printer<'a> {
    fn format_operand(&mut self, formula: &'a Formula, required: Precedence) -> String {
        let (text, precedence) = self.format_node(formula);
        if precedence < required { format!("({text})") } else { text }
    }

    fn format(&mut self, formula: &'a Formula) -> String {
        self.format_node(formula).0
    }

    /// `formula` as an `fmpq` or a ball, never an `int`.
    fn format_number(&mut self, formula: &'a Formula, required: Precedence) -> String {
        if is_python_int(formula) {
            format!("fmpq({})", self.format(formula))
        } else {
            self.format_operand(formula, required)
        }
    }

    fn format_call(&mut self, helper: &'a str, arguments: &'a [Formula]) -> String {
        self.helpers.insert(helper);
        format!("{helper}({})", arguments.iter().map(|argument| self.format(argument)).join(", "))
    }

    fn is_complex(&self, formula: &Formula) -> bool {
        self.integration_variable.is_some_and(|variable| formula.depends_on(variable))
    }

    fn format_node(&mut self, formula: &'a Formula) -> (String, Precedence) {
        let node = formula.node();
        let text = match node {
            Node::Exact(value) if is_python_int(formula) => {
                return (value.to_string(), if *value < 0 { Sign } else { Atom });
            }
            Node::Exact(value) => format_rational(value),
            Node::Pi => "arb.pi()".into(),
            Node::Named(_, value) if self.is_complex(value) => return self.format_node(value),
            Node::Named(name, value) if value.has_variables() => {
                format!("{name}({})", value.get_variables().iter().map(Variable::name).join(", "))
            }
            Node::Named(..) | Node::Variable(_) => formula.to_string(),
            Node::Negation(operand) => return (format!("-{}", self.format_operand(operand, Power)), Sign),
            Node::Binary(Operator::Power, operands) => return self.format_power(formula, operands),
            Node::Binary(Operator::Max, operands) => self.format_call("maximum", operands),
            Node::Binary(Operator::Binomial, operands) => self.format_call("binomial", operands),
            Node::Binary(Operator::Divide, [a, b]) if is_python_int(a) && is_python_int(b) => {
                format!("fmpq({}, {})", self.format(a), self.format(b))
            }
            Node::Binary(operator, [a, b]) => {
                let (symbol, own, right) = match operator {
                    Operator::Add => ('+', Sum, Product),
                    Operator::Subtract => ('-', Sum, Product),
                    Operator::Multiply => ('*', Product, Power),
                    _ => ('/', Product, Power),
                };
                return (format!("{} {symbol} {}", self.format_operand(a, own), self.format_operand(b, right)), own);
            }
            Node::Bind(Binder::Integral, variable, operands) => {
                self.helpers.insert("integral");
                let outer_variable = self.integration_variable.replace(variable);
                let body = self.format(&operands[2]);
                self.integration_variable = outer_variable;
                let [lower, upper] = [0, 1].map(|index| self.format(&operands[index]));
                format!("integral(lambda {}: {body}, {lower}, {upper})", variable.name())
            }
            Node::Bind(binder, variable, operands) => {
                let (name, start) = if *binder == Binder::Sum { ("sum", 0) } else { ("prod", 1) };
                let (body, indices) = (self.format(&operands[2]), self.format_call("integers", &operands[..2]));
                format!("{name}(({body} for {} in {indices}), start=fmpq({start}))", variable.name())
            }
            _ => return self.format_function(formula),
        };
        (text, Atom)
    }

    fn format_function(&mut self, formula: &'a Formula) -> (String, Precedence) {
        let (name, operands) = (formula.node().get_function_name(), formula.node().operands());
        let text = match name {
            _ if self.is_complex(formula) => {
                let x = self.format_operand(&operands[0], Atom);
                match name {
                    "ln" => format!("{x}.log(analytic=True)"),
                    "sqrt" => format!("{x}.sqrt(analytic=True)"),
                    "Q" => return (format!("({x} / arb(2).sqrt()).erfc() / 2"), Product),
                    "phi" => return (format!("(-{x} * {x} / 2).exp() / (2 * arb.pi()).sqrt()"), Product),
                    _ => format!("{x}.{name}()"),
                }
            }
            "abs" => format!("abs({})", self.format_number(&operands[0], Sum)),
            "min" => self.format_call("minimum", operands),
            // A ball around a cell that starts at 0 also holds negative numbers.
            "sqrt" if self.goal.is_nonnegative_variable(&operands[0]) => {
                format!("ball({}).nonnegative_part().sqrt()", operands[0])
            }
            _ => self.format_call(name, operands),
        };
        (text, Atom)
    }

    fn format_power(&mut self, formula: &Formula, operands: &'a [Formula; 2]) -> (String, Precedence) {
        let [base, exponent] = operands;
        // Arb's power of a ball that holds 0 is undefined.
        let is_nonzero =
            || !base.has_variables() && enclose_at_lower_ends(self.goal, base).is_some_and(|x| x.abs() > 0.0);
        match as_small_exponent(exponent) {
            Some(n) if self.is_complex(base) || is_nonzero() => {
                (format!("{} ** {n}", self.format_number(base, Atom)), Power)
            }
            _ if self.is_complex(formula) => (
                format!(
                    "acb({}).pow(acb({}), analytic={})",
                    self.format(base),
                    self.format(exponent),
                    if self.goal.is_integer(exponent) { "False" } else { "True" }
                ),
                Atom,
            ),
            _ => (self.format_call("power", operands), Atom),
        }
    }

    fn format_chain(&mut self, chain: &'a Chain) -> String {
        let format_relation =
            |relation: &Relation| if *relation == Relation::Equal { "==".into() } else { relation.to_string() };
        chain
            .sides
            .iter()
            .map(|side| self.format(side))
            .interleave(chain.relations.iter().map(format_relation))
            .join(" ")
    }

    fn format_definition(&mut self, definition: &'a Formula) -> String {
        let Node::Named(name, value) = definition.node() else { unreachable!("a definition is a named value") };
        let (expression, comment) = (self.format_number(value, Sum), self.goal.get_comment(name));
        if !value.has_variables() {
            return format_line(&format!("{name} = "), &expression, comment);
        }
        let parameters = value.get_variables().iter().map(|variable| format!("{}: Real", variable.name())).join(", ");
        format!("\n\ndef {name}({parameters}) -> Real:\n{}\n\n", format_line("    return ", &expression, comment))
    }

    /// The conclusion for all values of the variables.
    fn format_conclusion(&mut self, depth: u32) -> String {
        let goal = self.goal;
        let mut condition = self.format_chain(&goal.conclusion);
        let format_loop = |range: &'a Quantifier| {
            format!(" for {} in {}", range.variable.name(), self.format_call("integers", &range.ends))
        };
        let loops = goal.list_ranges(true).map(format_loop).join("");
        if !loops.is_empty() {
            condition = format!("all({condition}{loops})");
        }
        let names = goal.list_ranges(false).map(|range| range.variable.name()).join(", ");
        if names.is_empty() {
            return condition;
        }
        self.helpers.insert("holds_on");
        let format_span = |range: &'a Quantifier| {
            format!("ball({}).union(ball({}))", self.format(&range.ends[0]), self.format(&range.ends[1]))
        };
        let spans = goal.list_ranges(false).map(format_span).join(", ");
        // Balls are wider than the intervals of the dry run.
        let depth = depth + 8 * goal.list_ranges(false).count() as u32;
        format!("holds_on(lambda {names}: {condition}, [{spans}], depth={depth})")
    }

    fn format_body(&mut self, depth: u32) -> String {
        let goal = self.goal;
        let (definitions, sides) = goal.definitions.split_at(goal.definitions.len() - goal.conclusion.sides.len());
        let format_requirement =
            |condition: &str, name: &str| wrap_text(&format!("require({condition}, \"{name}\")"), "", "    ");
        let mut sections = vec![definitions.iter().map(|definition| self.format_definition(definition)).join("\n")];
        let format_hypothesis = |(index, (chain, comment)): (usize, &'a (Chain, String))| {
            let name = format!("hypothesis {}", index + 1);
            format_requirement(&self.format_chain(chain), &if comment.is_empty() { name } else { comment.clone() })
        };
        sections.push(goal.hypotheses.iter().enumerate().map(format_hypothesis).join("\n"));
        if goal.program.is_empty() {
            sections.push(sides.iter().map(|side| self.format_definition(side)).join("\n"));
        } else {
            sections.push(format!("\n{}", goal.program));
            let values = sides.iter().map(|side| format!("arb(\"{}\")", side.node().operands()[0])).collect_vec();
            let agreement = format!("agrees(lhs, {}) and agrees(rhs, {})", values[0], values[1]);
            self.helpers.insert("agrees");
            sections.push(format_requirement(&agreement, "the sides agree with the errata"));
        }
        let mut lines = Vec::new();
        if goal.ranges.is_empty() {
            lines.extend(sides.iter().map(|side| format!("print(\"{side} =\", ball({side}).str(15))")));
        }
        lines.extend([
            format_requirement(&self.format_conclusion(depth), "the conclusion"),
            "print(\"accepted\")".into(),
        ]);
        sections.push(lines.join("\n"));
        sections.into_iter().filter(|section| !section.is_empty()).join("\n\n")
    }
}

/// The helper `name`, which first returns its exact values if `has_tie`.
fn format_helper(name: &str, has_tie: bool) -> String {
    let source = HELPERS.split("\n\n\n").find(|source| source.starts_with(&format!("def {name}(")));
    let (signature, body) = source.and_then(|source| source.split_once('\n')).expect("helpers.py defines each helper");
    let format_case = |(point, value): &(i32, (i32, i32))| {
        format!("    if x == {point}:\n        return {}\n", format_rational(&(*value).into()))
    };
    let cases = list_exact_values(name).iter().filter(|_| has_tie).map(format_case).join("");
    format!("{signature}\n{cases}{}", body.trim_end())
}

pub(super) fn print(goal: &Goal, settings: &Settings, header: &[String]) -> String {
    let mut printer = Printer { goal, helpers: ["ball", "require"].into(), integration_variable: None };
    let body = printer.format_body(settings.depth);
    let helpers = printer.helpers.iter().map(|name| format_helper(name, settings.has_tie)).join("\n\n\n");
    let code = format!("{helpers}\n\n\n{body}\n");
    let is_used = |name: &&str| code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').contains(name);
    let modules: [(&str, &[&str]); 4] = [
        ("collections.abc", &["Callable"]),
        ("contextlib", &["suppress"]),
        ("math", &["prod"]),
        ("flint", &["acb", "arb", "arb_series", "ctx", "fmpq", "fmpq_mat"]),
    ];
    let format_import = |(module, names): (&str, &[&str])| {
        let names = names.iter().copied().filter(|name| is_used(name) || *name == "ctx" || *name == "fmpq").join(", ");
        let separator = if module == "flint" { "\n" } else { "" };
        (!names.is_empty()).then(|| format!("{separator}from {module} import {names}\n"))
    };
    let imports = modules.into_iter().filter_map(format_import).join("");
    let header = header.iter().map(|paragraph| wrap_text(paragraph, "# ", "# ")).join("\n#\n");
    // The first two lines are fixed, because Python reads an encoding from them.
    let script = format!(
        "# A certificate from sparse-limits. It needs python-flint, and exits with 0 only if the enclosures decide.\n#\n\
         {header}\n\nimport sys\n{imports}\nctx.prec = {}\nReal = int | fmpq | arb\n\n\n{code}",
        (2 * settings.bits).max(64)
    );
    limit_empty_lines(&script)
}

/// `script` with at most two empty lines in a row.
fn limit_empty_lines(script: &str) -> String {
    let groups = script.lines().chunk_by(|line| line.is_empty());
    let lines = groups.into_iter().flat_map(|(is_empty, group)| group.take(if is_empty { 2 } else { usize::MAX }));
    lines.map(|line| format!("{line}\n")).collect()
}
