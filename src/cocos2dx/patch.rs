//! New masks as changes to the user's own lines. Nothing here writes a source.

use std::collections::BTreeMap;

use similar::TextDiff;

use super::{Anchor, Field, Game, Kind, Language, NamedConstant, Origin, Project, Span, Stage};
use crate::message::Message;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SourcePatch {
    /// The new text of each file that changes.
    pub texts: BTreeMap<usize, String>,
    /// What it can't do, and what else it does.
    pub caveats: Vec<Message>,
}

/// A new value for one mask of one kind.
struct Change<'a> {
    kind: &'a Kind,
    field: Field,
    old: u32,
    new: u32,
}

struct Patcher<'a> {
    project: &'a Project,
    game: &'a Game,
    wished: &'a [Kind],
    /// The constants of the scenes that the kind at hand is in.
    bits: BTreeMap<u8, Vec<(Span, &'a NamedConstant)>>,
    /// Stretches of code, and what takes their place.
    edits: BTreeMap<Span, String>,
    caveats: Vec<Message>,
}

impl SourcePatch {
    /// `before` and `wished` each have every kind of the game.
    pub fn between(project: &Project, game: &Game, before: &[Kind], wished: &[Kind]) -> Self {
        let mut patcher = Patcher {
            project,
            game,
            wished,
            bits: BTreeMap::new(),
            edits: BTreeMap::new(),
            caveats: Vec::new(),
        };
        for (place, (kind, new)) in before.iter().zip(wished).enumerate() {
            if kind == new {
                continue;
            }
            let neighbours = (0..game.kinds.len()).filter(|&other| game.can_meet([place, other]));
            patcher.bits = game.bit_constants(
                neighbours.map(|other| &game.kinds[other]),
                &Field::BIT_MASKS,
            );
            for field in Field::MASKS {
                if let Some((old, new)) = kind.bits(field).zip(new.bits(field))
                    && old != new
                {
                    patcher.make(&Change {
                        kind,
                        field,
                        old,
                        new,
                    });
                }
            }
        }
        let mut texts = BTreeMap::new();
        // From the end, so that the places of the others hold.
        for (span, code) in patcher.edits.iter().rev() {
            let text: &mut String = texts
                .entry(span.file)
                .or_insert_with(|| project.sources[span.file].text.clone());
            text.replace_range(span.bytes(), code);
        }
        Self {
            texts,
            caveats: patcher.caveats,
        }
    }

    /// A unified diff, to read or to copy.
    pub fn as_text(&self, project: &Project) -> String {
        self.texts
            .keys()
            .map(|&file| self.diff_of(project, file).concat())
            .collect()
    }

    /// The same with each file's lines in that file's encoding, as `git apply` needs them.
    pub fn as_bytes(&self, project: &Project) -> Vec<u8> {
        let mut bytes = Vec::new();
        for &file in self.texts.keys() {
            let [heading, hunks] = self.diff_of(project, file);
            bytes.extend(heading.bytes());
            let encoding = project.sources[file].encoding.unwrap_or(encoding_rs::UTF_8);
            for (place, piece) in hunks.split('\u{feff}').enumerate() {
                if place > 0 {
                    bytes.extend("\u{feff}".bytes());
                }
                bytes.extend(encoding.encode(piece).0.iter());
            }
        }
        bytes
    }

    /// Its heading, and its hunks.
    fn diff_of(&self, project: &Project, file: usize) -> [String; 2] {
        let source = &project.sources[file];
        let mark = if source.has_bom { "\u{feff}" } else { "" };
        let [old, new] = [&source.text, &self.texts[&file]].map(|text| format!("{mark}{text}"));
        // A tab ends a name that has spaces.
        let end = if source.path.contains(' ') { "\t" } else { "" };
        let path = source.path.replace(char::is_control, "?");
        [
            format!("--- a/{path}{end}\n+++ b/{path}{end}\n"),
            TextDiff::from_lines(&old, &new).unified_diff().to_string(),
        ]
    }
}

