//! The scalar channels against derivatives, direct integration and their own enclosures.

use itertools::{Itertools, iproduct};

use super::gaussian::{RISING_SNR, STEEPEST_FALL};
use super::*;
use crate::numerics::quadrature::{Peak, integrate};
use crate::numerics::special::normal_density;
use crate::numerics::{BigFloat, derivative, with_precision};
use crate::prior::{BernoulliAlphabet, Observation, Prior};

const SPARSITIES: [f64; 9] = [1e-6, 1e-3, 0.1, 0.22, 0.4, 0.9, 0.999, 1.0 - 1e-6, 1.0];
const ALPHABETS: [(f64, &str); 6] =
    [(1.0, "1,-1"), (0.125, "1"), (1e-9, "1,-1"), (0.5, "-3,-1,1,3"), (0.25, "1,1.001,1000"), (1.0, "1,2,4,9")];

#[track_caller]
fn assert_close(value: f64, expected: f64, tolerance: f64) {
    assert!((value / expected - 1.0).abs() < tolerance, "{value:e} is not {expected:e}");
}

fn build_channel(p: f64, alphabet: &str) -> ScalarChannel<Interval> {
    with_precision(300, || ScalarChannel::with_alphabet(&Interval::of(p), &alphabet.parse().unwrap()).unwrap())
}

#[test]
fn the_derivative_of_the_information_is_half_the_mmse() {
    for (p, snr) in iproduct!(SPARSITIES, [1e-6, 0.3, 20.0, 1e5, 1e16]) {
        let channel = ScalarChannel::new(&Dual::constant(BigFloat::of(p))).unwrap();
        let information = channel.compute_information(&Dual::variable(BigFloat::of(snr)));
        let rough = ScalarChannel::new(&p).unwrap();
        assert_close(rough.mutual_information(&snr).unwrap(), information.value.to_f64(), 1e-13);
        assert_close(rough.mmse(&snr).unwrap(), 2.0 * information.slope.to_f64(), 1e-13);
        let slope = derivative(|snr| channel.compute_load(snr), &BigFloat::of(snr));
        assert_close(rough.differentiate_load(&snr).slope, slope.to_f64(), 1e-11);
        let curvature = derivative(|snr| channel.differentiate_load(snr).slope, &BigFloat::of(snr));
        let enclosure = with_precision(60, || rough.convert::<Interval>().compute_curvature(&Interval::of(snr)));
        assert_close(enclosure.to_f64(), curvature.to_f64(), 1e-9);
        assert!(enclosure.widened(&(&enclosure * 1e-9)).contains(&curvature.to_interval()), "{p}, {snr}");
    }
}

#[test]
fn enclosures_in_f64_contain_those_in_mpfr() {
    for (p, snr) in iproduct!([1e-29, 1e-3, 0.4, 1.0 - 1e-12], [1e-29, 0.3, 1e3, 1e29]) {
        let (channel, snr) = (ScalarChannel::new(&Interval::of(p)).unwrap(), Interval::of(snr));
        let evaluate = || {
            let Dual { value, slope } = channel.differentiate_load(&snr);
            [value, slope, channel.compute_curvature(&snr), channel.compute_information(&snr)]
        };
        let fine = with_precision(120, evaluate);
        for bits in [16, 42, 43, 88] {
            for (coarse, fine) in with_precision(bits, evaluate).iter().zip(&fine) {
                assert!(coarse.is_finite() && coarse.contains(fine), "{p}, {snr}, {bits}: {coarse:?}, {fine:?}");
            }
        }
    }
}

/// The search for all solutions assumes this shape.
#[test]
fn the_load_rises_then_has_one_steepest_fall() {
    let dense = (-60..=60).map(|step| 1.0 / (1.0 + (f64::from(step) / 2.0).exp()));
    for p in dense.chain([1e-100, 1e-30]) {
        let channel = ScalarChannel::new(&p).unwrap();
        let snrs = (-100..=900).map(|step| RISING_SNR * (f64::from(step) / 10.0).exp()).collect_vec();
        let slopes = snrs.iter().map(|snr| channel.differentiate_load(snr).slope).collect_vec();
        let steepest = slopes.iter().position_min_by(|a, b| a.total_cmp(b)).unwrap();
        assert!(slopes[..=100].iter().all(|&slope| slope > 0.0), "{p}");
        assert!(slopes[100..=steepest].is_sorted_by(|a, b| a > b) && slopes[steepest..].is_sorted(), "{p}");
        assert!(slopes[steepest] > -0.8 * STEEPEST_FALL && snrs[steepest] < 1e3 / (1.0 - p).square(), "{p}");
    }
}

