//! A world that takes bodies, a tree and manifolds as another run had them.
//!
//! Nothing is worked out again: no mass, no pair and no contact point. So whatever reads a
//! [`World`] shows what that run saw, whichever engine it was. A mirrored world is never stepped,
//! but it is checked to be whole, so that a prediction may step a copy.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Body, BodyDef, BodyId, Contact, Fixture, FixtureDef, FixtureId, JointDef, JointId,
    MirroredTreeNode, Profile, Tree, TreeNodeId, World,
};
use crate::geometry::{Manifold, Sweep, Transform, Vec2};

/// All of a body that can be seen from outside.
#[derive(Clone, Copy, Debug)]
pub struct BodyState {
    /// Its angle counts whole turns.
    pub def: BodyDef,
    pub transform: Transform,
    pub center: Vec2,
    pub local_center: Vec2,
    pub mass: f64,
    /// About the centre of mass. Zero for a body that can't be turned.
    pub inverse_inertia: f64,
}

/// Builds a mirrored world: first bodies with their fixtures, then the tree, then the rest.
pub struct Mirror {
    world: World,
}

impl Mirror {
    pub fn new(profile: Profile, gravity: Vec2) -> Self {
        Self {
            world: World::new(profile, gravity),
        }
    }

    /// `was_capped` says that its speed was cut in the last step.
    pub fn add_body(&mut self, state: &BodyState, was_capped: bool) -> BodyId {
        let id = self.world.create_body(&state.def);
        let body = &mut self.world.bodies[id];
        body.transform = state.transform;
        body.sweep = Sweep {
            local_center: state.local_center,
            centers: [state.center; 2],
            angles: [state.def.angle; 2],
            rotations: [state.transform.rotation; 2],
        };
        body.mass = state.mass;
        body.inverse_mass = if state.mass > 0.0 {
            1.0 / state.mass
        } else {
            0.0
        };
        body.inverse_inertia = state.inverse_inertia;
        if was_capped {
            self.world.capped.push(id);
        }
        id
    }

    /// A body's fixtures are added newest first.
    pub fn add_fixture(&mut self, body: BodyId, def: FixtureDef) -> FixtureId {
        let id = Arc::make_mut(&mut self.world.fixtures).insert(Fixture::new(body, def));
        self.world.bodies[body].fixtures.push(id);
        id
    }

    /// None unless it is one tree, with one leaf for each fixture of an enabled body and no other.
    pub fn set_tree(
        &mut self,
        root: Option<u32>,
        nodes: &BTreeMap<u32, MirroredTreeNode>,
    ) -> Option<()> {
        let world = &mut self.world;
        world.tree = Tree::mirrored(root, nodes)?;
        let fixtures = Arc::make_mut(&mut world.fixtures);
        for (&number, node) in nodes {
            let MirroredTreeNode::Leaf { fixture, .. } = *node else {
                continue;
            };
            if fixtures[fixture].leaf.is_some() {
                return None;
            }
            fixtures[fixture].leaf = Some(TreeNodeId::mirrored(number));
            // We can't know which pairs the other run had still to look for, so a prediction
            // looks for them all.
            world.moved.push(fixture);
        }
        world.has_new_fixture = true;
        for fixture in fixtures.slots() {
            let core = fixture
                .shape
                .core_aabb(&world.bodies[fixture.body].transform);
            world.swept_boxes.push([core.min, core.max]);
            if fixture.leaf.is_some() != world.bodies[fixture.body].is_enabled {
                return None;
            }
        }
        Some(())
    }

    /// Contacts are added oldest first, and the caller fills in their public fields. None if the
    /// two fixtures can't have a contact, or have one already.
    pub fn add_contact(
        &mut self,
        serial: u64,
        pair: [FixtureId; 2],
        manifold: Manifold,
        is_touching: bool,
    ) -> Option<&mut Contact> {
        let world = &mut self.world;
        let [a, b] = pair.map(|id| &world.fixtures[id]);
        let are_in_tree = a.leaf.is_some() && b.leaf.is_some();
        if a.body == b.body || !are_in_tree || world.contacts.exists_between(pair) {
            return None;
        }
        world.contacts.created = serial;
        let id = world
            .contacts
            .create(pair, [a, b], &world.profile, &mut world.bodies);
        let contact = world.contact_mut(id);
        contact.is_touching = is_touching;
        contact.manifold = manifold;
        Some(contact)
    }

    pub fn add_joint(&mut self, def: &JointDef) -> JointId {
        let id = self.world.create_joint(def);
        // Creating a mouse joint takes hold of the point under its target, which has since moved.
        self.world.joints[id].def = *def;
        id
    }

    pub fn finish(self) -> World {
        self.world
    }
}

impl Body {
    pub fn state(&self) -> BodyState {
        let def = BodyDef {
            kind: self.kind,
            position: self.position(),
            angle: self.angle(),
            linear_velocity: self.linear_velocity(),
            angular_velocity: self.angular_velocity(),
            linear_damping: self.linear_damping,
            angular_damping: self.angular_damping,
            gravity_scale: self.gravity_scale,
            fixed_rotation: self.fixed_rotation,
            bullet: self.bullet,
            allow_sleep: self.allow_sleep,
            awake: self.is_awake,
            enabled: self.is_enabled,
        };
        BodyState {
            def,
            transform: self.transform,
            center: self.center(),
            local_center: self.local_center(),
            mass: self.mass,
            inverse_inertia: self.inverse_inertia,
        }
    }
}

impl World {
    /// As the solver has it now.
    pub fn joint_def(&self, id: JointId) -> &JointDef {
        &self.joints[id].def
    }
}
