//! Times the workloads of `peers.py`, and prints one JSON line for each in the same form. `compare.py` runs both.

use std::hint::black_box;
use std::time::Instant;

use sparse_limits::Result;
use sparse_limits::estimators::{Amp, Measurements, SignalPrior};
use sparse_limits::huleihel_merhav::Model;
use sparse_limits::huleihel_merhav::replica::{Replica, ScalarChannel};
use sparse_limits::numerics::random::{normals, stream};
use sparse_limits::numerics::{Interval, Real, bits_for_digits, with_precision};
use sparse_limits::prior::{BernoulliAlphabet, Prior};
use sparse_limits::simulation::amp::{AmpExperiment, AmpSettings};
use sparse_limits::simulation::awgn::{AwgnExperiment, Estimator};
use sparse_limits::simulation::bernoulli_gaussian::{self, BernoulliGaussianExperiment};
use sparse_limits::simulation::linear_model::LinearModel;
use sparse_limits::simulation::{Experiment, Sampler, run_trials};
use sparse_limits::theory::{self, MatrixLaw};

/// Does the given number of units of work, starting at the given unit, and returns their mean result.
type Workload = Box<dyn Fn(u64, u64) -> Result<f64>>;
/// Only the workloads that are run take memory.
type Setup = fn() -> Result<Workload>;

fn trials(experiment: impl Experiment + 'static) -> Workload {
    Box::new(move |first, count| Ok(run_trials(&experiment, 0, first..first + count)?[0].mean()))
}

fn awgn(sampler: Sampler) -> Result<Workload> {
    Ok(trials(AwgnExperiment::new(1 << 16, 16, "1".parse()?, 10f64.powf(-0.6), &Estimator::ALL[..3], sampler)?))
}

fn amp(sampler: Sampler) -> Result<Workload> {
    Ok(trials(AmpExperiment::new(AmpSettings { sampler, ..AmpSettings::of_paper(1.25)? })?))
}

fn exact_posterior() -> Result<Workload> {
    let (model, estimators) = (LinearModel::new(18, 0.5, 100.0, 1.0)?, [bernoulli_gaussian::Estimator::Exact]);
    Ok(trials(BernoulliGaussianExperiment::new(model, 0.1, &estimators, 0)?))
}

fn gibbs_trial() -> Result<Workload> {
    let (model, estimators) = (LinearModel::new(1000, 0.3, 100.0, 1.0)?, [bernoulli_gaussian::Estimator::Gibbs]);
    Ok(trials(BernoulliGaussianExperiment::new(model, 0.1, &estimators, 600)?))
}

/// Thirty iterations on a stored `f32` matrix of the size of `amp`, from a fresh start.
fn amp_given_matrix() -> Result<Workload> {
    let (rows, n, k) = (166, 1 << 16, 16);
    let matrix: Vec<f32> =
        normals(&mut stream(0, 0), rows * n, 1.0 / k as f64).iter().map(|&entry| entry as f32).collect();
    let prior = SignalPrior::Discrete { k, alphabet: "1".parse()? };
    let error = move |trial: u64| {
        // Each trial has another support, so that easy and hard instances are mixed as they come.
        let (first, mut y) = (trial as usize * k % n, normals(&mut stream(1, trial), rows, 1e-4));
        for column in matrix.chunks(rows).skip(first).take(k) {
            y.iter_mut().zip(column).for_each(|(y, &entry)| *y += f64::from(entry));
        }
        let problem = Measurements::new(&matrix, &y, &prior, 1e-4)?;
        let mut amp = Amp::new(&problem, 0.7)?;
        (0..30).for_each(|_| _ = amp.step());
        let truth = |index: usize| f64::from((first..first + k).contains(&index));
        Ok(amp.estimate().iter().enumerate().map(|(index, x)| (x - truth(index)).powi(2)).sum::<f64>() / k as f64)
    };
    Ok(Box::new(move |first, count| Ok((first..first + count).map(&error).sum::<Result<f64>>()? / count as f64)))
}

/// Repeats a computation that has no random input.
fn repeated(compute: impl Fn() -> Result<f64> + 'static) -> Workload {
    Box::new(move |_, count| (0..count).try_fold(0.0, |_, _| black_box(&compute)()))
}

fn replica<T: Real>() -> Result<f64> {
    let model = Model::new(T::exact((3, 10)), T::of(100.0), T::of(1.0))?;
    Ok(Replica::new(&model, &T::exact((1, 10)))?.mmse()?.to_f64())
}

fn scalar_mmse() -> Result<f64> {
    Ok(ScalarChannel::new(&Interval::exact((1, 10)))?.mmse(&Interval::of(10.0))?.to_f64())
}

/// The MMSE at p = 0.2, R = 0.5 and 10 dB.
fn solve_for_alphabet(alphabet: &str) -> Result<f64> {
    let channel = BernoulliAlphabet::new((1, 5), alphabet.parse()?)?.build_channel()?;
    let replica = theory::Replica::new(channel, MatrixLaw::Gaussian, Interval::of(0.5), &Interval::of(10.0))?;
    Ok(replica.find_optimum()?.error.to_f64())
}

fn repeat_to_digits(digits: u32, compute: fn() -> Result<f64>) -> Workload {
    repeated(move || with_precision(bits_for_digits(digits), compute))
}

fn main() -> Result<()> {
    let workloads: [(&str, Setup); _] = [
        ("awgn_trial", || awgn(Sampler::Dense)),
        ("awgn_order_statistics", || awgn(Sampler::Auto)),
        ("amp_lazy_trial", || amp(Sampler::Auto)),
        ("amp_dense_trial", || amp(Sampler::Dense)),
        ("amp_given_matrix", amp_given_matrix),
        ("exact_posterior", exact_posterior),
        ("gibbs_trial", gibbs_trial),
        ("replica_f64", || Ok(repeated(replica::<f64>))),
        ("replica_15_digits", || Ok(repeat_to_digits(15, replica::<Interval>))),
        ("replica_50_digits", || Ok(repeat_to_digits(50, replica::<Interval>))),
        ("scalar_mmse_certified", || Ok(repeat_to_digits(50, scalar_mmse))),
        ("alphabet_15_digits", || Ok(repeat_to_digits(15, || solve_for_alphabet("-3,-1,1,3")))),
        ("alphabet_50_digits", || Ok(repeat_to_digits(50, || solve_for_alphabet("-3,-1,1,3")))),
    ];
    let requested: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, setup) in
        workloads.iter().filter(|(name, _)| requested.is_empty() || requested.iter().any(|other| other == name))
    {
        let workload = setup()?;
        workload(0, 2)?;
        let (start, mut runs, mut total) = (Instant::now(), 0, 0.0);
        while start.elapsed().as_secs() < 3 {
            let count = runs / 2 + 2;
            total += workload(runs, count)? * count as f64;
            runs += count;
        }
        let (seconds, mean) = (start.elapsed().as_secs_f64() / runs as f64, total / runs as f64);
        println!(r#"{{"workload": "{name}", "seconds": {seconds:e}, "runs": {runs}, "mean": {mean}}}"#);
    }
    Ok(())
}
