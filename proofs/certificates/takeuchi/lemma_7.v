(* A certificate from sparse-limits. Check it with coqc.

   Refutes takeuchi/lemma-7 (One more measurement always adds nearly its full information).

   As printed: the information that one more measurement adds is at least (165).

   Checked: the hypotheses, and lhs < rhs, where the statement needs lhs >= rhs.

   Not checked: that the definitions are the paper's. The left side is the paper's upper bound (162) on that
   information, at the error of an estimator that compares each coordinate with a level. *)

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
Definition N : Z := 100%Z.
Definition k : Z := 1%Z.
Definition M : Z := 1%Z. (* the alphabet is {1} *)
Definition u_min : Z := 1%Z.
Definition u_max : Z := 1%Z.
Definition sigma2 : Z := 1%Z.
Definition s : real := sqrt (sigma2 / ln (N / k)). (* the deviation of the noise *)
Definition level : real := u_max / 2 + sigma2 / u_max.
Definition hits : real := Q ((level - u_max) / s). (* P(y_i > level), where x_i is not 0 *)
Definition alarms : real := hits + (N / k - 1) * Q (level / s). (* the mean number of y_i above the level, over k *)
(* E‖x‖²/k less the error of the best multiple of 1(y_i > level) *)
Definition gain : real := (u_max * hits) ^ 2 / alarms.
Definition alpha : real := 1 / 20.
Definition f : real := sqrt ((1 - u_max ^ 4 * alpha ^ 2) / (1 - 2 * u_max ^ 2 * alpha)) - 1. (* (31) *)
Definition overlap : real := powerRZ (1 + 1 / (N / k - 1)) k - 1. (* (198) *)
Definition energy : Z := (u_max ^ 2)%Z. (* E‖x‖²/k *)
Definition lhs : real := ln (1 + alpha * (energy - gain)) / 2.
Definition rhs : real := ln (1 - u_max ^ 4 * alpha ^ 2) / 2 + alpha * energy / 2 - ln (1 + f * overlap).

Lemma hypothesis'1 : 1 <= k /\ k < N.
Proof. certify. Qed.

Lemma hypothesis'2 : 0 < alpha /\ alpha < 1 / (2 * u_max ^ 2).
Proof. certify. Qed.

Lemma defined : 2 * u_max ^ 2 <> 0 :> real /\ u_max <> 0 :> real /\ k <> 0 :> real /\ N / k > 0 /\ ln (N / k) <> 0 :>
  real /\ sigma2 / ln (N / k) >= 0 /\ s <> 0 :> real /\ alarms <> 0 :> real /\ 1 + alpha * (energy - gain) > 0 /\ 1 -
  u_max ^ 4 * alpha ^ 2 > 0 /\ 1 - 2 * u_max ^ 2 * alpha <> 0 :> real /\ (1 - u_max ^ 4 * alpha ^ 2) / (1 - 2 * u_max ^
  2 * alpha) >= 0 /\ N / k - 1 <> 0 :> real /\ (k >= 0 \/ 1 + 1 / (N / k - 1) <> 0 :> real) /\ 1 + f * overlap > 0.
Proof. certify. Qed.

Theorem certificate : lhs < rhs.
Proof. certify. Qed.
