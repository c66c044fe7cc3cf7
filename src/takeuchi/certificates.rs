//! The witnesses of the refuted claims, for the outside checkers. They are transcribed from the paper, and share no
//! formula with the checks.

use crate::certificate::Witness;

const SIZES: &str = "assume 1 <= k < N";
const ONE_POINT: &str = "let M = 1 # the alphabet is {1}
    let u_min = 1
    let u_max = 1";
const CONSTANTS: &str = "let t = u_max^2/(2*sigma2)
    let C0 = sigma2/u_max^2*(1 - t) # (26)
    let C11 = sigma2/(2*u_max^2)*(1 - t)^2 # (26)
    let C12 = (u_max - u_min/2)^2/(2*sigma2) # (27)
    assume sigma2 > u_max^2/2 # the hypothesis of Lemma 2";
const DEVIATION: &str = "let s = sqrt(sigma2/ln(N/k)) # the deviation of the noise";
const PERTURBATION: &str = "let f = sqrt((1 - u_max^4*alpha^2)/(1 - 2*u_max^2*alpha)) - 1 # (31)
    let overlap = (1 + 1/(N/k - 1))^k - 1 # (198)
    let energy = u_max^2 # E‖x‖²/k
    assume 0 < alpha < 1/(2*u_max^2)";

pub(super) fn list_witnesses() -> Vec<(&'static str, Witness)> {
    [list_achievability_witnesses(), list_divergence_witnesses(), list_capacity_witnesses(), list_estimator_witnesses()]
        .concat()
}

