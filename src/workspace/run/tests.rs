use std::time::Duration;

use crate::{
    frame::Action,
    workspace::{Command, samples::with_scene},
};

#[test]
fn a_run_that_halts_stays_there_and_can_still_be_rewound() {
    let boxes = r#"(name: "Box", components: [Body(), Collider()]),"#.repeat(800);
    let (mut workspace, _home) = with_scene(&format!(
        r#"rules: "creator-builtin", nodes: [(name: "Pile", active: false, children: [{boxes}])]"#
    ));
    workspace.send(Command::Seek(5));
    let pile = workspace.node_at("Pile").unwrap();
    workspace.send(Command::Act(Action::SetActive(pile, true)));
    workspace.run.play_until(100);
    workspace.tick(Duration::from_secs(1));
    assert_eq!(workspace.frame().number(), 6);
    assert!(!workspace.run.is_playing() && !workspace.run.is_busy());
    let gaps = workspace.run.history().remarks().gaps();
    assert!(gaps.len() == 1 && gaps[0].remark.is_runaway());
    workspace.send(Command::Seek(2));
    assert_eq!(workspace.frame().number(), 2);
}
