//! What a handler can tell a collider by, and whether that passes the handler's tests.

use crate::{
    frame::{ComponentId, Frame},
    rules::{Group, Matrix},
    scene::{Body, Collider, Component},
    script::reading::{ClassId, Identities, Identity, Reading},
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traits {
    /// Of its node.
    pub name: String,
    pub tag: f64,
    /// Its own and its body's, with their names.
    pub groups: Vec<(Group, String)>,
    /// The files of its node's scripts, if it was seen in a run.
    pub scripts: Vec<String>,
}

impl Traits {
    pub fn new(name: &str, collider: &Collider, body: Option<&Body>, matrix: &Matrix) -> Self {
        let mut groups = vec![collider.group];
        groups.extend(body.map(|body| body.group));
        Self {
            name: name.to_owned(),
            tag: collider.tag,
            groups: groups
                .into_iter()
                .map(|group| (group, matrix.label(group)))
                .collect(),
            scripts: Vec::new(),
        }
    }

    pub fn in_frame(frame: &Frame, id: ComponentId) -> Self {
        let Some(collider) = frame.collider(id) else {
            return Self::default();
        };
        let node = frame.component(id).node;
        let body = frame.body_of(node).and_then(|body| frame.body(body));
        let mut traits = Self::new(frame.name_of(id), collider, body, frame.matrix());
        for &component in &frame.node(node).components {
            if let Component::Script(script) = &*frame.component(component).data {
                traits.scripts.push(script.file.clone());
            }
        }
        traits
    }

    /// Whether only a name or a script could tell the two apart.
    pub fn is_like(&self, other: &Self) -> bool {
        self.tag == other.tag && self.groups == other.groups
    }

    pub fn pass(&self, tests: &Identities, has_script: impl Fn(ClassId) -> bool) -> bool {
        let holds = |identity: &Identity| match identity {
            Identity::Name(name) => self.name == *name,
            Identity::NamePart(part) => self.name.contains(part),
            Identity::Tag(tag) => self.tag == *tag,
            Identity::Group(asked) => self.groups.iter().any(|(group, _)| group.0 == *asked),
            Identity::NamedGroup(asked) => self.groups.iter().any(|(_, name)| name == asked),
            Identity::Script(class) => has_script(*class),
        };
        tests.iter().all(|any_of| any_of.iter().any(holds))
    }

    /// The same, for one that was seen in a run.
    pub fn pass_in(&self, tests: &Identities, reading: &Reading) -> bool {
        self.pass(tests, |class| self.has_script(class, reading))
    }

    /// Of this class, or of one derived from it.
    pub fn has_script(&self, class: ClassId, reading: &Reading) -> bool {
        reading.classes.iter().enumerate().any(|(id, found)| {
            self.scripts.contains(&reading.files[found.file].path)
                && reading.lineage(id).any(|base| base == class)
        })
    }
}
