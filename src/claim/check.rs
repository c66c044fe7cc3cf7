//! The interface through which a check states its comparisons.

use std::panic::Location;

use rand::Rng;

use super::relation::{Relation, Ties};
use super::{Comparison, Point, Report, Step, Table, Term, Value, Verdict, trend};
use crate::error::{Error, Result};
use crate::numerics::random::{Stream, stream};
use crate::numerics::statistics::Mean;
use crate::numerics::{Interval, Real};

/// Computes and compares both sides at one point.
pub type PointCheck = fn(&mut Check, &Point) -> Result<()>;

/// How claims are run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether to gather the heavier evidence too.
    pub full: bool,
    /// The seed of every random draw.
    pub seed: u64,
}

const DEFAULT_CASE: &str = "the one case";

/// Collects the comparisons of one claim.
///
/// Each comparison names its step, and puts the independently computed side on the left and the side that the statement
/// gives on the right. With a sampled side, an inequality or a margin holds or fails only if the whole confidence
/// interval does, and an equality holds only if a [control](Compared::control) names a rival that it refutes. Sides that
/// are a [`Formula`](crate::expression::Formula) are compared on the whole box of their variables.
///
/// ```
/// use sparse_limits::claim::{Claim, Options, Table, Verdict};
/// use sparse_limits::numerics::{Interval, Real};
///
/// let claim = Claim::new("mine/root", "The square root of 2").check(|check| {
///     let root = Interval::of(2.0).sqrt();
///     check.at("x = √2").equal("x² = 2", root.square(), 2).control("3 for 2", 3);
///     check.above("x > 1", &root, 1);
///     check.below("x < 2", &root, 2);
///     check.at_least("x ≥ 1", &root, 1);
///     check.at_most("x ≤ 2", &root, 2);
///     check.at_least_or_tied("x² ≥ 2", root.square(), 2);
///     check.at_most_or_tied("x² ≤ 2", root.square(), 2);
///     check.agree("x ≈ 99/70", &root, 99.0 / 70.0, 4);
///     check.within("|x − 7/5| ≤ 1/5²", &root, 1.4, 0.04);
///     check.table(Table::new("Convergents", ["7/5", "99/70"]));
///     Ok(())
/// });
/// assert_eq!(claim.run(Options::default()).verdict, Verdict::Holds);
/// ```
#[derive(Clone, Debug)]
pub struct Check {
    options: Options,
    seeds: Stream,
    /// The label and the values of the parameters, while a check of a point runs.
    point: Option<(String, Point)>,
    case: String,
    report: Report,
}

/// A comparison just made, to which controls can be added.
#[derive(Debug)]
pub struct Compared<'a> {
    step: &'a mut Step,
    case: &'a str,
    left: Value,
    relation: Relation,
}

