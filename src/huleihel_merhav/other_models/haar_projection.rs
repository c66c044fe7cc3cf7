//! HᵀH for Haar rows, drawn only along the vectors that it is applied to.

use itertools::izip;

use crate::numerics::dot;
use crate::numerics::random::{Stream, normals};

/// A uniformly random orthogonal projection. Each product has the law of a stored one's, at a cost linear in n.
pub(super) struct HaarProjection {
    rank: usize,
    /// Orthonormal pairs of vectors, the first in the range and the second in the kernel.
    pairs: Vec<[Vec<f64>; 2]>,
    stream: Stream,
}

impl HaarProjection {
    pub fn new(rank: usize, stream: Stream) -> Self {
        Self { rank, pairs: Vec::new(), stream }
    }

    /// The product with `vector`. It can be taken fewer times than the dimensions of the range and of the kernel.
    pub fn apply(&mut self, vector: &[f64]) -> Vec<f64> {
        let (n, count) = (vector.len(), self.pairs.len());
        if self.rank == n {
            return vector.to_vec();
        }
        // Outside the known pairs the projection is still uniform, so it keeps a beta-distributed share of a unit vector.
        let direction = self.find_new_direction(vector.to_vec(), &[]);
        let noise = normals(&mut self.stream, n, 1.0);
        let (inside, outside) = noise[..n - 2 * count].split_at(self.rank - count);
        let (sine, cosine) = dot(outside, outside).sqrt().atan2(dot(inside, inside).sqrt()).sin_cos();
        let noise = normals(&mut self.stream, n, 1.0);
        let partner = self.find_new_direction(noise, &direction);
        let combine = |[a, b]: [f64; 2]| izip!(&direction, &partner).map(|(x, y)| a * x + b * y).collect();
        self.pairs.push([[cosine, sine], [sine, -cosine]].map(combine));
        let mut image = vec![0.0; n];
        self.pairs.iter().for_each(|[basis, _]| add_multiple(&mut image, dot(basis, vector), basis));
        image
    }

    /// The unit vector along the part of `vector` that is orthogonal to all pairs and to `excluded`.
    fn find_new_direction(&self, mut vector: Vec<f64>, excluded: &[f64]) -> Vec<f64> {
        // A second pass removes what rounding leaves when the new part is small.
        for _ in 0..2 {
            for basis in self.pairs.iter().flatten().map(Vec::as_slice).chain([excluded]) {
                let coefficient = -dot(basis, &vector);
                add_multiple(&mut vector, coefficient, basis);
            }
        }
        let norm = dot(&vector, &vector).sqrt();
        vector.into_iter().map(|entry| entry / norm).collect()
    }
}

fn add_multiple(sum: &mut [f64], factor: f64, vector: &[f64]) {
    izip!(sum, vector).for_each(|(sum, entry)| *sum += factor * entry);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numerics::random::stream;
    use crate::numerics::statistics::Mean;

    #[test]
    fn products_have_the_moments_of_a_haar_projection() {
        // For rank 3 in dimension 8, E P₁₁ = 3/8 and E P₁₂² = 3 · 5/(8 · 7 · 10).
        let (mut diagonal, mut off_diagonal) = (Mean::default(), Mean::default());
        for trial in 0..20_000 {
            let mut projection = HaarProjection::new(3, stream(0, trial));
            let [first, second] =
                [0, 1].map(|j| projection.apply(&std::array::from_fn::<_, 8, _>(|i| f64::from(i == j))));
            assert!((first[1] - second[0]).abs() < 1e-12 && (dot(&second, &second) - second[1]).abs() < 1e-12);
            diagonal.add(second[1]);
            off_diagonal.add(second[2].powi(2));
        }
        for (mean, expected) in [(diagonal, 3.0 / 8.0), (off_diagonal, 15.0 / 560.0)] {
            assert!((mean.value() - expected).abs() < 5.0 * mean.std_error(), "{mean}");
        }
    }
}