#[test]
fn the_mmse_of_an_alphabet_is_the_mean_variance_of_its_denoiser() {
    for (alphabet, snr) in iproduct!(["1", "1,-1", "-2,1,1.5"], [0.01, 3.0, 60.0]) {
        let prior = BernoulliAlphabet::new((1, 4), alphabet.parse().unwrap()).unwrap();
        let (denoise, deviation) = (prior.entry_denoiser(1), f64::powf(snr, -0.5));
        let weighted_variance = |&value: &f64| {
            let observation = Observation { value, variance: snr.recip() };
            let density =
                normal_density(&(value / deviation)) / deviation * prior.ln_likelihood_ratio(1, observation).exp();
            density * denoise(observation).variance
        };
        let (reach, peaks) = (2.0 + 9.0 * deviation, [-1.0, -0.5, 0.5, 1.25].map(|x| Peak::new(x, deviation / 8.0)));
        let expected = integrate(weighted_variance, &-reach, &reach, &peaks).unwrap();
        assert_close(prior.build_channel::<f64>().unwrap().mmse(&snr).unwrap(), expected, 1e-10);
    }
}

#[test]
fn enclosures_for_an_alphabet_nest_and_are_narrow() {
    for ((p, alphabet), snr) in iproduct!(ALPHABETS, [1e-9, 2.0, 90.0, 1500.0, 1e7]) {
        let (channel, snr) = (build_channel(p, alphabet), Interval::of(snr));
        let evaluate = || [channel.compute_load(&snr), channel.compute_information(&snr)];
        let fine = with_precision(140, evaluate);
        for bits in [20, 40, 90] {
            for (coarse, fine) in with_precision(bits, evaluate).iter().zip(&fine) {
                assert!(coarse.overlaps(fine), "{p}, {alphabet}, {snr}, {bits}: {coarse:?}, {fine:?}");
                let max_width = 0.5f64.powi(bits as i32 - 20) * (1.0 + snr.to_f64());
                assert!(coarse.width() / fine < max_width, "{p}, {alphabet}, {snr}, {bits}: {coarse:?}");
            }
        }
    }
}

#[test]
fn derivatives_for_an_alphabet_match_differences() {
    for ((p, alphabet), snr) in iproduct!(ALPHABETS, [0.5, 90.0, 900.0]) {
        let (channel, step) = (build_channel(p, alphabet), snr * 1e-7);
        let get_difference = |f: &dyn Fn(&Interval) -> Interval| {
            let [before, after] = [-step, step].map(|step| with_precision(90, || f(&(Interval::of(snr) + step))));
            (after - before) / (2.0 * step)
        };
        let snr = Interval::of(snr);
        let (load, curvature) =
            with_precision(60, || (channel.differentiate_load(&snr), channel.compute_curvature(&snr)));
        let slope = get_difference(&|snr| channel.compute_load(snr));
        assert_close(load.slope.to_f64(), slope.to_f64(), 1e-8);
        assert_close(curvature.to_f64(), get_difference(&|snr| channel.differentiate_load(snr).slope).to_f64(), 1e-6);
        let half_mmse = load.value / &snr / 2.0;
        let information_slope = get_difference(&|snr| channel.compute_information(snr));
        assert!(half_mmse.widened(&(&half_mmse * 1e-8)).overlaps(&information_slope), "{p}, {alphabet}, {snr}");
    }
}

#[test]
fn an_interval_of_ratios_encloses_each_of_its_points() {
    let channels = ALPHABETS.map(|(p, alphabet)| build_channel(p, alphabet));
    let gaussian = [0.1, 1.0].map(|p| ScalarChannel::new(&Interval::of(p)).unwrap());
    for (channel, snr, width) in iproduct!(channels.iter().chain(&gaussian), [0.5, 90.0, 900.0], [1e-3, 0.2, 3.0]) {
        let evaluate = |snr: &Interval| {
            let load = channel.differentiate_load(snr);
            [channel.compute_load(snr), load.value, load.slope, channel.compute_curvature(snr)]
        };
        let [first, last] = [snr, snr * (1.0 + width)].map(Interval::of);
        let wide = with_precision(32, || evaluate(&first.hull(&last)));
        let [lower, upper] = channel.bound_excess_load(&first).map(|bound| bound + channel.get_dimension());
        for point in [(&first + &last) / 2.0, first, last] {
            let values = with_precision(40, || evaluate(&point));
            assert!(wide.iter().zip(&values).all(|(wide, value)| wide.overlaps(value)), "{channel:?}, {point}");
            assert!(values[0].overlaps(&lower.hull(&upper)), "{channel:?}, {point}");
        }
    }
}