/// A lower bound on P(W = 1, W′ = w′ | x), from the cells `first` to `last` of a grid on [0, 1].
fn define_swap_bound([cell_count, first, last]: [u32; 3], wrong_value: &str) -> String {
    format!(
        "let cells = {cell_count}
        let wrong = {wrong_value} # the probability that a signal entry is nearer to another point of the alphabet
        let swaps = sum(i, {first}, {last}, # the events of the header, for one choice of the signal entries
            (N - k)*(Q(i/cells/s) - Q((i + 1)/cells/s))*(1 - Q(i/cells/s))^(N - k - 1)
            *Q((cells - i)/cells/s)*(1 - Q((cells - i - 1)/cells/s) - wrong)^(k - 1 - w'))
        let probability = k*binomial(k - 1, w')*wrong^w'*swaps"
    )
}

fn list_achievability_witnesses() -> Vec<(&'static str, Witness)> {
    const SWAPS: &str = "The left side is a lower bound on the probability. It adds disjoint events, one for each cell of a \
        grid on [0, 1]: the largest observation of a zero lies in the cell, one signal entry is seen below the cell, and \
        the others above it, w′ of them beyond 3/2. On each, the ML estimate has W = 1 and W′ = w′.";
    // These tails are near 1e-72, where Coq's quadrature takes minutes.
    const ONE_SWAP: &str = "let z = 1/2/s
        let q_lower = phi(z)/(1 + z) # at most Q(z), by Mills' ratio
        let q_upper = phi(z)/z # at least Q(z)
        let probability = (N - k)*k*(k - 1)*q_lower^3*(1 - (N + k)*q_upper)";
    const ONE_SWAP_REDUCTION: &str = "The left side is a lower bound on the probability that exactly one zero is seen above \
        1/2, one signal entry below 1/2, and one above 3/2. Then the ML estimate has W = W′ = 1.";
    let lemma_1 = |grid| {
        format!(
            "let N = 1024\n let k = 128\n {ONE_POINT}\n let sigma2 = 0.04
            let x = 1 # each non-zero entry of the signal
            let w = 1\n let w' = 0\n {SIZES}\n {DEVIATION}
            assume 0 < sigma2 < u_min^2/8 # the first case of (17)
            let E = (u_min^2/(4*sigma2) - 1)*w # (18), with w′ = 0
            {}
            probability <= (e*k/w)^w*binomial(k - w, w')*M^w*(M - 1)^w'*(N/k)^(-E)",
            define_swap_bound(grid, "0")
        )
    };
    let mixed_errors = |lower_bound: &str| {
        format!(
            "let N = 2^40\n let k = 8
            let M = 2 # the alphabet is {{1, 2}}
            let u_min = 1\n let d_min = 1\n let sigma2 = 0.02
            let x = 1 # each non-zero entry of the signal
            let w' = 1\n let d = 2\n {SIZES}\n {DEVIATION}
            assume 0 < sigma2 < u_min^2/2 # the hypothesis of Theorem 1
            assume d - 1 < k/sqrt(ln(N/k)) <= d # the choice of d
            let a = 2*(1 - sqrt(2*sigma2)/u_min)
            let E_min = min(a^2*u_min^2, a*d_min^2)/(8*sigma2)
            let r = 2*e*k/d*M*(N/k)^(-E_min)
            {lower_bound}
            probability <= sum(j, d, k, (j - 1)*r^j)"
        )
    };
    vec![
        (
            "lemma-1",
            Witness::new(
                "the ML estimate has W = w and W′ = w′ with a probability of at most (16).",
                lemma_1([256, 0, 255]),
            )
            .coq_text(lemma_1([32, 11, 20]), SWAPS)
            .reduction(SWAPS),
        ),
        (
            "eq-82",
            Witness::new(
                "P(W > 0, W′ > 0, W + W′ ≥ d | x) is at most (82).",
                mixed_errors(&define_swap_bound([256, 0, 255], "Q(1/2/s)")),
            )
            .coq_text(mixed_errors(ONE_SWAP), ONE_SWAP_REDUCTION)
            .reduction(SWAPS),
        ),
    ]
}

/// The truncation (105) of the noise, for the alphabet {1}.
fn define_truncation(n: &str, k: u32, sigma2: u32, epsilon: &str) -> String {
    format!(
        "let N = {n}\n let k = {k}\n {ONE_POINT}\n let sigma2 = {sigma2}\n let epsilon = {epsilon}
        {SIZES}\n {CONSTANTS}\n {DEVIATION}
        assume 0 < epsilon < 1 - t # the range of ε in (105)
        let a = u_max/s # the deviation of Ω
        let d_star = (1 - epsilon)*ln(N/k) - a^2/2 # (105)"
    )
}

fn list_divergence_witnesses() -> Vec<(&'static str, Witness)> {
    const INDEPENDENCE: &str = "For one point, ln h = a²/2 + aZ with Z standard normal. The left side is the term's closed \
        form, by the independence of the noise samples.";
    let atypical_terms = format!(
        "{}
        let weak = Q(a/2) # P(h ≤ 1)
        let weak_tail = Q(max(d_star/a, a/2)) # P(h ≤ 1 and |Ω| > d*)
        let gain = a*((1 - weak)*a/2 + phi(a/2)) # E[ln h; h > 1]",
        define_truncation("32", 2, 100, "0.9")
    );
    const FLOOR: &str = "Let n = N/k, L = ln n, r = 1/√L and k = ⌈n^κ L⌉. proofs/takeuchi/divergence.md derives \
        D(p‖q) ≥ k n^−κ*/(16 √(2π) M² (1 + ρ √(2tL))) for large n. As κ > κ*, the left side bounds 1/D(p‖q) from \
        above. So D(p‖q) > 1 for all large n.";
    let lemma_2 = |finite_size: &str| {
        format!(
            "{ONE_POINT}\n let sigma2 = 0.6\n let gamma = 0.05\n {CONSTANTS}
            assume 0 <= gamma < min(C0/(C0 + sigma2/(u_max*u_min)), (C11 + C12)/(C11 + C12 + 3)) # (25)
            let kappa = gamma/(1 - gamma)
            let rho = min(1, (1 - t)/(2*t))
            assume kappa > rho - rho*(1 + rho)*t # κ > κ*
            {finite_size}
            for r in [0, 1/10]
            16*sqrt(2*pi)*M^2*r*(r + rho*sqrt(2*t)) >= 1"
        )
    };
    let finite_size = format!(
        "let N = 2^200\n let k = 2^10\n {DEVIATION}
        let level = (1 + rho)*u_max
        let under_p = k/N*Q((level - u_max)/s) + (1 - k/N)*Q(level/s) # P(y₁ > level)
        let under_q = Q(level/sqrt(s^2 + k/N*u_max^2))
        let kl = under_p*ln(under_p/under_q) + (1 - under_p)*ln((1 - under_p)/(1 - under_q))
        assume N*kl > 100 # D(p‖q) > 100 at N = 2^200 and k = N^γ, by data processing alone"
    );
    vec![
        (
            "lemma-2",
            Witness::new("D(p‖q) tends to 0 for γ below (25).", lemma_2(&finite_size)).coq_text(lemma_2(""), FLOOR).reduction(FLOOR),
        ),
        (
            "lemma-4",
            Witness::new(
                "P(|Ω| > d*) is at most (108).",
                format!("{}\n 2*Q(d_star/a) <= 2*exp(C0*epsilon)/(N/k)^C11", define_truncation("2^16", 16, 4, "0.5")),
            ),
        ),
        (
            "eq-111",
            Witness::new(
                "The exponent in (110) exceeds C11 ln(N/k) − C0 ε.",
                format!("{}\n (d_star/a)^2/2 > C11*ln(N/k) - C0*epsilon", define_truncation("2^16", 16, 4, "0.5")),
            ),
        ),
        (
            "typical-event",
            Witness::new(
                "P(E_b) tends to 1 for γ < C11/(C11 + 1).",
                format!(
                    "{ONE_POINT}\n let sigma2 = 4\n let epsilon = 0.5\n let gamma = 0.25\n {CONSTANTS}
                    let kappa = gamma/(1 - gamma)
                    assume 0 <= gamma < C11/(C11 + 1)
                    assume kappa*u_max/u_min < epsilon < 1 - t # (120)
                    let c = (1 - t - epsilon)^2/(4*t)
                    assume kappa > c
                    for r in [0, 1/20]
                    sqrt(2*pi)*r*(r + sqrt(2*c))/(2*(kappa - c)) >= 1"
                ),
            )
            .reduction(
                "Let L = ln(N/k), r = 1/√L and k = exp(κL). By (105) and (112), −ln P(E_b) ≥ 2k Q(x) with x = √(2cL). As \
                 Q(x) ≥ φ(x)/(1 + x) and exp(y) ≥ y, the left side bounds 1/(−ln P(E_b)) from above. So P(E_b) < 1/e for \
                 every L ≥ 400.",
            ),
        ),
        (
            "eq-142",
            Witness::new(
                "g₂^(1,1) is below (148).",
                format!(
                    "{atypical_terms}
                    k*(k - 1)*weak_tail*gain < 2*u_max^2*k^2/s^2*(1 + (N/k)^(-C12))^(k - 1)*exp(C0*epsilon)/(N/k)^C11"
                ),
            )
            .reduction(INDEPENDENCE),
        ),
        (
            "eq-145",
            Witness::new(
                "g^(1,1), for one sample and j weights below 1, is at most (145).",
                format!(
                    "{atypical_terms}\n let j = 1
                    let event = binomial(k - 1, j - 1)*weak^(j - 1)*(1 - weak)^(k - j)*weak_tail # its probability in (145)
                    event*(k - j)*gain/(1 - weak) <= event*ln(exp(u_max^2*(k - j)/s^2))"
                ),
            )
            .reduction(INDEPENDENCE),
        ),
        (
            "eq-143",
            Witness::new(
                "the bound (148) tends to 0 under (120) and (143).",
                format!(
                    "{ONE_POINT}\n let sigma2 = 2\n let gamma = 1/6\n let epsilon = 0.5\n {CONSTANTS}
                    let kappa = gamma/(1 - gamma)
                    assume 0 <= gamma < (C11 + C12)/(C11 + C12 + 3) # (143)
                    assume kappa*u_max/u_min < epsilon < 1 - t # (120)
                    assume kappa > C12
                    assume (kappa - C12)^2/8 > C11/500 # the divisor of the left side is positive
                    for h in [0, 1/500]
                    h^2/((kappa - C12)^2/8 - C11*h) >= 1"
                ),
            )
            .reduction(
                "Let n = N/k, h = 1/ln n and k = n^κ. The logarithm of the power in braces in (148) is at least \
                 n^(κ − C12)/4 ≥ (κ − C12)²/(8h²), and the other factors exceed n^−C11. So the left side bounds the \
                 reciprocal of ln (148) from above, and (148) exceeds e for every ln n ≥ 500.",
            ),
        ),
        (
            "proposition-5",
            Witness::new(
                "the identity (132).",
                "let k = 1\n let x = 1\n assume k >= 1\n sum(j, 0, k, binomial(k, j)*j*x^j) = k*x*(1 + x)^k",
            ),
        ),
    ]
}

fn list_capacity_witnesses() -> Vec<(&'static str, Witness)> {
    const NOISELESS: &str = "The channel shows the nearest codeword. Its outputs are equally likely and determine x, so \
        its capacity is the logarithm of their number, and the least error and J are 0 for all N and k.";
    let noiseless = format!(
        "let N = 4\n let k = 1\n {ONE_POINT}\n {SIZES}
        let outputs = binomial(N, k)*M^k
        let q = 1/(2*outputs) # the density q on each output
        let D = ln(1/outputs/q) # D(p‖q)
        let J = ln(outputs) - ln(1/q) + D # (28)"
    );
    let threshold_gain = format!(
        "let N = 100\n let k = 1\n {ONE_POINT}\n let sigma2 = 1\n {SIZES}\n {DEVIATION}
        let level = u_max/2 + sigma2/u_max
        let hits = Q((level - u_max)/s) # P(y_i > level), where x_i is not 0
        let alarms = hits + (N/k - 1)*Q(level/s) # the mean number of y_i above the level, over k
        let gain = (u_max*hits)^2/alarms # E‖x‖²/k less the error of the best multiple of 1(y_i > level)"
    );
    vec![
        (
            "lemma-3",
            Witness::new(
                "on any channel, the error of every estimator is at least (29).",
                format!(
                    "{noiseless}\n let alpha = 0.1\n {PERTURBATION}
                    let C_N = (1 - u_max^4*alpha^2)*exp(alpha*energy)/(1 + f*overlap)^2 # (30)
                    0 >= (C_N*exp(-2*J) - 1)/alpha"
                ),
            )
            .reduction(NOISELESS),
        ),
        (
            "eq-32",
            Witness::new(
                "on any channel with J → 0, the error of every estimator is at least (32).",
                format!(
                    "{noiseless}\n let alpha = 0.1\n {PERTURBATION}
                    0 >= ((1 - u_max^4*alpha^2)*exp(alpha*energy) - 1)/alpha"
                ),
            )
            .reduction(NOISELESS),
        ),
        (
            "vanishing-gap",
            Witness::new("if J(q) tends to 0, so does D(p‖q).", format!("{noiseless}\n exp(D) = exp(J)")).reduction(NOISELESS),
        ),
        (
            "eq-159",
            Witness::new(
                "I(x; x̂) = I(x; y) for the posterior mean x̂, by (160).",
                format!(
                    "let N = 2\n let k = 1\n let M = 2\n let u_1 = 1\n let u_2 = -1\n let alpha = 0.25\n {SIZES}
                    assume (u_1 + u_2)/M = 0 # the posterior mean is 0 for every output
                    let means = 1 # the number of values of the posterior mean
                    ln(means) = ln(binomial(N, k))"
                ),
            )
            .reduction(
                "The channel shows the support of x. Both x̂ and y are functions of x and uniform, so each information is \
                 the logarithm of a number of values.",
            ),
        ),
        (
            "lemma-7",
            Witness::new(
                "the information that one more measurement adds is at least (165).",
                format!(
                    "{threshold_gain}\n let alpha = 0.05\n {PERTURBATION}
                    ln(1 + alpha*(energy - gain))/2 >= ln(1 - u_max^4*alpha^2)/2 + alpha*energy/2 - ln(1 + f*overlap)"
                ),
            )
            .reduction(
                "The left side is the paper's upper bound (162) on that information, at the error of an estimator that \
                 compares each coordinate with a level.",
            ),
        ),
        (
            "eq-197",
            Witness::new("E[Δp/p] equals the integral of Δp, by (197).", format!("{threshold_gain}\n gain <= 1/N")).reduction(
                "For k = 1 the integral is 1/N, and Δp/p is the posterior mean at the true position. Its mean is 1 less the \
                 least error, so it is at least the gain of any estimator.",
            ),
        ),
    ]
}

fn list_estimator_witnesses() -> Vec<(&'static str, Witness)> {
    let define_likelihoods = |index: u32| {
        let likelihood = |distance: String| format!("exp(-{distance}^2/(2*noise_variance))");
        let [zero, first, second] =
            [format!("y_{index}"), format!("(y_{index} - u_1)"), format!("(y_{index} - u_2)")].map(likelihood);
        format!(
            "let p{index}_0 = {zero} # the likelihood of x_{index} = 0
            let p{index}_1 = {first} # of u_1
            let p{index}_2 = {second} # of u_2"
        )
    };
    vec![
        (
            "eq-44",
            Witness::new(
                "the posterior mean of a coordinate is (44).",
                format!(
                    "let k = 1\n let M = 2\n let u_1 = -1\n let u_2 = 1\n let y_1 = 1\n let y_2 = 1
                    let noise_variance = 1/8\n {}\n {}
                    let mean = (u_1*p1_1 + u_2*p1_2)*p2_0/((p1_1 + p1_2)*p2_0 + p1_0*(p2_1 + p2_2)) # (43), over all 4 signals
                    let L_opt = ln(p2_1 + p2_2) - ln(p2_0) # (45), with k − 1 in its second sum
                    mean = (u_1*p1_1 + u_2*p1_2)/M/((p1_1 + p1_2)/M + p1_0*exp(L_opt))",
                    define_likelihoods(1),
                    define_likelihoods(2)
                ),
            ),
        ),
        (
            "max-log-beats-ml",
            Witness::new(
                "(34) has a smaller square error than the ML estimator at all SNRs.",
                format!(
                    "let N = 2^16\n let k = 16\n let beta = 0.01\n let sigma2 = 1/beta\n {DEVIATION}
                    let least = 1/(1 + exp((1 + 6*s)/s^2))
                    least^2*(N - k)/k*(1/2 - N*Q(6)) < 2"
                ),
            )
            .reduction(
                "The ML error is at most 2. The left side is a lower bound on the error of (34): unless some coordinate \
                 exceeds 1 + 6s, each zero with y_i ≥ 0 has an estimate of at least `least`.",
            ),
        ),
        (
            "figure-2",
            Witness::new(
                "at 40 dB the threshold of Reeves, Xu and Zadik is about 0.5, which is read as at least 0.45.",
                "let sigma2 = 0.0001\n 2/ln(1 + 1/sigma2) >= 0.45",
            ),
        ),
    ]
}
