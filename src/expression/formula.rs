//! The expression tree.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;

use super::Range;
use crate::error::{Error, Result};
use crate::numerics::{Interval, Rational};

/// An expression in real variables, as it was typed or as a formula of this library computed it.
///
/// It is a [`Real`](crate::numerics::Real), so any formula of this library yields one. A comparison is true only where
/// it is certain on the whole box of its [`variables`].
///
/// ```
/// use sparse_limits::expression::variables;
/// use sparse_limits::numerics::{Rational, Real};
///
/// let [x] = variables(["x in (0, 1)"])?;
/// assert!(x.square() < x && !(x < 0.5) && !(x >= 0.5));
/// assert_eq!((&x / (&x * 3.0)).to_rational(), Some(Rational::from((1, 3))));
/// assert_eq!((x.ln() / (&x - 1.0)).to_string(), "ln(x)/(x - 1)");
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Formula(Arc<Tree>);

#[derive(Debug)]
struct Tree {
    node: Node,
    /// The free variables, in the order of their declarations.
    variables: Vec<Variable>,
    depth: usize,
}

/// A variable. Two declarations give two variables, whatever their names.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    id: u64,
    is_integer: bool,
    declaration: Arc<(String, Range)>,
}

/// A function whose parameters have ranges, outside which it is undefined.
#[derive(Debug)]
pub(crate) struct Definition {
    pub name: String,
    pub parameters: Vec<Variable>,
    pub body: Formula,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Variable(Variable),
    Exact(Rational),
    /// One fixed number in the interval.
    Enclosed(Interval),
    Pi,
    /// Only an end of a range, or a whole side of a relation.
    Infinity,
    Negation(Formula),
    Binary(Operator, [Formula; 2]),
    Apply(Function, Formula),
    /// `[a, b, below, otherwise]` is `below` where a < b, and `otherwise` elsewhere.
    Select([Formula; 4]),
    /// The operator binds the variable in the last operand. Any others are its range, or the point that it tends to.
    Bind(Binder, Variable, Vec<Formula>),
    /// The value of a `let`.
    Named(String, Formula),
    Call(Arc<Definition>, Vec<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Max,
    Binomial,
    /// Some number between the two, which may jump.
    Between,
}

/// The primitive functions. The [`Library`](super::Library) defines the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Function {
    Exp,
    Ln,
    Abs,
    Floor,
    Sin,
    Cos,
    Atan,
    Tanh,
    NormalTail,
    /// The derivative of ln Γ of this order, for a positive argument.
    LnGamma(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binder {
    Sum,
    Product,
    Integral,
    Limit,
    Derivative,
    Expectation,
}

impl Variable {
    pub fn new(name: &str, range: Range) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            is_integer: false,
            declaration: Arc::new((name.into(), range)),
        }
    }

    /// The variable of a `for` clause, whose range the clause keeps.
    pub(super) fn quantify(name: &str, is_integer: bool) -> Self {
        Self { is_integer, ..Self::new(name, Range::WHOLE_LINE) }
    }

    /// Whether a `for integer` clause declares it.
    pub fn is_integer(&self) -> bool {
        self.is_integer
    }

    /// Reads `x in (0, 1]`.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let parts =
            text.split_once(" in ").ok_or_else(|| Error::invalid("a variable", "must look like x in (0, 1]"))?;
        Ok(Self::new(parts.0, Range::parse(parts.1)?))
    }

    /// A new variable with the same name, on the whole line.
    pub fn duplicate(&self) -> Self {
        Self::new(self.name(), Range::WHOLE_LINE)
    }

    pub fn name(&self) -> &str {
        &self.declaration.0
    }

    /// The range that [`variables`] declared. A statement keeps its ranges in its clauses.
    pub fn range(&self) -> &Range {
        &self.declaration.1
    }

    pub fn to_formula(&self) -> Formula {
        Node::Variable(self.clone()).into()
    }
}

