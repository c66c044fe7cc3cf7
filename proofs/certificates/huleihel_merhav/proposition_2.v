(* A certificate from sparse-limits. Check it with coqc.

   Refutes huleihel-merhav/proposition-2 (The four equivalents of Proposition 2).

   As printed: the bilinear form (96) has the equivalent (98), with α of (B.117).

   Checked: the hypotheses, and lhs > rhs, where the statement needs lhs = rhs.

   Not checked: that the definitions are the paper's. The form is symmetric in s and r. So is (98) but for its factor α,
   which must therefore be symmetric. *)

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

Definition minimum (x y : real) : real := (x + y - Rabs (x - y)) / 2.
Definition maximum (x y : real) : real := (x + y + Rabs (x - y)) / 2.
Definition m_s : real := 1 / 5.
Definition m_r : real := 1 / 2.
Definition m_sr : real := 3 / 20.
Definition R : real := 3 / 10.
Definition beta : Z := 10%Z.
Definition sigma2 : Z := 2%Z.
Definition B_s : real := 1 + beta * sigma2 * (R - m_s).
Definition b_s : real := (- B_s + sqrt (B_s ^ 2 + 4 * beta * sigma2 * m_s)) / (2 * beta * sigma2 * m_s). (* (9) *)
Definition g_s : real := 1 + beta * sigma2 * m_s * b_s. (* (10) *)
Definition B_r : real := 1 + beta * sigma2 * (R - m_r).
Definition b_r : real := (- B_r + sqrt (B_r ^ 2 + 4 * beta * sigma2 * m_r)) / (2 * beta * sigma2 * m_r). (* (9) *)
Definition g_r : real := 1 + beta * sigma2 * m_r * b_r. (* (10) *)
Definition eta_sr : real := beta * R / g_r. (* (B.118) *)
Definition psi_sr : real := beta * R / g_r - beta ^ 2 * sigma2 * R * b_s * m_sr / (g_s * g_r). (* (B.119) *)
Definition alpha_sr : real := 1 / ((eta_sr + 1 / sigma2) * (psi_sr + 1 / sigma2)). (* (B.117) *)
Definition eta_rs : real := beta * R / g_s. (* (B.118) *)
(* (B.119), with s and r exchanged *)
Definition psi_rs : real := beta * R / g_s - beta ^ 2 * sigma2 * R * b_r * m_sr / (g_s * g_r).
Definition alpha_rs : real := 1 / ((eta_rs + 1 / sigma2) * (psi_rs + 1 / sigma2)). (* (B.117) *)
Definition lhs : real := alpha_sr.
Definition rhs : real := alpha_rs.

Lemma hypothesis'1 : maximum 0 (m_s + m_r - 1) < m_sr /\ m_sr < minimum m_s m_r.
Proof. certify. Qed.

Lemma defined : B_r ^ 2 + 4 * beta * sigma2 * m_r >= 0 /\ 2 * beta * sigma2 * m_r <> 0 :> real /\ g_r <> 0 :> real /\
  sigma2 <> 0 :> real /\ B_s ^ 2 + 4 * beta * sigma2 * m_s >= 0 /\ 2 * beta * sigma2 * m_s <> 0 :> real /\ g_s * g_r <>
  0 :> real /\ (eta_sr + 1 / sigma2) * (psi_sr + 1 / sigma2) <> 0 :> real /\ g_s <> 0 :> real /\ (eta_rs + 1 / sigma2) *
  (psi_rs + 1 / sigma2) <> 0 :> real.
Proof. certify. Qed.

Theorem certificate : lhs > rhs.
Proof. certify. Qed.
