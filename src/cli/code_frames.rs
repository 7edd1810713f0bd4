//! Printing a finding as a compiler would: the message, the marked code, and the fix.

use std::{
    env,
    fmt::Display,
    io::{self, IsTerminal},
    ops::Range,
};

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};

use super::output::print_text;
use crate::{
    diagnose::findings::{Finding, Severity},
    message::Message,
    script::reading::{Place, Reading},
    text::{is_terminal_command, printable},
};

/// Longer lines of code are cut down to the part round the mark. It is not the terminal's width,
/// so that a log reads the same everywhere.
const WIDTH: usize = 160;
/// Leaves room for line numbers. The renderer can cut the middle out of a wider mark by itself, but
/// miscounts wide characters when it does.
const WIDEST_MARK: usize = WIDTH - 20;

/// Prints the finding, the lines that would mend it, and an empty line. `reading` has the text of the scripts.
pub fn print_finding(finding: &Finding, reading: &Reading) -> io::Result<()> {
    let refuses_colour = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    // A console of Windows shows the codes for colours as text, until it is asked not to.
    let has_colours = || anstyle_query::windows::enable_ansi_colors().unwrap_or(true);
    let renderer = if io::stdout().is_terminal() && !refuses_colour && has_colours() {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    let line_at = |place: &Place| reading.file(&place.file)?.line(place.line);
    // `print_line` would spell out our own colours, so each piece of text is made safe instead.
    print_text(render(finding, line_at, renderer))?;
    if let Some(patch) = finding.patch(reading) {
        for line in patch.as_diff().lines() {
            print_text(format!("    {}", safe_code(&cut_short(line))))?;
        }
    }
    print_text("")
}

/// A line that a fix changes is shown whole, to be copied, unless it is one of minified code.
fn cut_short(line: &str) -> String {
    const LONGEST: usize = 4 * WIDTH;
    match line.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}

fn render<'a>(
    finding: &Finding,
    line_at: impl Fn(&Place) -> Option<&'a str>,
    renderer: Renderer,
) -> String {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let title = level
        .primary_title(safe(&finding.message))
        .id(finding.rule.name());

    let mut elements = Vec::new();
    if let Some(place) = &finding.place {
        elements.extend(code_frame(place, line_at(place), None));
    } else if let Some(file) = finding.file() {
        elements.push(Origin::path(safe(file)).into());
    }
    for related in &finding.related {
        let line = line_at(&related.place);
        elements.extend(code_frame(&related.place, line, Some(&related.label)));
    }
    let facts = facts(finding);
    if !facts.is_empty() {
        elements.push(footnote(facts.join(", ")));
    }
    elements.push(footnote(msg!("check-fix", fix = finding.fix.clone())));

    let group = Group::with_title(title).elements(elements);
    renderer.term_width(WIDTH).render(&[group])
}

/// The line of code with the place marked in it, or only the address if there is nothing to mark.
/// Related places have a `label`; the one at fault has none.
fn code_frame(place: &Place, line: Option<&str>, label: Option<&Message>) -> Vec<Element<'static>> {
    let code = safe_code(line.unwrap_or_default());
    let Some(span) = marked_bytes(place, &code) else {
        let mut address = Origin::path(safe(&place.file));
        if place.has_line() {
            address = address
                .line(place.line as usize)
                .char_column(place.column as usize);
        }
        let mut elements = vec![address.into()];
        if let Some(label) = label {
            elements.push(footnote(label));
        }
        return elements;
    };
    let span = span.start..span.start + bytes_that_fit(&code[span]);
    let mark = match label {
        Some(label) => AnnotationKind::Context.span(span).label(safe(label)),
        None => AnnotationKind::Primary.span(span),
    };
    let snippet = Snippet::source(code)
        .path(safe(&place.file))
        .line_start(place.line as usize)
        .annotation(mark);
    vec![snippet.into()]
}

