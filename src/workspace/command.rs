//! Everything that the user can ask for, and the one place where it is done.

use super::{
    Event, Item, Overlay, Panel, Preferences, Request, Source, Tool, Version, Workspace, attaching,
    code, collisions, editing, findings, history, scripting, viewing,
};
use crate::{
    frame::Action,
    message::Message,
    rules::RuleSet,
    scene::{Applied, Edit},
    text::Language,
};

#[derive(Clone, Debug)]
pub enum Command {
    Open(Source),
    CancelOpening,
    Quit,
    /// Edits up to the next `EndGesture` are undone together.
    Edit(Edit),
    /// The window sends this when no button is down and nothing is being typed.
    EndGesture,
    Undo,
    Redo,
    Rules(RuleSet),
    Play(bool),
    Step,
    Seek(u32),
    Restart,
    /// Stops making the run that is to replace the one on show, or takes that back.
    CancelRerun,
    ContinueRerun,
    Speed(f64),
    /// Changes the running scene, not the document.
    Act(Action),
    Select(Vec<Item>),
    ToggleSelected(Item),
    Hover(Vec<Item>),
    Follow(bool),
    Tool(Tool),
    Show(Panel),
    Overlay(Overlay, bool),
    Prefer(Box<Preferences>),
    Toast(Message),
    /// In the browser.
    OpenManual(Language),
    Request(Request),
    Attaching(attaching::Command),
    Code(code::Command),
    Collisions(collisions::Command),
    Editing(editing::Command),
    Findings(findings::Command),
    History(history::Command),
    Scripting(scripting::Command),
    Viewing(viewing::Command),
}

macro_rules! commands_from {
    ($($variant:ident($source:ty)),*) => {$(
        impl From<$source> for Command {
            fn from(inner: $source) -> Self {
                Self::$variant(inner)
            }
        }
    )*};
}
commands_from!(
    Edit(Edit),
    Request(Request),
    Attaching(attaching::Command),
    Code(code::Command),
    Collisions(collisions::Command),
    Editing(editing::Command),
    Findings(findings::Command),
    History(history::Command),
    Scripting(scripting::Command),
    Viewing(viewing::Command)
);

impl Workspace {
    pub fn apply(&mut self, command: Command) {
        if let Err(why) = self.allows_command(&command) {
            self.toast(why);
            return;
        }
        // These come in every frame of the window, and change nothing that is worked out.
        if !matches!(
            command,
            Command::Hover(_) | Command::EndGesture | Command::Request(_)
        ) {
            self.revision += 1;
        }
        match command {
            Command::Open(_) | Command::Quit => {
                if let Some(command) = editing::before_leaving(self, command) {
                    self.leave(command);
                }
            }
            Command::CancelOpening => self.opening = None,
            Command::Edit(edit) => self.edit_and_select(&edit),
            Command::EndGesture => self.document.end_gesture(),
            Command::Undo => {
                self.document.undo();
                self.follow_document(None);
            }
            Command::Redo => {
                self.document.redo();
                self.follow_document(None);
            }
            Command::Rules(rules) => self.edit_and_select(&Edit::SetRules(rules)),
            Command::Play(is_playing) => self.run.play(is_playing),
            Command::Step => self.run.step(),
            Command::Seek(frame) => self.run.seek(frame),
            Command::Restart if self.run.attached().is_some() => self.run.reload_page(),
            Command::Restart => self.restart(),
            Command::CancelRerun => self.cancel_rerun(),
            Command::ContinueRerun => self.run.go_on_with_coming(),
            Command::Speed(speed) => self.run.set_speed(speed),
            Command::Act(action) => self.run.act(action),
            Command::Select(items) => self.selection = items,
            Command::ToggleSelected(item) => self.toggle_selected(item),
            Command::Hover(items) => self.hovered = items,
            Command::Follow(follows) => self.follow_selection(follows),
            Command::Tool(tool) => self.take_tool(tool),
            Command::Show(panel) => self.request(Request::Panel(panel)),
            Command::Overlay(overlay, is_on) => self.switch_overlay(overlay, is_on),
            Command::Prefer(preferences) => self.prefer(preferences.within_limits()),
            Command::Toast(message) => self.toast(message),
            Command::OpenManual(language) => self.open_manual(language),
            Command::Request(request) => self.request(request),
            Command::Attaching(command) => attaching::apply(self, command),
            Command::Code(command) => code::apply(self, command),
            Command::Collisions(command) => collisions::apply(self, command),
            Command::Editing(command) => editing::apply(self, command),
            Command::Findings(command) => findings::apply(self, command),
            Command::History(command) => history::apply(self, command),
            Command::Scripting(command) => scripting::apply(self, command),
            Command::Viewing(command) => viewing::apply(self, command),
        }
        self.finish_rerun_if_patient();
    }

