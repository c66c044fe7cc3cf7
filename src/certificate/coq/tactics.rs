//! The tactics of a Coq certificate. They need no trust: the kernel checks the proofs that they build.

use itertools::Itertools;

use crate::certificate::dry_run::Settings;
use crate::certificate::goal::Goal;
use crate::certificate::wrap_text;

/// The constants that Interval knows, which must not be unfolded.
const PRIMITIVES: &str =
    "not IZR Rplus Rminus Rmult Rdiv Ropp Rinv Rlt Rle Rgt Rge Rabs pow powerRZ Rpower sqrt exp ln PI sin cos atan";

/// Rewrites the values of `dry_run::list_exact_values`, and absolute values of rational numbers.
const SIMPLIFY_EXACT_VALUES: &str = "\
Ltac rewrite_at f x point value lemma :=
  replace (f x) with value by (transitivity (f point); [symmetry; exact lemma | f_equal; lra]).
Ltac simplify := cbv [powerRZ pow Pos.to_nat Pos.iter_op Init.Nat.add]; repeat match goal with
  | |- context [exp ?x] => rewrite_at exp x 0 1 exp_0
  | |- context [ln ?x] => rewrite_at ln x 1 0 ln_1
  | |- context [sin ?x] => rewrite_at sin x 0 0 sin_0
  | |- context [cos ?x] => rewrite_at cos x 0 1 cos_0
  | |- context [atan ?x] => rewrite_at atan x 0 0 atan_0
  | |- context [sqrt ?x] => first [rewrite_at sqrt x 0 0 sqrt_0 | rewrite_at sqrt x 1 1 sqrt_1]
  | |- context [Rabs ?x] => first [rewrite (Rabs_pos_eq x) by lra | rewrite (Rabs_left1 x) by lra]
";
const SIMPLIFY_EMPTY_INTEGRAL: &str = "  | |- context [RInt ?f 0 ?x] => rewrite_at (RInt f 0) x 0 0 (RInt_point 0 f)\n";

/// Interval needs one side to be constant.
const SUBTRACT: &str = "\
Ltac subtract := lazymatch goal with |- _ < _ => apply Rminus_lt | |- _ <= _ => apply Rminus_le
  | |- _ > _ => apply Rminus_gt | |- _ >= _ => apply Rminus_ge | _ => idtac end.";

/// The tactic `certify`, which unfolds every definition and encloses each side.
pub(super) fn format_tactics(goal: &Goal, settings: &Settings, has_integral: bool, has_floor: bool) -> String {
    let format_tactic = |head: &str, body: &str| wrap_text(&format!("Ltac {head} := {body}."), "", "  ");
    let variable_count = goal.list_ranges(false).count() as u32;
    let depth = settings.depth + 4 * variable_count;
    // Without `i_prec`, Interval computes in hardware floats.
    let precision = if settings.fits_float { String::new() } else { format!("i_prec {}, ", settings.bits + 24) };
    let integral_primitives = if has_integral { " RInt R_CompleteNormedModule" } else { "" };
    let floor_primitive = if has_floor { " Zfloor" } else { "" };
    let unfold = format!("cbv -[{PRIMITIVES}{integral_primitives}{floor_primitive}]");
    let mut tactics = vec![format_tactic("unfold_definitions", &unfold), SUBTRACT.into()];
    if settings.has_tie {
        let empty_integral = if has_integral { SIMPLIFY_EMPTY_INTEGRAL } else { "" };
        tactics.push(format!("{SIMPLIFY_EXACT_VALUES}{empty_integral}  end."));
    }
    let mut enclose = format!("interval with ({precision}i_depth 0)");
    if has_integral {
        // On a cell the width of an integral has a floor, so its quadrature always uses all of its fuel.
        let (degree, fuel) = if variable_count > 0 { (10, 16) } else { ((settings.bits / 3).max(10), 2000) };
        let options = format!("{precision}i_width (-{}), i_degree {degree}, i_fuel {fuel}", settings.bits + 2);
        let body = format!(
            "repeat match goal with |- context [RInt ?f ?a ?b] => let H := fresh in
            integral_intro (RInt f a b) with ({options}) as H; revert H; generalize (RInt f a b); intros ? H end"
        );
        tactics.push(format_tactic("enclose_integrals", &body));
        enclose = format!("enclose_integrals; {enclose}");
    }
    if variable_count > 0 && has_integral {
        let body = format!(
            r"first [solve [{enclose}] | lazymatch depth with S ?rest =>
            lazymatch reverse goal with H : ?a <= ?x <= ?b |- _ => let halves := fresh in
            assert (halves : a <= x <= (a + b) / 2 \/ (a + b) / 2 <= x <= b) by lra;
            clear H; destruct halves; bisect rest end end]"
        );
        tactics.push(format_tactic("bisect depth", &body));
        enclose = format!("bisect {depth}%nat");
    } else if variable_count > 0 {
        let patterns = (1..=variable_count).map(|index| format!("_ : _ <= ?x{index} <= _")).join(", ");
        let options = (1..=variable_count).map(|index| format!("i_bisect x{index}, ")).join("");
        let bisect = format!("interval with ({precision}{options}i_depth {depth})");
        enclose = format!("first [{enclose} | lazymatch reverse goal with {patterns} |- _ => {bisect} end]");
    }
    let simplify = if settings.has_tie { "simplify;" } else { "" };
    let certify = format!(
        "unfold_definitions; intros; repeat apply conj; {simplify}
        first [exact I | solve [subtract; enclose] | lra | fail 1 \"rejected\"]"
    );
    tactics.extend([format_tactic("enclose", &enclose), format_tactic("certify", &certify)]);
    tactics.join("\n")
}
