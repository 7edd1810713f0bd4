//! Files and folders that are dropped on the window.

use std::path::PathBuf;

#[cfg(windows)]
use super::windows;

/// Call once the window is open.
pub fn listen() {
    #[cfg(windows)]
    windows::take_over_drops();
}

/// The first of those that were dropped since the last call, if any were.
#[cfg(windows)]
pub fn take() -> Option<PathBuf> {
    windows::take_dropped_path()
}

/// The first of those that were dropped since the last call. miniquad passes over folders.
#[cfg(not(windows))]
pub fn take() -> Option<PathBuf> {
    let dropped = macroquad::input::get_dropped_files();
    dropped.into_iter().find_map(|file| file.path)
}
