(* A certificate from sparse-limits. Check it with coqc.

   Refutes takeuchi/eq-32 (A vanishing gap to capacity leaves the whole error).

   As printed: on any channel with J → 0, the error of every estimator is at least (32).

   Checked: the hypotheses, and lhs < rhs, where the statement needs lhs >= rhs.

   Not checked: that the definitions are the paper's. The channel shows the nearest codeword. Its outputs are equally
   likely and determine x, so its capacity is the logarithm of their number, and the least error and J are 0 for all N
   and k. *)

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

Definition N : Z := 4%Z.
Definition k : Z := 1%Z.
Definition M : Z := 1%Z. (* the alphabet is {1} *)
Definition u_min : Z := 1%Z.
Definition u_max : Z := 1%Z.
Definition alpha : real := 1 / 10.
Definition energy : Z := (u_max ^ 2)%Z. (* E‖x‖²/k *)
Definition lhs : Z := 0%Z.
Definition rhs : real := ((1 - u_max ^ 4 * alpha ^ 2) * exp (alpha * energy) - 1) / alpha.

Lemma hypothesis'1 : 1 <= k /\ k < N.
Proof. certify. Qed.

Lemma hypothesis'2 : 0 < alpha /\ alpha < 1 / (2 * u_max ^ 2).
Proof. certify. Qed.

Lemma defined : 2 * u_max ^ 2 <> 0 :> real /\ alpha <> 0 :> real.
Proof. certify. Qed.

Theorem certificate : lhs < rhs.
Proof. certify. Qed.
