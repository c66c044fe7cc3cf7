//! What a certificate proves, in the terms that both printers share.

use std::collections::HashMap;

use itertools::Itertools;

use super::names::Names;
use super::{Certified, refuse};
use crate::expression::{
    Binder, Chain, Clause, Formula, Function, Key, Memo, Node, Operator, Quantifier, Range, Relation, Statement,
    Variable,
};
use crate::numerics::{Rational, Real};

/// The most operations in a certificate, once its definitions are unfolded.
const MAX_OPERATIONS: usize = 100_000;
/// The largest integer exponent that is applied exactly.
pub(super) const MAX_EXACT_EXPONENT: u32 = 10_000;
/// The library functions that both checkers have. Any other becomes a definition.
const KEPT_CALLS: [&str; 5] = ["sqrt", "phi", "min", "sinh", "cosh"];

/// Hypotheses on constants, and a conclusion for all values of some variables. Its names are identifiers.
pub(super) struct Goal {
    /// `Named` nodes, each after those that it uses. Each is a function of its free variables.
    pub definitions: Vec<Formula>,
    /// The comment on a definition, by its name.
    pub comments: HashMap<String, String>,
    /// Each with its comment, which may be empty.
    pub hypotheses: Vec<(Chain, String)>,
    /// Closed and bounded ranges. The real ones have constant ends.
    pub ranges: Vec<Quantifier>,
    /// Its sides are the last definitions, from `lhs` to `rhs`.
    pub conclusion: Chain,
    /// Python that follows the hypotheses, and redefines `lhs` and `rhs` by enclosures that the language cannot express.
    pub program: String,
    integer_variables: Vec<Variable>,
}

#[derive(Default)]
struct Builder {
    names: Names,
    definitions: Vec<Formula>,
    integer_variables: Vec<Variable>,
    /// What each variable in scope is replaced by, innermost last.
    scope: Vec<(Variable, Formula)>,
    /// The translation of a formula, for the given replacements of its free variables.
    translations: HashMap<(Key, Vec<Key>), Formula>,
    /// The definition that names a translated value.
    named_values: Memo<Formula>,
}

impl Goal {
    /// The goal that the hypotheses and the assertion of `statement` are true where its variables have the values of
    /// `point`. Any other variable ranges over the closure of its range, and a hypothesis on it is dropped.
    ///
    /// `comments` has an entry for each of the first clauses.
    pub fn new(statement: &Statement, point: &[(String, Rational)], comments: &[String]) -> Certified<Self> {
        let mut builder = Builder::default();
        let side_count = statement.assertion.sides.len();
        let middle_names = (2..side_count).map(|index| format!("side_{index}"));
        let side_names = ["lhs".into()].into_iter().chain(middle_names).chain(["rhs".into()]);
        let side_names = side_names.map(|name| builder.names.create(&name)).collect_vec();
        let (mut hypotheses, mut ranges, mut definition_comments) = (Vec::new(), Vec::new(), HashMap::new());
        for (clause, comment) in
            statement.clauses.iter().zip(comments.iter().cloned().chain(std::iter::repeat(String::new())))
        {
            match clause {
                Clause::Let(name, value) => {
                    // A definition is needed only where it is used, so one that cannot be translated is no error here.
                    if let Ok(value) = builder.translate(value) {
                        definition_comments.insert(builder.define(name, value).to_string(), comment);
                    }
                    continue;
                }
                Clause::For(quantifier) => match point.iter().find(|(name, _)| name == quantifier.variable.name()) {
                    Some((name, value)) => {
                        let constant = builder.define(name, Formula::exact(value));
                        builder.scope.push((quantifier.variable.clone(), constant));
                    }
                    None => {
                        ranges.push(builder.declare_range(quantifier)?);
                        continue;
                    }
                },
                Clause::Assume(_) => {}
            }
            let condition = clause.to_condition().map(remove_infinite_sides).expect("only a definition has none");
            let chain = builder.translate_chain(&condition)?;
            if !chain.relations.is_empty() && chain.list_variables().is_empty() {
                hypotheses.push((chain, comment));
            }
        }
        let mut conclusion = builder.translate_chain(&statement.assertion)?;
        for (side, name) in conclusion.sides.iter_mut().zip(side_names) {
            *side = Node::Named(name, side.clone()).into();
        }
        let Builder { mut definitions, integer_variables, .. } = builder;
        let chains = hypotheses.iter().map(|(chain, _)| chain).chain([&conclusion]);
        let roots = chains.flat_map(|chain| &chain.sides).chain(ranges.iter().flat_map(|range| &range.ends));
        let mut sizes = Memo::new();
        let size = roots.fold(0, |size: usize, root| size.saturating_add(count_operations(root, &mut sizes)));
        if size > MAX_OPERATIONS {
            return refuse(format!("the unfolded statement exceeds the limit of {MAX_OPERATIONS} operations"));
        }
        let is_parameter =
            |definition: &Formula| matches!(definition.node(), Node::Named(_, value) if is_literal(value));
        definitions.retain(|definition| sizes.contains_key(&definition.to_key()) || is_parameter(definition));
        definitions.extend(conclusion.sides.iter().cloned());
        let (comments, program) = (definition_comments, String::new());
        Ok(Self { definitions, comments, hypotheses, ranges, conclusion, program, integer_variables })
    }

