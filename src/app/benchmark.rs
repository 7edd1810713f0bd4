//! What building a frame of the window costs with every overlay and panel on. It needs no display.

use std::{path::PathBuf, time::Duration};

use cpu_time::ThreadTime;
use egui::{Context, RawInput, Rect, vec2};

use super::{
    App,
    dock::{Arrangement, Arrangements, Layout},
    theme,
};
use crate::{
    message::Message,
    workspace::{Overlay, Panel, Preferences, Source, Workspace},
};

/// Halves the room again and again, so that no panel is behind another.
fn tiled(panels: &[Panel], is_wide: bool) -> Arrangement {
    if panels.len() == 1 {
        return Arrangement::Tabs {
            panels: panels.to_vec(),
            front: 0,
        };
    }
    let (first, second) = panels.split_at(panels.len() / 2);
    let (share, parts) = (
        first.len() as f32 / panels.len() as f32,
        (tiled(first, !is_wide), tiled(second, !is_wide)),
    );
    if is_wide {
        Arrangement::Beside(share, Box::new(parts))
    } else {
        Arrangement::Above(share, Box::new(parts))
    }
}

/// The mean CPU time from a frame's state to its triangles, as the scene plays in a window of
/// 2560x1440.
pub fn cost_of_drawing(path: PathBuf, scripts: bool, frames: u32) -> Result<Duration, Message> {
    let unwritable = |error: std::io::Error| {
        msg!(
            "file-unwritable",
            file = "TMPDIR",
            cause = error.to_string()
        )
    };
    let home = tempfile::tempdir().map_err(unwritable)?;
    let preferences = Preferences {
        scripts,
        overlays: Overlay::ALL.into(),
        ..Preferences::default()
    };
    let mut workspace = Workspace::new(home.path().to_owned(), preferences);
    workspace.open_now(Source::File(path))?;
    let others: Vec<_> = Panel::ALL
        .into_iter()
        .filter(|panel| *panel != Panel::Viewport)
        .collect();
    let arrangement = Arrangement::Beside(
        0.4,
        Box::new((tiled(&[Panel::Viewport], true), tiled(&others, true))),
    );
    let layouts = Arrangements {
        groups: arrangement.clone(),
        bits: arrangement,
        ..Arrangements::default()
    };
    let mut app = App::new(workspace, Layout::new(&layouts));
    let ctx = Context::default();
    theme::install(&ctx, theme::built_in_fonts());

    let mut total = Duration::ZERO;
    for frame in 1..=frames {
        app.workspace.run.play_until(frame);
        // The window's clock stands still, so it runs no frames of its own.
        let screen_rect = Some(Rect::from_min_size(egui::Pos2::ZERO, vec2(2560.0, 1440.0)));
        let (input, began) = (
            RawInput {
                screen_rect,
                time: Some(0.0),
                ..RawInput::default()
            },
            ThreadTime::now(),
        );
        let output = ctx.run(input, |ctx| app.show(ctx));
        std::hint::black_box(ctx.tessellate(output.shapes, output.pixels_per_point));
        total += began.elapsed();
    }
    Ok(total / frames)
}
