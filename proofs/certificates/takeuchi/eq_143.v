(* A certificate from sparse-limits. Check it with coqc.

   Refutes takeuchi/eq-143 (The range in which the atypical terms vanish).

   As printed: the bound (148) tends to 0 under (120) and (143).

   Checked: the hypotheses, and lhs < rhs for every h in its range, where the statement needs lhs >= rhs.

   Not checked: that the definitions are the paper's. Nor is this step, which is ours. Let n = N/k, h = 1/ln n and k =
   n^κ. The logarithm of the power in braces in (148) is at least n^(κ − C12)/4 ≥ (κ − C12)²/(8h²), and the other
   factors exceed n^−C11. So the left side bounds the reciprocal of ln (148) from above, and (148) exceeds e for every
   ln n ≥ 500. *)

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

Definition M : Z := 1%Z. (* the alphabet is {1} *)
Definition u_min : Z := 1%Z.
Definition u_max : Z := 1%Z.
Definition sigma2 : Z := 2%Z.
Definition gamma : real := 1 / 6.
Definition epsilon : real := 1 / 2.
Definition t : real := u_max ^ 2 / (2 * sigma2).
Definition C11 : real := sigma2 / (2 * u_max ^ 2) * (1 - t) ^ 2. (* (26) *)
Definition C12 : real := (u_max - u_min / 2) ^ 2 / (2 * sigma2). (* (27) *)
Definition kappa : real := gamma / (1 - gamma).
Definition lhs (h : real) : real := h ^ 2 / ((kappa - C12) ^ 2 / 8 - C11 * h).
Definition rhs : Z := 1%Z.

Lemma hypothesis'1 : sigma2 > u_max ^ 2 / 2. (* the hypothesis of Lemma 2 *)
Proof. certify. Qed.

Lemma hypothesis'2 : 0 <= gamma /\ gamma < (C11 + C12) / (C11 + C12 + 3). (* (143) *)
Proof. certify. Qed.

Lemma hypothesis'3 : kappa * u_max / u_min < epsilon /\ epsilon < 1 - t. (* (120) *)
Proof. certify. Qed.

Lemma hypothesis'4 : kappa > C12.
Proof. certify. Qed.

Lemma hypothesis'5 : (kappa - C12) ^ 2 / 8 > C11 / 500. (* the divisor of the left side is positive *)
Proof. certify. Qed.

Lemma defined : forall h : real, 0 <= h <= 1 / 500 -> 2 * u_max ^ 2 <> 0 :> real /\ 2 * sigma2 <> 0 :> real /\ C11 + C12
  + 3 <> 0 :> real /\ 1 - gamma <> 0 :> real /\ u_min <> 0 :> real /\ (kappa - C12) ^ 2 / 8 - C11 * h <> 0 :> real.
Proof. certify. Qed.

Theorem certificate : forall h : real, 0 <= h <= 1 / 500 -> lhs h < rhs.
Proof. certify. Qed.
