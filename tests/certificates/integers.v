(* A certificate from sparse-limits. Check it with coqc.

   Proves the statement `for integer n in [1, 6]; for integer k in (0, n]; product(j, 1, k, (n - j + 1)/j) = binomial(n,
   k) <= factorial(n)`.

   Checked: the assertion, on the closure of each range, and without any hypothesis on a variable. *)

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
Definition product (a b : Z) (f : Z -> real) : real := List.fold_right Rmult 1 (List.map f (integers a b)).
Definition factorial (n : Z) : Z := List.fold_left Z.mul (integers 1 n) 1%Z.
Definition binomial (n k : Z) : Z := (if k <? 0 then 0 else List.fold_left (fun c i => c * (n - i + 1) / i) (integers 1
  k) 1)%Z.
Definition lhs (n : Z) (k : Z) : real := product 1 k (fun j : Z => IZR (n - j + 1) / j).
Definition side_2 (n : Z) (k : Z) : Z := (binomial n k)%Z.
Definition rhs (n : Z) : Z := (factorial n)%Z.

Lemma defined : every 1 6 (fun n : Z => every 1 n (fun k : Z => every 1 k (fun j : Z => j <> 0 :> real) /\ n >= 0)).
Proof. certify. Qed.

Theorem certificate : every 1 6 (fun n : Z => every 1 n (fun k : Z => lhs n k = side_2 n k :> real /\ side_2 n k <= rhs
  n)).
Proof. certify. Qed.
