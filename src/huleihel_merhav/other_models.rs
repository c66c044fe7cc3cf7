//! The replica formula for alphabets, orthogonal matrices and dependent supports, against finite problems.

mod formula;
mod haar_projection;
mod simulation;

use crate::claim::{Chapter, Check, Claim, Obstacle, Point};
use crate::error::{Error, Result};
use crate::numerics::{Rational, Real};
use crate::prior::{Alphabet, ScalarChannel};
use crate::theory::{MatrixLaw, Replica, SupportExponent};

/// A Gaussian entry has the power of the alphabet. The support has f(m) = m ln(p/(1 − p)) + coupling · (m² − m).
const PARAMETERS: &str = "for values in {gaussian, discrete}; for alphabet; for p in (0, 1]; for coupling in (-inf, inf); \
                          for matrix in {gaussian, orthogonal}; for rate in (0, inf); for beta in (0, inf)";

/// A model at a point of [`PARAMETERS`].
#[derive(Clone)]
struct Case {
    alphabet: Alphabet,
    is_discrete: bool,
    p: f64,
    /// The law of the support, unless its entries are independent.
    exponent: Option<SupportExponent>,
    matrix: MatrixLaw,
    rate: f64,
    beta: f64,
}

impl Case {
    fn read(check: &mut Check, point: &Point) -> Result<Self> {
        let [p, coupling, rate]: [Rational; 3] = point.get_all(["p", "coupling", "rate"])?;
        let matrix: MatrixLaw = point.get::<String>("matrix")?.parse()?;
        check.assume(matrix == MatrixLaw::Gaussian || rate <= 1, "an orthogonal matrix has a rate of at most 1")?;
        check.assume(coupling == 0 || p < 1, "a dependent support has p < 1")?;
        let exponent = (coupling != 0).then(|| format!("m*ln(({p})/(1 - {p})) + ({coupling})*(m^2 - m)").parse());
        let (alphabet, is_discrete): (Alphabet, _) =
            (point.get("alphabet")?, point.get::<String>("values")? == "discrete");
        check.assume(!is_discrete || p < 1 || alphabet.size() > 1, "an entry is random")?;
        let [p, rate, beta] = point.get_all(["p", "rate", "beta"])?;
        Ok(Self { alphabet, is_discrete, p, exponent: exponent.transpose()?, matrix, rate, beta })
    }

    fn get_power(&self) -> f64 {
        f64::exact(self.alphabet.power())
    }

    /// The weighted sum over the phases of each value that `compute` gives.
    fn average<T: Real, const N: usize>(&self, compute: impl Fn(&Replica<T>) -> Result<[T; N]>) -> Result<[T; N]> {
        let phases = match &self.exponent {
            Some(exponent) => exponent
                .list_phases()?
                .into_iter()
                .map(|phase| (phase.magnetization.to_f64(), phase.weight.map(|weight| weight.to_f64())))
                .collect(),
            None => vec![(self.p, Some(1.0))],
        };
        phases.into_iter().try_fold([0.0; N].map(T::of), |sums, (p, weight)| {
            let weight = weight.ok_or_else(|| Error::not_converged("the weights of the phases are unknown"))?;
            let channel = match self.is_discrete {
                true => ScalarChannel::with_alphabet(&T::of(p), &self.alphabet)?,
                false => ScalarChannel::with_variance(&T::of(p), &T::of(self.get_power()))?,
            };
            let values = compute(&Replica::new(channel, self.matrix, T::of(self.rate), &T::of(self.beta))?)?;
            Ok(std::array::from_fn(|index| values[index].clone() * weight + &sums[index]))
        })
    }

    fn compute_mmse(&self) -> Result<f64> {
        Ok(self.average(|replica| Ok([replica.find_optimum()?.error]))?[0])
    }

    /// The same model with the other ensemble.
    fn swap_matrix(&self) -> Self {
        let matrix = if self.matrix == MatrixLaw::Gaussian { MatrixLaw::Orthogonal } else { MatrixLaw::Gaussian };
        Self { matrix, rate: self.rate.min(1.0), ..self.clone() }
    }
}

/// Limits a claim to models far from a transition, where small problems are near their limit.
fn limit_to_smooth_models(claim: Claim) -> Claim {
    let limits = [("beta*u_max^2", 10.0), ("1/(beta*u_max^2)", 10.0), ("u_max/u_min", 2.0), ("M", 2.0), ("1/p", 5.0)];
    let limits = limits.into_iter().chain([("rate", 1.0), ("1/rate", 2.0), ("coupling^2", 1.0)]);
    limits.fold(claim, |claim, (expression, limit)| claim.size_limit(expression, limit))
}

