//! The Findings panel, and the count of findings in the top bar.

use super::line_name;
use crate::{
    diagnose::findings::{Finding, Severity},
    message::Message,
    scene::Edit,
    script::reading::Place,
    workspace::{Ability, Workspace},
};

const MOST_LISTED: usize = 150;

pub struct FindingList<'a> {
    /// The label of the tick that hides the notes. None where it would do no good.
    pub hide_notes_label: Option<String>,
    /// The gravest first.
    pub cards: Vec<FindingCard<'a>>,
    /// Says how many more there are, if the list was cut short.
    pub overflow: Option<String>,
}

pub struct FindingCard<'a> {
    pub finding: &'a Finding,
    pub message: String,
    pub advice: String,
    pub fix_button: Option<FixButton<'a>>,
    /// The words of the link that goes to it: its line, or else its frame.
    pub link: String,
    pub related: Vec<RelatedLink<'a>>,
    /// The rule's name, with the number of repeats.
    pub rule: String,
}

pub struct FixButton<'a> {
    pub edit: &'a Edit,
    /// Why it is greyed.
    pub refusal: Option<Message>,
}

pub struct RelatedLink<'a> {
    pub place: &'a Place,
    pub text: String,
    pub tooltip: String,
}

/// What the top bar says of the findings.
pub struct FindingsBadge {
    /// Of the gravest finding.
    pub severity: Severity,
    pub text: String,
    pub tooltip: String,
}

impl<'a> FindingList<'a> {
    /// The error is what to say in the place of an empty list.
    pub fn of(workspace: &'a Workspace, hides_notes: bool) -> Result<Self, Message> {
        let all = &workspace.findings.all;
        if all.is_empty() && workspace.findings.is_busy() {
            return Err(msg!("findings-reading"));
        }
        if all.is_empty() {
            return Err(msg!("findings-none"));
        }

        // With nothing but notes there is no call to hide them, only to bring them back.
        let notes = count_notes(all);
        let hide_notes_label = if notes > 0 && (notes < all.len() || hides_notes) {
            Some(tr!("findings-hide-notes", count = notes))
        } else {
            None
        };

        let mut cards = Vec::new();
        let mut unlisted = 0_usize;
        for finding in all {
            if hides_notes && finding.severity == Severity::Note {
                continue;
            }
            if cards.len() < MOST_LISTED {
                cards.push(FindingCard::of(finding, workspace));
            } else {
                unlisted += 1;
            }
        }
        let overflow = if unlisted > 0 {
            Some(tr!("findings-more", count = unlisted))
        } else {
            None
        };
        Ok(Self {
            hide_notes_label,
            cards,
            overflow,
        })
    }
}

impl<'a> FindingCard<'a> {
    fn of(finding: &'a Finding, workspace: &Workspace) -> Self {
        let link = match (&finding.place, finding.frame) {
            (Some(place), _) => line_name(&place.file, place.line),
            (None, Some(frame)) => tr!("bar-frame", frame = frame),
            (None, None) => tr!("findings-go"),
        };
        let related = finding.related.iter().map(|related| RelatedLink {
            place: &related.place,
            text: line_name(&related.place.file, related.place.line),
            tooltip: related.label.to_string(),
        });
        let fix_button = finding.edit.as_ref().map(|edit| FixButton {
            edit,
            refusal: workspace.allows(Ability::Edit).err(),
        });
        let mut rule = finding.rule.name().to_owned();
        if finding.count > 1 {
            rule += &format!(" ×{}", finding.count);
        }
        Self {
            finding,
            message: finding.message.to_string(),
            advice: finding.fix.to_string(),
            fix_button,
            link,
            related: related.collect(),
            rule,
        }
    }
}

impl FindingsBadge {
    /// Notes are counted only when there is nothing graver.
    pub fn of(workspace: &Workspace) -> Option<Self> {
        let all = &workspace.findings.all;
        let gravest = all.first()?;
        let notes = count_notes(all);
        let text = if notes < all.len() {
            tr!("findings-count", count = all.len() - notes)
        } else {
            tr!("findings-notes", count = notes)
        };
        Some(Self {
            severity: gravest.severity,
            text,
            tooltip: gravest.message.to_string(),
        })
    }
}

