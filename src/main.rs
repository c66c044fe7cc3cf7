//! The `sparse-limits` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    sparse_limits::cli::run(std::env::args_os()).into()
}
