//! The inset, and the marks in the scene.

use super::*;

#[test]
fn the_inset_is_magnified_until_the_skin_shows_and_has_a_scale_and_a_key() {
    let (mut workspace, _home) = yard("creator", "", "");
    workspace.send(Command::Seek(120));
    let sheet = sheet(&workspace, pair(&workspace, ["Floor", "Crate"]));
    let size = Vec2::new(280.0, 124.0);
    let inset = Inset::of(workspace.frame(), &sheet.answer, size, &Palette::DARK).unwrap();
    assert_lines(
        &label_texts(&inset.close_up),
        &["A", "B", "0.26 px deep", "1 px"],
    );
    let key: Vec<_> = inset
        .key
        .iter()
        .map(|entry| entry.name.to_string())
        .collect();
    assert_lines(
        &key,
        &["overlap", "from A to B", "push", "skin", "reference face"],
    );

    let face = sheet.answer.shapes.unwrap().reference_face.unwrap();
    assert_eq!(
        face.map(Vec2::round),
        [Vec2::new(100.0, 0.0), Vec2::new(-100.0, 0.0)]
    );
}

#[test]
fn the_scene_labels_a_contact_once_it_is_zoomed_in_on_or_selected() {
    let (mut workspace, _home) = yard("creator", "", "");
    workspace.send(Command::Seek(120));
    workspace.preferences.overlays = [Overlay::Contacts].into();
    let labels_at = |workspace: &Workspace, zoom| {
        let mut drawing = Drawing::new(
            Camera {
                zoom,
                ..Camera::default()
            },
            &Palette::DARK,
        );
        WorldView::of(workspace).draw(&mut drawing);
        label_texts(&drawing)
    };
    assert_lines(&labels_at(&workspace, 1.0), &[]);
    assert_lines(&labels_at(&workspace, 8.0), &["A", "B", "0.26 px deep"]);

    let pair = pair(&workspace, ["Floor", "Crate"]);
    workspace.send(Command::Select(pair.map(Item::Collider).into()));
    assert!(labels_at(&workspace, 1.0).contains(&"0.26 px deep".to_owned()));
}

#[test]
fn a_mark_is_picked_unless_the_pointer_is_nearer_to_the_middle_of_a_collider() {
    let (mut workspace, _home) = zone("creator");
    workspace.send(Command::Seek(2));
    let frame = workspace.frame();
    let ball = collider(&workspace, "Ball");
    // The mark is on the ball's right side, which is the deepest in the zone.
    let picked = |x| {
        let readings = pick(frame, Vec2::new(x, 0.0), 7.0, Some(ball));
        readings
            .iter()
            .map(|reading| reading.colliders)
            .collect::<Vec<_>>()
    };
    assert_eq!(picked(-26.0), [pair(&workspace, ["Zone", "Ball"])]);
    assert!(picked(-29.0).is_empty() && picked(-10.0).is_empty());
}
