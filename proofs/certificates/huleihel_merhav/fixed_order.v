(* A certificate from sparse-limits. Check it with coqc.

   Refutes huleihel-merhav/fixed-order (Lemmas 3 and 4 for a fixed number of rows).

   As printed: (49) holds for a fixed number m of rows.

   Checked: the hypotheses, and lhs < rhs for every h in its range, where the statement needs lhs = rhs.

   Not checked: that the definitions are the paper's. Nor is this step, which is ours. Let m = 1, G = I, h = 1/l and √l
   X_j = μ ± 1. Then B has the mean 1 + μ² and the variance 4μ²h, so by Taylor's theorem the left side bounds E 1/(B +
   γ) from above. *)

Require Import Reals Lra.
From Interval Require Import Tactic.
Open Scope R_scope.
Coercion IZR : Z >-> R.
Notation real := R (only parsing).

Ltac unfold_definitions := cbv -[not IZR Rplus Rminus Rmult Rdiv Ropp Rinv Rlt Rle Rgt Rge Rabs pow powerRZ Rpower sqrt
  exp ln PI sin cos atan].
Ltac subtract := lazymatch goal with |- _ < _ => apply Rminus_lt | |- _ <= _ => apply Rminus_le
  | |- _ > _ => apply Rminus_gt | |- _ >= _ => apply Rminus_ge | _ => idtac end.
Ltac enclose := first [interval with (i_depth 0) | lazymatch reverse goal with _ : _ <= ?x1 <= _ |- _ => interval with
  (i_bisect x1, i_depth 4) end].
Ltac certify := unfold_definitions; intros; repeat apply conj; first [exact I | solve [subtract; enclose] | lra | fail 1
  "rejected"].

Definition mu : Z := 1%Z.
Definition gamma : Z := 1%Z.
Definition lhs (h : real) : real := 1 / (1 + mu ^ 2 + gamma) + 4 * mu ^ 2 * h / gamma ^ 3.
Definition rhs : real := 1 / (1 + gamma).

Lemma hypothesis'1 : gamma > 0.
Proof. certify. Qed.

Lemma defined : forall h : real, 0 <= h <= 1 / 100 -> 1 + mu ^ 2 + gamma <> 0 :> real /\ gamma ^ 3 <> 0 :> real /\ 1 +
  gamma <> 0 :> real.
Proof. certify. Qed.

Theorem certificate : forall h : real, 0 <= h <= 1 / 100 -> lhs h < rhs.
Proof. certify. Qed.
