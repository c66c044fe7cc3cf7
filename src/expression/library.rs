//! The functions that a statement can call, beyond the primitive ones.

use std::sync::Arc;

use itertools::Itertools;

use super::taylor::evaluate_density;
use super::{Definition, Formula, Function, Node, Variable};
use crate::error::{Result, require};
use crate::numerics::Real;
use crate::numerics::special::{logistic, softplus};

/// Named functions for statements. The default has those of the language, and [`crate::library`] adds the papers'.
///
/// ```
/// use sparse_limits::expression::{Library, Statement};
/// use sparse_limits::numerics::Real;
///
/// let mut library = Library::default();
/// library.define("logit", ["p in (0, 1)"], |[p]| Ok((&p / (-&p + 1.0)).ln()))?;
/// assert!(Statement::parse("for p in (1/2, 1); logit(p) > 0", &library).is_ok());
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Library(Vec<Arc<Definition>>);

impl Library {
    /// Adds a function, by recording `body` once on variables with the given ranges.
    pub fn define<const N: usize>(
        &mut self,
        name: &str,
        parameters: [&str; N],
        body: impl FnOnce([Formula; N]) -> Result<Formula>,
    ) -> Result<()> {
        require(self.find(name).is_none(), "a function's name", format!("must be new, but {name} is defined"))?;
        let parameters: Vec<Variable> = parameters.into_iter().map(Variable::parse).try_collect()?;
        let body = body(std::array::from_fn(|index| parameters[index].to_formula()))?;
        let is_closed = body.get_variables().iter().all(|variable| parameters.contains(variable));
        require(is_closed, "a function's body", "must have no variables but its parameters")?;
        self.0.push(Arc::new(Definition { name: name.into(), parameters, body }));
        Ok(())
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Arc<Definition>> {
        self.0.iter().find(|definition| definition.name == name)
    }

    pub(super) fn list_names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|definition| definition.name.as_str())
    }
}

impl Default for Library {
    fn default() -> Self {
        type Body = fn(Formula) -> Formula;
        let functions: [(&str, Body); 11] = [
            ("sqrt", |x| x.sqrt()),
            ("ceil", |x| -(-x).apply(Function::Floor)),
            ("sinh", |x| (x.exp() - (-x).exp()) / 2.0),
            ("cosh", |x| (x.exp() + (-x).exp()) / 2.0),
            ("erf", |x| Formula::of(1.0) - x.erfc()),
            ("erfc", |x| x.erfc()),
            ("factorial", |x| (x + 1.0).apply(Function::LnGamma(0)).exp()),
            ("phi", |x| evaluate_density(&x)),
            ("Phi", |x| (-x).apply(Function::NormalTail)),
            ("logistic", |x| logistic(&x)),
            ("softplus", |x| softplus(&x)),
        ];
        let mut library = Self(Vec::new());
        let unary = |(name, body): (_, Body)| library.define(name, ["x in (-∞, ∞)"], |[x]| Ok(body(x)));
        functions
            .into_iter()
            .try_for_each(unary)
            .and_then(|()| library.define("min", ["x in (-∞, ∞)", "y in (-∞, ∞)"], |[x, y]| Ok(x.min(&y))))
            .and_then(|()| library.define("e", [], |[]| Ok(Node::Apply(Function::Exp, Formula::exact(1)).into())))
            .expect("the names are distinct and the ranges well formed");
        library
    }
}
