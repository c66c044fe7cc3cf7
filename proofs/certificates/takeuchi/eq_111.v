(* A certificate from sparse-limits. Check it with coqc.

   Refutes takeuchi/eq-111 (The exponent in Chernoff's bound).

   As printed: The exponent in (110) exceeds C11 ln(N/k) − C0 ε.

   Checked: the hypotheses, and lhs <= rhs, where the statement needs lhs > rhs.

   Not checked: that the definitions are the paper's. *)

Require Import Reals Lra.
From Interval Require Import Tactic.
Open Scope R_scope.
Coercion IZR : Z >-> R.
Notation real := R (only parsing).

Ltac unfold_definitions := cbv -[not IZR Rplus Rminus Rmult Rdiv Ropp Rinv Rlt Rle Rgt Rge Rabs pow powerRZ Rpower sqrt
  exp ln PI sin cos atan].
Ltac subtract := lazymatch goal with |- _ < _ => apply Rminus_lt | |- _ <= _ => apply Rminus_le
  | |- _ > _ => apply Rminus_gt | |- _ >= _ => apply Rminus_ge | _ => idtac end.
Ltac enclose := interval with (i_depth 0).
Ltac certify := unfold_definitions; intros; repeat apply conj; first [exact I | solve [subtract; enclose] | lra | fail 1
  "rejected"].

Definition N : Z := (2 ^ 16)%Z.
Definition k : Z := 16%Z.
Definition M : Z := 1%Z. (* the alphabet is {1} *)
Definition u_min : Z := 1%Z.
Definition u_max : Z := 1%Z.
Definition sigma2 : Z := 4%Z.
Definition epsilon : real := 1 / 2.
Definition t : real := u_max ^ 2 / (2 * sigma2).
Definition C0 : real := sigma2 / u_max ^ 2 * (1 - t). (* (26) *)
Definition C11 : real := sigma2 / (2 * u_max ^ 2) * (1 - t) ^ 2. (* (26) *)
Definition s : real := sqrt (sigma2 / ln (N / k)). (* the deviation of the noise *)
Definition a : real := u_max / s. (* the deviation of Ω *)
Definition d_star : real := (1 - epsilon) * ln (N / k) - a ^ 2 / 2. (* (105) *)
Definition lhs : real := (d_star / a) ^ 2 / 2.
Definition rhs : real := C11 * ln (N / k) - C0 * epsilon.

Lemma hypothesis'1 : 1 <= k /\ k < N.
Proof. certify. Qed.

Lemma hypothesis'2 : sigma2 > u_max ^ 2 / 2. (* the hypothesis of Lemma 2 *)
Proof. certify. Qed.

Lemma hypothesis'3 : 0 < epsilon /\ epsilon < 1 - t. (* the range of ε in (105) *)
Proof. certify. Qed.

Lemma defined : 2 * sigma2 <> 0 :> real /\ k <> 0 :> real /\ N / k > 0 /\ ln (N / k) <> 0 :> real /\ sigma2 / ln (N / k)
  >= 0 /\ s <> 0 :> real /\ a <> 0 :> real /\ 2 * u_max ^ 2 <> 0 :> real /\ u_max ^ 2 <> 0 :> real.
Proof. certify. Qed.

Theorem certificate : lhs <= rhs.
Proof. certify. Qed.
