(* A certificate from sparse-limits. Check it with coqc.

   Refutes the statement `for x in (0, inf); for integer n in [2, inf); assume n*x > 1; Q(x) <= phi(x)/(n*x)`.

   Checked: the hypotheses, and `Q(x) > phi(x)/(n*x)` at x = 1, n = 2. *)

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
Definition x : Z := 1%Z.
Definition n : Z := 2%Z.
Definition lhs : real := Q x.
Definition rhs : real := phi x / (n * x).

Lemma hypothesis'1 : 0 < x.
Proof. certify. Qed.

Lemma hypothesis'2 : 2 <= n.
Proof. certify. Qed.

Lemma hypothesis'3 : n * x > 1.
Proof. certify. Qed.

Lemma defined : n * x <> 0 :> real.
Proof. certify. Qed.

Theorem certificate : lhs > rhs.
Proof. certify. Qed.
