(* A certificate from sparse-limits. Check it with coqc.

   Proves the statement `for x in [1, 2]; Q(x) < exp(-x^2/2)/2`.

   Checked: the assertion, on the closure of each range, and without any hypothesis on a variable. *)

Require Import Reals Lra.
From Coquelicot Require Import Coquelicot.
From Interval Require Import Tactic.
Open Scope R_scope.
Coercion IZR : Z >-> R.
Notation real := R (only parsing).

Ltac unfold_definitions := cbv -[not IZR Rplus Rminus Rmult Rdiv Ropp Rinv Rlt Rle Rgt Rge Rabs pow powerRZ Rpower sqrt
  exp ln PI sin cos atan RInt R_CompleteNormedModule].
Ltac enclose_integrals := repeat match goal with |- context [RInt ?f ?a ?b] => let H := fresh in
  integral_intro (RInt f a b) with (i_prec 72, i_width (-50), i_degree 8, i_fuel 16) as H;
  revert H; generalize (RInt f a b); intros ? H end.
Ltac bisect depth := first [solve [enclose_integrals; interval with (i_prec 72)] | lazymatch depth with S ?rest =>
  lazymatch reverse goal with H : ?a <= ?x <= ?b |- _ => let halves := fresh in
    assert (halves : a <= x <= (a + b) / 2 \/ (a + b) / 2 <= x <= b) by lra;
    clear H; destruct halves; bisect rest end end].
Ltac enclose := bisect 5%nat.
Ltac certify := unfold_definitions; intros; repeat apply conj;
  first [exact I | solve [enclose] | lra | left; lra | right; solve [enclose] | fail 1 "rejected"].

Definition phi (x : real) : real := exp (- (x * x) / 2) / sqrt (2 * PI).
Definition Q (x : real) : real := 1 / 2 - RInt phi 0 x.
Definition lhs (x : real) : real := Q x.
Definition rhs (x : real) : real := exp ((- x ^ 2) / 2) / 2.

Theorem certificate : forall x : real, 1 <= x <= 2 -> lhs x < rhs x.
Proof. certify. Qed.