impl PartialEq for Variable {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// Declares variables with their ranges, such as `"x in (0, 1/2]"` or `"y in [1, ∞)"`.
pub fn variables<const N: usize>(declarations: [&str; N]) -> Result<[Formula; N]> {
    let declared: Vec<Variable> = declarations.into_iter().map(Variable::parse).try_collect()?;
    Ok(std::array::from_fn(|index| declared[index].to_formula()))
}

impl Node {
    pub fn operands(&self) -> &[Formula] {
        match self {
            Self::Variable(_) | Self::Exact(_) | Self::Enclosed(_) | Self::Pi | Self::Infinity => &[],
            Self::Negation(operand) | Self::Apply(_, operand) | Self::Named(_, operand) => {
                std::slice::from_ref(operand)
            }
            Self::Binary(_, operands) => operands,
            Self::Select(operands) => operands,
            Self::Bind(_, _, operands) | Self::Call(_, operands) => operands,
        }
    }
}

/// The node as it is. The arithmetic operators fold constants instead.
impl From<Node> for Formula {
    fn from(node: Node) -> Self {
        let mut variables = if let Node::Variable(variable) = &node { vec![variable.clone()] } else { Vec::new() };
        for (index, operand) in node.operands().iter().enumerate() {
            let is_bound = |variable: &Variable| {
                matches!(&node, Node::Bind(binder, bound, operands)
                    if *binder != Binder::Derivative && bound == variable && index + 1 == operands.len())
            };
            for variable in operand.get_variables() {
                if !is_bound(variable) && !variables.contains(variable) {
                    variables.push(variable.clone());
                }
            }
        }
        variables.sort_by_key(|variable| variable.id);
        let depth = 1 + node.operands().iter().map(Self::get_depth).max().unwrap_or(0);
        Self(Arc::new(Tree { node, variables, depth }))
    }
}

impl Formula {
    /// Whether it contains a variable.
    pub fn has_variables(&self) -> bool {
        !self.0.variables.is_empty()
    }

    pub(crate) fn node(&self) -> &Node {
        &self.0.node
    }

    pub(crate) fn get_variables(&self) -> &[Variable] {
        &self.0.variables
    }

    pub(crate) fn get_depth(&self) -> usize {
        self.0.depth
    }

    pub(crate) fn depends_on(&self, variable: &Variable) -> bool {
        self.0.variables.contains(variable)
    }

    pub(crate) fn as_exact(&self) -> Option<&Rational> {
        if let Node::Exact(value) = self.node() { Some(value) } else { None }
    }

    pub(crate) fn is_exactly(&self, value: i32) -> bool {
        self.as_exact().is_some_and(|exact| *exact == value)
    }

    /// 1 for `inf`, and −1 for `-inf`.
    pub(crate) fn as_infinity(&self) -> Option<i32> {
        match self.node() {
            Node::Infinity => Some(1),
            Node::Negation(operand) => operand.as_infinity().map(|sign| -sign),
            _ => None,
        }
    }

    pub(crate) fn to_key(&self) -> Key {
        Key(self.clone())
    }

    /// Each distinct subexpression once, operands first.
    pub(crate) fn list_subexpressions(&self) -> Vec<Self> {
        fn visit(formula: &Formula, visited: &mut Memo<()>, list: &mut Vec<Formula>) {
            if visited.insert(formula.to_key(), ()).is_none() {
                formula.node().operands().iter().for_each(|operand| visit(operand, visited, list));
                list.push(formula.clone());
            }
        }
        let mut list = Vec::new();
        visit(self, &mut Memo::new(), &mut list);
        list
    }

    /// Replaces each outermost subexpression for which `replace` gives a value, and folds constants above it.
    pub(crate) fn rewrite(&self, replace: &mut impl FnMut(&Self) -> Option<Self>) -> Self {
        self.rewrite_memoized(replace, &mut Memo::new())
    }

    fn rewrite_memoized(&self, replace: &mut impl FnMut(&Self) -> Option<Self>, memo: &mut Memo<Self>) -> Self {
        if let Some(known) = memo.get(&self.to_key()) {
            return known.clone();
        }
        let result = replace(self).unwrap_or_else(|| {
            self.rebuild(self.node().operands().iter().map(|operand| operand.rewrite_memoized(replace, memo)).collect())
        });
        memo.insert(self.to_key(), result.clone());
        result
    }

    pub(crate) fn substitute(&self, variable: &Variable, value: &Self) -> Self {
        self.rewrite(&mut |formula| match formula.node() {
            _ if !formula.depends_on(variable) => Some(formula.clone()),
            Node::Variable(_) => Some(value.clone()),
            _ => None,
        })
    }
}

/// A formula that is hashed and compared by address.
#[derive(Clone, Debug)]
pub(crate) struct Key(pub Formula);

/// A result for each subexpression, so that shared ones are visited once.
pub(crate) type Memo<T> = HashMap<Key, T>;

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0.0, &other.0.0)
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0.0).hash(state);
    }
}
