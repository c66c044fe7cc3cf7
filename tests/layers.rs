//! Imports point up the list of layers in `docs/architecture.md`.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

fn list_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| list_files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn get_leading_name(text: &str) -> &str {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').next().unwrap()
}

#[test]
fn no_module_imports_a_later_layer() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let rows = page.lines().filter(|line| line.starts_with("| `src/"));
    let paths = rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect_vec();
    let layers = paths.iter().map(|path| get_leading_name(&path["src/".len()..])).collect_vec();
    assert!(layers.len() >= 10, "the table has only {layers:?}");

    let mut violations = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        for file in list_files(&root.join(path)) {
            let source = fs::read_to_string(&file).unwrap();
            let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
            let imported = code.flat_map(|line| line.split("crate::").skip(1)).map(get_leading_name);
            let later = imported.filter(|name| layers[index + 1..].contains(name)).unique();
            violations.extend(later.map(|name| format!("{} imports {name}", file.display())));
        }
    }
    assert!(violations.is_empty(), "{violations:#?}");
}
