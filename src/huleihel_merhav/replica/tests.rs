//! The replica formulas against reference values, second routes and their own limits.

use itertools::{Itertools, iproduct};

use super::*;
use crate::numerics::{Interval, with_precision};

const SPARSITIES: [f64; 9] = [1e-6, 1e-3, 0.1, 0.22, 0.4, 0.9, 0.999, 1.0 - 1e-6, 1.0];

fn replica<T: Real>(p: f64, rate: f64, db: i32, variance: f64) -> Replica<T> {
    let model = Model::new(T::of(rate), T::of(10f64.powf(f64::from(db) / 10.0)), T::of(variance)).unwrap();
    Replica::new(&model, &T::of(p)).unwrap()
}

#[track_caller]
fn assert_close(value: f64, expected: f64, tolerance: f64) {
    assert!((value / expected - 1.0).abs() < tolerance, "{value:e} is not {expected:e}");
}

#[test]
fn reference_values() {
    let curve = [(0, 0.09712147326926635), (20, 0.02196453829442509), (40, 7.330077076876054e-5)];
    for (db, expected) in curve {
        assert_close(replica(0.1, 0.3, db, 1.0).mmse().unwrap(), expected, 1e-13);
    }
    let cases = [
        (0.15, [4.47531876345733e-5, 3.693498283967705e-4, 0.06171863761520329], 2),
        (0.18, [1.827385034820405e-5, 2.458525965136367e-3, 0.04545315650931649], 0),
    ];
    for (rate, errors, selected) in cases {
        let replica = replica::<f64>(0.1, rate, 50, 1.0);
        let points = replica.fixed_points().unwrap();
        points.iter().zip_eq(errors).for_each(|(point, expected)| assert_close(point.error, expected, 1e-12));
        assert_close(replica.mmse().unwrap(), errors[selected], 1e-12);
        assert_close(replica.mutual_information().unwrap(), points[selected].potential, 1e-14);
        assert_close(replica.amp_limit().unwrap(), errors[2], 1e-12);
        assert_close(replica.state_evolution().nth(500).unwrap(), errors[2], 1e-12);
    }
    assert_close(amp_threshold(&0.4, &f64::INFINITY).unwrap().unwrap(), 0.5892460011, 1e-10);
}

#[test]
fn f64_is_right_over_the_whole_range() {
    for (p, db, rows_per_nonzero) in iproduct!(SPARSITIES, [-60, 0, 40, 90, 160], [0.5, 1.3, 30.0]) {
        let rate = p * rows_per_nonzero;
        let (rough, certified) = (replica::<f64>(p, rate, db, 1.0), replica::<Interval>(p, rate, db, 1.0));
        let mmse = with_precision(90, || certified.mmse()).unwrap();
        assert!(mmse.width() / &mmse < 1e-16, "{p}, {rate}, {db}: {mmse:?}");
        assert_close(rough.mmse().unwrap(), mmse.to_f64(), 1e-12);
        assert!(rough.known_support() <= mmse.to_f64() * (1.0 + 1e-13) && mmse <= p, "{p}, {rate}, {db}");
    }
}

#[test]
fn the_errors_jump_at_their_thresholds() {
    for (p, db) in [(0.1, 33), (0.1, 50), (0.1, 160), (1e-6, 80), (1e-6, 160), (0.9, 60), (0.999, 160)] {
        let snr = 10f64.powf(f64::from(db) / 10.0);
        let [amp, information] = [amp_threshold, information_threshold].map(|kind| kind(&p, &snr).unwrap().unwrap());
        assert!(p < information && information < amp);
        let around = |rate: f64| [-1e-10, 1e-10].map(|shift| replica::<f64>(p, rate * (1.0 + shift), db, 1.0));
        let [before, after] = around(amp).map(|replica| replica.amp_limit().unwrap());
        assert!(before > 1.5 * after, "{p}, {db}");
        let [before, after] = around(information).map(|replica| replica.mmse().unwrap());
        assert!(before > 1.5 * after, "{p}, {db}");
        let at_amp = replica::<f64>(p, amp, db, 1.0);
        assert!(at_amp.mmse().is_ok() && at_amp.amp_limit().is_err(), "{p}, {db}");
    }
    assert_eq!(information_threshold(&0.3, &f64::INFINITY), Ok(Some(0.3)));
    assert_eq!((amp_threshold(&1.0, &f64::INFINITY), amp_threshold(&1.0, &1e9)), (Ok(Some(1.0)), Ok(None)));
}

