//! The edits that were set aside when the files changed, to choose between.

use crate::{message::Message, workspace::Workspace};

/// Working out the words of one is a search of its scene.
const MOST_LISTED: usize = 50;
const MOST_STEPS: usize = 4;

pub struct ConflictList {
    pub rows: Vec<ConflictRow>,
    /// How many more there are.
    pub unlisted: usize,
}

pub struct ConflictRow {
    pub headline: Message,
    /// What the user did, then what the file did.
    pub details: Vec<Message>,
    pub can_keep_mine: bool,
}

impl ConflictList {
    pub fn of(workspace: &Workspace) -> Self {
        let set_aside = &workspace.document.present().set_aside;
        let mut rows = Vec::new();
        for (words, can_keep_mine) in set_aside.words(&workspace.scene().matrix).take(MOST_LISTED) {
            let mut details = Vec::new();
            for step in words.ours.into_iter().take(MOST_STEPS) {
                details.push(msg!("conflict-yours", step = step));
            }
            for step in words.theirs.into_iter().take(MOST_STEPS) {
                details.push(msg!("conflict-files", step = step));
            }
            if !can_keep_mine {
                details.push(msg!("conflict-nowhere"));
            }
            rows.push(ConflictRow {
                headline: words.headline,
                details,
                can_keep_mine,
            });
        }
        Self {
            unlisted: set_aside.len() - rows.len(),
            rows,
        }
    }
}
