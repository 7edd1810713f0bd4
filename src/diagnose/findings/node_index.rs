//! Every node of a project, joined to the scripts on it, so that what code names can be looked up.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{Finding, Library, Scope};
use crate::{
    rules::{Matrix, RuleSet},
    scene::{Component, Edit, Node, NodePath, Origin, Scene, Script, Value, walk},
    script::reading::{Act, ClassId, Fact, NodeRef, NodeStep, Reading, Root},
};

/// A place in [`NodeIndex::nodes`].
pub type IndexedNodeId = usize;

pub struct IndexedNode<'a> {
    pub node: &'a Node,
    pub path: NodePath,
    pub parent: Option<IndexedNodeId>,
    pub children: Vec<IndexedNodeId>,
    /// A place in [`NodeIndex::assets`].
    pub asset: usize,
}

/// A scene or a prefab.
pub struct IndexedAsset<'a> {
    /// Empty for a scene of no project.
    pub file: &'a str,
    pub nodes: std::ops::Range<IndexedNodeId>,
    pub is_prefab: bool,
    /// Whether its faults are reported.
    pub is_in_scope: bool,
    /// It is the document, which an edit can mend.
    pub is_open: bool,
}

pub struct NodeIndex<'a> {
    pub rules: RuleSet,
    pub matrix: Matrix,
    pub origin: Option<&'a Origin>,
    pub scene: Option<&'a Scene>,
    pub reading: &'a Reading,
    pub nodes: Vec<IndexedNode<'a>>,
    pub assets: Vec<IndexedAsset<'a>>,
    /// By place in the reading.
    pub scripts_in_scope: BTreeSet<usize>,
    pub library: &'a Library,
    by_path: HashMap<(usize, NodePath), IndexedNodeId>,
    part_of_file: HashMap<&'a str, usize>,
    /// The nodes that have a component of exactly this class, and those that have one derived from
    /// it too.
    carriers: BTreeMap<ClassId, [Vec<IndexedNodeId>; 2]>,
}

pub fn scripts_of(node: &Node) -> impl Iterator<Item = &Script> {
    node.components.iter().filter_map(|it| {
        if let Component::Script(script) = it {
            Some(script)
        } else {
            None
        }
    })
}

fn leaves<'v>(value: &'v Value, found: &mut Vec<&'v Value>) {
    match value {
        Value::List(items) => items.iter().for_each(|item| leaves(item, found)),
        Value::Object(_, fields) => fields.values().for_each(|field| leaves(field, found)),
        leaf => found.push(leaf),
    }
}

impl<'a> NodeIndex<'a> {
    pub fn of(scope: Scope<'a>, library: &'a Library) -> Self {
        let (scene, rules) = match scope {
            Scope::Project(rules) => (None, rules),
            Scope::Scene(scene) => (Some(scene), scene.rules),
        };
        let sample = scene.or(library.assets.first().map(|(_, scene)| &**scene));
        let mut index = Self {
            rules,
            matrix: sample
                .map(|it| &it.matrix)
                .or(library.project.as_ref().map(|it| it.matrix()))
                .cloned()
                .unwrap_or_default(),
            origin: sample.and_then(|it| it.origin.as_ref()),
            scene,
            reading: &library.reading,
            nodes: Vec::new(),
            assets: Vec::new(),
            scripts_in_scope: BTreeSet::new(),
            library,
            by_path: HashMap::new(),
            part_of_file: HashMap::new(),
            carriers: BTreeMap::new(),
        };
        let own_file = scene.map(Scene::file);
        if let Some((scene, file)) = scene.zip(own_file) {
            index.add_part(file, &scene.nodes, file.ends_with(".prefab"));
            (index.assets[0].is_in_scope, index.assets[0].is_open) = (true, true);
            for prefab in &scene.prefabs {
                index
                    .add_part(&prefab.name, std::slice::from_ref(&prefab.root), true)
                    .is_in_scope = true;
            }
        }
        for (file, asset) in library
            .assets
            .iter()
            .filter(|(file, _)| Some(file.as_str()) != own_file)
        {
            let is_prefab = file.ends_with(".prefab");
            index.add_part(file, &asset.nodes, is_prefab).is_in_scope =
                scene.is_none() && !is_prefab;
        }
        index.join_scripts();
        index.widen_scope();
        index
    }

