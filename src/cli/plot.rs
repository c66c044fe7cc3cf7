//! `--plot` and `plot`: rows as curves.

mod axis;
mod layout;
mod map;
mod style;
mod svg;

use std::path::{Path, PathBuf};

use clap::Args;

use self::layout::Layout;
pub use self::map::MapRequest;
use crate::cli::atomic_file;
use crate::cli::data::{Decimal, read_rows};
use crate::commands::{Failure, Outcome, Row, joined, row};

#[derive(Args)]
pub struct Request {
    /// Also draw the values, against the option that has the most of them
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

impl Request {
    /// Refuses, before any work is done, a plot that cannot be written or would replace one of `inputs`.
    pub fn check(&self, inputs: &[PathBuf]) -> Outcome {
        self.plot.as_ref().map_or(Ok(()), |path| check_destination("--plot", path, inputs))
    }

    pub fn is_requested(&self) -> bool {
        self.plot.is_some()
    }

    pub fn draw(&self, rows: &[Row]) -> Outcome {
        self.plot
            .as_ref()
            .filter(|_| !rows.is_empty())
            .map_or(Ok(()), |path| draw(&Layout::default(), &[rows.to_vec()], path))
    }
}

#[derive(Args)]
pub struct Arguments {
    /// CSV files that `eval`, `simulate` or `merge` printed. With several, the column `file` holds each one's name
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where to write the plot
    #[arg(long, value_name = "FILE.svg")]
    out: PathBuf,
    /// The files' decimal mark, where it is ambiguous
    #[arg(long)]
    decimal: Option<Decimal>,
    #[command(flatten)]
    layout: Layout,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let Arguments { files, out, decimal, layout } = arguments;
    check_destination("--out", out, files)?;
    let read = |path: &PathBuf| {
        let stem = path.file_stem().unwrap_or_default();
        let is_telling = files.iter().filter(|other| other.file_stem() == Some(stem)).count() == 1;
        let name = if is_telling { stem } else { path.as_os_str() }.to_string_lossy();
        let named = |cells| if files.len() > 1 { joined(row! { "file": name }, cells) } else { cells };
        Ok(read_rows(path, *decimal)?.into_iter().map(named).collect())
    };
    draw(layout, &files.iter().map(read).collect::<Outcome<Vec<_>>>()?, out)
}

fn draw(layout: &Layout, tables: &[Vec<Row>], path: &Path) -> Outcome {
    write_image(path, layout.chart(tables).map_err(Failure::Input)?.to_svg())
}

fn write_image(path: &Path, image: Result<String, Box<dyn std::error::Error>>) -> Outcome {
    let image = image.map_err(|error| Failure::Computation(format!("cannot draw the plot: {error}")))?;
    atomic_file::replace(path, |out| out.write_all(image.as_bytes()))
}

fn check_destination(option: &str, path: &Path, inputs: &[PathBuf]) -> Outcome {
    let refuse = |cause: &str| Failure::Input(format!("{option} {}: {cause}", path.display()));
    if path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("svg")) {
        return Err(refuse("the name must end in .svg"));
    }
    atomic_file::resolve_target(path).map_err(|error| refuse(&format!("cannot open its directory: {error}")))?;
    atomic_file::require_distinct(path, &inputs.iter().map(PathBuf::as_path).collect::<Vec<_>>())
}
