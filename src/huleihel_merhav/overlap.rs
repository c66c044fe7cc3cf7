//! The matrix Q of (52), and the exact steps of Appendix B on two supports.

mod identities;

use identities::Pair;
use itertools::{Itertools, iproduct};

use super::leave_one_out::instance::{CASES, Instance, create_claim, indices};
use super::rank_one::Identity;
use crate::claim::{Chapter, Check, Claim, Obstacle, Point, Severity, WitnessKind};
use crate::error::Result;
use crate::numerics::Rational;
use crate::numerics::exact_matrix::{Matrix, real};

pub(super) fn chapter() -> Chapter {
    let claims = [
        create_claim("huleihel-merhav/example-1", "The matrix $Q$ that matches two supports")
            .statement(
                r"For $s = 110011$ and $r = 011001$, $Q$ of (52) has its ones at $(2, 1)$ and $(4, 3)$. For any
                supports, $y^T H_s Q H_r^T y$, $\lVert H_s^T y\rVert^2$ and $\lVert H_r^T y\rVert^2$ are the sums
                of $|h_i^T y|^2$ over $S \cap R$, $S$ and $R$.",
            )
            .covers("example-1 eq-104..106")
            .obstacle(Obstacle::Structure)
            .rows(6)
            .check(check_printed_matrix)
            .check_at(CASES, check_energies),
        create_claim("huleihel-merhav/two-supports/identities", "Removing rows from the bilinear form")
            .statement(
                r"The expansions (B.74)–(B.77), (B.82)–(B.86), (B.89)–(B.92), (B.108)–(B.111) and (B.121) are
                identities, for any $\psi_n$ and $\eta_n$.",
            )
            .covers("eq-B.74..77 eq-B.82..84 eq-B.86 eq-B.89..92 eq-B.108 eq-B.110..111 eq-B.121")
            .uses("huleihel-merhav/lemma-7 huleihel-merhav/lemma-8 huleihel-merhav/lemma-9")
            .obstacle(Obstacle::Structure)
            .check_at(CASES, |check, point| compare_pair(check, point, |pair, check| pair.all_steps(check))),
        Claim::new("huleihel-merhav/eq-B.99", "The error of replacing a product of two forms by traces")
            .statement(
                r"Let the forms $x$ and $y$ have the traces $u$ and $v$, and let $p, q \ge 0$. Then
                $d = (xy - uv)/((1 + \beta p)(1 + \beta q))$ obeys $|d| \le |xy - uv| \le |x - u| |y| + |u| |y - v|$.",
            )
            .covers("eq-B.99..104")
            .parameters("for x, y, u, v in (-inf, inf); for p, q in [0, inf); for beta in (0, inf)")
            .asserts("0 < 1/((1 + beta*p)*(1 + beta*q)) <= 1/(1 + beta*p) <= 1")
            .asserts("x*y - u*v = (x - u)*y + u*(y - v)")
            .asserts("for a, c in (-inf, inf); abs(a + c) <= abs(a) + abs(c)")
            .asserts("for a, c in (-inf, inf); abs(a*c) = abs(a)*abs(c)"),
        create_claim("huleihel-merhav/eq-B.88", "The first term of (B.83), with all rows")
            .statement(
                r"Let $[H_s^T H_s]_i$ lack the term of row $i$, $\mathcal{H}^s_i = (\beta [H_s^T H_s]_i +
                I/\sigma^2)^{-1}$ and $D_s = (\psi_n + 1/\sigma^2) I$, and let $Q$ match the columns that are common
                to the supports $s$ and $r$. Then $(\mathcal{H}^s_i - D_s^{-1}) Q \mathcal{H}^r_i Q^T =
                D_s^{-1}(\psi_n I - \beta H_s^T H_s) \mathcal{H}^s_i Q \mathcal{H}^r_i Q^T$.",
            )
            .covers("eq-B.87..88")
            .refuted(Severity::Slight, WitnessKind::Point)
            .true_when("It is true with $[H_s^T H_s]_i$ for $H_s^T H_s$.")
            .consequence(
                r"None: (B.89)–(B.92) carry the extra row on, but it adds only $O(1/n)$ to the normalised trace, so
                every limit is unchanged.",
            )
            .counterexample(
                r"The sides differ by $\beta D_s^{-1} z_i z_i^T \mathcal{H}^s_i Q \mathcal{H}^r_i Q^T$, where $z_i$ is
                row $i$ of $H_s$. For a random rational $H$ with $@k$ rows, $s = @s$, $r = @r$, $\beta = @beta$ and
                $\sigma^2 = @signal_variance$, their traces are $@left$ and $@right$.",
            )
            .check_at(CASES, |check, point| {
                compare_pair(check, point, |pair, check| {
                    let Identity { left, control: (_, printed), .. } = pair.first_term();
                    check.mark_inconclusive("equal traces do not make the matrices equal");
                    check.equal("(B.88) the traces of both sides", left.trace().re, printed.trace().re);
                })
            }),
        create_claim("huleihel-merhav/eq-B.88/repaired", "The first term of (B.83), without row $i$")
            .statement(
                r"$(\mathcal{H}^s_i - D_s^{-1}) Q \mathcal{H}^r_i Q^T = D_s^{-1}(\psi_n I - \beta [H_s^T H_s]_i)
                \mathcal{H}^s_i Q \mathcal{H}^r_i Q^T$, where $[H_s^T H_s]_i$ lacks the term of row $i$.",
            )
            .repairs("huleihel-merhav/eq-B.88")
            .obstacle(Obstacle::Structure)
            .check_at(CASES, |check, point| {
                compare_pair(check, point, |pair, check| pair.first_term().compare(check, "(B.88) without row $i$"))
            }),
        create_claim("huleihel-merhav/eq-B.113", "The second term of (B.83)")
            .statement(
                r"With $\eta_n$ of (B.112), $\mathrm{tr}(D_s^{-1} Q (\mathcal{H}^r_i - D_r^{-1}) Q^T)/n$ is $C\tilde
                C\beta/n$ times the sum over the rows of the mean of the quadratic form less the form.",
            )
            .covers("eq-B.113")
            .obstacle(Obstacle::Structure)
            .check_at(CASES, |check, point| {
                compare_pair(check, point, |pair, check| {
                    let [left, printed] = pair.second_term();
                    check.equal("the trace $=$ minus the sum", left, -printed.clone()).control("printed", printed);
                })
            }),
    ];
    Chapter::new("overlap", claims)
        .definition("eq-52 footnote-7", "The matrix $Q$, and the size of a set.")
        .reading("example-1", "$m_1^6 = 4$ is read as $m_6^s = 4$.")
        .reading("eq-B.89..90", "Our copy has lost both labels and repeats a line. We read Lemma 7, as the text says.")
        .reading(
            "eq-B.111 eq-B.113",
            r"The quadratic form is read as $\tilde z_j^T\mathcal{H}^r_{ij} Q^T z_j$, and is summed over $j \ne i$.",
        )
        .reading("eq-B.121", "Our copy has lost factors of the denominators. We read those that Lemmas 7 and 8 give.")
        .reading("eq-B.113", "The bracket is read with the opposite sign. Only its limit, 0, is used.")
}

