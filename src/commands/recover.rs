//! `recover`: find a sparse signal from a matrix and its measurements.

use itertools::Itertools;

use super::Outcome;
use crate::Error;
use crate::estimators::{Alphabet, Matrix, Measurements, Method, Parameters, Progress, Recovery, SignalPrior};
use crate::numerics::Rational;
use crate::prior::BernoulliAlphabet;

/// What is stated about the signal and the noise. The rest is learned.
pub struct Options {
    /// The number of non-zero entries, whose values are in the `alphabet`.
    pub k: Option<usize>,
    /// The values of a non-zero entry, with `k` or p. Without it, such an entry is Gaussian.
    pub alphabet: Option<Alphabet>,
    /// The probability p and the variances.
    pub stated: Parameters,
    /// The only method to use.
    pub method: Option<Method>,
}

/// Runs [`Measurements::attempt_with_progress`] for the prior that the `options` select.
pub fn recover_signal(
    matrix: &(impl Matrix + ?Sized),
    y: &[f64],
    options: &Options,
    report: &(dyn Fn(Progress) + Sync),
) -> Outcome<Recovery> {
    let stated = options.stated;
    let problem = match (options.alphabet.clone(), options.k, stated.p.and_then(Rational::from_f64)) {
        (None, None, _) => Measurements::learning(matrix, y, stated),
        (None, Some(_), _) => Err(Error::invalid("k", "needs --alphabet")),
        _ if stated.signal_variance.is_some() => {
            Err(Error::invalid("signal-variance", "cannot be used with --alphabet"))
        }
        (Some(alphabet), Some(k), None) => {
            Measurements::new(matrix, y, &SignalPrior::Discrete { k, alphabet }, stated.noise_variance)
        }
        (Some(alphabet), None, Some(p)) => {
            Measurements::new(matrix, y, &BernoulliAlphabet::new(p, alphabet)?, stated.noise_variance)
        }
        _ => Err(Error::invalid("alphabet", "needs exactly one of --k and --p")),
    };
    Ok(problem?.attempt_with_progress(options.method, report)?)
}

/// The method, its evidence and the learned parameters, in prose.
pub fn summarize_recovery(recovery: &Recovery, stated: &Parameters, row_count: usize) -> String {
    let Recovery { marginals, method, iterations, residual, parameters, warning, .. } = recovery;
    let evidence = match (method, warning) {
        (Method::Exact, _) => String::new(),
        (Method::Gibbs, _) => format!(", with chains that agree over {iterations} sweeps"),
        (_, None) => format!(" in {iterations} iterations, which an exact local test confirms"),
        (_, Some(_)) => format!(" in {iterations} iterations"),
    };
    let error_count: f64 = marginals.probability.iter().map(|p| p.min(1.0 - p)).sum();
    let mut summary = format!(
        "Estimated {} entries from {row_count} measurements by {}{evidence}. The residual has variance {residual:.2e}, \
         and {error_count:.1} entries are expected on the wrong side of probability 1/2.",
        marginals.mean.len(),
        method.name()
    );
    let options = [
        ("p", stated.p, parameters.p),
        ("signal-variance", stated.signal_variance, parameters.signal_variance),
        ("noise-variance", stated.noise_variance, parameters.noise_variance),
    ];
    let learned = options
        .iter()
        .filter_map(|(name, stated, value)| Some(format!("--{name} {:.3e}", value.filter(|_| stated.is_none())?)));
    if let Some(learned) = Some(learned.collect_vec()).filter(|learned| !learned.is_empty()) {
        summary += &format!("\nLearned: {}", learned.join(" "));
    }
    if let Some(warning) = warning {
        summary +=
            &format!("\nwarning: the probabilities are not confirmed, since {warning}. Omit --method for exact ones.");
    }
    summary
}
