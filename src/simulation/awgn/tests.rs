use itertools::iproduct;

use super::*;
use crate::numerics::BigFloat;
use crate::numerics::quadrature::{Peak, integrate};
use crate::numerics::random::{normals, stream};
use crate::numerics::special::normal_density;
use crate::numerics::statistics::Mean;
use crate::simulation::same_law::{assert_same_law, assert_same_mean, samples};

fn experiment(
    n: impl Into<Integer>,
    k: usize,
    alphabet: &str,
    sigma2: f64,
    which: &[Estimator],
    sampler: Sampler,
) -> AwgnExperiment {
    AwgnExperiment::new(n, k, alphabet.parse().unwrap(), sigma2, which, sampler).unwrap()
}

/// The non-zero entries of x, which come first, and y with every noise sample from the scalar generator.
fn draw(model: &Model, stream: &mut Stream) -> (Vec<f64>, Vec<f64>) {
    let x: Vec<f64> = (0..model.k).map(|_| *model.alphabet.values().choose(stream).unwrap()).collect();
    let mut y = normals(stream, model.zeros as usize + model.k, model.deviation.powi(2));
    y.iter_mut().zip(&x).for_each(|(y, x)| *y += x);
    (x, y)
}

/// Every estimator on the whole vector.
struct Plain(Model);

impl Experiment for Plain {
    fn trial(&self, stream: &mut Stream) -> Result<Vec<f64>> {
        let (model, awgn) = (&self.0, self.0.awgn()?);
        let (x, y) = draw(model, stream);
        let estimates =
            [awgn.ml(&y)?, awgn.separable(&y)?.mean, awgn.max_log(&y)?.mean, awgn.posterior(&y)?.estimate.mean];
        Ok(estimates.map(|estimate| square_error(&x, &estimate) / model.k as f64).to_vec())
    }
}

#[test]
fn fast_samplers_have_the_law_of_the_plain_one() {
    for (alphabet, sigma2) in [("1", 0.3), ("-1.5,1,2", 0.4), ("-1", 3.0)] {
        let fast =
            |which: &[Estimator], sampler| samples(&experiment(1200, 3, alphabet, sigma2, which, sampler), 1, 10_000);
        let plain = samples(&Plain(experiment(1200, 3, alphabet, sigma2, &[], Sampler::Dense).model), 2, 2500);
        let (dense, extremes) = (fast(&Estimator::ALL[..3], Sampler::Dense), fast(&Estimator::ALL[..3], Sampler::Auto));
        (0..3).for_each(|which| assert_same_law(&dense[which], &plain[which]));
        assert_same_law(&extremes[0], &plain[0]);
        // In strong noise the bulk carries the soft errors, and replacing it by its mean narrows their law.
        let compare = if sigma2 < 1.0 { assert_same_law } else { assert_same_mean };
        (1..3).for_each(|which| compare(&extremes[which], &plain[which]));
        compare(&fast(&[Estimator::Posterior], Sampler::Auto)[0], &plain[3]);
    }
}

