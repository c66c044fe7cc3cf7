(* A certificate from sparse-limits. Check it with coqc.

   Refutes huleihel-merhav/lemma-6 (Convergence of expectations and uniform integrability).

   As printed: E f(Xₙ) → E f(X) only if f(Xₙ) is asymptotically uniformly integrable.

   Checked: the hypotheses, and lhs > rhs for every h in its range, where the statement needs lhs = rhs.

   Not checked: that the definitions are the paper's. Nor is this step, which is ours. Let f(x) = x and h = 1/n. Xₙ is
   (2j − 1)n with probability h^d/2 for j = 0 and 1, and otherwise 0, so it tends to 0 in law. The left side is E[|Xₙ|;
   |Xₙ| > M] for any M < n. *)

Require Import Reals Lra.
From Interval Require Import Tactic.
Open Scope R_scope.
Coercion IZR : Z >-> R.
Notation real := R (only parsing).

Ltac unfold_definitions := cbv -[not IZR Rplus Rminus Rmult Rdiv Ropp Rinv Rlt Rle Rgt Rge Rabs pow powerRZ Rpower sqrt
  exp ln PI sin cos atan].
Ltac subtract := lazymatch goal with |- _ < _ => apply Rminus_lt | |- _ <= _ => apply Rminus_le
  | |- _ > _ => apply Rminus_gt | |- _ >= _ => apply Rminus_ge | _ => idtac end.
Ltac enclose := first [interval with (i_depth 0) | lazymatch reverse goal with _ : _ <= ?x1 <= _ |- _ => interval with
  (i_bisect x1, i_depth 4) end].
Ltac certify := unfold_definitions; intros; repeat apply conj; first [exact I | solve [subtract; enclose] | lra | fail 1
  "rejected"].

Definition integers (a b : Z) : list Z := List.map (fun i => a + Z.of_nat i)%Z (List.seq 0 (Z.to_nat (b - a + 1))).
Definition every (a b : Z) (P : Z -> Prop) : Prop := List.fold_right and True (List.map P (integers a b)).
Definition sum (a b : Z) (f : Z -> real) : real := List.fold_right Rplus 0 (List.map f (integers a b)).
Definition d : Z := 1%Z.
Definition lhs (h : real) : real := sum 0 1 (fun j_ : Z => Rabs (IZR (2 * j_ - 1)) / 2 * powerRZ h (d - 1)).
Definition rhs : Z := 0%Z.

Lemma hypothesis'1 : sum 0 1 (fun j : Z => IZR (2 * j - 1) / 2) = 0. (* the mean of Xₙ is 0 *)
Proof. certify. Qed.

Lemma defined : forall h : real, 0 <= h <= 1 -> every 0 1 (fun j_ : Z => (if (d - 1 <? 0)%Z then h <> 0 :> real else
  True)).
Proof. certify. Qed.

Theorem certificate : forall h : real, 0 <= h <= 1 -> lhs h > rhs.
Proof. certify. Qed.
