//! Files and folders that are dropped on the window.

use std::path::PathBuf;

#[cfg(windows)]
use super::windows;

pub struct DroppedFiles(());

impl DroppedFiles {
    /// Call once the window is open.
    pub fn listen() -> Self {
        #[cfg(windows)]
        windows::take_over_drops();
        Self(())
    }

    /// The first of those that were dropped since the last call, if any were.
    #[cfg(windows)]
    pub fn take(&mut self) -> Option<PathBuf> {
        windows::take_dropped_path()
    }

    /// The first of those that were dropped since the last call. miniquad passes over folders.
    #[cfg(not(windows))]
    pub fn take(&mut self) -> Option<PathBuf> {
        let dropped = macroquad::input::get_dropped_files();
        dropped.into_iter().find_map(|file| file.path)
    }
}
