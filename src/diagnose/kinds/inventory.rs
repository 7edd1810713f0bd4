//! Every collider in a project's scenes and prefabs, with its body, its place in the files and what
//! code does to it.

use std::collections::HashMap;

use super::{GroupLine, Identity, KindMember, Sighting, collecting::members_in, joining};
use crate::{
    diagnose::{
        findings::{Library, NodeIndex, Scope},
        pairs::{ContactHandler, ScriptLine, Subscribers},
    },
    rules::{Matrix, RuleSet},
    scene::{Address, Body, Collider, MaskKind, Part, Property},
};

#[derive(Clone, Debug, Default)]
pub struct Inventory {
    pub rules: RuleSet,
    pub matrix: Matrix,
    /// Each prefab's own colliders come before its instances'.
    pub members: Vec<KindMember>,
    pub subscribers: Subscribers,
    /// The lines that name a group, other than to put a known collider in it.
    pub group_lines: Vec<GroupLine>,
    /// The lines that change the matrix.
    pub matrix_lines: Vec<ScriptLine>,
    /// Places in `members`.
    by_address: HashMap<Address, usize>,
}

impl Inventory {
    pub fn of(scope: Scope<'_>, library: &Library) -> Self {
        let index = NodeIndex::of(scope, library);
        let mut inventory = Self {
            rules: index.rules,
            matrix: index.matrix.clone(),
            ..Self::default()
        };
        if let Some(scene) = index.scene {
            inventory.subscribers.on_system = ContactHandler::without_code(&scene.handlers, None);
        }
        for member in members_in(&index) {
            inventory.add(member);
        }
        // Scripts are Creator's. A cocos2d-x scene has a table of kinds in their place.
        if !index.rules.filters_by_masks() {
            joining::join(&index, &mut inventory);
        } else if let Some(scene) = index.scene {
            inventory.add_mask_kinds(&scene.kinds);
        }
        inventory
    }

    /// Returns its place.
    fn add(&mut self, member: KindMember) -> usize {
        let place = self.members.len();
        self.by_address.insert(member.address.clone(), place);
        self.members.push(member);
        place
    }

    /// Adds the kinds of cocos2d-x's table that no node or prefab stands for.
    fn add_mask_kinds(&mut self, table: &[MaskKind]) {
        for MaskKind { name, masks } in table {
            let stands_for_it =
                |member: &KindMember| member.name == *name && member.collider.masks == *masks;
            if self.members.iter().any(stands_for_it) {
                continue;
            }
            let address = Address {
                file: name.clone(),
                node: name.clone(),
                part: Part::Collider(0),
            };
            let collider = Collider {
                masks: *masks,
                ..Collider::default()
            };
            let body = Some(Body::default());
            self.add(KindMember::new(address, name, collider, body));
        }
    }

    /// For an open scene that was converted from this file. It has its own copy of what the file's
    /// prefabs held.
    pub fn detach(&mut self, file: &str) {
        for member in &mut self.members {
            if member.address.file == file {
                member.collider_holders = None;
                member.body_holders = None;
                member.collider_group_line = None;
                member.body_group_line = None;
            }
        }
    }

    pub fn place_of(&self, address: &Address) -> Option<usize> {
        self.by_address.get(address).copied()
    }

    pub fn at(&self, address: &Address) -> Option<&KindMember> {
        self.place_of(address).map(|place| &self.members[place])
    }

    /// The collider at an address or, for a body's, the first collider on that body.
    pub fn member_of(&self, address: &Address) -> Option<&KindMember> {
        if address.part == Part::Body {
            self.on_node(address).next()
        } else {
            self.at(address)
        }
    }

    /// The members on the node of an address.
    pub fn on_node(&self, address: &Address) -> impl Iterator<Item = &KindMember> + use<'_> {
        let address = address.clone();
        // A node's colliders are numbered from 0, with no gaps.
        (0..).map_while(move |place| self.at(&address.with_part(Part::Collider(place))))
    }

    /// How many instances of a prefab's body or collider have a value of their own for a property.
    pub fn overriders_of(&self, address: &Address, property: Property) -> usize {
        let Some(prefab) = self.member_of(address) else {
            return 0;
        };
        if !matches!(prefab.identity, Identity::Prefab(_)) || !prefab.is_definition() {
            return 0;
        }
        let in_prefab = prefab.holder(address.part, property);
        self.members
            .iter()
            .filter(|member| member.identity == prefab.identity)
            .filter(|member| member.holder(address.part, property) != in_prefab)
            .count()
    }

    /// With what a run has shown: colliders that code made, and groups and handlers that reading
    /// did not find.
    pub fn with_sightings(&self, sightings: &[Sighting]) -> Self {
        let mut inventory = self.clone();
        for sighting in sightings.iter().filter(|sighting| sighting.has_lasted) {
            inventory.add_sighting(sighting);
        }
        inventory
    }

    fn add_sighting(&mut self, sighting: &Sighting) {
        let place = match self.place_of_sighting(sighting) {
            Some(place) => place,
            None => self.add(member_made_by_code(sighting)),
        };
        let member = &mut self.members[place];
        if member.picture.is_none() {
            member.picture.clone_from(&sighting.picture);
        }
        member.is_in_use = true;
        let is_group_known = member.source_of(sighting.group, self.rules).is_some();
        member.code.add_sighting(sighting, is_group_known);
    }

    pub fn place_of_sighting(&self, sighting: &Sighting) -> Option<usize> {
        if let Some(address) = &sighting.address
            && let Some(place) = self.place_of(address)
        {
            return Some(place);
        }
        self.place_of(&sighting.made_address())
    }
}

fn member_made_by_code(sighting: &Sighting) -> KindMember {
    let mut member = KindMember::new(
        sighting.made_address(),
        &sighting.name,
        sighting.collider.clone(),
        sighting.body.clone(),
    );
    member.identity = Identity::Made(sighting.name.clone());
    member
}
