(* A certificate from sparse-limits. Check it with coqc.

   Refutes takeuchi/eq-44 (The posterior mean of one coordinate).

   As printed: the posterior mean of a coordinate is (44).

   Checked: the hypotheses, and lhs > rhs, where the statement needs lhs = rhs.

   Not checked: that the definitions are the paper's. No step of our derivation is needed. *)

Require Import Reals Lra.
From Interval Require Import Tactic.
Open Scope R_scope.
Coercion IZR : Z >-> R.
Notation real := R (only parsing).

Ltac unfold_definitions := cbv -[not IZR Rplus Rminus Rmult Rdiv Ropp Rinv Rlt Rle Rgt Rge Rabs pow powerRZ Rpower sqrt
  exp ln PI sin cos atan].
Ltac enclose := interval with (i_prec 48).
Ltac certify := unfold_definitions; intros; repeat apply conj;
  first [exact I | solve [enclose] | lra | left; lra | right; solve [enclose] | fail 1 "rejected"].

Definition k : Z := 1%Z.
Definition M : Z := 2%Z.
Definition u_1 : Z := (- 1)%Z.
Definition u_2 : Z := 1%Z.
Definition y_1 : Z := 1%Z.
Definition y_2 : Z := 1%Z.
Definition noise_variance : real := 1 / 8.
Definition p1_0 : real := exp ((- y_1 ^ 2) / (2 * noise_variance)). (* the likelihood of x_1 = 0 *)
Definition p1_1 : real := exp ((- (y_1 - u_1) ^ 2) / (2 * noise_variance)). (* of u_1 *)
Definition p1_2 : real := exp ((- (y_1 - u_2) ^ 2) / (2 * noise_variance)). (* of u_2 *)
Definition p2_0 : real := exp ((- y_2 ^ 2) / (2 * noise_variance)). (* the likelihood of x_2 = 0 *)
Definition p2_1 : real := exp ((- (y_2 - u_1) ^ 2) / (2 * noise_variance)). (* of u_1 *)
Definition p2_2 : real := exp ((- (y_2 - u_2) ^ 2) / (2 * noise_variance)). (* of u_2 *)
(* (43), over all 4 signals *)
Definition mean : real := (u_1 * p1_1 + u_2 * p1_2) * p2_0 / ((p1_1 + p1_2) * p2_0 + p1_0 * (p2_1 + p2_2)).
Definition L_opt : real := ln (p2_1 + p2_2) - ln p2_0. (* (45), with k − 1 in its second sum *)
Definition lhs : real := mean.
Definition rhs : real := (u_1 * p1_1 + u_2 * p1_2) / M / ((p1_1 + p1_2) / M + p1_0 * exp L_opt).

Lemma defined : 2 * noise_variance <> 0 :> real /\ (p1_1 + p1_2) * p2_0 + p1_0 * (p2_1 + p2_2) <> 0 :> real /\ M <> 0 :>
  real /\ p2_1 + p2_2 > 0 /\ p2_0 > 0 /\ (p1_1 + p1_2) / M + p1_0 * exp L_opt <> 0 :> real.
Proof. certify. Qed.

Theorem certificate : lhs > rhs.
Proof. certify. Qed.
