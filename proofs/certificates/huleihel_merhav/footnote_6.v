(* A certificate from sparse-limits. Check it with coqc.

   Refutes huleihel-merhav/footnote-6 (Lemma 4 for a tight sequence of weights).

   As printed: (49) holds for weights Θ with tight spectral distributions.

   Checked: the hypotheses, and lhs >= rhs, where the statement needs lhs < rhs.

   Not checked: that the definitions are the paper's. This is only the first term of a sequence, with Θ = 3m(2m)^(2m)
   e₁e₁ᵀ and entries ±1/√m. That the error is at least 1 for every m rests on proofs/huleihel_merhav/weighted_traces.md
   alone. *)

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

Definition m : Z := 1%Z.
Definition S : real := (sqrt 5 - 1) / 2. (* the solution of (48) at z = −1 *)
Definition resolvent : real := 1 / (1 + 1). (* (B + I)⁻¹, as B = X² = 1 *)
Definition lhs : real := 3 * powerRZ (2 * m) (2 * m) * Rabs (resolvent - S).
Definition rhs : Z := 1%Z.

Lemma defined : (2 * m >= 0 \/ 2 * m <> 0 :> real) /\ 1 + 1 <> 0 :> real.
Proof. certify. Qed.

Theorem certificate : lhs >= rhs.
Proof. certify. Qed.
