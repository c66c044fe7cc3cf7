//! The requirements on the arrays of `estimate` and `recover`. An error is the cause, without the name of the array.

/// The most entries of a vector, and of a side of a matrix.
pub(crate) const MAX_LENGTH: usize = 1 << 27;
pub(crate) const MAX_ENTRIES: usize = 1 << 31;

/// Fails if a matrix of this size exceeds the limits.
pub fn check_size(rows: usize, columns: usize) -> Result<(), String> {
    (rows.max(columns) <= MAX_LENGTH && rows * columns <= MAX_ENTRIES).ok_or_else(|| {
        format!("{rows} × {columns} is beyond the limit of {MAX_LENGTH} entries a side and {MAX_ENTRIES} in all")
    })
}

/// The rows and columns of a matrix of this `shape`.
pub fn get_matrix_size(shape: &[usize]) -> Result<(usize, usize), String> {
    match *shape {
        [rows, columns] => Ok((rows, columns)),
        _ => Err(format!("a matrix has two dimensions, but this array has the shape {shape:?}")),
    }
}

/// The length of a vector of this `shape`, which may be one row or one column.
pub fn get_vector_length(shape: &[usize]) -> Result<usize, String> {
    if shape.iter().filter(|&&side| side != 1).count() > 1 {
        return Err(format!("a vector has one row or one column, but this array has the shape {shape:?}"));
    }
    Ok(shape.iter().product())
}

/// Fails at the first of the `entries` that is not finite. `format_index` turns its offset into its index.
pub fn require_finite<T: Copy + Into<f64>>(
    entries: &[T],
    format_index: impl FnOnce(usize) -> String,
) -> Result<(), String> {
    let values = || entries.iter().map(|&entry| entry.into());
    // A scan with no early exit vectorises.
    let finite = values().fold(true, |finite, value: f64| finite & value.is_finite());
    let first = if finite { None } else { values().enumerate().find(|(_, value)| !value.is_finite()) };
    first.map_or(Ok(()), |(offset, value)| {
        Err(format!("entry [{}] is {value}, but every entry must be finite", format_index(offset)))
    })
}

/// The message for a matrix named `a` whose rows are not as many as the entries of the vector named `y`.
pub fn describe_shape_mismatch(a: &str, (rows, columns): (usize, usize), y: &str, length: usize) -> String {
    let advice = if columns == length { ". Is the matrix transposed?" } else { "" };
    format!("the shapes do not match: {a} has {rows} rows and {columns} columns, but {y} has {length} entries{advice}")
}
