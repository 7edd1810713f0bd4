//! A picture of the view, on its way to the clipboard or to a file. Only the window can take it.

use std::{io::Cursor, path::PathBuf, sync::Arc};

use image::{ImageFormat, RgbaImage};

use crate::{
    message::Message,
    scene::Output,
    workspace::{self, Panel, Request, Workspace},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Clipboard,
    File,
}

pub enum Stage {
    Wanted(Destination),
    /// The clipboard did not take it, for this reason, and the user is offered a file.
    NotCopied(Arc<RgbaImage>, String),
    /// The user is choosing its file.
    Naming(Arc<RgbaImage>),
}

#[derive(Clone, Debug)]
pub enum Command {
    Take(Destination),
    Copied,
    NotCopied(Arc<RgbaImage>, String),
    AskForFile(Arc<RgbaImage>),
    /// The user has agreed to replace a file of exactly this name.
    SaveTo(PathBuf),
    Cancel,
}

impl From<Command> for workspace::Command {
    fn from(command: Command) -> Self {
        super::Command::Picture(command).into()
    }
}

pub(super) fn apply(workspace: &mut Workspace, command: Command) {
    let stage = workspace.findings.picture.take();
    workspace.findings.picture = match command {
        Command::Take(destination) => {
            // Nothing may cover the view.
            workspace.toasts.clear();
            workspace.request(Request::StartPage(false));
            workspace.request(Request::Panel(Panel::Viewport));
            Some(Stage::Wanted(destination))
        }
        Command::Copied => {
            workspace.toast(msg!("picture-copied"));
            None
        }
        Command::NotCopied(picture, cause) => Some(Stage::NotCopied(picture, cause)),
        Command::AskForFile(picture) => Some(Stage::Naming(picture)),
        Command::SaveTo(path) => {
            let Some(Stage::Naming(picture)) = stage else {
                return;
            };
            match save(&picture, path) {
                Ok(saved) => {
                    workspace.toast(msg!("picture-saved", file = saved.display().to_string()));
                    None
                }
                Err(why) => {
                    workspace.toast(why);
                    Some(Stage::Naming(picture))
                }
            }
        }
        Command::Cancel => None,
    };
}

/// Gives the file, whose name may have gained the extension.
fn save(picture: &RgbaImage, path: PathBuf) -> Result<PathBuf, Message> {
    let path = Output::Picture.with_extension(path)?;
    let mut png = Cursor::new(Vec::new());
    if let Err(error) = picture.write_to(&mut png, ImageFormat::Png) {
        let file = path.display().to_string();
        return Err(msg!(
            "window-cannot-save-picture",
            file = file,
            cause = error.to_string()
        ));
    }
    Output::Picture.write(&path, png.into_inner())?;
    Ok(path)
}
