(* A certificate from sparse-limits. Check it with coqc.

   Proves the statement `for x in [0, pi/2]; for y in [-1, 1]; -3 < sqrt(x)*cos(y) - y^2 + tanh(x*y) < 2.5`.

   Checked: the assertion, on the closure of each range, and without any hypothesis on a variable. *)

Require Import Reals Lra.
From Interval Require Import Tactic.
Open Scope R_scope.
Coercion IZR : Z >-> R.
Notation real := R (only parsing).

Ltac unfold_definitions := cbv -[not IZR Rplus Rminus Rmult Rdiv Ropp Rinv Rlt Rle Rgt Rge Rabs pow powerRZ Rpower sqrt
  exp ln PI sin cos atan].
Ltac subtract := lazymatch goal with |- _ < _ => apply Rminus_lt | |- _ <= _ => apply Rminus_le
  | |- _ > _ => apply Rminus_gt | |- _ >= _ => apply Rminus_ge | _ => idtac end.
Ltac enclose := first [interval with (i_depth 0) | lazymatch reverse goal with _ : _ <= ?x1 <= _, _ : _ <= ?x2 <= _ |- _
  => interval with (i_bisect x1, i_bisect x2, i_depth 8) end].
Ltac certify := unfold_definitions; intros; repeat apply conj; first [exact I | solve [subtract; enclose] | lra | fail 1
  "rejected"].

Definition lhs : Z := (- 3)%Z.
Definition side_2 (x : real) (y : real) : real := sqrt x * cos y - y ^ 2 + tanh (x * y).
Definition rhs : real := 5 / 2.

Lemma defined : forall x : real, 0 <= x <= PI / 2 -> forall y : real, - 1 <= y <= 1 -> x >= 0.
Proof. certify. Qed.

Theorem certificate : forall x : real, 0 <= x <= PI / 2 -> forall y : real, - 1 <= y <= 1 -> lhs < side_2 x y /\ side_2
  x y < rhs.
Proof. certify. Qed.
