//! Prints formulas and statements in the language that the parser reads.

use std::fmt;

use itertools::Itertools;

use super::parser::{BINDERS, FUNCTIONS};
use super::range::format_decimal;
use super::{Chain, Clause, Formula, Function, Node, Operator, Relation, Statement};
use crate::numerics::Rational;

/// How tightly a printed expression binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Precedence {
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

/// A number as one token where it can be, so that 0.5 does not read back as a quotient.
pub(super) fn format_literal(value: &Rational) -> String {
    format_decimal(value).unwrap_or_else(|| value.to_string())
}

impl Node {
    /// The name of the function that it applies, which is empty for any other node.
    pub(crate) fn get_function_name(&self) -> &str {
        match self {
            Self::Apply(function, _) => FUNCTIONS.iter().find(|entry| entry.1 == *function).map_or("", |entry| entry.0),
            Self::Call(definition, _) => &definition.name,
            _ => "",
        }
    }
}

fn format_operand(formula: &Formula, required: Precedence) -> String {
    let (text, precedence) = format_node(formula.node());
    if precedence < required { format!("({text})") } else { text }
}

fn format_node(node: &Node) -> (String, Precedence) {
    use Precedence::{Atom, Power, Product, Sign, Sum};
    let call = |name: &str| (format!("{name}({})", node.operands().iter().join(", ")), Atom);
    match node {
        Node::Variable(variable) => (variable.name().into(), Atom),
        Node::Named(name, _) => (name.clone(), Atom),
        Node::Exact(value) => {
            let text = format_literal(value);
            let precedence = if text.contains('/') {
                Product
            } else if *value < 0 {
                Sign
            } else {
                Atom
            };
            (text, precedence)
        }
        Node::Enclosed(value) => (value.to_string(), Product),
        Node::Pi => ("pi".into(), Atom),
        Node::Infinity => ("inf".into(), Atom),
        Node::Negation(operand) => (format!("-{}", format_operand(operand, Power)), Sign),
        Node::Binary(operator, [a, b]) => {
            let (symbol, left, right, own) = match operator {
                Operator::Add => (" + ", Sum, Product, Sum),
                Operator::Subtract => (" - ", Sum, Product, Sum),
                Operator::Multiply => ("*", Product, Power, Product),
                Operator::Divide => ("/", Product, Power, Product),
                Operator::Power => ("^", Atom, Sign, Power),
                Operator::Max => return call("max"),
                Operator::Binomial => return call("binomial"),
                Operator::Between => return call("between"),
            };
            (format!("{}{symbol}{}", format_operand(a, left), format_operand(b, right)), own)
        }
        Node::Apply(Function::LnGamma(order @ 1..), _) => call(&format!("polygamma{}", order - 1)),
        Node::Apply(..) => call(node.get_function_name()),
        Node::Select([a, b, below, otherwise]) => (format!("if({a} < {b}, {below}, {otherwise})"), Atom),
        Node::Bind(binder, variable, operands) => {
            let name = BINDERS.iter().find(|entry| entry.1 == *binder).map_or("", |entry| entry.0);
            (format!("{name}({}, {})", variable.name(), operands.iter().join(", ")), Atom)
        }
        Node::Call(definition, arguments) if arguments.is_empty() => (definition.name.clone(), Atom),
        Node::Call(definition, _) => call(&definition.name),
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&format_node(self.node()).0)
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["<", "<=", "=", ">=", ">"][*self as usize])
    }
}

impl fmt::Display for Chain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let relations = self.relations.iter().map(Relation::to_string);
        formatter.write_str(&self.sides.iter().map(Formula::to_string).interleave(relations).join(" "))
    }
}

impl fmt::Display for Clause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::For(quantifier) => {
                let (name, [lower, upper]) = (quantifier.variable.name(), &quantifier.ends);
                let kind = if quantifier.is_integer { "integer " } else { "" };
                let open = if quantifier.closed[0] { '[' } else { '(' };
                let close = if quantifier.closed[1] { ']' } else { ')' };
                write!(formatter, "for {kind}{name} in {open}{lower}, {upper}{close}")
            }
            Self::Let(name, value) => write!(formatter, "let {name} = {value}"),
            Self::Assume(chain) => write!(formatter, "assume {chain}"),
        }
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.clauses.iter().try_for_each(|clause| write!(formatter, "{clause}; "))?;
        write!(formatter, "{}", self.assertion)
    }
}