    fn add_part(
        &mut self,
        file: &'a str,
        tops: &'a [Node],
        is_prefab: bool,
    ) -> &mut IndexedAsset<'a> {
        let (asset, first) = (self.assets.len(), self.nodes.len());
        let mut open = Vec::<IndexedNodeId>::new();
        for (path, node) in walk(tops) {
            while open
                .pop_if(|&mut it| {
                    self.nodes[it].children.len() == self.nodes[it].node.children.len()
                })
                .is_some()
            {}
            let (id, parent) = (self.nodes.len(), open.last().copied());
            parent
                .into_iter()
                .for_each(|parent| self.nodes[parent].children.push(id));
            self.by_path.insert((asset, path.clone()), id);
            self.nodes.push(IndexedNode {
                node,
                path,
                parent,
                children: Vec::new(),
                asset,
            });
            open.push(id);
        }
        self.part_of_file.insert(file, asset);
        self.assets.push(IndexedAsset {
            file,
            nodes: first..self.nodes.len(),
            is_prefab,
            is_in_scope: false,
            is_open: false,
        });
        &mut self.assets[asset]
    }

    fn join_scripts(&mut self) {
        let classes = self
            .reading
            .classes
            .iter()
            .enumerate()
            .filter(|(_, class)| class.is_component);
        let of_file: HashMap<_, _> = classes
            .map(|(id, class)| (self.reading.files[class.file].path.as_str(), id))
            .collect();
        for id in 0..self.nodes.len() {
            let classes = scripts_of(self.nodes[id].node)
                .filter_map(|script| of_file.get(script.file.as_str()));
            classes.for_each(|&class| self.carry(class, id));
        }
        for fact in &self.reading.facts {
            if let Act::AddScript(node, class) = &fact.act {
                self.resolve(node)
                    .into_iter()
                    .for_each(|member| self.carry(*class, member));
            }
        }
    }

    fn carry(&mut self, class: ClassId, member: IndexedNodeId) {
        self.carriers.entry(class).or_default()[0].push(member);
        self.reading
            .lineage(class)
            .for_each(|base| self.carriers.entry(base).or_default()[1].push(member));
    }

    /// Takes in the prefabs that code can spawn, and the scripts that all these use. A prefab that
    /// is only ever placed is judged where it is placed, since its instances may add what it
    /// lacks.
    fn widen_scope(&mut self) {
        if self.scene.is_none() {
            let placed = self
                .nodes
                .iter()
                .filter(|it| it.parent.is_some() || !self.assets[it.asset].is_prefab);
            let placed: BTreeSet<_> = placed.filter_map(|it| it.node.prefab.as_deref()).collect();
            self.assets.iter_mut().for_each(|it| {
                it.is_in_scope |=
                    !placed.contains(it.file) || it.file.starts_with("assets/resources/")
            });
            self.scripts_in_scope = (0..self.reading.files.len()).collect();
        }
        let mut loads = BTreeMap::<usize, Vec<usize>>::new();
        for fact in &self.reading.facts {
            if let Act::Load(path) = &fact.act {
                loads
                    .entry(fact.site.file)
                    .or_default()
                    .extend(self.resource(path));
            }
        }
        let mut waiting: Vec<_> = (0..self.assets.len())
            .filter(|&asset| self.assets[asset].is_in_scope)
            .collect();
        while let Some(asset) = waiting.pop() {
            let (mut values, mut files) = (Vec::new(), Vec::new());
            for script in self.assets[asset]
                .nodes
                .clone()
                .flat_map(|id| scripts_of(self.nodes[id].node))
            {
                script
                    .properties
                    .values()
                    .for_each(|value| leaves(value, &mut values));
                files.extend(self.reading.place_of_file(&script.file));
            }
            let mut spawned: Vec<_> = values
                .into_iter()
                .filter_map(|value| self.prefab_in(value))
                .collect();
            while let Some(file) = files.pop() {
                if self.scripts_in_scope.insert(file) {
                    files.extend(&self.reading.files[file].imports);
                    spawned.extend(loads.get(&file).into_iter().flatten());
                }
            }
            waiting.extend(
                spawned
                    .into_iter()
                    .filter(|&asset| !std::mem::replace(&mut self.assets[asset].is_in_scope, true)),
            );
        }
    }

    fn prefab_in(&self, value: &Value) -> Option<usize> {
        let Value::Asset(uuid) = value else {
            return None;
        };
        self.part_of_file
            .get(self.library.project.as_ref()?.asset(uuid)?.file.as_str())
            .copied()
            .filter(|&it| self.assets[it].is_prefab)
    }

    fn resource(&self, path: &str) -> Option<usize> {
        self.part_of_file
            .get(self.library.project.as_ref()?.resource(path, &["prefab"])?)
            .copied()
    }

    fn root_of(&self, asset: usize) -> Option<IndexedNodeId> {
        self.assets[asset].nodes.clone().next()
    }

    pub fn find(&self, from: IndexedNodeId, path: &str) -> Option<IndexedNodeId> {
        self.by_path
            .get(&(self.nodes[from].asset, path.to_owned()))
            .copied()
    }

    pub fn is_in_scope(&self, id: IndexedNodeId) -> bool {
        self.assets[self.nodes[id].asset].is_in_scope
    }

    pub fn in_scope(&self) -> impl Iterator<Item = (IndexedNodeId, &IndexedNode<'a>)> {
        self.nodes
            .iter()
            .enumerate()
            .filter(|(id, _)| self.is_in_scope(*id))
    }

    pub fn ancestry(&self, id: IndexedNodeId) -> impl Iterator<Item = IndexedNodeId> {
        std::iter::successors(Some(id), |&id| self.nodes[id].parent)
    }

    /// The node and all below it.
    pub fn subtree(&self, id: IndexedNodeId) -> std::ops::Range<IndexedNodeId> {
        id..std::iter::successors(Some(id), |&id| self.nodes[id].children.last().copied())
            .last()
            .unwrap_or(id)
            + 1
    }

    /// Each node that the code may mean. None are known for a node that code makes, or that a
    /// contact gives.
    pub fn resolve(&self, reference: &NodeRef) -> Vec<IndexedNodeId> {
        let carrying = |class, derived: bool| {
            self.carriers
                .get(class)
                .map_or(Vec::new(), |it| it[usize::from(derived)].clone())
        };
        let (mut found, steps) = match (&reference.root, &reference.steps[..]) {
            (Root::Own(class), steps) => (carrying(class, false), steps),
            (Root::Carrier(class), steps) => (carrying(class, true), steps),
            (Root::Copy(_, original), steps) => (self.resolve(original), steps),
            (Root::Resource(path), steps) => (
                self.resource(path)
                    .and_then(|it| self.root_of(it))
                    .into_iter()
                    .collect(),
                steps,
            ),
            (Root::Scene, [NodeStep::Child(name), rest @ ..]) => {
                let scenes = (0..self.assets.len()).filter(|&asset| !self.assets[asset].is_prefab);
                (
                    scenes
                        .filter_map(|asset| self.by_path.get(&(asset, name.clone())).copied())
                        .collect(),
                    rest,
                )
            }
            _ => return Vec::new(),
        };
        for step in steps {
            found = found
                .into_iter()
                .flat_map(|id| self.follow(id, step))
                .collect();
            found.sort_unstable();
            found.dedup();
        }
        found
    }

    fn follow(&self, id: IndexedNodeId, step: &NodeStep) -> Vec<IndexedNodeId> {
        let member = &self.nodes[id];
        match step {
            NodeStep::Parent => member.parent.into_iter().collect(),
            NodeStep::Child(name) => member
                .children
                .iter()
                .copied()
                .find(|&it| self.nodes[it].node.name == *name)
                .into_iter()
                .collect(),
            NodeStep::AnyChild => member.children.clone(),
            NodeStep::Within => self.subtree(id).collect(),
            NodeStep::Property(name) => {
                let mut values = Vec::new();
                scripts_of(member.node)
                    .filter_map(|it| it.properties.get(name))
                    .for_each(|value| leaves(value, &mut values));
                let target = |value: &Value| match value {
                    Value::Node(path) | Value::Component(path, _) => self.find(id, path),
                    _ => self.root_of(self.prefab_in(value)?),
                };
                values.into_iter().filter_map(target).collect()
            }
        }
    }

    /// The nodes that code may do something to. Where it can't be told which, that is the nodes of
    /// the script itself and every prefab, which errs towards saying nothing.
    pub fn touched_by(&self, does: impl Fn(&Act) -> bool) -> impl Fn(IndexedNodeId) -> bool {
        let (mut known, mut reaches_prefabs) = (BTreeSet::new(), false);
        for Fact { act, run, .. } in self.reading.facts.iter().filter(|fact| does(&fact.act)) {
            let Some(node) = act
                .node()
                .filter(|node| !matches!(node.root, Root::Made(_)))
            else {
                continue;
            };
            known.extend(self.resolve(node));
            if matches!(node.root, Root::Unknown | Root::Pooled(_))
                || matches!(&node.root, Root::Copy(_, it) if it.root == Root::Unknown)
            {
                let owners = self.reading.runs[*run]
                    .owner
                    .map(|class| self.resolve(&Root::Own(class).into()));
                known.extend(owners.into_iter().flatten().flat_map(|id| self.subtree(id)));
                reaches_prefabs = true;
            }
        }
        move |id| {
            known.contains(&id) || (reaches_prefabs && self.assets[self.nodes[id].asset].is_prefab)
        }
    }

    /// Names the node in a finding.
    pub fn name_node(&self, id: IndexedNodeId, finding: Finding) -> Finding {
        let (member, asset) = (&self.nodes[id], &self.assets[self.nodes[id].asset]);
        let file = Some(asset.file.to_owned()).filter(|file| !file.is_empty());
        Finding {
            asset: file,
            node: Some(member.path.clone()),
            edit: finding.edit.clone().filter(|_| asset.is_open),
            ..finding
        }
    }

    /// The edit that turns the node's listener on.
    pub fn listener_edit(&self, id: IndexedNodeId) -> Option<Edit> {
        let IndexedNode { node, path, .. } = &self.nodes[id];
        let index = node
            .components
            .iter()
            .position(|component| component.as_body().is_some())?;
        let component = Component::Body(crate::scene::Body {
            listens: true,
            ..node.body()?.clone()
        });
        Some(Edit::ReplaceComponent {
            node: path.clone(),
            index,
            component,
        })
    }

    /// Of the Creator that saved the project.
    pub fn version(&self) -> Option<[u32; 3]> {
        let mut assets = self
            .origin?
            .version
            .as_ref()?
            .split(|it: char| !it.is_ascii_digit())
            .map(|asset| asset.parse().ok());
        Some([
            assets.next()??,
            assets.next()??,
            assets.next().flatten().unwrap_or(0),
        ])
        .filter(|version| version[0] == 3)
    }

    pub fn is_box2d(&self) -> bool {
        self.rules.solver == crate::rules::Solver::Box2d
    }
}
