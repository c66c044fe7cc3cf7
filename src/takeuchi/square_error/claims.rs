//! Claims about Fig. 1.

mod enclosures;

use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::{max_log, ml, separable};
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Severity, Table, Value, WitnessKind};
use crate::error::Result;
use crate::estimators::Awgn;
use crate::estimators::brute_force::square_distance;
use crate::numerics::random::normals;
use crate::numerics::roots::{maximize, solve_by_brent};
use crate::numerics::special::{from_decibels, normal_tail};
use crate::numerics::statistics::Mean;
use crate::numerics::{Interval, Real};
use crate::takeuchi::Channel;
use crate::takeuchi::cases::{CHANNEL, read_channel, sizes};

pub(in crate::takeuchi) fn chapter() -> Chapter {
    let claims = [
        Claim::new("takeuchi/figure-1", "The three estimators of Fig. 1")
            .statement(
                r"For $N = 2^{16}$, $k = 16$ and $U = \{1\}$, the ML and max-log estimators lose to the separable one
                at low SNR and beat it at high SNR. The max-log curve crosses it at about 6 dB. The errors fall
                fastest near $1/\sigma^2 = 2$.",
            )
            .covers("figure-1 text-snr-regimes text-rough-threshold")
            .domain(
                "SNRs from −10 to 15 dB, by quadrature. “Approximately 6 dB” is read as rounding to 6, and “a rough \
                 position” as within one such unit of 1 dB.",
            )
            .obstacle(Obstacle::Example)
            .check(figure),
        Claim::new("takeuchi/max-log-beats-ml", "The max-log estimator beats the ML estimator at every SNR")
            .statement(
                r"For $N = 2^{16}$, $k = 16$ and $U = \{1\}$, the non-separable estimator (34) has a smaller square
                error than the ML estimator at every SNR $\beta = 1/\sigma^2$. Here (34) is
                $\hat x_n = 1/(1 + e^{(T_n - y_n)/s^2})$, where $T_n$ is the $k$-th largest of the other coordinates
                and $s^2$ is the noise variance.",
            )
            .covers("text-max-log-beats-ml")
            .refuted(Severity::Slight, WitnessKind::Point)
            .true_when("It holds at every SNR that we computed from 0.2 dB on. The curves cross at 0.11 dB.")
            .counterexample(
                r"At $1/\sigma^2 = @beta$ the square error of (34) is at least $@left$, while that of the ML estimator
                never exceeds $@right$.",
            )
            .witness_reading(
                "“All SNRs” is taken literally. The sentence describes Fig. 1, which our copy lacks, and may mean only
                the range that it plots.",
            )
            .parameters("for beta in (0, inf)")
            .size_limit("beta", 32)
            .size_limit("1/beta", 100)
            .check_at("beta = -20 dB, -5 dB, 0 dB, 3 dB", check_any_snr),
        Claim::new("takeuchi/max-log-beats-ml/repaired", "The max-log estimator beats the ML estimator above 0.2 dB")
            .statement(
                r"For $N = 2^{16}$, $k = 16$ and $U = \{1\}$, the non-separable estimator (34) has a smaller square
                error than the ML estimator from $\beta = 1/\sigma^2 = 0.2$ dB on.",
            )
            .repairs("takeuchi/max-log-beats-ml")
            .parameters("for beta in [10^0.02, inf)")
            .obstacle(Obstacle::Integral)
            .size_limit("beta", 32)
            .check_at("beta = 0.2 dB, 1..15 step 2 dB", |check, point| {
                let [ml, _, max_log] = errors(point.get_decibels("beta")?)?;
                check.below("max-log $<$ ML", max_log, ml).control("1% less", ml * 0.99);
                Ok(())
            })
            .check(tabulate_crossings),
        Claim::new("takeuchi/square-error", "The square errors by quadrature and by simulation")
            .statement(
                "The integrals for the ML, separable and max-log estimators equal the mean square errors of these \
                 estimators. The error of each exceeds that of the posterior mean by their mean square distance.",
            )
            .covers("text-posterior-mean-optimal")
            .uses("takeuchi/proposition-1")
            .parameters(CHANNEL)
            .obstacle(Obstacle::Probability)
            .size_limit("N", 64)
            .size_limit("16/N", 1)
            .size_limit("4*k/N", 1)
            .size_limit("M", 3)
            .size_limit("u_max^2/sigma2", 10)
            .size_limit("sigma2/u_min^2", 4)
            .check_at(
                "N = 48; k = 6; (alphabet, sigma2) = ({1}, 0.25), ({-1, 1}, 0.5), ({-1/2, 1, 2}, 0.4)",
                check_simulation,
            )
            .full_cases("N = 2^16; k = 16; alphabet = {1}; sigma2 = -3 dB, -6 dB")
            .check_at("N = 2^16; k = 16; alphabet = {1}; sigma2 = 10 dB, -3 dB, -9 dB, -15 dB", check_ml_integral),
    ];
    Chapter::new("square_error", claims.into_iter().chain(enclosures::claims()))
}

