//! The quantities: their help, their options, and the function that evaluates each.

mod huleihel_merhav;
mod takeuchi;
mod theory;

pub use self::theory::UNDERFLOW_NOTE;
use crate::Result;
use crate::commands::sweep::parameters::model::{self, MATRIX, P, SUPPORT_EXPONENT};
use crate::commands::sweep::parameters::{ALPHABET, BETA, K, M, N, RATE, SIGMA2, SIGNAL_VARIANCE};
use crate::commands::sweep::{Kind, Parameter, Point};
use crate::commands::{Row, joined, row};

/// A formula that `eval` computes. Its subcommand and its Python function both derive from this.
pub struct Quantity {
    /// Its subcommand.
    pub name: &'static str,
    /// One line of help.
    pub about: &'static str,
    pub(super) formula: &'static str,
    pub(super) domain: &'static str,
    /// The options of an example.
    pub example: &'static str,
    /// Its options.
    pub parameters: &'static [Parameter],
    pub(super) evaluate: Evaluator,
}

/// The rows that a quantity has at one point, for each phase of its support.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// One row.
    Value,
    /// A row for each iteration.
    Series,
    /// Any number of rows.
    Table,
}

/// A function of a point and a number of digits.
pub enum Evaluator {
    Single(fn(&Point, u32) -> Result<Row>),
    Multiple(Layout, fn(&Point, u32) -> Result<Vec<Row>>),
}

impl Evaluator {
    pub fn compute_rows(&self, point: &Point, digits: u32) -> Result<Vec<Row>> {
        match self {
            Self::Single(evaluate) => Ok(vec![evaluate(point, digits)?]),
            Self::Multiple(_, evaluate) => evaluate(point, digits),
        }
    }
}

/// The parameters of the linear model, and then `extra`.
macro_rules! list_model_parameters {
    ($($extra:expr),*) => {
        &[P, SUPPORT_EXPONENT, model::ALPHABET, MATRIX, RATE, model::SIGNAL_VARIANCE, BETA, $($extra),*]
    };
}

const MODEL_DOMAIN: &str = "0 < p ≤ 1, and positive R, β and σ². β may be inf. An orthogonal matrix needs R ≤ 1.";

const fn words(name: &'static str, help: &'static str, words: &'static [&'static str]) -> Parameter {
    Parameter::new(name, Kind::Words(words), help)
}

