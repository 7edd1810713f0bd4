//! Kinds whose masks are in a PhysicsEditor file.

use std::collections::BTreeSet;

use super::kinds::{Found, Sorter, setters_of};
use crate::{
    cocos2dx::{
        ByField, Constant, Field, Kind, Origin, Setting, Stage,
        follow::{Draft, Owner},
        plist::Fixture,
        program::FunctionId,
    },
    scene::file_name,
};

impl Sorter<'_> {
    /// A kind whose masks are all the file's own is found there.
    pub(super) fn place_in_plist(&self, found: &mut Found, fixture: &Fixture) {
        if setters_of(&found.kind).any(|call| call.file != fixture.place.file) {
            return;
        }
        found.kind.place = fixture.place;
        found.fixture_name = Some(fixture.body.clone());
        let turn_of = |file: usize| {
            let name = file_name(&self.program.sources[file].path);
            let mut loaded = self.follower.notes.loaded_shape_files.iter();
            loaded.position(|path| file_name(path).eq_ignore_ascii_case(name))
        };
        let namesakes = self
            .fixtures
            .iter()
            .filter(|other| other.body == fixture.body);
        let first = namesakes
            .filter_map(|other| Some((turn_of(other.place.file)?, other.place.file)))
            .min();
        if let Some((_, file)) = first.filter(|&(_, file)| file != fixture.place.file) {
            found.kind.stage = Stage::HiddenBy(file);
        }
    }

    /// Code may ask for a body in a way that we could not follow.
    pub(super) fn add_fixtures_left_over(&mut self, drafts: &[(FunctionId, Draft)]) {
        let uses: Vec<_> = drafts
            .iter()
            .filter_map(|(_, draft)| draft.fixture)
            .collect();
        let takes_masks_from_plists = self.found.iter().any(|found| found.fixture_name.is_some());
        if !takes_masks_from_plists && (!uses.is_empty() || !self.program.loads_shapes()) {
            return;
        }
        let used: BTreeSet<usize> = uses.iter().map(|used| used.index).collect();
        for (index, fixture) in self.fixtures.iter().enumerate() {
            if !used.contains(&index) {
                let mut found = found_in_plist(fixture);
                self.place_in_plist(&mut found, fixture);
                self.add(found);
            }
        }
    }
}

fn found_in_plist(fixture: &Fixture) -> Found {
    let mut settings = ByField::from_fn(|field| Setting {
        value: (field < Field::NodeTag).then_some(field.default_value()),
        origins: Vec::new(),
    });
    for &(field, number, span) in &fixture.values {
        settings[field] = Setting {
            value: number.and_then(|number| field.stored(Constant::Int(number))),
            origins: vec![Origin::at(span, span)],
        };
    }
    Found {
        kind: Kind {
            name: String::new(),
            place: fixture.place,
            settings,
            first_shape: None,
            outline: fixture.outline,
            classes: Vec::new(),
            is_class_exact: false,
            stage: Stage::AsMade,
            is_made_in_loop: false,
            anchor: None,
        },
        owner: Owner::default(),
        roots: BTreeSet::new(),
        bodies: BTreeSet::new(),
        earlier: BTreeSet::new(),
        fixture_name: None,
        plist_body: None,
        is_first_shape: true,
        is_empty_body: false,
    }
}
