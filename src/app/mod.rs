//! The window. Only `platform` needs a display; the rest is plain egui, and is tested without one.

mod attach;
mod bars;
mod benchmark;
mod collisions;
mod contacts;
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
mod refusal;
mod scripting;
mod search;
mod settings;
mod shortcuts;
mod start;
#[cfg(test)]
mod tests;
mod theme;
mod viewport;
mod widgets;

use std::time::Duration;

pub use benchmark::cost_of_drawing;
use egui::{Context, Theme};
use egui_phosphor::regular as icons;
use feature::{Cx, DraggedPrefab, Feature, Menu, MenuEntry, Pointer};
pub use platform::{Launch, Screenshot, open_window};
use refusal::unless_refused;

use crate::{
    view::Palette,
    workspace::{
        Command, Item, Panel, Request, Tool, Workspace, history::Command as HistoryCommand,
    },
};

/// A doze, or a long wait for the disk, is no reason to run the scene on by that much.
const LONGEST_TICK_SECONDS: f32 = 0.25;

/// The parts of the window that have panels or tools of their own.
#[derive(Default)]
struct Features {
    queries: queries::State,
    editing: editing::State,
    collisions: collisions::State,
    contacts: contacts::State,
    history: history::State,
    findings: findings::State,
    scripting: scripting::State,
    panels: panels::State,
    attach: attach::State,
}

impl Features {
    /// In the order in which they are offered the pointer.
    fn all(&mut self) -> [&mut dyn Feature; 9] {
        let Self {
            scripting,
            queries,
            editing,
            collisions,
            contacts,
            history,
            findings,
            panels,
            attach,
        } = self;
        [
            scripting, queries, collisions, editing, contacts, history, findings, panels, attach,
        ]
    }

    fn of_panel(&mut self, panel: Panel, workspace: &Workspace) -> &mut dyn Feature {
        match panel {
            Panel::Inspector if workspace.selected_contact().is_some() => &mut self.contacts,
            Panel::Changes if workspace.tuning().is_some() => &mut self.collisions,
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
    start_page: Option<start::StartPage>,
    search: Option<search::CommandSearch>,
    dialogs: dialogs::Dialogs,
    is_quitting: bool,
}

/// What the user did in one frame.
struct FrameOutput {
    commands: Vec<Command>,
    hovered: Vec<Item>,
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
        self.workspace.tick(self.time_to_pass(ctx));
        self.serve_requests(ctx);
        // A gesture's edits are undone together. A press begins a new one.
        if ctx.input(|input| input.pointer.any_pressed()) {
            self.workspace.apply(Command::EndGesture);
        }

        let FrameOutput { commands, hovered } = self.show_all(ctx);

        if self.is_running() || !commands.is_empty() || hovered != self.workspace.hovered {
            ctx.request_repaint();
        }
        self.workspace.apply(Command::Hover(hovered));
        for command in commands {
            self.workspace.apply(command);
        }
        let is_in_gesture =
            ctx.input(|input| input.pointer.any_down()) || ctx.wants_keyboard_input();
        if !is_in_gesture {
            self.workspace.apply(Command::EndGesture);
        }
        self.serve_requests(ctx);
    }

    /// The scene stands still behind the start page.
    fn time_to_pass(&self, ctx: &Context) -> Duration {
        if self.start_page.is_some() {
            return Duration::ZERO;
        }
        let seconds = ctx.input(|input| input.unstable_dt);
        Duration::from_secs_f32(seconds.clamp(0.0, LONGEST_TICK_SECONDS))
    }

    fn is_running(&self) -> bool {
        self.start_page.is_none() && (self.workspace.run.is_playing() || self.workspace.is_busy())
    }

    fn show_all(&mut self, ctx: &Context) -> FrameOutput {
        let palette = self.apply_language_and_theme(ctx);
        let entries = self.menu_entries();
        let mut cx = Cx {
            workspace: &self.workspace,
            palette,
            commands: Vec::new(),
            hovered: Vec::new(),
            previewed: None,
        };

        menus::send_shortcut(ctx, &entries, &mut cx);
        let topic = if self.start_page.is_some() {
            None
        } else {
            Some(self.layout.topic)
        };
        bars::top(ctx, &entries, &mut self.features, topic, &mut cx);
        search::show(&mut self.search, ctx, &entries, &mut cx);

        if let Some(page) = &mut self.start_page {
            page.show(ctx, &mut cx);
        } else {
            bars::status(ctx, self.viewport.pointer_at(), &mut cx);
            if !self.layout.has(Panel::Timeline) {
                history::scrubber(ctx, &mut cx);
            }
            self.layout
                .show(ctx, &mut self.viewport, &mut self.features, &mut cx);
        }
        // The offer to recover the work waits until the user has read why there is one.
        if !self.dialogs.is_telling_of_fault() {
            for feature in self.features.all() {
                feature.tick(ctx, &mut cx);
            }
        }
        self.dialogs.show(ctx, &entries, &mut cx);
        FrameOutput {
            commands: cx.commands,
            hovered: cx.hovered,
        }
    }

    fn apply_language_and_theme(&self, ctx: &Context) -> &'static Palette {
        let preferences = &self.workspace.preferences;
        preferences.language().make_current();
        if preferences.light {
            ctx.set_theme(Theme::Light);
            &Palette::LIGHT
        } else {
            ctx.set_theme(Theme::Dark);
            &Palette::DARK
        }
    }

    /// The window's own and the features', in the order of the menus.
    fn menu_entries(&mut self) -> Vec<MenuEntry> {
        let mut entries = entries::all(&self.workspace, &self.layout);
        for feature in self.features.all() {
            entries.extend(feature.entries(&self.workspace));
        }
        for entry in &mut entries {
            entry.refusal = self.workspace.allows_command(&entry.command).err();
        }
        entries.sort_by_key(|entry| entry.rank);
        entries
    }

    fn serve_requests(&mut self, ctx: &Context) {
        self.layout.has_bits = self.workspace.scene().rules.filters_by_masks();
        for request in self.workspace.take_requests() {
            match request {
                Request::Panel(panel) => self.layout.reveal(panel),
                Request::Enlarge(panel) => self.layout.toggle_enlarged(panel),
                Request::Copy(text) => ctx.copy_text(text),
                Request::Camera(aim) => self.viewport.aim(aim),
                Request::StartPage(true) => self.start_page = Some(start::StartPage::default()),
                Request::StartPage(false) => self.start_page = None,
                Request::Search => self.search = Some(search::CommandSearch::default()),
                Request::Dialog(dialog) => self.dialogs.open(dialog, &self.workspace),
                Request::Topic(topic) => self.layout.switch_to(topic),
                Request::ToggleLists => self.layout.toggle_lists(),
                Request::ToggleInspector => self.layout.toggle_inspector(),
                Request::DescribeView => {
                    let area = self.viewport.visible_area();
                    self.workspace
                        .apply(HistoryCommand::Viewing(area, self.layout.topic).into());
                }
                Request::ResetLayout => self.layout.reset(),
                Request::Close => self.is_quitting = true,
            }
        }
    }
}
