//! What a feature gives the window, and what the window gives it. Features read the workspace and
//! send commands.

use egui::{Key, KeyboardShortcut, Modifiers, Rect, Ui};

use crate::{
    geometry::Vec2,
    message::Message,
    view::{Drawing, Palette, groups::Preview},
    workspace::{Command, Item, Panel, Tool, Workspace},
};

/// One frame's view of the workspace. What is sent is applied when the frame ends.
pub struct Cx<'a> {
    pub workspace: &'a Workspace,
    pub palette: &'static Palette,
    pub(super) commands: Vec<Command>,
    pub(super) hovered: Vec<Item>,
    /// The change that the pointer is about to make, and the part of the window that its card must
    /// not cover.
    pub(super) previewed: Option<(Preview, Rect)>,
}

impl Cx<'_> {
    pub fn send(&mut self, command: impl Into<Command>) {
        self.commands.push(command.into());
    }

    pub fn send_all(&mut self, commands: Vec<Command>) {
        self.commands.extend(commands);
    }

    /// Lights an item in every panel and in the viewport. Call it in each frame that the pointer is
    /// over the item.
    pub fn hover(&mut self, item: Item) {
        self.hovered.push(item);
    }

    /// Shows a change's side effects beside a panel or a menu. Call it in each frame that the
    /// change is a click away.
    pub fn preview(&mut self, preview: Preview, beside: Rect) {
        self.previewed = Some((preview, beside));
    }
}

/// The pointer over the viewport, or in a drag that began there. Places are pixels of the world.
/// The flags are the left button's: the other buttons and the wheel move the camera.
pub struct Pointer<'a> {
    pub at: Vec2,
    /// Where the button last went down.
    pub origin: Vec2,
    /// The first frame of a press, when `at` is `origin`. It is never also the last.
    pub pressed: bool,
    pub down: bool,
    pub released: bool,
    /// The pointer has gone too far for this press to be a click. Still true at the release.
    pub dragged: bool,
    pub modifiers: Modifiers,
    /// How near counts as on a handle, at this zoom.
    pub reach: f64,
    /// How many pixels of world one point of screen covers.
    pub pixel: f64,
    pub grid_step: f64,
    /// The collider here or, during a press, the one that was at its origin.
    pub under: Option<Item>,
    /// For keys and the cursor (`response.ctx`), double clicks, and things dragged in from panels.
    pub response: &'a egui::Response,
}

impl Pointer<'_> {
    pub fn clicked(&self) -> bool {
        self.released && !self.dragged
    }

    /// To the grid while Ctrl is held. Otherwise to whole pixels, or to tenths when zoomed far in.
    pub fn rounded(&self, at: Vec2) -> Vec2 {
        /// In pixels of world for a point of screen.
        const ZOOMED_FAR_IN: f64 = 0.25;
        if self.modifiers.command {
            (at / self.grid_step).round() * self.grid_step
        } else if self.pixel < ZOOMED_FAR_IN {
            (at * 10.0).round() / 10.0
        } else {
            at.round()
        }
    }

    pub fn is_near(&self, handle: Vec2) -> bool {
        self.at.distance(handle) <= self.reach
    }
}

/// What a prefab carries while it is dragged from a list: its name. Take it with
/// `dnd_release_payload`.
pub struct DraggedPrefab(pub String);

/// Every method is optional.
pub trait Feature {
    /// Draws one of this feature's panels. The dock adds no scroll bars.
    fn panel(&mut self, _panel: Panel, _ui: &mut Ui, _cx: &mut Cx) {}

    /// Offered to each feature in turn, whatever `cx.workspace.tool` is, until one returns true.
    /// The feature that takes a press gets the whole drag.
    fn pointer(&mut self, _pointer: &Pointer, _cx: &mut Cx) -> bool {
        false
    }

    /// Widgets in a row beside the tool bar, for a tool of this feature.
    fn tool_options(&mut self, _tool: Tool, _ui: &mut Ui, _cx: &mut Cx) {}

    /// Draws what lies under the colliders.
    fn draw_under(&mut self, _drawing: &mut Drawing, _cx: &Cx) {}

    /// Draws over everything else: handles, and shapes that are being dragged out.
    fn draw(&mut self, _drawing: &mut Drawing, _cx: &Cx) {}

    /// Buttons for the menu that a right click at `at` opens in the viewport. The click has
    /// selected what is there.
    fn context_menu(&mut self, _at: Vec2, _ui: &mut Ui, _cx: &mut Cx) {}

    /// Small widgets at the right of the top bar, laid out from right to left.
    fn top_bar(&mut self, _ui: &mut Ui, _cx: &mut Cx) {}

    /// Commands for the menus, the command search and the keyboard.
    fn entries(&self, _workspace: &Workspace) -> Vec<MenuEntry> {
        Vec::new()
    }

    /// Runs in every frame, at least twice a second. Show dialogs here.
    /// To animate, call `ctx.request_repaint()`, or the window slows down when it is left alone.
    fn tick(&mut self, _ctx: &egui::Context, _cx: &mut Cx) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    View,
    Run,
    Help,
    /// Submenus of View.
    Panels,
    Overlays,
    /// A submenu of Edit.
    Tools,
    /// A submenu of Run.
    Rules,
    /// In no menu: only the command search lists these.
    Lessons,
}

/// A command with a name.
pub struct MenuEntry {
    pub menu: Menu,
    /// Orders a menu. A line parts each ten from the next. Features' entries have 50 unless they
    /// say otherwise.
    pub rank: u8,
    pub title: Message,
    pub command: Command,
    pub shortcut: Option<KeyboardShortcut>,
    /// False while there is nothing for it to do, as for Undo with no edits.
    pub enabled: bool,
    pub checked: bool,
    /// Why what is open does not allow the command. The window fills this in.
    pub refusal: Option<Message>,
}

impl MenuEntry {
    pub fn new(menu: Menu, title: Message, command: impl Into<Command>) -> Self {
        Self {
            menu,
            rank: 50,
            title,
            command: command.into(),
            shortcut: None,
            enabled: true,
            checked: false,
            refusal: None,
        }
    }

    /// If not, it is greyed.
    pub fn can_be_chosen(&self) -> bool {
        self.enabled && self.refusal.is_none()
    }

    /// `Modifiers::COMMAND` is Ctrl, or Cmd on macOS.
    pub fn key(self, modifiers: Modifiers, key: Key) -> Self {
        Self {
            shortcut: Some(KeyboardShortcut::new(modifiers, key)),
            ..self
        }
    }

    pub fn rank(self, rank: u8) -> Self {
        Self { rank, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub fn checked(self, checked: bool) -> Self {
        Self { checked, ..self }
    }
}
