//! Every node of a project in one list, joined to the scripts on it, so that a node which code
//! names can be looked up.
//!
//! The index always holds the whole project, since a script anywhere may set a fault right. Only
//! the assets and scripts that are *in scope* have their own faults reported.

mod colliders;
mod references;
mod scope;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    iter,
    ops::Range,
    slice,
};

pub use colliders::SavedCollider;

use super::{Finding, Library, Scope};
use crate::{
    rules::{CreatorVersion, Matrix, Release, RuleSet, Solver, parse_creator_version},
    scene::{Body, Component, Edit, Node, NodePath, Origin, Scene, Script, Value, walk},
    script::reading::{Act, ClassId, Fact, Reading},
};

/// A place in [`NodeIndex::nodes`].
pub type IndexedNodeId = usize;

/// A place in [`NodeIndex::assets`].
pub type IndexedAssetId = usize;

pub struct IndexedNode<'a> {
    pub node: &'a Node,
    /// Within its asset.
    pub path: NodePath,
    pub parent: Option<IndexedNodeId>,
    pub children: Vec<IndexedNodeId>,
    pub asset: IndexedAssetId,
}

/// A scene or a prefab.
pub struct IndexedAsset<'a> {
    /// Empty for a scene of no project.
    pub file: &'a str,
    pub nodes: Range<IndexedNodeId>,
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
    /// The release of Creator that a run follows. A scene that was not read from a project has none.
    pub followed_version: Option<CreatorVersion>,
    /// None when the whole project is checked.
    pub scene: Option<&'a Scene>,
    pub reading: &'a Reading,
    /// Depth first, so that each subtree is one range.
    pub nodes: Vec<IndexedNode<'a>>,
    pub assets: Vec<IndexedAsset<'a>>,
    /// Places in the reading's files.
    pub scripts_in_scope: BTreeSet<usize>,
    pub library: &'a Library,
    node_by_path: HashMap<(IndexedAssetId, NodePath), IndexedNodeId>,
    asset_by_file: HashMap<&'a str, IndexedAssetId>,
    /// The nodes that have a component of exactly this class.
    nodes_with_class: BTreeMap<ClassId, Vec<IndexedNodeId>>,
    /// The nodes that have a component of this class, or of one derived from it.
    nodes_with_subclass: BTreeMap<ClassId, Vec<IndexedNodeId>>,
}

impl<'a> NodeIndex<'a> {
    pub fn of(scope: Scope<'a>, library: &'a Library) -> Self {
        let mut index = Self::without_nodes(scope, library);
        if let Some(scene) = index.scene {
            index.add_open_scene(scene);
        }
        // The open scene takes the place of its file, since it may have been edited.
        let open_file = index.scene.map(Scene::file);
        for (file, asset) in &library.assets {
            if Some(file.as_str()) != open_file {
                index.add_asset(file, &asset.nodes, is_prefab_file(file));
            }
        }
        index.join_scripts();
        index.mark_scope();
        index
    }

    fn without_nodes(scope: Scope<'a>, library: &'a Library) -> Self {
        let (scene, rules) = match scope {
            Scope::Project(rules) => (None, rules),
            Scope::Scene(scene) => (Some(scene), scene.rules),
        };
        // Every scene of a project carries the project's settings, so any one will do.
        let first_scene = library.assets.first().map(|(_, scene)| &**scene);
        let any_scene = scene.or(first_scene);
        let matrix = match (any_scene, &library.project) {
            (Some(scene), _) => scene.matrix.clone(),
            (None, Some(project)) => project.matrix().clone(),
            (None, None) => Matrix::default(),
        };
        Self {
            rules,
            matrix,
            origin: any_scene.and_then(|scene| scene.origin.as_ref()),
            followed_version: any_scene.and_then(|scene| scene.settings.creator_version),
            scene,
            reading: &library.reading,
            nodes: Vec::new(),
            assets: Vec::new(),
            scripts_in_scope: BTreeSet::new(),
            library,
            node_by_path: HashMap::new(),
            asset_by_file: HashMap::new(),
            nodes_with_class: BTreeMap::new(),
            nodes_with_subclass: BTreeMap::new(),
        }
    }

    /// The scene and the prefabs that it holds itself, all in scope.
    fn add_open_scene(&mut self, scene: &'a Scene) {
        let open = self.add_asset(scene.file(), &scene.nodes, is_prefab_file(scene.file()));
        self.assets[open].is_in_scope = true;
        self.assets[open].is_open = true;
        for prefab in &scene.prefabs {
            let asset = self.add_asset(&prefab.name, slice::from_ref(&prefab.root), true);
            self.assets[asset].is_in_scope = true;
        }
    }

    fn add_asset(&mut self, file: &'a str, roots: &'a [Node], is_prefab: bool) -> IndexedAssetId {
        let asset = self.assets.len();
        let first_node = self.nodes.len();
        // The walk is depth first, so a node's parent is the latest node that still lacks a child.
        let mut ancestors: Vec<IndexedNodeId> = Vec::new();
        for (path, node) in walk(roots) {
            while ancestors
                .last()
                .is_some_and(|&id| self.has_all_children(id))
            {
                ancestors.pop();
            }
            let id = self.nodes.len();
            let parent = ancestors.last().copied();
            if let Some(parent) = parent {
                self.nodes[parent].children.push(id);
            }
            self.node_by_path.insert((asset, path.clone()), id);
            self.nodes.push(IndexedNode {
                node,
                path,
                parent,
                children: Vec::new(),
                asset,
            });
            ancestors.push(id);
        }
        self.asset_by_file.insert(file, asset);
        self.assets.push(IndexedAsset {
            file,
            nodes: first_node..self.nodes.len(),
            is_prefab,
            is_in_scope: false,
            is_open: false,
        });
        asset
    }

