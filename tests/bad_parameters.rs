//! Bad parameters give an error, and never a panic or a hang.

use sparse_limits::estimators::{
    Alphabet, Amp, Awgn, BernoulliGaussian, DampedAmp, Denoiser, Measurements, Regression, Sensing, SignalPrior,
    SupportPrior,
};
use sparse_limits::huleihel_merhav::resolvent::SampleCovariance;
use sparse_limits::huleihel_merhav::{Model, curie_weiss::Source, deterministic_equivalents, replica::Replica};
use sparse_limits::numerics::quadrature::{Peak, enclose_integral, integrate, integrate_adaptively};
use sparse_limits::numerics::random::stream;
use sparse_limits::numerics::{
    Complex, Interval, Real, bits_for_digits, derivative, parse_number, power_of_two, raise_precision, with_precision,
    working_precision,
};
use sparse_limits::simulation::amp::{AmpExperiment, AmpSettings};
use sparse_limits::simulation::awgn::{AwgnExperiment, Estimator};
use sparse_limits::simulation::linear_model::LinearModel;
use sparse_limits::simulation::random_matrix::{Entries, RandomMatrix};
use sparse_limits::simulation::spectrum::SpectrumExperiment;
use sparse_limits::simulation::{Sampler, Tally, run_trials};
use sparse_limits::takeuchi::{Channel, achievability, divergence, error_probability, matching};
use sparse_limits::{Error, Result};

const NOT_FINITE: [f64; 3] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];

#[track_caller]
fn assert_refused<T>(result: Result<T>) {
    let error = result.err();
    std::assert_matches!(error, Some(Error::InvalidParameter { .. } | Error::OutOfRange { .. }));
}

fn unit() -> Alphabet {
    Alphabet::new([1]).unwrap()
}

/// A matrix for a problem that is refused before it is applied.
struct Unused;

impl Sensing for Unused {
    fn apply(&mut self, _: &[f32], _: &mut [f32]) {}
    fn apply_adjoint(&mut self, _: &[f32], _: &mut [f32]) {}
}

#[test]
fn numbers_that_must_be_positive_and_finite() -> Result<()> {
    for bad in NOT_FINITE.into_iter().chain([0.0, -1.0]) {
        assert_refused(Channel::new(4, 1, unit(), bad));
        assert_refused(Channel::new(4, 1, unit(), Interval::of(bad)));
        assert_refused(Source::iid(&bad));
        assert_refused(Replica::new(&Model::new(1.0, 1.0, 1.0)?, &bad));
        assert_refused(RandomMatrix::new(4, bad, 1.0, Entries::Gaussian));
        assert_refused(AwgnExperiment::new(4, 1, unit(), bad, &Estimator::ALL, Sampler::Auto));
        assert_refused(AmpExperiment::new(AmpSettings::of_paper(bad)?));
        for [a, b, c] in [[bad, 1.0, 1.0], [1.0, bad, 1.0], [1.0, 1.0, bad]] {
            assert_refused(Model::new(a, b, c));
            assert_refused(LinearModel::new(4, a, b, c));
        }
        for [a, b] in [[bad, 1.0], [1.0, bad]] {
            assert_refused(BernoulliGaussian::new(a, b));
            assert_refused(Regression::new(&[1.0], &[1.0], a, b));
        }
    }
    Ok(())
}

#[test]
fn data_that_are_empty_mismatched_or_not_finite() -> Result<()> {
    let discrete = SignalPrior::Discrete { k: 1, alphabet: unit() };
    let refuse = |matrix: &[f64], y: &[f64]| {
        assert_refused(Regression::new(matrix, y, 1.0, 1.0));
        assert_refused(Measurements::new(matrix, y, &discrete, 1.0));
    };
    refuse(&[], &[1.0]);
    refuse(&[1.0], &[]);
    refuse(&[1.0; 3], &[1.0; 2]);
    for bad in NOT_FINITE {
        refuse(&[1.0, bad], &[1.0]);
        refuse(&[1.0, 1.0], &[bad]);
        assert_refused(Awgn::new(1, &unit(), 1.0)?.posterior(&[1.0, bad]));
    }
    assert_refused(Awgn::new(1, &unit(), 1.0)?.ml(&[]));
    Ok(())
}

