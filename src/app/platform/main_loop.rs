//! The window from its launch to its close, and the settings that it starts from and keeps.

use macroquad::{
    input::{self, MouseButton},
    window,
};

use super::{
    drops, faults, fonts, glue::Glue, idle_picture::IdlePicture, pace::FramePacer,
    report::ScreenReport, view_picture::ViewPicture,
};
use crate::{
    app::{App, dock::Layout, settings::Settings},
    home,
    message::Message,
    rules::RuleSet,
    text::Language,
    workspace::{Command, Dialog, Patience, Request, Source, Workspace, gallery},
};

/// A window that panics again this soon after it was begun afresh would do so for ever.
const FEWEST_FRAMES_BETWEEN_PANICS: u64 = 5;

pub async fn run(source: Option<Source>, rules: Option<RuleSet>) -> Result<(), Message> {
    faults::begin_logging();
    let mut main_loop = MainLoop::new(source, rules);
    drops::listen();
    // The close button becomes a command, so that unsaved work can be asked about.
    input::prevent_quit();
    let mut last_panic = None;
    for frame in 0.. {
        if main_loop.frame().is_none() {
            let work = faults::keep_work(&mut main_loop.app.workspace);
            let words = faults::words(faults::take_untold_log().as_deref(), work.as_deref());
            if last_panic.is_some_and(|last: u64| frame - last < FEWEST_FRAMES_BETWEEN_PANICS) {
                let lines = Vec::from_iter(words.iter().map(Message::to_string));
                return Err(msg!("window-verbatim", text = lines.join(" ")));
            }
            last_panic = Some(frame);
            main_loop.begin_afresh(words);
        }
        if main_loop.app.is_quitting {
            break;
        }
        window::next_frame().await;
    }
    Ok(())
}

struct MainLoop {
    app: App,
    glue: Glue,
    pacer: FramePacer,
    settings_file: SettingsFile,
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

        let home = home::folder();
        let loaded = Settings::load(&home);
        let settings = loaded.clone().ok().flatten().unwrap_or_default();
        let mut workspace = Workspace::new(home, settings.preferences);
        workspace.patience = Patience::Brief;
        workspace.rules_to_open_with = rules;

        let is_first_launch = matches!(loaded, Ok(None));
        workspace.apply(first_command(source, is_first_launch));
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
            report: ScreenReport::if_asked_for(),
            view_picture: ViewPicture::default(),
            idle_picture: None,
        }
    }

    /// After a panic nothing of the app can be trusted. The new one finds the work's copy, and offers it.
    fn begin_afresh(&mut self, words: Vec<Message>) {
        let preferences = self.app.workspace.own_preferences();
        let mut workspace = Workspace::new(home::folder(), preferences);
        workspace.patience = Patience::Brief;
        workspace.apply(Request::StartPage(true).into());
        workspace.apply(Request::Dialog(Dialog::Fault(words)).into());
        let layout = Layout::new(&self.app.layout.arrangements());
        self.app = App::new(workspace, layout);
        self.idle_picture = None;
    }

    /// None if the app has panicked.
    fn frame(&mut self) -> Option<()> {
        self.pacer.begin_frame();
        let is_idle = faults::guarded(|| self.hear_from_outside())?;
        if !is_idle {
            self.show_app()?;
        }
        // The window outlives a panic on another thread, or in its last launch.
        if let Some(log) = faults::take_untold_log() {
            let workspace = &mut self.app.workspace;
            let words = faults::words(Some(&log), faults::keep_work(workspace).as_deref());
            workspace.apply(Request::Dialog(Dialog::Fault(words)).into());
            self.idle_picture = None;
        }
        Some(())
    }

    /// Returns whether nothing has happened, so that the last picture could be shown again.
    fn hear_from_outside(&mut self) -> bool {
        let workspace = &mut self.app.workspace;
        if input::is_quit_requested() {
            workspace.apply(Command::Quit);
        }
        if let Some(path) = drops::take() {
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
                return true;
            }
            self.idle_picture = None;
            self.pacer.wake();
        }
        false
    }

    fn show_app(&mut self) -> Option<()> {
        let mut outcome = None;
        let mut is_animating = false;
        let mut pixels_per_point = 1.0;
        let had_input = self
            .glue
            .frame(self.app.workspace.preferences.scale, |ctx| {
                // Caught in here, so that egui can end its frame.
                outcome = faults::guarded(|| {
                    self.app.show(ctx);
                    if let Some(report) = &self.report {
                        report.write(ctx);
                    }
                });
                is_animating = ctx.requested_repaint_last_pass();
                pixels_per_point = ctx.pixels_per_point();
            });
        outcome?;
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
        Some(())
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
        let home = &self.app.workspace.home;
        let mut of_all_windows = current.clone();
        if let SettingsFile::Holds(saved) = &self.settings_file
            && let Ok(Some(on_disk)) = Settings::load(home)
        {
            of_all_windows = on_disk.with_changes(saved, &current);
        }
        match of_all_windows.save(home) {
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
