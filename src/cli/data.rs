//! The files of `estimate`, `recover` and `plot`. `docs/files.md` describes the formats.

mod layout;
mod named_rows;
mod npy;
mod numbers;
mod records;
mod source;
mod text;
mod write;

use std::path::Path;

use clap::{Args, ValueEnum};
use nalgebra::DMatrix;

use crate::cli::output::print_note;
use crate::commands::{Failure, Outcome, array};
pub use named_rows::read_rows;
use source::Source;
pub use source::{STDIN_PATH, read_text};
use text::Sheet;
pub use write::Destination;

/// The error is the cause, without the file's name.
type ReadResult<T> = Result<T, String>;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Answer {
    Yes,
    No,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Decimal {
    Point,
    Comma,
}

#[derive(Args)]
#[command(next_help_heading = "Text files that are ambiguous")]
pub struct Dialect {
    /// The column of Y to read, by its name or by its number from 1
    #[arg(long)]
    column: Option<String>,
    /// Whether the first row of Y is a header, where it looks like numbers
    #[arg(long)]
    header: Option<Answer>,
    /// Whether the first column of a matrix, or the first cell of a row, is an index, where no header tells
    #[arg(long)]
    index_column: Option<Answer>,
    /// Whether a row or column that looks like a total is one, and is skipped
    #[arg(long)]
    totals: Option<Answer>,
    /// Skip empty rows between values, which may otherwise be missing values
    #[arg(long)]
    skip_empty_rows: bool,
    /// The decimal mark
    #[arg(long)]
    decimal: Option<Decimal>,
}

/// A matrix in the precision in which it was stored.
pub enum StoredMatrix {
    Single(DMatrix<f32>),
    Double(DMatrix<f64>),
}

#[derive(Default)]
struct Vector {
    values: Vec<f64>,
    /// Whether the first row is `0`, which is also the name that pandas gives to an unnamed column.
    has_leading_zero: bool,
    /// The number of cells that are written as `0`.
    zero_count: usize,
    /// The line of the first empty row that may be a missing value.
    gap_line: Option<usize>,
}

impl Dialect {
    pub fn read_vector(&self, path: &Path) -> Outcome<Vec<f64>> {
        let Vector { values, has_leading_zero, zero_count, gap_line } = self.parse_vector(path)?;
        require_no_gap(path, gap_line)?;
        if has_leading_zero {
            let ambiguity = "the first row is a bare 0, which may be a value or the header that pandas writes";
            if zero_count == 1 {
                return Err(in_file(path)(format!("{ambiguity}. Say which with --header no or --header yes")));
            }
            print_note(format_args!("{}: {ambiguity}. It is read as a value; --header yes skips it.", path.display()));
        }
        Ok(values)
    }

    /// The matrix and the measurements. Their lengths decide whether a numbered first row is a header, and whether an
    /// empty row in one of them is a missing value.
    pub fn read_system(&self, a: &Path, y: &Path) -> Outcome<(StoredMatrix, Vec<f64>)> {
        if [a, y] == [Path::new(STDIN_PATH); 2] {
            return Err(Failure::Input("only one of A and Y can be `-`, standard input".into()));
        }
        let Vector { mut values, has_leading_zero, gap_line, .. } = self.parse_vector(y)?;
        let length = values.len();
        let matches_length = |rows: usize| rows == length || (has_leading_zero && rows + 1 == length);
        let check_shape = |rows: usize, columns: usize, matrix_gap_line: Option<usize>| {
            if rows != length || has_leading_zero || gap_line.and(matrix_gap_line).is_some() {
                require_no_gap(y, gap_line)?;
                require_no_gap(a, matrix_gap_line)?;
            }
            let mismatch =
                array::describe_shape_mismatch(&a.to_string_lossy(), (rows, columns), &y.to_string_lossy(), length);
            matches_length(rows).ok_or(Failure::Input(mismatch))
        };
        let (row_count, matrix) = match Source::open(a).map_err(in_file(a))? {
            Source::Npy(array) => {
                let (rows, columns) = array.matrix_shape().map_err(in_file(a))?;
                check_shape(rows, columns, None)?;
                (rows, array.read(rows, columns).map_err(in_file(a))?)
            }
            Source::Text(text) => {
                let sheet = Sheet::parse(a, text, self, None, None).map_err(in_file(a))?;
                let header_rows = usize::from(sheet.is_numbered && matches_length(sheet.row_count() - 1));
                let matrix = sheet.to_matrix(header_rows, self.index_column).map_err(in_file(a))?;
                check_shape(matrix.nrows(), matrix.ncols(), sheet.gap_line)?;
                (matrix.nrows(), StoredMatrix::Double(matrix))
            }
        };
        values.drain(..length - row_count);
        Ok((matrix, values))
    }

    fn parse_vector(&self, path: &Path) -> Outcome<Vector> {
        let vector = Source::open(path).and_then(|source| match source {
            Source::Npy(_) if self.column.is_some() => Err("--column applies to text files only".into()),
            Source::Npy(array) => Ok(Vector { values: array.read_vector()?, ..Vector::default() }),
            Source::Text(text) => {
                Sheet::parse(path, text, self, self.header, self.column.as_deref())?.into_vector(self)
            }
        });
        vector.map_err(in_file(path))
    }
}

fn in_file(path: &Path) -> impl Fn(String) -> Failure {
    move |cause| Failure::Input(format!("{}: {cause}", path.display()))
}

fn require_no_gap(path: &Path, gap_line: Option<usize>) -> Outcome {
    let describe = |line| format!("line {line} has no value. If no value is missing there, add --skip-empty-rows");
    gap_line.map(describe).map(in_file(path)).map_or(Ok(()), Err)
}

fn check_size(rows: usize, columns: usize) -> ReadResult<()> {
    if rows == 0 || columns == 0 {
        Err("the file is empty: it has no numbers".into())
    } else {
        array::check_size(rows, columns)
    }
}

/// Copies a row-major `block` of whole rows into a column-major matrix, from `first_row` on.
fn copy_rows<T: Copy>(matrix: &mut [T], columns: usize, first_row: usize, block: &[T]) {
    for (j, column) in matrix.chunks_exact_mut(matrix.len() / columns).enumerate() {
        column[first_row..].iter_mut().zip(block.chunks_exact(columns)).for_each(|(entry, row)| *entry = row[j]);
    }
}
