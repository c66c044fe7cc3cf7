use super::*;
use crate::estimators::Awgn;
use crate::numerics::lanes::{dot, fill_normals};
use crate::numerics::random::{normals, stream};
use crate::simulation::same_law::{assert_same_law, samples};

fn small(sampler: Sampler) -> AmpExperiment {
    let variants = vec![(Denoiser::Separable, 0.7), (Denoiser::MaxLog, 1.0)];
    let (alphabet, paper) = ("-1,1.5".parse().unwrap(), AmpSettings::of_paper(1.7).unwrap());
    AmpExperiment::new(AmpSettings { n: 256, k: 6, alphabet, variants, iterations: 10, sampler, ..paper }).unwrap()
}

#[test]
fn the_lazy_matrix_gives_the_law_of_the_dense_one() {
    let (lazy, dense) = (samples(&small(Sampler::Auto), 1, 4000), samples(&small(Sampler::Dense), 2, 4000));
    lazy.iter().zip(&dense).for_each(|(lazy, dense)| assert_same_law(lazy, dense));
}

/// Nearly parallel queries are where single-pass Gram–Schmidt fails, and they outnumber the rows here.
#[test]
fn the_lazy_matrix_stays_one_matrix() {
    let (mut memory, mut stream) = (Default::default(), stream(3, 0));
    let mut matrix = LazyMatrix::new(&mut memory, 0, stream.clone());
    let (mut x, mut r, mut pairs) = (vec![0.0; 3000], vec![0.0; 20], Vec::new());
    for step in 0..40 {
        for vector in [&mut x, &mut r] {
            let mut change = vec![0.0; vector.len()];
            fill_normals(&mut stream, &mut change);
            vector.iter_mut().zip(change).for_each(|(entry, change)| *entry += change * 0.7f32.powi(step));
        }
        let (mut image, mut back) = (vec![0.0; 20], vec![0.0; 3000]);
        matrix.apply(&x, &mut image);
        matrix.apply_adjoint(&r, &mut back);
        pairs.push((x.clone(), image, r.clone(), back));
    }
    for ((x, image, ..), (.., r, back)) in itertools::iproduct!(&pairs, &pairs) {
        assert!((dot(image, r) - dot(x, back)).abs() < 1e-4 * (dot(x, x) * dot(r, r)).sqrt());
    }
}

#[test]
fn the_recursion_is_the_documented_one() {
    let (n, k, rows, damping, alphabet) = (400, 4, 60, 0.6, "1,-1".parse().unwrap());
    let mut matrix = DenseMatrix::draw(rows, n, &mut stream(4, 0));
    let product = |matrix: &mut DenseMatrix, vector: &[f64]| {
        let (narrow, mut out) =
            (vector.iter().map(|&v| v as f32).collect::<Vec<_>>(), vec![0.0; n + rows - vector.len()]);
        if vector.len() == n {
            matrix.apply(&narrow, &mut out)
        } else {
            matrix.apply_adjoint(&narrow, &mut out)
        }
        out.into_iter().map(f64::from).collect::<Vec<_>>()
    };
    let x: Vec<f64> = (0..n).map(|i| f64::from(i < k)).collect();
    let y: Vec<f64> =
        product(&mut matrix, &x).iter().zip(normals(&mut stream(4, 1), rows, 0.3)).map(|(s, w)| s / 2.0 + w).collect();
    let narrow_y: Vec<f32> = y.iter().map(|&y| y as f32).collect();
    let mut amp = DampedAmp::new(&mut matrix, &narrow_y, (n, k), &alphabet, Denoiser::Separable, damping).unwrap();

    let (mut estimate, mut r, mut b, m) = (vec![0.0; n], y.clone(), 0.0, rows as f64);
    for _ in 0..8 {
        let z: Vec<f64> = product(&mut matrix, &r).iter().zip(&estimate).map(|(back, x)| x + 2.0 / m * back).collect();
        let v = 4.0 * r.iter().map(|r| r * r).sum::<f64>() / (m * m);
        let eta = Awgn::new(k, &alphabet, v).unwrap().separable(&z).unwrap();
        estimate.iter_mut().zip(eta.mean).for_each(|(x, eta)| *x += damping * (eta - *x));
        b += damping * (eta.variance.iter().sum::<f64>() / (v * m) - b);
        r = product(&mut matrix, &estimate).iter().zip(&y).zip(r).map(|((fit, y), r)| y - fit / 2.0 + b * r).collect();
        amp.step(&mut matrix).unwrap();
        assert!(amp.estimate().iter().zip(&estimate).all(|(&fast, plain)| (f64::from(fast) - plain).abs() < 1e-4));
    }
}
