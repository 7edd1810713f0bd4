//! What the window does about a panic: keep the work, and say where that and the log are.

use std::{
    fs,
    io::{self, Write},
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

use crate::{home, message::Message, workspace::Workspace};

/// Set at first, since the last launch may have ended before it could tell of its fault.
static MAY_HAVE_NEWS: AtomicBool = AtomicBool::new(true);

/// Names a log that the user has not been shown yet.
fn marker() -> PathBuf {
    home::folder().join("logs/untold.txt")
}

/// Call once the window is open.
pub fn begin_logging() {
    home::log_panics(|log| {
        let Some(log) = log else {
            return;
        };
        // There is nobody to tell of a failure here. Without the marker, the terminal has it all.
        let _ = fs::write(marker(), log.to_string_lossy().as_bytes());
        let _ = writeln!(
            io::stderr(),
            "{} {}",
            msg!("fault-happened"),
            where_log_is(log)
        );
        MAY_HAVE_NEWS.store(true, Ordering::Relaxed);
    });
}

fn where_log_is(log: &Path) -> Message {
    msg!("fault-log", file = log.display().to_string())
}

/// The log of a panic on any thread, once.
pub fn take_untold_log() -> Option<PathBuf> {
    if !MAY_HAVE_NEWS.swap(false, Ordering::Relaxed) {
        return None;
    }
    let log = fs::read_to_string(marker()).ok()?;
    let _ = fs::remove_file(marker());
    Some(log.into())
}

/// None if it panicked.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}

/// Gives the copy of the unsaved work, if there is any. The workspace may be in any state, so the
/// copy of its last sound one is written first.
pub fn keep_work(workspace: &mut Workspace) -> Option<PathBuf> {
    let earlier = workspace.finish_recovery_copy();
    let latest = guarded(|| {
        workspace.back_up();
        workspace.finish_recovery_copy()
    });
    latest.unwrap_or(earlier)
}

pub fn words(log: Option<&Path>, work: Option<&Path>) -> Vec<Message> {
    let mut words = vec![msg!("fault-happened")];
    words.push(match work {
        Some(copy) => msg!("fault-work", file = copy.display().to_string()),
        None => msg!("fault-no-work"),
    });
    words.extend(log.map(where_log_is));
    words
}
