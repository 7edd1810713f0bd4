//! The kinds as a scene with no nodes, in which they can be spawned and dropped together.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2 as Vec2;

use super::CodeKinds;
use crate::{
    cocos2dx::{Field, Kind, Outline},
    scene::{
        Body, BodyType, Collider, ColliderShape, Component, Deed, Handler, Node, Prefab, Scene,
    },
};

/// In pixels: a kind whose size the code does not tell, and the limits for those that it does.
const USUAL_SIZE: f64 = 48.0;
const SIZES: [f64; 2] = [1.0, 4000.0];
/// Small enough to see two boxes meet in.
const SCREEN: Vec2 = Vec2::new(640.0, 480.0);

impl CodeKinds {
    pub fn scene(&self) -> Scene {
        let mut scene = Scene {
            name: self.part.name.clone(),
            rules: self.rules,
            kinds: self.table(),
            bit_names: self.bit_names(),
            prefabs: self
                .in_use()
                .filter_map(|(_, kind)| prefab_of(kind))
                .collect(),
            ..Scene::default()
        };
        scene.settings.screen = SCREEN;
        // The game's own handlers don't run, so this one stands in to show their callbacks.
        scene.handlers.push(Handler {
            then: vec![Deed::Count("onContactBegin".to_owned(), 1.0)],
            ..Handler::default()
        });
        scene
    }

    /// With one of each kind, side by side and at rest.
    pub fn scene_in_a_row(&self) -> Scene {
        let mut scene = self.scene();
        scene.settings.gravity = Some(Vec2::ZERO);
        scene.settings.screen = Vec2::new(
            2.0 * USUAL_SIZE * (scene.prefabs.len() + 1) as f64,
            6.0 * USUAL_SIZE,
        );
        for (place, prefab) in scene.prefabs.iter().enumerate() {
            scene.nodes.push(Node {
                position: Vec2::new(2.0 * (place + 1) as f64, 3.0) * USUAL_SIZE,
                ..prefab.root.clone()
            });
        }
        scene
    }

    /// From the project's constants.
    pub fn bit_names(&self) -> BTreeMap<u8, String> {
        let constants = |fields: &[Field]| {
            self.game()
                .bit_constants(self.in_use().map(|(_, kind)| kind), fields)
        };
        let of_categories = constants(&[Field::Category]);
        let mut names = BTreeMap::new();
        for (bit, of_any_mask) in constants(&Field::BIT_MASKS) {
            // Two games in one folder may each have a name for it.
            let uses = of_categories
                .get(&bit)
                .map_or(&of_any_mask[..1], Vec::as_slice);
            let own: BTreeSet<&str> = uses
                .iter()
                .map(|(_, constant)| constant.name.as_str())
                .collect();
            let name = Vec::from_iter(own).join("/");
            if !names.values().any(|taken| *taken == name) {
                names.insert(bit, name);
            }
        }
        names
    }
}

fn prefab_of(kind: &Kind) -> Option<Prefab> {
    let masked = kind.shape()?;
    let fitted = |length: f64| length.clamp(SIZES[0], SIZES[1]);
    let shape = match kind.outline {
        Outline::Circle(radius) => ColliderShape::Circle {
            radius: radius.map_or(USUAL_SIZE / 2.0, fitted),
        },
        Outline::Box(Some(size)) => ColliderShape::Box {
            size: size.map(fitted),
        },
        Outline::Edge | Outline::EdgeBox => ColliderShape::Edge {
            from: Vec2::new(-USUAL_SIZE, 0.0),
            to: Vec2::new(USUAL_SIZE, 0.0),
            border: 2.0,
        },
        Outline::Box(None) | Outline::Polygon | Outline::Unknown => ColliderShape::Box {
            size: Vec2::splat(USUAL_SIZE),
        },
    };
    let tag = kind.tag_field().and_then(|field: Field| kind.number(field));
    let body = Body {
        kind: if masked.dynamic {
            BodyType::Dynamic
        } else {
            BodyType::Static
        },
        ..Body::default()
    };
    let collider = Collider {
        shape,
        masks: masked.masks,
        sensor: masked.sensor,
        tag: tag.unwrap_or(0) as f64,
        ..Collider::default()
    };
    Some(Prefab {
        name: kind.name.clone(),
        root: Node {
            name: kind.name.clone(),
            components: vec![Component::Body(body), Component::Collider(collider)],
            ..Node::default()
        },
    })
}
