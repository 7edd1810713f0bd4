//! Which findings are on show, and how they are handed on.

use std::{fs, sync::Arc};

use image::{Rgba, RgbaImage};
use tempfile::TempDir;

use super::{Command, picture};
use crate::workspace::{
    self, Request, Source, Workspace, gallery,
    samples::{Shooter, opened, with_scene},
};

fn on_show(workspace: &Workspace) -> Vec<String> {
    let findings = workspace.findings.on_show.iter();
    findings
        .map(|finding| format!("{} {}", finding.severity.name(), finding.rule.name()))
        .collect()
}

/// A ball that lands on a floor, whose handler of BEGIN does this.
fn after_landing(deed: &str) -> (Workspace, TempDir) {
    let (mut workspace, home) = with_scene(&format!(
        r#"nodes: [
            (name: "Floor", components: [Body(kind: Static, listens: true),
                Collider(shape: Box(size: (800, 20)), handlers: [(on: Begin, then: [{deed}])])]),
            (name: "Ball", position: (0, 22), components: [Body(), Collider(shape: Circle(radius: 10))]),
        ]"#
    ));
    workspace.send(workspace::Command::Seek(30));
    (workspace, home)
}

#[test]
fn a_call_that_works_once_is_a_note_that_still_offers_to_move_it() {
    let (workspace, _home) = after_landing("DisableOnce");
    assert_eq!(on_show(&workspace), ["note contact-call-no-effect"]);
    let finding = &workspace.findings.on_show[0];
    assert_eq!(
        finding.message.to_string(),
        "Floor: disabledOnce = true in BEGIN_CONTACT works: it skips one solve, and then the contact is solid again."
    );
    assert!(finding.edit.is_some());
}

#[test]
fn what_the_tutorial_says_is_told_only_in_a_lesson_or_under_its_rules() {
    let (mut workspace, home) = after_landing("SetFriction(0)");
    assert!(workspace.findings.all.is_empty());
    let tutorial = workspace.scene().rules.counterpart().unwrap();
    workspace.send(workspace::Command::Rules(tutorial));
    assert_eq!(on_show(&workspace), ["warning contact-call-no-effect"]);

    let mut lesson = opened(home.path(), Source::Gallery(gallery::named("ice").unwrap()));
    lesson.send(workspace::Command::Seek(30));
    assert!(
        lesson
            .findings
            .on_show
            .iter()
            .any(|finding| finding.is_about_tutorial())
    );
}

#[test]
fn a_finding_is_copied_with_its_place_and_its_fix() {
    let shooter = Shooter::with_mistake();
    let mut workspace = shooter.open(2);
    workspace.take_requests();
    workspace.send(Command::CopyAll);
    let requests = workspace.take_requests();
    let [Request::Copy(text)] = &requests[..] else {
        panic!("{requests:?}")
    };
    let expected = "error[listens-on-node]: Health subscribes to BEGIN_CONTACT on the node or the \
        body. Only colliders and the physics system send it, so the handler never runs.\n\
        assets/scripts/Health.ts:8\n\
        fix: Subscribe on the collider: getComponent(Collider2D).on(Contact2DType.BEGIN_CONTACT, \
        handler, this).\n\
        assets/scripts/Health.ts:8\n\
        -         this.node.on(Contact2DType.BEGIN_CONTACT, this.onHit, this);\n\
        +         this.node.getComponent(Collider2D).on(Contact2DType.BEGIN_CONTACT, this.onHit, this);";
    assert_eq!(text, expected);
}

#[test]
fn a_picture_never_replaces_a_file_that_the_user_was_not_asked_about() {
    let (mut workspace, home) = with_scene("");
    let red = RgbaImage::from_pixel(3, 2, Rgba([255, 0, 0, 255]));
    fs::write(home.path().join("old.png"), "mine").unwrap();
    workspace.send(picture::Command::AskForFile(Arc::new(red.clone())));

    workspace.send(picture::Command::SaveTo(home.path().join("old")));
    assert_eq!(fs::read(home.path().join("old.png")).unwrap(), b"mine");
    assert_eq!(workspace.toasts[0].message.id, "output-name-taken");

    workspace.send(picture::Command::SaveTo(home.path().join("v1.2")));
    assert_eq!(
        image::open(home.path().join("v1.2.png"))
            .unwrap()
            .into_rgba8(),
        red
    );
    assert!(workspace.findings.picture.is_none());
}

#[cfg(feature = "scripts")]
mod trying_a_fix {
    use super::*;
    use crate::workspace::{samples::wait, scripting};

    const HEALTH: &str = "assets/scripts/Health.ts";

    fn trying() -> (Shooter, Workspace) {
        let shooter = Shooter::with_mistake();
        let mut workspace = shooter.open(2);
        workspace.send(workspace::Command::Seek(120));
        assert_eq!(handlers_run(&workspace), 0);
        let reading = &workspace.findings.knowledge.library.reading;
        let patch = workspace.findings.on_show[0].patch(reading).unwrap();
        workspace.send(scripting::Command::Try(patch.file, patch.text));
        (shooter, workspace)
    }

    fn handlers_run(workspace: &Workspace) -> u32 {
        let calls = workspace.run.seen.counts.handler_calls();
        calls
            .filter(|(_, name, _)| *name == "onHit")
            .map(|(_, _, count)| count)
            .sum()
    }

