//! Replaces a file only by a complete new one, and never an input.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::cli::data::STDIN_PATH;
use crate::commands::{Failure, Outcome};

/// The most symbolic links that a path may pass through, as on Linux.
const MAX_SYMLINK_DEPTH: usize = 40;

/// Fails if `output` is one of `inputs` under any name: through a link or `..`, or as redirected standard input.
pub fn require_distinct(output: &Path, inputs: &[&Path]) -> Outcome {
    // Opening a named pipe would block, so only regular files are opened.
    let open_handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let (output_handle, output_target) = (open_handle(output), resolve_target(output).ok());
    for &input in inputs {
        let (input_handle, input_target) = match input == Path::new(STDIN_PATH) {
            true => (Handle::stdin().ok(), None),
            false => (open_handle(input), resolve_target(input).ok()),
        };
        if (output_handle.is_some() && input_handle == output_handle)
            || (output_target.is_some() && input_target == output_target)
        {
            let (output, input) = (output.display(), input.display());
            return Err(Failure::Input(format!("the output {output} would overwrite the input {input}")));
        }
    }
    Ok(())
}

/// Writes beside `path` and then renames, so that a failure, a full disk or a kill leaves the old file as it was.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    write_and_rename(path, write).map_err(|error| {
        use io::ErrorKind::{InvalidInput, NotADirectory, NotFound, PermissionDenied};
        let message = format!("cannot write {}: {error}", path.display());
        match error.kind() {
            InvalidInput | NotADirectory | NotFound | PermissionDenied => Failure::Input(message),
            _ => Failure::Computation(message),
        }
    })
}

/// The canonical path of the file that `path` names or links to. Its directory must exist, but the file need not.
pub fn resolve_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_SYMLINK_DEPTH {
        let (directory, name) = path.parent().zip(path.file_name()).ok_or_else(not_a_regular_file)?;
        match fs::read_link(&path) {
            Ok(link_target) => path = directory.join(link_target),
            Err(_) => return Ok(directory.canonicalize()?.join(name)),
        }
    }
    Err(io::Error::new(io::ErrorKind::InvalidInput, "its symbolic links form a cycle"))
}

fn not_a_regular_file() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, "it is not a regular file")
}

fn write_and_rename(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let (target, old_metadata) = (resolve_target(path)?, fs::metadata(path).ok());
    let is_replaceable = old_metadata.as_ref().is_none_or(fs::Metadata::is_file);
    let directory = target.parent().filter(|_| is_replaceable).ok_or_else(not_a_regular_file)?;
    // Unlike `NamedTempFile::new_in`, this gives the permissions of any other new file.
    let temporary_file = tempfile::Builder::new().make_in(directory, |path| fs::File::create_new(path))?;
    if let Some(metadata) = old_metadata {
        temporary_file.as_file().set_permissions(metadata.permissions())?;
    }
    let mut out = BufWriter::with_capacity(1 << 16, temporary_file.as_file());
    write(&mut out)?;
    out.into_inner()?.sync_all()?;
    temporary_file.persist(&target)?;
    Ok(())
}
