//! A workspace that is attached to a game, with what a real engine once sent as the game.

use std::{path::Path, sync::Arc, time::Duration};

use serde_json::json;
use tempfile::TempDir;
use tungstenite::Message;

use super::{GameSign, WaitingCard, caveats};
use crate::{
    attach::{
        Options,
        samples::{Page, frame_after, frames_in, messages_of, web_build},
    },
    creator::Project,
    geometry::Vec2,
    rules::{Callback, Query, RayMode},
    scene::{Edit, Probe},
    timeline::{Breakpoint, Subject},
    view::{
        findings::{FindingList, ListRow},
        queries::{AnswerView, Report},
    },
    workspace::{
        Command, Source, Workspace, attaching, history,
        samples::{opened, wait},
    },
};

struct Attached {
    workspace: Workspace,
    page: Page,
    /// It holds the data folder too.
    _build: TempDir,
}

impl Attached {
    fn new(project: Option<Arc<Project>>) -> Self {
        let (build, options) = web_build();
        let source = Source::Game(Options { project, ..options });
        let mut workspace = opened(&build.path().join(".home"), source);
        let card = WaitingCard::of(&workspace).unwrap();
        assert_eq!(card.title, "Waiting for the game");
        let page = Page::open(&card.address.unwrap());
        wait(&mut workspace, |workspace| {
            sign(workspace) == "Game loading" && workspace.run.is_playing()
        });
        Self {
            workspace,
            page,
            _build: build,
        }
    }

    fn played(case: &str, project: Option<Arc<Project>>) -> Self {
        let mut attached = Self::new(project);
        let messages = messages_of(case);
        attached.page.send(&messages);
        let last = frames_in(&messages) - 1;
        wait(&mut attached.workspace, |workspace| {
            workspace.run.playhead() == last
        });
        attached.workspace.finish_findings();
        attached
    }

    fn findings(&self) -> Vec<String> {
        let mut findings = Vec::new();
        for row in FindingList::of(&self.workspace, &Default::default()).rows {
            if let ListRow::Finding(finding) = row {
                findings.push(format!("{} ({})", finding.words, finding.place));
            }
        }
        findings
    }
}

fn sign(workspace: &Workspace) -> String {
    GameSign::of(workspace).unwrap().text
}

fn conformance_project() -> Option<Arc<Project>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance/creator/main");
    Some(Project::find(&folder).unwrap())
}

#[test]
fn a_call_in_post_solve_is_a_finding() {
    let attached = Attached::played("set-restitution", None);
    let findings = attached.findings();
    let is_too_late =
        |text: &String| text.contains("setRestitution") && text.contains("POST_SOLVE");
    assert!(findings.iter().any(is_too_late), "{findings:#?}");
    assert_eq!(sign(&attached.workspace), "Live");
    assert!(caveats(&attached.workspace).is_empty());
}

#[test]
fn going_back_pauses_the_game_and_a_step_at_the_end_is_the_games() {
    let Attached {
        workspace, page, ..
    } = &mut Attached::played("coin-pickup", None);
    let last = workspace.run.playhead();
    let colliders_left = workspace.frame().colliders().count();
    workspace.send(Command::Seek(last - 65));
    workspace.tick(Duration::ZERO);
    page.wait_for(|steering| steering["paused"] == true);
    assert_eq!(sign(workspace), "Rewound");
    assert!(workspace.frame().colliders().count() > colliders_left);

    workspace.send(Command::Seek(last));
    workspace.send(Command::Step);
    workspace.tick(Duration::ZERO);
    page.wait_for(|steering| steering["steps"] == 1);
    assert_eq!(sign(workspace), "Game paused");
    workspace.send(Command::Play(true));
    workspace.tick(Duration::ZERO);
    page.wait_for(|steering| steering["paused"] == false);
}

#[test]
fn a_breakpoint_goes_to_the_probe_and_a_finding_stops_the_game_from_here() {
    let Attached {
        workspace, page, ..
    } = &mut Attached::new(None);
    let on_end = Breakpoint::Callback(Callback::End, Subject::Node("Nobody".into()));
    let breakpoints = vec![(on_end, true), (Breakpoint::Finding, true)];
    workspace.send(history::Command::SetBreakpoints(breakpoints));
    workspace.tick(Duration::ZERO);
    let steering = page.wait_for(|steering| steering["breakpoints"] != json!([]));
    let expected = json!([{ "callback": 3, "impulse": null, "subject": { "Node": "Nobody" } }]);
    assert_eq!(steering["breakpoints"], expected);

    let messages = messages_of("set-restitution");
    page.send(&messages);
    wait(workspace, |workspace| {
        workspace.run.history().end() == frames_in(&messages) - 1
    });
    page.wait_for(|steering| steering["paused"] == true);
    assert!(workspace.frame().touches().count() > 0);
    assert_eq!(sign(workspace), "Rewound");
}

