(* A certificate from sparse-limits. Check it with coqc.

   Refutes takeuchi/lemma-3 (A small gap to capacity forces a large error).

   As printed: on any channel, the error of every estimator is at least (29).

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
Definition alpha : real := 1 / 10.
Definition f : real := sqrt ((1 - u_max ^ 4 * alpha ^ 2) / (1 - 2 * u_max ^ 2 * alpha)) - 1. (* (31) *)
Definition overlap : real := powerRZ (1 + 1 / (N / k - 1)) k - 1. (* (198) *)
Definition energy : Z := (u_max ^ 2)%Z. (* E‖x‖²/k *)
Definition C_N : real := (1 - u_max ^ 4 * alpha ^ 2) * exp (alpha * energy) / (1 + f * overlap) ^ 2. (* (30) *)
Definition lhs : Z := 0%Z.
Definition rhs : real := (C_N * exp ((- 2) * J) - 1) / alpha.

Lemma hypothesis'1 : 1 <= k /\ k < N.
Proof. certify. Qed.

Lemma hypothesis'2 : 0 < alpha /\ alpha < 1 / (2 * u_max ^ 2).
Proof. certify. Qed.

Lemma defined : 2 * u_max ^ 2 <> 0 :> real /\ 1 - 2 * u_max ^ 2 * alpha <> 0 :> real /\ (1 - u_max ^ 4 * alpha ^ 2) / (1
  - 2 * u_max ^ 2 * alpha) >= 0 /\ k <> 0 :> real /\ N / k - 1 <> 0 :> real /\ (k >= 0 \/ 1 + 1 / (N / k - 1) <> 0 :>
  real) /\ (1 + f * overlap) ^ 2 <> 0 :> real /\ (k >= 0 \/ M <> 0 :> real) /\ outputs > 0 /\ 2 * outputs <> 0 :> real
  /\ q <> 0 :> real /\ 1 / q > 0 /\ outputs <> 0 :> real /\ 1 / outputs / q > 0 /\ alpha <> 0 :> real.
Proof. certify. Qed.

Theorem certificate : lhs < rhs.
Proof. certify. Qed.
