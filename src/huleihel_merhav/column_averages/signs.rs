//! Exact checks, over every matrix with entries from a small set.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use crate::claim::{Check, Point};
use crate::error::Result;
use crate::expression::{Formula, Library};
use crate::numerics::{Rational, Real};

const N: usize = 4;

/// What one matrix gives, for φ(u) = u.
struct Outcome {
    y: Vec<Rational>,
    /// Kᵢ = |hᵢᵀY|².
    k: Vec<Rational>,
}

impl Outcome {
    /// `matrix` holds 2H, row after row.
    fn new(matrix: &[i32], x: [i32; N], w: &[i32]) -> Self {
        let rows = || matrix.chunks(N);
        let twice_y =
            rows().zip(w).map(|(row, w)| row.iter().zip(x).map(|(h, x)| h * x).sum::<i32>() + 2 * w).collect_vec();
        let projection = |i: usize| Rational::from((rows().zip(&twice_y).map(|(row, y)| row[i] * y).sum::<i32>(), 4));
        Self {
            k: (0..N).map(|i| projection(i).square()).collect(),
            y: twice_y.iter().map(|&y| (y, 2).into()).collect(),
        }
    }

    fn total(&self) -> Rational {
        self.k.iter().sum()
    }
}

fn list_outcomes(point: &Point) -> Result<Vec<Outcome>> {
    let (x, w): ([i32; N], [i32; 3]) = (point.get_all(["x1", "x2", "x3", "x4"])?, point.get_all(["w1", "w2", "w3"])?);
    Ok((0..3 * N).map(|_| [-1, 1]).multi_cartesian_product().map(|matrix| Outcome::new(&matrix, x, &w)).collect())
}

/// The atoms of the σ-field that `key` generates. All outcomes are equally likely.
fn atoms<'a, K: Ord>(
    outcomes: impl IntoIterator<Item = &'a Outcome>,
    key: fn(&Outcome) -> K,
) -> BTreeMap<K, Vec<&'a Outcome>> {
    outcomes.into_iter().fold(BTreeMap::new(), |mut atoms, outcome| {
        atoms.entry(key(outcome)).or_default().push(outcome);
        atoms
    })
}

fn mean(atom: &[&Outcome], quantity: impl Fn(&Outcome) -> Rational) -> Rational {
    atom.iter().map(|outcome| quantity(outcome)).sum::<Rational>() / atom.len()
}

fn term(atom: &[&Outcome], i: usize) -> Rational {
    mean(atom, |outcome| outcome.k[i].clone())
}

/// E[Tₙ₋₁/(n − 1)] on an atom.
fn shorter_average(atom: &[&Outcome]) -> Rational {
    mean(atom, |outcome| outcome.k[..N - 1].iter().sum::<Rational>() / (N - 1))
}

/// Calls `compare` on each atom of (Tₙ, Y).
fn given_total_and_y(check: &mut Check, outcomes: &[Outcome], compare: impl Fn(&mut Check, Rational, &[&Outcome])) {
    for ((total, y), atom) in atoms(outcomes, |outcome| (outcome.total(), outcome.y.clone())) {
        compare(check.at(format!("$T_n = {total}$, $Y = ({})$", y.iter().join(", "))), total, &atom);
    }
}

pub(super) fn check_conditioning(check: &mut Check, point: &Point) -> Result<()> {
    let outcomes = list_outcomes(point)?;
    for (total, atom) in atoms(&outcomes, Outcome::total) {
        let finer = atoms(atom.iter().copied(), |outcome| outcome.y.clone());
        let tower = finer.values().map(|part| term(part, N - 1) * part.len()).sum::<Rational>() / atom.len();
        check.at(format!("$T_n = {total}$"));
        for (step, last) in [
            (r"$\mathbb{E}[T_{n-1}/(n - 1) \mid \mathcal{G}_n] =$ (C.77), (C.82)", term(&atom, N - 1)),
            (r"$\mathbb{E}[T_{n-1}/(n - 1) \mid \mathcal{G}_n] =$ (C.83)", tower),
        ] {
            let rest = total.clone() - last;
            check.equal(step, shorter_average(&atom), rest.clone() / (N - 1)).control("$n$ for $n - 1$", rest / N);
        }
    }
    given_total_and_y(check, &outcomes, |check, total, atom| {
        check
            .equal("(C.80) $=$ (C.81)", (0..N).map(|i| term(atom, i)).sum::<Rational>(), &total)
            .control("$T_n/n$", total / N);
    });
    Ok(())
}

