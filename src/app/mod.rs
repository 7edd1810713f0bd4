//! The window. Only `platform` needs a display; the rest is plain egui, and is tested without one.

mod bars;
mod benchmark;
mod collisions;
mod dialogs;
mod dock;
mod editing;
mod entries;
mod feature;
mod findings;
#[cfg(test)]
mod harness;
mod history;
mod memo;
mod menus;
mod names;
mod paint;
mod panels;
mod platform;
mod queries;
mod scripting;
mod search;
mod settings;
mod start;
#[cfg(test)]
mod tests;
mod theme;
mod viewport;
mod widgets;

use std::time::Duration;

pub use benchmark::cost_of_drawing;
use egui::Context;
use egui_phosphor::regular as icons;
use feature::{Cx, DraggedPrefab, Feature, Menu, MenuEntry, Pointer};
pub use platform::{Launch, Screenshot, open_window};

use crate::{
    view::Palette,
    workspace::{Command, Panel, Request, Tool, Workspace},
};

#[derive(Default)]
struct Features {
    queries: queries::State,
    editing: editing::State,
    collisions: collisions::State,
    history: history::State,
    findings: findings::State,
    scripting: scripting::State,
    panels: panels::State,
}

impl Features {
    /// In the order in which they are offered the pointer.
    fn all(&mut self) -> [&mut dyn Feature; 7] {
        let Self {
            scripting,
            queries,
            editing,
            collisions,
            history,
            findings,
            panels,
        } = self;
        [
            scripting, queries, editing, collisions, history, findings, panels,
        ]
    }

    fn of_panel(&mut self, panel: Panel) -> &mut dyn Feature {
        match panel {
            Panel::Viewport
            | Panel::Nodes
            | Panel::Project
            | Panel::Overlays
            | Panel::StepTimes => &mut self.panels,
            Panel::Kinds | Panel::Matrix | Panel::Bits | Panel::Why | Panel::Rules => {
                &mut self.collisions
            }
            Panel::Queries | Panel::Tree => &mut self.queries,
            Panel::Timeline | Panel::Callbacks | Panel::Breakpoints | Panel::WhatIf => {
                &mut self.history
            }
            Panel::Inspector | Panel::Changes => &mut self.editing,
            Panel::Findings => &mut self.findings,
            Panel::Source | Panel::Console | Panel::Scripts => &mut self.scripting,
        }
    }

    fn of_tool(&mut self, tool: Tool) -> &mut dyn Feature {
        match tool {
            Tool::Select | Tool::Move | Tool::DrawBox | Tool::DrawCircle | Tool::DrawPolygon => {
                &mut self.editing
            }
            Tool::Grab => &mut self.panels,
            Tool::Ray | Tool::Box | Tool::Point => &mut self.queries,
            Tool::Spawn => &mut self.collisions,
            Tool::Play => &mut self.scripting,
        }
    }
}

pub struct App {
    workspace: Workspace,
    features: Features,
    layout: dock::Layout,
    viewport: viewport::Viewport,
    /// While there is one, it takes the place of the panels.
    start_page: Option<start::Page>,
    search: Option<search::Search>,
    dialogs: dialogs::Dialogs,
    is_quitting: bool,
}

impl App {
    fn new(workspace: Workspace, layout: dock::Layout) -> Self {
        Self {
            workspace,
            features: Features::default(),
            layout,
            viewport: viewport::Viewport::default(),
            start_page: None,
            search: None,
            dialogs: dialogs::Dialogs::default(),
            is_quitting: false,
        }
    }

