(* A certificate from sparse-limits. Check it with coqc.

   Refutes the statement `for x in [1/3, 1/3]; x^-2 + max(x, 1/4) < 28/3`.

   Checked: the hypotheses, and `x^-2 + max(x, 1/4) >= 28/3` at x = 1/3. *)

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

Definition maximum (x y : real) : real := (x + y + Rabs (x - y)) / 2.
Definition x : real := 1 / 3.
Definition lhs : real := powerRZ x (- 2) + maximum x (1 / 4).
Definition rhs : real := 28 / 3.

Lemma hypothesis'1 : 1 / 3 <= x /\ x <= 1 / 3.
Proof. certify. Qed.

Lemma defined : (- 2 >= 0 \/ x <> 0 :> real).
Proof. certify. Qed.

Theorem certificate : lhs >= rhs.
Proof. certify. Qed.