#[test]
fn the_bulk_rule_meets_its_tolerance_at_every_snr() {
    for (bits, alphabet, sigma2) in iproduct!([12, 64, 1024], ["1", "-3,0.5,1"], [1e-3, 0.1, 0.5, 2.0, 100.0]) {
        let AwgnExperiment { model, noise, .. } =
            experiment(power_of_two(bits), 16, alphabet, sigma2, &[], Sampler::Auto);
        let Noise::Extremes { window, bulk, .. } = noise else { panic!("N is large") };
        let ends = [window.lower, window.upper].map(|end| end.clamp(-60.0, 60.0));
        let gain = |z: f64| model.shifts().map(|u| u * (z - u / 2.0)).fold(f64::NEG_INFINITY, f64::max);
        for threshold in [0.0, 20.0].map(|above| gain(window.upper) + above) {
            let ln_odds = threshold - (model.alphabet.size() as f64).ln();
            let means = |y: &[f64]| model.awgn().unwrap().separable_with_prior(y, ln_odds).unwrap().mean;
            let by_rule: BigFloat =
                means(&bulk.nodes).iter().zip(&bulk.root_counts).map(|(m, r)| BigFloat::of(m * r).square()).sum();
            let peaks: Vec<_> = ends
                .iter()
                .map(|&end| Peak::new(BigFloat::of(end), 0.01))
                .chain(model.shifts().map(|u| Peak::new(BigFloat::of(2.0 * u), 1.0)))
                .collect();
            let integrand =
                |z: &BigFloat| normal_density(z) * BigFloat::of(means(&[z.to_f64() * model.deviation])[0]).square();
            let [from, to] = ends.map(BigFloat::of);
            let mean = crate::numerics::with_precision(44, || integrate(integrand, &from, &to, &peaks)).unwrap();
            let ratio = (by_rule / mean / BigFloat::of(model.ln_zeros - window.ln_inside(0.0)).exp()).to_f64();
            assert!((ratio - 1.0).abs() < bulk::TOLERANCE, "2^{bits}, {alphabet}, {sigma2}: {ratio}");
        }
    }
}

#[test]
fn the_censored_posterior_is_that_of_many_equal_entries() {
    let (alphabet, y) = ("1".parse().unwrap(), [0.9, 0.6, 0.4, 0.5]);
    let awgn = Awgn::new(3, &alphabet, 0.1).unwrap();
    let listed: Vec<f64> = y.into_iter().chain([0.1; 50]).collect();
    let censored = awgn.censored_posterior(&y, 50.0, 50f64.ln() + (0.1 - 0.5) / 0.1).unwrap().mean;
    assert!(censored.iter().zip(awgn.posterior(&listed).unwrap().estimate.mean).all(|(a, b)| (a - b).abs() < 1e-13));
}

/// The loss is the mean difference between the errors of the two estimators on the same draws.
#[test]
fn the_loss_from_censoring_is_within_its_bound() {
    for (k, alphabet, sigma2) in [(1, "1", 1.0), (30, "1", 1.5), (10, "-1,1", 0.8)] {
        let model = experiment(2000, k, alphabet, sigma2, &[], Sampler::Dense).model;
        let window = Window::leaving(model.fewest_extremes(), &model).unwrap();
        let censoring = Censoring::new(&window, &model);
        let difference = |trial| {
            let (x, y) = draw(&model, &mut stream(3, trial));
            let outside = y[k..].iter().filter(|&&y| !window.contains(y / model.deviation));
            let shown: Vec<f64> = y[..k].iter().chain(outside).copied().collect();
            let least = square_error(&x, &model.awgn().unwrap().posterior(&y).unwrap().estimate.mean);
            (censoring.square_error(&window, &model, &x, &shown).unwrap() - least) / k as f64
        };
        let (lower, upper) = (0..1500).map(difference).collect::<Mean>().confidence_interval(1e-8);
        assert!(lower <= censoring.loss && censoring.loss < 30.0 * upper, "k = {k}: {lower}, {upper}, {censoring:?}");
    }
}

#[test]
fn extreme_parameters_give_finite_errors() {
    let which = [Estimator::Ml, Estimator::Separable, Estimator::Posterior];
    for (bits, k, alphabet, sigma2) in iproduct!([1, 9, 1990], [1, 200], ["1", "-1e3,1e-3"], [1e-13, 0.5, 1e19]) {
        let experiment = experiment(power_of_two(bits) * k, k, alphabet, sigma2, &which, Sampler::Auto);
        let errors = experiment.trial(&mut stream(0, 0)).unwrap();
        assert!(
            errors.iter().all(|error| (0.0..=4e6).contains(error)),
            "2^{bits}, {k}, {alphabet}, {sigma2}: {errors:?}"
        );
        assert!(experiment.truncation_error(Estimator::Posterior, 1.0).is_finite());
    }
}
