//! The law of the signal in a [`LinearModel`].

use super::check_range;
use super::linear_model::{Instance, LinearModel};
use crate::error::Result;
use crate::numerics::dot;
use crate::numerics::random::{Stream, normal};
use crate::prior::{Alphabet, Prior, Slab, Sparsity, SupportLaw, SupportPrior};

/// A support of independent or dependent entries, with the model's Gaussian values or with those of an alphabet.
///
/// ```
/// use sparse_limits::numerics::random::stream;
/// use sparse_limits::simulation::{linear_model::LinearModel, signal_law::SignalLaw};
///
/// let law = SignalLaw::from_probability(LinearModel::new(20, 0.5, 10.0, 1.0)?, 1.0)?.with_alphabet("1,-1".parse()?);
/// assert!(law.draw(&mut stream(0, 0))?.signal.iter().all(|x| x.abs() == 1.0));
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SignalLaw {
    /// The matrix and the noise.
    pub model: LinearModel,
    /// The law of the support.
    pub support: SupportPrior,
    /// The law of a non-zero entry.
    pub slab: Slab,
    /// The law of a dependent support in the model's dimension.
    dependent: Option<SupportLaw>,
}

/// The independent entries that message passing assumes.
struct PhasePrior(f64, Slab);

impl Prior for PhasePrior {
    fn sparsity(&self) -> Sparsity {
        Sparsity::Probability(self.0)
    }

    fn slab(&self) -> Slab {
        self.1.clone()
    }
}

impl SignalLaw {
    /// Each entry is non-zero with probability `p`.
    pub fn from_probability(model: LinearModel, p: f64) -> Result<Self> {
        check_range("p", p, 0.0, 1.0)?;
        let slab = Slab::Gaussian { variance: model.signal_variance() };
        Ok(Self { model, support: SupportPrior::iid(p)?, slab, dependent: None })
    }

    /// The support has the law `support`.
    pub fn from_support(model: LinearModel, support: SupportPrior) -> Result<Self> {
        let dependent = Some(support.law(model.columns())?);
        Ok(Self { model, support, slab: Slab::Gaussian { variance: model.signal_variance() }, dependent })
    }

    /// The same with non-zero entries that are uniform on `alphabet`.
    pub fn with_alphabet(self, alphabet: Alphabet) -> Self {
        Self { slab: Slab::Alphabet(alphabet), ..self }
    }

    /// The law of the support in the model's dimension, if its entries are dependent.
    pub fn get_dependent_law(&self) -> Option<&SupportLaw> {
        self.dependent.as_ref()
    }

    /// The mean square of a non-zero entry.
    pub fn get_power(&self) -> f64 {
        self.slab.power()
    }

    /// Draws a signal, a matrix and their measurements.
    pub fn draw(&self, stream: &mut Stream) -> Result<Instance> {
        let support = match &self.dependent {
            Some(law) => law.sample(stream),
            None => Sparsity::Probability(self.support.phases()[0]).sample_support(self.model.columns(), stream),
        };
        let draw_value = |stream: &mut Stream| match self.slab {
            Slab::Gaussian { variance } => variance.sqrt() * normal(stream),
            Slab::Alphabet(_) => self.slab.sample(stream),
        };
        self.model.draw_with_values(&support, draw_value, stream)
    }

    /// The prior of independent entries at the phase that fits ‖y‖² best.
    pub fn select_prior(&self, y: &[f64]) -> impl Prior + use<> {
        let energy = dot(y, y) / y.len() as f64;
        let get_cost = |m: f64| {
            let variance = m * self.get_power() + self.model.beta().recip();
            energy / variance + variance.ln()
        };
        let phases = self.support.phases().iter().copied();
        PhasePrior(phases.min_by(|&a, &b| get_cost(a).total_cmp(&get_cost(b))).unwrap_or(1.0), self.slab.clone())
    }
}
