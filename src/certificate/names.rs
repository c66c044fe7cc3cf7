//! Identifiers that are valid, distinct and free in both Python and Coq.

use std::collections::HashSet;

use crate::expression::find_greek_name;

/// Keywords of either language, and the names that a certificate uses after its first definition.
const RESERVED: &str = "False None True and as assert async await break class continue def del elif else except finally \
    for from global if import in is lambda nonlocal not or pass raise return try while with yield I O l \
    abs all bool int isinstance len list print range str sum sys tuple acb arb ctx fmpq fmpz prod suppress Callable \
    ArithmeticError Real ball require power integers integral holds_on total \
    Axiom CoFixpoint Definition Eval Fixpoint Hypothesis Inline Parameter Prop SProp Set Theorem Type Variable \
    at by cofix end exists exists2 fix forall fun let match mod of struct then using where IF \
    Z IZR PI Rabs RInt Rpower Zfloor powerRZ real every product certificate defined hypotheses \
    exp ln sqrt sin cos atan sinh cosh tanh floor lgamma factorial binomial phi Q minimum maximum";

#[derive(Default)]
pub(super) struct Names(HashSet<String>);

impl Names {
    /// An ASCII identifier like `name` that has not been returned before.
    pub fn create(&mut self, name: &str) -> String {
        let transliterate = |character: char| match character {
            '\'' => "_prime".into(),
            '₀'..='₉' => (character as u32 - '₀' as u32).to_string(),
            _ if character.is_ascii_alphanumeric() || character == '_' => character.to_string(),
            _ => find_greek_name(character).map_or_else(|| format!("u{:x}", character as u32), String::from),
        };
        let stem: String = name.chars().map(transliterate).collect();
        let candidates = [stem.clone(), format!("{stem}_")].into_iter().chain((2..).map(|i| format!("{stem}_{i}")));
        candidates
            .filter(|candidate| RESERVED.split_whitespace().all(|reserved| reserved != candidate))
            .find(|candidate| self.0.insert(candidate.clone()))
            .expect("there are infinitely many candidates")
    }
}
