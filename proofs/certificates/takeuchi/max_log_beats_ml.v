(* A certificate from sparse-limits. Check it with coqc.

   Refutes takeuchi/max-log-beats-ml (The max-log estimator beats the ML estimator at every SNR).

   As printed: (34) has a smaller square error than the ML estimator at all SNRs.

   Checked: the hypotheses, and lhs >= rhs, where the statement needs lhs < rhs.

   Not checked: that the definitions are the paper's. The ML error is at most 2. The left side is a lower bound on the
   error of (34): unless some coordinate exceeds 1 + 6s, each zero with y_i ≥ 0 has an estimate of at least `least`. *)

Require Import Reals Lra.
From Coquelicot Require Import Coquelicot.
From Interval Require Import Tactic.
Open Scope R_scope.
Coercion IZR : Z >-> R.
Notation real := R (only parsing).

Ltac unfold_definitions := cbv -[not IZR Rplus Rminus Rmult Rdiv Ropp Rinv Rlt Rle Rgt Rge Rabs pow powerRZ Rpower sqrt
  exp ln PI sin cos atan RInt R_CompleteNormedModule].
Ltac enclose_integrals := repeat match goal with |- context [RInt ?f ?a ?b] => let H := fresh in
  integral_intro (RInt f a b) with (i_prec 48, i_width (-26), i_degree 12, i_fuel 2000) as H;
  revert H; generalize (RInt f a b); intros ? H end.
Ltac enclose := enclose_integrals; interval with (i_prec 48).
Ltac certify := unfold_definitions; intros; repeat apply conj;
  first [exact I | solve [enclose] | lra | left; lra | right; solve [enclose] | fail 1 "rejected"].

Definition phi (x : real) : real := exp (- (x * x) / 2) / sqrt (2 * PI).
Definition Q (x : real) : real := 1 / 2 - RInt phi 0 x.
Definition N : Z := (2 ^ 16)%Z.
Definition k : Z := 16%Z.
Definition beta : real := 1 / 100.
Definition sigma2 : real := 1 / beta.
Definition s : real := sqrt (sigma2 / ln (N / k)). (* the deviation of the noise *)
Definition least : real := 1 / (1 + exp ((1 + 6 * s) / s ^ 2)).
Definition lhs : real := least ^ 2 * (N - k) / k * (1 / 2 - N * Q 6).
Definition rhs : Z := 2%Z.

Lemma defined : beta <> 0 :> real /\ k <> 0 :> real /\ N / k > 0 /\ ln (N / k) <> 0 :> real /\ sigma2 / ln (N / k) >= 0
  /\ s ^ 2 <> 0 :> real /\ 1 + exp ((1 + 6 * s) / s ^ 2) <> 0 :> real.
Proof. certify. Qed.

Theorem certificate : lhs >= rhs.
Proof. certify. Qed.
