//! Finds the `claim` fences of a Markdown file, and writes a result under each.

use std::fs;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use crate::cli::atomic_file;
use crate::commands::{Failure, Outcome};

const BEGIN_MARKER: &str = "<!-- check: generated -->";
const END_MARKER: &str = "<!-- check: end -->";
/// The lines of a result: the markers, a `math` fence of one line, and the verdict.
const RESULT_LINE_COUNT: usize = 6;
const MAX_FILE_BYTES: u64 = 1 << 26;

pub struct Document {
    pub path: PathBuf,
    bytes: Vec<u8>,
    encoding: &'static Encoding,
    /// With its byte order mark, if it has one.
    text: String,
    /// The byte range of each line, with its line ending.
    lines: Vec<Range<usize>>,
}

pub struct Fence {
    /// The words after `claim`.
    pub words: Vec<String>,
    pub statement: String,
    /// The index of the opening line.
    pub first_line: usize,
    /// The index of the closing line.
    last_line: usize,
}

impl Document {
    pub fn read(path: &Path) -> Outcome<Self> {
        let mut bytes = Vec::new();
        fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| Failure::Input(format!("cannot read {}: {error}", path.display())))?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Failure::Input(format!("{} exceeds the limit of {MAX_FILE_BYTES} bytes", path.display())));
        }
        let encoding = Encoding::for_bom(&bytes).map_or(UTF_8, |(encoding, _)| encoding);
        let text = encoding.decode_without_bom_handling(&bytes).0.into_owned();
        if text.contains('\0') {
            return Err(Failure::Input(format!("{} has NUL bytes: save it as UTF-8", path.display())));
        }
        let is_line_end = |&(offset, end): &(usize, &str)| end == "\n" || !text[offset + 1..].starts_with('\n');
        let ends = text.match_indices(['\r', '\n']).filter(is_line_end).map(|(offset, _)| offset + 1);
        let start = text.len() - text.trim_start_matches('\u{feff}').len();
        let lines = [start].into_iter().chain(ends).chain([text.len()]).tuple_windows().map(|(a, b)| a..b).collect();
        Ok(Self { path: path.into(), bytes, encoding, text, lines })
    }

    /// A line without its ending, which is empty beyond the last one.
    pub fn get_line(&self, index: usize) -> &str {
        self.lines.get(index).map_or("", |line| self.text[line.clone()].trim_end_matches(['\r', '\n']))
    }

    pub fn fail_at(&self, line_index: usize, message: &str) -> Failure {
        Failure::Input(format!("{}:{}: {message}", self.path.display(), line_index + 1))
    }

    pub fn find_fences(&self) -> Outcome<Vec<Fence>> {
        let text = (0..self.lines.len()).map(|index| self.get_line(index)).join("\n") + "\n";
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect_vec();
        let find_line = |offset: usize| line_ends.partition_point(|&end| end < offset);
        let (mut events, mut fences) =
            (Parser::new_ext(&text, Options::ENABLE_FOOTNOTES).into_offset_iter(), Vec::new());
        while let Some((event, range)) = events.next() {
            let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else { continue };
            let mut words = info.split_whitespace();
            if words.next().is_some_and(|word| word.eq_ignore_ascii_case("claim")) {
                let parts = events
                    .by_ref()
                    .map_while(|(event, _)| if let Event::Text(part) = event { Some(part) } else { None });
                let (statement, first_line) = (parts.into_iter().join(""), find_line(range.start));
                let last_line = first_line + statement.lines().count() + 1;
                if last_line != find_line(range.end - 1) {
                    return Err(self.fail_at(first_line, "the claim fence is not closed"));
                }
                fences.push(Fence { words: words.map(String::from).collect(), statement, first_line, last_line });
            }
        }
        Ok(fences)
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        }
    }

    /// The bytes that the result of `fence` replaces: an earlier result, or else none at the end of the closing line.
    fn find_result_range(&self, fence: &Fence) -> Outcome<Range<usize>> {
        let get_content = |index: usize| self.get_line(index).trim_start_matches([' ', '\t', '>']).trim_end();
        let find_end = |index: usize| self.lines[index].start + self.get_line(index).len();
        let mut contents = (fence.last_line + 1..self.lines.len()).filter(|&index| !get_content(index).is_empty());
        let Some(first) = contents.next().filter(|&index| get_content(index) == BEGIN_MARKER) else {
            return Ok(find_end(fence.last_line)..find_end(fence.last_line));
        };
        match contents.nth(RESULT_LINE_COUNT - 2).filter(|&index| get_content(index) == END_MARKER) {
            Some(last) => Ok(find_end(first - 1)..find_end(last)),
            None => Err(self.fail_at(first, "this generated block was edited: move your text out of it, or delete it")),
        }
    }

    /// Fails unless [`write_results`](Self::write_results) can keep all the rest of the file.
    pub fn require_writable(&self, fences: &[Fence]) -> Outcome {
        if self.encode(&self.text) != self.bytes {
            return Err(Failure::Input(format!(
                "{} is not valid {}: save it as UTF-8",
                self.path.display(),
                self.encoding.name()
            )));
        }
        fences.iter().try_for_each(|fence| self.find_result_range(fence).map(drop))
    }

    /// Puts each result, a line of LaTeX and a line of Markdown, under its fence.
    pub fn write_results(&self, fences: &[Fence], results: &[[String; 2]]) -> Outcome {
        let (mut text, mut copied) = (String::new(), 0);
        for (fence, [latex, verdict]) in fences.iter().zip(results) {
            let (range, opening) = (self.find_result_range(fence)?, self.get_line(fence.first_line));
            let line_ending = &self.text[self.lines[fence.first_line].clone()][opening.len()..];
            // The closing line has the quote marks and indentation of the fence's container, and no list marker.
            let prefix = self.get_line(fence.last_line).split(['`', '~']).next().unwrap_or_default();
            let lines: [&str; RESULT_LINE_COUNT] = [BEGIN_MARKER, "```math", latex, "```", verdict, END_MARKER];
            text += &self.text[copied..range.start];
            text.extend(lines.into_iter().flat_map(|line| [line_ending, prefix, line]));
            copied = range.end;
        }
        let bytes = self.encode(&(text + &self.text[copied..]));
        if bytes == self.bytes {
            return Ok(());
        } else if Self::read(&self.path)?.bytes != self.bytes {
            return Err(Failure::Computation(format!(
                "{} changed during the check, so it is not written",
                self.path.display()
            )));
        }
        atomic_file::replace(&self.path, |out| out.write_all(&bytes))
    }
}
