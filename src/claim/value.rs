//! One side of a comparison.

use std::fmt;

use super::Evidence;
use crate::expression::{Binder, Formula, Node};
use crate::numerics::statistics::{Mean, Proportion};
use crate::numerics::{BigFloat, Integer, Interval, Rational, Real, parse_number};

/// The most sampled values that a whole run may compare, if its false-alarm rate is to stay below 10⁻⁶.
pub const MAX_SAMPLED_VALUES: usize = 10_000;
/// The chance that the confidence interval of one sampled value misses: 6.5 standard errors for a large sample.
const ALARM_RATE: f64 = 1e-6 / MAX_SAMPLED_VALUES as f64;

/// A computed quantity. Its type decides its [`Evidence`], so a label cannot say more than the computation does.
///
/// | type | evidence |
/// |---|---|
/// | `bool`, integers, [`Rational`] | exact |
/// | [`Interval`] | certified |
/// | [`Formula`] | exact or certified, on the whole box of its variables |
/// | `f64`, [`BigFloat`] | numeric |
/// | [`Mean`], [`Proportion`] | statistical |
///
/// ```
/// use sparse_limits::claim::{Evidence, Value};
/// use sparse_limits::numerics::{Interval, Rational};
///
/// let values: [Value; 3] = [Rational::from((1, 3)).into(), Interval::pi().into(), 0.5.into()];
/// assert_eq!(values.each_ref().map(Value::evidence), [Evidence::Exact, Evidence::Certified, Evidence::Numeric]);
/// assert_eq!(values.map(|value| value.to_string()), ["1/3", "3.14159", "0.5"]);
/// ```
#[derive(Clone, Debug)]
pub struct Value {
    kind: Kind,
    /// Where the true value lies: an enclosure, a confidence interval, or a rounded value with room for its rounding.
    pub(super) range: Interval,
}

#[derive(Clone, Debug)]
enum Kind {
    Truth(bool),
    Exact(Rational),
    Enclosed,
    Varying(Formula),
    Rounded(Interval),
    Mean(Mean),
    Proportion(Proportion),
    /// Another value, moved by a known amount. It keeps that value's evidence.
    Shifted {
        centre: Interval,
        evidence: Evidence,
    },
    /// The limit of a sequence, and the terms that were seen to approach it. A certified limit has no terms.
    Limit(Box<Value>, Vec<Term>),
}

/// One term of a sequence whose limit is claimed.
///
/// ```
/// use sparse_limits::claim::{Claim, Evidence, Options, Term, Verdict};
///
/// let claim = Claim::new("mine/e", "Compound interest").check(|check| {
///     let terms = [10.0f64, 100.0, 1000.0].map(|n| Term::new(n, (1.0 + 1.0 / n).powf(n), 1.0 / n));
///     check.tends_to("(1 + 1/n)ⁿ → e", terms.into(), std::f64::consts::E).control("3 for e", 3);
///     Ok(())
/// });
/// let report = claim.run(Options::default());
/// assert_eq!((report.verdict, report.evidence), (Verdict::Holds, Evidence::Trend));
/// ```
#[derive(Clone, Debug)]
pub struct Term {
    pub(super) size: String,
    pub(super) value: Value,
    pub(super) rate: Interval,
}

impl Term {
    /// The `value` at the given `size`, whose distance from the limit is predicted to be of the order of `rate`.
    pub fn new(size: impl ToString, value: impl Into<Value>, rate: impl Real) -> Self {
        Self { size: size.to_string(), value: value.into(), rate: rate.to_interval() }
    }
}

impl Value {
    /// The kind of evidence that this value is.
    pub fn evidence(&self) -> Evidence {
        match self.kind {
            Kind::Truth(_) | Kind::Exact(_) | Kind::Varying(_) => Evidence::Exact,
            Kind::Enclosed => Evidence::Certified,
            Kind::Rounded(_) => Evidence::Numeric,
            Kind::Mean(_) | Kind::Proportion(_) => Evidence::Statistical,
            Kind::Shifted { evidence, .. } => evidence,
            Kind::Limit(ref value, ref terms) if terms.is_empty() => value.evidence().max(Evidence::Certified),
            Kind::Limit(..) => Evidence::Trend,
        }
    }

    /// The certified limit of `body` as its only `variable` tends to infinity. It may be infinite, and is undefined if the
    /// prover does not find it.
    ///
    /// ```
    /// use sparse_limits::claim::{Evidence, Value};
    /// use sparse_limits::{expression::variables, numerics::Real};
    ///
    /// let [n] = variables(["n in [1, ∞)"])?;
    /// let limit = Value::certify_limit(&n, n.recip().ln_1p() * &n);
    /// assert_eq!((limit.to_string().as_str(), limit.evidence()), ("1", Evidence::Certified));
    /// assert!(limit.is_limit());
    /// # Ok::<(), sparse_limits::Error>(())
    /// ```
    pub fn certify_limit(variable: &Formula, body: Formula) -> Self {
        let find_limit = || {
            let Node::Variable(variable) = variable.node() else { return None };
            let limit = Formula::from(Node::Bind(Binder::Limit, variable.clone(), vec![Node::Infinity.into(), body]));
            (!limit.has_variables()).then(|| limit.evaluate_at(&[]))?
        };
        find_limit().map_or_else(|| Interval::undefined().into(), Self::from).into_limit(Vec::new())
    }