/// Every quantity.
pub static QUANTITIES: [Quantity; 13] = [
    Quantity {
        name: "reliability",
        about: "Gallager's reliability function, Takeuchi's (17)",
        formula: "The minimum over a ≥ u_min²w + d_min²w′ and b ≥ u_min²w of the maximum over 0 ≤ ρ ≤ 1 of\n  ρ(a + b)²/(8σ²(aρ + b)) − ρw.",
        domain: "σ² > 0, w ≥ 1 and w′ ≥ 0. An alphabet of one point needs w′ = 0.",
        example: "--alphabet 1,2 --sigma2 0.02 --w 1 --w-prime 1",
        parameters: &[
            ALPHABET,
            Parameter::new("w", Kind::Numbers, "The number of wrong positions").or("1"),
            Parameter::new("w-prime", Kind::Numbers, "The number of wrong values in right positions").or("0"),
            SIGMA2,
        ],
        evaluate: Evaluator::Single(takeuchi::evaluate_reliability),
    },
    Quantity {
        name: "hall-constant",
        about: "Hall's constant L, Takeuchi's (126), with its exact fraction and ceiling",
        formula: "L = C(k, w)/C(k, w′).",
        domain: "0 ≤ w ≤ w′ ≤ k.",
        example: "--k 10 --w 5 --w-prime 8",
        parameters: &[
            K,
            Parameter::new("w", Kind::Numbers, "The size of the smaller subsets"),
            Parameter::new("w-prime", Kind::Numbers, "The size of the larger subsets"),
        ],
        evaluate: Evaluator::Single(takeuchi::evaluate_hall_constant),
    },
    Quantity {
        name: "kl-bound",
        about: "Bounds on the divergence D(p‖q) of Takeuchi's Lemma 2",
        formula: "lower: N kl(P‖Q), for the probabilities under p and q that an entry passes min(2u_max, u_max/2 + σ²/u_max).\n\
                  upper: k E ln(1 + (A − 1)/n), for the likelihood ratio A of a non-zero entry and blocks of length n ≈ N/k.",
        domain: "1 ≤ k < N and σ² > 0.",
        example: "--n 2^200 --k 2^10 --sigma2 0.6",
        parameters: &[N, K, ALPHABET, SIGMA2, words("side", "The bound", &["lower", "upper"]).or("lower,upper")],
        evaluate: Evaluator::Single(takeuchi::evaluate_kl_bound),
    },
    Quantity {
        name: "gamma-limit",
        about: "The largest γ = lim ln k/ln N for which D(p‖q) → 0, or which Takeuchi's statements allow",
        formula: "With t = u_max²/(2σ²), sharp is (1 − 2t)/(2 − 2t) for t ≤ 1/3, ((1 − t)/(1 + t))² up to t = 1, and 0 beyond.\n\
                  lemma-2 is (25), with a note where it exceeds sharp: the lemma is false there.\n\
                  theorem-2 is (3), although that theorem holds for every γ < 1.",
        domain: "σ² > 0.",
        example: "--source sharp,lemma-2 --sigma2 0.6,1,16",
        parameters: &[ALPHABET, SIGMA2, words("source", "The formula", &["sharp", "lemma-2", "theorem-2"]).or("sharp")],
        evaluate: Evaluator::Single(takeuchi::evaluate_gamma_limit),
    },
    Quantity {
        name: "square-error",
        about: "E‖x − x̂‖²/k on Takeuchi's channel (1), by certified quadrature",
        formula: "y = x + noise of variance σ²/ln(N/k), where x has k non-zero entries that are uniform on the alphabet.",
        domain: "1 ≤ k < N and σ² > 0. ml takes k up to 2^20.",
        example: "--n 2^16 --k 16 --snr-db 3,6,9",
        parameters: &[
            N,
            K,
            ALPHABET,
            SIGMA2,
            words("estimator", "The estimator", &["ml", "separable"]).or("ml,separable"),
        ],
        evaluate: Evaluator::Single(takeuchi::evaluate_square_error),
    },
    Quantity {
        name: "sublinear-limit",
        about: "The limit of E‖x − x̂‖²/k on Takeuchi's channel (1) as N/k → ∞, with its exact fraction",
        formula: "With τ = √(2σ²), an entry u is missed with probability 1 if |u| < τ, 1/2 if |u| = τ, and 0 if |u| > τ.\n\
                  A miss costs u² for posterior and separable, and u² + v² for ml.\n\
                  Here v is the magnitude in the alphabet that is nearest to τ, and the smaller one at a tie.",
        domain: "σ² > 0. The limit is the same for every sequence of k.",
        example: "--alphabet 1,2 --sigma2 0.5,1.125,1.15,3",
        parameters: &[
            ALPHABET,
            SIGMA2,
            words("estimator", "The estimator", &["posterior", "separable", "ml"]).or("posterior,ml"),
        ],
        evaluate: Evaluator::Single(takeuchi::evaluate_sublinear_limit),
    },
    Quantity {
        name: "stieltjes",
        about: "b(m), Huleihel and Merhav's (9): the limit of tr (βσ² HₛᵀHₛ + I)⁻¹/(mn)",
        formula: "The positive root of βσ²m b² + (1 + βσ²(R − m)) b = 1.\n\
                  For an orthogonal matrix it is 1/(1 + s), where (1 − m)s² + (1 + βσ²(m − R))s = βσ²R.",
        domain: "0 ≤ m ≤ 1, and positive R, β and σ². β may be inf. An orthogonal matrix needs R ≤ 1.",
        example: "--m 0.1 --rate 0.3 --beta 100",
        parameters: &[M, MATRIX, RATE, SIGNAL_VARIANCE, BETA],
        evaluate: Evaluator::Single(huleihel_merhav::evaluate_stieltjes),
    },
    Quantity {
        name: "shannon",
        about: "Ī(m), Huleihel and Merhav's (11): the limit of ln det(βσ² HₛᵀHₛ + I)/(mn)",
        formula: "(R/m) ln g − ln b − βσ²Rb/g, with b of `stieltjes` and g = 1 + βσ²mb. At m = 0 it is ln(1 + βσ²R).\n\
                  For an orthogonal matrix it is ln(1 + s) + kl(R‖s/(βσ²))/m, with s of `stieltjes`.",
        domain: "0 ≤ m ≤ 1, and positive R, β and σ². β may be inf. An orthogonal matrix needs R ≤ 1.",
        example: "--m 0.1 --rate 0.3 --beta 100",
        parameters: &[M, MATRIX, RATE, SIGNAL_VARIANCE, BETA],
        evaluate: Evaluator::Single(huleihel_merhav::evaluate_shannon),
    },
    Quantity {
        name: "mmse",
        about: "The limit of the error per entry, for y = Hx + noise of variance 1/β",
        formula: "With ℛ the R-transform of HᵀH and s = βℛ(−βE), replica is the solution of E = mmse(X | √s X + Z) that has\n\
                  the least potential I(X; √s X + Z) + ½∫ℛ(−z) dz − sE/2, where z runs from 0 to βE.\n\
                  amp is the largest solution, which AMP reaches, or VAMP for an orthogonal matrix.\n\
                  known-support is the error of an estimator that is told the support.\n\
                  theorem-1 is Huleihel and Merhav's (25) and theorem-1-appendix their (C.71). Both are false, and need p < 1.",
        domain: MODEL_DOMAIN,
        example: "--p 0.1 --rate 0.3 --snr-db 0,5,...,40",
        parameters: list_model_parameters![
            words("formula", "The formula", &["replica", "amp", "known-support", "theorem-1", "theorem-1-appendix"])
                .or("replica")
        ],
        evaluate: Evaluator::Multiple(Layout::Value, theory::evaluate_mmse),
    },
    Quantity {
        name: "mutual-information",
        about: "The limit of I(X; Y | H)/n in nats, for the models of `mmse`",
        formula: "The least potential of `mmse`. Without noise it is the entropy of an entry, which is inf for a Gaussian one.",
        domain: MODEL_DOMAIN,
        example: "--p 0.2 --matrix gaussian,orthogonal --rate 0.7 --snr-db 20",
        parameters: list_model_parameters![],
        evaluate: Evaluator::Multiple(Layout::Value, theory::evaluate_mutual_information),
    },
    Quantity {
        name: "fixed-points",
        about: "Every solution of the replica equation of `mmse`, with its potential",
        formula: "The solutions are numbered from the largest error, which message passing reaches.\n\
                  A stable one attracts state evolution, and the selected one has the least potential.",
        domain: MODEL_DOMAIN,
        example: "--p 1 --alphabet 1,-1 --rate 0.45 --snr-db 18",
        parameters: list_model_parameters![],
        evaluate: Evaluator::Multiple(Layout::Table, theory::evaluate_fixed_points),
    },
    Quantity {
        name: "state-evolution",
        about: "The limit of the error per entry of AMP, or of VAMP for an orthogonal matrix, after each iteration",
        formula: "E = mmse(s), starting from the estimate 0. For AMP the next s is R/(1/β + E).\n\
                  For VAMP it is R/(1/β + (1 − R)E/(1 − sE)).",
        domain: MODEL_DOMAIN,
        example: "--p 0.1 --alphabet 1,-1 --rate 0.4 --snr-db 20 --iterations 8",
        parameters: list_model_parameters![
            Parameter::new("iterations", Kind::Numbers, "The number of iterations, up to 10000").or("30")
        ],
        evaluate: Evaluator::Multiple(Layout::Series, theory::evaluate_state_evolution),
    },
    Quantity {
        name: "threshold",
        about: "The last rate R at which the error of message passing, or the MMSE, jumps",
        formula: "amp: the rate above which the replica equation of `mmse` keeps only its least solution.\n\
                  information: the rate above which that solution is the MMSE.\n\
                  At low SNR nothing jumps, and the value is empty.",
        domain: "0 < p ≤ 1, and positive β and σ². β may be inf.",
        example: "--p 0.1,0.4 --beta inf",
        parameters: &[
            P,
            SUPPORT_EXPONENT,
            model::ALPHABET,
            MATRIX,
            model::SIGNAL_VARIANCE,
            BETA,
            words("kind", "The transition", &["amp", "information"]).or("amp,information"),
        ],
        evaluate: Evaluator::Multiple(Layout::Value, theory::evaluate_threshold),
    },
];

fn add_note(cells: Row, note: Option<&str>) -> Row {
    joined(cells, row! { "note": note })
}