pub(super) fn chapter() -> Chapter {
    const COLUMNS: &str = "(values, alphabet, p, coupling, matrix, rate, beta)";
    let claims = [
        Claim::new("huleihel-merhav/other-models/scalar-channel", "The scalar channel of an alphabet")
            .statement(
                r"For $Y = \sqrt{\beta} X + Z$, where $X$ is uniform on the alphabet with probability $p$ and 0 otherwise, the
                library's enclosures contain the mean posterior variance and $h(Y) - h(Z)$.",
            )
            .parameters("for alphabet; for p in (0, 1]; for beta in (0, inf)")
            .obstacle(Obstacle::Integral)
            .size_limit("M", 8)
            .size_limit("1/p", 1000)
            .size_limit("beta*u_max^2", 100)
            .size_limit("1/(beta*u_min^2)", 100)
            .check_at(
                "(alphabet, p) = ({-1, 1}, 1), ({1}, 0.1), ({-3, -1, 1, 3}, 0.5), ({1, 1.01, 5}, 0.001); beta = 0.1, 4, 60",
                formula::check_scalar_channel,
            ),
        Claim::new("huleihel-merhav/other-models/i-mmse", "The I-MMSE relation for each model")
            .statement(
                r"The least potential has the derivative $E \mathcal{R}(-\beta E)/2$ in $\beta$, where $E$ is the selected
                solution and $\mathcal{R}$ the R-transform. At coexistence both sides are weighted over the phases.",
            )
            .uses("huleihel-merhav/other-models/scalar-channel huleihel-merhav/replica/scalar-channel")
            .parameters(PARAMETERS)
            .obstacle(Obstacle::ImplicitSolution)
            .size_limit("M", 4)
            .size_limit("u_max/u_min", 10)
            .size_limit("1/p", 100)
            .size_limit("coupling^2", 9)
            .size_limit("beta*u_max^2*rate", 100_000)
            .size_limit("1/(beta*u_min^2*rate)", 100)
            .check_at(
                format!(
                    "{COLUMNS} = (gaussian, {{1}}, 0.2, 0, orthogonal, 0.7, 20 dB), \
                     (gaussian, {{1}}, 0.1, 0, orthogonal, 0.18, 50 dB), (discrete, {{-1, 1}}, 0.1, 0, gaussian, 0.3, 20 dB), \
                     (discrete, {{-1, 1}}, 1, 0, gaussian, 0.47, 17 dB), (discrete, {{1, 2}}, 0.5, 0, orthogonal, 0.5, 10 dB), \
                     (gaussian, {{2}}, 0.5, 3, gaussian, 0.5, 10 dB), (discrete, {{1}}, 0.2, -1, orthogonal, 1, 10 dB)"
                ),
                formula::check_information_slope,
            ),
        limit_to_smooth_models(
            Claim::new("huleihel-merhav/other-models/mmse", "The MMSE for alphabets, orthogonal rows and dependent supports")
                .statement(
                    r"The MMSE per entry tends to the solution of $E = \mathrm{mmse}(s)$, $s = \beta \mathcal{R}(-\beta E)$,
                    that has the least potential, at the phase of the support. We check this, and do not prove it.",
                )
                .uses("huleihel-merhav/other-models/i-mmse huleihel-merhav/theorem-1/repaired")
                .parameters(PARAMETERS)
                .domain("Enumeration at $n = 4$ and 8, and Gibbs sampling at $n = 64$ (256 in a full run).")
                .obstacle(Obstacle::Probability),
        )
        .check_at(
            format!(
                "{COLUMNS} = (gaussian, {{1}}, 0.4, 0, orthogonal, 0.75, 10), (discrete, {{-1, 1}}, 0.5, 0, gaussian, 0.75, 6), \
                 (discrete, {{1}}, 0.75, -1, orthogonal, 0.75, 10)"
            ),
            simulation::check_posterior_variance,
        ),
        limit_to_smooth_models(
            Claim::new("huleihel-merhav/other-models/state-evolution", "AMP and VAMP follow state evolution")
                .statement(
                    r"After each iteration, the error per entry of AMP tends to $\mathrm{mmse}(s)$ with $s = R/(1/\beta + E)$,
                    where $E$ is the error before it. For VAMP on orthogonal rows, $E$ is replaced there by
                    $(1 - R)E/(1 - s'E)$, where $s'$ is the previous $s$. We check this, and do not prove it.",
                )
                .uses("huleihel-merhav/other-models/scalar-channel")
                .parameters(PARAMETERS)
                .domain(
                    "Six iterations. AMP at $n = 600$ (3200 in a full run), on Gaussian and on Rademacher entries. VAMP at six \
                     times that.",
                )
                .obstacle(Obstacle::Probability),
        )
        .check_at(
            format!(
                "{COLUMNS} = (gaussian, {{1}}, 0.2, 0, orthogonal, 0.7, 10), (gaussian, {{1}}, 0.2, 0, orthogonal, 0.5, 20 dB), \
                 (discrete, {{1, 2}}, 0.4, -1, orthogonal, 0.6, 10), (discrete, {{-1, 1}}, 0.5, 0, gaussian, 0.75, 10), \
                 (gaussian, {{1}}, 0.3, -1, gaussian, 0.75, 20 dB)"
            ),
            simulation::check_trajectory,
        ),
        Claim::new("huleihel-merhav/other-models/equivalents", "The Stieltjes and Shannon equivalents for orthogonal rows")
            .statement(
                r"Let $H_s$ be $mn$ columns of $Rn$ Haar rows, and $s$ the positive root of
                $(1 - m)s^2 + (1 + \beta(m - R))s = \beta R$. The trace of $(\beta H_s^T H_s + I)^{-1}$ over $n$ tends to
                $m/(1 + s)$, and the logarithm of the determinant of $\beta H_s^T H_s + I$ over $n$ to $m \ln(1 + s)$ plus the
                binary divergence of $s/\beta$ from $R$.",
            )
            .parameters("for m in (0, 1); for rate in (0, 1); for beta in (0, inf)")
            .domain("$n$ = 10, 20 and 100 (400 in a full run).")
            .obstacle(Obstacle::Probability)
            .size_limit("beta", 100)
            .size_limit("1/beta", 100)
            .size_limit("1/m", 20)
            .size_limit("1/rate", 20)
            .check_at("(m, rate, beta) = (0.2, 0.7, 100), (0.6, 0.3, 10), (0.7, 0.8, 1)", simulation::check_equivalents),
    ];
    Chapter::new("other_models", claims)
}
