//! cocos2d-x and axmol projects, read from their C++ and Lua.
//!
//! `folder` finds the sources, and `parse` lowers them to the tree in `syntax`. `follow` goes
//! through a function with `terms` for values, and `reading` chooses the functions and sorts what
//! they leave into a [`Game`]. No code is run, and no source is ever written.

mod case;
mod constant;
mod folder;
mod follow;
mod game;
mod includes;
mod kind;
mod listener;
mod mentions;
#[cfg(feature = "cocos2dx")]
mod parse;
#[cfg(not(feature = "cocos2dx"))]
#[path = "parse/unbuilt.rs"]
mod parse;
mod patch;
mod plist;
mod program;
mod project;
mod reading;
mod source;
mod syntax;
mod terms;
mod version;
mod visit;

pub use constant::{Constant, Operator, bit_function, standard_constant};
pub use folder::{is_of_project, is_project_root};
pub use game::{Game, GameScene, IdleCall, NamedConstant};
pub use kind::{Anchor, ByField, Field, Kind, Origin, Outline, Setting, Stage};
pub use listener::{
    Branch, Deafness, Effort, Filter, Handler, HandlerCall, Listener, Test, Wanted,
};
pub use parse::tokens;
pub use patch::SourcePatch;
pub use project::{Part, Project};
pub use reading::plain_words;
pub use source::{Language, Source, Span, Token};
pub use version::EngineVersion;