#[test]
fn intervals_count_the_solutions_on_both_sides_of_a_threshold() {
    for (p, db) in [(0.1, 33), (0.1, 50), (1e-6, 80), (0.9, 60)] {
        let snr = 10f64.powf(f64::from(db) / 10.0);
        let [amp, information] = [amp_threshold, information_threshold].map(|kind| kind(&p, &snr).unwrap().unwrap());
        let around = |rate: f64| [-1e-11, 1e-11].map(|shift| replica::<Interval>(p, rate * (1.0 + shift), db, 1.0));
        assert_eq!(around(amp).map(|replica| replica.fixed_points().unwrap().len()), [3, 1], "{p}, {db}");
        let [before, after] = around(information).map(|replica| replica.mmse().unwrap());
        assert!(before > after * 1.5, "{p}, {db}");
        assert!(
            replica::<Interval>(p, amp, db, 1.0).mmse().is_ok_and(|mmse| mmse.to_decimal(25).is_some()),
            "{p}, {db}"
        );
    }
}

#[test]
fn at_a_tie_the_enclosure_spans_both_solutions() {
    let (p, beta) = (Interval::of(0.125), Interval::of(1e5));
    let rate = information_threshold(&p, &beta).unwrap().unwrap();
    let replica = Replica::new(&Model::new(rate, beta, Interval::of(1.0)).unwrap(), &p).unwrap();
    let (points, mmse) = (replica.fixed_points().unwrap(), replica.mmse().unwrap());
    assert!(points.len() == 3 && points.iter().all(|point| mmse.contains(&point.error)));
    assert!(replica.mutual_information().unwrap().width() < 1e-30);
}

#[test]
fn enclosures_shrink_and_nest() {
    let quantities: [fn() -> Interval; 4] = [
        || replica(0.1, 0.18, 50, 3.0).mmse().unwrap(),
        || replica(1e-6, 0.3, -60, 1.0).mutual_information().unwrap(),
        || amp_threshold(&Interval::exact((1, 10)), &Interval::of(f64::INFINITY)).unwrap().unwrap(),
        || information_threshold(&Interval::exact((1, 10)), &Interval::of(1e5)).unwrap().unwrap(),
    ];
    for quantity in quantities {
        let [coarse, fine] = [80, 240].map(|bits| with_precision(bits, quantity));
        assert!(coarse.contains(&fine) && fine.width() / &fine < 0.5f64.powi(208), "{coarse:?}, {fine:?}");
    }
}

#[test]
fn a_gaussian_signal_has_the_known_support_error_at_any_variance() {
    for (rate, db) in iproduct!([0.3, 1.0, 2.0], [-60, 10, 40]) {
        let replica = replica::<f64>(1.0, rate, db, 4.0);
        assert_close(replica.mmse().unwrap(), replica.known_support(), 1e-12);
    }
}

#[test]
fn bad_parameters_are_refused() {
    let model = Model::new(0.3, 10.0, 1.0).unwrap();
    assert!([0.0, -0.1, 1.1, 1e-200, f64::NAN].iter().all(|p| Replica::new(&model, p).is_err()));
    assert!([0.0, -1.0, 1e200, f64::NAN].iter().all(|snr| amp_threshold(&0.1, snr).is_err()));
    assert!(ScalarChannel::new(&0.1).unwrap().mmse(&-1.0).is_err());
}