/// Q of (52): a one at (mⱼˢ, mⱼʳ) for each common j, where mⱼˢ counts the ones of s up to index j.
fn matching(s: &str, r: &str) -> Matrix {
    let ones = |pattern: &str| indices(pattern).len();
    let common = indices(s).into_iter().filter(|j| indices(r).contains(j));
    let entries = common.map(|j| (ones(&s[..=j]), ones(&r[..=j]))).collect_vec();
    Matrix::from_fn(ones(s), ones(r), |row, column| real(i32::from(entries.contains(&(row + 1, column + 1)))))
}

fn compare_pair(check: &mut Check, point: &Point, compare: fn(&Pair, &mut Check)) -> Result<()> {
    let instance = Instance::draw(check, point)?;
    compare(&Pair::new(&instance), check);
    Ok(())
}

fn check_printed_matrix(check: &mut Check) -> Result<()> {
    let (transposed, printed) = (matching("110011", "011001").adjoint(), [[0, 1, 0, 0], [0, 0, 0, 0], [0, 0, 0, 1]]);
    for (row, column) in iproduct!(0..3, 0..4) {
        check.at(format!("row {}, column {}", row + 1, column + 1));
        check
            .equal("$Q^T$ as printed", &transposed[(row, column)].re, printed[row][column])
            .control("reversed", printed[2 - row][column]);
    }
    Ok(())
}

fn check_energies(check: &mut Check, point: &Point) -> Result<()> {
    let instance = Instance::draw(check, point)?;
    let (Instance { s, r, .. }, correlations) = (&instance, instance.h.adjoint() * &instance.y);
    let energy = |patterns: &[&str]| -> Rational {
        let columns = (0..instance.n).filter(|i| patterns.iter().all(|pattern| indices(pattern).contains(i)));
        columns.map(|i| correlations[(i, 0)].norm_squared()).sum()
    };
    let both = [s.pattern.as_str(), r.pattern.as_str()];
    let [on_s, on_r, on_both] = [&both[..1], &both[1..], &both[..]].map(energy);
    let form = matching(&s.pattern, &r.pattern).form(&s.correlations, &r.correlations).re;
    check.equal("(104) $y^T H_s QH_r^T y$", form, &on_both).control("over $S$", &on_s);
    check
        .equal(r"(105) $\lVert H_s^T y\rVert^2$", s.correlations.norm_squared(), on_s)
        .control(r"over $S \cap R$", &on_both);
    check
        .equal(r"(106) $\lVert H_r^T y\rVert^2$", r.correlations.norm_squared(), on_r)
        .control(r"over $S \cap R$", on_both);
    Ok(())
}
