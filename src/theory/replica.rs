//! The solutions of the replica equation, and the one that the potential selects.

use itertools::Itertools;

use super::crossing::Crossing;
use super::curve::{ROUGH_BITS, RateCurve, Root};
use super::{Ensemble, MatrixLaw};
use crate::error::{Error, Result};
use crate::numerics::limits::require_moderate;
use crate::numerics::{Interval, Real, Scaled, with_precision};
use crate::prior::ScalarChannel;

/// Potentials that are closer than this, relative to their size, are compared again at the working precision.
const NEAR_TIE: f64 = 1e-9;
/// Without noise, state evolution ends before an error of exp(−this), because the next has more digits in its exponent.
const MAX_NOISELESS_EXPONENT: f64 = 1e12;

/// The limits as n → ∞ for y = Hx + noise of variance 1/β, where x has independent entries and H has Rn rows.
///
/// ```
/// use sparse_limits::numerics::{Interval, Real};
/// use sparse_limits::prior::{BernoulliAlphabet, Prior};
/// use sparse_limits::theory::{MatrixLaw, Replica};
///
/// let channel = BernoulliAlphabet::new((1, 10), "1,-1".parse()?)?.build_channel()?;
/// let replica = Replica::new(channel, MatrixLaw::Gaussian, Interval::exact((3, 10)), &Interval::of(100.0))?;
/// assert_eq!(replica.find_optimum()?.error.to_decimal(15).unwrap(), "0.0619336373653472");
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replica<T, E = MatrixLaw> {
    curve: RateCurve<T, E>,
    rate: T,
    /// R less the information dimension.
    surplus: T,
}

/// The scalar channel that an estimator is equivalent to.
#[derive(Clone, Debug)]
pub struct State<T> {
    /// The error per entry, E.
    pub error: T,
    /// s, in units of the channel's scale.
    snr: T,
}

/// A solution of the replica equation.
#[derive(Clone, Debug)]
pub struct Solution<T> {
    /// Its error.
    pub state: State<T>,
    /// I(s) + ½∫₀^{βE} ℛ(−z) dz − sE/2, in nats. It may be infinite without noise.
    pub potential: T,
    /// Whether it attracts state evolution, as a local minimum of the potential does.
    pub is_stable: bool,
    /// Whether it has the least potential, or `None` if this precision cannot separate it from another.
    pub is_selected: Option<bool>,
}

impl<T: Real> State<T> {
    fn from_exact_recovery() -> Self {
        Self { error: T::of(0.0), snr: T::of(f64::INFINITY) }
    }

    fn hull(&self, other: &Self) -> Self {
        Self { error: self.error.hull(&other.error), snr: self.snr.hull(&other.snr) }
    }
}

impl<T: Real, E: Ensemble> Replica<T, E> {
    /// The limits for the entries of `channel`. An infinite `beta` stands for the limit β → ∞, taken after n → ∞.
    ///
    /// # Errors
    /// Unless R, and a finite β times the channel's scale, lie between 10⁻¹⁰⁰ and 10¹⁰⁰, and the ensemble has that rate.
    pub fn new(channel: ScalarChannel<T>, ensemble: E, rate: T, beta: &T) -> Result<Self> {
        crate::error::require_positive("rate", &rate)?;
        require_moderate("rate", &rate)?;
        ensemble.check_rate(&rate)?;
        Ok(Self::from_curve(RateCurve::new(channel, ensemble, beta)?, rate))
    }

    pub(super) fn from_curve(curve: RateCurve<T, E>, rate: T) -> Self {
        Self { surplus: rate.clone() - curve.channel.get_dimension(), curve, rate }
    }

    /// States that R equals p for Gaussian entries, which matters without noise, and which intervals cannot show.
    pub fn with_rate_at_dimension(self) -> Self {
        Self { surplus: T::of(0.0), ..self }
    }

