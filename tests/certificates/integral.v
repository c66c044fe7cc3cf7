(* A certificate from sparse-limits. Check it with coqc.

   Refutes the statement `for a in [1, 3]; let f = sqrt(a)*ln(1 + a)^2/a^1.5; integral(a, 1, 2, f) < floor(a + 1/3)/10`.

   Checked: the hypotheses, and `integral(a, 1, 2, f) >= floor(a + 1/3)/10` at a = 1. *)

Require Import Reals Lra.
From Coquelicot Require Import Coquelicot.
From Interval Require Import Tactic.
Open Scope R_scope.
Coercion IZR : Z >-> R.
Notation real := R (only parsing).
Notation Zfloor := Flocq.Core.Raux.Zfloor.

Ltac unfold_definitions := cbv -[not IZR Rplus Rminus Rmult Rdiv Ropp Rinv Rlt Rle Rgt Rge Rabs pow powerRZ Rpower sqrt
  exp ln PI sin cos atan RInt R_CompleteNormedModule Zfloor].
Ltac enclose_integrals := repeat match goal with |- context [RInt ?f ?a ?b] => let H := fresh in
  integral_intro (RInt f a b) with (i_prec 48, i_width (-26), i_degree 12, i_fuel 2000) as H;
  revert H; generalize (RInt f a b); intros ? H end.
Ltac enclose := enclose_integrals; interval with (i_prec 48).
Ltac certify := unfold_definitions; intros; repeat apply conj;
  first [exact I | solve [enclose] | lra | left; lra | right; solve [enclose] | fail 1 "rejected"].

Definition a : Z := 1%Z.
Definition f_ (a_ : real) : real := sqrt a_ * (ln (1 + a_)) ^ 2 / Rpower a_ (3 / 2).
Definition lhs : real := RInt (fun a_ : real => f_ a_) 1 2.
Definition rhs : real := IZR (Zfloor (a + 1 / 3)) / 10.

Lemma hypothesis'1 : 1 <= a /\ a <= 3.
Proof. certify. Qed.

Theorem certificate : lhs >= rhs.
Proof. certify. Qed.
