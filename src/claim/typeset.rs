//! Computed values as TeX: the cases and sides of comparisons, and the sentence for a witness.

use std::cmp::Reverse;

use itertools::Itertools;

use super::symbols::substitute_symbols;
use super::{Claim, Comparison, Point, Report, Text};
use crate::expression::typeset_name;

/// The significant digits that are tried for the sides of a witness, until the sides differ.
const DIGIT_COUNTS: [usize; 3] = [6, 12, 20];

impl Claim {
    /// Its [`counterexample`](Self::counterexample) with the values of the witness of `report`, as markup for [`Text`].
    ///
    /// ```
    /// use sparse_limits::claim::{Claim, Options};
    ///
    /// let claim = Claim::new("mine/root", "A root")
    ///     .asserts("for x in (0, 1); sqrt(x) <= x")
    ///     .at_cases("x = 1e-10")
    ///     .counterexample("At $x = @x$ the root is $@left$.");
    /// let sentence = claim.fill_counterexample(&claim.run(Options::default())).unwrap();
    /// assert_eq!(sentence, "At $x = 10^{-10}$ the root is $10^{-5}$.");
    /// ```
    pub fn fill_counterexample(&self, report: &Report) -> Option<String> {
        let (_, witness) = report.witness().filter(|_| !self.counterexample.is_empty())?;
        let centres = [witness.left.centre(), witness.right.centre()];
        let are_distinct = |digits: &usize| !centres.iter().map(|centre| format!("{centre:.digits$}")).all_equal();
        let digits = DIGIT_COUNTS.into_iter().find(are_distinct).unwrap_or(DIGIT_COUNTS[0]);
        let sides = [&witness.left, &witness.right].map(|side| format!("{side:.digits$}"));
        let arguments = witness.point.iter().flat_map(list_arguments).map(|(name, _, value)| (name, value));
        let values = ["left", "right"].into_iter().zip(sides).chain(arguments);
        let longest_first = values.sorted_by_key(|(name, _)| Reverse(name.len()));
        Some(longest_first.fold(self.counterexample.to_owned(), |sentence, (name, value)| {
            sentence.replace(&format!("@{name}"), &typeset_value(&value))
        }))
    }
}

impl Comparison {
    /// Its case, with the leading parameters as formulas.
    pub(crate) fn typeset_case(&self) -> Text {
        let arguments = self.point.iter().flat_map(list_arguments).collect_vec();
        let (mut formulas, mut rest) = (Vec::new(), self.case.as_str());
        while let Some((name, value, after)) = arguments
            .iter()
            .find_map(|(name, plain, value)| Some((name, value, rest.trim_start_matches(", ").strip_prefix(plain)?)))
        {
            formulas.push(format!("${} = {}$", substitute_symbols(typeset_name(name)), typeset_value(value)));
            rest = after;
        }
        Text::new(formulas.join(", ") + rest)
    }

    /// Its left and right side as formulas.
    pub(crate) fn typeset_sides(&self) -> [Text; 2] {
        [&self.left, &self.right].map(|side| Text::new(format!("${}$", typeset_value(&side.to_string()))))
    }
}

/// The name of each parameter of `point`, the text `symbol = value` that the point prints for it, and that value.
fn list_arguments(point: &Point) -> impl Iterator<Item = (&str, String, String)> {
    point.iter().map(|(name, argument)| {
        let plain = Point::from_iter([(name, argument.clone())]).to_string();
        let value = plain.split_once(" = ").unwrap_or_default().1.to_owned();
        (name, plain, value)
    })
}

/// The TeX for `text`, which a [`Value`](super::Value) or a [`Point`] has printed.
pub(super) fn typeset_value(text: &str) -> String {
    let tokens = text.chars().chunk_by(|character| character.is_alphanumeric() || ".^-_".contains(*character));
    let typeset_token = |token: String| {
        let is_number = token.trim_start_matches('-').starts_with(|character: char| character.is_ascii_digit());
        match (token.split_once('e'), token.split_once('^')) {
            _ if token == "dB" => r"\text{ dB}".into(),
            _ if token == "of" => r"\text{ of }".into(),
            _ if token.starts_with(char::is_alphabetic) => format!(r"\text{{{}}}", token.replace('_', " ")),
            (Some(("1", exponent)), _) if is_number => format!("10^{{{exponent}}}"),
            (Some((mantissa, exponent)), _) if is_number => format!(r"{{{mantissa} \times 10^{{{exponent}}}}}"),
            (_, Some((base, exponent))) => format!("{base}^{{{exponent}}}"),
            _ => token.replace('{', r"\{").replace('}', r"\}").replace('∞', r"\infty").replace('±', r"\pm"),
        }
    };
    tokens.into_iter().map(|(_, token)| typeset_token(token.collect())).collect()
}

#[cfg(test)]
mod tests {
    use super::typeset_value;
    use crate::claim::{Claim, Options};

    #[test]
    fn printed_values_become_tex() {
        for (text, expected) in [
            ("-1.2e-5", r"{-1.2 \times 10^{-5}}"),
            ("2^1000", "2^{1000}"),
            ("{1, -2}", r"\{1, -2\}"),
            ("-∞", r"-\infty"),
            ("0.5 ± 1e-4", r"0.5 \pm 10^{-4}"),
            ("20 dB", r"20 \text{ dB}"),
            ("true", r"\text{true}"),
        ] {
            assert_eq!(typeset_value(text), expected);
        }
    }

    #[test]
    fn counterexample_takes_longest_name_and_enough_digits() {
        let claim = Claim::new("mine/close", "Close sides")
            .asserts("for w in (0, 9); for w' in (0, 9); pi*w' <= w")
            .at_cases("w = 3.1415925; w' = 1")
            .counterexample("$@w'$, $@w$: $@left > @right$");
        let sentence = claim.fill_counterexample(&claim.run(Options::default())).unwrap();
        assert_eq!(sentence, "$1$, $3.1415925$: $3.14159265359 > 3.1415925$");
    }
}
