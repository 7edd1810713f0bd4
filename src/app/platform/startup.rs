//! Getting a window from the system, and the ways in which that goes wrong.

use std::{
    any::Any,
    cell::{Cell, RefCell},
    panic::{self, AssertUnwindSafe},
    rc::Rc,
};

use macroquad::miniquad::{self, conf};

use super::icon::icon;
use crate::message::Message;

/// In points.
const FIRST_WIDTH: f32 = 1280.0;
const FIRST_HEIGHT: f32 = 720.0;

/// Runs `frames` in a new window, and gives their result unless the window was closed first. miniquad
/// panics if it can't open one, which is turned into a message.
pub fn run<T: 'static>(frames: impl Future<Output = T> + 'static) -> Result<Option<T>, Message> {
    let has_opened = Rc::new(Cell::new(false));
    let result = Rc::new(RefCell::new(None));
    // Until the window is open, a panic prints nothing.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let in_window = {
        let has_opened = has_opened.clone();
        let result = result.clone();
        async move {
            has_opened.set(true);
            panic::set_hook(usual_hook);
            grow_to_scale().await;
            result.replace(Some(frames.await));
        }
    };
    let open = || macroquad::Window::from_config(window_config(), in_window);
    match panic::catch_unwind(AssertUnwindSafe(open)) {
        Ok(()) => Ok(result.take()),
        Err(payload) if has_opened.get() => panic::resume_unwind(payload),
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