    /// Whether `formula` is an integer by its form, so that Coq can compute it in `Z`.
    pub fn is_integer(&self, formula: &Formula) -> bool {
        is_integer(formula, &self.integer_variables)
    }

    /// The integer ranges, or the real ones.
    pub fn list_ranges(&self, is_integer: bool) -> impl DoubleEndedIterator<Item = &Quantifier> {
        self.ranges.iter().filter(move |range| range.is_integer == is_integer)
    }

    /// Whether `formula` is a real variable whose range starts at a literal that is not negative.
    pub fn is_nonnegative_variable(&self, formula: &Formula) -> bool {
        let Node::Variable(variable) = formula.node() else { return false };
        self.list_ranges(false).any(|range| range.variable == *variable && range.ends[0].as_exact().is_some())
    }

    /// The comment on the definition `name`, which may be empty.
    pub fn get_comment(&self, name: &str) -> &str {
        self.comments.get(name).map_or("", String::as_str)
    }
}

impl Relation {
    /// The strict order that contradicts this relation, if `is_left_below` tells the order of unequal sides.
    pub(super) fn negate(self, is_left_below: bool) -> Self {
        match self {
            Self::Below => Self::AtLeast,
            Self::AtMost => Self::Above,
            Self::AtLeast => Self::Below,
            Self::Above => Self::AtMost,
            Self::Equal if is_left_below => Self::Below,
            Self::Equal => Self::Above,
        }
    }
}

/// A condition without its comparisons with ±∞ that are true of any number.
fn remove_infinite_sides(mut chain: Chain) -> Chain {
    let is_trivial = |side: &Formula, relation: Relation, sign: i32| match relation {
        Relation::Below | Relation::AtMost => side.as_infinity() == Some(sign),
        Relation::Above | Relation::AtLeast => side.as_infinity() == Some(-sign),
        Relation::Equal => false,
    };
    if is_trivial(&chain.sides[0], chain.relations[0], -1) {
        chain.sides.remove(0);
        chain.relations.remove(0);
    }
    if chain.relations.pop_if(|&mut last| is_trivial(&chain.sides[chain.sides.len() - 1], last, 1)).is_some() {
        chain.sides.pop();
    }
    chain
}

/// Whether `formula` is arithmetic on numerals.
pub(super) fn is_literal(formula: &Formula) -> bool {
    let is_arithmetic = matches!(
        formula.node(),
        Node::Exact(_) | Node::Negation(_) | Node::Binary(Operator::Divide | Operator::Power, _)
    );
    is_arithmetic && formula.get_depth() < 4 && formula.node().operands().iter().all(is_literal)
}

/// The value of an exponent that is a numeral from 1 to 64.
pub(super) fn as_small_exponent(exponent: &Formula) -> Option<u32> {
    exponent.as_exact().filter(|value| value.is_integer())?.numer().to_u32().filter(|value| (1..=64).contains(value))
}

fn is_integer(formula: &Formula, integer_variables: &[Variable]) -> bool {
    use Operator::{Add, Binomial, Max, Multiply, Power, Subtract};
    formula.list_subexpressions().iter().all(|part| match part.node() {
        Node::Exact(value) => value.is_integer(),
        Node::Variable(variable) => integer_variables.contains(variable),
        Node::Binary(Power, [_, exponent]) => exponent.as_exact().is_some_and(|n| *n >= 0 && *n <= MAX_EXACT_EXPONENT),
        Node::Negation(_) | Node::Named(..) | Node::Binary(Add | Subtract | Multiply | Max | Binomial, _) => true,
        Node::Call(definition, _) => matches!(definition.name.as_str(), "min" | "factorial"),
        _ => false,
    })
}

fn count_operations(formula: &Formula, sizes: &mut Memo<usize>) -> usize {
    if let Some(&size) = sizes.get(&formula.to_key()) {
        return size;
    }
    let operands = formula.node().operands().iter();
    let size = operands.fold(1, |size: usize, operand| size.saturating_add(count_operations(operand, sizes)));
    sizes.insert(formula.to_key(), size);
    size
}

impl Builder {
    fn define(&mut self, name: &str, value: Formula) -> Formula {
        let create = || {
            let definition = Formula::from(Node::Named(self.names.create(name), value.clone()));
            self.definitions.push(definition.clone());
            definition
        };
        self.named_values.entry(value.to_key()).or_insert_with(create).clone()
    }

