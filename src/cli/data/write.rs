//! An estimate, streamed to standard output or to a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use npyz::WriterBuilder;

use crate::Error;
use crate::cli::atomic_file;
use crate::cli::output::{self, Format};
use crate::commands::{Failure, Outcome};
use crate::estimators::Estimate;

#[derive(Args)]
pub struct Destination {
    /// Write to a .csv file, or the values alone to a .npy file, and print nothing
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(parse_target))]
    out: Option<Target>,
    /// Write the best estimate even if it fails the checks. The exit status is still 1
    #[arg(long)]
    keep_failed: bool,
}

#[derive(Clone)]
struct Target {
    path: PathBuf,
    is_npy: bool,
}

/// Refuses a path before the work is done.
fn parse_target(path: PathBuf) -> Result<Target, String> {
    atomic_file::resolve_target(&path).map_err(|error| format!("its directory cannot be opened: {error}"))?;
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some(extension @ ("csv" | "npy")) => Ok(Target { is_npy: extension == "npy", path }),
        _ => Err("the name must end in .csv or .npy".into()),
    }
}

impl Destination {
    /// Fails if the output file is one of the `inputs`.
    pub fn require_distinct(&self, inputs: &[&Path]) -> Outcome {
        self.out.as_ref().map_or(Ok(()), |target| atomic_file::require_distinct(&target.path, inputs))
    }

    /// Writes the columns of a posterior, unless there is a `fault`, which is then the outcome.
    pub fn write_estimate(&self, estimate: Estimate, fault: Option<Error>, format: Format) -> Outcome {
        if fault.is_none() || self.keep_failed {
            let std_dev: Vec<f64> = estimate.variance.into_iter().map(f64::sqrt).collect();
            self.write_columns(&[&estimate.mean, &estimate.probability, &std_dev], format)?;
        }
        let advice = if self.keep_failed { "" } else { " --keep-failed writes the estimate anyway." };
        fault.map_or(Ok(()), |fault| Err(Failure::Computation(format!("{fault}.{advice}"))))
    }

    /// Writes the values, and then their probabilities and standard deviations if there are any.
    pub fn write_columns(&self, columns: &[&[f64]], format: Format) -> Outcome {
        match &self.out {
            None => output::to_stdout(|out| write_rows(columns, format, out)),
            Some(Target { path, is_npy: true }) => atomic_file::replace(path, |out| write_npy(columns[0], out)),
            Some(Target { path, .. }) => atomic_file::replace(path, |out| write_rows(columns, Format::Csv, out)),
        }
    }
}

fn write_npy(values: &[f64], out: &mut dyn Write) -> io::Result<()> {
    let options = npyz::WriteOptions::new().default_dtype().shape(&[values.len() as u64]);
    let mut writer = options.writer(io::BufWriter::with_capacity(1 << 16, out)).begin_nd()?;
    writer.extend(values.iter().copied())?;
    writer.finish()
}

/// Every format gives the shortest decimal that reads back as the same number.
fn write_rows(columns: &[&[f64]], format: Format, out: &mut dyn Write) -> io::Result<()> {
    const NAMES: [&str; 4] = ["index", "value", "probability", "std_dev"];
    /// Where a table's columns start, which leaves room for any index and any number.
    const STOPS: [usize; 4] = [0, 11, 37, 63];
    let (names, row_count) = (&NAMES[..=columns.len()], columns[0].len());
    let begin_cell = |text: &mut Vec<u8>, line_start: usize, column: usize| match format {
        Format::Table => text.resize(line_start + STOPS[column], b' '),
        Format::Csv => text.extend_from_slice(if column == 0 { b"" } else { b"," }),
        Format::Json => {
            let before = if column == 0 { "  {\"" } else { ", \"" };
            [before, NAMES[column], "\": "].iter().for_each(|part| text.extend_from_slice(part.as_bytes()));
        }
    };
    let mut text = Vec::new();
    if format == Format::Json {
        text.push(b'[');
    } else {
        for (column, name) in names.iter().enumerate() {
            begin_cell(&mut text, 0, column);
            text.extend_from_slice(name.as_bytes());
        }
    }
    for index in 0..row_count {
        text.push(b'\n');
        let line_start = text.len();
        begin_cell(&mut text, line_start, 0);
        serde_json::to_writer(&mut text, &index)?;
        for (column, number) in (1..).zip(columns.iter().map(|column| column[index])) {
            begin_cell(&mut text, line_start, column);
            // Adding zero turns −0 into 0.
            serde_json::to_writer(&mut text, &(number + 0.0))?;
        }
        if format == Format::Json {
            text.extend_from_slice(if index + 1 < row_count { b"}," } else { b"}\n]" });
        }
        if text.len() >= 1 << 16 {
            out.write_all(&text)?;
            text.clear();
        }
    }
    text.push(b'\n');
    out.write_all(&text)
}
