(* A certificate from sparse-limits. Check it with coqc.

   Refutes takeuchi/eq-142 (The final bounds on the atypical terms).

   As printed: g₂^(1,1) is below (148).

   Checked: the hypotheses, and lhs >= rhs, where the statement needs lhs < rhs.

   Not checked: that the definitions are the paper's. For one point, ln h = a²/2 + aZ with Z standard normal. The left
   side is the term's closed form, by the independence of the noise samples. *)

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
Definition maximum (x y : real) : real := (x + y + Rabs (x - y)) / 2.
Definition N : Z := 32%Z.
Definition k : Z := 2%Z.
Definition M : Z := 1%Z. (* the alphabet is {1} *)
Definition u_min : Z := 1%Z.
Definition u_max : Z := 1%Z.
Definition sigma2 : Z := 100%Z.
Definition epsilon : real := 9 / 10.
Definition t : real := u_max ^ 2 / (2 * sigma2).
Definition C0 : real := sigma2 / u_max ^ 2 * (1 - t). (* (26) *)
Definition C11 : real := sigma2 / (2 * u_max ^ 2) * (1 - t) ^ 2. (* (26) *)
Definition C12 : real := (u_max - u_min / 2) ^ 2 / (2 * sigma2). (* (27) *)
Definition s : real := sqrt (sigma2 / ln (N / k)). (* the deviation of the noise *)
Definition a : real := u_max / s. (* the deviation of Ω *)
Definition d_star : real := (1 - epsilon) * ln (N / k) - a ^ 2 / 2. (* (105) *)
Definition weak : real := Q (a / 2). (* P(h ≤ 1) *)
Definition weak_tail : real := Q (maximum (d_star / a) (a / 2)). (* P(h ≤ 1 and |Ω| > d* ) *)
Definition gain : real := a * ((1 - weak) * a / 2 + phi (a / 2)). (* E[ln h; h > 1] *)
Definition lhs : real := k * (k - 1) * weak_tail * gain.
Definition rhs : real := 2 * u_max ^ 2 * k ^ 2 / s ^ 2 * powerRZ (1 + Rpower (N / k) (- C12)) (k - 1) * exp (C0 *
  epsilon) / Rpower (N / k) C11.

Lemma hypothesis'1 : 1 <= k /\ k < N.
Proof. certify. Qed.

Lemma hypothesis'2 : sigma2 > u_max ^ 2 / 2. (* the hypothesis of Lemma 2 *)
Proof. certify. Qed.

Lemma hypothesis'3 : 0 < epsilon /\ epsilon < 1 - t. (* the range of ε in (105) *)
Proof. certify. Qed.

Lemma defined : 2 * sigma2 <> 0 :> real /\ k <> 0 :> real /\ N / k > 0 /\ ln (N / k) <> 0 :> real /\ sigma2 / ln (N / k)
  >= 0 /\ s <> 0 :> real /\ a <> 0 :> real /\ s ^ 2 <> 0 :> real /\ (k - 1 >= 0 \/ 1 + Rpower (N / k) (- C12) <> 0 :>
  real) /\ u_max ^ 2 <> 0 :> real /\ 2 * u_max ^ 2 <> 0 :> real /\ Rpower (N / k) C11 <> 0 :> real.
Proof. certify. Qed.

Theorem certificate : lhs >= rhs.
Proof. certify. Qed.
