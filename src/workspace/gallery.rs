//! The scenes that are built in.
//!
//! `scenes/SECTION/NN-name.ron` is listed by its number, with the messages `gallery-name` and
//! `gallery-name-lesson`. `scenes/platformer` is a whole Creator project, and `scenes/space-cpp` one
//! for cocos2d-x.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    sync::LazyLock,
};

use include_dir::{Dir, File, include_dir};

use super::{Source, Workspace, code};
use crate::{
    creator::{self, Opened, SpriteFrame},
    geometry::Vec2,
    message::Message,
    rules::RuleSet,
    scene,
};

static SCENES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenes");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Start,
    Collisions,
    Queries,
    Callbacks,
}

impl Section {
    pub const ALL: [Self; 4] = [
        Self::Start,
        Self::Collisions,
        Self::Queries,
        Self::Callbacks,
    ];

    pub fn title(self) -> Message {
        match self {
            Self::Start => msg!("section-start"),
            Self::Collisions => msg!("section-collisions"),
            Self::Queries => msg!("section-queries"),
            Self::Callbacks => msg!("section-callbacks"),
        }
    }

    fn folder(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Collisions => "collisions",
            Self::Queries => "queries",
            Self::Callbacks => "callbacks",
        }
    }
}

/// A built-in scene or project, with its lesson.
#[derive(Debug)]
pub struct Exhibit {
    pub section: Section,
    /// Without its number.
    pub name: &'static str,
    pub title: Message,
    pub lesson: Message,
    content: Content,
}

#[derive(Debug)]
enum Content {
    Scene(&'static str),
    Project(&'static Dir<'static>),
    Code(&'static Dir<'static>),
}

/// In order. The first is what the first launch shows.
pub fn all() -> &'static [Exhibit] {
    static ALL: LazyLock<Vec<Exhibit>> = LazyLock::new(|| {
        let mut exhibits: Vec<_> = Section::ALL.into_iter().flat_map(scenes_of).collect();
        if let Some(folder) = SCENES.get_dir("platformer") {
            exhibits.push(Exhibit {
                section: Section::Start,
                name: "platformer",
                title: msg!("start-platformer"),
                lesson: msg!("start-platformer-lesson"),
                content: Content::Project(folder),
            });
        }
        if let Some(folder) = SCENES
            .get_dir("space-cpp")
            .filter(|_| cfg!(feature = "cocos2dx"))
        {
            exhibits.push(Exhibit {
                section: Section::Start,
                name: "space-cpp",
                title: msg!("start-space-cpp"),
                lesson: msg!("start-space-cpp-lesson"),
                content: Content::Code(folder),
            });
        }
        exhibits
    });
    &ALL
}

pub fn named(name: &str) -> Option<&'static Exhibit> {
    all().iter().find(|exhibit| exhibit.name == name)
}

/// A built-in scene's sprite, by the name that stands for its uuid. They are squares, side by side
/// in one image.
pub fn sprite_frame(name: &str) -> Option<SpriteFrame> {
    const NAMES: [&str; 4] = ["ball", "crate", "flag", "cloud"];
    const SIDE: f64 = 128.0;
    let place = NAMES.iter().position(|known| *known == name)?;
    Some(SpriteFrame {
        image: Some("start/art.png".to_owned()),
        corner: Vec2::new(place as f64 * SIDE, 0.0),
        size: Vec2::splat(SIDE),
        original_size: Vec2::splat(SIDE),
        ..SpriteFrame::default()
    })
}

pub fn image(file: &str) -> Option<&'static [u8]> {
    Some(SCENES.get_file(file)?.contents())
}

fn scenes_of(section: Section) -> Vec<Exhibit> {
    let Some(folder) = SCENES.get_dir(section.folder()) else {
        return Vec::new();
    };
    let mut files: Vec<_> = folder.files().collect();
    files.sort_by_key(|file| file.path());
    files
        .into_iter()
        .filter_map(|file| Exhibit::of_scene(section, file))
        .collect()
}

