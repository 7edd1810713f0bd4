//! What a project holds, and what its scenes become.

use serde_json::json;

use super::{Folder, main_project};
use crate::{
    creator::{Asset, settings::ENGINE_JSON},
    rules::RuleSet,
    scene::{self, ColliderShape, Component, find},
};

const BALL: &str = "assets/prefabs/Ball.prefab";

#[test]
fn every_scene_and_prefab_opens_and_survives_our_own_format() {
    let project = main_project();
    assert!(project.scenes().len() > 60 && project.prefabs().len() == 5);
    for file in project.scenes().iter().chain(project.prefabs()) {
        let opened = project.load(file).unwrap();
        assert_eq!(opened.warnings, [], "{file}");
        assert_eq!(
            scene::read(&scene::write(&opened.scene), "converted.ron"),
            Ok(opened.scene),
            "{file}"
        );
    }
}

#[test]
fn an_asset_is_found_by_its_uuid_in_every_spelling() {
    let folder = Folder::new();
    folder.write("assets/Hero.ts", "");
    folder.write(
        "assets/Hero.ts.meta",
        r#"{"uuid": "00000000-0410-41ff-ffff-000000000001"}"#,
    );
    let hero = |sub_asset: Option<&str>| {
        Some(Asset {
            file: "assets/Hero.ts".into(),
            sub_asset: sub_asset.map(Into::into),
        })
    };
    let project = folder.project();
    for spelling in [
        "00000000-0410-41FF-FFFF-000000000001",
        "00000AABBBB////AAAAAAAB",
        "00AAAABBBB////AAAAAAAB",
    ] {
        assert_eq!(project.asset(spelling), hero(None), "{spelling}");
    }
    assert_eq!(
        project.asset("00000000-0410-41ff-ffff-000000000001@f9941"),
        hero(Some("f9941"))
    );
    assert_eq!(project.asset("ééééééééééé"), None);
}

#[test]
fn an_instance_takes_what_is_mounted_and_links_reach_into_it() {
    let nodes = main_project()
        .load("assets/scenes/prefab-mounted.scene")
        .unwrap()
        .scene
        .nodes;
    let shapes: Vec<_> = find(&nodes, "Canvas/Crate")
        .unwrap()
        .colliders()
        .map(|collider| &collider.shape)
        .collect();
    assert!(matches!(
        shapes[..],
        [ColliderShape::Box { .. }, ColliderShape::Circle { .. }]
    ));
    assert!(find(&nodes, "Canvas/Post/Arm").is_some());
    assert_eq!(
        find(&nodes, "Canvas/Ball").unwrap().prefab.as_deref(),
        Some(BALL)
    );
    let Some(Component::Joint(joint)) = find(&nodes, "Canvas/Bob").unwrap().components.last()
    else {
        panic!()
    };
    assert_eq!(joint.connected.as_deref(), Some("Canvas/Hook"));
}

#[test]
fn code_finds_scenes_prefabs_and_resources_by_name() {
    let project = main_project();
    assert_eq!(
        project.scene_named("box-drop").unwrap().scene.name,
        "box-drop"
    );
    assert_eq!(
        project.scene_named("drop").unwrap_err().id,
        "creator-no-such-scene"
    );

    let folder = Folder::new();
    for file in [
        "tank.json",
        "tank.prefab",
        "tank.old.prefab",
        "tanks/red.prefab",
    ] {
        folder.write(&format!("assets/resources/{file}"), "");
    }
    let project = folder.project();
    assert_eq!(
        project.resource("tank", &["prefab"]),
        Some("assets/resources/tank.prefab")
    );
    assert_eq!(project.resource("tan", &["prefab"]), None);
}

#[test]
fn nothing_outside_the_project_is_read() {
    assert_eq!(
        main_project().read_text("../cases.json").unwrap_err().id,
        "creator-outside-project"
    );
}

#[test]
fn the_back_end_is_read_from_both_layouts_of_the_settings() {
    let builtin = json!({"includeModules": ["physics-2d-framework", "physics-2d-builtin"]});
    let newer =
        json!({"globalConfigKey": "migrationsConfig", "configs": {"migrationsConfig": builtin}});
    for (modules, rules) in [
        (builtin, RuleSet::CREATOR_BUILTIN),
        (newer, RuleSet::CREATOR_BUILTIN),
        (json!({}), RuleSet::CREATOR),
    ] {
        let folder = Folder::new();
        folder.write(ENGINE_JSON, json!({"modules": modules}).to_string());
        assert_eq!(folder.project().rules(), rules);
    }
}