    fn has_mistake(workspace: &Workspace) -> bool {
        on_show(workspace).contains(&"error listens-on-node".to_owned())
    }

    #[test]
    fn it_runs_beside_the_old_run_and_writes_nothing() {
        let (shooter, mut workspace) = trying();
        assert!(handlers_run(&workspace) > 0);
        assert!(workspace.run.old.is_some() && !has_mistake(&workspace));
        assert_eq!(
            workspace.findings.knowledge.tried_patches()[0].hunks[0].line,
            8
        );
        assert!(
            fs::read_to_string(shooter.path(HEALTH))
                .unwrap()
                .contains("this.node.on(")
        );
        assert!(!workspace.document.is_modified());

        workspace.send(scripting::Command::StopTrying);
        assert_eq!(handlers_run(&workspace), 0);
        assert!(has_mistake(&workspace));
    }

    #[test]
    fn saving_a_script_ends_it() {
        let (shooter, mut workspace) = trying();
        shooter.replace(HEALTH, "this.hits++", "this.hits += 2");
        wait(&mut workspace, |workspace| {
            let file = workspace.findings.knowledge.library.reading.file(HEALTH);
            file.is_some_and(|file| file.text.contains("+= 2")) && has_mistake(workspace)
        });
        assert!(workspace.findings.knowledge.tried_patches().is_empty());
    }
}

#[cfg(feature = "scripts")]
mod after_load_scene {
    use super::*;
    use crate::{
        geometry::{Aabb, Vec2},
        workspace::{Topic, history, samples::wait},
    };

    const TRUCE: &str = "assets/scripts/Truce.ts";
    const LEVEL_2: [&str; 5] = ["Gun.ts", "Health.ts", "Truce.ts", "Truce.ts", "Truce.ts"];

    /// Level 2 loads a scene after its tenth frame. `Truce` is in level 2 alone, and has two faults
    /// in the run and one in its code. `Gun` and `Health` are in both levels.
    fn game(loaded: &str) -> (Shooter, Workspace) {
        let shooter = Shooter::copy();
        // The matrix outlasts a scene, so a second visit must change it back to change anything.
        shooter.replace(TRUCE, "&= ~(1 << 2)", "^= 1 << 2");
        shooter.replace(TRUCE, "&= ~(1 << 1)", "^= 1 << 1");
        shooter.replace(
            TRUCE,
            "import { _decorator,",
            "import { director, _decorator,",
        );
        shooter.replace(
            TRUCE,
            "const matrix",
            &format!("director.loadScene('{loaded}');\nconst matrix"),
        );
        for (file, class) in [
            (TRUCE, "Truce"),
            ("assets/scripts/Gun.ts", "Gun"),
            ("assets/scripts/Health.ts", "Health"),
        ] {
            let opening = format!("class {class} extends Component {{");
            let idle_handler =
                format!("{opening} onBeginContact(self, other, contact) {{ this.other = other; }}");
            shooter.replace(file, &opening, &idle_handler);
        }
        let mut workspace = shooter.open(2);
        workspace.send(workspace::Command::Seek(20));
        (shooter, workspace)
    }

    fn files_at(frame: u32, workspace: &mut Workspace) -> Vec<String> {
        workspace.send(workspace::Command::Seek(frame));
        let files = workspace
            .findings
            .on_show
            .iter()
            .filter_map(|finding| finding.file());
        files
            .map(|file| file.replace("assets/scripts/", ""))
            .collect()
    }

    fn assert_findings_follow_the_playhead(workspace: &mut Workspace) {
        assert_eq!(files_at(20, workspace), ["Gun.ts", "Health.ts"]);
        assert_eq!(workspace.other_scene_on_show().unwrap().1.name, "Level1");
        assert_eq!(files_at(5, workspace), LEVEL_2);
        assert!(workspace.other_scene_on_show().is_none());
    }

    #[test]
    fn the_findings_are_those_of_the_scene_at_the_playhead() {
        let (_shooter, mut workspace) = game("Level1");
        assert_findings_follow_the_playhead(&mut workspace);
    }

    #[test]
    fn a_scene_that_loads_itself_again_counts_its_repeats_together() {
        let (_shooter, mut workspace) = game("Level2");
        assert_eq!(files_at(25, &mut workspace), LEVEL_2);
        assert!(workspace.other_scene_on_show().is_none());
        let in_run = workspace
            .findings
            .on_show
            .iter()
            .filter(|finding| finding.frame.is_some());
        assert_eq!(
            in_run.map(|finding| finding.count).collect::<Vec<_>>(),
            [2, 2]
        );
    }

    #[test]
    fn a_recording_keeps_each_scenes_findings_apart() {
        let (shooter, mut sender) = game("Level1");
        let file = shooter.path("run.lens");
        sender.send(history::Command::BeginRecording);
        let area = Aabb {
            min: Vec2::ZERO,
            max: Vec2::ONE,
        };
        sender.send(history::Command::Viewing(area, Topic::Callbacks));
        sender.send(history::Command::AcceptContents);
        sender.send(history::Command::SaveTo(file.clone()));
        wait(&mut sender, |sender| sender.history.saving.is_none());
        let mut receiver = opened(&shooter.home(), Source::File(file));
        assert_findings_follow_the_playhead(&mut receiver);
    }
}
