//! A folder with one game or several, read whole.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use super::{
    EngineVersion, Game, Language, Source, Span,
    folder::{Listing, game_of, is_project_root, root_above},
    parse::parse,
    plist, reading,
};
use crate::{
    creator,
    message::Message,
    scene::{
        file_name,
        limits::{file_too_large, with_deep_stack},
        read_bytes,
    },
};

/// A larger file that never names the engine is a library or a table of data.
const LARGEST_PLAIN_FILE: usize = 128 << 10;
const LARGEST_FILE: usize = 4 << 20;
/// Words of which a game's code has one if it uses the physics that we know, or that of axmol 3.
const WORDS_OF_PHYSICS: [&str; 4] = [
    "PhysicsBody",
    "setBodyOnSprite",
    "createBodyWithName",
    "EventListenerPhysicsContact",
];
const WORDS_OF_AXMOL_3: [&str; 2] = ["Rigidbody2D", "Collider2D"];

#[derive(Debug)]
pub struct Project {
    /// The one that was opened.
    pub folder: PathBuf,
    pub sources: Vec<Source>,
    /// At least one.
    pub games: Vec<Game>,
    /// Why some files could not be read.
    pub unread: Vec<Message>,
    /// The folders that hold its sources, and those above them within the project.
    pub folders: BTreeSet<PathBuf>,
}

/// One game of a project, or one scene of that.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub name: String,
    pub game: usize,
    /// By their places in the game's lists.
    pub kinds: Vec<usize>,
    pub listeners: Vec<usize>,
    pub is_whole_game: bool,
}

impl Project {
    /// None for a file, and for a folder that is left to `creator` to open.
    pub fn find(path: &Path) -> Result<Option<Arc<Self>>, Message> {
        let Some(folder) = path.canonicalize().ok().filter(|folder| folder.is_dir()) else {
            return Ok(None);
        };
        let creators = creator::Project::root_above(&folder);
        let may_be_creators = creators.is_some();
        // A cocos2d-x game may have a folder called `assets` too.
        if creators.is_some_and(|root| creator::Project::is_root(&root))
            && !is_project_root(&folder)
        {
            return Ok(None);
        }
        match with_deep_stack(|| Self::read(&folder))? {
            Some(project) => Ok(Some(project.into())),
            None if may_be_creators => Ok(None),
            None => {
                let no_project = msg!("code-no-project", path = path.display().to_string());
                Err(creator::with_games_below(&folder, no_project))
            }
        }
    }

    fn read(folder: &Path) -> Result<Option<Self>, Message> {
        let root = root_above(folder);
        let listing = Listing::of(root);
        let mut project = Self {
            folder: folder.to_owned(),
            sources: Vec::new(),
            games: Vec::new(),
            unread: listing.notices.clone(),
            folders: BTreeSet::new(),
        };
        let projects = listing.projects();
        let mut by_game = BTreeMap::<&Path, Vec<usize>>::new();
        let mut shape_files = Vec::new();
        for (path, language) in &listing.files {
            let Some(file) = project.add_source(path, *language) else {
                continue;
            };
            let above = path
                .ancestors()
                .skip(1)
                .take_while(|above| above.starts_with(root));
            project.folders.extend(above.map(Path::to_owned));
            if *language == Language::Plist {
                shape_files.push((path, file));
            } else {
                by_game
                    .entry(game_of(path, root, &projects))
                    .or_default()
                    .push(file);
            }
        }
        let mut refusal = None;
        for (game_folder, mut files) in by_game {
            let own = shape_files
                .iter()
                .filter(|(path, _)| path.starts_with(game_folder));
            files.extend(own.map(|(_, file)| file));
            let mut copies = listing.engine_copies.clone();
            copies.retain(|copy| copy.starts_with(game_folder));
            match project.read_game(
                game_folder,
                &files,
                EngineVersion::of_folder(game_folder, &copies),
            ) {
                Ok(game) => project.games.extend(game),
                Err(why) => {
                    project.unread.push(why.clone());
                    refusal = Some(why);
                }
            }
        }
        match refusal {
            _ if !project.games.is_empty() => Ok(Some(project)),
            Some(why) => Err(why),
            None => Ok(None),
        }
    }

    /// None for a file that is of no use, or can't be read.
    fn add_source(&mut self, path: &Path, language: Language) -> Option<usize> {
        let name = relative(&self.folder, path);
        let bytes = read_bytes(path, &name)
            .map_err(|why| self.unread.push(why))
            .ok()?;
        let source = Source::new(name, language, &bytes);
        let has = |word| source.text.contains(word);
        let is_of_use = match language {
            Language::Plist => has("category_mask"),
            // PhysicsEditor's loader has setters, but they are not a kind's.
            _ if source.stem().ends_with("ShapeCache") && has("createBodyWithName") => false,
            _ => bytes.len() <= LARGEST_PLAIN_FILE || has("Physics") || has("Bitmask"),
        };
        if !is_of_use {
            return None;
        }
        if bytes.len() > LARGEST_FILE && language != Language::Plist {
            self.unread.push(file_too_large(&source.path, LARGEST_FILE));
            return None;
        }
        self.sources.push(source);
        Some(self.sources.len() - 1)
    }

