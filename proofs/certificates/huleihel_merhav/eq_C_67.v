(* A certificate from sparse-limits. Check it with coqc.

   Refutes huleihel-merhav/eq-C.67 (The saddle point as the value of the true sums).

   As printed: the exponent of the sum of P(s)ξ is the maximum (C.67), which is at least that of any one term.

   Checked: the hypotheses, and lhs > rhs, where the statement needs lhs <= rhs.

   Not checked: that the definitions are the paper's. H is Gaussian, and s holds the columns with x_i = 0 and |hᵢᵀy| >
   a‖y‖/√n. The law of large numbers gives the three limits. The right side is the limit of β‖y‖²/(2n), which bounds the
   true quantity on every support. *)

Require Import Reals Lra.
From Coquelicot Require Import Coquelicot.
From Interval Require Import Tactic.
Open Scope R_scope.
Coercion IZR : Z >-> R.
Notation real := R (only parsing).

Ltac unfold_definitions := cbv -[not IZR Rplus Rminus Rmult Rdiv Ropp Rinv Rlt Rle Rgt Rge Rabs pow powerRZ Rpower sqrt
  exp ln PI sin cos atan RInt R_CompleteNormedModule].
Ltac enclose_integrals := repeat match goal with |- context [RInt ?f ?a ?b] => let H := fresh in
  integral_intro (RInt f a b) with (i_prec 48, i_width (-26), i_degree 12, i_fuel 2000) as H;
  revert H; generalize (RInt f a b); intros ? H end.
Ltac enclose := enclose_integrals; interval with (i_prec 48).
Ltac certify := unfold_definitions; intros; repeat apply conj;
  first [exact I | solve [enclose] | lra | left; lra | right; solve [enclose] | fail 1 "rejected"].

Definition phi (x : real) : real := exp (- (x * x) / 2) / sqrt (2 * PI).
Definition Q (x : real) : real := 1 / 2 - RInt phi 0 x.
Definition minimum (x y : real) : real := (x + y - Rabs (x - y)) / 2.
Definition p : real := 1 / 10.
Definition R : real := 3 / 10.
Definition beta : Z := 10000%Z.
Definition sigma2 : Z := 1%Z.
Definition a : real := 8 / 5.
Definition P_y : real := p * sigma2 * R + R / beta. (* the limit of ‖y‖²/n *)
Definition m : real := 2 * (1 - p) * Q a. (* the limit of |s|/n *)
Definition energy : real := (2 * (1 - p) * a * phi a + m) * P_y. (* the limit of ‖Hₛᵀy‖²/n *)
Definition B : real := 1 + beta * sigma2 * (R - m).
Definition b : real := (- B + sqrt (B ^ 2 + 4 * beta * sigma2 * m)) / (2 * beta * sigma2 * m). (* (9) *)
Definition g : real := 1 + beta * sigma2 * m * b. (* (10) *)
Definition I_bar : real := R / m * ln g - ln b - beta * sigma2 * R * b / g. (* (11) *)
Definition f_n : real := (beta * sigma2 ^ 2 * b ^ 2 * m ^ 2 * P_y + sigma2 * b * energy) / g ^ 2. (* (97) *)
Definition lhs : real := beta ^ 2 * f_n / 2 - m * I_bar / 2 + m * ln p + (1 - m) * ln (1 - p).
Definition rhs : real := beta * P_y / 2.

Lemma hypothesis'1 : 0 < p /\ p < 1.
Proof. certify. Qed.

Lemma hypothesis'2 : minimum R (minimum beta sigma2) > 0.
Proof. certify. Qed.

Lemma defined : B ^ 2 + 4 * beta * sigma2 * m >= 0 /\ 2 * beta * sigma2 * m <> 0 :> real /\ beta <> 0 :> real /\ g ^ 2
  <> 0 :> real /\ m <> 0 :> real /\ g > 0 /\ b > 0 /\ g <> 0 :> real /\ p > 0 /\ 1 - p > 0.
Proof. certify. Qed.

Theorem certificate : lhs > rhs.
Proof. certify. Qed.
