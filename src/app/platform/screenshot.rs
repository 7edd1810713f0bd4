//! A window that opens only to have its picture taken.

use std::{
    error::Error,
    fs,
    io::Cursor,
    path::{Path, PathBuf},
};

use image::{ImageFormat, RgbImage, buffer::ConvertBuffer};
use macroquad::window;

use super::{fonts, glue::Glue, startup, view_picture::whole_window};
use crate::{
    app::{App, dock::Layout},
    message::Message,
    rules::RuleSet,
    scene::Output,
    workspace::{Command, Preferences, Source, Workspace},
};

/// egui needs a few frames to size its panels and fade them in.
const FRAMES_TO_SETTLE: usize = 8;

pub struct Screenshot {
    /// The PNG to write.
    pub file: PathBuf,
    /// None is frame 0, or the frame that a stored recording opens at.
    pub frame: Option<u32>,
    pub scripts: bool,
}

impl Screenshot {
    pub(super) fn take(
        self,
        source: Option<Source>,
        rules: Option<RuleSet>,
    ) -> Result<(), Message> {
        Output::Picture.check(&self.file)?;
        let home = tempfile::tempdir().map_err(|error| self.cannot_save(&error))?;
        // Bad input fails here, before any window opens.
        let app = self.paused_app(source, rules, home.path())?;
        let Some(picture) = startup::run(settled_picture(app))? else {
            // The user closed the window first.
            return Ok(());
        };
        let mut png = Cursor::new(Vec::new());
        let encoded = picture.write_to(&mut png, ImageFormat::Png);
        encoded.map_err(|error| self.cannot_save(&error))?;
        // A pipe or a device has nothing to replace.
        if fs::metadata(&self.file).is_ok_and(|about| !about.is_file()) {
            return fs::write(&self.file, png.into_inner())
                .map_err(|error| self.cannot_save(&error));
        }
        Output::Picture.write(&self.file, png.into_inner())
    }

    /// The app with its scene open and paused at the frame.
    fn paused_app(
        &self,
        source: Option<Source>,
        rules: Option<RuleSet>,
        home: &Path,
    ) -> Result<App, Message> {
        let preferences = Preferences {
            scripts: self.scripts,
            ..Preferences::default()
        };
        let mut workspace = Workspace::new(home.to_owned(), preferences);
        workspace.rules_to_open_with = rules;
        workspace.open_now(source.unwrap_or(Source::Untitled))?;
        workspace.apply(Command::Play(false));
        if self.frame.is_some() || workspace.history.recording.is_none() {
            workspace.apply(Command::Seek(self.frame.unwrap_or(0)));
        }
        workspace.finish_findings();
        Ok(App::new(workspace, Layout::default()))
    }

    fn cannot_save(&self, cause: &dyn Error) -> Message {
        let file = self.file.display().to_string();
        msg!(
            "window-cannot-save-picture",
            file = file,
            cause = cause.to_string()
        )
    }
}

async fn settled_picture(mut app: App) -> RgbImage {
    let mut glue = Glue::new(fonts::of_system().definitions);
    for _ in 0..FRAMES_TO_SETTLE {
        window::next_frame().await;
        glue.frame(1.0, |ctx| app.show(ctx));
    }
    whole_window().convert()
}
