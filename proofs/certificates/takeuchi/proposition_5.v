(* A certificate from sparse-limits. Check it with coqc.

   Refutes takeuchi/proposition-5 (A binomial sum weighted by its index).

   As printed: the identity (132).

   Checked: the hypotheses, and lhs < rhs, where the statement needs lhs = rhs.

   Not checked: that the definitions are the paper's. No step of our derivation is needed. *)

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
Definition every (a b : Z) (P : Z -> Prop) : Prop := List.fold_right and True (List.map P (integers a b)).
Definition sum (a b : Z) (f : Z -> real) : real := List.fold_right Rplus 0 (List.map f (integers a b)).
Definition binomial (n k : Z) : Z := (if k <? 0 then 0 else List.fold_left (fun c i => c * (n - i + 1) / i) (integers 1
  k) 1)%Z.
Definition k : Z := 1%Z.
Definition x : Z := 1%Z.
Definition lhs : real := sum 0 k (fun j : Z => IZR (binomial k j * j) * powerRZ x j).
Definition rhs : real := k * x * powerRZ (1 + x) k.

Lemma hypothesis'1 : k >= 1.
Proof. certify. Qed.

Lemma defined : every 0 k (fun j : Z => (j >= 0 \/ x <> 0 :> real)) /\ (k >= 0 \/ 1 + x <> 0 :> real).
Proof. certify. Qed.

Theorem certificate : lhs < rhs.
Proof. certify. Qed.