#[test]
fn sizes_that_are_zero_or_beyond_memory() -> Result<()> {
    for size in [0, usize::MAX] {
        assert_refused(Channel::new(4, size, unit(), 1.0));
        assert_refused(SupportPrior::iid(0.5)?.law(size));
        assert_refused(DampedAmp::new(&mut Unused, &[1.0], (size, 1), &unit(), Denoiser::Separable, 1.0));
        assert_refused(RandomMatrix::new(size, 1.0, 1.0, Entries::Gaussian));
        assert_refused(AwgnExperiment::new(size, 1, unit(), 1.0, &Estimator::ALL, Sampler::Dense));
        assert_refused(AmpExperiment::new(AmpSettings { n: size, ..AmpSettings::of_paper(2.0)? }));
    }
    let (row, support) = (vec![1.0; 20_000], Vec::from_iter(0..20_000));
    assert_refused(Regression::new(&row, &[1.0], 1.0, 1.0)?.known_support(&support));
    Ok(())
}

#[test]
fn settings_under_which_a_result_would_mean_nothing() -> Result<()> {
    assert_refused(DampedAmp::new(&mut Unused, &[1.0], (2, 1), &"1e50".parse()?, Denoiser::Separable, 1.0));
    let prior = SignalPrior::Discrete { k: 1, alphabet: unit() };
    assert_refused(Amp::new(&Measurements::new(&[1.0], &[1.0], &prior, 1.0)?, 1.0)?.run(9, f64::NAN));
    let matrix = RandomMatrix::new(2, 1.0, 1.0, Entries::Gaussian)?;
    assert_refused(run_trials(&SpectrumExperiment { matrix, edges: vec![1.0, 0.0] }, 0, 0..1));
    for peak in [Peak::new(f64::NAN, 1.0), Peak::new(f64::INFINITY, 1.0), Peak::new(0.0, f64::INFINITY)] {
        let (from, to, peaks) = (f64::NEG_INFINITY, f64::INFINITY, [peak]);
        assert_refused(integrate(|x| (-x * x).exp(), &from, &to, &peaks));
        assert_refused(integrate_adaptively(|x| (-x * x).exp(), from, to, &peaks));
    }
    Ok(())
}

#[test]
fn an_instance_with_mismatched_parts() -> Result<()> {
    let mut instance = LinearModel::new(2, 1.0, 1.0, 1.0)?.draw(&[], &mut stream(0, 0))?;
    assert!(instance.square_error(&[0.0]).is_nan());
    instance.measurements.clear();
    assert!(instance.columns().count() <= instance.matrix.len());
    Ok(())
}

#[test]
fn the_largest_integers_do_not_overflow() -> Result<()> {
    assert_eq!(with_precision(bits_for_digits(u32::MAX), working_precision), 1 << 24);
    assert_eq!(raise_precision(1 << 31, || (working_precision() < 1 << 24).then_some(())), None);
    assert_eq!(Interval::of(1.0).to_decimal(usize::MAX), None);
    assert_eq!(format!("{:.65535}", Interval::of(0.5)), "0.5");
    assert_eq!(derivative(|x| x.powi(i32::MIN), &1.0), f64::from(i32::MIN));
    format!("{} 0 0", u64::MAX).parse::<Tally>()?.add(1.0)
}

#[test]
fn formulas_refuse_what_lies_outside_their_domain() -> Result<()> {
    for (a, b) in [(250.0, -100.0), (200.0, 100.0), (0.0, -250.0)] {
        assert_refused(Source::quadratic(&a, &b));
    }
    for m in [-0.1, 1.1] {
        assert_refused(deterministic_equivalents::resolvent_trace(&Model::new(0.3, 10.0, 1.0)?, &m));
    }
    for sigma2 in [0.5, 1.0] {
        assert_refused(achievability::least_exponent(&unit(), &sigma2));
    }
    assert_refused(matching::hall_constant(power_of_two(10_000), 0, 1_000));
    assert_refused(parse_number("1e2000000"));
    Ok(())
}

#[test]
fn the_edges_of_a_domain() -> Result<()> {
    let covariance = SampleCovariance::new(1.0, vec![1.0])?;
    for z in [0.0, 2.0] {
        assert_refused(covariance.stieltjes(&Complex::new(z, 0.0)));
    }
    assert_refused(divergence::block_divergence_ceiling(&unit(), &1.into(), &1.0, &0.5));
    assert_refused(error_probability::ln_bound(&Channel::new(64, 4, unit(), 0.1)?, 0, 1));
    assert_refused(integrate(|x| *x, &0.0, &1.0, &[Peak::new(0.5, 0.0)]));
    assert_refused(integrate(|x: &f64| (-x).exp(), &0.0, &f64::INFINITY, &[]));
    for ends in [[1.0, 0.0], [f64::NEG_INFINITY, 0.0], [0.0, f64::INFINITY]] {
        let [from, to] = ends.map(Interval::of);
        assert_refused(enclose_integral(Interval::exp, |_, _| None, &from, &to, &Interval::of(1e-9)));
    }
    Ok(())
}
