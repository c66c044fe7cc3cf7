# Generated from the library's quantities by `REFRESH_PAGES=1 pytest -k stub`.
# fmt: off

from typing import Any

from ._arguments import Number, Values
from ._rows import Row

__all__ = [
    "fixed_points",
    "gamma_limit",
    "hall_constant",
    "kl_bound",
    "mmse",
    "mutual_information",
    "reliability",
    "shannon",
    "square_error",
    "state_evolution",
    "stieltjes",
    "sublinear_limit",
    "threshold",
]

def reliability(
    *, alphabet: Values | None = None, w: Values | None = None, w_prime: Values | None = None,
    sigma2: Values | None = None, snr_db: Values | None = None, digits: Number | None = None, progress: bool = True
) -> Any:
    """Gallager's reliability function, Takeuchi's (17).

    The minimum over a ≥ u_min²w + d_min²w′ and b ≥ u_min²w of the maximum over 0 ≤ ρ ≤ 1 of
      ρ(a + b)²/(8σ²(aρ + b)) − ρw.

    Domain: σ² > 0, w ≥ 1 and w′ ≥ 0. An alphabet of one point needs w′ = 0.

    Parameters:
        alphabet: Their possible values, as one set [default: 1]
        w: The number of wrong positions [default: 1]
        w_prime: The number of wrong values in right positions [default: 0]
        sigma2: Takeuchi's noise level σ²
        snr_db: 1/σ² in decibels, instead of --sigma2
        digits: Return `Decimal` values of this many significant digits, up to 1000
        progress: Whether a long call shows a progress bar

    Returns:
        A float for scalar parameters, and otherwise an array of their broadcast shape.
    """

def hall_constant(
    *, k: Values | None = None, w: Values | None = None, w_prime: Values | None = None, digits: Number | None = None,
    progress: bool = True
) -> Any:
    """Hall's constant L, Takeuchi's (126), with its exact fraction and ceiling.

    L = C(k, w)/C(k, w′).

    Domain: 0 ≤ w ≤ w′ ≤ k.

    Parameters:
        k: The number of its non-zero entries
        w: The size of the smaller subsets
        w_prime: The size of the larger subsets
        digits: Return `Decimal` values of this many significant digits, up to 1000
        progress: Whether a long call shows a progress bar

    Returns:
        A float for scalar parameters, and otherwise an array of their broadcast shape.
    """

def kl_bound(
    *, n: Values | None = None, k: Values | None = None, alphabet: Values | None = None, sigma2: Values | None = None,
    snr_db: Values | None = None, side: Values | None = None, digits: Number | None = None, progress: bool = True
) -> Any:
    """Bounds on the divergence D(p‖q) of Takeuchi's Lemma 2.

    lower: N kl(P‖Q), for the probabilities under p and q that an entry passes min(2u_max, u_max/2 + σ²/u_max).
    upper: k E ln(1 + (A − 1)/n), for the likelihood ratio A of a non-zero entry and blocks of length n ≈ N/k.

    Domain: 1 ≤ k < N and σ² > 0.

    Parameters:
        n: The length of the signal
        k: The number of its non-zero entries
        alphabet: Their possible values, as one set [default: 1]
        sigma2: Takeuchi's noise level σ²
        snr_db: 1/σ² in decibels, instead of --sigma2
        side: The bound: lower, upper [default: lower,upper]
        digits: Return `Decimal` values of this many significant digits, up to 1000
        progress: Whether a long call shows a progress bar

    Returns:
        A float for scalar parameters, and otherwise an array of their broadcast shape.
        An omitted parameter whose default is a list adds a first axis.
    """

def gamma_limit(
    *, alphabet: Values | None = None, sigma2: Values | None = None, snr_db: Values | None = None,
    source: Values | None = None, digits: Number | None = None, progress: bool = True
) -> Any:
    """The largest γ = lim ln k/ln N for which D(p‖q) → 0, or which Takeuchi's statements allow.

    With t = u_max²/(2σ²), sharp is (1 − 2t)/(2 − 2t) for t ≤ 1/3, ((1 − t)/(1 + t))² up to t = 1, and 0 beyond.
    lemma-2 is (25), with a note where it exceeds sharp: the lemma is false there.
    theorem-2 is (3), although that theorem holds for every γ < 1.

    Domain: σ² > 0.

    Parameters:
        alphabet: Their possible values, as one set [default: 1]
        sigma2: Takeuchi's noise level σ²
        snr_db: 1/σ² in decibels, instead of --sigma2
        source: The formula: sharp, lemma-2, theorem-2 [default: sharp]
        digits: Return `Decimal` values of this many significant digits, up to 1000
        progress: Whether a long call shows a progress bar

    Returns:
        A float for scalar parameters, and otherwise an array of their broadcast shape.
    """

