//! Whatever path the user gives, as a scene.

use std::{path::Path, sync::Arc};

use super::{
    Project,
    assets::{has_extension, relative_name},
    project::real_path,
    with_games_below,
};
use crate::{
    message::Message,
    scene::{self, NodePath, Scene, walk},
};

#[derive(Clone, Debug)]
pub struct Opened {
    pub scene: Scene,
    pub project: Option<Arc<Project>>,
    pub warnings: Vec<Warning>,
}

/// Something that was left out, while the rest runs.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    /// It names the node, but not the file.
    pub message: Message,
    pub node: Option<NodePath>,
    pub file: String,
}

impl Opened {
    /// The warnings of the scene, then those of its whole project.
    pub fn notices(&self) -> Vec<Message> {
        let mut notices = Vec::from_iter(self.warnings.iter().map(Warning::with_file));
        if let Some(project) = &self.project {
            notices.extend_from_slice(project.gaps());
            notices.extend_from_slice(project.twin_warnings());
        }
        notices
    }
}

impl Warning {
    pub fn with_file(&self) -> Message {
        msg!("file-at", place = &self.file, cause = self.message.clone())
    }
}

pub fn is_scene_or_prefab(path: &Path) -> bool {
    has_extension(&path.to_string_lossy(), &["scene", "prefab"])
}

/// Opens a `.ron` scene, a Creator `.scene` or `.prefab`, or a project's folder.
pub fn open(path: &Path) -> Result<Opened, Message> {
    let real = real_path(path)?;
    let name = path.display().to_string();
    if real.is_dir() {
        open_folder(&Project::find(path)?, &real)
    } else if has_extension(&name, &["ron"]) {
        open_ours(&real, &name)
    } else if is_scene_or_prefab(path) {
        open_creators(&real, name)
    } else if has_extension(&name, &["fire"]) {
        Err(msg!("creator-2x", path = name))
    } else {
        Err(msg!("creator-unknown-kind", file = name))
    }
}

fn open_ours(path: &Path, name: &str) -> Result<Opened, Message> {
    let mut scene = scene::read(&scene::read_text(path, name)?, name)?;
    let mut project = None;
    let mut warnings = Vec::new();
    if let Some(origin) = &mut scene.origin {
        origin.project = path.with_file_name("").join(&origin.project);
        match Project::find(&origin.project) {
            Ok(found) => {
                found.root().clone_into(&mut origin.project);
                project = Some(found);
            }
            Err(why) => {
                warnings.push(Warning {
                    message: msg!("creator-origin-gone", cause = why),
                    node: None,
                    file: name.into(),
                });
            }
        }
    }
    Ok(Opened {
        scene,
        project,
        warnings,
    })
}

fn open_creators(path: &Path, name: String) -> Result<Opened, Message> {
    let file_in = |root: &Path| relative_name(root, path).unwrap_or_default();
    if let Some(root) = Project::root_above(path) {
        let file = file_in(&root);
        return Project::at(root)?.load(&file);
    }
    let folder = path.with_file_name("");
    let mut opened = Project::empty(folder.clone()).import(&file_in(&folder))?;
    opened.scene.origin = None;
    opened.warnings.insert(
        0,
        Warning {
            message: msg!("creator-outside-any-project"),
            node: None,
            file: name,
        },
    );
    Ok(opened)
}

/// The start scene, else the first scene with physics, else the first prefab with physics, else the
/// first that opens. A folder inside the project narrows the choice to itself, if it holds any.
fn open_folder(project: &Arc<Project>, folder: &Path) -> Result<Opened, Message> {
    let all = || project.scenes().iter().chain(project.prefabs());
    let mut files: Vec<_> = all()
        .filter(|file| project.root().join(file).starts_with(folder))
        .collect();
    if files.is_empty() {
        files.extend(all());
    }
    if let Some(start) = project.start_scene().filter(|start| files.contains(&start)) {
        return project.load(&start);
    }
    let mut without_physics = None;
    let mut failures = Vec::new();
    for file in files {
        match project.load(file) {
            Ok(mut opened) if has_physics(&opened.scene) => {
                for why in failures {
                    opened.warnings.push(Warning {
                        message: msg!("creator-passed-over", cause = why),
                        node: None,
                        file: project.root().display().to_string(),
                    });
                }
                return Ok(opened);
            }
            Ok(opened) => without_physics = without_physics.or(Some(opened)),
            Err(why) => failures.push(why),
        }
    }
    // The physics may well be in the file that could not be read.
    if let Some(why) = failures.into_iter().next() {
        return Err(why);
    }
    let no_scenes = msg!("creator-no-scenes", path = folder.display().to_string());
    without_physics.ok_or_else(|| with_games_below(folder, no_scenes))
}

fn has_physics(scene: &Scene) -> bool {
    walk(&scene.nodes)
        .iter()
        .any(|(_, node)| node.colliders().next().is_some())
}
