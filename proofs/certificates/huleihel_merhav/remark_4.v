(* A certificate from sparse-limits. Check it with coqc.

   Refutes huleihel-merhav/remark-4 (Lemma 4 without normalisation).

   As printed: (50) holds for weights Θ of bounded Frobenius norm.

   Checked: the hypotheses, and lhs < rhs for every h in its range, where the statement needs lhs = rhs.

   Not checked: that the definitions are the paper's. Nor is this step, which is ours. Let G = I, l = m, h = 1/m, Θ =
   11ᵀ/m and √l X_ij = μ ± 1. proofs/huleihel_merhav/weighted_traces.md derives that the left side bounds the mean of tr
   Θ(B + γI)⁻¹ from above. *)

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

Definition mu : Z := 3%Z.
Definition gamma : real := 1 / 2.
Definition S : real := (sqrt (1 + 4 / gamma) - 1) / 2. (* the solution of (48) at z = −γ *)
Definition lhs (h : real) : real := (1 + 1 / gamma) * h / (mu - 1) ^ 2.
Definition rhs : real := S.

Lemma hypothesis'1 : mu > 1.
Proof. certify. Qed.

Lemma defined : forall h : real, 0 <= h <= 1 -> gamma <> 0 :> real /\ (mu - 1) ^ 2 <> 0 :> real /\ 1 + 4 / gamma >= 0.
Proof. certify. Qed.

Theorem certificate : forall h : real, 0 <= h <= 1 -> lhs h < rhs.
Proof. certify. Qed.
