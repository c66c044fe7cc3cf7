//! The equivalent (96), (98) of the bilinear form on two supports, with the constant α of (B.93) and (B.117) corrected.

mod algebra;
mod case;
mod claims;
mod derivation;

pub(super) use claims::chapter;

use super::Model;
use super::parameter_limits::require_fraction;
use crate::error::{Result, require};
use crate::numerics::Real;

/// Two supports of mₛn and mᵣn columns, of which mₛᵣn are common.
///
/// ```
/// use sparse_limits::huleihel_merhav::{Model, two_supports::Overlap};
///
/// let model = Model::new(0.3, 10.0, 2.0)?;
/// let (forward, backward) = (Overlap::new(0.5, 0.2, 0.15)?, Overlap::new(0.2, 0.5, 0.15)?);
/// assert!((forward.alpha(&model) / backward.alpha(&model) - 1.0f64).abs() < 1e-14);
/// assert!(forward.printed_alpha(&model) < backward.printed_alpha(&model) / 2.0);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Overlap<T> {
    m_s: T,
    m_r: T,
    m_sr: T,
}

/// The statistics of H and y that enter (98).
///
/// ```
/// use sparse_limits::huleihel_merhav::Model;
/// use sparse_limits::huleihel_merhav::two_supports::{Energies, Overlap};
///
/// // When each energy is its share of ‖y‖²/n, only the diagonal term is left.
/// let (model, overlap) = (Model::new(0.3, 10.0, 2.0)?, Overlap::new(0.5, 0.2, 0.15)?);
/// let form: f64 = overlap.bilinear_form(&model, &Energies { output: 1.0, s: 0.5, r: 0.2, common: 0.15 });
/// assert!((form - overlap.alpha(&model) * 0.15 / (model.g(&0.5) * model.g(&0.2))).abs() < 1e-15);
/// # Ok::<(), sparse_limits::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Energies<T> {
    /// ‖y‖²/n.
    pub output: T,
    /// ‖Hₛᵀy‖²/n.
    pub s: T,
    /// ‖Hᵣᵀy‖²/n.
    pub r: T,
    /// yᵀHₛQHᵣᵀy/n, the energy of the common columns.
    pub common: T,
}

impl<T: Real> Overlap<T> {
    /// The supports with 0 ≤ mₛᵣ ≤ mₛ, mᵣ ≤ 1.
    pub fn new(m_s: T, m_r: T, m_sr: T) -> Result<Self> {
        for (name, m) in [("the magnetization mₛ", &m_s), ("the magnetization mᵣ", &m_r), ("the overlap mₛᵣ", &m_sr)]
        {
            require_fraction(name, m)?;
        }
        require(!(m_s < m_sr || m_r < m_sr), "the overlap mₛᵣ", "must be at most mₛ and mᵣ")?;
        Ok(Self { m_s, m_r, m_sr })
    }

    /// The α for which tr(ℋˢQℋʳQᵀ)/n tends to α mₛᵣ. For mₛ = mᵣ it is (17).
    pub fn alpha(&self, model: &Model<T>) -> T {
        let traces = self.traces(model);
        traces.alpha(&traces.psi())
    }

    /// α as (B.117)–(B.119) print it, which is wrong unless mₛ = mᵣ.
    pub fn printed_alpha(&self, model: &Model<T>) -> T {
        let traces = self.printed_traces(model);
        traces.alpha(&traces.printed_psi())
    }

    /// qₙ of (98), with the corrected α: the equivalent of yᵀHₛℋˢQℋʳHᵣᵀy/n on supports fixed before H is drawn.
    pub fn bilinear_form(&self, model: &Model<T>, energies: &Energies<T>) -> T {
        let [diagonal, off_diagonal] = self.terms_over_alpha(model, energies);
        (diagonal + off_diagonal) * self.alpha(model)
    }

    /// (B.120) and (B.122), divided by α.
    fn terms_over_alpha(&self, model: &Model<T>, energies: &Energies<T>) -> [T; 2] {
        let Self { m_s, m_r, m_sr } = self;
        let Energies { output, s, r, common } = energies;
        let excess = |m: &T, energy: &T| energy.clone() - m.clone() * output;
        let feedback = |m: &T, energy: &T| model.snr() * m_sr * model.b(m) / model.g(m) * excess(m, energy);
        let off_diagonal = excess(m_sr, common) - feedback(m_r, r) - feedback(m_s, s);
        [m_sr.clone() * output, off_diagonal].map(|term| term / (model.g(m_s) * model.g(m_r)))
    }

    /// The limits of the traces, by Lemma 4.
    fn traces(&self, model: &Model<T>) -> Traces<T> {
        let [s, r] = [&self.m_s, &self.m_r].map(|m| model.b(m) * model.signal_variance());
        Traces { model: model.clone(), s: s * &self.m_s, common: r.clone() * &self.m_sr, r: r * &self.m_r }
    }

    /// The same as (B.119) takes them, with b(mₛ) in the common part.
    fn printed_traces(&self, model: &Model<T>) -> Traces<T> {
        Traces { common: model.b(&self.m_s) * model.signal_variance() * &self.m_sr, ..self.traces(model) }
    }
}

/// tr ℋˢ/n, tr ℋʳ/n and tr(QℋʳQᵀ)/n, or their limits.
struct Traces<T> {
    model: Model<T>,
    s: T,
    r: T,
    common: T,
}

impl<T: Real> Traces<T> {
    fn gain(&self, trace: &T) -> T {
        trace.clone() * self.model.beta() + 1.0
    }

    fn load(&self, trace: &T) -> T {
        self.model.beta().clone() * self.model.rate() / self.gain(trace)
    }

    /// η of (B.112) and (B.118).
    fn eta(&self) -> T {
        self.load(&self.r)
    }

    /// The second term of ψ.
    fn coupling(&self) -> T {
        self.load(&self.s) * self.model.beta() * &self.common / self.gain(&self.r)
    }

    fn psi(&self) -> T {
        self.load(&self.s) - self.coupling()
    }

    /// ψ of (B.93).
    fn printed_psi(&self) -> T {
        self.load(&self.r) - self.coupling()
    }

    /// (B.114) and (B.117).
    fn alpha(&self, psi: &T) -> T {
        let shift = self.model.signal_variance().recip();
        ((self.eta() + &shift) * (shift + psi)).recip()
    }
}