pub(super) fn check_martingale(check: &mut Check, point: &Point) -> Result<()> {
    let outcomes = list_outcomes(point)?;
    given_total_and_y(check, &outcomes, |check, _, atom| {
        check.equal(
            r"(C.79) $\mathbb{E}[K_4 \mid T_n, Y, X, W] = \mathbb{E}[K_1 \mid T_n, Y, X, W]$",
            term(atom, 3),
            term(atom, 0),
        );
    });
    for (total, atom) in atoms(&outcomes, Outcome::total) {
        check.at(format!("$T_n = {total}$")).equal(
            r"(C.84) $\mathbb{E}[T_{n-1}/(n - 1) \mid \mathcal{G}_n] = T_n/n$",
            shorter_average(&atom),
            total / N,
        );
    }
    Ok(())
}

pub(super) fn check_equal_entries(check: &mut Check, point: &Point) -> Result<()> {
    given_total_and_y(check, &list_outcomes(point)?, |check, _, atom| {
        check
            .equal(
                r"$\mathbb{E}[K_4 \mid T_n, Y, X, W] = \mathbb{E}[K_3 \mid T_n, Y, X, W]$",
                term(atom, 3),
                term(atom, 2),
            )
            .control("$K_2$ for $K_3$", term(atom, 1));
    });
    Ok(())
}

/// E|hᵢᵀY|² for k × n matrices, entries of X with mean square `signal`, noise variance `noise`, and E(√n H₁₁)⁴ = `fourth`.
fn compute_projection_power([n, k, signal, noise, fourth]: [Formula; 5]) -> Formula {
    let own = (fourth + &k - 1.0) / &n * &signal;
    (own + (&n - 1.0) / &n * signal + noise) * k / n
}

pub(super) fn define_formulas(library: &mut Library) -> Result<()> {
    let parameters = ["n in (0, ∞)", "k in (0, ∞)", "signal in [0, ∞)", "noise in [0, ∞)", "mu4 in [1, ∞)"];
    library.define("projection_power", parameters, |arguments| Ok(compute_projection_power(arguments)))
}

pub(super) fn check_projection_power(check: &mut Check) -> Result<()> {
    // Each law has variance 1, and lists its values with their weights.
    let laws: [(&str, &[(i32, u32)]); 2] =
        [(r"$\pm1$", &[(-1, 1), (1, 1)]), (r"0 or $\pm2$", &[(-2, 1), (0, 6), (2, 1)])];
    let get_closed_form = |fourth: Rational| {
        compute_projection_power([4.into(), 2.into(), 9.into(), 1.into(), fourth].map(Formula::exact))
    };
    for (name, law) in laws {
        let total: u32 = law.iter().map(|(_, weight)| weight).sum();
        let fourth = law.iter().map(|&(value, weight)| Rational::from((value.pow(4) as u32 * weight, total))).sum();
        let mut moment = Rational::new();
        // The rows of a Hadamard matrix, taken as signs of X and W, cancel every cross term as independent signs would.
        let signs = |row: u32, column: u32| if (row & column).count_ones().is_multiple_of(2) { 1 } else { -1 };
        for (entries, row) in iproduct!((0..2 * N).map(|_| law).multi_cartesian_product(), 0..8) {
            let weight: u32 = entries.iter().map(|(_, weight)| weight).product();
            let matrix = entries.iter().map(|(value, _)| *value).collect_vec();
            moment += Outcome::new(&matrix, [1, 2, 3, 4].map(|i| 3 * signs(row, i)), &[5, 6].map(|i| signs(row, i)))
                .k
                .swap_remove(0)
                * weight;
        }
        check
            .at(format!(r"entries {name}, $n = 4$, $k = 2$, $X_i = \pm 3$, $W_i = \pm 1$"))
            .equal(
                r"$\mathbb{E}|h_i^T Y|^2 =$ its closed form",
                Formula::exact(moment / total.pow(8) / 8u32),
                get_closed_form(fourth),
            )
            .control("a Gaussian fourth moment", get_closed_form(3.into()));
    }
    Ok(())
}
