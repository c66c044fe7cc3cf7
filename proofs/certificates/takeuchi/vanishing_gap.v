(* A certificate from sparse-limits. Check it with coqc.

   Refutes takeuchi/vanishing-gap (A vanishing $J$ identifies $q$).

   As printed: if J(q) tends to 0, so does D(p‖q).

   Checked: the hypotheses, and lhs > rhs, where the statement needs lhs = rhs.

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

Definition integers (a b : Z) : list Z := List.map (fun i => a + Z.of_nat i)%Z (List.seq 0 (Z.to_nat (b - a + 1))).
Definition binomial (n k : Z) : Z := (if k <? 0 then 0 else List.fold_left (fun c i => c * (n - i + 1) / i) (integers 1
  k) 1)%Z.
Definition N : Z := 4%Z.
Definition k : Z := 1%Z.
Definition M : Z := 1%Z. (* the alphabet is {1} *)
Definition u_min : Z := 1%Z.
Definition u_max : Z := 1%Z.
Definition outputs : real := binomial N k * powerRZ M k.
Definition q : real := 1 / (2 * outputs). (* the density q on each output *)
Definition D : real := ln (1 / outputs / q). (* D(p‖q) *)
Definition J : real := ln outputs - ln (1 / q) + D. (* (28) *)
Definition lhs : real := exp D.
Definition rhs : real := exp J.

Lemma hypothesis'1 : 1 <= k /\ k < N.
Proof. certify. Qed.

Lemma defined : (k >= 0 \/ M <> 0 :> real) /\ outputs <> 0 :> real /\ 2 * outputs <> 0 :> real /\ q <> 0 :> real /\ 1 /
  outputs / q > 0 /\ outputs > 0 /\ 1 / q > 0.
Proof. certify. Qed.

Theorem certificate : lhs > rhs.
Proof. certify. Qed.