def square_error(
    *, n: Values | None = None, k: Values | None = None, alphabet: Values | None = None, sigma2: Values | None = None,
    snr_db: Values | None = None, estimator: Values | None = None, digits: Number | None = None, progress: bool = True
) -> Any:
    """E‖x − x̂‖²/k on Takeuchi's channel (1), by certified quadrature.

    y = x + noise of variance σ²/ln(N/k), where x has k non-zero entries that are uniform on the alphabet.

    Domain: 1 ≤ k < N and σ² > 0. ml takes k up to 2^20.

    Parameters:
        n: The length of the signal
        k: The number of its non-zero entries
        alphabet: Their possible values, as one set [default: 1]
        sigma2: Takeuchi's noise level σ²
        snr_db: 1/σ² in decibels, instead of --sigma2
        estimator: The estimator: ml, separable [default: ml,separable]
        digits: Return `Decimal` values of this many significant digits, up to 1000
        progress: Whether a long call shows a progress bar

    Returns:
        A float for scalar parameters, and otherwise an array of their broadcast shape.
        An omitted parameter whose default is a list adds a first axis.
    """

def sublinear_limit(
    *, alphabet: Values | None = None, sigma2: Values | None = None, snr_db: Values | None = None,
    estimator: Values | None = None, digits: Number | None = None, progress: bool = True
) -> Any:
    """The limit of E‖x − x̂‖²/k on Takeuchi's channel (1) as N/k → ∞, with its exact fraction.

    With τ = √(2σ²), an entry u is missed with probability 1 if |u| < τ, 1/2 if |u| = τ, and 0 if |u| > τ.
    A miss costs u² for posterior and separable, and u² + v² for ml.
    Here v is the magnitude in the alphabet that is nearest to τ, and the smaller one at a tie.

    Domain: σ² > 0. The limit is the same for every sequence of k.

    Parameters:
        alphabet: Their possible values, as one set [default: 1]
        sigma2: Takeuchi's noise level σ²
        snr_db: 1/σ² in decibels, instead of --sigma2
        estimator: The estimator: posterior, separable, ml [default: posterior,ml]
        digits: Return `Decimal` values of this many significant digits, up to 1000
        progress: Whether a long call shows a progress bar

    Returns:
        A float for scalar parameters, and otherwise an array of their broadcast shape.
        An omitted parameter whose default is a list adds a first axis.
    """

def stieltjes(
    *, m: Values | None = None, matrix: Values | None = None, rate: Values | None = None,
    signal_variance: Values | None = None, beta: Values | None = None, snr_db: Values | None = None,
    digits: Number | None = None, progress: bool = True
) -> Any:
    """b(m), Huleihel and Merhav's (9): the limit of tr (βσ² HₛᵀHₛ + I)⁻¹/(mn).

    The positive root of βσ²m b² + (1 + βσ²(R − m)) b = 1.
    For an orthogonal matrix it is 1/(1 + s), where (1 − m)s² + (1 + βσ²(m − R))s = βσ²R.

    Domain: 0 ≤ m ≤ 1, and positive R, β and σ². β may be inf. An orthogonal matrix needs R ≤ 1.

    Parameters:
        m: The share of the entries that lie in the support
        matrix: Independent entries of variance 1/n (the default), or Haar rows with HHᵀ = I: gaussian, orthogonal
        rate: R, the measurements per entry
        signal_variance: Huleihel and Merhav's σ², the variance of a non-zero entry [default: 1]
        beta: β, the inverse of the noise variance
        snr_db: β in decibels, instead of --beta
        digits: Return `Decimal` values of this many significant digits, up to 1000
        progress: Whether a long call shows a progress bar

    Returns:
        A float for scalar parameters, and otherwise an array of their broadcast shape.
    """

