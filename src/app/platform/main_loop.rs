//! The window from its launch to its close, and the settings that it starts from and keeps.

use macroquad::{
    input::{self, MouseButton},
    window,
};

use super::{
    fonts,
    glue::Glue,
    idle_picture::IdlePicture,
    pace::FramePacer,
    report::ScreenReport,
    startup::{self, DroppedFiles},
    view_picture::ViewPicture,
};
use crate::{
    app::{
        App,
        dock::Layout,
        settings::{self, Settings},
    },
    rules::RuleSet,
    text::Language,
    workspace::{Command, Dialog, Request, Source, Workspace, gallery},
};

pub async fn run(source: Option<Source>, rules: Option<RuleSet>) {
    let mut main_loop = MainLoop::new(source, rules);
    // The close button becomes a command, so that unsaved work can be asked about.
    input::prevent_quit();
    while !main_loop.app.is_quitting {
        main_loop.frame();
        window::next_frame().await;
    }
}

struct MainLoop {
    app: App,
    glue: Glue,
    pacer: FramePacer,
    settings_file: SettingsFile,
    dropped_files: DroppedFiles,
    report: Option<ScreenReport>,
    view_picture: ViewPicture,
    /// Stands in for new frames once nothing has happened for a while.
    idle_picture: Option<IdlePicture>,
}

/// What the file of settings holds.
enum SettingsFile {
    /// This is the first launch.
    Missing,
    Holds(Box<Settings>),
    /// It could not be read or written, and so is not touched again.
    LeftAlone,
}

impl MainLoop {
    fn new(source: Option<Source>, rules: Option<RuleSet>) -> Self {
        let fonts = fonts::of_system();
        let glue = Glue::new(fonts.definitions);

        let home = settings::home();
        let loaded = Settings::load(&home);
        let settings = loaded.clone().ok().flatten().unwrap_or_default();
        let mut workspace = Workspace::new(home, settings.preferences);
        workspace.rules_to_open_with = rules;

        let is_first_launch = matches!(loaded, Ok(None));
        workspace.apply(first_command(source, is_first_launch));
        if startup::follows_folder_drop() {
            workspace.apply(Command::Toast(msg!("window-folder-drop")));
            workspace.apply(Request::Dialog(Dialog::OpenProject).into());
        }
        let settings_file = match loaded {
            Ok(Some(settings)) => SettingsFile::Holds(Box::new(settings)),
            Ok(None) => SettingsFile::Missing,
            Err(why) => {
                workspace.apply(Command::Toast(why));
                SettingsFile::LeftAlone
            }
        };
        if !fonts.has_chinese && workspace.preferences.language() == Language::Chinese {
            workspace.preferences.chinese = Some(false);
            workspace.apply(Command::Toast(msg!("window-no-chinese-font")));
        }
        Self {
            app: App::new(workspace, Layout::new(&settings.layouts)),
            glue,
            pacer: FramePacer::default(),
            settings_file,
            dropped_files: DroppedFiles::default(),
            report: ScreenReport::if_asked_for(),
            view_picture: ViewPicture::default(),
            idle_picture: None,
        }
    }

    fn frame(&mut self) {
        self.pacer.begin_frame();
        let workspace = &mut self.app.workspace;
        if input::is_quit_requested() {
            workspace.apply(Command::Quit);
        }
        if let Some(path) = self.dropped_files.take() {
            workspace.apply(Command::Open(Source::File(path)));
        }
        if let Some(picture) = &self.idle_picture {
            // Toasts still age, and files are still watched.
            workspace.tick(self.pacer.last_frame());
            let is_still_idle = picture.is_up_to_date(workspace)
                && !self.glue.has_input()
                && !input::is_quit_requested();
            if is_still_idle {
                picture.show();
                self.pacer.end_frame(false);
                return;
            }
            self.idle_picture = None;
            self.pacer.wake();
        }
        self.show_app();
    }

    fn show_app(&mut self) {
        let mut is_animating = false;
        let mut pixels_per_point = 1.0;
        let had_input = self
            .glue
            .frame(self.app.workspace.preferences.scale, |ctx| {
                self.app.show(ctx);
                if let Some(report) = &self.report {
                    report.write(ctx);
                }
                is_animating = ctx.requested_repaint_last_pass();
                pixels_per_point = ctx.pixels_per_point();
            });
        self.view_picture
            .take_if_wanted(&mut self.app, pixels_per_point);
        // Dragging a divider changes the layout in every frame, so saving waits for the release.
        if self.app.is_quitting || !input::is_mouse_button_down(MouseButton::Left) {
            self.save_settings_if_changed();
        }
        let is_active = had_input || is_animating;
        if !is_active && self.pacer.is_asleep() {
            self.idle_picture = Some(IdlePicture::take(&self.app.workspace));
        }
        self.pacer.end_frame(is_active);
    }

    /// A missing file is made at once, so that the next launch is not the first.
    fn save_settings_if_changed(&mut self) {
        let current = Settings {
            preferences: self.app.workspace.own_preferences(),
            layouts: self.app.layout.arrangements(),
            ..Settings::default()
        };
        let needs_saving = match &self.settings_file {
            SettingsFile::Missing => true,
            SettingsFile::Holds(saved) => **saved != current,
            SettingsFile::LeftAlone => false,
        };
        if !needs_saving {
            return;
        }
        match current.save(&self.app.workspace.home) {
            Ok(()) => self.settings_file = SettingsFile::Holds(Box::new(current)),
            Err(why) => {
                self.app.workspace.apply(Command::Toast(why));
                self.settings_file = SettingsFile::LeftAlone;
            }
        }
    }
}

/// With nothing to open, a new user gets the gallery's welcome, and anyone else the start page.
fn first_command(source: Option<Source>, is_first_launch: bool) -> Command {
    if let Some(source) = source {
        return Command::Open(source);
    }
    if is_first_launch && let Some(welcome) = gallery::all().first() {
        return Command::Open(Source::Gallery(welcome));
    }
    Request::StartPage(true).into()
}
