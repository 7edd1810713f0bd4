//! Taking a picture of the view, and putting it on the clipboard.

use std::sync::Arc;

use arboard::{Clipboard, ImageData};
use egui::Rect;
use image::{Rgba, RgbaImage, imageops};
use macroquad::texture::get_screen_data;

use crate::{
    app::App,
    workspace::findings::picture::{Command, Destination, Stage},
};

/// By then the menu that asked for it is gone, and a view that was hidden has its place.
const FRAMES_TO_WAIT: u8 = 4;

#[derive(Default)]
pub struct ViewPicture {
    frames_waited: u8,
    /// On X11 what was copied lasts only as long as this does.
    clipboard: Option<Clipboard>,
}

impl ViewPicture {
    /// Call when a frame has just been painted.
    pub fn take_if_wanted(&mut self, app: &mut App, pixels_per_point: f32) {
        let Some(Stage::Wanted(destination)) = app.workspace.findings.picture else {
            self.frames_waited = 0;
            return;
        };
        self.frames_waited += 1;
        if self.frames_waited < FRAMES_TO_WAIT {
            return;
        }
        let picture = Arc::new(part_of(
            &whole_window(),
            app.viewport.rect() * pixels_per_point,
        ));
        let next = match destination {
            Destination::File => Command::AskForFile(picture),
            Destination::Clipboard => match self.copy(&picture) {
                Ok(()) => Command::Copied,
                Err(error) => Command::NotCopied(picture, error.to_string()),
            },
        };
        app.workspace.apply(next.into());
    }

    fn copy(&mut self, picture: &RgbaImage) -> Result<(), arboard::Error> {
        let clipboard = match &mut self.clipboard {
            Some(clipboard) => clipboard,
            None => self.clipboard.insert(Clipboard::new()?),
        };
        clipboard.set_image(ImageData {
            width: picture.width() as usize,
            height: picture.height() as usize,
            bytes: picture.as_raw().into(),
        })
    }
}

/// The frame that has just been painted.
pub fn whole_window() -> RgbaImage {
    let screen = get_screen_data();
    let pixels = screen.get_image_data();
    let width = u32::from(screen.width);
    let height = u32::from(screen.height);
    RgbaImage::from_fn(width, height, |x, y| {
        // OpenGL's rows run upwards, and blending has left the alpha meaningless.
        let row = height - 1 - y;
        let [red, green, blue, _] = pixels[(row * width + x) as usize];
        Rgba([red, green, blue, u8::MAX])
    })
}

/// `area` is in pixels. What of it is outside the window is left out.
fn part_of(window: &RgbaImage, area: Rect) -> RgbaImage {
    let left = area.left().ceil() as u32;
    let top = area.top().ceil() as u32;
    let width = (area.right() as u32).saturating_sub(left);
    let height = (area.bottom() as u32).saturating_sub(top);
    imageops::crop_imm(window, left, top, width, height).to_image()
}
