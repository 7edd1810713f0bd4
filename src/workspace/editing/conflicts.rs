//! Telling the user of edits that were set aside, and doing what they choose.

use crate::workspace::{SetAside, Workspace};

/// What to do with the conflict at a place in the list, or with all of them.
#[derive(Clone, Copy, Debug)]
pub enum Choice {
    Mine(Option<usize>),
    Files(Option<usize>),
}

/// After the work has been brought over to other files. `before` is what was set aside until then.
pub fn tell_of_carrying(workspace: &mut Workspace, before: &SetAside, taken_over: usize) {
    let set_aside = &workspace.document.present().set_aside;
    let new = set_aside.count_new(before);
    let back = (before.len() + new).saturating_sub(set_aside.len() + taken_over);
    if new > 0 {
        workspace.editing.shows_conflicts = true;
    }
    if taken_over > 0 {
        workspace.toast(msg!("conflict-taken-over", count = taken_over));
    }
    if back > 0 {
        workspace.toast(msg!("conflict-placed-again", count = back));
    }
}

pub fn choose(workspace: &mut Workspace, choice: Choice) {
    let present = workspace.document.present();
    let chosen = match choice {
        Choice::Mine(place) => present.with_conflicts_forced(place),
        Choice::Files(place) => present.without_conflicts(place),
    };
    workspace.document.end_gesture();
    workspace.change_to(chosen);
    workspace.document.end_gesture();
}
