//! Lines of side effects.

use egui::{CursorIcon, Label, RichText, Sense, Ui};

use crate::{
    app::{Cx, icons},
    text::effects::EffectLine,
    workspace::scripting,
};

/// So many at the most, then a count of the rest.
pub fn effect_lines(ui: &mut Ui, lines: &[EffectLine], most: usize, cx: &mut Cx) {
    for line in lines.iter().take(most) {
        effect_line(ui, line, cx);
    }
    if lines.len() > most {
        super::hint(ui, tr!("list-more", count = lines.len() - most));
    }
}

/// One that is about a line of a script opens that line.
pub fn effect_line(ui: &mut Ui, effect: &EffectLine, cx: &mut Cx) {
    let palette = cx.palette;
    let words = if effect.is_warning {
        RichText::new(format!("{} {}", icons::WARNING, effect.text)).color(palette.warning)
    } else {
        RichText::new(effect.text.to_string()).color(palette.text.towards(palette.weak, 0.4))
    };
    let label = Label::new(words.size(12.0)).wrap();
    let Some(line) = &effect.line else {
        ui.add(label);
        return;
    };
    let link = ui.add(label.sense(Sense::click()));
    if link.on_hover_cursor(CursorIcon::PointingHand).clicked() {
        cx.send(scripting::Command::Show(line.file.clone(), line.number));
    }
}
