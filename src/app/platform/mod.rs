//! The real window: its loop, and all that differs between systems.

mod fonts;
mod glue;
mod icon;
mod idle_picture;
mod keys;
mod pace;
pub(super) mod report;
mod startup;

use std::{
    path::{Path, PathBuf},
    sync::mpsc,
};

use macroquad::{input, window};

use super::{
    App,
    dock::Layout,
    settings::{self, Settings},
    theme,
};
use crate::{
    message::Message,
    rules::RuleSet,
    workspace::{Command, Dialog, Preferences, Request, Source, Workspace, gallery},
};

pub struct Launch {
    pub path: Option<PathBuf>,
    pub rules: Option<RuleSet>,
    /// Take a picture and close, leaving the user's settings unread and unchanged.
    pub shot: Option<Screenshot>,
}

pub struct Screenshot {
    pub file: PathBuf,
    pub frame: u32,
    pub scripts: bool,
}

/// Returns when the window has closed.
pub fn open_window(launch: Launch) -> Result<(), Message> {
    if launch.shot.is_none() && startup::has_left_console() {
        return Ok(());
    }
    let (sender, outcome) = mpsc::channel();
    match launch.shot {
        Some(ref shot) => {
            let home = tempfile::tempdir().map_err(|error| cannot_save(&shot.file, &error))?;
            let (app, file) = (posed(&launch, shot, home.path())?, shot.file.clone());
            startup::run(async move { _ = sender.send(photograph(app, &file).await) })?;
        }
        None => startup::run(async move { _ = sender.send(live(launch).await) })?,
    }
    outcome.try_recv().unwrap_or(Ok(()))
}

async fn live(launch: Launch) -> Result<(), Message> {
    let (fonts, has_chinese) = fonts::of_system();
    let mut glue = glue::Glue::new(|ctx| theme::install(ctx, fonts));
    let (mut app, mut saved) = restored(launch);
    if !has_chinese && app.workspace.preferences.language() == crate::text::Language::Chinese {
        app.workspace.preferences.chinese = Some(false);
        app.workspace
            .apply(Command::Toast(msg!("window-no-chinese-font")));
    }
    let (report, mut pace, mut drops) = (
        report::Report::if_asked_for(),
        pace::FramePacer::default(),
        startup::Drops::default(),
    );
    let mut still: Option<idle_picture::IdlePicture> = None;
    input::prevent_quit();
    while !app.is_quitting {
        pace.begin_frame();
        if input::is_quit_requested() {
            app.workspace.apply(Command::Quit);
        }
        if let Some(path) = drops.take() {
            app.workspace.apply(Command::Open(Source::File(path)));
        }
        if let Some(picture) = &still {
            app.workspace.tick(pace.last_frame());
            if picture.is_true_of(&app.workspace)
                && !glue.has_input()
                && !input::is_quit_requested()
            {
                picture.show();
                pace.end_frame(false);
                window::next_frame().await;
                continue;
            }
            pace.wake();
        }
        let mut is_moving = false;
        let had_input = glue.frame(app.workspace.preferences.scale, |ctx| {
            app.show(ctx);
            report.iter().for_each(|report| report.write(ctx));
            is_moving = ctx.requested_repaint_last_pass();
        });
        if app.is_quitting || !input::is_mouse_button_down(input::MouseButton::Left) {
            remember(&mut app, &mut saved);
        }
        still = (pace.is_asleep() && !had_input && !is_moving)
            .then(|| idle_picture::IdlePicture::take(&app.workspace));
        pace.end_frame(had_input || is_moving);
        window::next_frame().await;
    }
    Ok(())
}

/// The app as the user left it, and the settings that are on disk. None of those means "leave that
/// file alone".
fn restored(launch: Launch) -> (App, Option<Settings>) {
    let home = settings::home();
    let loaded = Settings::load(&home);
    let settings = loaded.clone().ok().flatten().unwrap_or_default();
    let mut workspace = Workspace::new(home, settings.preferences.clone());
    workspace.rules_to_open_with = launch.rules;
    match (launch.path, &loaded, gallery::all().first()) {
        (Some(path), ..) => workspace.apply(Command::Open(Source::File(path))),
        (None, Ok(None), Some(welcome)) => workspace.apply(Command::Open(Source::Gallery(welcome))),
        _ => workspace.apply(Request::StartPage(true).into()),
    }
    if startup::follows_folder_drop() {
        workspace.apply(Command::Toast(msg!("window-folder-drop")));
        workspace.apply(Request::Dialog(Dialog::OpenProject).into());
    }
    let saved = match loaded {
        // Version 0 differs from every real state, so the file is made at once and the next launch
        // is not the first.
        Ok(found) => Some(found.unwrap_or(Settings {
            version: 0,
            ..Settings::default()
        })),
        Err(message) => {
            workspace.apply(Command::Toast(message));
            None
        }
    };
    (App::new(workspace, Layout::new(&settings.layouts)), saved)
}

fn remember(app: &mut App, saved: &mut Option<Settings>) {
    let Some(on_disk) = saved else { return };
    let preferences = app.workspace.preferences.clone();
    let now = Settings {
        preferences,
        layouts: app.layout.arrangements(),
        ..Settings::default()
    };
    if now != *on_disk {
        *saved = now
            .save(&app.workspace.home)
            .map_err(|failure| app.workspace.apply(Command::Toast(failure)))
            .ok()
            .map(|()| now);
    }
}

/// The app with its scene open and paused at a frame. Bad input fails here, before any window
/// opens.
fn posed(launch: &Launch, shot: &Screenshot, home: &Path) -> Result<App, Message> {
    let mut workspace = Workspace::new(
        home.to_owned(),
        Preferences {
            scripts: shot.scripts,
            ..Preferences::default()
        },
    );
    workspace.rules_to_open_with = launch.rules;
    workspace.open_now(launch.path.clone().map_or(Source::Untitled, Source::File))?;
    workspace.apply(Command::Play(false));
    workspace.apply(Command::Seek(shot.frame));
    workspace.run.arrive();
    workspace.finish_findings();
    Ok(App::new(workspace, Layout::default()))
}

async fn photograph(mut app: App, file: &Path) -> Result<(), Message> {
    /// egui needs a few frames to size its panels and fade them in.
    const FRAMES_TO_SETTLE: usize = 8;
    let mut glue = glue::Glue::new(|ctx| theme::install(ctx, fonts::of_system().0));
    for _ in 0..FRAMES_TO_SETTLE {
        window::next_frame().await;
        glue.frame(1.0, |ctx| app.show(ctx));
    }
    let screen = macroquad::texture::get_screen_data();
    let (width, height) = (u32::from(screen.width), u32::from(screen.height));
    // OpenGL's rows run upwards, and blending has left the alpha meaningless.
    let picture = image::RgbImage::from_fn(width, height, |x, y| {
        let at = 4 * ((height - 1 - y) * width + x) as usize;
        image::Rgb([screen.bytes[at], screen.bytes[at + 1], screen.bytes[at + 2]])
    });
    picture
        .save_with_format(file, image::ImageFormat::Png)
        .map_err(|error| cannot_save(file, &error))
}

fn cannot_save(file: &Path, cause: &dyn std::error::Error) -> Message {
    msg!(
        "window-cannot-save-picture",
        file = file.display().to_string(),
        cause = cause.to_string()
    )
}
