//! Maps, with `level.tmx` of the project `tests/projects/engine/tiled`. Its node is 64 by 48, and
//! centred on the origin.

use std::{fs, path::Path, sync::Arc};

use tempfile::TempDir;

use super::*;
use crate::{
    creator::Project,
    recording::{Attachments, Mentions},
    view::{Camera, Figure, Palette},
    workspace::{
        Command, Preferences,
        samples::{Shooter, wait, with_scene},
    },
};

const UUID: &str = "00000000-0000-4000-8000-000000000001";

fn project_folder() -> String {
    format!("{}/tests/projects/engine/tiled", env!("CARGO_MANIFEST_DIR"))
}

fn level(more_components: &str) -> (Workspace, TempDir) {
    let map =
        format!(r#"Foreign(class: "cc.TiledMap", properties: {{"_tmxFile": Asset("{UUID}")}})"#);
    let transform = "UiTransform(size: (64.0, 48.0), anchor: (0.5, 0.5))";
    let node = format!(r#"(name: "Map", components: [{transform}, {map}, {more_components}])"#);
    with_scene(&format!(
        "origin: (project: {:?}), nodes: [{node}]",
        project_folder()
    ))
}

fn pictures(workspace: &Workspace, camera: Camera) -> Vec<Picture> {
    let mut sprites = Sprites::default();
    // Decoding them first keeps the drawing's deadline out of the test.
    sprites.pictures.follow(workspace);
    for name in ["ground", "post"] {
        let far_off = Instant::now() + Duration::from_secs(3600);
        sprites
            .pictures
            .image(&format!("assets/resources/sets/{name}.png"), far_off);
    }
    let mut drawing = Drawing::new(camera, &Palette::DARK);
    sprites.draw(&mut drawing, workspace);
    let mut pictures = Vec::new();
    for figure in drawing.figures {
        if let Figure::Picture(picture) = figure {
            pictures.push(*picture);
        }
    }
    pictures
}

fn bottom_lefts(workspace: &Workspace) -> Vec<[f64; 2]> {
    let pictures = pictures(workspace, Camera::default());
    pictures
        .iter()
        .map(|picture| picture.corners[0].into())
        .collect()
}

/// The image layer, the five tiles of the layer that is not hidden, and the tile object.
const AS_SAVED: [[f64; 2]; 7] = [
    [-28.0, -2.0],
    [16.0, 8.0],
    [-32.0, -24.0],
    [-16.0, -24.0],
    [0.0, -24.0],
    [16.0, -24.0],
    [11.0, -8.0],
];

#[test]
fn a_map_is_drawn_with_no_scripts() {
    let (mut workspace, _home) = level("");
    workspace.send(Command::Prefer(Box::new(Preferences {
        scripts: false,
        ..Preferences::default()
    })));
    assert_eq!(bottom_lefts(&workspace), AS_SAVED);
    // The picture's top right tile, flipped across.
    let flipped = &pictures(&workspace, Camera::default())[1];
    assert_eq!(flipped.uv[0] * 32.0, Vec2::new(31.5, 15.5));

    let close_up = Camera {
        center: Vec2::new(24.0, 16.0),
        zoom: 100.0,
        ..Camera::default()
    };
    assert_eq!(pictures(&workspace, close_up).len(), 1);
}

#[test]
#[cfg(feature = "scripts")]
fn tiles_that_scripts_change_are_drawn_and_rewind() {
    let (mut workspace, _home) = level(r#"Script(file: "assets/Digger.ts")"#);
    workspace.send(Command::Seek(3));
    let moved = [0.0, -8.0];
    let expected = [AS_SAVED[0], AS_SAVED[1], AS_SAVED[5], moved, AS_SAVED[6]];
    assert_eq!(bottom_lefts(&workspace), expected);
    workspace.send(Command::Seek(1));
    assert_eq!(bottom_lefts(&workspace), AS_SAVED);
}

#[test]
#[cfg(feature = "scripts")]
fn what_has_faded_away_is_not_drawn_until_a_script_fades_it_in() {
    let hidden = r#"Foreign(class: "cc.UIOpacity", properties: {"_opacity": Number(0)})"#;
    let (mut workspace, _home) = level(&format!(r#"{hidden}, Script(file: "assets/Fader.ts")"#));
    for (frame, alpha) in [(0, None), (2, Some(114)), (5, Some(229)), (0, None)] {
        workspace.send(Command::Seek(frame));
        let drawn = pictures(&workspace, Camera::default());
        assert_eq!(drawn.last().map(|picture| picture.tint.0[3]), alpha);
    }
}

#[test]
fn a_recording_takes_the_map_with_its_tilesets_and_pictures() {
    let (workspace, _home) = level("");
    let mut mentions = Mentions::default();
    mentions.note_nodes(&workspace.scene().nodes);
    let project = Project::find(Path::new(&project_folder())).unwrap();
    let art = Attachments::from_project(&project, mentions, &Default::default()).art;
    let map = art.map(UUID).unwrap();
    assert_eq!((map.layers.len(), map.tilesets.len()), (4, 3));
    for file in map.image_files() {
        let on_disk = fs::read(project.root().join(file)).unwrap();
        assert_eq!(art.image(file), Some(on_disk.as_slice()));
    }
}

#[test]
fn a_reload_decodes_only_the_images_that_have_changed() {
    let shooter = Shooter::copy();
    let files = ["assets/kept.png", "assets/changed.png"];
    let paint = |file, width| image::RgbaImage::new(width, 1).save(shooter.path(file));
    for file in files {
        paint(file, 1).unwrap();
    }
    let mut workspace = shooter.open(1);
    let mut pictures = Pictures::default();
    let far_off = Instant::now() + Duration::from_secs(3600);
    pictures.follow(&workspace);
    let before = files.map(|file| pictures.image(file, far_off).unwrap());

    let project = workspace.project().unwrap().clone();
    paint(files[1], 2).unwrap();
    shooter.replace("assets/scripts/Gun.ts", "= 20", "= 30");
    wait(&mut workspace, |workspace| {
        !workspace.project().unwrap().has_same_files(&project)
    });
    pictures.follow(&workspace);
    let after = files.map(|file| pictures.image(file, far_off).unwrap());
    assert!(Arc::ptr_eq(&before[0], &after[0]));
    assert_eq!(after[1].width(), 2);
}
