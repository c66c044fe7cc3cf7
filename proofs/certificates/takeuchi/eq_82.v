(* A certificate from sparse-limits. Check it with coqc.

   Refutes takeuchi/eq-82 (Mixed errors in Appendix C).

   As printed: P(W > 0, W′ > 0, W + W′ ≥ d | x) is at most (82).

   Checked: the hypotheses, and lhs > rhs, where the statement needs lhs <= rhs.

   Not checked: that the definitions are the paper's. The left side is a lower bound on the probability. It adds
   disjoint events, one for each cell of a grid on [0, 1]: the largest observation of a zero lies in the cell, one
   signal entry is seen below the cell, and the others above it, w′ of them beyond 3/2. On each, the ML estimate has W =
   1 and W′ = w′. *)

Require Import Reals Lra.
From Coquelicot Require Import Coquelicot.
From Interval Require Import Tactic.
Open Scope R_scope.
Coercion IZR : Z >-> R.
Notation real := R (only parsing).

Ltac unfold_definitions := cbv -[not IZR Rplus Rminus Rmult Rdiv Ropp Rinv Rlt Rle Rgt Rge Rabs pow powerRZ Rpower sqrt
  exp ln PI sin cos atan RInt R_CompleteNormedModule].
Ltac enclose_integrals := repeat match goal with |- context [RInt ?f ?a ?b] => let H := fresh in
  integral_intro (RInt f a b) with (i_prec 280, i_width (-258), i_degree 60, i_fuel 2000) as H;
  revert H; generalize (RInt f a b); intros ? H end.
Ltac enclose := enclose_integrals; interval with (i_prec 280).
Ltac certify := unfold_definitions; intros; repeat apply conj;
  first [exact I | solve [enclose] | lra | left; lra | right; solve [enclose] | fail 1 "rejected"].

Definition phi (x : real) : real := exp (- (x * x) / 2) / sqrt (2 * PI).
Definition Q (x : real) : real := 1 / 2 - RInt phi 0 x.
Definition minimum (x y : real) : real := (x + y - Rabs (x - y)) / 2.
Definition integers (a b : Z) : list Z := List.map (fun i => a + Z.of_nat i)%Z (List.seq 0 (Z.to_nat (b - a + 1))).
Definition every (a b : Z) (P : Z -> Prop) : Prop := List.fold_right and True (List.map P (integers a b)).
Definition sum (a b : Z) (f : Z -> real) : real := List.fold_right Rplus 0 (List.map f (integers a b)).
Definition binomial (n k : Z) : Z := (if k <? 0 then 0 else List.fold_left (fun c i => c * (n - i + 1) / i) (integers 1
  k) 1)%Z.
Definition N : Z := (2 ^ 40)%Z.
Definition k : Z := 8%Z.
Definition M : Z := 2%Z. (* the alphabet is {1, 2} *)
Definition u_min : Z := 1%Z.
Definition d_min : Z := 1%Z.
Definition sigma2 : real := 1 / 50.
Definition x : Z := 1%Z. (* each non-zero entry of the signal *)
Definition w_prime : Z := 1%Z.
Definition d : Z := 2%Z.
Definition s : real := sqrt (sigma2 / ln (N / k)). (* the deviation of the noise *)
Definition a : real := 2 * (1 - sqrt (2 * sigma2) / u_min).
Definition E_min : real := minimum (a ^ 2 * u_min ^ 2) (a * d_min ^ 2) / (8 * sigma2).
Definition r : real := 2 * exp 1 * k / d * M * Rpower (N / k) (- E_min).
Definition cells : Z := 32%Z.
(* the probability that a signal entry is nearer to another point of the alphabet *)
Definition wrong : real := Q (1 / 2 / s).
(* the events of the header, for one choice of the signal entries *)
Definition swaps : real := sum 16 16 (fun i : Z => (N - k) * (Q (i / cells / s) - Q (IZR (i + 1) / cells / s)) * powerRZ
  (1 - Q (i / cells / s)) (N - k - 1) * Q (IZR (cells - i) / cells / s) * powerRZ (1 - Q (IZR (cells - i - 1) / cells /
  s) - wrong) (k - 1 - w_prime)).
Definition probability : real := k * binomial (k - 1) w_prime * powerRZ wrong w_prime * swaps.
Definition lhs : real := probability.
Definition rhs : real := sum d k (fun j : Z => IZR (j - 1) * powerRZ r j).

Lemma hypothesis'1 : 1 <= k /\ k < N.
Proof. certify. Qed.

Lemma hypothesis'2 : 0 < sigma2 /\ sigma2 < u_min ^ 2 / 2. (* the hypothesis of Theorem 1 *)
Proof. certify. Qed.

Lemma hypothesis'3 : d - 1 < k / sqrt (ln (N / k)) /\ k / sqrt (ln (N / k)) <= d. (* the choice of d *)
Proof. certify. Qed.

Lemma defined : k <> 0 :> real /\ N / k > 0 /\ ln (N / k) >= 0 /\ sqrt (ln (N / k)) <> 0 :> real /\ ln (N / k) <> 0 :>
  real /\ sigma2 / ln (N / k) >= 0 /\ s <> 0 :> real /\ (w_prime >= 0 \/ wrong <> 0 :> real) /\ every 16 16 (fun i : Z
  => cells <> 0 :> real /\ k <> 0 :> real /\ N / k > 0 /\ ln (N / k) <> 0 :> real /\ sigma2 / ln (N / k) >= 0 /\ s <> 0
  :> real /\ (N - k - 1 >= 0 \/ 1 - Q (i / cells / s) <> 0 :> real) /\ (k - 1 - w_prime >= 0 \/ 1 - Q (IZR (cells - i -
  1) / cells / s) - wrong <> 0 :> real)) /\ every d k (fun j : Z => d <> 0 :> real /\ k <> 0 :> real /\ 2 * sigma2 >= 0
  /\ u_min <> 0 :> real /\ 8 * sigma2 <> 0 :> real /\ N / k > 0 /\ (j >= 0 \/ r <> 0 :> real)).
Proof. certify. Qed.

Theorem certificate : lhs > rhs.
Proof. certify. Qed.
