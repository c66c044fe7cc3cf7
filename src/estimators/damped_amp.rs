//! Approximate message passing for Takeuchi's model (36), on a matrix that need not be stored.
//!
//! [`Amp`](super::Amp) denoises each column as it passes over a stored matrix. That rules out a denoiser that looks at all
//! entries, and a matrix that has no columns to read: the two things that this recursion is for.

mod denoiser;

use itertools::izip;

use super::Alphabet;
use crate::error::{Result, require};
use crate::numerics::lanes::{Buffer, blend, dot, flushed, squared_distance, vectorized};
pub use denoiser::Denoiser;

/// The relative change below which an `f32` vector counts as unchanged: some dozens of roundings.
pub(crate) const RESOLUTION: f64 = 2e-6;
/// The longest signal, whose seven vectors take 1.75 GiB.
const MAX_N: usize = 1 << 26;

/// A matrix A, known through its products. [`DampedAmp`] has an example.
pub trait Sensing {
    /// Writes A x to `out`.
    fn apply(&mut self, x: &[f32], out: &mut [f32]);
    /// Writes Aᵀ r to `out`.
    fn apply_adjoint(&mut self, r: &[f32], out: &mut [f32]);
}

/// Damped AMP for y = A x/√k + w, where A has M rows of standard normal entries.
///
/// From x̂ = 0, r = y and b = 0, an iteration with damping θ is
///
/// ```text
/// z = x̂ + (√k/M) Aᵀr,    v = k ‖r‖²/M²,
/// x̂ ← θ η(z; v) + (1 − θ) x̂,    b ← θ div η(z; v)/M + (1 − θ) b,    r ← y − A x̂/√k + b r.
/// ```
///
/// The matrix is applied to η and not to x̂, and the damping to the products. So once η settles, it is not used again.
///
/// ```
/// use sparse_limits::estimators::{Alphabet, DampedAmp, Denoiser, Sensing};
/// use sparse_limits::numerics::random::{normals, stream};
///
/// struct Columns(Vec<Vec<f32>>);
///
/// impl Sensing for Columns {
///     fn apply(&mut self, x: &[f32], out: &mut [f32]) {
///         for (row, out) in out.iter_mut().enumerate() {
///             *out = self.0.iter().zip(x).map(|(column, x)| column[row] * x).sum();
///         }
///     }
///
///     fn apply_adjoint(&mut self, r: &[f32], out: &mut [f32]) {
///         for (column, out) in self.0.iter().zip(out) {
///             *out = column.iter().zip(r).map(|(a, r)| a * r).sum();
///         }
///     }
/// }
///
/// // The measurements are column 7 itself.
/// let column = |j| normals(&mut stream(0, j), 100, 1.0).iter().map(|&a| a as f32).collect();
/// let (mut matrix, alphabet) = (Columns((0..200).map(column).collect()), Alphabet::new([1])?);
/// let y = matrix.0[7].clone();
/// for denoiser in Denoiser::ALL {
///     let mut amp = DampedAmp::new(&mut matrix, &y, (200, 1), &alphabet, denoiser, 1.0)?;
///     (0..10).try_for_each(|_| amp.step(&mut matrix))?;
///     assert!([amp.input(), amp.denoised(), amp.estimate()].iter().all(|x| (x[7] - 1.0).abs() < 1e-3));
/// }
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct DampedAmp<'a> {
    y: &'a [f32],
    k: usize,
    alphabet: &'a Alphabet,
    denoiser: Denoiser,
    damping: f32,
    onsager: f64,
    /// The entries of [`Vectors`]. As one allocation, they are reused from run to run without page faults.
    memory: Buffer,
    n: usize,
}

/// The state of the recursion. Each of the last three holds Aᵀr and then r, for a vector r of measurement errors.
struct Vectors<'a> {
    input: &'a mut [f32],
    denoised: &'a mut [f32],
    estimate: &'a mut [f32],
    /// The last η to which the matrix was applied.
    applied: &'a mut [f32],
    /// y − A η/√k for that η.
    misfit: &'a mut [f32],
    /// y − A x̂/√k.
    damped_misfit: &'a mut [f32],
    residual: &'a mut [f32],
}