type Estimator = fn(&Channel<f64>) -> Result<f64>;

const ESTIMATORS: [Estimator; 3] = [ml, separable, max_log::square_error];

/// The channel of Fig. 1 at an SNR in decibels.
fn channel<T: Real>(snr: f64) -> Result<Channel<T>> {
    Channel::new(1 << 16, 16, "1".parse()?, from_decibels(&T::of(-snr)))
}

fn errors(snr: f64) -> Result<[f64; 3]> {
    let [ml, separable, max_log] = ESTIMATORS.map(|error| error(&channel(snr)?));
    Ok([ml?, separable?, max_log?])
}

/// An estimator's square error as a function of the SNR, which is NaN where the quadrature fails.
fn curve(error: Estimator) -> impl Fn(f64) -> f64 {
    move |snr| channel(snr).and_then(|channel| error(&channel)).unwrap_or(f64::NAN)
}

fn crossing(first: Estimator, second: Estimator, from: f64, to: f64) -> Result<f64> {
    solve_by_brent(|snr| curve(first)(snr) / curve(second)(snr), 1.0, from, to)
}

fn figure(check: &mut Check) -> Result<()> {
    let mut table = Table::new("Fig. 1 by quadrature", ["dB", "ML", "separable", "max-log"]);
    for snr in [-10, -5, 0, 2, 3, 4, 5, 6, 8, 9, 12, 15] {
        table.row([Value::from(snr)].into_iter().chain(errors(snr.into())?.map(Value::from)));
    }
    for snr in [-10.0, -5.0, 0.0, 3.0, 6.0, 6.25, 7.0, 7.2, 9.0, 15.0] {
        let [ml, separable, max_log] = errors(snr)?;
        check.at(format!("{snr} dB"));
        for (name, error, last_low_snr) in [("ML", ml, 7.0), ("max-log", max_log, 6.0)] {
            if snr <= last_low_snr {
                check.above(&format!("{name} > separable"), error, separable).control("10% more", separable * 1.1);
            } else {
                check.below(&format!("{name} < separable"), error, separable).control("10% less", separable * 0.9);
            }
        }
    }
    check.table(table);
    let with_max_log = crossing(max_log::square_error, separable, 5.0, 8.0)?;
    check
        .at("max-log")
        .within("its crossing with separable = 6 dB", with_max_log, 6, 0.5)
        .control("5 dB", 5)
        .control("7 dB", 7);

    let threshold = 10.0 * 2f64.log10();
    for (name, error) in [("ML", curve(ml)), ("separable", curve(separable))] {
        let (steepest, _) = maximize(|&snr| error(snr - 0.1) - error(snr + 0.1), &-3.0, &9.0);
        check
            .at(name)
            .within("the SNR of the steepest fall = 10 log₁₀ 2", (steepest * 100.0).round() / 100.0, threshold, 1.0)
            .control("1/σ² = 1", 0)
            .control("1/σ² = 4", 2.0 * threshold);
    }
    Ok(())
}

