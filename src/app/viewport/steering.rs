//! The pointer in the viewport. The left button is the tool's; the others and the wheel move the
//! camera.

use egui::{Event, PointerButton, Pos2, Response};

use super::Viewport;
use crate::{
    app::{Cx, Features, Pointer},
    frame::ComponentId,
    geometry::Vec2,
    view::world,
    workspace::{Command, Item, viewing},
};

/// In points of screen: how near counts as on a handle, or on a collider.
const HANDLE_REACH: f64 = 8.0;
const COLLIDER_REACH: f64 = 4.0;
/// In points of screen: how far a click may wander.
const LONGEST_CLICK: f32 = 4.0;
/// How much one point of scrolling magnifies, as a natural logarithm.
const ZOOM_RATE: f64 = 0.0035;

/// A press of the left button that began in the viewport.
#[derive(Clone, Copy)]
pub struct Drag {
    /// The place in [`Features::all`] of the one that took the press.
    owner: Option<usize>,
    origin: Vec2,
    origin_on_screen: Pos2,
    /// The collider that was at the origin then.
    under: Option<ComponentId>,
    has_moved: bool,
}

impl Viewport {
    pub(super) fn steer(&mut self, response: &Response, cx: &mut Cx) {
        let before = self.camera;
        self.pan_by_drag(response, cx);
        self.zoom_by_wheel(response);
        if self.camera == before {
            return;
        }
        self.fitted = None;
        if cx.workspace.viewing.follows_game_camera {
            cx.send(viewing::Command::FollowGameCamera(false));
        }
    }

    fn pan_by_drag(&mut self, response: &Response, cx: &mut Cx) {
        let is_panning = response.dragged_by(PointerButton::Secondary)
            || response.dragged_by(PointerButton::Middle);
        if !is_panning {
            return;
        }
        let delta = response.drag_delta();
        self.camera.pan(Vec2::new(delta.x.into(), delta.y.into()));
        if cx.workspace.follows_selection {
            cx.send(Command::Follow(false));
        }
    }

    /// A pinch zooms too, and scrolling sideways pans.
    fn zoom_by_wheel(&mut self, response: &Response) {
        let Some(at) = response.hover_pos() else {
            return;
        };
        let scroll = response.ctx.input(|input| input.smooth_scroll_delta);
        let pinch = response.ctx.input(|input| input.zoom_delta());
        if scroll != egui::Vec2::ZERO || pinch != 1.0 {
            let factor = (f64::from(scroll.y) * ZOOM_RATE).exp() * f64::from(pinch);
            self.camera.zoom_at(self.local(at), factor);
            self.camera.pan(Vec2::new(scroll.x.into(), 0.0));
        }
    }

    /// Tells the features of a hover, a press, or the rest of a drag.
    pub(super) fn offer_pointer(
        &mut self,
        response: &Response,
        features: &mut Features,
        cx: &mut Cx,
    ) {
        let press = press_on(response);
        if let Some(on_screen) = press {
            self.begin_drag(on_screen, cx);
        }
        self.track_pointer(response);
        let Some(at) = self.pointer_at else {
            return;
        };
        let Some(mut drag) = self.drag else {
            let hover = self.idle_pointer(at, self.collider_at(at, cx), response);
            offer_in_turn(&hover, features, cx);
            return;
        };

        let mut pointer = self.idle_pointer(drag.origin, drag.under, response);
        if press.is_some() {
            // A slow frame can hold a press, a move and a release. The press is told first, where
            // it happened, and the rest in the next frame.
            pointer.pressed = true;
            pointer.down = true;
            response.ctx.request_repaint();
        } else {
            pointer.at = at;
            pointer.down = response.ctx.input(|input| input.pointer.primary_down());
            pointer.released = !pointer.down;
            pointer.dragged = drag.has_moved;
        }
        if let Some(owner) = drag.owner {
            features.all()[owner].pointer(&pointer, cx);
        } else {
            drag.owner = offer_in_turn(&pointer, features, cx);
        }
        self.drag = if pointer.released { None } else { Some(drag) };
    }

    fn begin_drag(&mut self, on_screen: Pos2, cx: &Cx) {
        let origin = self.camera.world_of(self.local(on_screen));
        self.drag = Some(Drag {
            owner: None,
            origin,
            origin_on_screen: on_screen,
            under: self.collider_at(origin, cx),
            has_moved: false,
        });
    }

    /// Outside a drag, the pointer counts only while it is over the viewport. In one it counts
    /// anywhere, and keeps its last place if it leaves the window.
    fn track_pointer(&mut self, response: &Response) {
        if self.drag.is_none() {
            self.pointer_at = None;
            let place = response.ctx.input(|input| input.pointer.latest_pos());
            let is_on_signs = place.is_some_and(|place| self.signs_rect.contains(place));
            if !response.contains_pointer() || is_on_signs {
                return;
            }
        }
        let Some(on_screen) = response.ctx.input(|input| input.pointer.latest_pos()) else {
            return;
        };
        self.pointer_at = Some(self.camera.world_of(self.local(on_screen)));
        if let Some(drag) = &mut self.drag {
            drag.has_moved |= drag.origin_on_screen.distance(on_screen) > LONGEST_CLICK;
        }
    }

    fn collider_at(&self, at: Vec2, cx: &Cx) -> Option<ComponentId> {
        world::pick(cx.workspace, at, COLLIDER_REACH / self.camera.zoom)
    }

    /// A pointer at this place, with its button up.
    fn idle_pointer<'a>(
        &self,
        at: Vec2,
        under: Option<ComponentId>,
        response: &'a Response,
    ) -> Pointer<'a> {
        Pointer {
            at,
            origin: at,
            pressed: false,
            down: false,
            released: false,
            dragged: false,
            modifiers: response.ctx.input(|input| input.modifiers),
            reach: HANDLE_REACH / self.camera.zoom,
            pixel: 1.0 / self.camera.zoom,
            grid_step: self.camera.grid_step(),
            under: under.map(Item::Collider),
            response,
        }
    }
}

/// Offers the pointer to each feature until one takes it, and returns that one's place.
fn offer_in_turn(pointer: &Pointer, features: &mut Features, cx: &mut Cx) -> Option<usize> {
    for (index, feature) in features.all().into_iter().enumerate() {
        if feature.pointer(pointer, cx) {
            return Some(index);
        }
    }
    None
}

/// Where the left button went down in this frame, if that was on this widget.
fn press_on(response: &Response) -> Option<Pos2> {
    let is_ours =
        response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
    if !is_ours {
        return None;
    }
    response.ctx.input(|input| {
        input.events.iter().find_map(|event| match event {
            Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed: true,
                ..
            } => Some(*pos),
            _ => None,
        })
    })
}
