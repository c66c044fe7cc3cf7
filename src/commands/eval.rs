//! `eval`: a formula at any parameters, to any number of digits.

mod digits;
mod quantities;

use itertools::Itertools;

use self::quantities::Evaluator;
pub use self::quantities::{Layout, QUANTITIES, Quantity, UNDERFLOW_NOTE};
use super::sweep::Point;
use super::{Failure, Outcome, Row};

/// The significant digits of a value, unless others are asked for.
pub const DEFAULT_DIGITS: u32 = 15;
/// The most significant digits.
pub const MAX_DIGITS: u32 = 1000;

/// The quantity with this `name`.
pub fn find_quantity(name: &str) -> Outcome<&'static Quantity> {
    let found = QUANTITIES.iter().find(|quantity| quantity.name == name);
    found.ok_or_else(|| {
        let names = QUANTITIES.iter().map(|quantity| quantity.name).join(", ");
        Failure::Input(format!("there is no quantity {name:?}. The quantities are {names}"))
    })
}

impl Quantity {
    /// The rows at `point`, without its parameters. A failure names the point.
    pub fn evaluate_point(&self, point: &Point, digits: u32) -> Outcome<Vec<Row>> {
        self.evaluate.compute_rows(point, digits).map_err(|error| match error.into() {
            Failure::Computation(cause) => Failure::Computation(format!("at {}: {cause}", point.describe())),
            Failure::Input(cause) => Failure::Input(format!("{cause} (at {})", point.describe())),
        })
    }

    /// The rows that it has at one point.
    pub fn get_layout(&self) -> Layout {
        if let Evaluator::Multiple(layout, _) = self.evaluate { layout } else { Layout::Value }
    }

    /// The formula and its domain.
    pub fn describe(&self) -> String {
        format!("{}\n\nDomain: {}", self.formula, self.domain)
    }
}
