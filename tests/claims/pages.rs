//! Compares the generated blocks with the Markdown pages, or refreshes them.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use libtest_mimic::Failed;
use sparse_limits::report::Block;

static PAGES: Mutex<()> = Mutex::new(());

/// The text of a page, never caught halfway through a refresh by another test.
pub fn read_page(page: &str) -> Result<String, Failed> {
    let _guard = PAGES.lock();
    read_unlocked(page)
}

fn read_unlocked(page: &str) -> Result<String, Failed> {
    fs::read_to_string(Path::new(crate::ROOT).join(page)).map_err(|error| format!("{page}: {error}").into())
}

/// Fails unless the page has the content of `block`. With `REFRESH_PAGES` set, writes it there instead.
pub fn expect_block(block: &Block) -> Result<(), Failed> {
    let (_guard, Block { page, name, .. }) = (PAGES.lock(), block);
    let text = read_unlocked(page)?;
    let expected =
        block.insert_into(&text).ok_or(format!("{page} needs the two lines\n<!-- {name} -->\n<!-- end -->"))?;
    if expected == text {
        Ok(())
    } else if std::env::var_os("REFRESH_PAGES").is_some() {
        Ok(fs::write(Path::new(crate::ROOT).join(page), expected)?)
    } else {
        let filter = if name.starts_with("claim ") { page } else { "pages/" };
        Err(format!("the block `{name}` of {page} is stale, perhaps only in the line numbers of its links: run `REFRESH_PAGES=1 cargo test --test claims -- {filter}`").into())
    }
}
