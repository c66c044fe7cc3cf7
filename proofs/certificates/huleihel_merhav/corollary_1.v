(* A certificate from sparse-limits. Check it with coqc.

   Refutes huleihel-merhav/corollary-1 (The noise sensitivity at infinite SNR).

   As printed: β D(R, β) tends to (28).

   Checked: the hypotheses, and lhs > rhs for every h in its range, where the statement needs lhs <= rhs.

   Not checked: that the definitions are the paper's. Nor is this step, which is ours. Here h = 1/β. The MMSE D is at
   least the error with a known support, which is σ² p b(p) by the paper's (93). *)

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

Definition p : real := 1 / 8.
Definition R : real := 3 / 8.
Definition sigma2 : real := 1 / 4.
Definition B (h : real) : real := h + sigma2 * (R - p).
(* β b(p) by (9), with the root in the denominator *)
Definition beta_b (h : real) : real := 2 / (B h + sqrt ((B h) ^ 2 + 4 * sigma2 * p * h)).
Definition lhs (h : real) : real := sigma2 * p * beta_b h.
Definition rhs : real := sigma2 * p / (R - p).

Lemma hypothesis'1 : 0 < p /\ p < R.
Proof. certify. Qed.

Lemma defined : forall h : real, 0 <= h <= 1 / 100 -> (B h) ^ 2 + 4 * sigma2 * p * h >= 0 /\ B h + sqrt ((B h) ^ 2 + 4 *
  sigma2 * p * h) <> 0 :> real /\ R - p <> 0 :> real.
Proof. certify. Qed.

Theorem certificate : forall h : real, 0 <= h <= 1 / 100 -> lhs h > rhs.
Proof. certify. Qed.
