(* A certificate from sparse-limits. Check it with coqc.

   Refutes huleihel-merhav/eq-C.32 (The lower bound on the number of constrained vectors).

   As printed: P(v ∉ F_δ) ≤ τ for large n, by (C.31).

   Checked: the hypotheses, and lhs > rhs for every h in its range, where the statement needs lhs <= rhs.

   Not checked: that the definitions are the paper's. Nor is this step, which is ours. Let h = 1/n with n a multiple of
   8, and let half of the u_i be 1 and half be 2. F_δ allows (2δ + 1)² pairs of two binomial counts. By Stirling's
   formula each count has a probability of at most 1/√(2π variance), so the left side bounds P(v ∉ F_δ) from below. *)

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

Definition delta : Z := 1%Z.
Definition tau : real := 1 / 2.
Definition chance_1 : real := 3 / 9 / (1 + 3 / 9). (* P(v_i = 1) by (C.16), for u_i = 1, exp(α) = 3 and exp(γ) = 9 *)
Definition chance_2 : real := 3 ^ 2 / 9 / (1 + 3 ^ 2 / 9). (* for u_i = 2 *)
Definition lhs (h : real) : real := 1 - (2 * delta + 1) ^ 2 * h / (PI * sqrt (chance_1 * (1 - chance_1) * chance_2 * (1
  - chance_2))).
Definition rhs : real := tau.

Lemma defined : forall h : real, 0 <= h <= 1 / 32 -> 1 + 3 / 9 <> 0 :> real /\ 1 + 3 ^ 2 / 9 <> 0 :> real /\ chance_1 *
  (1 - chance_1) * chance_2 * (1 - chance_2) >= 0 /\ PI * sqrt (chance_1 * (1 - chance_1) * chance_2 * (1 - chance_2))
  <> 0 :> real.
Proof. certify. Qed.

Theorem certificate : forall h : real, 0 <= h <= 1 / 32 -> lhs h > rhs.
Proof. certify. Qed.
