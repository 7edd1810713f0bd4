//! Getting a window from the system, and the ways in which that goes wrong.

use std::{
    panic,
    path::PathBuf,
    process::Command,
    sync::atomic::{AtomicBool, Ordering},
};

use macroquad::miniquad::{self, conf};

use crate::message::Message;

/// Set in a process that we started ourselves: to "detached", or to "folder-drop".
const RELAUNCH: &str = "CONTACT_LENS_RELAUNCH";

/// Runs `frames` in a new window. miniquad panics if it can't open one, which is turned into a
/// message.
pub fn run(frames: impl Future<Output = ()> + 'static) -> Result<(), Message> {
    static HAS_OPENED: AtomicBool = AtomicBool::new(false);
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if HAS_OPENED.load(Ordering::Relaxed) {
            usual_hook(panic);
            survive_folder_drop(panic);
        }
    }));
    let config = conf::Conf {
        window_title: "Contact Lens".to_owned(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: Some(super::icon::icon()),
        platform: conf::Platform {
            linux_wm_class: "contact-lens",
            ..Default::default()
        },
        ..Default::default()
    };
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        macroquad::Window::from_config(config, async {
            HAS_OPENED.store(true, Ordering::Relaxed);
            grow_to_scale().await;
            frames.await;
        });
    }));
    outcome.map_err(|panic| {
        if HAS_OPENED.load(Ordering::Relaxed) {
            panic::resume_unwind(panic);
        }
        let cause = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        msg!("window-no-display", cause = cause.unwrap_or_default())
    })
}

/// X11 takes the size that we asked for as pixels, whatever the scale.
async fn grow_to_scale() {
    let scale = miniquad::window::dpi_scale();
    if cfg!(target_os = "linux") && scale > 1.0 {
        miniquad::window::set_window_size((1280.0 * scale) as u32, (720.0 * scale) as u32);
        macroquad::window::next_frame().await;
    }
}

/// On Windows, starts the window as a process with no console, and returns whether it did.
/// The program itself stays a console program, so that subcommands print, and shells wait for their
/// exit codes.
pub fn has_left_console() -> bool {
    cfg!(windows) && std::env::var_os(RELAUNCH).is_none() && relaunch("detached").is_ok()
}

/// On Windows miniquad reads whatever is dropped, and aborts on a folder before we hear of it.
/// All that we can do is to come back with the folder dialog open. Unsaved work is in the recovery
/// file.
fn survive_folder_drop(panic: &panic::PanicHookInfo) {
    let is_in_miniquad = panic
        .location()
        .is_some_and(|at| at.file().contains("miniquad") && at.file().ends_with("windows.rs"));
    if is_in_miniquad
        && panic
            .payload_as_str()
            .is_some_and(|text| text.contains("PermissionDenied"))
    {
        let _ = relaunch("folder-drop");
    }
}

pub fn follows_folder_drop() -> bool {
    std::env::var_os(RELAUNCH).is_some_and(|reason| reason == "folder-drop")
}

fn relaunch(reason: &str) -> std::io::Result<()> {
    let mut command = Command::new(std::env::current_exe()?);
    command
        .args(std::env::args_os().skip(1))
        .env(RELAUNCH, reason);
    command
        .stdin(std::process::Stdio::null())
        .stdout(std::process::Stdio::null())
        .stderr(std::process::Stdio::null());
    #[cfg(windows)]
    {
        const DETACHED_PROCESS: u32 = 0x8;
        std::os::windows::process::CommandExt::creation_flags(&mut command, DETACHED_PROCESS);
    }
    command.spawn().map(drop)
}

/// Files dropped on the window.
#[derive(Default)]
pub struct Drops {
    last: Option<PathBuf>,
}

impl Drops {
    pub fn take(&mut self) -> Option<PathBuf> {
        let announced = macroquad::input::get_dropped_files()
            .into_iter()
            .find_map(|file| file.path);
        // On Windows miniquad stores a drop without announcing it.
        let stored = miniquad::window::dropped_file_path(0);
        let is_new = std::mem::replace(&mut self.last, stored.clone()) != stored;
        announced.or(stored.filter(|_| is_new))
    }
}