/// Places count characters, and the renderer counts bytes. `None` if the place is not in `code`.
fn marked_bytes(place: &Place, code: &str) -> Option<Range<usize>> {
    if place.length == 0 {
        // Only the line is known, so all of it is marked but its indent.
        let start = code.find(|character: char| !character.is_whitespace())?;
        return Some(start..code.trim_end().len());
    }
    let byte_of = |character: usize| code.char_indices().nth(character).map(|(byte, _)| byte);
    let first = (place.column as usize).checked_sub(1)?;
    let start = byte_of(first)?;
    let end = byte_of(first + place.length as usize).unwrap_or(code.len());
    Some(start..end)
}

/// How much of `marked` is sure to fit in [`WIDEST_MARK`] columns.
fn bytes_that_fit(marked: &str) -> usize {
    let mut columns = 0;
    for (byte, character) in marked.char_indices() {
        columns += match character {
            '\t' => 4,
            ' '..='~' => 1,
            _ => 2,
        };
        if columns > WIDEST_MARK {
            return byte;
        }
    }
    marked.len()
}

/// The node, the frame and the count, as far as they are known.
fn facts(finding: &Finding) -> Vec<String> {
    let mut facts = Vec::new();
    if let Some(node) = &finding.node {
        facts.push(tr!("check-node", node = node));
    }
    if let Some(frame) = finding.frame {
        facts.push(tr!("bar-frame", frame = frame));
    }
    if finding.count > 1 {
        facts.push(tr!("finding-count", count = finding.count));
    }
    facts
}

fn footnote(text: impl Display) -> Element<'static> {
    Level::NOTE.no_name().message(safe(text)).into()
}

fn safe(text: impl Display) -> String {
    printable(&text.to_string())
}

/// Replaces each control character with one character, since spelling it out would shift columns.
fn safe_code(line: &str) -> String {
    line.replace(is_terminal_command, "\u{fffd}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnose::findings::{Related, Rule};

    fn place(line: u32, column: u32, length: u32) -> Place {
        Place {
            file: "A.ts".to_owned(),
            line,
            column,
            length,
        }
    }

    fn finding_at(place: Place) -> Finding {
        let text = msg!("check-node", node = "N");
        Finding {
            place: Some(place),
            ..Finding::new(Rule::NeedsApply, text.clone(), text)
        }
    }

    fn plain(finding: &Finding, line: Option<&str>) -> String {
        render(finding, |_| line, Renderer::plain())
    }

    #[test]
    fn a_place_with_no_code_keeps_its_address_and_label() {
        for line in [None, Some(""), Some("short")] {
            let mut finding = finding_at(place(7, 40, 3));
            let label = msg!("check-node", node = "Caller");
            finding.related.push(Related {
                place: place(9, 0, u32::MAX),
                label,
            });
            let text = plain(&finding, line);
            for piece in ["--> A.ts:7:40", "A.ts:9:0", "Caller"] {
                assert!(text.contains(piece), "{text}");
            }
        }
    }

    #[test]
    fn a_place_with_no_line_has_only_its_name() {
        let text = plain(&finding_at(place(0, 0, 0)), None);
        assert!(text.contains("--> A.ts\n"), "{text}");
    }

    #[test]
    fn a_place_with_no_length_marks_its_line() {
        let text = plain(&finding_at(place(7, 1, 0)), Some("  go();  "));
        assert!(text.contains("\n  |   ^^^^^\n"), "{text}");
    }

    #[test]
    fn long_lines_are_cut_round_the_mark() {
        for filler in ["x", "汉", "\t", " ", "a汉\t\u{301}\u{200d}😀\u{1b}"] {
            for before in [0, 1, 39, 79, 80, 161, 5000] {
                for length in [1, 4, 79, 170, 400, u32::MAX] {
                    let start = filler.repeat(before);
                    let column = start.chars().count() as u32 + 1;
                    let line = format!("{start}here{}", filler.repeat(500));
                    let text = plain(&finding_at(place(1, column, length)), Some(&line));
                    assert!(text.contains(&format!("A.ts:1:{column}\n")), "{text}");
                    assert!(text.contains("here") && text.contains('^'), "{text}");
                    assert!(text.chars().count() < 4 * WIDTH, "{text}");
                }
            }
        }
    }
}
