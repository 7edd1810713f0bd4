//! Which scene a game starts in. Creator keeps that among a user's own settings, which most copies
//! of a project lack, so it is also guessed from the scenes' names and from the code.

use std::cmp::Reverse;

use super::Project;
use crate::scene::file_stem;

/// Parts of a scene's name, in lower case, and how much each speaks for it.
const TELLING_NAMES: [(u32, &str); 4] = [
    (4, "boot launch preload splash init entry root 启动"),
    (3, "start load login logo 开始 加载 登录"),
    (2, "menu home title lobby hall index welcome 菜单"),
    // As often the game itself as its menu.
    (1, "main 主"),
];
/// Every other scene is loaded by code, which has to name it.
const NEVER_NAMED: u32 = 2;

impl Project {
    /// All of its scenes, the likeliest start first.
    pub fn scenes_to_start_in(&self) -> Vec<String> {
        let mut code = String::new();
        for script in self.scripts() {
            code += &self.read_text(script).unwrap_or_default();
        }
        let chosen = self.start_scene();
        let mut scenes = self.scenes().to_vec();
        scenes.sort_by_cached_key(|file| {
            let is_chosen = chosen.as_ref() == Some(file);
            Reverse((is_chosen, likeness_to_a_start(file, &code)))
        });
        scenes
    }
}

fn likeness_to_a_start(file: &str, code: &str) -> u32 {
    let in_lower_case = file_stem(file).to_lowercase();
    let mut likeness = 0;
    for (weight, words) in TELLING_NAMES {
        if words.split(' ').any(|word| in_lower_case.contains(word)) {
            likeness = likeness.max(weight);
        }
    }
    if !names_scene(code, file) {
        likeness += NEVER_NAMED;
    }
    likeness
}

/// Whether the code has the scene's name in quotes, as it needs to load it.
pub fn names_scene(code: &str, scene_file: &str) -> bool {
    let name = file_stem(scene_file);
    let is_quoted = |quote| code.contains(&format!("{quote}{name}{quote}"));
    ['"', '\'', '`'].into_iter().any(is_quoted)
}
