//! Why, for two kinds from code.

use std::sync::Arc;

use egui::{Button, Ui};

use super::{CodePanels, Key};
use crate::{
    app::{Cx, collisions::why::show_answer, icons, widgets},
    geometry::Vec2,
    view::code::why_of,
    workspace::{
        Ability,
        code::{Command, Tuning},
        collisions,
    },
};

impl CodePanels {
    pub fn show_why(&mut self, ui: &mut Ui, tuning: &Arc<Tuning>, center: Vec2, cx: &mut Cx) {
        let kinds = &tuning.kinds;
        let mut asked = cx.workspace.code.asked.clone();
        ui.horizontal_wrapped(|ui| {
            for (side, name) in asked.iter_mut().enumerate() {
                let all = kinds
                    .listed()
                    .map(|(_, kind)| (Some(kind.name.clone()), kind.name.clone()));
                widgets::choice(
                    ui,
                    ("code why", side),
                    name,
                    [(None, tr!("code-pick-kind"))].into_iter().chain(all),
                );
            }
            drop_button(ui, center, cx);
        });
        if asked != cx.workspace.code.asked {
            cx.send(Command::Ask(asked.clone()));
        }
        let [Some(a), Some(b)] = asked.map(|name| kinds.named(&name?)) else {
            return widgets::empty_state(ui, icons::QUESTION, tr!("code-why-empty"));
        };
        if self.wish.0 != [a, b] {
            self.wish = ([a, b], None);
        }
        let (pair, wish) = self.wish;
        let view = self
            .why
            .get((Key::of(tuning), pair, wish), || why_of(kinds, pair, wish));
        show_answer(ui, view, &mut self.wish.1, cx);
    }
}

fn drop_button(ui: &mut Ui, center: Vec2, cx: &mut Cx) {
    let table = &cx.workspace.scene().kinds;
    let row = |name: &Option<String>| {
        table
            .iter()
            .find(|row| Some(&row.name) == name.as_ref())
            .cloned()
    };
    let [Some(first), Some(second)] = cx.workspace.code.asked.each_ref().map(row) else {
        return;
    };
    let button = widgets::button_if(
        ui,
        cx.workspace.allows(Ability::Act),
        Button::new(tr!("code-drop")),
    );
    if button.on_hover_text(tr!("code-drop-tip")).clicked() {
        cx.send(collisions::Command::Drop([first, second], center));
    }
}
