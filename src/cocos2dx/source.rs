//! A source file's text, and places in it.

use std::ops::Range;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::scene::{Decoded, file_name, file_stem};

const CPP_EXTENSIONS: [&str; 9] = ["cpp", "cc", "cxx", "h", "hpp", "hh", "hxx", "inl", "mm"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Cpp,
    Lua,
    /// Shapes that PhysicsEditor has exported.
    Plist,
}

/// What a stretch of code is, for colouring it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Keyword,
    String,
    Number,
    Comment,
    Type,
}

/// A range of bytes in one of a project's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: usize,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// Relative to the folder that was opened, with `/`.
    pub path: String,
    pub language: Language,
    /// Without a byte order mark.
    pub text: String,
    pub has_bom: bool,
    /// One that gives the file's bytes back exactly. None for UTF-16, which no patch can change.
    pub encoding: Option<&'static Encoding>,
    line_starts: Vec<usize>,
}

impl Language {
    pub fn of_file(path: &str) -> Option<Self> {
        let (_, extension) = file_name(path).rsplit_once('.')?;
        match extension.to_ascii_lowercase().as_str() {
            "lua" => Some(Self::Lua),
            "plist" => Some(Self::Plist),
            other if CPP_EXTENSIONS.contains(&other) => Some(Self::Cpp),
            _ => None,
        }
    }
}

impl Span {
    pub fn bytes(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn contains(self, inner: Self) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }
}

impl Source {
    pub fn new(path: String, language: Language, bytes: &[u8]) -> Self {
        let (mut text, encoding) = decode(bytes);
        let has_bom = text.starts_with('\u{feff}');
        if has_bom {
            text.remove(0);
        }
        if !text.contains('\n') {
            text = text.replace('\r', "\n");
        }
        let mut line_starts = vec![0];
        line_starts.extend(text.match_indices('\n').map(|(offset, _)| offset + 1));
        Self {
            path,
            language,
            text,
            has_bom,
            encoding,
            line_starts,
        }
    }

    /// Counted from 1.
    pub fn line_of(&self, offset: usize) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// From the start of the offset's line up to the offset.
    pub fn line_before(&self, offset: usize) -> &str {
        let start = self.line_starts[self.line_of(offset) as usize - 1];
        self.text.get(start..offset).unwrap_or_default()
    }

    pub fn code(&self, span: Span) -> &str {
        self.text.get(span.bytes()).unwrap_or_default()
    }

    /// Its name, without folders and extension.
    pub fn stem(&self) -> &str {
        file_stem(&self.path)
    }

    /// How many steps of their paths two files share. Of things with one name, the nearest is meant.
    pub fn nearness_to(&self, other: &Self) -> usize {
        let steps = self.path.split('/').zip(other.path.split('/'));
        steps.take_while(|(own, theirs)| own == theirs).count()
    }
}

fn decode(bytes: &[u8]) -> (String, Option<&'static Encoding>) {
    let is_utf16 = matches!(
        bytes,
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=255, 0, ..] | [0, 1..=255, ..]
    );
    if is_utf16 && let Some(decoded) = Decoded::new(bytes) {
        return (decoded.text, None);
    }
    if let Ok(text) = str::from_utf8(bytes) {
        return (text.to_owned(), Some(UTF_8));
    }
    // A file that was edited in two encodings may still begin with the mark of the first.
    let (mark, body) = match bytes.strip_prefix("\u{feff}".as_bytes()) {
        Some(body) => ("\u{feff}", body),
        None => ("", bytes),
    };
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(body, true);
    // A comment or two is little to go by, and most such files are Chinese.
    let guess = detector.guess(Some(b"cn"), Utf8Detection::Deny);
    let (text, _) = guess.decode_without_bom_handling(body);
    if guess.encode(&text).0 == body {
        return (format!("{mark}{text}"), Some(guess));
    }
    // This has a letter for every byte, so it spoils only the look of comments and strings.
    let (text, _) = WINDOWS_1252.decode_without_bom_handling(body);
    (format!("{mark}{text}"), Some(WINDOWS_1252))
}
