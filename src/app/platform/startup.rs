//! Getting a window from the system, and the ways in which that goes wrong.

use std::{
    any::Any,
    env, io,
    panic::{self, AssertUnwindSafe, PanicHookInfo},
    path::PathBuf,
    process::{Command, Stdio},
    sync::atomic::{AtomicBool, Ordering},
};

use macroquad::miniquad::{self, conf};

use super::icon::icon;
use crate::message::Message;

/// In points.
const FIRST_WIDTH: f32 = 1280.0;
const FIRST_HEIGHT: f32 = 720.0;

/// Set in a process that we started ourselves, to one of the two reasons below.
const RELAUNCH_VARIABLE: &str = "CONTACT_LENS_RELAUNCH";
const DETACHED: &str = "detached";
const FOLDER_DROP: &str = "folder-drop";

/// Runs `frames` in a new window. miniquad panics if it can't open one, which is turned into a
/// message.
pub fn run(frames: impl Future<Output = ()> + 'static) -> Result<(), Message> {
    static HAS_OPENED: AtomicBool = AtomicBool::new(false);
    // Until the window is open, a panic prints nothing.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if HAS_OPENED.load(Ordering::Relaxed) {
            usual_hook(panic);
            survive_folder_drop(panic);
        }
    }));
    let config = window_config();
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(config, async {
            HAS_OPENED.store(true, Ordering::Relaxed);
            grow_to_scale().await;
            frames.await;
        });
    }));
    match outcome {
        Ok(()) => Ok(()),
        Err(payload) if HAS_OPENED.load(Ordering::Relaxed) => panic::resume_unwind(payload),
        Err(payload) => Err(msg!("window-no-display", cause = text_of_panic(&*payload))),
    }
}

fn window_config() -> conf::Conf {
    conf::Conf {
        window_title: "Contact Lens".to_owned(),
        window_width: FIRST_WIDTH as i32,
        window_height: FIRST_HEIGHT as i32,
        high_dpi: true,
        icon: Some(icon()),
        platform: conf::Platform {
            linux_wm_class: "contact-lens",
            ..Default::default()
        },
        ..Default::default()
    }
}

fn text_of_panic(payload: &(dyn Any + Send)) -> &str {
    if let Some(text) = payload.downcast_ref::<String>() {
        return text;
    }
    payload.downcast_ref::<&str>().copied().unwrap_or_default()
}

/// X11 takes the size that we asked for as pixels, whatever the scale.
async fn grow_to_scale() {
    let scale = miniquad::window::dpi_scale();
    if cfg!(target_os = "linux") && scale > 1.0 {
        let width = (FIRST_WIDTH * scale) as u32;
        let height = (FIRST_HEIGHT * scale) as u32;
        miniquad::window::set_window_size(width, height);
        macroquad::window::next_frame().await;
    }
}

/// On Windows, starts the window as a process with no console, and returns whether it did.
/// The program itself stays a console program, so that subcommands print, and shells wait for their
/// exit codes.
pub fn relaunch_without_console() -> bool {
    let is_relaunched = env::var_os(RELAUNCH_VARIABLE).is_some();
    if !cfg!(windows) || is_relaunched {
        return false;
    }
    relaunch(DETACHED).is_ok()
}

/// On Windows miniquad reads whatever is dropped, and aborts on a folder before we hear of it.
/// All that we can do is to come back with the folder dialog open. Unsaved work is in the recovery
/// file.
fn survive_folder_drop(panic: &PanicHookInfo) {
    let file = panic.location().map_or("", |location| location.file());
    let text = panic.payload_as_str().unwrap_or_default();
    let is_in_miniquad = file.contains("miniquad") && file.ends_with("windows.rs");
    if is_in_miniquad && text.contains("PermissionDenied") {
        // This process is going down, so there is nobody to tell of a failure.
        let _ = relaunch(FOLDER_DROP);
    }
}

pub fn follows_folder_drop() -> bool {
    env::var_os(RELAUNCH_VARIABLE).is_some_and(|reason| reason == FOLDER_DROP)
}

fn relaunch(reason: &str) -> io::Result<()> {
    let mut command = Command::new(env::current_exe()?);
    command
        .args(env::args_os().skip(1))
        .env(RELAUNCH_VARIABLE, reason);
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    #[cfg(windows)]
    {
        const DETACHED_PROCESS: u32 = 0x8;
        std::os::windows::process::CommandExt::creation_flags(&mut command, DETACHED_PROCESS);
    }
    command.spawn()?;
    Ok(())
}

/// Files dropped on the window.
#[derive(Default)]
pub struct DroppedFiles {
    last_stored: Option<PathBuf>,
}

impl DroppedFiles {
    /// The file that was dropped since the last call, if one was.
    pub fn take(&mut self) -> Option<PathBuf> {
        let announced = macroquad::input::get_dropped_files()
            .into_iter()
            .find_map(|file| file.path);
        // On Windows miniquad stores a drop without announcing it.
        let stored = miniquad::window::dropped_file_path(0);
        if stored == self.last_stored {
            return announced;
        }
        self.last_stored.clone_from(&stored);
        announced.or(stored)
    }
}
