//! Roots between points where a function has opposite signs.

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::numerics::Real;

fn value_at<T: Real>(f: &impl Fn(&T) -> T, x: &T) -> Result<T> {
    let value = f(x);
    let undefined = || Error::not_converged(format!("the function is undefined at {}", x.to_interval()));
    if value.partial_cmp(&0.0).is_some() { Ok(value) } else { Err(undefined()) }
}

fn no_sign_change<T: Real>(from: &T, to: &T) -> Error {
    let (from, to) = (from.to_interval(), to.to_interval());
    Error::not_converged(format!("the function has the same sign at {from} and at {to}"))
}

/// A point between `from` and `to` where `f` changes sign, to the full precision of `f64` or
/// [`BigFloat`](crate::numerics::BigFloat).
///
/// This is Chandrupatla's method: inverse quadratic interpolation where it is safe, and bisection elsewhere. It stops on
/// the width of the bracket alone, so the scale of `f` does not matter.
///
/// ```
/// use sparse_limits::numerics::{roots::find_root, special::normal_tail};
///
/// let x = find_root(|x| normal_tail(x) - 1e-20, &0.0, &40.0)?;
/// assert!((x - 9.262_340_089_798_408).abs() < 1e-13);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn find_root<T: Real>(f: impl Fn(&T) -> T, from: &T, to: &T) -> Result<T> {
    let (mut a, mut fa, mut b, mut fb) = (from.clone(), value_at(&f, from)?, to.clone(), value_at(&f, to)?);
    if (fa > 0.0 && fb > 0.0) || (fa < 0.0 && fb < 0.0) {
        return Err(no_sign_change(from, to));
    }
    let (epsilon, mut fraction) = (T::epsilon() * 4.0, T::of(0.5));
    // Enough bisections to cross the whole exponent range of an f64.
    for _ in 0..2200 + 2 * T::precision() {
        let (best, residual) = if fa.abs() < fb.abs() { (&a, &fa) } else { (&b, &fb) };
        let least_fraction = best.abs() * &epsilon / (b.clone() - &a).abs();
        if *residual == 0.0 || least_fraction > 0.5 {
            return Ok(best.clone());
        }
        let x = (b.clone() - &a) * fraction.max(&least_fraction).min(&(T::of(1.0) - least_fraction)) + &a;
        let fx = value_at(&f, &x)?;
        let (c, fc) = if (fx < 0.0) == (fa < 0.0) {
            (a, fa)
        } else {
            (std::mem::replace(&mut b, a), std::mem::replace(&mut fb, fa))
        };
        (a, fa) = (x, fx);
        let position = (a.clone() - &b) / (c.clone() - &b);
        let rise = (fa.clone() - &fb) / (fc.clone() - &fb);
        let monotone = rise.square() < position && (T::of(1.0) - &rise).square() < T::of(1.0) - position;
        fraction = if monotone {
            fa.clone() / (fb.clone() - &fa) * (fc.clone() / (fb.clone() - &fc))
                + (c - &a) / (b.clone() - &a) * (fa.clone() / (fc.clone() - &fa)) * (fb.clone() / (fc - &fb))
        } else {
            T::of(0.5)
        };
    }
    Err(Error::not_converged(format!(
        "the root search did not converge between {} and {}",
        a.to_interval(),
        b.to_interval()
    )))
}

/// A root in each cell of `grid` over which `f` changes sign. Two roots within one cell are missed.
///
/// ```
/// use sparse_limits::numerics::roots::find_roots;
///
/// let roots = find_roots(|x: &f64| x * x - 2.0, &[-2.0, 0.0, 2.0])?;
/// assert!(roots.len() == 2 && roots.iter().all(|root| (root.abs() - 2f64.sqrt()).abs() < 1e-14));
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn find_roots<T: Real>(f: impl Fn(&T) -> T, grid: &[T]) -> Result<Vec<T>> {
    let negative: Vec<bool> = grid.iter().map(|x| value_at(&f, x).map(|value| value < 0.0)).try_collect()?;
    let cells = grid.iter().zip(negative).tuple_windows();
    cells.filter(|((_, left), (_, right))| left != right).map(|((a, _), (b, _))| find_root(&f, a, b)).collect()
}

/// The x at which a positive function equals a positive `target`, by the Brent solver of the `roots` crate.
///
/// This is a second route to [`find_root`]. The crate's tolerance is absolute, so the equation is solved between
/// logarithms, and the result is checked to lie at a change of sign.
///
/// ```
/// use sparse_limits::numerics::roots::solve_by_brent;
///
/// assert!((solve_by_brent(|x| x.powi(-100), 1e-100, 1.0, 50.0)? - 10.0).abs() < 1e-11);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
pub fn solve_by_brent(f: impl Fn(f64) -> f64, target: f64, from: f64, to: f64) -> Result<f64> {
    let excess = |x: f64| (f(x).ln() - target.ln()).clamp(-1e4, 1e4);
    let mut convergency = roots::SimpleConvergency { eps: 1e-14, max_iter: 500 };
    let root = roots::find_root_brent(from, to, excess, &mut convergency).map_err(|_| no_sign_change(&from, &to))?;
    let margin = 1e-12 * root.abs();
    let (before, after) = (root - margin, root + margin);
    if excess(before) * excess(after) <= 0.0 { Ok(root) } else { Err(no_sign_change(&before, &after)) }
}