impl Patcher<'_> {
    fn make(&mut self, change: &Change) {
        let Change { kind, field, .. } = *change;
        // A later state has a value from an earlier line only because it leaves that one alone.
        let is_own = |origin: &&Origin| {
            kind.stage != Stage::Later
                || !self.is_used_by_others(origin.call, change, Stage::AsMade)
        };
        let origins: Vec<&Origin> = kind.settings[field].origins.iter().filter(is_own).collect();
        if origins.is_empty() {
            match &kind.anchor {
                Some(anchor) => self.add_call(anchor, change),
                None => self.leave_to_user(change),
            }
        }
        for origin in origins {
            let places = [origin.spelled, origin.argument];
            match places
                .into_iter()
                .find(|&span| self.others_changed_at(span, change).is_empty())
            {
                Some(span) => self.replace(span, change),
                None => {
                    self.warn_of(
                        self.others_changed_at(origin.spelled, change),
                        origin.spelled,
                    );
                    self.replace(origin.spelled, change);
                }
            }
        }
    }

    fn is_used_by_others(&self, call: Span, change: &Change, stage: Stage) -> bool {
        let others = self.wished.iter().filter(|other| other.stage == stage);
        let mut origins = others.flat_map(|other| &other.settings[change.field].origins);
        origins.any(|origin| origin.call == call)
    }

    /// The kinds with a mask that is written there too, and that are to have another value.
    fn others_changed_at(&self, span: Span, change: &Change) -> Vec<String> {
        let is_changed = |other: &&Kind| {
            Field::MASKS.into_iter().any(|field| {
                let mut origins = other.settings[field].origins.iter();
                origins.any(|origin| origin.spelled == span || origin.argument == span)
                    && other.bits(field) != Some(change.new)
            })
        };
        self.wished
            .iter()
            .filter(is_changed)
            .map(|other| other.name.clone())
            .collect()
    }

    fn warn_of(&mut self, others: Vec<String>, span: Span) {
        if !others.is_empty() {
            self.note(msg!(
                "code-patch-shared",
                line = self.project.label(span),
                others = others.join(", ")
            ));
        }
    }

    fn note(&mut self, caveat: Message) {
        if !self.caveats.contains(&caveat) {
            self.caveats.push(caveat);
        }
    }

    fn leave_to_user(&mut self, change: &Change) {
        let place = change.kind.place_of(change.field);
        self.note(msg!(
            "code-patch-by-hand",
            kind = &change.kind.name,
            call = format!(
                "set{}({})",
                change.field.property(),
                self.spell(change.new, change.field, place.file)
            ),
            line = self.project.label(place)
        ));
    }

    fn edit(&mut self, span: Span, code: String, change: &Change) {
        let overlaps = |other: &Span| {
            other.file == span.file && other.start < span.end && span.start < other.end
        };
        if self
            .edits
            .iter()
            .any(|(other, own)| overlaps(other) && (*other, own) != (span, &code))
        {
            return self.leave_to_user(change);
        }
        let source = &self.project.sources[span.file];
        if source.encoding.is_none() {
            self.note(msg!("code-patch-utf16", file = &source.path));
        }
        if source.language == Language::Plist {
            self.note(msg!("code-patch-plist", file = &source.path));
        }
        let all = self.edits.entry(span).or_default();
        if !all.contains(&code) {
            *all += &code;
        }
    }

    fn replace(&mut self, span: Span, change: &Change) {
        let old_code = self.project.code(span);
        let is_lua = self.project.sources[span.file].language == Language::Lua;
        // What is written with names is added to, so that the names stay.
        let has_names = self.game.constants_in(span).next().is_some();
        let is_plain = !old_code.contains(['?', '&', '^', '=', '"']) && !old_code.contains(" or ");
        let only_adds =
            change.old & !change.new == 0 && change.old != 0 && change.field != Field::Group;
        let added = change.new & !change.old;
        let code = if self.project.sources[span.file].language == Language::Plist {
            match change.field {
                Field::Group => (change.new as i32).to_string(),
                _ => change.new.to_string(),
            }
        } else if let Some(enumeration) = self.scoped_enum_at(span) {
            format!(
                "static_cast<{enumeration}>({})",
                self.spell(change.new, change.field, span.file)
            )
        } else if has_names && is_plain && only_adds && added.count_ones() <= u32::BITS / 2 {
            let or = if is_lua { "+" } else { "|" };
            format!(
                "{old_code} {or} {}",
                self.spell(added, change.field, span.file)
            )
        } else {
            self.spell(change.new, change.field, span.file)
        };
        self.edit(span, code, change);
    }

    /// The type of the code, if that is a member of an `enum class` with no cast round it.
    fn scoped_enum_at(&self, span: Span) -> Option<&str> {
        let constant = self.game.constants.get(&span)?;
        let (enumeration, _) = self.project.code(span).rsplit_once("::")?;
        constant
            .code
            .starts_with("static_cast")
            .then_some(enumeration)
    }

    fn add_call(&mut self, anchor: &Anchor, change: &Change) {
        let statement = anchor.statement;
        let source = &self.project.sources[statement.file];
        let before = source.line_before(statement.start);
        let indent = &before[..before.len() - before.trim_start().len()];
        let line_end = if source.text.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        };
        let value = self.spell(change.new, change.field, statement.file);
        let [access, end] = if source.language == Language::Lua {
            [":", ""]
        } else {
            ["->", ";"]
        };
        let call = format!(
            "{}{access}set{}({value}){end}",
            anchor.receiver,
            change.field.property()
        );

        // A comment at the end of the line stays with its statement.
        let rest = source.text[statement.end..]
            .split(['\r', '\n'])
            .next()
            .unwrap_or_default();
        let is_comment = ["//", "--"]
            .iter()
            .any(|mark| rest.trim_start_matches([' ', '\t', ';']).starts_with(mark));
        let at = statement.end
            + if is_comment || rest.trim() == ";" {
                rest.len()
            } else {
                0
            };

        let is_changed_too = |other: &&Kind| {
            other.anchor.as_ref() == Some(anchor)
                && !other.is_set(change.field)
                && other.bits(change.field) != Some(change.new)
        };
        let others = self.wished.iter().filter(is_changed_too);
        self.warn_of(others.map(|other| other.name.clone()).collect(), statement);
        let span = Span {
            start: at,
            end: at,
            ..statement
        };
        self.edit(span, format!("{line_end}{indent}{call}"), change);
    }

    /// With the names that can be used in this file, and a number for the rest.
    fn spell(&self, mask: u32, field: Field, file: usize) -> String {
        let is_lua = self.project.sources[file].language == Language::Lua;
        if field == Field::Group {
            return (mask as i32).to_string();
        }
        let is_inverted = mask.count_ones() > u32::BITS / 2;
        let mut rest = if is_inverted { !mask } else { mask };
        let mut parts = Vec::new();
        for (bit, constants) in &self.bits {
            let in_sight = constants
                .iter()
                .filter(|(used, constant)| self.can_name(file, *used, constant));
            if rest & (1 << bit) != 0
                && let Some((_, constant)) = in_sight.min_by_key(|(used, _)| used.file != file)
            {
                parts.push(constant.code.clone());
                rest &= !(1 << bit);
            }
        }
        // Lua's numbers go through a cast to `int`, which the top bit does not survive.
        if parts.is_empty() && is_lua && (mask as i32) < 0 {
            return (mask as i32).to_string();
        }
        if parts.is_empty() {
            return format!("0x{mask:02X}");
        }
        if rest != 0 {
            parts.push(if is_lua {
                (rest as i32).to_string()
            } else {
                format!("0x{rest:02X}")
            });
        }
        match (is_inverted, is_lua) {
            (false, false) => parts.join(" | "),
            (false, true) => parts.join(" + "),
            (true, false) if parts.len() == 1 => format!("~{}", parts[0]),
            (true, false) => format!("~({})", parts.join(" | ")),
            (true, true) => format!("-1 - {}", parts.join(" - ")),
        }
    }

    /// Whether a constant that is used in one place can be named in a file.
    fn can_name(&self, file: usize, used: Span, constant: &NamedConstant) -> bool {
        if let Some(definition) = constant.defined_at {
            return self.game.includes.reaches(file, definition.file);
        }
        let first_word = constant.code.split(['.', '[']).next().unwrap_or_default();
        let is_local_in = |file: usize| {
            let text = &self.project.sources[file].text;
            text.contains(&format!("local {first_word}"))
        };
        // Files that require one module call it by the same name.
        let is_in_sight = first_word != "self" && is_local_in(used.file) == is_local_in(file);
        let is_table = first_word != constant.code;
        self.project.sources[file].language == Language::Lua
            && (used.file == file || (is_in_sight && (is_table || !is_local_in(file))))
    }
}
