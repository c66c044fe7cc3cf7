//! The witness of a refuted claim, declared for the outside checkers.

use itertools::Itertools;

use super::dry_run::enclose_at_lower_ends;
use super::{Certified, Checker, Goal, NoCertificate, refuse};
use crate::expression::{Library, Statement};
use crate::numerics::Interval;

/// A witness as a statement: `let` for its parameters and definitions, `assume` for the hypotheses, and last the
/// relation that the claim implies and that is false.
///
/// Each clause starts a line, and a `#` comment on that line goes into the certificate. A sequence has one `for` clause,
/// such as h = 1/n, whose range starts at the limit. The relation must then be false on the whole range.
///
/// ```
/// use sparse_limits::certificate::{Checker, Witness};
///
/// let witness = Witness::new("n² < 2ⁿ for all n ≥ 1.", "let n = 3\nassume n >= 1\nn^2 < 2^n");
/// assert!(witness.certify("mine/growth", Checker::Arb)?.contains("require(lhs >= rhs"));
/// assert!(witness.enclose_definition("rhs").is_some_and(|value| value == 8.0));
/// # Ok::<(), sparse_limits::certificate::NoCertificate>(())
/// ```
#[derive(Clone, Debug)]
pub struct Witness {
    printed: &'static str,
    /// The step of our derivation that no checker sees. It is empty if there is none.
    pub reduction: &'static str,
    /// The statement for each checker, or why it has none.
    arb: Result<String, &'static str>,
    coq: Result<String, &'static str>,
    program: String,
}

impl Witness {
    /// A witness against what is `printed`, with the same `text` for both checkers.
    pub fn new(printed: &'static str, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { printed, reduction: "", arb: Ok(text.clone()), coq: Ok(text), program: String::new() }
    }

    /// A witness that neither checker can confirm, for the given `reason`.
    pub fn without_certificate(reason: &'static str) -> Self {
        Self { arb: Err(reason), coq: Err(reason), ..Self::new("", "") }
    }

    /// Sets the step of our derivation that leads from the printed statement to the relation.
    pub fn reduction(self, reduction: &'static str) -> Self {
        Self { reduction, ..self }
    }

    /// Gives Coq a cheaper `text` at the same parameters.
    pub fn coq_text(self, text: impl Into<String>) -> Self {
        Self { coq: Ok(text.into()), ..self }
    }

    /// Computes the sides with a Python `program` that assigns `lhs` and `rhs`, so Coq has none, for the given `reason`.
    ///
    /// The sides in the text are then the suite's values, and the script also requires that it agrees with them.
    pub fn program(self, program: impl Into<String>, reason: &'static str) -> Self {
        Self { program: program.into(), coq: Err(reason), ..self }
    }

    /// The statement for `checker`, or why it has none.
    pub fn get_text(&self, checker: Checker) -> Result<&str, &'static str> {
        let text = if checker == Checker::Arb { &self.arb } else { &self.coq };
        text.as_deref().map_err(|reason| *reason)
    }

    /// The goal with the relation as it is printed.
    fn create_goal(&self, checker: Checker) -> Certified<Goal> {
        let text = self.get_text(checker).or_else(refuse)?;
        let statement =
            Statement::parse(text, &Library::default()).map_err(|error| NoCertificate(error.to_string()))?;
        let is_clause =
            |line: &&str| ["for ", "let ", "assume "].iter().any(|word| line.trim_start().starts_with(word));
        let get_comment = |line: &str| line.split_once('#').map_or("", |(_, comment)| comment.trim()).to_owned();
        let mut goal = Goal::new(&statement, &[], &text.lines().filter(is_clause).map(get_comment).collect_vec())?;
        goal.program.clone_from(&self.program);
        Ok(goal)
    }

    /// The relation as it is printed, such as `<=`.
    pub fn get_relation(&self) -> Option<String> {
        Some(self.create_goal(Checker::Arb).ok()?.conclusion.relations[0].to_string())
    }

    /// The value of the definition `name` in the Arb certificate, at the limit if it is a sequence. The sides are `lhs`
    /// and `rhs`.
    pub fn enclose_definition(&self, name: &str) -> Option<Interval> {
        let goal = self.create_goal(Checker::Arb).ok()?;
        enclose_at_lower_ends(&goal, goal.definitions.iter().find(|definition| definition.to_string() == name)?)
    }

    /// The certificate for `checker`. Its header names the claim as `title`.
    pub fn certify(&self, title: &str, checker: Checker) -> Certified<String> {
        let mut goal = self.create_goal(checker)?;
        let [left, right] = [0, 1].map(|index| enclose_at_lower_ends(&goal, &goal.conclusion.sides[index]));
        let printed = goal.conclusion.relations[0];
        let negation = printed.negate(left < right);
        goal.conclusion.relations[0] = negation;
        let scope = goal.ranges.iter().map(|range| format!(" for every {} in its range", range.variable.name()));
        let reduction = if self.reduction.is_empty() { "No step of our derivation is needed." } else { self.reduction };
        let header = [
            format!("Refutes {title}."),
            format!("As printed: {}", self.printed),
            format!(
                "Checked: the hypotheses, and lhs {negation} rhs{}, where the statement needs lhs {printed} rhs.",
                scope.format("")
            ),
            format!("Not checked: that the definitions are the paper's. {reduction}"),
        ];
        checker.print(&goal, &header)
    }
}
