//! The Play tool: keys and the pointer, as the game's scripts get them.

use std::collections::BTreeSet;

use egui::{Event, Key, PointerButton};

use crate::{
    app::{Cx, Pointer},
    geometry::Vec2,
    script::running::{Button, Input},
    workspace::{Tool, scripting::Command},
};

/// Creator's codes for the left Shift, Ctrl and Alt.
const MODIFIERS: [u16; 3] = [16, 17, 18];

#[derive(Default)]
pub struct Player {
    /// The key codes that the game has been told are down.
    held: BTreeSet<u16>,
    last_place: Option<Vec2>,
}

/// Creator's `KeyCode`.
fn code(key: Key) -> Option<u16> {
    use Key::*;
    let runs: [(u16, &[Key]); 7] = [
        (8, &[Backspace, Tab]),
        (13, &[Enter]),
        (
            32,
            &[
                Space, PageUp, PageDown, End, Home, ArrowLeft, ArrowUp, ArrowRight, ArrowDown,
            ],
        ),
        (45, &[Insert, Delete]),
        (107, &[Plus]),
        (
            186,
            &[Semicolon, Equals, Comma, Minus, Period, Slash, Backtick],
        ),
        (219, &[OpenBracket, Backslash, CloseBracket, Quote]),
    ];
    match key.name().as_bytes() {
        [letter] if letter.is_ascii_alphanumeric() => Some(u16::from(*letter)),
        _ => runs
            .iter()
            .find_map(|(first, keys)| Some(first + keys.iter().position(|it| *it == key)? as u16)),
    }
}

impl Player {
    pub fn pointer(&mut self, pointer: &Pointer, cx: &mut Cx) {
        let (run, at) = (&cx.workspace.run, pointer.at);
        // A pointer that merely passes over a rewound game must not begin another future.
        let is_live = pointer.down || (run.is_playing() && run.is_at_end());
        let has_moved = self.last_place.replace(at) != Some(at) && is_live && !pointer.pressed;
        let (right_down, right_up, scroll) = pointer.response.ctx.input(|input| {
            let right = PointerButton::Secondary;
            (
                input.pointer.button_pressed(right),
                input.pointer.button_released(right),
                input.raw_scroll_delta,
            )
        });
        let inputs = [
            (has_moved, Input::PointerMove(at)),
            (pointer.pressed, Input::PointerDown(at, Button::Left)),
            (pointer.released, Input::PointerUp(at, Button::Left)),
            (is_live && right_down, Input::PointerDown(at, Button::Right)),
            (is_live && right_up, Input::PointerUp(at, Button::Right)),
            (
                is_live && scroll != egui::Vec2::ZERO,
                Input::Wheel(at, Vec2::new(scroll.x.into(), scroll.y.into())),
            ),
        ];
        inputs
            .into_iter()
            .filter(|(is_due, _)| *is_due)
            .for_each(|(_, input)| cx.send(Command::Input(input)));
    }

    pub fn keys(&mut self, ctx: &egui::Context, cx: &mut Cx) {
        let focused = ctx.memory(|memory| memory.focused());
        let is_typing = focused.is_some_and(|id| egui::TextEdit::load_state(ctx, id).is_some());
        if cx.workspace.tool != Tool::Play || is_typing || !ctx.input(|input| input.focused) {
            return self
                .held
                .clone()
                .into_iter()
                .for_each(|code| self.set(code, false, cx));
        }
        // Otherwise Tab and the arrows would walk through the buttons, and Space would press them.
        focused
            .into_iter()
            .for_each(|id| ctx.memory_mut(|memory| memory.surrender_focus(id)));
        let (events, held) = ctx.input(|input| (input.events.clone(), input.modifiers));
        for event in events {
            if let Event::Key { key, pressed, .. } = event
                && let Some(code) = code(key)
            {
                self.set(code, pressed, cx);
            }
        }
        for (code, is_down) in MODIFIERS.into_iter().zip([held.shift, held.ctrl, held.alt]) {
            self.set(code, is_down, cx);
        }
    }

    fn set(&mut self, code: u16, is_down: bool, cx: &mut Cx) {
        if is_down && self.held.insert(code) {
            cx.send(Command::Input(Input::KeyDown(code)));
        } else if !is_down && self.held.remove(&code) {
            cx.send(Command::Input(Input::KeyUp(code)));
        }
    }
}
