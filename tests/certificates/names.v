(* A certificate from sparse-limits. Check it with coqc.

   Refutes the statement `for lambda in [1, 2]; for fun in [1, 2]; for σ' in [1, 2]; let ball = fun*σ'; let lhs = -ball;
   let R = lhs^2; let S = 2; let exp = 1; exp(R)*exp < lambda*S`.

   Checked: the hypotheses, and `exp(R)*exp >= lambda*S` at lambda = 1, fun = 1, σ' = 1. *)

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

Definition lambda_ : Z := 1%Z.
Definition fun_ : Z := 1%Z.
Definition sigma_prime : Z := 1%Z.
Definition ball_ : Z := (fun_ * sigma_prime)%Z.
Definition lhs_ : Z := (- ball_)%Z.
Definition R : Z := (lhs_ ^ 2)%Z.
Definition S : Z := 2%Z.
Definition exp_ : Z := 1%Z.
Definition lhs : real := exp R * exp_.
Definition rhs : Z := (lambda_ * S)%Z.

Lemma hypothesis'1 : 1 <= lambda_ /\ lambda_ <= 2.
Proof. certify. Qed.

Lemma hypothesis'2 : 1 <= fun_ /\ fun_ <= 2.
Proof. certify. Qed.

Lemma hypothesis'3 : 1 <= sigma_prime /\ sigma_prime <= 2.
Proof. certify. Qed.

Theorem certificate : lhs >= rhs.
Proof. certify. Qed.
