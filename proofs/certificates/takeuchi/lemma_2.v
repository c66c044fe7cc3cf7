(* A certificate from sparse-limits. Check it with coqc.

   Refutes takeuchi/lemma-2 (The observation is indistinguishable from Gaussian noise).

   As printed: D(p‖q) tends to 0 for γ below (25).

   Checked: the hypotheses, and lhs < rhs for every r in its range, where the statement needs lhs >= rhs.

   Not checked: that the definitions are the paper's. Nor is this step, which is ours. Let n = N/k, L = ln n, r = 1/√L
   and k = ⌈n^κ L⌉. proofs/takeuchi/divergence.md derives D(p‖q) ≥ k n^−κ*/(16 √(2π) M² (1 + ρ √(2tL))) for large n. As
   κ > κ*, the left side bounds 1/D(p‖q) from above. So D(p‖q) > 1 for all large n. *)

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

Definition minimum (x y : real) : real := (x + y - Rabs (x - y)) / 2.
Definition M : Z := 1%Z. (* the alphabet is {1} *)
Definition u_min : Z := 1%Z.
Definition u_max : Z := 1%Z.
Definition sigma2 : real := 3 / 5.
Definition gamma : real := 1 / 20.
Definition t : real := u_max ^ 2 / (2 * sigma2).
Definition C0 : real := sigma2 / u_max ^ 2 * (1 - t). (* (26) *)
Definition C11 : real := sigma2 / (2 * u_max ^ 2) * (1 - t) ^ 2. (* (26) *)
Definition C12 : real := (u_max - u_min / 2) ^ 2 / (2 * sigma2). (* (27) *)
Definition kappa : real := gamma / (1 - gamma).
Definition rho : real := minimum 1 ((1 - t) / (2 * t)).
Definition lhs (r : real) : real := 16 * sqrt (2 * PI) * M ^ 2 * r * (r + rho * sqrt (2 * t)).
Definition rhs : Z := 1%Z.

Lemma hypothesis'1 : sigma2 > u_max ^ 2 / 2. (* the hypothesis of Lemma 2 *)
Proof. certify. Qed.

(* (25) *)
Lemma hypothesis'2 : 0 <= gamma /\ gamma < minimum (C0 / (C0 + sigma2 / (u_max * u_min))) ((C11 + C12) / (C11 + C12 +
  3)).
Proof. certify. Qed.

Lemma hypothesis'3 : kappa > rho - rho * (1 + rho) * t. (* κ > κ* *)
Proof. certify. Qed.

Lemma defined : forall r : real, 0 <= r <= 1 / 10 -> u_max ^ 2 <> 0 :> real /\ 2 * sigma2 <> 0 :> real /\ u_max * u_min
  <> 0 :> real /\ C0 + sigma2 / (u_max * u_min) <> 0 :> real /\ 2 * u_max ^ 2 <> 0 :> real /\ C11 + C12 + 3 <> 0 :> real
  /\ 1 - gamma <> 0 :> real /\ 2 * t <> 0 :> real /\ 2 * PI >= 0 /\ 2 * t >= 0.
Proof. certify. Qed.

Theorem certificate : forall r : real, 0 <= r <= 1 / 10 -> lhs r < rhs.
Proof. certify. Qed.
