//! A picture of the window, shown in the place of new frames while nothing happens.

use macroquad::{
    color::WHITE,
    math::vec2,
    miniquad,
    texture::{DrawTextureParams, FilterMode, Texture2D, draw_texture_ex, get_screen_data},
    window,
};

use crate::workspace::{Stamp, Workspace};

pub struct IdlePicture {
    picture: Texture2D,
    state: ShownState,
}

/// All that can change what is on show with no input from the user.
#[derive(PartialEq)]
struct ShownState {
    window_size: (f32, f32),
    stamp: Stamp,
    toasts: usize,
    notices: usize,
    is_stale: bool,
    findings_revision: u64,
    is_busy: bool,
}

impl ShownState {
    fn of(workspace: &Workspace) -> Self {
        Self {
            window_size: miniquad::window::screen_size(),
            stamp: workspace.stamp(),
            toasts: workspace.toasts.len(),
            notices: workspace.notices.len(),
            is_stale: workspace.editing.reload_failure().is_some(),
            findings_revision: workspace.findings.revision,
            is_busy: workspace.is_busy(),
        }
    }
}

impl IdlePicture {
    /// Of the frame that has just been painted.
    pub fn take(workspace: &Workspace) -> Self {
        let mut screen = get_screen_data();
        // Blending has left the alpha meaningless.
        for [.., alpha] in screen.get_image_data_mut() {
            *alpha = u8::MAX;
        }
        let picture = Texture2D::from_image(&screen);
        picture.set_filter(FilterMode::Nearest);
        Self {
            picture,
            state: ShownState::of(workspace),
        }
    }

    pub fn is_up_to_date(&self, workspace: &Workspace) -> bool {
        self.state == ShownState::of(workspace)
    }

    pub fn show(&self) {
        let whole_window = DrawTextureParams {
            dest_size: Some(vec2(window::screen_width(), window::screen_height())),
            // OpenGL's rows run upwards.
            flip_y: true,
            ..Default::default()
        };
        draw_texture_ex(&self.picture, 0.0, 0.0, WHITE, whole_window);
    }
}
