//! NumPy's `.npy` files.

use std::io::{self, Read};

use nalgebra::DMatrix;

use super::{ReadResult, StoredMatrix, check_size, copy_rows};
use crate::commands::array::{get_matrix_size, get_vector_length, require_finite};

pub const MAGIC: &[u8] = b"\x93NUMPY";
const MAX_HEADER_BYTES: usize = 1 << 20;
/// The number of entries that are decoded at once.
const CHUNK_LENGTH: usize = 1 << 14;

/// An array whose header has been read.
pub struct Array {
    descr: String,
    is_column_major: bool,
    shape: Vec<usize>,
    reader: Box<dyn Read>,
    /// The bytes after the header, unless the file is a pipe.
    data_size: Option<u64>,
}

impl Array {
    /// The header is a Python dictionary. npyz refuses some that NumPy reads, so its three fields are found here.
    pub fn open(mut reader: Box<dyn Read>, size: Option<u64>) -> ReadResult<Self> {
        let mut prefix = [0; 12];
        read_exact(&mut reader, &mut prefix[..8])?;
        let prefix_length = match prefix.strip_prefix(MAGIC) {
            Some([1, ..]) => 10,
            Some([2 | 3, ..]) => 12,
            _ => return Err("the file is not in version 1, 2 or 3 of the .npy format".into()),
        };
        read_exact(&mut reader, &mut prefix[8..prefix_length])?;
        let length = u32::from_le_bytes([prefix[8], prefix[9], prefix[10], prefix[11]]) as usize;
        if length > MAX_HEADER_BYTES {
            return Err(format!("the header's length {length} exceeds the limit {MAX_HEADER_BYTES}"));
        }
        let mut header = vec![0; length];
        read_exact(&mut reader, &mut header)?;
        let header = String::from_utf8_lossy(&header).replace('"', "'").replace(char::is_whitespace, "");
        let invalid = |name: &str| format!("the header has no supported `{name}`: {header:.200}");
        let find_field = |name: &str, opening: &str, closing: &[char]| {
            let value =
                header.split_once(&format!("'{name}':{opening}")).and_then(|(_, rest)| rest.split_once(closing));
            value.map(|(value, _)| value).ok_or_else(|| invalid(name))
        };
        // Python 2 writes a long integer as `5L`.
        let sides =
            find_field("shape", "(", &[')'])?.split_terminator(',').map(|side| side.trim_end_matches('L').parse());
        let order = find_field("fortran_order", "", &[',', '}'])?.to_lowercase();
        Ok(Self {
            descr: find_field("descr", "'", &['\''])?.to_owned(),
            is_column_major: order.parse().map_err(|_| invalid("fortran_order"))?,
            shape: sides.collect::<Result<_, _>>().map_err(|_| invalid("shape"))?,
            reader,
            data_size: size.map(|size| size.saturating_sub((prefix_length + length) as u64)),
        })
    }

    pub fn matrix_shape(&self) -> ReadResult<(usize, usize)> {
        let (rows, columns) = get_matrix_size(&self.shape)?;
        check_size(rows, columns).map(|()| (rows, columns))
    }

    pub fn read_vector(self) -> ReadResult<Vec<f64>> {
        let length = get_vector_length(&self.shape)?;
        check_size(length, 1)?;
        Ok(match self.read(length, 1)? {
            StoredMatrix::Single(column) => column.iter().copied().map(f64::from).collect(),
            StoredMatrix::Double(column) => column.data.into(),
        })
    }

    /// Types that fit in single precision are kept in it.
    pub fn read(mut self, rows: usize, columns: usize) -> ReadResult<StoredMatrix> {
        let descr = self.descr.clone();
        macro_rules! read {
            ($stored:ty as $kept:ty, $variant:ident) => {
                StoredMatrix::$variant(DMatrix::from_vec(
                    rows,
                    columns,
                    if descr.starts_with('>') {
                        self.read_entries(rows, columns, |bytes| <$stored>::from_be_bytes(bytes) as $kept)?
                    } else {
                        self.read_entries(rows, columns, |bytes| <$stored>::from_le_bytes(bytes) as $kept)?
                    },
                ))
            };
        }
        let matrix = match descr.trim_start_matches(['<', '>', '=', '|']) {
            "f4" | "f" | "float32" => read!(f32 as f32, Single),
            "f8" | "d" | "float64" => read!(f64 as f64, Double),
            "i1" | "b" => read!(i8 as f32, Single),
            "i2" | "h" => read!(i16 as f32, Single),
            "i4" | "i" => read!(i32 as f64, Double),
            "i8" | "q" => read!(i64 as f64, Double),
            "u1" | "B" => read!(u8 as f32, Single),
            "u2" | "H" => read!(u16 as f32, Single),
            "u4" | "I" => read!(u32 as f64, Double),
            "u8" | "Q" => read!(u64 as f64, Double),
            "b1" | "?" => StoredMatrix::Single(DMatrix::from_vec(
                rows,
                columns,
                self.read_entries(rows, columns, |[byte]| f32::from(byte != 0))?,
            )),
            _ => return Err(format!("the type `descr` is {descr:?}, and not float32, float64, an integer or bool")),
        };
        if read_exact(&mut self.reader, &mut [0]).is_ok() {
            return Err("more data follow the array. Save one array in a file".into());
        }
        Ok(matrix)
    }

    /// Reads a block of rows at a time, so that changing the order needs no second copy.
    fn read_entries<T: Copy + Default + Into<f64>, const SIZE: usize>(
        &mut self,
        rows: usize,
        columns: usize,
        decode: impl Fn([u8; SIZE]) -> T,
    ) -> ReadResult<Vec<T>> {
        let (count, expected_size) = (rows * columns, (rows * columns * SIZE) as u64);
        if let Some(size) = self.data_size.filter(|&size| size < expected_size) {
            return Err(format!("the file is truncated: it has {size} of {expected_size} bytes of data"));
        }
        let is_row_major = !self.is_column_major && rows > 1 && columns > 1;
        let block_length = if is_row_major { (rows / 20).clamp(1, 64) * columns } else { CHUNK_LENGTH };
        let (mut matrix, mut block, mut bytes) = (Vec::new(), Vec::new(), vec![[0; SIZE]; CHUNK_LENGTH]);
        matrix
            .try_reserve_exact(count)
            .map_err(|_| format!("there is not enough memory for {rows} × {columns} entries"))?;
        for start in (0..count).step_by(block_length) {
            let length = block_length.min(count - start);
            block.clear();
            while block.len() < length {
                let bytes = &mut bytes[..CHUNK_LENGTH.min(length - block.len())];
                read_exact(&mut self.reader, bytes.as_flattened_mut())?;
                block.extend(bytes.iter().map(|&bytes| decode(bytes)));
            }
            require_finite(&block, |offset| {
                let index = start + offset;
                let (i, j) =
                    if is_row_major { (index / columns, index % columns) } else { (index % rows, index / rows) };
                if columns == 1 { format!("{i}") } else { format!("{i}, {j}") }
            })?;
            if is_row_major {
                matrix.resize(count, T::default());
                copy_rows(&mut matrix, columns, start / columns, &block);
            } else {
                matrix.extend_from_slice(&block);
            }
        }
        Ok(matrix)
    }
}

fn read_exact(reader: &mut dyn Read, buffer: &mut [u8]) -> ReadResult<()> {
    reader.read_exact(buffer).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => "the file is truncated".to_owned(),
        _ => error.to_string(),
    })
}
