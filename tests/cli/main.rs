//! The command line, as its users meet it.

mod check;
mod console;
mod data;
mod eval;
mod explore;
mod export;
mod files;
mod recover;
mod saved_runs;
mod simulate;
mod slurm;
mod sublinear_limit;
mod theory;
mod uncertainty;
mod verify;

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A temporary directory.
pub struct Directory(TempDir);

impl Directory {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    /// Returns the path of the new file.
    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }
}

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// The binary with arguments that are separated by spaces.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sparse-limits"));
    command.args(arguments.split_whitespace());
    command
}

pub fn run(arguments: &str) -> Run {
    let output = command(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// The JSON rows of a command that must succeed.
#[track_caller]
pub fn rows(arguments: &str) -> Vec<Value> {
    let Run { status, stdout, stderr } = run(&format!("{arguments} --format json"));
    assert_eq!(status, 0, "{arguments}: {stderr}");
    serde_json::from_str(&stdout).unwrap()
}

/// The command exits with status 2, prints no result, and names the cause.
#[track_caller]
pub fn assert_refused(arguments: &str, cause: &str) {
    let Run { status, stdout, stderr } = run(arguments);
    assert!(status == 2 && stdout.is_empty() && stderr.contains(cause), "{arguments}: status {status}: {stderr}");
}