    fn has_all_children(&self, id: IndexedNodeId) -> bool {
        self.nodes[id].children.len() == self.node(id).children.len()
    }

    pub fn node(&self, id: IndexedNodeId) -> &'a Node {
        self.nodes[id].node
    }

    /// The node at a path, in the same asset as the node `from`.
    pub fn find(&self, from: IndexedNodeId, path: &str) -> Option<IndexedNodeId> {
        let asset = self.nodes[from].asset;
        self.node_by_path.get(&(asset, path.to_owned())).copied()
    }

    fn asset_of(&self, id: IndexedNodeId) -> &IndexedAsset<'a> {
        &self.assets[self.nodes[id].asset]
    }

    pub fn is_in_prefab(&self, id: IndexedNodeId) -> bool {
        self.asset_of(id).is_prefab
    }

    pub fn is_in_scope(&self, id: IndexedNodeId) -> bool {
        self.asset_of(id).is_in_scope
    }

    /// The nodes whose faults are reported.
    pub fn in_scope(&self) -> impl Iterator<Item = (IndexedNodeId, &'a Node)> {
        (0..self.nodes.len())
            .filter(|&id| self.is_in_scope(id))
            .map(|id| (id, self.node(id)))
    }

    /// The node, then its parent, and so on to the top.
    pub fn ancestry(&self, id: IndexedNodeId) -> impl Iterator<Item = IndexedNodeId> {
        iter::successors(Some(id), |&id| self.nodes[id].parent)
    }

    /// The node and all below it.
    pub fn subtree(&self, id: IndexedNodeId) -> Range<IndexedNodeId> {
        let mut last = id;
        while let Some(&last_child) = self.nodes[last].children.last() {
            last = last_child;
        }
        id..last + 1
    }

    /// Whether the node and all above it are saved as active.
    pub fn starts_active(&self, id: IndexedNodeId) -> bool {
        self.ancestry(id).all(|above| self.node(above).active)
    }

    /// The same, counting only the nodes below `top`.
    pub fn starts_active_under(&self, id: IndexedNodeId, top: IndexedNodeId) -> bool {
        let mut chain = self.ancestry(id).take_while(|&above| above != top);
        chain.all(|above| self.node(above).active)
    }

    /// Whether any body in scope is saved with its listener on.
    pub fn any_body_listens(&self) -> bool {
        self.in_scope()
            .any(|(_, node)| node.body().is_some_and(|body| body.listens))
    }

    /// Whether code changes the collision matrix, so that the saved one proves nothing.
    pub fn code_edits_matrix(&self) -> bool {
        self.reading
            .facts
            .iter()
            .any(|fact| fact.act == Act::EditMatrix)
    }

    /// Says which node a finding is about. Its edit is dropped unless the node is in the document.
    pub fn name_node(&self, id: IndexedNodeId, mut finding: Finding) -> Finding {
        let asset = self.asset_of(id);
        finding.node = Some(self.nodes[id].path.clone());
        finding.asset = if asset.file.is_empty() {
            None
        } else {
            Some(asset.file.to_owned())
        };
        if !asset.is_open {
            finding.edit = None;
        }
        finding
    }

    /// The edit that turns the node's listener on.
    pub fn listener_edit(&self, id: IndexedNodeId) -> Option<Edit> {
        self.body_edit(id, |body| body.listens = true)
    }

    pub fn body_edit(&self, id: IndexedNodeId, change: impl Fn(&mut Body)) -> Option<Edit> {
        let IndexedNode { node, path, .. } = &self.nodes[id];
        let index = node
            .components
            .iter()
            .position(|component| component.as_body().is_some())?;
        let mut body = node.body()?.clone();
        change(&mut body);
        Some(Edit::ReplaceComponent {
            node: path.clone(),
            index,
            component: Component::Body(body),
        })
    }

    /// Of the Creator that saved the project, if that was a 3.x.
    pub fn version(&self) -> Option<CreatorVersion> {
        parse_creator_version(self.origin?.version.as_ref()?)
    }

    /// As the project spells it, for a message.
    pub fn written_version(&self) -> &'a str {
        let version = self.origin.and_then(|origin| origin.version.as_deref());
        version.unwrap_or_default()
    }

    /// What the project's own version does otherwise, whether or not a run follows it.
    pub fn release(&self) -> Release {
        self.rules.in_version(self.version()).release
    }

    /// The facts of the scripts in scope.
    pub fn facts(&self) -> impl Iterator<Item = &'a Fact> {
        let facts = self.reading.facts.iter();
        facts.filter(|fact| self.scripts_in_scope.contains(&fact.site.file))
    }

    pub fn is_box2d(&self) -> bool {
        self.rules.solver == Solver::Box2d
    }
}

pub fn scripts_of(node: &Node) -> impl Iterator<Item = &Script> {
    node.components
        .iter()
        .filter_map(|component| match component {
            Component::Script(script) => Some(script),
            _ => None,
        })
}

/// Whether the file is in a folder that an extension adds to the assets, and so not the game's own.
pub fn is_of_extension(file: &str) -> bool {
    file.starts_with("extensions/")
}

fn is_prefab_file(file: &str) -> bool {
    file.ends_with(".prefab")
}

/// Adds the value itself or, for a list or an object, all that it holds at any depth.
fn collect_leaves<'v>(value: &'v Value, leaves: &mut Vec<&'v Value>) {
    match value {
        Value::List(items) => {
            for item in items {
                collect_leaves(item, leaves);
            }
        }
        Value::Object(_, fields) => {
            for field in fields.values() {
                collect_leaves(field, leaves);
            }
        }
        leaf => leaves.push(leaf),
    }
}
