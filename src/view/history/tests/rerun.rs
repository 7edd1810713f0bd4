//! The sign of a run that is being made.

use std::time::Duration;

use super::BOUNCE;
use crate::{
    scene::Edit,
    view::{
        history::{RerunSign, run_signs},
        test_scenes::open_scene,
    },
    workspace::{Command, Patience, Workspace, history, samples::wait},
};

fn sign(workspace: &Workspace) -> String {
    let Some(sign) = RerunSign::of(&workspace.run) else {
        return String::new();
    };
    let mut parts = Vec::from_iter(sign.warning);
    parts.push(sign.status);
    parts.extend(sign.share_done.map(|share| format!("{}%", 100.0 * share)));
    parts.push(format!("[{}]", sign.button.title));
    parts.join(" | ")
}

fn wait_for_last_frame(workspace: &mut Workspace) {
    workspace.tick(Duration::from_secs(1));
    wait(workspace, |workspace| {
        workspace.run.coming().unwrap().progress() == (40, 40)
    });
}

#[test]
fn the_sign_tells_what_is_on_show_and_how_far_the_new_run_is() {
    let (mut workspace, _home) = open_scene(BOUNCE);
    workspace.send(Command::Seek(40));
    workspace.patience = Patience::Never;
    let nodes = vec!["Gate".into()];
    workspace.apply(Edit::Remove { nodes }.into());
    assert_eq!(sign(&workspace), "", "a brief re-run gets none");

    wait_for_last_frame(&mut workspace);
    assert_eq!(
        sign(&workspace),
        "Showing the run before your change | Running again: 40 of 40 frames | 100% | [Cancel]"
    );
    assert_eq!(run_signs(&workspace.run)[0].text, "outdated");
    workspace.apply(Command::CancelRerun);
    assert_eq!(
        sign(&workspace),
        "Showing the run before your change | Stopped | [Run now]"
    );
    workspace.send(Command::ContinueRerun);
    assert_eq!(sign(&workspace), "");
}

#[test]
fn a_run_that_is_still_true_to_the_document_has_no_warning() {
    let (mut workspace, _home) = open_scene(BOUNCE);
    workspace.send(Command::Seek(40));
    workspace.patience = Patience::Never;
    workspace.apply(history::Command::Compare.into());
    wait_for_last_frame(&mut workspace);
    assert_eq!(
        sign(&workspace),
        "Running again: 40 of 40 frames | 100% | [Cancel]"
    );
    assert_eq!(run_signs(&workspace.run)[0].text, "running again");
    workspace.apply(Command::CancelRerun);
    assert_eq!(sign(&workspace), "");
}
