(* A certificate from sparse-limits. Check it with coqc.

   Refutes huleihel-merhav/eq-C.24 (The upper bound on the number of constrained vectors).

   As printed: the number of vectors in F_δ is at most R_δ of (C.24).

   Checked: the hypotheses, and lhs > rhs, where the statement needs lhs <= rhs.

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
Definition sum (a b : Z) (f : Z -> real) : real := List.fold_right Rplus 0 (List.map f (integers a b)).
Definition binomial (n k : Z) : Z := (if k <? 0 then 0 else List.fold_left (fun c i => c * (n - i + 1) / i) (integers 1
  k) 1)%Z.
Definition sizes_1 : Z := 10%Z. (* the number of indices with u_i = u_1 *)
Definition sizes_2 : Z := 10%Z.
Definition u_1 : Z := 0%Z.
Definition u_2 : Z := 1%Z.
Definition odds_1 : Z := 1%Z. (* exp(α) *)
Definition odds_2 : real := 1 / 9. (* exp(−γ) *)
Definition delta : Z := 2%Z.
Definition n_rho : Z := 3%Z.
Definition n_m : Z := 4%Z.
Definition chance : real := odds_2 / (1 + odds_2). (* (1 + tanh(−γ/2))/2 *)
Definition n : Z := (sizes_1 + sizes_2)%Z.
Definition gamma : real := - ln odds_2.
(* (C.15), with j ones where u_i = 1 and i ones elsewhere *)
Definition count : real := sum (n_rho - delta) (n_rho + delta) (fun j : Z => sum (n_m - delta - j) (n_m + delta - j)
  (fun i : Z => IZR (binomial sizes_2 j * binomial sizes_1 i))).
Definition lhs : real := count.
Definition rhs : real := exp ((- n) * gamma / 2 + gamma * (n_m - delta) + n * ln (2 * cosh (gamma / 2))).

Lemma hypothesis'1 : n_rho = delta + (sizes_1 * u_1 + sizes_2 * u_2) * chance :> real. (* (C.22) *)
Proof. certify. Qed.

Lemma hypothesis'2 : n_m = delta + (sizes_1 + sizes_2) * chance :> real. (* (C.23) *)
Proof. certify. Qed.

Lemma defined : 1 + odds_2 <> 0 :> real /\ odds_2 > 0 /\ 2 * cosh (gamma / 2) > 0.
Proof. certify. Qed.

Theorem certificate : lhs > rhs.
Proof. certify. Qed.