#[test]
fn a_cell_goes_to_the_game_at_once_and_undo_takes_it_back() {
    for project in [None, conformance_project()] {
        let Attached {
            workspace, page, ..
        } = &mut Attached::played("coin-pickup", project);
        assert!(workspace.scene().matrix.accepts(1, 4));
        workspace.send(Edit::SetCell {
            row: 1,
            column: 4,
            accepts: false,
        });
        workspace.tick(Duration::ZERO);
        page.wait_for(|steering| steering["cells"][0] == json!([1, 4, false]));
        workspace.send(Command::Undo);
        workspace.tick(Duration::ZERO);
        page.wait_for(|steering| steering["cells"][0] == json!([1, 4, true]));

        // It is still a change after a visit to a prediction.
        workspace.send(Command::Redo);
        workspace.open_now(workspace.moment().unwrap()).unwrap();
        workspace.open_now(workspace.game_aside().unwrap()).unwrap();
        workspace.tick(Duration::ZERO);
        assert!(!workspace.scene().matrix.accepts(1, 4));
        assert!(workspace.document.saved().matrix.accepts(1, 4));
    }
}

#[test]
fn a_ray_has_the_engines_answer_and_says_when_ours_is_another() {
    let Attached {
        workspace, page, ..
    } = &mut Attached::played("coin-pickup", None);
    let query = Query::Ray {
        from: Vec2::new(0.0, 360.0),
        to: Vec2::new(1280.0, 360.0),
        mode: RayMode::Closest,
        mask: u32::MAX,
    };
    workspace.send(Edit::SetProbes(vec![Probe {
        name: "Ray".to_owned(),
        query,
        pinned_to: None,
    }]));
    workspace.tick(Duration::ZERO);
    let steering = page.wait_for(|steering| steering["questions"] != json!([]));
    let view = |workspace: &Workspace| AnswerView::of(workspace, &Report::of(workspace, query));
    let predicted = view(workspace);
    assert!(predicted.author.unwrap().starts_with("Our prediction"));
    assert_eq!(predicted.hits.len(), 1);

    let answer = json!({ "query": steering["questions"][0], "hits": [], "throws": false });
    page.send(&[Message::text(json!({ "Answers": [answer] }).to_string())]);
    wait(workspace, |workspace| view(workspace).hits.is_empty());
    let disagreement = view(workspace).disagreement.unwrap();
    assert!(
        disagreement.starts_with("We predicted otherwise: Hero"),
        "{disagreement}"
    );
}

#[test]
fn a_moment_taken_home_runs_on_as_the_game_did_and_the_game_waits() {
    let Attached {
        workspace, page, ..
    } = &mut Attached::played("joint-hinge", None);
    let last = workspace.run.playhead();
    let places = |workspace: &Workspace| -> Vec<Vec2> {
        let frame = workspace.frame();
        let bodies = frame.bodies().map(|(_, body)| body.position());
        bodies.collect()
    };
    workspace.send(Command::Seek(last - 90));
    let in_game = places(workspace);
    workspace.send(Command::Seek(last - 100));
    workspace.open_now(workspace.moment().unwrap()).unwrap();
    page.wait_for(|steering| steering["paused"] == true);
    assert!(
        workspace
            .title()
            .to_string()
            .starts_with("Prediction from frame")
    );
    workspace.send(Command::Seek(10));
    let at_home = places(workspace);
    assert_eq!(at_home.len(), in_game.len());
    for place in in_game {
        // In metres. Warm starting begins afresh.
        assert!(
            at_home.iter().any(|ours| ours.distance(place) < 0.02),
            "{place} {at_home:?}"
        );
    }

    workspace.open_now(workspace.game_aside().unwrap()).unwrap();
    assert_eq!(workspace.run.history().end(), last);
}

#[test]
fn a_lost_page_keeps_its_frames_and_a_gap_is_said() {
    let Attached {
        mut workspace,
        mut page,
        _build,
    } = Attached::played("coin-pickup", None);
    let gap = workspace.run.playhead() + 1;
    page.send(&[frame_after(
        &messages_of("coin-pickup"),
        json!({ "missed": 9 }),
    )]);
    page.close();
    wait(&mut workspace, |workspace| {
        sign(workspace) == "Page closed" && workspace.run.playhead() == gap
    });
    let expected = format!("The run has a gap, at frame {gap}. The timeline marks it.");
    assert_eq!(caveats(&workspace)[0].to_string(), expected);
    workspace.send(attaching::Command::Detach);
    assert_eq!(sign(&workspace), "Detached");
    assert_eq!(workspace.run.history().end(), gap);
}

#[test]
fn only_the_users_restart_reloads_the_page() {
    let Attached {
        workspace, page, ..
    } = &mut Attached::played("coin-pickup", conformance_project());
    // The scene's notes are read again on the way back.
    workspace.send(Edit::SetProbes(vec![Probe {
        name: "Point".to_owned(),
        query: Query::Point { at: Vec2::ZERO },
        pinned_to: None,
    }]));
    workspace.tick(Duration::from_secs(10));
    workspace.open_now(workspace.moment().unwrap()).unwrap();
    workspace.open_now(workspace.game_aside().unwrap()).unwrap();
    workspace.send(Command::Step);
    workspace.tick(Duration::ZERO);
    assert_eq!(
        page.wait_for(|steering| steering["steps"] == 1)["reloads"],
        0
    );
    workspace.send(Command::Restart);
    workspace.tick(Duration::ZERO);
    page.wait_for(|steering| steering["reloads"] == 1);
}
