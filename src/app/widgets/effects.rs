//! Lines of side effects.

use egui::{CursorIcon, Label, RichText, Sense, Ui};

use crate::{
    app::{Cx, icons},
    text::effects::EffectLine,
    workspace::scripting,
};

/// So many at the most, then a count of the rest. One that is about a line of a script opens that
/// line.
pub fn effect_lines(ui: &mut Ui, lines: &[EffectLine], most: usize, cx: &mut Cx) {
    for EffectLine {
        text,
        is_warning,
        line,
    } in lines.iter().take(most)
    {
        let words = if *is_warning {
            RichText::new(format!("{} {text}", icons::WARNING)).color(cx.palette.warning)
        } else {
            RichText::new(text.to_string()).color(cx.palette.text.towards(cx.palette.weak, 0.4))
        };
        let label = Label::new(words.size(12.0)).wrap();
        match line {
            Some(line) => {
                if ui
                    .add(label.sense(Sense::click()))
                    .on_hover_cursor(CursorIcon::PointingHand)
                    .clicked()
                {
                    cx.send(scripting::Command::Show(line.file.clone(), line.number));
                }
            }
            None => _ = ui.add(label),
        }
    }
    if lines.len() > most {
        super::hint(ui, tr!("list-more", count = lines.len() - most));
    }
}
