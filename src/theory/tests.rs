//! The solver against its own limits and second routes. `tests/cli/theory.rs` has the reference values.

use itertools::{Itertools, iproduct};

use super::*;
use crate::numerics::{Interval, Real, with_precision};
use crate::prior::ScalarChannel;

fn build_channel<T: Real>(p: f64, alphabet: &str) -> ScalarChannel<T> {
    match alphabet {
        "" => ScalarChannel::new(&T::of(p)).unwrap(),
        _ => ScalarChannel::with_alphabet(&T::of(p), &alphabet.parse().unwrap()).unwrap(),
    }
}

fn build_replica<T: Real>(p: f64, alphabet: &str, matrix: MatrixLaw, rate: f64, beta: f64) -> Replica<T> {
    Replica::new(build_channel(p, alphabet), matrix, T::of(rate), &T::of(beta)).unwrap()
}

#[track_caller]
fn assert_close(value: f64, expected: f64, tolerance: f64) {
    assert!((value / expected - 1.0).abs() < tolerance, "{value:e} is not {expected:e}");
}

#[test]
fn a_square_orthogonal_matrix_leaves_the_scalar_channel() {
    for ((p, alphabet), beta) in iproduct!([(0.25, ""), (1.0, ""), (0.5, "1,-2")], [0.01, 30.0]) {
        let channel = build_channel::<f64>(p, alphabet);
        let replica = build_replica::<f64>(p, alphabet, MatrixLaw::Orthogonal, 1.0, beta);
        assert_close(replica.find_optimum().unwrap().error, channel.mmse(&beta).unwrap(), 1e-12);
        assert_close(replica.compute_information().unwrap(), channel.mutual_information(&beta).unwrap(), 1e-12);
    }
}

#[test]
fn a_known_support_gives_the_orthogonal_equivalents() {
    for (m, rate, beta) in iproduct!([0.125, 1.0], [0.125, 0.5, 1.0], [0.25, 1e6]) {
        let [m, rate, beta] = [m, rate, beta].map(Interval::of);
        let channel = build_channel(1.0, "").with_known_support(&m).unwrap();
        let limits = OrthogonalRows.compute_equivalents(&m, &rate, &beta).unwrap();
        let replica = Replica::new(channel, OrthogonalRows, rate, &beta).unwrap();
        let (error, information) = (replica.find_optimum().unwrap().error, replica.compute_information().unwrap());
        for (value, expected) in [(error, limits.stieltjes * &m), (information * 2.0, limits.shannon * &m)] {
            assert!(value.overlaps(&expected) && (value - &expected).abs() < expected * 1e-25);
        }
    }
}

/// The last model has two transitions.
#[test]
fn the_errors_jump_at_their_thresholds() {
    let (gaussian, orthogonal) = (MatrixLaw::Gaussian, MatrixLaw::Orthogonal);
    for (p, alphabet, matrix, beta) in [
        (0.125, "", orthogonal, 1e5),
        (1.0, "1,-1", gaussian, 100.0),
        (0.25, "1", orthogonal, 1e8),
        (1.0, "1,2,100,101", gaussian, 1e3),
    ] {
        let [amp, information] = [find_amp_threshold, find_information_threshold].map(|find_threshold| {
            let rate = with_precision(80, || find_threshold(build_channel(p, alphabet), matrix, &Interval::of(beta)));
            rate.unwrap().unwrap().to_f64()
        });
        let around = |rate: f64| {
            [-1e-5, 1e-5].map(|shift| build_replica::<f64>(p, alphabet, matrix, rate * (1.0 + shift), beta))
        };
        let [before, after] = around(amp).map(|replica| replica.list_solutions().unwrap().len());
        assert!(before == 3 && after == 1 && information < amp, "{alphabet}");
        let [before, after] = around(information).map(|replica| replica.find_optimum().unwrap().error);
        assert!(before > 2.0 * after, "{alphabet}");
    }
}

#[test]
fn solutions_are_the_sign_changes_on_a_fine_grid() {
    let (rate, beta, alphabet) = (0.2, 1e3, "1,2,100,101");
    let channel = build_channel::<f64>(1.0, alphabet);
    let snrs = (-200..=110).map(|step| (f64::from(step) / 20.0).exp());
    let is_below = snrs.map(|snr| snr * (channel.mmse(&snr).unwrap() + 1.0 / beta) < rate);
    let solutions = build_replica::<f64>(1.0, alphabet, MatrixLaw::Gaussian, rate, beta).list_solutions().unwrap();
    assert_eq!([solutions.len(), is_below.dedup().count() - 1], [5, 5]);
    assert_eq!(solutions.iter().filter(|solution| solution.is_selected == Some(true)).count(), 1);
}

#[test]
fn state_evolution_reaches_the_largest_solution() {
    for ((p, alphabet), matrix, beta) in iproduct!([(0.25, ""), (0.5, "1,2")], MatrixLaw::ALL, [100.0, f64::INFINITY]) {
        let replica = build_replica::<f64>(p, alphabet, matrix, 0.1875, beta);
        assert_close(replica.evolve_state().nth(80).unwrap().error, replica.find_amp_limit().unwrap().error, 1e-9);
    }
}

#[test]
fn the_noiseless_limit_is_that_of_a_growing_snr() {
    for (matrix, rate) in iproduct!(MatrixLaw::ALL, [0.125, 0.375, 0.75]) {
        let [limit, nearly] = [f64::INFINITY, 1e14].map(|beta| build_replica::<f64>(0.25, "", matrix, rate, beta));
        let [limit, nearly] = [limit, nearly].map(|replica| replica.list_solutions().unwrap());
        for (a, b) in limit.iter().zip_eq(nearly) {
            assert!((a.state.error - b.state.error).abs() < 1e-9 && a.is_selected == b.is_selected, "{matrix}, {rate}");
        }
    }
}

#[test]
fn phases_have_their_weights_only_where_a_tie_is_proved() {
    let list_phases = |text: &str| text.parse::<SupportExponent>().unwrap().list_phases().unwrap();
    let describe = |text: &str| {
        let describe = |phase: &Phase| {
            let weight = phase.weight.as_ref().map_or("?".into(), |weight| format!("{weight:.4}"));
            format!("{:.4} {weight}", phase.magnetization)
        };
        list_phases(text).iter().map(describe).join(", ")
    };
    assert_eq!(describe("-3*m + 3*m^2"), "0.07072 0.5, 0.9293 0.5");
    assert_eq!(describe("(-3 + 1e-60)*m + 3*m^2"), "0.9293 1");
    assert_eq!(describe("(-3 + 1e-900)*m + 3*m^2"), "0.07072 ?, 0.9293 ?");
    assert_eq!(describe("-2*m + 2*m^2"), "0.5 1");
    assert_eq!(describe("-100*m"), "3.72e-44 1");
    // The weights are in the ratio (3/16)^(−1/2) to (1/4)^(−1/2).
    assert_eq!(describe("m*ln(m) + (1 - m)*ln(1 - m) - 50*(m - 1/4)^2*(m - 1/2)^2"), "0.25 0.5359, 0.5 0.4641");
    assert_eq!(list_phases("-m*ln(9)")[0].exact_magnetization, Some((1, 10).into()));
}
