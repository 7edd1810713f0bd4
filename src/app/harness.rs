//! The whole window without a display, for tests. Widgets are found by their English labels.

use std::ops::{Deref, DerefMut};

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
pub use egui_kittest::kittest::Queryable;

use super::{App, dock::Layout, theme};
use crate::{
    geometry::Vec2,
    view::Drawing,
    workspace::{Command, Item, Panel, Preferences, Source, Workspace, gallery},
};

/// A 1280x720 window. It derefs to egui_kittest's harness, whose `step` is one frame of 1/60 s.
pub struct Window {
    harness: egui_kittest::Harness<'static, App>,
    /// Stands for the user's data folder, and holds the scene's file.
    pub home: tempfile::TempDir,
}

impl Window {
    /// The text of a `.ron` scene, paused at frame 0.
    pub fn with_scene(text: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let file = home.path().join("scene.ron");
        std::fs::write(&file, text).unwrap();
        Self::in_home(Source::File(file), home)
    }

    /// A gallery scene by its name without the number, paused at frame 0.
    pub fn with_exhibit(name: &str) -> Self {
        Self::open(Source::Gallery(
            gallery::named(name).expect("no such exhibit"),
        ))
    }

    /// Paused at frame 0.
    pub fn open(source: Source) -> Self {
        Self::in_home(source, tempfile::tempdir().unwrap())
    }

    pub fn in_home(source: Source, home: tempfile::TempDir) -> Self {
        let preferences = Preferences {
            chinese: Some(false),
            ..Preferences::default()
        };
        let mut workspace = Workspace::new(home.path().to_owned(), preferences);
        workspace
            .open_now(source)
            .unwrap_or_else(|why| panic!("{why}"));
        workspace.apply(Command::Play(false));
        // Fonts take effect in the frame after the one that sets them.
        let mut has_fonts = false;
        let show = move |ctx: &egui::Context, app: &mut App| {
            if has_fonts {
                app.show(ctx);
            } else {
                theme::install(ctx, theme::built_in_fonts());
                has_fonts = true;
            }
        };
        let builder = egui_kittest::Harness::builder()
            .with_size([1280.0, 720.0])
            .with_step_dt(1.0 / 60.0);
        let mut window = Self {
            harness: builder.build_state(show, App::new(workspace, Layout::default())),
            home,
        };
        window.settle();
        window
    }

    pub fn workspace(&self) -> &Workspace {
        &self.state().workspace
    }

    /// Enough frames for a click to be heard, applied and shown.
    pub fn settle(&mut self) {
        self.harness.run_steps(3);
    }

    pub fn send(&mut self, command: impl Into<Command>) {
        self.state_mut().workspace.apply(command.into());
        self.settle();
    }

    /// Brings a panel to the front.
    pub fn show(&mut self, panel: Panel) {
        self.send(Command::Show(panel));
    }

    /// Steps the run by so many frames.
    pub fn advance(&mut self, frames: u32) {
        for _ in 0..frames {
            self.state_mut().workspace.apply(Command::Step);
        }
        self.settle();
    }

    /// Clicks the first widget with exactly this label.
    pub fn click(&mut self, label: &str) {
        self.get_all_by_label(label).next().unwrap().click();
        self.settle();
    }

    pub fn click_containing(&mut self, text: &str) {
        self.get_all_by_label_contains(text).next().unwrap().click();
        self.settle();
    }

    /// Whether any widget's label holds this text.
    pub fn shows(&self, text: &str) -> bool {
        self.query_all_by_label_contains(text).next().is_some()
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        for pressed in [true, false] {
            self.event(Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            });
        }
        self.settle();
    }

    /// The node at this path in the run.
    pub fn node(&self, path: &str) -> Item {
        Item::Node(
            self.workspace()
                .node_at(path)
                .unwrap_or_else(|| panic!("no node {path}")),
        )
    }

    /// Where the node at this path is now.
    pub fn position(&self, path: &str) -> Vec2 {
        let node = self
            .workspace()
            .node_at(path)
            .unwrap_or_else(|| panic!("no node {path}"));
        self.workspace().frame().world_pose(node).point()
    }

    /// What the viewport shows now.
    pub fn drawing(&self) -> &Drawing {
        self.state().viewport.drawing()
    }

    /// Where a place of the world is in the window.
    pub fn on_screen(&self, world: Vec2) -> Pos2 {
        self.state().viewport.on_screen(world)
    }

    pub fn click_world(&mut self, at: Vec2) {
        self.drag_world(at, at);
    }

    pub fn drag_world(&mut self, from: Vec2, to: Vec2) {
        self.drag(self.on_screen(from), self.on_screen(to));
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        const STEPS: u8 = 6;
        self.hover(from);
        self.button(from, true);
        for step in 1..=STEPS {
            self.hover(from.lerp(to, f32::from(step) / f32::from(STEPS)));
        }
        self.button(to, false);
        self.settle();
    }

    pub fn hover(&mut self, at: Pos2) {
        self.event(Event::PointerMoved(at));
    }

    /// Presses or releases the left button.
    pub fn button(&mut self, pos: Pos2, pressed: bool) {
        let modifiers = self.input().modifiers;
        self.event(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        });
    }

    /// One frame with this event.
    pub fn event(&mut self, event: Event) {
        self.input_mut().events.push(event);
        self.step();
    }
}

impl Deref for Window {
    type Target = egui_kittest::Harness<'static, App>;

    fn deref(&self) -> &Self::Target {
        &self.harness
    }
}

impl DerefMut for Window {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.harness
    }
}