    fn read_game(
        &self,
        folder: &Path,
        files: &[usize],
        mut engine: Option<EngineVersion>,
    ) -> Result<Option<Game>, Message> {
        let has_any = |words: &[&str]| {
            let mut texts = files.iter().map(|&file| &self.sources[file].text);
            texts.any(|text| words.iter().any(|word| text.contains(word)))
        };
        if engine.is_none() && has_any(&["axmol.h", "USING_NS_AX"]) {
            engine = Some(EngineVersion::Axmol(None));
        }
        let has_physics = has_any(&WORDS_OF_PHYSICS);
        if let Some(EngineVersion::Axmol(major)) = engine
            && (major >= Some(3) || (!has_physics && has_any(&WORDS_OF_AXMOL_3)))
        {
            return Err(msg!("code-axmol-3", path = folder.display().to_string()));
        }
        if !has_physics {
            return Ok(None);
        }
        if !cfg!(feature = "cocos2dx") {
            return Err(msg!("code-not-built-in"));
        }
        let mut parsed = Vec::new();
        let mut fixtures = Vec::new();
        let mut damage = Vec::new();
        for &file in files {
            let source = &self.sources[file];
            if source.language != Language::Plist {
                parsed.push((file, parse(source, file)));
                continue;
            }
            match plist::fixtures(source, file) {
                Ok(found) => fixtures.extend(found),
                Err(gap) => damage.push(gap),
            }
        }
        let name = relative(&self.folder, folder);
        let mut game = reading::read(name, engine, &self.sources, &parsed, &fixtures);
        game.may_lack_kinds |= !damage.is_empty();
        game.gaps.extend(damage);
        let is_empty = game.kinds.is_empty() && game.listeners.is_empty() && game.gaps.is_empty();
        Ok(Some(game).filter(|_| !is_empty))
    }

    /// Whether a place is in the folder that was opened, and not only in the project around it.
    pub fn is_inside(&self, span: Span) -> bool {
        !self.sources[span.file].path.starts_with("../")
            || self.sources[span.file].language == Language::Plist
    }

    /// Each game, followed by its scenes.
    pub fn parts(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        for (place, game) in self.games.iter().enumerate() {
            let name = match file_name(&game.folder) {
                "" | ".." => self.name(),
                _ => game.folder.clone(),
            };
            let part = |name: String, kinds: &[usize], listeners: &[usize], is_whole_game| {
                let mut part = Part {
                    name,
                    game: place,
                    kinds: kinds.to_vec(),
                    listeners: listeners.to_vec(),
                    is_whole_game,
                };
                part.kinds
                    .retain(|&kind| self.is_inside(game.kinds[kind].place));
                part.listeners
                    .retain(|&listener| self.is_inside(game.listeners[listener].place));
                part
            };
            let [kinds, listeners] =
                [game.kinds.len(), game.listeners.len()].map(|count| Vec::from_iter(0..count));
            parts.push(part(name.clone(), &kinds, &listeners, true));
            for scene in &game.scenes {
                let name = match self.games.len() {
                    1 => scene.name.clone(),
                    _ => format!("{name}/{}", scene.name),
                };
                parts.push(part(name, &scene.kinds, &scene.listeners, false));
            }
        }
        parts.retain(|part| part.is_whole_game || !part.kinds.is_empty());
        parts
    }

    pub fn name(&self) -> String {
        self.folder
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    pub fn code(&self, span: Span) -> &str {
        self.sources[span.file].code(span)
    }

    pub fn path(&self, span: Span) -> &str {
        &self.sources[span.file].path
    }

    pub fn line(&self, span: Span) -> u32 {
        self.sources[span.file].line_of(span.start)
    }

    /// `Player.cpp:12`.
    pub fn label(&self, span: Span) -> String {
        format!("{}:{}", file_name(self.path(span)), self.line(span))
    }
}

/// With `/`, and `..` for what is outside the folder.
fn relative(folder: &Path, path: &Path) -> String {
    let shared = folder
        .components()
        .zip(path.components())
        .take_while(|(own, other)| own == other)
        .count();
    let up = folder
        .components()
        .skip(shared)
        .map(|_| Component::ParentDir);
    let steps = up.chain(path.components().skip(shared));
    let steps: Vec<_> = steps
        .map(|step| step.as_os_str().to_string_lossy())
        .collect();
    steps.join("/")
}