    /// Whether this is the limit of a sequence.
    pub fn is_limit(&self) -> bool {
        self.limit_terms().is_some()
    }

    pub(super) fn limit_terms(&self) -> Option<&[Term]> {
        if let Kind::Limit(_, terms) = &self.kind { Some(terms) } else { None }
    }

    /// The evidence of the number itself, which decides how it is compared.
    pub(super) fn arithmetic(&self) -> Evidence {
        if let Kind::Limit(value, _) = &self.kind { value.evidence() } else { self.evidence() }
    }

    pub(super) fn is_sampled(&self) -> bool {
        self.arithmetic() == Evidence::Statistical
    }

    pub(super) fn is_truth_value(&self) -> bool {
        matches!(self.kind, Kind::Truth(_))
    }

    pub(super) fn into_limit(self, terms: Vec<Term>) -> Self {
        Self { range: self.range.clone(), kind: Kind::Limit(Box::new(self), terms) }
    }

    pub(super) fn shift_by(&self, change: &Interval) -> Self {
        let kind = Kind::Shifted { centre: self.centre() + change, evidence: self.arithmetic() };
        Self { kind, range: &self.range + change }
    }

    pub(super) fn as_exact(&self) -> Option<&Rational> {
        match &self.kind {
            Kind::Exact(value) => Some(value),
            Kind::Limit(value, _) => value.as_exact(),
            _ => None,
        }
    }

    pub(super) fn varies(&self) -> bool {
        matches!(self.kind, Kind::Varying(_))
    }

    pub(super) fn to_formula(&self) -> Formula {
        match &self.kind {
            Kind::Varying(formula) => formula.clone(),
            Kind::Exact(value) => Formula::exact(value),
            _ => Formula::from_interval(&self.range),
        }
    }

    fn of_formula(formula: Formula) -> Self {
        if formula.has_variables() {
            Self { range: formula.to_interval(), kind: Kind::Varying(formula) }
        } else {
            formula.to_rational().map_or_else(|| formula.to_interval().into(), Self::from)
        }
    }

    /// The value as it was computed, without the room for rounding or sampling error.
    pub(super) fn centre(&self) -> Interval {
        match &self.kind {
            Kind::Rounded(centre) | Kind::Shifted { centre, .. } => centre.clone(),
            Kind::Limit(value, _) => value.centre(),
            Kind::Mean(mean) => Interval::of(mean.value()),
            Kind::Proportion(proportion) => Interval::of(proportion.value()),
            _ => self.range.clone(),
        }
    }

    /// A floating-point result is trusted to 70% of its bits, so rounding alone refutes nothing.
    fn rounded<T: Real>(value: &T) -> Self {
        let point = value.to_interval();
        let rounding_error = &point * Interval::of(0.5).powi((T::precision() * 7 / 10) as i32);
        Self {
            range: if point.is_finite() { point.widened(&rounding_error) } else { point.clone() },
            kind: Kind::Rounded(point),
        }
    }

    fn sampled(kind: Kind, (lower, upper): (f64, f64)) -> Self {
        Self { kind, range: Interval::of(lower).hull(&Interval::of(upper)) }
    }
}

macro_rules! convert {
    ($(|$value:ident: $($source:ty),+| $conversion:expr;)*) => {$($(
        impl From<$source> for Value {
            fn from($value: $source) -> Self {
                $conversion
            }
        }

        impl From<&$source> for Value {
            fn from(value: &$source) -> Self {
                <$source>::clone(value).into()
            }
        }
    )+)*};
}

convert! {
    |truth: bool| Self { kind: Kind::Truth(truth), range: Interval::of(truth.into()) };
    |whole: i32, u32, i64, u64, usize, Integer| Rational::from(whole).into();
    |ratio: Rational| Self { range: Interval::exact(&ratio), kind: Kind::Exact(ratio) };
    |range: Interval| Self { kind: Kind::Enclosed, range };
    |formula: Formula| Self::of_formula(formula);
    |float: f64, BigFloat| Self::rounded(&float);
    |mean: Mean| Self::sampled(Kind::Mean(mean), mean.confidence_interval(ALARM_RATE));
    |share: Proportion| Self::sampled(Kind::Proportion(share), share.confidence_interval(ALARM_RATE));
}

/// Shows only digits that are the same on any processor. The format's precision applies to exact and certified values.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            Kind::Truth(truth) => write!(formatter, "{truth}"),
            Kind::Exact(value) => match [format!("{:.15}", self.range), value.to_string()] {
                [decimal, _] if parse_number(&decimal).as_ref() == Ok(value) => write!(formatter, "{decimal}"),
                [_, fraction] if fraction.len() <= 15 => write!(formatter, "{fraction}"),
                _ => self.range.fmt(formatter),
            },
            Kind::Enclosed | Kind::Varying(_) | Kind::Shifted { .. } => self.range.fmt(formatter),
            Kind::Limit(value, _) => value.fmt(formatter),
            Kind::Rounded(point) => write!(formatter, "{point}"),
            Kind::Mean(mean) => write!(formatter, "{mean}"),
            Kind::Proportion(share) => write!(formatter, "{} ({} of {})", self.centre(), share.hits, share.trials),
        }
    }
}
