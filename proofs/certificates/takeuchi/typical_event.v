(* A certificate from sparse-limits. Check it with coqc.

   Refutes takeuchi/typical-event (The truncation keeps almost all of the noise).

   As printed: P(E_b) tends to 1 for γ < C11/(C11 + 1).

   Checked: the hypotheses, and lhs < rhs for every r in its range, where the statement needs lhs >= rhs.

   Not checked: that the definitions are the paper's. Nor is this step, which is ours. Let L = ln(N/k), r = 1/√L and k =
   exp(κL). By (105) and (112), −ln P(E_b) ≥ 2k Q(x) with x = √(2cL). As Q(x) ≥ φ(x)/(1 + x) and exp(y) ≥ y, the left
   side bounds 1/(−ln P(E_b)) from above. So P(E_b) < 1/e for every L ≥ 400. *)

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
Definition sigma2 : Z := 4%Z.
Definition epsilon : real := 1 / 2.
Definition gamma : real := 1 / 4.
Definition t : real := u_max ^ 2 / (2 * sigma2).
Definition C11 : real := sigma2 / (2 * u_max ^ 2) * (1 - t) ^ 2. (* (26) *)
Definition kappa : real := gamma / (1 - gamma).
Definition c : real := (1 - t - epsilon) ^ 2 / (4 * t).
Definition lhs (r : real) : real := sqrt (2 * PI) * r * (r + sqrt (2 * c)) / (2 * (kappa - c)).
Definition rhs : Z := 1%Z.

Lemma hypothesis'1 : sigma2 > u_max ^ 2 / 2. (* the hypothesis of Lemma 2 *)
Proof. certify. Qed.

Lemma hypothesis'2 : 0 <= gamma /\ gamma < C11 / (C11 + 1).
Proof. certify. Qed.

Lemma hypothesis'3 : kappa * u_max / u_min < epsilon /\ epsilon < 1 - t. (* (120) *)
Proof. certify. Qed.

Lemma hypothesis'4 : kappa > c.
Proof. certify. Qed.

Lemma defined : forall r : real, 0 <= r <= 1 / 20 -> 2 * u_max ^ 2 <> 0 :> real /\ 2 * sigma2 <> 0 :> real /\ C11 + 1 <>
  0 :> real /\ 1 - gamma <> 0 :> real /\ u_min <> 0 :> real /\ 4 * t <> 0 :> real /\ 2 * PI >= 0 /\ 2 * c >= 0 /\ 2 *
  (kappa - c) <> 0 :> real.
Proof. certify. Qed.

Theorem certificate : forall r : real, 0 <= r <= 1 / 20 -> lhs r < rhs.
Proof. certify. Qed.
