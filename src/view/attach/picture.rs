//! What the running game drew, under the colliders.

use std::sync::Arc;

use image::RgbaImage;

use crate::{
    attach::GamePicture,
    geometry::Vec2,
    view::{Color, Drawing, Picture},
    workspace::Workspace,
};

/// How opaque it is under colliders, and where there are none to see, as in a menu.
const DIMMED: f32 = 0.55;
const UNDIMMED: f32 = 0.9;
/// An older picture is of something else by now.
const OLDEST_FRAMES: u32 = 300;

#[derive(Default)]
pub struct Backdrop {
    /// The last one that was shown. Its image is None if it could not be decoded.
    decoded: Option<(Arc<GamePicture>, Option<Arc<RgbaImage>>)>,
}

impl Backdrop {
    /// The one for the frame on show, or else the last before it.
    pub fn picture_for(workspace: &Workspace) -> Option<Arc<GamePicture>> {
        let number = workspace.frame().number();
        let picture = workspace
            .run
            .attached()?
            .attachment
            .status()
            .picture_at(number)?;
        (number - picture.frame <= OLDEST_FRAMES).then_some(picture)
    }

    /// While the playhead stands still: that the picture is of an earlier frame, or that there is none.
    pub fn note_on_age(workspace: &Workspace) -> Option<String> {
        if workspace.run.is_playing() || !workspace.run.attached()?.has_frames() {
            return None;
        }
        match Self::picture_for(workspace) {
            Some(picture) if picture.frame == workspace.frame().number() => None,
            Some(picture) => Some(tr!("attach-picture-of", frame = picture.frame)),
            None => Some(tr!("attach-no-picture")),
        }
    }

    pub fn draw(&mut self, drawing: &mut Drawing, workspace: &Workspace) {
        let Some(picture) = Self::picture_for(workspace) else {
            self.decoded = None;
            return;
        };
        if !self
            .decoded
            .as_ref()
            .is_some_and(|(known, _)| Arc::ptr_eq(known, &picture))
        {
            self.decoded = Some((picture.clone(), picture.decode().map(Arc::new)));
        }
        let Some((_, Some(image))) = &self.decoded else {
            return;
        };
        let frame = workspace.frame();
        let has_colliders = frame.colliders().any(|id| frame.is_in_world(id));
        drawing.picture(Picture {
            image: image.clone(),
            corners: picture.corners,
            uv: [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO],
            tint: Color::WHITE.faded(if has_colliders { DIMMED } else { UNDIMMED }),
        });
    }
}
