//! The timeline, callbacks, breakpoints and what-ifs, in the window.

mod breakpoints;
mod callbacks;
mod clock;
mod files;
mod lines;
mod live_fields;
mod log_list;
#[cfg(test)]
mod tests;
mod timeline;
mod what_if;

use egui::{Key, Modifiers, Ui};
pub use live_fields::live_fields;
pub use timeline::scrubber;

use super::{Cx, Feature, Menu, MenuEntry, widgets};
use crate::{
    view::{self, Drawing, history::Direction, recording::RecordingSign},
    workspace::{self, Overlay, Panel, Workspace, history::Command},
};

#[derive(Default)]
pub struct State {
    callbacks: callbacks::CallbacksPanel,
    timeline: timeline::TimelinePanel,
    files: files::Files,
}

impl Feature for State {
    fn panel(&mut self, panel: Panel, ui: &mut Ui, cx: &mut Cx) {
        match panel {
            Panel::Callbacks => self.callbacks.show(ui, cx),
            Panel::Timeline => self.timeline.show(ui, cx),
            Panel::Breakpoints => breakpoints::show(ui, cx),
            _ => what_if::show(ui, cx),
        }
    }

    fn draw(&mut self, drawing: &mut Drawing, cx: &Cx) {
        let run = &cx.workspace.run;
        if let Some(old) = &run.old
            && cx.workspace.shows(Overlay::Ghosts)
        {
            view::history::draw_ghosts(drawing, old.frame(), run.frame());
        }
        if cx.workspace.shows(Overlay::CallbackNumbers) {
            let frame = run.whole_frame();
            let mut listed = self.callbacks.log.get_mut().listed_now().to_vec();
            listed.retain(|entry| {
                cx.workspace
                    .viewing
                    .visibility
                    .shows_pair(frame, entry.colliders)
            });
            view::history::draw_numbers(drawing, frame, &listed, run.callback());
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, cx: &mut Cx) {
        clock::signs(ui, cx);
        if let Some(sign) = RecordingSign::of(cx.workspace) {
            let color = if sign.is_warning {
                cx.palette.warning
            } else {
                cx.palette.note
            };
            let pill = widgets::pill(ui, sign.text, color).on_hover_text(sign.explanation);
            if sign.leads_back && pill.clicked() {
                cx.send(workspace::Command::Restart);
            }
        }
    }

    fn entries(&self, workspace: &Workspace) -> Vec<MenuEntry> {
        let mut log = self.callbacks.log.borrow_mut();
        log.update(workspace);
        let run =
            |title, command: workspace::Command| MenuEntry::new(Menu::Run, title, command).rank(20);
        vec![
            run(
                msg!("callback-next"),
                log.go_to_callback(workspace, Direction::Forwards),
            )
            .key(Modifiers::NONE, Key::CloseBracket),
            run(
                msg!("callback-previous"),
                log.go_to_callback(workspace, Direction::Backwards),
            )
            .key(Modifiers::NONE, Key::OpenBracket),
            run(msg!("timeline-resume"), Command::ResumeHere.into())
                .enabled(!workspace.run.is_at_end()),
            run(msg!("what-if-compare"), Command::Compare.into()),
            MenuEntry::new(Menu::File, msg!("recording-save"), Command::BeginRecording).rank(30),
            MenuEntry::new(Menu::File, msg!("recording-export"), Command::BeginLog).rank(31),
            MenuEntry::new(
                Menu::File,
                msg!("recording-edit-copy"),
                Command::EditCopyOfScene,
            )
            .rank(32)
            .enabled(workspace.history.recording.is_some() && workspace.moment().is_none()),
        ]
    }

    fn tick(&mut self, ctx: &egui::Context, cx: &mut Cx) {
        self.files.tick(ctx, cx);
        if self.callbacks.log.get_mut().is_searching(cx.workspace) {
            ctx.request_repaint();
        }
    }
}
