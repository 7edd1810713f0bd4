//! What building a frame of the window costs with every overlay and panel on. It needs no display.

use std::{hint::black_box, path::PathBuf, time::Duration};

use cpu_time::ThreadTime;
use egui::{Context, Pos2, RawInput, Rect, Vec2, vec2};

use super::{
    App,
    dock::{Arrangement, Arrangements, Layout, above, beside, tabs},
    theme,
};
use crate::{
    message::Message,
    workspace::{Overlay, Panel, Preferences, Source, Workspace},
};

const WINDOW_SIZE: Vec2 = vec2(2560.0, 1440.0);
/// Of the window's width.
const SCENE_SHARE: f32 = 0.4;

/// The mean CPU time from a frame's state to its triangles, as the scene plays in a window of
/// 2560x1440.
pub fn cost_of_drawing(path: PathBuf, scripts: bool, frames: u32) -> Result<Duration, Message> {
    let home = tempfile::tempdir().map_err(|error| {
        msg!(
            "file-unwritable",
            file = "TMPDIR",
            cause = error.to_string()
        )
    })?;
    let preferences = Preferences {
        scripts,
        overlays: Overlay::ALL.into(),
        ..Preferences::default()
    };
    let mut workspace = Workspace::new(home.path().to_owned(), preferences);
    workspace.open_now(Source::File(path))?;
    let mut app = App::new(workspace, layout_with_every_panel());
    let ctx = Context::default();
    theme::install(&ctx, theme::built_in_fonts());

    let mut total = Duration::ZERO;
    for frame in 1..=frames {
        app.workspace.run.play_until(frame);
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, WINDOW_SIZE)),
            // The window's clock stands still, so it runs no frames of its own.
            time: Some(0.0),
            ..RawInput::default()
        };
        let began = ThreadTime::now();
        let output = ctx.run(input, |ctx| app.show(ctx));
        black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
        total += began.elapsed();
    }
    Ok(total / frames)
}

fn layout_with_every_panel() -> Layout {
    let mut others = Panel::ALL.to_vec();
    others.retain(|&panel| panel != Panel::Viewport);
    let arrangement = beside(SCENE_SHARE, tabs(&[Panel::Viewport]), tiled(&others, true));
    Layout::new(&Arrangements {
        groups: arrangement.clone(),
        bits: arrangement,
        ..Arrangements::default()
    })
}

/// Halves the room again and again, across and down by turns, so that no panel is behind another.
fn tiled(panels: &[Panel], is_side_by_side: bool) -> Arrangement {
    if panels.len() == 1 {
        return tabs(panels);
    }
    let (first_half, second_half) = panels.split_at(panels.len() / 2);
    let share = first_half.len() as f32 / panels.len() as f32;
    let first = tiled(first_half, !is_side_by_side);
    let second = tiled(second_half, !is_side_by_side);
    if is_side_by_side {
        beside(share, first, second)
    } else {
        above(share, first, second)
    }
}