macro_rules! relations {
    ($($(#[$doc:meta])* $method:ident => $relation:expr;)*) => {$(
        $(#[$doc])*
        #[track_caller]
        pub fn $method(&mut self, step: &str, left: impl Into<Value>, right: impl Into<Value>) -> Compared<'_> {
            self.compare(step, left.into(), $relation, right.into())
        }
    )*};
}

impl Check {
    pub(super) fn new(id: &str, options: Options) -> Self {
        let id_hash = id.bytes().fold(0, |hash: u64, byte| stream(hash, byte.into()).next_u64());
        let seeds = stream(options.seed, id_hash);
        Self { options, seeds, point: None, case: DEFAULT_CASE.into(), report: Report::create_empty() }
    }

    pub(super) fn finish(self, failure: Option<Error>) -> Report {
        self.report.conclude(failure)
    }

    pub(super) fn run_at(&mut self, label: &str, point: &Point, run: PointCheck) -> Result<()> {
        (self.point, self.case) = (Some((label.to_owned(), point.clone())), label.to_owned());
        let result = run(self, point);
        (self.point, self.case) = (None, DEFAULT_CASE.into());
        result
    }

    pub(super) fn find_or_add_step(&mut self, name: &str, location: &'static Location<'static>) -> &mut Step {
        self.report.find_or_add_step(name, location)
    }

    /// A hypothesis that only Rust can test. It fails at a point that does not meet it, which is then inapplicable.
    pub fn assume(&mut self, is_met: bool, hypothesis: &str) -> Result<()> {
        if !is_met {
            self.report.unmet_hypothesis = Some(hypothesis.to_owned());
            return Err(Error::invalid(
                "the case",
                format!("{} does not meet the hypothesis “{hypothesis}”", self.case),
            ));
        }
        Ok(())
    }

    /// Says that the comparisons at this point can refute the statement, but do not establish it by passing.
    pub fn mark_inconclusive(&mut self, reason: &str) {
        self.report.inconclusive_reason = Some(reason.to_owned());
    }

    /// Whether the run gathers the heavier evidence.
    pub fn full(&self) -> bool {
        self.options.full
    }

    /// `usual`, or `full` when the run gathers the heavier evidence.
    pub fn effort<T>(&self, usual: T, full: T) -> T {
        if self.full() { full } else { usual }
    }

    /// A fresh seed, which depends on the run's seed, the claim's id and the seeds taken before.
    pub fn seed(&mut self) -> u64 {
        self.report.is_random = true;
        self.seeds.next_u64()
    }

    /// A fresh random stream.
    pub fn stream(&mut self) -> Stream {
        stream(self.seed(), 0)
    }

    /// The means of the quantities that `trial` draws, over independent trials.
    ///
    /// ```
    /// use sparse_limits::claim::{Claim, Options, Verdict};
    /// use sparse_limits::numerics::random::normal;
    ///
    /// let claim = Claim::new("mine/variance", "The variance of a standard normal").check(|check| {
    ///     let [square] = check.sample(check.effort(10_000, 1_000_000), |stream| [normal(stream).powi(2)]);
    ///     check.equal("E Z² = 1", square, 1).control("2 for 1", 2);
    ///     assert!(!check.full() && check.seed() != check.seed() && check.stream() != check.stream());
    ///     Ok(())
    /// });
    /// assert_eq!(claim.run(Options { full: false, seed: 7 }).verdict, Verdict::Holds);
    /// ```
    pub fn sample<const N: usize>(
        &mut self,
        trials: usize,
        mut trial: impl FnMut(&mut Stream) -> [f64; N],
    ) -> [Mean; N] {
        let (mut stream, mut means) = (self.stream(), [Mean::default(); N]);
        for _ in 0..trials {
            means.iter_mut().zip(trial(&mut stream)).for_each(|(mean, sample)| mean.add(sample));
        }
        means
    }

    /// Names the case of the comparisons that follow. In the check of a point, `case` is appended to the parameters.
    pub fn at(&mut self, case: impl ToString) -> &mut Self {
        let case = case.to_string();
        self.case = match &self.point {
            Some((label, _)) if case.is_empty() => label.clone(),
            Some((label, _)) => format!("{label}; {case}"),
            None => case,
        };
        self
    }

    /// Adds a table of the check's own to the report. In the check of a point, the rows of all cases form one table.
    pub fn table(&mut self, table: Table) {
        let mut earlier = self.report.tables.iter_mut().filter(|_| self.point.is_some());
        let unmerged = earlier.try_fold(table, |table, earlier| earlier.merge(table));
        self.report.tables.extend(unmerged);
    }

    relations! {
        /// left = right: exactly for exact sides, to 25 digits for enclosures, to 9 digits in floating point, and within
        /// the confidence interval of a sample.
        equal => Relation::Equal;
        /// left ≤ right.
        at_most => Relation::Order { at_most: true, ties: Ties::Allowed };
        /// left ≥ right.
        at_least => Relation::Order { at_most: false, ties: Ties::Allowed };
        /// left < right.
        below => Relation::Order { at_most: true, ties: Ties::Excluded };
        /// left > right.
        above => Relation::Order { at_most: false, ties: Ties::Excluded };
        /// left ≤ right, for a bound that is attained. No precision orders equal enclosures, so [`equal`](Self::equal)
        /// sides pass too.
        at_most_or_tied => Relation::Order { at_most: true, ties: Ties::Expected };
        /// left ≥ right, as in [`at_most_or_tied`](Self::at_most_or_tied).
        at_least_or_tied => Relation::Order { at_most: false, ties: Ties::Expected };
    }

    /// left = right to the given significant digits.
    #[track_caller]
    pub fn agree(&mut self, step: &str, left: impl Into<Value>, right: impl Into<Value>, digits: u32) -> Compared<'_> {
        self.compare(step, left.into(), Relation::Agrees { digits }, right.into())
    }

    /// |left − right| ≤ margin, for a margin that is derived and not tuned.
    #[track_caller]
    pub fn within(
        &mut self,
        step: &str,
        left: impl Into<Value>,
        right: impl Into<Value>,
        margin: impl Real,
    ) -> Compared<'_> {
        self.compare(step, left.into(), Relation::Within { margin: margin.to_interval() }, right.into())
    }

    /// The terms approach `limit` at their predicted rate, or faster. The report gains a table with the measured rate.
    ///
    /// The first two terms fix the constant C in error ≤ C · rate, and the last must meet that bound with 2C. The rate
    /// must fall by a factor of 4 or more between them, or the comparison is undecided.
    #[track_caller]
    pub fn tends_to(&mut self, step: &str, terms: Vec<Term>, limit: impl Into<Value>) -> Compared<'_> {
        let (last, limit) = (terms.last().map_or(f64::NAN.into(), |term| term.value.clone()), limit.into());
        self.add_trend_table(step, &terms, &limit);
        self.compare(step, last, Relation::TendsTo(terms), limit)
    }

    /// `true_limit`, as a side for a comparison with the stated limit, if the terms approach it by the rule of
    /// [`tends_to`](Self::tends_to). Otherwise the value is undefined. For an infinite limit the error is 1/term.
    /// Sampled terms must also reject the stated limit, or that comparison is undecided.
    ///
    /// ```
    /// use sparse_limits::claim::{Claim, Options, Term, Verdict};
    ///
    /// let claim = Claim::new("mine/ratio", "n/(n + 1) tends to 0").check(|check| {
    ///     let terms = [10.0, 100.0, 1000.0].map(|n| Term::new(n, n / (n + 1.0), 1.0 / n));
    ///     let limit = check.limit_of("n/(n + 1)", terms.into(), 1);
    ///     check.equal("n/(n + 1) → 0", limit, 0);
    ///     Ok(())
    /// });
    /// let report = claim.run(Options::default());
    /// assert!(report.verdict == Verdict::Refuted && report.witness().unwrap().1.left.is_limit());
    /// ```
    pub fn limit_of(&mut self, title: &str, terms: Vec<Term>, true_limit: impl Into<Value>) -> Value {
        let limit = true_limit.into();
        self.add_trend_table(&format!("{title} → {limit}"), &terms, &limit);
        let converges = trend::judge(&terms, &limit) == Verdict::Holds;
        if converges { limit } else { Interval::undefined().into() }.into_limit(terms)
    }

    fn add_trend_table(&mut self, title: &str, terms: &[Term], limit: &Value) {
        self.report.tables.push(trend::table(&format!("{title}, at {}", self.case), terms, limit));
    }

    #[track_caller]
    fn compare(&mut self, name: &str, left: Value, relation: Relation, right: Value) -> Compared<'_> {
        let step = self.report.find_or_add_step(name, Location::caller());
        let point = self.point.as_ref().map(|(_, point)| point.clone());
        step.requires_rival |= relation.requires_rival(&left, &right);
        step.add_comparison(Comparison { point, ..relation.compare(&self.case, left.clone(), right) }, Some(&relation));
        Compared { step, case: &self.case, left, relation }
    }
}

impl Compared<'_> {
    /// Repeats the comparison with a slightly `wrong` right side. The claim holds only if some case refutes it.
    pub fn control(self, name: &str, wrong: impl Into<Value>) -> Self {
        self.step.run_control(name, || [self.relation.compare(self.case, self.left.clone(), wrong.into())]);
        self
    }
}
