(* A certificate from sparse-limits. Check it with coqc.

   Refutes takeuchi/eq-159 (The posterior mean is a sufficient statistic).

   As printed: I(x; x̂) = I(x; y) for the posterior mean x̂, by (160).

   Checked: the hypotheses, and lhs < rhs, where the statement needs lhs = rhs.

   Not checked: that the definitions are the paper's. The channel shows the support of x. Both x̂ and y are functions of
   x and uniform, so each information is the logarithm of a number of values. *)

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
Definition N : Z := 2%Z.
Definition k : Z := 1%Z.
Definition M : Z := 2%Z.
Definition u_1 : Z := 1%Z.
Definition u_2 : Z := (- 1)%Z.
Definition alpha : real := 1 / 4.
Definition means : Z := 1%Z. (* the number of values of the posterior mean *)
Definition lhs : real := ln means.
Definition rhs : real := ln (binomial N k).

Lemma hypothesis'1 : 1 <= k /\ k < N.
Proof. certify. Qed.

Lemma hypothesis'2 : (u_1 + u_2) / M = 0 :> real. (* the posterior mean is 0 for every output *)
Proof. certify. Qed.

Lemma defined : M <> 0 :> real /\ means > 0 /\ binomial N k > 0.
Proof. certify. Qed.

Theorem certificate : lhs < rhs.
Proof. certify. Qed.
