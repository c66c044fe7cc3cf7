//! The experiments and their options.

use super::job::Job;
use super::{huleihel_merhav, linear_model, takeuchi};
use crate::Result;
use crate::commands::sweep::parameters::model::{self, MATRIX, P, SUPPORT_EXPONENT};
use crate::commands::sweep::parameters::{ALPHABET, BETA, K, M, N, RATE, SIGMA2, SIGNAL_VARIANCE};
use crate::commands::sweep::{Grid, Kind, Parameter, Point};
use crate::commands::{Failure, Outcome};

/// An experiment that `simulate` runs.
pub struct Description {
    /// Its subcommand.
    pub name: &'static str,
    /// One line of help.
    pub about: &'static str,
    /// The rest of the help.
    pub details: &'static str,
    /// Its options.
    pub parameters: &'static [Parameter],
    build_job: fn(&Point) -> Result<Job>,
}

const SAMPLER: Parameter =
    Parameter::new("sampler", Kind::Words(&["auto", "dense"]), "How instances are drawn").or("auto");
const ENTRIES: Parameter =
    Parameter::new("entries", Kind::Words(&["gaussian", "rademacher", "uniform"]), "The law of the entries")
        .or("gaussian");

impl Description {
    /// The job at each point of `grid`.
    pub fn build_jobs(&self, grid: &Grid) -> Outcome<Vec<Job>> {
        grid.points().map(|point| Ok((self.build_job)(&point)?)).collect()
    }
}

/// Every experiment.
pub const EXPERIMENTS: [Description; 5] = [
    Description {
        name: "awgn",
        about: "Takeuchi's Fig. 1: ‖x − x̂‖²/k for y = x + noise of variance σ²/ln(N/k)",
        details: "N may reach 2^2000, or 2^24 with the dense sampler.\n\n\
                  Example: sparse-limits simulate awgn --snr-db 0,1,...,10 --trials 1e4 --plot awgn.svg",
        parameters: &[
            N.or("2^16"),
            K.or("16"),
            ALPHABET,
            SIGMA2,
            SAMPLER,
            Parameter::new("estimator", Kind::Whole, "The estimators").or("ml,separable,max-log,posterior"),
        ],
        build_job: takeuchi::build_awgn_job,
    },
    Description {
        name: "amp",
        about: "Takeuchi's Figs. 2 and 3: ‖x − x̂‖²/k of damped AMP for y = Ax/√k + noise of variance σ²",
        details: "max-log takes over from the separable denoiser above an input SNR of 6 dB.\n\n\
                  Example: sparse-limits simulate amp --delta 1,1.25,1.5 --trials 200",
        parameters: &[
            N.or("2^16"),
            K.or("16"),
            ALPHABET,
            SIGMA2.or("1e-4"),
            Parameter::new("delta", Kind::Numbers, "δ, the rows of A per k ln(N/k)"),
            Parameter::new("iterations", Kind::Numbers, "The number of iterations").or("30"),
            SAMPLER,
            Parameter::new("estimator", Kind::Whole, "The denoisers: separable, max-log, posterior")
                .or("separable,max-log"),
            Parameter::new("damping", Kind::Whole, "The weight of each new estimate. 1 is no damping").or("0.7"),
            Parameter::new(
                "best-damping",
                Kind::Flag,
                "Keep only the damping with the least error in as many other trials",
            ),
            Parameter::new("trajectory", Kind::Flag, "Give the denoiser's input and output in every iteration"),
        ],
        build_job: takeuchi::build_amp_job,
    },
    Description {
        name: "bernoulli-gaussian",
        about: "Huleihel and Merhav's model, and the others of `eval mmse`: ‖x − x̂‖²/n for y = Hx + noise of variance 1/β",
        details: "exact takes up to 2^30 supports, or signals in an alphabet. For an orthogonal matrix, amp stands for vamp.\n\
                  `unconverged` is the share of trials in which message passing did not settle or Gibbs did not mix.\n\n\
                  Example: sparse-limits simulate bernoulli-gaussian --n 1000 --p 0.1 --rate 0.3 --snr-db 20 --trials 100",
        parameters: &[
            N,
            P,
            SUPPORT_EXPONENT,
            model::ALPHABET,
            MATRIX,
            Parameter { help: "The law of the independent entries (by default gaussian)", ..ENTRIES }.make_optional(),
            RATE,
            model::SIGNAL_VARIANCE,
            BETA,
            Parameter::new("sweeps", Kind::Numbers, "The sweeps of each Gibbs chain").or("600"),
            Parameter::new(
                "estimator",
                Kind::Whole,
                "The estimators: exact, gibbs, amp, vamp, and without --alphabet known-support",
            )
            .or("amp,known-support")
            .with_special_default("alphabet", "amp"),
            Parameter::new(
                "trajectory",
                Kind::Flag,
                "Give the error of undamped message passing after each iteration, beside state evolution",
            )
            .make_optional(),
            Parameter::new("iterations", Kind::Numbers, "The length of that trajectory [default: 30]").make_optional(),
        ],
        build_job: linear_model::build_job,
    },
    Description {
        name: "random-matrix",
        about: "The left sides of Huleihel and Merhav's (93) and (94), beside their limits",
        details: "Example: sparse-limits simulate random-matrix --n 100,1000 --m 0.1 --rate 0.3 --beta 100 --trials 100",
        parameters: &[M, MATRIX, RATE, SIGNAL_VARIANCE, BETA, ENTRIES, N],
        build_job: huleihel_merhav::build_random_matrix_job,
    },
    Description {
        name: "spectrum",
        about: "The density of the eigenvalues of HₛᵀHₛ in 40 bins, beside the Marchenko–Pastur law",
        details: "Example: sparse-limits simulate spectrum --n 100,1000 --m 0.1 --rate 0.3 --trials 100 --plot spectrum.svg",
        parameters: &[M, RATE, ENTRIES, N],
        build_job: huleihel_merhav::build_spectrum_job,
    },
];

/// The experiment with this `name`.
pub fn find_experiment(name: &str) -> Outcome<&'static Description> {
    let found = EXPERIMENTS.iter().find(|experiment| experiment.name == name);
    found.ok_or_else(|| {
        let names = EXPERIMENTS.map(|experiment| experiment.name).join(", ");
        Failure::Input(format!("there is no experiment {name:?}. The experiments are {names}"))
    })
}
