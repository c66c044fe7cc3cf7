//! The law from which a sensing matrix is drawn.

use super::dense::Matrix;
use super::entries::Entries;
use crate::error::{Result, require};
use crate::numerics::random::Stream;
use crate::theory::MatrixLaw;

/// A matrix with n columns, whose rows have a mean squared norm of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Design {
    /// Independent entries.
    Independent(Entries),
    /// Rows of a Haar matrix.
    Orthogonal,
}

impl Design {
    /// The design with this `law`. Orthogonal rows take no other entries than the Gaussian default.
    pub fn new(law: MatrixLaw, entries: Entries) -> Result<Self> {
        let is_valid = law == MatrixLaw::Gaussian || entries == Entries::Gaussian;
        require(is_valid, "entries", format!("{entries} needs independent entries, and the matrix is {law}"))?;
        Ok(if law == MatrixLaw::Orthogonal { Self::Orthogonal } else { Self::Independent(entries) })
    }

    /// The ensemble whose theory applies.
    pub fn get_law(self) -> MatrixLaw {
        if self == Self::Orthogonal { MatrixLaw::Orthogonal } else { MatrixLaw::Gaussian }
    }

    /// A block of an n × n matrix.
    pub(super) fn draw_block(self, rows: usize, columns: usize, n: usize, stream: &mut Stream) -> Matrix {
        let Self::Independent(entries) = self else {
            let basis = Entries::Gaussian.matrix(n, rows.min(columns), n, stream).orthonormalize();
            let get_entry = |row, column| if rows < columns { basis[(column, row)] } else { basis[(row, column)] };
            return Matrix::from_fn(rows, columns, get_entry);
        };
        entries.matrix(rows, columns, n, stream)
    }
}

impl From<Entries> for Design {
    fn from(entries: Entries) -> Self {
        Self::Independent(entries)
    }
}