    /// One frame: lets time pass, shows everything, and applies what the user asked for.
    fn show(&mut self, ctx: &Context) {
        // Coming out of a doze, or a long wait for the disk, is no reason to run the scene on by
        // that much.
        let elapsed =
            Duration::from_secs_f32(ctx.input(|input| input.unstable_dt).clamp(0.0, 0.25));
        self.workspace.tick(if self.start_page.is_some() {
            Duration::ZERO
        } else {
            elapsed
        });
        self.serve_requests(ctx);
        if ctx.input(|input| input.pointer.any_pressed()) {
            self.workspace.apply(Command::EndGesture);
        }

        let (commands, hovered) = self.show_all(ctx);

        let is_running = (self.workspace.run.is_playing() || self.workspace.is_busy())
            && self.start_page.is_none();
        if is_running || !commands.is_empty() || hovered != self.workspace.hovered {
            ctx.request_repaint();
        }
        self.workspace.apply(Command::Hover(hovered));
        commands
            .into_iter()
            .for_each(|command| self.workspace.apply(command));
        if !ctx.input(|input| input.pointer.any_down()) && !ctx.wants_keyboard_input() {
            self.workspace.apply(Command::EndGesture);
        }
        self.serve_requests(ctx);
    }

    fn show_all(&mut self, ctx: &Context) -> (Vec<Command>, Vec<crate::workspace::Item>) {
        let preferences = &self.workspace.preferences;
        preferences.language().make_current();
        ctx.set_theme(if preferences.light {
            egui::Theme::Light
        } else {
            egui::Theme::Dark
        });
        let palette = if preferences.light {
            &Palette::LIGHT
        } else {
            &Palette::DARK
        };
        let cx = &mut Cx {
            workspace: &self.workspace,
            palette,
            commands: Vec::new(),
            hovered: Vec::new(),
            previewed: None,
        };

        let mut entries = entries::all(cx.workspace, &self.layout);
        entries.extend(
            self.features
                .all()
                .into_iter()
                .flat_map(|feature| feature.entries(cx.workspace)),
        );
        entries.sort_by_key(|entry| entry.rank);
        let mut chosen = menus::pressed(ctx, &entries, cx.workspace.tool == Tool::Play);
        chosen = bars::top(
            ctx,
            &entries,
            &mut self.features,
            self.start_page.is_none().then_some(self.layout.topic),
            cx,
        )
        .or(chosen);
        chosen = search::show(&mut self.search, ctx, &entries).or(chosen);
        if let Some(index) = chosen {
            cx.send(entries.swap_remove(index).command);
        }

        if let Some(page) = &mut self.start_page {
            page.show(ctx, cx);
        } else {
            bars::status(ctx, self.viewport.pointer_at(), cx);
            if !self.layout.has(Panel::Timeline) {
                history::scrubber(ctx, cx);
            }
            self.layout
                .show(ctx, &mut self.viewport, &mut self.features, cx);
        }
        self.features
            .all()
            .into_iter()
            .for_each(|feature| feature.tick(ctx, cx));
        self.dialogs.show(ctx, cx);
        (
            std::mem::take(&mut cx.commands),
            std::mem::take(&mut cx.hovered),
        )
    }

    fn serve_requests(&mut self, ctx: &Context) {
        self.layout.has_bits = self.workspace.scene().rules.filters_by_masks();
        for request in self.workspace.take_requests() {
            match request {
                Request::Panel(panel) => self.layout.reveal(panel),
                Request::Enlarge(panel) => self.layout.enlarge(panel),
                Request::Copy(text) => ctx.copy_text(text),
                Request::Camera(shot) => self.viewport.aim(shot),
                Request::StartPage(true) => self.start_page = Some(start::Page::default()),
                Request::StartPage(false) => self.start_page = None,
                Request::Search => self.search = Some(search::Search::default()),
                Request::Dialog(dialog) => self.dialogs.open(dialog, &self.workspace),
                Request::Topic(topic) => self.layout.switch_to(topic),
                Request::ToggleLists => self.layout.toggle_lists(),
                Request::ToggleInspector if self.layout.inspector_card.is_shown => {
                    self.layout.inspector_card.close()
                }
                Request::ToggleInspector => self.layout.reveal(Panel::Inspector),
                Request::ResetLayout => self.layout.reset(),
                Request::Close => self.is_quitting = true,
            }
        }
    }
}
