//! The Play tool: keys and the pointer, as the game's scripts get them.

use std::collections::BTreeSet;

use egui::{Context, Event, ImeEvent, Key, PointerButton, Pos2, TextEdit};

use crate::{
    app::{Cx, Pointer},
    frame::Frame,
    geometry::Vec2,
    script::running::{Button, Input},
    workspace::{Tool, scripting::Command},
};

/// Creator's codes for the left ones.
const SHIFT: u16 = 16;
const CTRL: u16 = 17;
const ALT: u16 = 18;
/// A notch of the wheel is some 50 points to us, and some 500 to a game in a browser.
const WHEEL_UNITS_PER_POINT: f32 = 10.0;

#[derive(Default)]
pub struct GameInput {
    /// The key codes that the game has been told are down.
    held: BTreeSet<u16>,
    /// In the window, not in the world: a pointer that is still has not moved, even though the
    /// game's camera has.
    last_pointer: Option<Pos2>,
}

impl GameInput {
    pub fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) {
        let run = &cx.workspace.run;
        let at = pointer.at;
        let in_window = pointer
            .response
            .ctx
            .input(|input| input.pointer.latest_pos());
        let has_moved = self.last_pointer != in_window;
        // A press is told where it happened, and the pointer may have gone on since.
        if !pointer.pressed {
            self.last_pointer = in_window;
        }
        // A pointer that merely passes over a rewound game must not begin another future.
        let is_live = pointer.down || (run.is_playing() && run.is_at_end());

        let mut send = |input| cx.send(Command::Input(input));
        if is_live && has_moved && !pointer.pressed {
            send(Input::PointerMove(at));
        }
        if pointer.pressed {
            send(Input::PointerDown(at, Button::Left));
        }
        if pointer.released {
            send(Input::PointerUp(at, Button::Left));
        }
        if !is_live {
            return;
        }
        pointer.response.ctx.input(|input| {
            if input.pointer.button_pressed(PointerButton::Secondary) {
                send(Input::PointerDown(at, Button::Right));
            }
            if input.pointer.button_released(PointerButton::Secondary) {
                send(Input::PointerUp(at, Button::Right));
            }
            let scroll = input.raw_scroll_delta * WHEEL_UNITS_PER_POINT;
            if scroll != egui::Vec2::ZERO {
                send(Input::Wheel(
                    at,
                    Vec2::new(scroll.x.into(), scroll.y.into()),
                ));
            }
        });
    }

    pub fn keys(&mut self, ctx: &Context, cx: &mut Cx) {
        let focused_widget = ctx.memory(|memory| memory.focused());
        let is_typing = focused_widget.is_some_and(|id| TextEdit::load_state(ctx, id).is_some());
        let window_has_focus = ctx.input(|input| input.focused);
        if cx.workspace.tool != Tool::Play || is_typing || !window_has_focus {
            self.release_all(cx);
            return;
        }
        // Otherwise Tab and the arrows would walk through the buttons, and Space would press them.
        if let Some(id) = focused_widget {
            ctx.memory_mut(|memory| memory.surrender_focus(id));
        }
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::Key { key, pressed, .. } if let Some(code) = key_code(key) => {
                    self.set_key(code, pressed, cx);
                }
                // Keys that only steer the game would fill its saved input with letters.
                Event::Text(text) | Event::Paste(text) | Event::Ime(ImeEvent::Commit(text))
                    if has_edit_box(cx.workspace.frame()) =>
                {
                    cx.send(Command::Input(Input::Text(text)));
                }
                _ => {}
            }
        }
        // egui has no events for the modifiers, only their state.
        let modifiers = ctx.input(|input| input.modifiers);
        self.set_key(SHIFT, modifiers.shift, cx);
        self.set_key(CTRL, modifiers.ctrl, cx);
        self.set_key(ALT, modifiers.alt, cx);
    }

    /// Tells the game, unless it knows already.
    fn set_key(&mut self, code: u16, is_down: bool, cx: &mut Cx) {
        if self.held.contains(&code) == is_down {
            return;
        }
        if is_down {
            self.held.insert(code);
            cx.send(Command::Input(Input::KeyDown(code)));
        } else {
            self.held.remove(&code);
            cx.send(Command::Input(Input::KeyUp(code)));
        }
    }

    fn release_all(&mut self, cx: &mut Cx) {
        for &code in &self.held {
            cx.send(Command::Input(Input::KeyUp(code)));
        }
        self.held.clear();
    }
}

fn has_edit_box(frame: &Frame) -> bool {
    frame
        .nodes()
        .any(|node| frame.has_running_foreign(node, "cc.EditBox"))
}

/// Creator's `KeyCode`.
fn key_code(key: Key) -> Option<u16> {
    // A capital letter or a digit has its ASCII code.
    if let [character] = key.name().as_bytes()
        && character.is_ascii_alphanumeric()
    {
        return Some(u16::from(*character));
    }
    Some(match key {
        Key::Backspace => 8,
        Key::Tab => 9,
        Key::Enter => 13,
        Key::Space => 32,
        Key::PageUp => 33,
        Key::PageDown => 34,
        Key::End => 35,
        Key::Home => 36,
        Key::ArrowLeft => 37,
        Key::ArrowUp => 38,
        Key::ArrowRight => 39,
        Key::ArrowDown => 40,
        Key::Insert => 45,
        Key::Delete => 46,
        Key::Plus => 107,
        Key::Semicolon => 186,
        Key::Equals => 187,
        Key::Comma => 188,
        Key::Minus => 189,
        Key::Period => 190,
        Key::Slash => 191,
        Key::Backtick => 192,
        Key::OpenBracket => 219,
        Key::Backslash => 220,
        Key::CloseBracket => 221,
        Key::Quote => 222,
        _ => return None,
    })
}
