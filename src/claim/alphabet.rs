//! The parameter `alphabet`, a finite set of non-zero numbers, and the scalars through which statements refer to it.

use itertools::Itertools;

use crate::numerics::Rational;

pub(super) const NAME: &str = "alphabet";
/// The least and the greatest magnitude, the size, the mean square, and the least and the greatest distance.
pub(super) const SCALARS: [&str; 6] = ["u_min", "u_max", "M", "power", "d_min", "d_max"];

pub(super) fn is_valid(points: &[Rational]) -> bool {
    !points.is_empty() && points.iter().all_unique() && points.iter().all(|point| *point != 0)
}

pub(super) fn derive_scalar(name: &str, points: &[Rational]) -> Option<Rational> {
    let magnitudes = points.iter().map(|point| point.clone().abs());
    let distances = points.iter().array_combinations().map(|[a, b]| Rational::from(a - b).abs());
    match name {
        "u_min" => magnitudes.min(),
        "u_max" => magnitudes.max(),
        "M" => Some(points.len().into()),
        "power" => Some(magnitudes.map(Rational::square).sum::<Rational>() / points.len().max(1)),
        "d_min" => Some(distances.min().unwrap_or_default()),
        "d_max" => Some(distances.max().unwrap_or_default()),
        _ => None,
    }
}

/// Quantifiers for the scalars that `text` mentions. Their ranges include the values for every alphabet.
pub(super) fn declare_scalars(text: &str) -> String {
    let words = text.split(|character: char| !character.is_alphanumeric() && !"_'".contains(character)).collect_vec();
    let select = |name, mentioned, otherwise| if words.contains(&name) { mentioned } else { otherwise };
    let declarations = [
        "u_min in (0, inf)".to_owned(),
        format!("u_max in {}, inf)", select("u_min", "[u_min", "(0")),
        "integer M in [1, inf)".to_owned(),
        format!("power in {}, {}", select("u_min", "[u_min^2", "(0"), select("u_max", "u_max^2]", "inf)")),
        format!("d_min in [0, {}", select("u_max", "2*u_max]", "inf)")),
        format!("d_max in [{}, {}", select("d_min", "d_min", "0"), select("u_max", "2*u_max]", "inf)")),
    ];
    let mentioned = SCALARS.iter().zip(declarations).filter(|(name, _)| words.contains(name));
    mentioned.map(|(_, declaration)| format!("for {declaration}; ")).collect()
}
