//! Both sides of the exact steps (B.74)–(B.121). The row that is left out first, i, is row 0.

use super::matching;
use crate::claim::Check;
use crate::huleihel_merhav::leave_one_out::instance::{Instance, Support};
use crate::huleihel_merhav::rank_one::Identity;
use crate::numerics::Rational;
use crate::numerics::exact_matrix::{Matrix, real};

/// One support, with D = (load + 1/σ²) I, where the load is ψₙ or ηₙ.
struct Side<'a> {
    support: &'a Support,
    /// ℋᵢ.
    reduced: Matrix,
    load: Rational,
    /// C or C̃, the diagonal of D⁻¹.
    scale: Rational,
}

impl Side<'_> {
    /// ℋᵢ − D⁻¹.
    fn difference(&self) -> Matrix {
        self.reduced.shifted(&real(-self.scale.clone()))
    }

    /// D⁻¹(load · I − β[HᵀH])ℋᵢ, where the bracket lacks the given rows.
    fn expansion(&self, without: &[usize]) -> Matrix {
        (self.reduced.times(&real(&self.load)) - self.support.gram(without) * &self.reduced).times(&real(&self.scale))
    }
}

pub(super) struct Pair<'a> {
    instance: &'a Instance,
    q: Matrix,
    s: Side<'a>,
    r: Side<'a>,
}

impl<'a> Pair<'a> {
    /// Each support gets the load (B.112). Only (B.113) depends on that choice.
    pub(super) fn new(instance: &'a Instance) -> Self {
        let [s, r] = [&instance.s, &instance.r].map(|support| {
            let load = instance.rate() * &instance.beta / (support.trace(&[]) * &instance.beta + 1u32);
            let scale = (instance.variance.clone().recip() + &load).recip();
            Side { support, reduced: support.resolvent(&[0]), load, scale }
        });
        Self { instance, q: matching(&instance.s.pattern, &instance.r.pattern), s, r }
    }

    /// zᵢᵀℋˢQℋʳz̃ⱼ, with the given rows left out of each resolvent.
    fn bilinear(&self, i: usize, j: usize, without: [&[usize]; 2]) -> Rational {
        let Instance { s, r, .. } = self.instance;
        (s.resolvent(without[0]) * &self.q * r.resolvent(without[1])).form(&s.rows[i], &r.rows[j]).re
    }

    /// β z̃ⱼᵀℋʳᵢⱼQᵀzⱼ.
    fn weight(&self, j: usize) -> Rational {
        let Instance { s, r, beta, .. } = self.instance;
        (r.resolvent(&[0, j]) * self.q.adjoint()).form(&r.rows[j], &s.rows[j]).re * beta
    }

    /// QAQᵀ.
    fn on_s(&self, on_r: &Matrix) -> Matrix {
        &self.q * on_r * self.q.adjoint()
    }

    /// (B.88), with the printed right side as its control.
    pub(super) fn first_term(&self) -> Identity {
        let tail = self.on_s(&self.r.reduced);
        let control = ("all rows, as printed", self.s.expansion(&[]) * &tail);
        Identity { left: self.s.difference() * &tail, right: self.s.expansion(&[0]) * tail, control }
    }

    /// The sum in (B.111), without its factor CC̃/n.
    fn row_sum(&self) -> Rational {
        (1..self.instance.h.rows()).map(|j| self.weight(j) / self.instance.r.gain(j, &[0, j])).sum()
    }

    /// The sides of (B.113), as printed.
    pub(super) fn second_term(&self) -> [Rational; 2] {
        let Instance { n, r, beta, h, .. } = self.instance;
        let mean = self.on_s(&self.r.reduced).trace().re / n * beta / (r.trace(&[]) * beta + 1u32);
        let sides = [self.on_s(&self.r.difference()).trace().re, (self.row_sum() - mean * h.rows()) * &self.r.scale];
        sides.map(|side| side * &self.s.scale / n)
    }

    pub(super) fn all_steps(&self, check: &mut Check) {
        self.forms(check);
        self.resolvents(check);
        self.traces(check);
    }

