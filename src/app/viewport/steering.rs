//! The pointer in the viewport. The left button is the tool's; the others and the wheel move the
//! camera.

use egui::{PointerButton, Pos2, Response};

use super::Viewport;
use crate::{
    app::{Cx, Features, Pointer},
    frame::ComponentId,
    geometry::Vec2,
    view::world,
    workspace::{Command, Item},
};

/// In points of screen: how near counts as on a handle, and how far a click may wander.
const REACH: f64 = 8.0;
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
        if response.dragged_by(PointerButton::Secondary)
            || response.dragged_by(PointerButton::Middle)
        {
            let delta = response.drag_delta();
            self.camera.pan(Vec2::new(delta.x.into(), delta.y.into()));
            if cx.workspace.follows_selection {
                cx.send(Command::Follow(false));
            }
        }
        if let Some(at) = response.hover_pos() {
            let (scroll, pinch) = response
                .ctx
                .input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
            if scroll != egui::Vec2::ZERO || pinch != 1.0 {
                self.camera.zoom_at(
                    self.local(at),
                    (f64::from(scroll.y) * ZOOM_RATE).exp() * f64::from(pinch),
                );
                self.camera.pan(Vec2::new(scroll.x.into(), 0.0));
            }
        }
        if self.camera != before {
            self.fitted = None;
        }
    }

    pub(super) fn offer_pointer(
        &mut self,
        response: &Response,
        features: &mut Features,
        cx: &mut Cx,
    ) {
        let (pointer, modifiers) = response
            .ctx
            .input(|input| (input.pointer.clone(), input.modifiers));
        let is_ours =
            response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
        let press = press_of(response).filter(|_| is_ours);
        if let Some(at) = press {
            let origin = self.camera.world_of(self.local(at));
            let under = world::pick(cx.workspace, origin, 0.5 * REACH / self.camera.zoom);
            self.drag = Some(Drag {
                owner: None,
                origin,
                origin_on_screen: at,
                under,
                has_moved: false,
            });
        }
        let on_screen = pointer
            .latest_pos()
            .filter(|_| response.contains_pointer() || self.drag.is_some());
        let at = on_screen.map(|at| self.camera.world_of(self.local(at)));
        let Some(at) = at.or(self.pointer_at.filter(|_| self.drag.is_some())) else {
            return self.pointer_at = None;
        };
        self.pointer_at = Some(at);
        if let (Some(drag), Some(on_screen)) = (&mut self.drag, on_screen) {
            drag.has_moved |= drag.origin_on_screen.distance(on_screen) > LONGEST_CLICK;
        }

        let (drag, reach, grid_step) =
            (self.drag, REACH / self.camera.zoom, self.camera.grid_step());
        let under = drag.map_or_else(
            || world::pick(cx.workspace, at, 0.5 * reach),
            |drag| drag.under,
        );
        let state = |at: Vec2, pressed: bool, down: bool| Pointer {
            at,
            origin: drag.map_or(at, |drag| drag.origin),
            pressed,
            down,
            released: drag.is_some() && !down,
            dragged: !pressed && drag.is_some_and(|drag| drag.has_moved),
            modifiers,
            reach,
            pixel: reach / REACH,
            grid_step,
            under: under.map(Item::Collider),
            response,
        };
        let Some(drag) = &mut self.drag else {
            features
                .all()
                .into_iter()
                .any(|feature| feature.pointer(&state(at, false, false), cx));
            return;
        };
        // A slow frame can hold a press, a move and a release. The press is told first, where it
        // happened.
        if press.is_some() {
            let pressed = state(drag.origin, true, true);
            drag.owner = features
                .all()
                .into_iter()
                .position(|feature| feature.pointer(&pressed, cx));
            return response.ctx.request_repaint();
        }
        let now = state(at, false, pointer.primary_down());
        match drag.owner {
            Some(owner) => _ = features.all()[owner].pointer(&now, cx),
            None => {
                drag.owner = features
                    .all()
                    .into_iter()
                    .position(|feature| feature.pointer(&now, cx))
            }
        }
        self.drag.take_if(|_| now.released);
    }
}

/// Where the left button went down in this frame.
fn press_of(response: &Response) -> Option<Pos2> {
    response.ctx.input(|input| {
        input.events.iter().find_map(|event| match event {
            egui::Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed: true,
                ..
            } => Some(*pos),
            _ => None,
        })
    })
}
