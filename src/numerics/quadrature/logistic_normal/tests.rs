//! Each rule against the other, against mpmath, and against its own error bound.

use itertools::iproduct;

use super::*;
use crate::numerics::{Interval, with_precision};

fn log_odds<T: Real>(gain: f64, threshold: f64) -> LogOdds<T> {
    LogOdds { gain: T::of(gain), threshold: T::of(threshold) }
}

/// Z²K, which is at most 8(1 + |z|²).
fn moment<T: Real>(z_squared: &T, odds: T) -> [T; 1] {
    let [present, _] = chances(odds);
    [present * z_squared]
}

#[test]
fn each_rule_encloses_the_other_as_narrowly_as_it_was_asked_to() {
    for (gain, threshold) in iproduct!([1e-9, 0.03, 0.5, 3.0], [-40.0, -1.0, 0.0, 3.4, 35.0]) {
        let law = log_odds::<Interval>(gain, threshold);
        let [truth] = EvenRule::new(&law, 8.0, 70.0).mean(moment);
        for nats in [10.0, 60.0] {
            let [even] = EvenRule::new(&law, 8.0, nats).mean(moment);
            assert!(even.contains(&truth) && (even.width().ln() + nats - LN_2).abs() < 0.01, "{gain}, {threshold}");
            // Far below a negative threshold, the even rule is always the one chosen.
            if threshold > -100.0 * gain {
                let [stretched] = StretchedRule::new(&law, 8.0, nats).mean(moment);
                assert!(stretched.contains(&truth), "{gain}, {threshold}, {nats}");
                assert!((stretched.width().ln() + nats).abs() < 2.5, "{gain}, {threshold}, {nats}: {stretched:?}");
            }
        }
    }
}

#[test]
fn steep_logistics_are_enclosed_at_every_precision() {
    for (gain, ratio) in iproduct!([30.0, 1e5, 1e12, 1e30], [-1e-9, 0.0, 0.01, 2.0, 60.0, 1e9]) {
        let threshold = f64::max(gain * ratio, -50.0);
        let [[coarse], [fine]] =
            [32, 150].map(|bits| with_precision(bits, || log_odds::<Interval>(gain, threshold).mean(8.0, 0.0, moment)));
        assert!(coarse.contains(&fine) && coarse.width() < 1e-5 && fine.width() < 1e-40, "{gain}, {ratio}");
        let [rough] = log_odds::<f64>(gain, threshold).mean(8.0, 0.0, moment);
        assert!((fine - rough).abs() < 1e-14, "{gain}, {ratio}");
    }
}

#[test]
fn a_steep_logistic_has_the_mean_that_mpmath_finds() {
    let [mean] = log_odds::<Interval>(1e4, 2.5e4).mean(8.0, 0.0, moment);
    assert_eq!(mean.to_decimal(30).unwrap(), "0.475291084234849847454122648694");
}

#[test]
fn extra_nats_keep_the_digits_of_a_small_mean() {
    // As the gain vanishes, K is the logistic of −γ.
    let [mean] = log_odds::<Interval>(1e-60, 200.0).mean(8.0, 200.0, moment);
    assert!((mean.ln() + 200.0).abs() < 1e-30);
}

#[test]
fn wide_parameters_enclose_each_of_their_points() {
    for (gain, threshold) in [(0.4, 3.0), (0.4, -3.0), (1e6, 3e6)] {
        let wide = |value: f64| Interval::of(value).hull(&Interval::of(1.0625 * value));
        let [range] = LogOdds { gain: wide(gain), threshold: wide(threshold) }.mean(8.0, 0.0, moment);
        for (a, b) in iproduct!([1.0, 1.0625], [1.0, 1.0625]) {
            let [corner] = log_odds::<Interval>(a * gain, b * threshold).mean(8.0, 0.0, moment);
            assert!(range.overlaps(&corner) && range.width() < 0.4, "{gain}, {threshold}: {range}");
        }
    }
}

/// The expected values are the pages' formulas, evaluated with mpmath.
#[test]
fn the_error_bounds_are_those_of_the_pages() {
    for (gain, threshold, expected) in
        [(0.5, 3.0, "0.183301093 52"), (2.0, -100.0, "0.533349536 19"), (0.001, 1.0, "0.676409423 15")]
    {
        let law = log_odds::<f64>(gain, threshold);
        let rule = EvenRule::new(&law, 8.0, 30.0);
        assert_eq!(format!("{:.9} {}", rule.step, rule.nodes), expected);
    }
    for (gain, threshold, depth, nodes, expected) in [
        (100.0, 200.0, 0.125, 119.0, 3.187353705893e+01),
        (100.0, -50.0, 0.1875, 76.0, 3.759518069323e+00),
        (10.0, 1000.0, 0.25, 18.0, 1.553875537060e+04),
    ] {
        let law = log_odds::<Interval>(gain, threshold);
        let rule = StretchedRule { law: &law, bound: 8.0, depth, saturation: 1.0, step: 0.03125, nodes };
        assert!((rule.error() / expected - 1.0).abs() < 1e-11, "{gain}, {threshold}");
    }
}

#[test]
fn a_rule_outside_the_conditions_of_its_bound_says_nothing() {
    let law = log_odds::<Interval>(100.0, 200.0);
    let bounded = |depth, nodes| {
        StretchedRule { law: &law, bound: 8.0, depth, saturation: 1.0, step: 0.03125, nodes }.error().is_finite()
    };
    assert_eq!([bounded(0.156, 128.0), bounded(0.157, 128.0), bounded(0.156, 108.0)], [true, false, false]);
    assert!(log_odds::<f64>(1.0, 1.0).mean(f64::NAN, 0.0, moment)[0].is_nan());
}

#[test]
fn the_cheaper_rule_is_chosen() {
    let nodes = |gain: f64, threshold: f64| {
        let count = std::cell::Cell::new(0.0);
        log_odds::<f64>(gain, threshold).mean(8.0, 0.0, |_, _| [count.replace(count.get() + 1.0)]);
        count.get()
    };
    let nats = 53.0 * LN_2;
    for (gain, even_wins) in [(0.5, true), (8.0, true), (50.0, false), (1e12, false)] {
        let law = log_odds::<f64>(gain, 3.0 * gain);
        let (even, stretched) = (EvenRule::new(&law, 8.0, nats).nodes, StretchedRule::new(&law, 8.0, nats).nodes);
        assert_eq!(nodes(gain, 3.0 * gain), if even_wins { even } else { stretched }, "{gain}");
        assert!(stretched < 1500.0);
    }
}

#[test]
fn chances_survive_overflow_and_underflow() {
    assert_eq!([0.0, 0.25, 3.0, f64::INFINITY].map(chances), [[0.0, 1.0], [0.2, 0.8], [0.75, 0.25], [1.0, 0.0]]);
    assert_eq!(chances(1e-300), [1e-300, 1.0]);
}
