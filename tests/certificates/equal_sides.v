(* A certificate from sparse-limits. Check it with coqc.

   Refutes the statement `for x in (-1, 2); ln(1 + x) + abs(x)/3 + Q(x) < x*exp(x) + 1/2`.

   Checked: the hypotheses, and `ln(1 + x) + abs(x)/3 + Q(x) >= x*exp(x) + 1/2` at x = 0. *)

Require Import Reals Lra.
From Coquelicot Require Import Coquelicot.
From Interval Require Import Tactic.
Open Scope R_scope.
Coercion IZR : Z >-> R.
Notation real := R (only parsing).

Ltac unfold_definitions := cbv -[not IZR Rplus Rminus Rmult Rdiv Ropp Rinv Rlt Rle Rgt Rge Rabs pow powerRZ Rpower sqrt
  exp ln PI sin cos atan RInt R_CompleteNormedModule].
Ltac rewrite_at f x point value lemma :=
  replace (f x) with value by (transitivity (f point); [symmetry; exact lemma | f_equal; lra]).
Ltac simplify := cbv [powerRZ Pos.to_nat Pos.iter_op Nat.add]; repeat match goal with
  | |- context [exp ?x] => rewrite_at exp x 0 1 exp_0
  | |- context [ln ?x] => rewrite_at ln x 1 0 ln_1
  | |- context [sin ?x] => rewrite_at sin x 0 0 sin_0
  | |- context [cos ?x] => rewrite_at cos x 0 1 cos_0
  | |- context [atan ?x] => rewrite_at atan x 0 0 atan_0
  | |- context [sqrt ?x] => first [rewrite_at sqrt x 0 0 sqrt_0 | rewrite_at sqrt x 1 1 sqrt_1]
  | |- context [Rabs ?x] => first [rewrite (Rabs_pos_eq x) by lra | rewrite (Rabs_left1 x) by lra]
  | |- context [RInt ?f 0 ?x] => rewrite_at (RInt f 0) x 0 0 (RInt_point 0 f)
  end.
Ltac enclose_integrals := repeat match goal with |- context [RInt ?f ?a ?b] => let H := fresh in
  integral_intro (RInt f a b) with (i_prec 48, i_width (-26), i_degree 12, i_fuel 2000) as H;
  revert H; generalize (RInt f a b); intros ? H end.
Ltac enclose := enclose_integrals; interval with (i_prec 48).
Ltac certify := unfold_definitions; intros; repeat apply conj; simplify;
  first [exact I | solve [enclose] | lra | left; lra | right; solve [enclose] | fail 1 "rejected"].

Definition phi (x : real) : real := exp (- (x * x) / 2) / sqrt (2 * PI).
Definition Q (x : real) : real := 1 / 2 - RInt phi 0 x.
Definition x : Z := 0%Z.
Definition lhs : real := ln (1 + x) + Rabs x / 3 + Q x.
Definition rhs : real := x * exp x + 1 / 2.

Lemma hypothesis'1 : - 1 < x /\ x < 2.
Proof. certify. Qed.

Lemma defined : 1 + x > 0.
Proof. certify. Qed.

Theorem certificate : lhs >= rhs.
Proof. certify. Qed.
