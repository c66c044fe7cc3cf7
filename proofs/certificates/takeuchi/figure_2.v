(* A certificate from sparse-limits. Check it with coqc.

   Refutes takeuchi/figure-2 (The optimal threshold in the caption of Fig. 2).

   As printed: at 40 dB the threshold of Reeves, Xu and Zadik is about 0.5, which is read as at least 0.45.

   Checked: the hypotheses, and lhs < rhs, where the statement needs lhs >= rhs.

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

Definition sigma2 : real := 1 / 10000.
Definition lhs : real := 2 / ln (1 + 1 / sigma2).
Definition rhs : real := 9 / 20.

Lemma defined : sigma2 <> 0 :> real /\ 1 + 1 / sigma2 > 0 /\ ln (1 + 1 / sigma2) <> 0 :> real.
Proof. certify. Qed.

Theorem certificate : lhs < rhs.
Proof. certify. Qed.
