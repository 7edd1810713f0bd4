//! Greying a control that the open source of frames can't serve.

use egui::{Response, Ui};

use crate::{app::Cx, workspace::Ability};

/// Adds one control. Without the ability it is greyed, with the reason as its tooltip.
pub fn needing(
    ui: &mut Ui,
    ability: Ability,
    cx: &Cx,
    control: impl FnOnce(&mut Ui) -> Response,
) -> Response {
    match cx.workspace.allows(ability) {
        Ok(()) => control(ui),
        Err(why) => ui
            .add_enabled(false, control)
            .on_disabled_hover_text(why.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use crate::{
        app::harness::{Queryable, Window},
        workspace::{Panel, Source},
    };

    fn is_comparing_greyed(mut window: Window) -> bool {
        window.show(Panel::WhatIf);
        let button = window.get_by_label("Run again beside the old run");
        button.is_disabled()
    }

    #[test]
    fn comparing_is_greyed_for_a_recording_but_not_for_a_scene() {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
        let recording = Source::File(samples.join("recording-v2.lens"));
        assert!(is_comparing_greyed(Window::open(recording)));
        assert!(!is_comparing_greyed(Window::with_exhibit("ice")));
    }
}
