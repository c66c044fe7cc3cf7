(* A certificate from sparse-limits. Check it with coqc.

   Refutes huleihel-merhav/eq-B.119 (The limit of $\psi_n$).

   As printed: ψₙ of (B.93) tends to (B.119).

   Checked: the hypotheses, and lhs < rhs, where the statement needs lhs = rhs.

   Not checked: that the definitions are the paper's. By the paper's Lemma 4, tr(QℋʳQᵀ)/n tends to σ² b(m_r) m_sr. *)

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
(* the limit of (B.93), by Lemma 4 *)
Definition psi_sr : real := beta * R / g_r - beta ^ 2 * sigma2 * R * b_r * m_sr / (g_s * g_r).
Definition lhs : real := psi_sr.
Definition rhs : real := beta * R / g_r - beta ^ 2 * sigma2 * R * b_s * m_sr / (g_s * g_r).

Lemma hypothesis'1 : maximum 0 (m_s + m_r - 1) < m_sr /\ m_sr < minimum m_s m_r.
Proof. certify. Qed.

Lemma defined : B_r ^ 2 + 4 * beta * sigma2 * m_r >= 0 /\ 2 * beta * sigma2 * m_r <> 0 :> real /\ g_r <> 0 :> real /\
  B_s ^ 2 + 4 * beta * sigma2 * m_s >= 0 /\ 2 * beta * sigma2 * m_s <> 0 :> real /\ g_s * g_r <> 0 :> real.
Proof. certify. Qed.

Theorem certificate : lhs < rhs.
Proof. certify. Qed.
