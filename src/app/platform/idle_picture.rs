//! A picture of the window, shown in the place of new frames while nothing happens.

use macroquad::{
    color::WHITE,
    math::vec2,
    miniquad,
    texture::{DrawTextureParams, FilterMode, Texture2D, draw_texture_ex},
    window,
};

use crate::workspace::{Stamp, Workspace};

pub struct IdlePicture {
    picture: Texture2D,
    subject: ShownState,
}

/// All that can change what is on show with no input from the user.
#[derive(PartialEq)]
struct ShownState {
    size: (f32, f32),
    stamp: Stamp,
    /// Of toasts, notices and findings.
    counts: [usize; 3],
    is_busy: bool,
}

impl ShownState {
    fn of(workspace: &Workspace) -> Self {
        let counts = [
            workspace.toasts.len(),
            workspace.notices.len(),
            workspace.findings.all.len(),
        ];
        Self {
            size: miniquad::window::screen_size(),
            stamp: workspace.stamp(),
            counts,
            is_busy: workspace.is_busy(),
        }
    }
}

impl IdlePicture {
    /// Of the frame that has just been painted.
    pub fn take(workspace: &Workspace) -> Self {
        let (mut screen, subject) = (
            macroquad::texture::get_screen_data(),
            ShownState::of(workspace),
        );
        // Blending has left the alpha meaningless.
        screen
            .get_image_data_mut()
            .iter_mut()
            .for_each(|pixel| pixel[3] = u8::MAX);
        let picture = Texture2D::from_image(&screen);
        picture.set_filter(FilterMode::Nearest);
        Self { picture, subject }
    }

    pub fn is_true_of(&self, workspace: &Workspace) -> bool {
        self.subject == ShownState::of(workspace)
    }

    pub fn show(&self) {
        let dest_size = Some(vec2(window::screen_width(), window::screen_height()));
        draw_texture_ex(
            &self.picture,
            0.0,
            0.0,
            WHITE,
            DrawTextureParams {
                dest_size,
                flip_y: true,
                ..Default::default()
            },
        );
    }
}