    /// Every solution, by increasing error. This fails at a rate where two of them merge.
    pub fn list_solutions(&self) -> Result<Vec<Solution<T>>> {
        let (crossings, has_zero) = self.find_crossings()?;
        let roots: Vec<Root<T>> = crossings.iter().map(|crossing| self.polish(crossing)).try_collect()?;
        let potentials = roots.iter().map(|root| self.curve.compute_potential(&self.rate, root)).collect_vec();
        let is_selected = |index: usize| {
            let rivals = || (0..roots.len()).step_by(2).filter(|&other| other != index).map(|other| &potentials[other]);
            let is_beaten = has_zero || index % 2 == 1 || rivals().any(|rival| *rival < potentials[index]);
            let is_least = rivals().all(|rival| potentials[index] < *rival);
            if is_beaten { Some(false) } else { is_least.then_some(true) }
        };
        let describe = |index: usize| Solution {
            state: self.to_state(&roots[index]),
            potential: if self.curve.is_noiseless() { T::of(f64::INFINITY) } else { potentials[index].clone() },
            is_stable: index.is_multiple_of(2),
            is_selected: is_selected(index),
        };
        let zero = has_zero.then(|| Solution {
            state: State::from_exact_recovery(),
            potential: self.curve.channel.get_entropy(),
            is_stable: true,
            is_selected: Some(true),
        });
        Ok(zero.into_iter().chain((0..roots.len()).rev().map(describe)).collect())
    }

    /// The solution with the least potential, whose error is the MMSE. Where two tie, an interval spans both.
    pub fn find_optimum(&self) -> Result<State<T>> {
        if self.curve.is_noiseless() && self.surplus > 0.0 {
            return Ok(State::from_exact_recovery());
        }
        match &self.list_contenders()?[..] {
            [] => Ok(State::from_exact_recovery()),
            [only] => Ok(self.to_state(&self.polish(only)?)),
            several => Ok(self.find_least(several)?.0),
        }
    }

    /// The limit of I(X; Y | H)/n in nats: the least potential. Without noise it is the entropy of an entry.
    pub fn compute_information(&self) -> Result<T> {
        if self.curve.is_noiseless() {
            return Ok(self.curve.channel.get_entropy());
        }
        Ok(self.find_least(&self.list_contenders()?)?.1)
    }

    /// The state of AMP or VAMP at x̂ = 0, and after each iteration.
    ///
    /// Without noise, the error for an alphabet can fall as a tower of exponentials. The states end at exp(−10¹²).
    pub fn evolve_state(&self) -> impl Iterator<Item = State<T>> {
        let RateCurve { channel, ensemble, noise } = &self.curve;
        let iterate = move |variance: &T| {
            if *variance == 0.0 {
                return (State::from_exact_recovery(), variance.clone());
            }
            let Root { snr, load } = self.curve.evaluate_at(variance.recip());
            let error = load.clone() * variance;
            let next_variance = ensemble.propagate_error(&self.rate, noise, &error, &load);
            (State { error: error * channel.get_scale(), snr }, next_variance)
        };
        let get_next = move |(_, variance): &(State<T>, T)| {
            if !T::ENCLOSES || *variance == 0.0 {
                return Some(iterate(variance));
            }
            let is_in_range = variance.clone() * MAX_NOISELESS_EXPONENT > channel.get_decay_rate();
            // The iteration is monotone, so its ends give an enclosure that does not grow by dependence.
            let variance = variance.to_interval();
            (is_in_range || !self.curve.is_noiseless()).then(|| {
                let [low, high] = [variance.lower(), variance.upper()].map(|end| iterate(&T::from_interval(&end)));
                (low.0.hull(&high.0), low.1.hull(&high.1))
            })
        };
        let start = State { error: channel.get_power() * channel.get_scale(), snr: T::of(0.0) };
        let variance = ensemble.propagate_error(&self.rate, noise, &channel.get_power(), &T::of(0.0));
        std::iter::successors(Some((start, variance)), get_next).map(|(state, _)| state)
    }