impl Exhibit {
    /// None unless the file is called `NN-name.ron`.
    fn of_scene(section: Section, file: &'static File<'static>) -> Option<Self> {
        let file_name = file.path().file_name()?.to_str()?;
        let (_number, name) = file_name.strip_suffix(".ron")?.split_once('-')?;
        let message = |id: String| Message {
            id: id.into(),
            arguments: Vec::new(),
        };
        Some(Self {
            section,
            name,
            title: message(format!("gallery-{name}")),
            lesson: message(format!("gallery-{name}-lesson")),
            content: Content::Scene(file.contents_utf8()?),
        })
    }

    /// Whether it is what the first launch shows.
    pub fn is_welcome(&self) -> bool {
        all().first().is_some_and(|first| first.name == self.name)
    }

    /// None unless it is a cocos2d-x project. That is first written into `home`.
    pub(super) fn folder_of_code(&self, home: &Path) -> Result<Option<PathBuf>, Message> {
        match self.content {
            Content::Code(folder) => copy_project(folder, home).map(Some),
            Content::Scene(_) | Content::Project(_) => Ok(None),
        }
    }

    /// A project is first written into `home`, where the user can mend its scripts. One for
    /// cocos2d-x gives its kinds in a row, for its picture.
    pub fn open(&self, home: &Path) -> Result<Opened, Message> {
        match self.content {
            Content::Scene(text) => Ok(Opened {
                scene: scene::read(text, self.name)?,
                project: None,
                warnings: Vec::new(),
            }),
            Content::Project(folder) => creator::open(&copy_project(folder, home)?),
            Content::Code(folder) => {
                let work = code::open(&copy_project(folder, home)?, None)?;
                Ok(Opened {
                    scene: work
                        .map(|work| work.kinds.scene_in_a_row())
                        .unwrap_or_default(),
                    project: None,
                    warnings: Vec::new(),
                })
            }
        }
    }
}

impl Workspace {
    /// Whether there is anywhere to take sprites' pictures from.
    pub fn has_pictures(&self) -> bool {
        self.scene().origin.is_some()
            || matches!(
                self.source,
                Source::Gallery(_) | Source::Game(_) | Source::BackToGame(_)
            )
    }

    /// The rules that tutorials teach are for lessons, and for those who have chosen them. In
    /// anyone's own game they would only puzzle.
    pub fn shows_tutorial_rules(&self) -> bool {
        let is_lesson =
            matches!(self.source, Source::Gallery(exhibit) if exhibit.section != Section::Start);
        is_lesson || self.scene().rules.is_tutorial
    }

    /// The rules whose results are shown beside the scene's own, where they differ.
    pub fn rules_to_compare(&self) -> Option<RuleSet> {
        if !self.shows_tutorial_rules() {
            return None;
        }
        self.frame().rules().counterpart()
    }
}

/// Gives the folder of the copy. Files that are there already are left as they are.
fn copy_project(folder: &'static Dir<'static>, home: &Path) -> Result<PathBuf, Message> {
    let files = files_under(folder);
    // A release with another project gets another folder, and leaves the user's changes where they
    // are.
    let mut hasher = DefaultHasher::new();
    for file in &files {
        file.contents().hash(&mut hasher);
    }
    let short_hash = format!("{:08x}", hasher.finish() as u32);
    let root = home.join("gallery").join(short_hash);
    for file in files {
        write_if_missing(&root.join(file.path()), file.contents())?;
    }
    Ok(root.join(folder.path()))
}

fn files_under(folder: &'static Dir<'static>) -> Vec<&'static File<'static>> {
    folder
        .files()
        .chain(folder.dirs().flat_map(files_under))
        .collect()
}

fn write_if_missing(path: &Path, bytes: &[u8]) -> Result<(), Message> {
    if path.exists() {
        return Ok(());
    }
    std::fs::create_dir_all(path.with_file_name("")).map_err(|error| {
        msg!(
            "file-unwritable",
            file = path.display().to_string(),
            cause = error.to_string()
        )
    })?;
    scene::write_atomically(path, bytes)
}
