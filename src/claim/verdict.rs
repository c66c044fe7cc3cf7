//! What a check concludes, and on what grounds.

use std::fmt;

/// The outcome of a check, or of one comparison in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// No counterexample in the explored domain, and every control was refuted.
    Holds,
    /// There is a witness: parameters that meet the hypotheses, and both sides.
    Refuted,
    /// The precision or the sample was too small to decide, or a control is missing or survived.
    Undecided,
}

impl Verdict {
    /// The verdict on a relation that certainly `holds`, certainly `fails`, or neither.
    pub(super) fn decide(holds: bool, fails: bool) -> Self {
        match (holds, fails) {
            (_, true) => Self::Refuted,
            (true, _) => Self::Holds,
            _ => Self::Undecided,
        }
    }
}

/// What a verdict rests on, from the strongest kind to the weakest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Evidence {
    /// Integers or rationals.
    Exact,
    /// Outward-rounded intervals.
    Certified,
    /// Floating point.
    Numeric,
    /// Seeded Monte Carlo, with a false-alarm rate of 10⁻⁶ for a whole run.
    Statistical,
    /// A limit, followed along a growing sequence and compared with its predicted rate.
    Trend,
}

/// How much of a claim's domain is proved by machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scope {
    /// The whole statement, on all of its hypotheses.
    Domain,
    /// Some steps, or some boxes.
    Partial,
    /// None of it: the statement is sampled.
    Points,
}

/// What keeps a statement that holds from being proved on its whole domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Obstacle {
    /// It is about the law of a random matrix, a random signal or an estimator.
    Probability,
    /// It ranges over graphs, subsets, vectors, matrices or functions of any size.
    Structure,
    /// It sums over the points of an arbitrary alphabet.
    Alphabet,
    /// It involves the solution of an equation, or an optimum, that has no closed form.
    ImplicitSolution,
    /// It involves an integral that has no closed form, over an unbounded range of parameters.
    Integral,
    /// It fits the statement language, but the prover does not close it.
    ProverReach,
    /// It is about a figure, a table or a few named parameters, and is checked at those.
    Example,
}

impl Obstacle {
    /// What the statement is like, as a clause.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Probability => "it is about the law of a random matrix, a random signal or an estimator",
            Self::Structure => "it ranges over graphs, subsets, vectors, matrices or functions of any size",
            Self::Alphabet => "it sums over the points of an arbitrary alphabet",
            Self::ImplicitSolution => "it involves a root or an optimum that has no closed form",
            Self::Integral => "it involves an integral that has no closed form",
            Self::ProverReach => "it fits the statement language, but the prover does not close it",
            Self::Example => "it is about a figure, a table or a few named parameters",
        }
    }
}

/// How much a refutation matters. This is a judgement on the derivations, which no check computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The statement is a main result, or a lemma whose statement or proof fails where a theorem uses it, or a later
    /// conclusion needs its false form.
    Major,
    /// Any other error. Correcting it changes no other result.
    Slight,
}

/// What contradicts a refuted statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WitnessKind {
    /// Parameters that meet the hypotheses, at which the relation is false.
    Point,
    /// A sequence whose true limit contradicts the stated one.
    Sequence,
    /// A derivation, which the computed table only illustrates.
    Argument,
}

macro_rules! display_in_lowercase {
    ($($name:ty),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(&format!("{self:?}").to_lowercase())
            }
        }
    )*};
}

display_in_lowercase!(Verdict, Evidence, Scope, Severity, WitnessKind);