def shannon(
    *, m: Values | None = None, matrix: Values | None = None, rate: Values | None = None,
    signal_variance: Values | None = None, beta: Values | None = None, snr_db: Values | None = None,
    digits: Number | None = None, progress: bool = True
) -> Any:
    """Ī(m), Huleihel and Merhav's (11): the limit of ln det(βσ² HₛᵀHₛ + I)/(mn).

    (R/m) ln g − ln b − βσ²Rb/g, with b of `stieltjes` and g = 1 + βσ²mb. At m = 0 it is ln(1 + βσ²R).
    For an orthogonal matrix it is ln(1 + s) + kl(R‖s/(βσ²))/m, with s of `stieltjes`.

    Domain: 0 ≤ m ≤ 1, and positive R, β and σ². β may be inf. An orthogonal matrix needs R ≤ 1.

    Parameters:
        m: The share of the entries that lie in the support
        matrix: Independent entries of variance 1/n (the default), or Haar rows with HHᵀ = I: gaussian, orthogonal
        rate: R, the measurements per entry
        signal_variance: Huleihel and Merhav's σ², the variance of a non-zero entry [default: 1]
        beta: β, the inverse of the noise variance
        snr_db: β in decibels, instead of --beta
        digits: Return `Decimal` values of this many significant digits, up to 1000
        progress: Whether a long call shows a progress bar

    Returns:
        A float for scalar parameters, and otherwise an array of their broadcast shape.
    """

def mmse(
    *, p: Values | None = None, support_exponent: Values | None = None, alphabet: Values | None = None,
    matrix: Values | None = None, rate: Values | None = None, signal_variance: Values | None = None,
    beta: Values | None = None, snr_db: Values | None = None, formula: Values | None = None,
    digits: Number | None = None, progress: bool = True
) -> Any:
    """The limit of the error per entry, for y = Hx + noise of variance 1/β.

    With ℛ the R-transform of HᵀH and s = βℛ(−βE), replica is the solution of E = mmse(X | √s X + Z) that has
    the least potential I(X; √s X + Z) + ½∫ℛ(−z) dz − sE/2, where z runs from 0 to βE.
    amp is the largest solution, which AMP reaches, or VAMP for an orthogonal matrix.
    known-support is the error of an estimator that is told the support.
    theorem-1 is Huleihel and Merhav's (25) and theorem-1-appendix their (C.71). Both are false, and need p < 1.

    Domain: 0 < p ≤ 1, and positive R, β and σ². β may be inf. An orthogonal matrix needs R ≤ 1.

    Parameters:
        p: The probability that an entry is not zero
        support_exponent: Instead of --p: f(m), for a support of mn entries whose probability is proportional to exp(n f(m))
        alphabet: The values of a non-zero entry, as one set. Without it, they are Gaussian
        matrix: Independent entries of variance 1/n (the default), or Haar rows with HHᵀ = I: gaussian, orthogonal
        rate: R, the measurements per entry
        signal_variance: Huleihel and Merhav's σ², the variance of a non-zero entry [default: 1]
        beta: β, the inverse of the noise variance
        snr_db: β in decibels, instead of --beta
        formula: The formula: replica, amp, known-support, theorem-1, theorem-1-appendix [default: replica]
        digits: Return `Decimal` values of this many significant digits, up to 1000
        progress: Whether a long call shows a progress bar

    Returns:
        A float for scalar parameters, and otherwise an array of their broadcast shape.
    """

def mutual_information(
    *, p: Values | None = None, support_exponent: Values | None = None, alphabet: Values | None = None,
    matrix: Values | None = None, rate: Values | None = None, signal_variance: Values | None = None,
    beta: Values | None = None, snr_db: Values | None = None, digits: Number | None = None, progress: bool = True
) -> Any:
    """The limit of I(X; Y | H)/n in nats, for the models of `mmse`.

    The least potential of `mmse`. Without noise it is the entropy of an entry, which is inf for a Gaussian one.

    Domain: 0 < p ≤ 1, and positive R, β and σ². β may be inf. An orthogonal matrix needs R ≤ 1.

    Parameters:
        p: The probability that an entry is not zero
        support_exponent: Instead of --p: f(m), for a support of mn entries whose probability is proportional to exp(n f(m))
        alphabet: The values of a non-zero entry, as one set. Without it, they are Gaussian
        matrix: Independent entries of variance 1/n (the default), or Haar rows with HHᵀ = I: gaussian, orthogonal
        rate: R, the measurements per entry
        signal_variance: Huleihel and Merhav's σ², the variance of a non-zero entry [default: 1]
        beta: β, the inverse of the noise variance
        snr_db: β in decibels, instead of --beta
        digits: Return `Decimal` values of this many significant digits, up to 1000
        progress: Whether a long call shows a progress bar

    Returns:
        A float for scalar parameters, and otherwise an array of their broadcast shape.
    """

