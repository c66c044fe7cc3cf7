//! The steps of our proofs of Lemmas 3 and 4.

use itertools::Itertools;
use rug::ops::Pow;

use super::SampleCovariance;
use crate::claim::{Check, Point};
use crate::error::{Error, Result};
use crate::numerics::exact_matrix::{Matrix, random_complex, real};
use crate::numerics::{Complex, Rational, exact};

/// (`matrix` + `shift` · I)⁻¹.
fn invert_shifted(matrix: &Matrix, shift: &Rational) -> Result<Matrix> {
    matrix.shifted(&real(shift)).inverse().ok_or_else(|| Error::not_converged("B + γI is singular"))
}

pub(super) fn check_trace_identity(check: &mut Check, point: &Point) -> Result<()> {
    let (mut stream, weights) = (check.stream(), ["0", "1/2", "3"].map(exact));
    let (order, gamma) = (point.get::<usize>("m")?, point.get::<Rational>("gamma")?);
    let mut draw_matrix = |column_count| Matrix::from_fn(order, column_count, |_, _| random_complex(&mut stream));
    let (theta, columns) = (draw_matrix(order), [1; 3].map(&mut draw_matrix));
    let terms = columns.iter().zip(&weights).map(|(x, weight)| x.outer().times(&real(weight))).collect_vec();
    let covariance = &terms[0] + &terms[1] + &terms[2];
    let resolvent = invert_shifted(&covariance, &gamma)?;
    let mut totals = [(); 2].map(|()| (&theta * &resolvent).trace() * real(&gamma));
    for ((x, weight), term) in columns.iter().zip(&weights).zip(&terms) {
        let reduced = invert_shifted(&(&covariance - term), &gamma)?;
        for (total, inverse) in totals.iter_mut().zip([&reduced, &resolvent]) {
            *total =
                &*total + (inverse * &theta).form(x, x) * real(weight) / (real(1) + inverse.form(x, x) * real(weight));
        }
    }
    let [distance, control] = totals.map(|total| (total - theta.trace()).norm_squared());
    check
        .equal(
            r"0 $=$ the squared modulus of the sum over the columns plus $\gamma \mathrm{tr}(\Theta\Gamma) -
            \mathrm{tr}(\Theta)$",
            0,
            distance,
        )
        .control(r"$\Gamma$ for $\Gamma_j$", control);
    Ok(())
}

pub(super) fn check_contraction(check: &mut Check) -> Result<()> {
    let limit = SampleCovariance::new(1.6, vec![0.25, 1.0, 3.0])?;
    for (re, im) in [(-1.0, 0.5), (1.0, 1.0), (2.0, 0.01), (9.0, -0.3)] {
        let s = limit.stieltjes(&Complex::new(re, im))?;
        let get_term =
            |&g: &f64| g * g / (&s * Complex::new(limit.ratio * g, 0.0) + Complex::new(1.0, 0.0)).norm_squared();
        let factor = s.norm_squared() * limit.ratio * limit.weights.iter().map(get_term).sum::<f64>() / 3.0;
        let expected = 1.0 - s.norm_squared() * im / s.im;
        check
            .at(format!("$c = 1.6$, $g = {:?}$, $z = ({re}, {im})$", limit.weights))
            .equal(
                r"$|S|^2 \sum c g_j^2/(l |1 + c g_j S|^2) = 1 - |S|^2 \mathrm{Im}\, z/\mathrm{Im}\, S$",
                factor,
                expected,
            )
            .control("$10^{-6}$ larger", expected * 1.000_001);
    }
    Ok(())
}

pub(super) fn check_determinant_bound(check: &mut Check, point: &Point) -> Result<()> {
    // With l = 4 and G = I, ξ/√l is 0 or 1, and K = E ξ² = 2.
    let (order, shift) = (point.get::<usize>("m")?, point.get::<Rational>("u")?);
    let (matrix_count, mut determinant_sum) = (1usize << (4 * order), Rational::new());
    let mut largest_ratio = Rational::new();
    for bits in 0..matrix_count {
        let covariance = Matrix::from_fn(order, 4, |row, column| real((bits >> (4 * row + column)) & 1)).outer();
        let scaled = covariance.times(&real(shift.clone().recip())).shifted(&real(1));
        determinant_sum += match order {
            1 => scaled[(0, 0)].re.clone(),
            _ => scaled[(0, 0)].re.clone() * &scaled[(1, 1)].re - scaled[(0, 1)].norm_squared(),
        };
        if bits > 0 {
            let integrand = shift.clone().recip() - invert_shifted(&covariance, &shift)?.trace().re / order;
            largest_ratio = largest_ratio.max(integrand * shift.clone().square() * order / covariance.trace().re);
        }
    }
    let bound = (2u32 / shift.clone() + 1u32).pow(order as u32);
    check
        .at_most(r"$\mathbb{E} \det(I + B/u) \le (1 + K/u)^m$", determinant_sum / matrix_count, &bound)
        .control("1% smaller", bound * exact("0.99"));
    check
        .at_most(r"$(1/u - \mathrm{tr}(B + uI)^{-1}/m)/(\mathrm{tr}\, B/(mu^2)) \le 1$", largest_ratio, 1)
        .control("1% smaller", exact("0.99"));
    Ok(())
}