    /// Whatever nodes the edit creates are selected, once they are on show.
    fn edit_and_select(&mut self, edit: &Edit) {
        let Some(applied) = self.edit(edit) else {
            return;
        };
        if applied.created.is_empty() {
            return;
        }
        self.selection.clear();
        if self.run.coming().is_none() {
            self.select_created(&applied.created);
        }
    }

    fn follow_selection(&mut self, follows: bool) {
        self.follows_selection = follows;
        if follows {
            self.viewing.follows_game_camera = false;
        }
    }

    fn switch_overlay(&mut self, overlay: Overlay, is_on: bool) {
        if is_on {
            self.preferences.overlays.insert(overlay);
        } else {
            self.preferences.overlays.remove(&overlay);
        }
    }

    /// The document is what frame 0 shows, so that is where it is edited.
    fn take_tool(&mut self, tool: Tool) {
        self.tool = tool;
        match tool {
            Tool::Move | Tool::DrawBox | Tool::DrawCircle | Tool::DrawPolygon => self.run.seek(0),
            Tool::Play => {
                self.run.play(true);
                // Even if there is no camera yet: the game may load a scene that has one.
                self.viewing.follows_game_camera = !self.follows_selection;
            }
            Tool::Ray | Tool::Box | Tool::Point => self.request(Request::Panel(Panel::Queries)),
            Tool::Select | Tool::Grab | Tool::Spawn => {}
        }
    }

    fn prefer(&mut self, preferences: Preferences) {
        let before = std::mem::replace(&mut self.preferences, preferences);
        self.run.set_memory_cap(self.preferences.memory_cap());
        // No scripts run in a recording, whichever way that is set.
        if before.scripts != self.preferences.scripts && self.history.recording.is_none() {
            self.restart();
        }
    }

    /// Does an `Open` or a `Quit` without asking about unsaved work.
    pub(super) fn leave(&mut self, command: Command) {
        match command {
            Command::Open(source) => self.begin_opening(source),
            _ => self.request(Request::Close),
        }
    }

    /// Changes the document and has the run follow. An edit that can't be made is explained in a
    /// toast.
    pub(super) fn edit(&mut self, edit: &Edit) -> Option<Applied> {
        let mut scene = self.scene().clone();
        let applied = match edit.apply(&mut scene) {
            Ok(applied) => applied,
            Err(why) => {
                self.toast(why);
                return None;
            }
        };
        let version = self.document.present().after_edit(scene);
        if !self.try_change_to(version, Some(&applied)) {
            return None;
        }
        Some(applied)
    }

    pub(super) fn change_to(&mut self, version: Version) {
        self.try_change_to(version, None);
    }

    /// False, with a toast, if what is open can't be changed so.
    fn try_change_to(&mut self, version: Version, applied: Option<&Applied>) -> bool {
        if let Err(why) = self.allows_version(&version) {
            self.toast(why);
            return false;
        }
        self.document.change_to(version);
        self.follow_document(applied);
        true
    }

    /// Brings the run and the selection in line with the document, after any change to it. `applied`
    /// says what has become of the nodes, if the change was an edit.
    pub(super) fn follow_document(&mut self, applied: Option<&Applied>) {
        let before = self.run.scene().clone();
        let runs_again = self
            .run
            .follow(self.document.present().clone(), self.setup());
        if runs_again {
            match applied {
                Some(applied) => self.edits_since_run.add(applied),
                None => {
                    let matched = Applied::between(&before.nodes, &self.scene().nodes);
                    self.edits_since_run.add(&matched);
                }
            }
        }
        let probes = self.scene().probes.len();
        self.selection
            .retain(|item| !matches!(item, Item::Probe(index) if *index >= probes));
        self.hovered.clear();
        self.announce(Event::Edited);
        self.finish_rerun_if_patient();
    }

    pub(super) fn restart(&mut self) {
        // A running game goes on. Only the user's own command reloads its page.
        if self.run.attached().is_some() {
            self.run.take_on(self.document.present().clone());
            return;
        }
        // A recording has no game code to run again. Its start is the one that it stored.
        if self.run.capture().is_some() {
            self.run.seek(0);
            return;
        }
        if self.history.recording.is_some() {
            self.reopen_recording();
            return;
        }
        let version = self.document.present().clone();
        let (plan, goal) = self.way_in();
        self.rerun(|run, setup| run.restart(version, setup, plan, goal));
    }
}
