//! What only Windows needs: dropped folders, the console, and errors where there is no console.

use std::{
    cell::{Cell, RefCell},
    ffi::OsString,
    mem,
    os::windows::ffi::OsStringExt,
    path::PathBuf,
    ptr,
};

use windows_sys::{
    Win32::{
        Foundation::{HWND, LPARAM, LRESULT, WPARAM},
        System::{
            Console::{FreeConsole, GetConsoleProcessList},
            Threading::GetCurrentThreadId,
        },
        UI::{
            Shell::{DragFinish, DragQueryFileW, HDROP},
            WindowsAndMessaging::{
                CallWindowProcW, EnumThreadWindows, GWL_EXSTYLE, GWLP_WNDPROC, GetWindowLongW,
                MB_ICONERROR, MessageBoxW, SetWindowLongPtrW, WM_DROPFILES, WNDPROC,
                WS_EX_ACCEPTFILES,
            },
        },
    },
    core::BOOL,
};

thread_local! {
    /// miniquad's, which gets every message but drops.
    static OLD_PROCEDURE: Cell<WNDPROC> = const { Cell::new(None) };
    static DROPPED: RefCell<Option<PathBuf>> = const { RefCell::new(None) };
}

/// miniquad reads whatever is dropped, and aborts on a folder or a file that is held. So the drop is
/// taken from the window before it gets there.
pub fn take_over_drops() {
    // SAFETY: the callback has the signature that is asked for, and uses no argument of ours.
    unsafe { EnumThreadWindows(GetCurrentThreadId(), Some(replace_procedure), 0) };
}

pub fn take_dropped_path() -> Option<PathBuf> {
    DROPPED.take()
}

/// Returns whether to go on to the thread's next window.
unsafe extern "system" fn replace_procedure(window: HWND, _: LPARAM) -> BOOL {
    // SAFETY: the system has just given us the window, which is this thread's. What it gives back is
    // the address of a window procedure, or zero, which is None.
    unsafe {
        if GetWindowLongW(window, GWL_EXSTYLE) as u32 & WS_EX_ACCEPTFILES == 0 {
            return BOOL::from(true);
        }
        let old = SetWindowLongPtrW(window, GWLP_WNDPROC, procedure as *const () as isize);
        OLD_PROCEDURE.set(mem::transmute::<isize, WNDPROC>(old));
    }
    BOOL::from(false)
}

unsafe extern "system" fn procedure(
    window: HWND,
    message: u32,
    first: WPARAM,
    second: LPARAM,
) -> LRESULT {
    if message != WM_DROPFILES {
        // SAFETY: the message is passed on as it came.
        return unsafe { CallWindowProcW(OLD_PROCEDURE.get(), window, message, first, second) };
    }
    let drop = first as HDROP;
    // SAFETY: this message's first argument is a drop, which is ours to free. The buffer has the size
    // that is given for it.
    unsafe {
        let length = DragQueryFileW(drop, 0, ptr::null_mut(), 0);
        let mut path = vec![0; length as usize + 1];
        let copied = DragQueryFileW(drop, 0, path.as_mut_ptr(), length + 1);
        DragFinish(drop);
        if copied > 0 {
            DROPPED.set(Some(OsString::from_wide(&path[..copied as usize]).into()));
        }
    }
    0
}

/// How many programs share our console. Zero if we have none.
fn users_of_console() -> u32 {
    let mut room_for_one = 0;
    // SAFETY: the list has the length that is given for it.
    unsafe { GetConsoleProcessList(&mut room_for_one, 1) }
}

/// A double click on a console program opens a console for it alone. A terminal's is left as it is.
pub fn close_own_console() {
    if users_of_console() == 1 {
        // SAFETY: it takes no arguments, and printing afterwards only fails.
        unsafe { FreeConsole() };
    }
}

/// Without a console, nobody would see it printed.
pub fn show_if_unseen(error: &str) {
    if users_of_console() > 0 {
        return;
    }
    let [text, title] =
        [error, "Contact Lens"].map(|text| Vec::from_iter(text.encode_utf16().chain([0])));
    // SAFETY: both texts end in a zero, and outlive the call.
    unsafe { MessageBoxW(ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
}