fn count_notes(findings: &[Finding]) -> usize {
    findings
        .iter()
        .filter(|finding| finding.severity == Severity::Note)
        .count()
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;
    use crate::{
        diagnose::findings::{Related, Rule},
        workspace::{Source, samples::opened},
    };

    /// A handler on a body that doesn't listen, and two walls with no body.
    const MISTAKES: &str = r#"(version: 1, nodes: [
        (name: "Ball", components: [Body(listens: false), Collider(shape: Circle(radius: 8),
            handlers: [(on: Begin, then: [Count("hits", 1)])])]),
        (name: "Left", position: (-100, 0), components: [Collider(shape: Box(size: (8, 8)))]),
        (name: "Right", position: (100, 0), components: [Collider(shape: Box(size: (8, 8)))]),
    ])"#;

    fn with_scene(text: &str) -> (Workspace, TempDir) {
        let home = TempDir::new().unwrap();
        let file = home.path().join("scene.ron");
        std::fs::write(&file, text).unwrap();
        let mut workspace = opened(home.path(), Source::File(file));
        workspace.finish_findings();
        (workspace, home)
    }

    /// Buttons and links are in brackets.
    fn panel_text(workspace: &Workspace, hides_notes: bool) -> Vec<String> {
        let list = match FindingList::of(workspace, hides_notes) {
            Ok(list) => list,
            Err(why) => return vec![why.to_string()],
        };
        let mut lines = Vec::from_iter(list.hide_notes_label);
        for card in list.cards {
            let mut footer = String::new();
            if let Some(button) = card.fix_button {
                footer += if button.refusal.is_none() {
                    "[fix] "
                } else {
                    "[greyed fix] "
                };
            }
            footer += &format!("[{}] ", card.link);
            for link in card.related {
                footer += &format!("[{}: {}] ", link.text, link.tooltip);
            }
            lines.extend([card.message, card.advice, footer + &card.rule]);
        }
        lines.extend(list.overflow);
        lines
    }

    fn badge_text(workspace: &Workspace) -> Option<String> {
        FindingsBadge::of(workspace).map(|badge| badge.text)
    }

    #[test]
    fn a_sound_scene_says_so_and_has_no_badge() {
        let (workspace, _home) = with_scene("(version: 1)");
        let expected =
            "Nothing found so far. Some mistakes show only while the scene runs, so play it.";
        assert_eq!(panel_text(&workspace, false), [expected]);
        assert_eq!(badge_text(&workspace), None);
    }

    #[test]
    fn the_gravest_comes_first_and_notes_can_be_hidden() {
        let (workspace, _home) = with_scene(MISTAKES);
        let expected = [
            "Hide 1 note",
            "Ball has a contact handler, but its body has enabledContactListener off, so the \
             handler never runs.",
            "Turn on enabledContactListener for Ball",
            "[fix] [Show] listener-off",
            "A collider with no body is static, and stays where it was loaded. That is fine for \
             scenery.",
            "If it should ever move, turn or hear callbacks, add a RigidBody2D.",
            "[fix] [Show] collider-without-body ×2",
        ];
        assert_eq!(panel_text(&workspace, false), expected);
        assert_eq!(panel_text(&workspace, true), expected[..4]);
        assert_eq!(badge_text(&workspace).unwrap(), "1 finding");
    }

    #[test]
    fn a_fix_takes_its_card_away() {
        let (mut workspace, _home) = with_scene(MISTAKES);
        let list = FindingList::of(&workspace, false).unwrap();
        let edit = list.cards[0].fix_button.as_ref().unwrap().edit.clone();
        workspace.send(edit);
        assert_eq!(panel_text(&workspace, false).len(), 3);
        assert_eq!(panel_text(&workspace, true), ["Hide 1 note"]);
        assert_eq!(badge_text(&workspace).unwrap(), "1 note");
    }

    #[test]
    fn a_link_is_to_the_line_or_else_the_frame_and_a_long_list_is_cut() {
        let (mut workspace, _home) = with_scene("(version: 1)");
        let words = msg!("window-verbatim", text = "Words");
        let place = |line| Place {
            file: "assets/Gun.ts".into(),
            line,
            column: 1,
            length: 0,
        };
        let mut in_run = Finding::new(Rule::Tunnelling, words.clone(), words.clone());
        in_run.frame = Some(7);
        let mut in_code = in_run.clone();
        in_code.place = Some(place(12));
        in_code.related.push(Related {
            place: place(3),
            label: words,
        });
        workspace.findings.all = vec![in_run; MOST_LISTED + 2];
        workspace.findings.all[0] = in_code;

        let lines = panel_text(&workspace, false);
        assert_eq!(lines[2], "[Gun.ts:12] [Gun.ts:3: Words] tunnelling");
        assert_eq!(lines[5], "[Frame 7] tunnelling");
        assert_eq!(
            lines[3 * MOST_LISTED..],
            ["And 2 more. The check command lists them all."]
        );
    }
}
