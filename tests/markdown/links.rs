//! Relative links, and the fragments that they name.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Tag, TagEnd};

use crate::{Fault, ROOT, is_page, parse};

/// The anchors of the pages that links have led to so far.
#[derive(Default)]
pub struct Targets(HashMap<PathBuf, Vec<String>>);

impl Targets {
    pub fn faults(&mut self, page: &Path, text: &str) -> Vec<Fault> {
        let mut faults = Vec::new();
        for (event, place) in parse(text, Options::ENABLE_MATH) {
            let addresses = match &event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => vec![&**dest_url],
                Event::Html(html) | Event::InlineHtml(html) => [values(html, "href"), values(html, "src")].concat(),
                _ => continue,
            };
            for address in addresses.into_iter().filter(|address| !address.contains(':')) {
                faults.extend(self.follow(page, address).err().map(|why| (place.start, format!("{address} {why}"))));
            }
        }
        faults
    }

    fn follow(&mut self, page: &Path, address: &str) -> Result<(), &'static str> {
        let (path, fragment) = address.split_once('#').unwrap_or((address, ""));
        let target = if path.is_empty() { page.to_owned() } else { page.with_file_name(path) };
        let target = target.canonicalize().map_err(|_| "does not exist")?;
        if !target.starts_with(Path::new(ROOT).canonicalize().unwrap()) {
            return Err("leaves the repository");
        }
        if fragment.is_empty() {
            return Ok(());
        }
        if !is_page(&target) {
            let line: usize = fragment.strip_prefix('L').and_then(|line| line.parse().ok()).ok_or("names no line")?;
            let line_count = fs::read_to_string(&target).map_or(0, |text| text.lines().count());
            return (1..=line_count).contains(&line).then_some(()).ok_or("names a line that the file does not have");
        }
        let anchors = self.0.entry(target).or_insert_with_key(|target| anchors(&fs::read_to_string(target).unwrap()));
        anchors.iter().any(|anchor| anchor == fragment).then_some(()).ok_or("names no heading or anchor")
    }
}

/// The values of an attribute in some HTML.
fn values<'a>(html: &'a str, attribute: &str) -> Vec<&'a str> {
    html.split(&format!(" {attribute}=\"")).skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

/// The ids in a page's HTML, and those that GitHub gives to its headings.
fn anchors(text: &str) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::new(), String::new());
    for (event, _) in parse(text, Options::empty()) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(words) | Event::Code(words) => heading += &words,
            Event::End(TagEnd::Heading(_)) => {
                let slug = heading.to_lowercase().replace(' ', "-");
                let slug = slug.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "");
                let mut numbered = (0..).map(|copy| if copy == 0 { slug.clone() } else { format!("{slug}-{copy}") });
                anchors.extend(numbered.find(|anchor| !anchors.contains(anchor)));
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                anchors.extend(values(&html, "id").into_iter().map(String::from));
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn headings_get_the_anchors_that_github_gives_them() {
    let page = "# Step 1: `eq-B.93`\n\n## Proof\n\n<a id=\"mine\"></a>\n\n## Proof\n";
    assert_eq!(anchors(page), ["step-1-eq-b93", "proof", "mine", "proof-1"]);
}

#[test]
fn broken_links_are_found() {
    let faults = |text| Targets::default().faults(&Path::new(ROOT).join("proofs/README.md"), text).len();
    assert_eq!(faults("[a](errata.md#readings) [b](../src/lib.rs#L1) [c](https://example.org) `[d](none.md)`"), 0);
    for broken in [
        "[a](none.md)",
        "[a](errata.md#none)",
        "[a](#none)",
        "[a](../..)",
        "[a](../src/lib.rs#L9999)",
        "<img src=\"none.svg\">",
    ] {
        assert_eq!(faults(broken), 1, "{broken}");
    }
}