fn check_any_snr(check: &mut Check, point: &Point) -> Result<()> {
    let snr = point.get_decibels("beta")?;
    let [ml, _, max_log] = errors(snr)?;
    check.below("max-log $<$ ML", max_log, ml);
    // The ML estimate differs from the signal in at most 2k entries. The bound can only refute.
    let bound = max_log::lower_bound(&channel::<Interval>(snr)?);
    if bound >= 2.0 {
        check.below("a lower bound on the max-log error $< 2$, an upper bound on the ML error", bound, 2);
    }
    Ok(())
}

fn tabulate_crossings(check: &mut Check) -> Result<()> {
    let crossings = [
        ("ML and max-log", crossing(ml, max_log::square_error, -1.0, 1.0)?),
        ("ML and separable", crossing(ml, separable, 5.0, 9.0)?),
    ];
    let mut table = Table::new("Crossings", ["curves", "dB"]);
    crossings.into_iter().for_each(|(curves, snr)| table.row([curves.to_owned(), Value::from(snr).to_string()]));
    check.table(table);
    Ok(())
}

fn check_ml_integral(check: &mut Check, point: &Point) -> Result<()> {
    let channel = read_channel::<f64>(point)?;
    if channel.alphabet().points() == [1] {
        let deviation = channel.noise_variance().sqrt();
        let by_rivals = max_log::expected_loss(&channel, |gap| normal_tail(&(gap / deviation)))?;
        check
            .equal("ML, by the k-th largest rival = by the level", by_rivals, ml(&channel)?)
            .control("10⁻⁸ larger", by_rivals * (1.0 + 1e-8));
    }
    Ok(())
}

fn check_simulation(check: &mut Check, point: &Point) -> Result<()> {
    let channel = read_channel::<f64>(point)?;
    let trials = if *channel.n() <= 64 { check.effort(24_000, 400_000) } else { 3000 };
    let [errors, excesses, distances] = simulate(check, &channel, trials)?;
    for (name, quadrature, error, excess, distance) in
        itertools::izip!(["ML", "separable", "max-log"], ESTIMATORS, errors, excesses, distances)
    {
        if name != "max-log" || channel.alphabet().points() == [1] {
            let integral = quadrature(&channel)?;
            check
                .equal(&format!("{name}, simulated = by quadrature"), error, integral)
                .control("6% larger", integral * 1.06);
        }
        check.above(&format!("{name} − posterior mean > 0"), excess, 0);
        check
            .equal(&format!("{name} − posterior mean = their mean square distance"), excess, distance)
            .control("25% larger", distance.affine(1.25, 0.0));
    }
    Ok(())
}

/// The square errors of the three estimators, their excess over that of the posterior mean, and their distance from it.
fn simulate(check: &mut Check, channel: &Channel<f64>, trials: usize) -> Result<[[Mean; 3]; 3]> {
    let ((n, k), variance) = (sizes(channel), channel.noise_variance());
    let (awgn, mut stream) = (Awgn::new(k, channel.alphabet(), variance)?, check.stream());
    let [mut errors, mut excesses, mut distances] = [[Mean::default(); 3]; 3];
    for _ in 0..trials {
        let values = std::iter::from_fn(|| channel.alphabet().values().choose(&mut stream).copied());
        let x = values.take(k).pad_using(n, |_| 0.0).collect_vec();
        let y = normals(&mut stream, n, variance).iter().zip(&x).map(|(noise, x)| x + noise).collect_vec();
        let estimates =
            [awgn.ml(&y)?, awgn.separable(&y)?.mean, awgn.max_log(&y)?.mean, awgn.posterior(&y)?.estimate.mean];
        let [losses @ .., best] = estimates.each_ref().map(|estimate| square_distance(estimate, &x) / k as f64);
        for (error, excess, loss) in itertools::izip!(&mut errors, &mut excesses, losses) {
            error.add(loss);
            excess.add(loss - best);
        }
        for (distance, estimate) in distances.iter_mut().zip(&estimates) {
            distance.add(square_distance(estimate, &estimates[3]) / k as f64);
        }
    }
    Ok([errors, excesses, distances])
}