    fn forms(&self, check: &mut Check) {
        let Instance { s, r, beta, .. } = self.instance;
        let whole = s.resolvent(&[]) * &self.q * r.resolvent(&[]);
        let term = |i: usize, j: usize| whole.form(&s.rows[i], &r.rows[j]).re;
        let ([diagonal, off_diagonal], form) =
            (self.instance.split(term), whole.form(&s.correlations, &r.correlations).re);
        check
            .equal("(B.74)–(B.76) the form $=$ its terms", form, off_diagonal + &diagonal)
            .control("only $i = j$", diagonal);

        let once = self.bilinear(0, 0, [&[0], &[0]]) / s.gain(0, &[0]);
        check
            .equal("(B.77) a term $i = j$", term(0, 0), &once / r.gain(0, &[0]))
            .control("$s$ twice", once / s.gain(0, &[0]));

        let both: &[usize] = &[0, 1];
        let link = |support: &Support| support.resolvent(both).form(&support.rows[0], &support.rows[1]).re * beta;
        let through_r = self.bilinear(0, 0, [both, both]) * link(r) / r.gain(0, both);
        let through_s = |without| self.bilinear(1, 1, [both, without]) * link(s) / s.gain(1, both);
        let total = |without| {
            (self.bilinear(0, 1, [both, both]) - &through_r - through_s(without)) / s.gain(0, &[0]) / r.gain(1, &[1])
        };
        check
            .equal(r"(B.121) a term $i \ne j$", term(0, 1), total(&[1]))
            .control(r"$\mathcal{H}^r_{ij}$ for $\mathcal{H}^r_j$", total(both));
    }

    fn resolvents(&self, check: &mut Check) {
        let (s, r) = (&self.s, &self.r);
        let scaled = self.q.outer().times(&real(s.scale.clone() * &r.scale));
        let (left, first) = (&s.reduced * self.on_s(&r.reduced) - scaled, self.first_term().left);
        let right = &first + self.on_s(&r.difference()).times(&real(&s.scale));
        Identity { left, right, control: ("no second term", first) }.compare(check, "(B.82), (B.83)");
        for (step, side) in [("(B.84), (B.86)", s), ("(B.108), (B.110)", r)] {
            let control = ("all rows", side.expansion(&[]));
            Identity { left: side.difference(), right: side.expansion(&[0]), control }.compare(check, step);
        }
    }

    fn traces(&self, check: &mut Check) {
        let Instance { s, r, beta, h, .. } = self.instance;
        let left = self.on_s(&(r.gram(&[0]) * &self.r.reduced)).trace().re;
        check
            .equal("(B.111) the trace $=$ the sum", left, self.row_sum())
            .control(r"no $\beta$", self.row_sum() / beta);

        // The sums include j = i, where (55) removes one row twice.
        if [s, r].iter().any(|support| support.try_resolvent(&[0, 0]).is_none()) {
            return;
        }
        let tail = self.on_s(&self.r.reduced);
        let sum = |term: &dyn Fn(usize, Matrix) -> Matrix| -> Rational {
            let form = |j| term(j, s.resolvent(&[0, j])).form(&s.rows[j], &s.rows[j]).re * beta / s.gain(j, &[0, j]);
            (0..h.rows()).map(form).sum()
        };
        let (once, twice) =
            (sum(&|_, inverse| inverse * &tail), sum(&|j, inverse| inverse * self.on_s(&r.resolvent(&[0, j]))));
        let feedback = |j| {
            self.bilinear(j, j, [&[0, j], &[0, j]]) * self.weight(j) * beta / s.gain(j, &[0, j]) / r.gain(j, &[0, j])
        };
        let feedback: Rational = (0..h.rows()).map(feedback).sum();
        let trace = (s.gram(&[]) * &self.s.reduced * &tail).trace().re;
        check
            .equal(r"(B.89), (B.90) Lemma 7 on $\mathcal{H}^s_i$", &trace, once)
            .control(r"$\mathcal{H}^r_{ij}$ for $\mathcal{H}^r_i$", &twice);
        check
            .equal(r"(B.91) Lemma 8 on $\mathcal{H}^r_i$", trace, twice.clone() - &feedback)
            .control("$+$ for $-$", twice.clone() + &feedback);
        let first = (&self.s.reduced * &tail).trace().re * &self.s.load - twice;
        check
            .equal(
                "(B.92) the trace of (B.88)",
                (self.s.expansion(&[]) * tail).trace().re / &self.s.scale,
                feedback + &first,
            )
            .control("no last sum", first);
    }
}
