//! What has changed a contact, and who did it.

use super::*;

#[test]
fn a_change_is_traced_to_its_call_however_long_ago_that_was() {
    // The last handler runs for ten frames. Only then does the friction of the one before it hold.
    let handlers = "handlers: [
        (on: Begin, then: [SetRestitution(0.3)]),
        (on: PreSolve, then: [SetFriction(0.5)]),
        (on: PreSolve, when: (first: 10), then: [SetFriction(0)]),
    ]";
    let (mut workspace, _home) = yard("creator", "listens: true", handlers);
    let pair = pair(&workspace, ["Floor", "Crate"]);
    workspace.send(Command::Seek(300));
    let asleep = sheet(&workspace, pair);
    assert_lines(
        &material_text(&asleep),
        &[
            "Friction: 0.5, changed from 0.4, the mix of A's 0.8 and B's 0.2",
            "Restitution: 0.3, changed from 0.1, the mix of A's 0 and B's 0.1",
            "setRestitution(0.3) by a handler of Floor in frame 1: applied",
            "setFriction(0.5) by a handler of Floor in frame 11: applied",
        ],
    );
    assert_eq!(
        fact_text(&asleep.audience),
        "Sent to: Floor, then the physics system. Not Crate: its Contact listener is off."
    );

    workspace.send(Command::Seek(5));
    assert_lines(
        &material_text(&sheet(&workspace, pair))[2..],
        &[
            "setRestitution(0.3) by a handler of Floor in frame 1: applied",
            "setFriction(0.5) by a handler of Floor in frame 5: no effect",
            "setFriction(0) by a handler of Floor in frame 5: applied",
        ],
    );
}

#[test]
fn a_contact_that_is_switched_off_says_so_and_by_whom() {
    let handlers = "handlers: [(on: Begin, then: [Disable])]";
    let (mut workspace, _home) = yard("creator", "listens: true", handlers);
    workspace.send(Command::Seek(3));
    let sheet = sheet(&workspace, pair(&workspace, ["Floor", "Crate"]));
    assert_eq!(
        sheet.answer.push.to_string(),
        "It pushes nothing: it is switched off. Otherwise it would push Crate up."
    );
    assert_lines(
        &material_text(&sheet)[2..],
        &["disabled = true by a handler of Floor in frame 1: applied"],
    );
}

#[test]
fn masks_that_let_a_pair_through_are_not_taken_for_code() {
    let masks = "masks: (contact_test: -1, collision: 0)";
    let (mut workspace, _home) = open_scene(&format!(
        r#"rules: "cocos2d-x", settings: (gravity: (0, 0)), nodes: [
            (name: "Wall", components: [
                Body(kind: Static), Collider(shape: Box(size: (20, 90)), {masks})]),
            (name: "Ball", position: (16, 0), components: [
                Body(), Collider(shape: Circle(radius: 10), {masks})]),
        ]"#
    ));
    workspace.send(Command::Seek(2));
    let sheet = sheet(&workspace, pair(&workspace, ["Wall", "Ball"]));
    assert_lines(
        &answer_text(&sheet)[1..3],
        &[
            "4.00 px deep",
            "It pushes nothing: their masks let them through. Otherwise it would push Ball right.",
        ],
    );
    assert_eq!(
        fact_text(&sheet.audience),
        "Sent to: The scene's contact listeners"
    );
}

#[test]
#[cfg(feature = "scripts")]
fn a_scripts_change_and_its_handler_are_named_by_their_lines() {
    let (mut workspace, _home) =
        open_file("tests/conformance/creator/main/assets/scenes/set-friction.scene");
    workspace.send(Command::Seek(40));
    let mut lines = Vec::new();
    for touch in workspace.frame().touches() {
        let sheet = sheet(&workspace, touch.colliders);
        lines.extend(sheet.calls.iter().map(|call| call.text.to_string()));
        lines.extend(
            sheet
                .handlers
                .iter()
                .map(|handler| handler.describe().to_string()),
        );
    }
    // The balls call it in POST_SOLVE, in PRE_SOLVE and in BEGIN. A script of another scene
    // subscribes on the system, and is not listed.
    assert_lines(
        &lines,
        &[
            "setFriction(0) by ContactTweak.ts:24 in frame 40: too late",
            "ContactTweak.ts:22 (POST_SOLVE)",
            "setFriction(0) by ContactTweak.ts:24 in frame 40: applied",
            "ContactTweak.ts:22 (PRE_SOLVE)",
            "setFriction(0) by ContactTweak.ts:24 in frame 30: applied",
        ],
    );
}