    /// Brings a new variable into scope in place of `variable`.
    fn bind(&mut self, variable: &Variable, is_integer: bool) -> Variable {
        let renamed = Variable::new(&self.names.create(variable.name()), Range::WHOLE_LINE);
        self.integer_variables.extend(is_integer.then(|| renamed.clone()));
        self.scope.push((variable.clone(), renamed.to_formula()));
        renamed
    }

    fn declare_range(&mut self, quantifier: &Quantifier) -> Certified<Quantifier> {
        let Quantifier { variable, is_integer: is_integer_range, ends, closed } = quantifier;
        let name = variable.name();
        if ends.iter().any(|end| end.as_infinity().is_some()) {
            return refuse(format!("the range of {name} is unbounded, and the checkers bisect only a bounded box"));
        }
        let mut ends = [self.translate(&ends[0])?, self.translate(&ends[1])?];
        for (index, end) in ends.iter_mut().enumerate() {
            if !is_integer_range && end.has_variables() {
                return refuse(format!("the range of {name} depends on a variable, so the domain is not a box"));
            } else if *is_integer_range && !is_integer(end, &self.integer_variables) {
                return refuse(format!("an end of the range of the integer {name} is not an integer expression"));
            } else if *is_integer_range && !closed[index] {
                *end = Formula::combine([Operator::Add, Operator::Subtract][index], end, &Formula::exact(1));
            }
        }
        let variable = self.bind(variable, *is_integer_range);
        Ok(Quantifier { variable, is_integer: *is_integer_range, ends, closed: [true; 2] })
    }

    fn translate_chain(&mut self, chain: &Chain) -> Certified<Chain> {
        Ok(Chain { sides: self.translate_all(&chain.sides)?, relations: chain.relations.clone() })
    }

    fn translate_all(&mut self, formulas: &[Formula]) -> Certified<Vec<Formula>> {
        formulas.iter().map(|formula| self.translate(formula)).collect()
    }

    fn find_replacement(&self, variable: &Variable) -> Formula {
        let entry = self.scope.iter().rfind(|(known, _)| known == variable);
        entry.expect("each free variable is in scope").1.clone()
    }

    /// Renames and expands `formula`. It folds nothing, so an undefined part stays in the certificate.
    fn translate(&mut self, formula: &Formula) -> Certified<Formula> {
        let replacements = formula.get_variables().iter().map(|variable| self.find_replacement(variable).to_key());
        let key = (formula.to_key(), replacements.collect_vec());
        if let Some(known) = self.translations.get(&key) {
            return Ok(known.clone());
        }
        let scope_length = self.scope.len();
        let translated = self.translate_node(formula);
        self.scope.truncate(scope_length);
        translated.inspect(|translated| _ = self.translations.insert(key, translated.clone()))
    }

    fn translate_node(&mut self, formula: &Formula) -> Certified<Formula> {
        let node = match formula.node() {
            Node::Variable(variable) => return Ok(self.find_replacement(variable)),
            Node::Named(name, value) => return self.translate(value).map(|value| self.define(name, value)),
            Node::Exact(_) | Node::Pi => formula.node().clone(),
            Node::Negation(operand) => Node::Negation(self.translate(operand)?),
            Node::Apply(Function::LnGamma(1..), _)
            | Node::Binary(Operator::Between, _)
            | Node::Enclosed(_)
            | Node::Select(_) => return refuse("a library formula has a part that the checkers cannot express"),
            Node::Apply(function, operand) => Node::Apply(*function, self.translate(operand)?),
            Node::Binary(operator, [a, b]) => Node::Binary(*operator, [self.translate(a)?, self.translate(b)?]),
            Node::Call(definition, arguments) => {
                let (name, arguments) = (definition.name.as_str(), self.translate_all(arguments)?);
                if KEPT_CALLS.contains(&name)
                    || (name == "factorial" && is_integer(&arguments[0], &self.integer_variables))
                {
                    Node::Call(definition.clone(), arguments)
                } else {
                    self.scope.extend(definition.parameters.iter().cloned().zip(arguments));
                    let body = self.translate(&definition.body)?;
                    return Ok(if name == "e" { body } else { self.define(name, body) });
                }
            }
            Node::Bind(binder @ (Binder::Sum | Binder::Product | Binder::Integral), variable, operands)
                if operands.iter().all(|operand| operand.as_infinity().is_none()) =>
            {
                let mut translated = self.translate_all(&operands[..2])?;
                let renamed = self.bind(variable, *binder != Binder::Integral);
                translated.push(self.translate(&operands[2])?);
                Node::Bind(*binder, renamed, translated)
            }
            Node::Bind(Binder::Limit, ..) => return refuse(format!("no enclosure decides the limit `{formula}`")),
            Node::Bind(Binder::Derivative, ..) => {
                return refuse(format!("the checkers do not differentiate `{formula}`"));
            }
            Node::Bind(..) => {
                return refuse(format!("`{formula}` has an infinite range, whose tail needs a derivation"));
            }
            Node::Infinity => return refuse("a side is infinite"),
        };
        Ok(node.into())
    }
}
