//! The binary, as a user or a script runs it.

mod accidents;
#[cfg(feature = "scripts")]
mod advice;
#[cfg(feature = "attach")]
mod attach;
mod bench;
mod cases;
mod check;
#[cfg(feature = "cocos2dx")]
mod code;
mod conformance;
mod cores;
mod engine;
mod exceptions;
mod explain;
mod files;
mod groups;
mod playing;
mod recordings;
mod runaway;
mod scripts;
mod structure;
mod support;
mod versions;