impl<'a> Vectors<'a> {
    fn of(mut memory: &'a mut [f32], n: usize, rows: usize) -> Self {
        let mut take =
            |length: usize| &mut memory.split_off_mut(..Buffer::stride(length)).unwrap_or_default()[..length];
        let [input, denoised, estimate, applied] = [n; 4].map(&mut take);
        let [misfit, damped_misfit, residual] = [n + rows; 3].map(take);
        Self { input, denoised, estimate, applied, misfit, damped_misfit, residual }
    }
}

impl<'a> DampedAmp<'a> {
    /// Prepares to recover `n` ≤ 2²⁶ entries, `k` of them from `alphabet`, with a damping in (0, 1]. 1 is no damping.
    pub fn new(
        matrix: &mut dyn Sensing,
        y: &'a [f32],
        (n, k): (usize, usize),
        alphabet: &'a Alphabet,
        denoiser: Denoiser,
        damping: f64,
    ) -> Result<Self> {
        require((1..n).contains(&k), "k", "must be at least 1 and below N")?;
        require(n <= MAX_N, "n", "must be at most 2^26")?;
        let in_range = alphabet.values().iter().all(|u| ((u * u) as f32).is_normal());
        require(in_range, "alphabet", "must have squares within the range of f32")?;
        require(damping > 0.0 && damping <= 1.0, "damping", "must be above 0 and at most 1")?;
        require(!y.is_empty() && y.iter().all(|y| y.is_finite()), "the measurements", "must be finite, and not empty")?;
        let mut memory = Buffer::default();
        memory.resize(4 * Buffer::stride(n) + 3 * Buffer::stride(n + y.len()));
        let Vectors { misfit, damped_misfit, residual, .. } = Vectors::of(&mut memory, n, y.len());
        misfit[n..].copy_from_slice(y);
        matrix.apply_adjoint(y, &mut misfit[..n]);
        damped_misfit.copy_from_slice(misfit);
        residual.copy_from_slice(misfit);
        Ok(Self { y, k, alphabet, denoiser, damping: damping as f32, onsager: 0.0, memory, n })
    }

    /// One iteration.
    pub fn step(&mut self, matrix: &mut dyn Sensing) -> Result<()> {
        crate::interrupt::poll();
        let (n, rows, k, damping) = (self.n, self.y.len() as f64, self.k as f64, self.damping);
        let Vectors { input, denoised, estimate, applied, misfit, damped_misfit, residual } =
            Vectors::of(&mut self.memory, n, self.y.len());
        let variance = (k * dot(&residual[n..], &residual[n..]) / (rows * rows)).max(1e-30);
        let gain = (k.sqrt() / rows) as f32;
        vectorized(
            #[inline(always)]
            || izip!(&mut *input, &*estimate, &*residual).for_each(|(z, x, image)| *z = flushed(x + gain * image)),
        );
        let divergence = self.denoiser.apply(input, self.k, self.alphabet, variance, denoised)?;

        if squared_distance(denoised, applied) > RESOLUTION.powi(2) * k * self.alphabet.power().to_f64() {
            applied.copy_from_slice(denoised);
            let (image, errors) = misfit.split_at_mut(n);
            matrix.apply(applied, errors);
            blend(errors, -k.sqrt().recip() as f32, self.y, 1.0);
            matrix.apply_adjoint(errors, image);
        }
        blend(estimate, 1.0 - damping, applied, damping);
        self.onsager += f64::from(damping) * (divergence / rows - self.onsager);
        let onsager = flushed(self.onsager as f32);
        vectorized(
            #[inline(always)]
            || {
                for (residual, damped, misfit) in izip!(residual, damped_misfit, &*misfit) {
                    *damped = flushed((1.0 - damping) * *damped + damping * misfit);
                    *residual = flushed(onsager * *residual + *damped);
                }
            },
        );
        Ok(())
    }

    /// z, the denoiser's last input.
    pub fn input(&self) -> &[f32] {
        self.vector(0)
    }

    /// η(z), the denoiser's last output.
    pub fn denoised(&self) -> &[f32] {
        self.vector(1)
    }

    /// x̂.
    pub fn estimate(&self) -> &[f32] {
        self.vector(2)
    }

    /// One of the first of the [`Vectors`].
    fn vector(&self, index: usize) -> &[f32] {
        &self.memory[index * Buffer::stride(self.n)..][..self.n]
    }
}