    /// The limit of [state evolution](Self::evolve_state): the solution with the largest error.
    pub fn find_amp_limit(&self) -> Result<State<T>> {
        let is_at_rate = |peak: &f64| (self.curve.compute_rate(&T::of(*peak)) / &self.rate - 1.0).abs() < 1e-13;
        if self.curve.estimate_turning_points().transpose()?.is_some_and(|turns| turns.first().is_some_and(is_at_rate))
        {
            return Err(Error::not_converged("the rate is within 1e-13 of AMP's threshold, where the limit jumps"));
        }
        let first = self.find_crossings()?.0.first().map(|crossing| self.polish(crossing)).transpose()?;
        Ok(first.map_or_else(State::from_exact_recovery, |root| self.to_state(&root)))
    }

    /// The solutions by increasing s, which alternate between stable and unstable, and whether E = 0 is one more.
    fn find_crossings(&self) -> Result<(Vec<Crossing>, bool)> {
        if !self.curve.is_noiseless() {
            return Ok((self.curve.find_crossings(&self.rate, None)?, false));
        }
        let surplus = self.surplus.to_interval();
        let (last_snr, has_zero) = self.curve.search_tail(|snr, [lower, upper]| {
            (upper <= surplus || lower >= surplus).then(|| (snr, upper <= surplus))
        })?;
        Ok((self.curve.find_crossings(&self.rate, Some(last_snr))?, has_zero))
    }

    /// The stable solutions that no other beats by a clear margin, at a low precision.
    pub(super) fn list_contenders(&self) -> Result<Vec<Crossing>> {
        let (crossings, has_zero) = self.find_crossings()?;
        let mut stable = crossings.into_iter().step_by(2).filter(|_| !has_zero).collect_vec();
        if stable.len() > 1 {
            // Two solutions that nearly merge may resist polishing, but neither of them is then the one selected.
            let compute_potential = |crossing: &Crossing| {
                let root = with_precision(ROUGH_BITS, || self.polish(crossing)).or_else(|_| self.polish(crossing));
                let get_bracket = || crossing.bracket.as_ref().map_or(T::of(crossing.estimate), T::from_interval);
                let root = root.unwrap_or_else(|_| self.curve.evaluate_at(get_bracket()));
                with_precision(ROUGH_BITS, || self.curve.compute_potential(&self.rate, &root))
            };
            let potentials = stable.iter().map(compute_potential).collect_vec();
            let is_beaten = |own: &T| potentials.iter().any(|other| other.abs() * NEAR_TIE + other < *own);
            let mut beaten = potentials.iter().map(is_beaten);
            stable.retain(|_| beaten.next() == Some(false));
        }
        Ok(stable)
    }

    /// The solution with the least potential, among at least one, and that potential.
    fn find_least(&self, crossings: &[Crossing]) -> Result<(State<T>, T)> {
        let evaluate = |crossing| {
            let root = self.polish(crossing)?;
            Ok((self.to_state(&root), self.curve.compute_potential(&self.rate, &root)))
        };
        crossings[1..].iter().try_fold(evaluate(&crossings[0])?, |(best, least), crossing| {
            let (next, potential): (State<T>, T) = evaluate(crossing)?;
            let choose = |next: T, best: T| potential.if_below(&least, || next, || best);
            let state = State { error: choose(next.error, best.error), snr: choose(next.snr, best.snr) };
            Ok((state, potential.min(&least)))
        })
    }

    fn polish(&self, crossing: &Crossing) -> Result<Root<T>> {
        self.curve.polish_solution(&self.rate, crossing)
    }

    fn to_state(&self, Root { snr, load }: &Root<T>) -> State<T> {
        State { error: load.clone() / snr * self.curve.channel.get_scale(), snr: snr.clone() }
    }
}

impl<E: Ensemble> Replica<Interval, E> {
    /// The error of one of this model's states, which for an alphabet may be far below the range of an [`Interval`].
    pub fn enclose_error(&self, State { error, snr }: &State<Interval>) -> Scaled {
        let channel = &self.curve.channel;
        if *error != 0.0 && snr * channel.get_decay_rate() > 1e4 {
            &channel.enclose_mmse(snr) * &Scaled::from(channel.get_scale().clone())
        } else {
            error.clone().into()
        }
    }
}