def fixed_points(
    *, p: Values | None = None, support_exponent: Values | None = None, alphabet: Values | None = None,
    matrix: Values | None = None, rate: Values | None = None, signal_variance: Values | None = None,
    beta: Values | None = None, snr_db: Values | None = None, digits: Number | None = None, progress: bool = True
) -> list[Row]:
    """Every solution of the replica equation of `mmse`, with its potential.

    The solutions are numbered from the largest error, which message passing reaches.
    A stable one attracts state evolution, and the selected one has the least potential.

    Domain: 0 < p ≤ 1, and positive R, β and σ². β may be inf. An orthogonal matrix needs R ≤ 1.

    Parameters:
        p: The probability that an entry is not zero
        support_exponent: Instead of --p: f(m), for a support of mn entries whose probability is proportional to exp(n f(m))
        alphabet: The values of a non-zero entry, as one set. Without it, they are Gaussian
        matrix: Independent entries of variance 1/n (the default), or Haar rows with HHᵀ = I: gaussian, orthogonal
        rate: R, the measurements per entry
        signal_variance: Huleihel and Merhav's σ², the variance of a non-zero entry [default: 1]
        beta: β, the inverse of the noise variance
        snr_db: β in decibels, instead of --beta
        digits: Return `Decimal` values of this many significant digits, up to 1000
        progress: Whether a long call shows a progress bar

    Returns:
        The rows of `eval`.
    """

def state_evolution(
    *, p: Values | None = None, support_exponent: Values | None = None, alphabet: Values | None = None,
    matrix: Values | None = None, rate: Values | None = None, signal_variance: Values | None = None,
    beta: Values | None = None, snr_db: Values | None = None, iterations: Values | None = None,
    digits: Number | None = None, progress: bool = True
) -> Any:
    """The limit of the error per entry of AMP, or of VAMP for an orthogonal matrix, after each iteration.

    E = mmse(s), starting from the estimate 0. For AMP the next s is R/(1/β + E).
    For VAMP it is R/(1/β + (1 − R)E/(1 − sE)).

    Domain: 0 < p ≤ 1, and positive R, β and σ². β may be inf. An orthogonal matrix needs R ≤ 1.

    Parameters:
        p: The probability that an entry is not zero
        support_exponent: Instead of --p: f(m), for a support of mn entries whose probability is proportional to exp(n f(m))
        alphabet: The values of a non-zero entry, as one set. Without it, they are Gaussian
        matrix: Independent entries of variance 1/n (the default), or Haar rows with HHᵀ = I: gaussian, orthogonal
        rate: R, the measurements per entry
        signal_variance: Huleihel and Merhav's σ², the variance of a non-zero entry [default: 1]
        beta: β, the inverse of the noise variance
        snr_db: β in decibels, instead of --beta
        iterations: The number of iterations, up to 10000 [default: 30]
        digits: Return `Decimal` values of this many significant digits, up to 1000
        progress: Whether a long call shows a progress bar

    Returns:
        An array of the broadcast shape of the parameters, with a last axis for the iterations.
    """

def threshold(
    *, p: Values | None = None, support_exponent: Values | None = None, alphabet: Values | None = None,
    matrix: Values | None = None, signal_variance: Values | None = None, beta: Values | None = None,
    snr_db: Values | None = None, kind: Values | None = None, digits: Number | None = None, progress: bool = True
) -> Any:
    """The last rate R at which the error of message passing, or the MMSE, jumps.

    amp: the rate above which the replica equation of `mmse` keeps only its least solution.
    information: the rate above which that solution is the MMSE.
    At low SNR nothing jumps, and the value is empty.

    Domain: 0 < p ≤ 1, and positive β and σ². β may be inf.

    Parameters:
        p: The probability that an entry is not zero
        support_exponent: Instead of --p: f(m), for a support of mn entries whose probability is proportional to exp(n f(m))
        alphabet: The values of a non-zero entry, as one set. Without it, they are Gaussian
        matrix: Independent entries of variance 1/n (the default), or Haar rows with HHᵀ = I: gaussian, orthogonal
        signal_variance: Huleihel and Merhav's σ², the variance of a non-zero entry [default: 1]
        beta: β, the inverse of the noise variance
        snr_db: β in decibels, instead of --beta
        kind: The transition: amp, information [default: amp,information]
        digits: Return `Decimal` values of this many significant digits, up to 1000
        progress: Whether a long call shows a progress bar

    Returns:
        A float for scalar parameters, and otherwise an array of their broadcast shape.
        An omitted parameter whose default is a list adds a first axis.
    """
