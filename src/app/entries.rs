//! The window's own commands. Features add theirs.

use std::sync::LazyLock;

use egui::{Key, Modifiers};

use super::{Menu, MenuEntry, dock::Layout, names};
use crate::{
    rules::RuleSet,
    text::Language,
    workspace::{
        Aim, Command, Dialog, Overlay, Panel, Preferences, Request, Source, Tool, Topic, Workspace,
        gallery::{self, Exhibit},
    },
};

const NONE: Modifiers = Modifiers::NONE;
const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// What one zoom multiplies the scene's scale by.
const ZOOM_STEP: f64 = 1.4;
/// What "larger" adds to the whole window's scale.
const SCALE_STEP: f32 = 0.125;

pub fn all(workspace: &Workspace, layout: &Layout) -> Vec<MenuEntry> {
    let sections = [
        file(),
        help(&workspace.preferences),
        undo_and_redo(workspace),
        tools(workspace),
        camera(workspace),
        layouts(layout),
        panels(layout),
        overlays(workspace),
        themes(&workspace.preferences),
        window_scales(&workspace.preferences),
        languages(&workspace.preferences),
        transport(workspace),
        rule_sets(workspace),
        lessons(),
    ];
    sections.into_iter().flatten().collect()
}

fn file() -> Vec<MenuEntry> {
    let entry = |title, command: Command| MenuEntry::new(Menu::File, title, command).rank(10);
    let dialog = |dialog| Command::from(Request::Dialog(dialog));
    vec![
        entry(msg!("command-new"), Command::Open(Source::Untitled)).key(COMMAND, Key::N),
        entry(msg!("command-open-project"), dialog(Dialog::OpenProject)).key(COMMAND, Key::O),
        entry(msg!("command-open-file"), dialog(Dialog::OpenFile)).key(COMMAND_SHIFT, Key::O),
        entry(msg!("command-start-page"), Request::StartPage(true).into()).key(NONE, Key::F1),
        entry(msg!("command-quit"), Command::Quit)
            .rank(90)
            .key(COMMAND, Key::Q),
    ]
}

fn help(preferences: &Preferences) -> Vec<MenuEntry> {
    let entry = |title, command: Command| MenuEntry::new(Menu::Help, title, command).rank(10);
    vec![
        entry(
            msg!("command-manual"),
            Command::OpenManual(preferences.language()),
        ),
        entry(
            msg!("command-shortcuts"),
            Request::Dialog(Dialog::Shortcuts).into(),
        ),
        MenuEntry::new(Menu::Help, msg!("command-search"), Request::Search).key(COMMAND, Key::K),
        MenuEntry::new(
            Menu::Help,
            msg!("command-about"),
            Request::Dialog(Dialog::About),
        )
        .rank(90),
    ]
}

fn lessons() -> Vec<MenuEntry> {
    let entry_for = |exhibit: &'static Exhibit| {
        MenuEntry::new(
            Menu::Lessons,
            exhibit.title.clone(),
            Command::Open(Source::Gallery(exhibit)),
        )
    };
    gallery::all().iter().map(entry_for).collect()
}

fn undo_and_redo(workspace: &Workspace) -> Vec<MenuEntry> {
    let entry = |title, command| MenuEntry::new(Menu::Edit, title, command).rank(10);
    vec![
        entry(msg!("command-undo"), Command::Undo)
            .key(COMMAND, Key::Z)
            .enabled(workspace.document.can_undo()),
        entry(msg!("command-redo"), Command::Redo)
            .key(COMMAND_SHIFT, Key::Z)
            .enabled(workspace.document.can_redo()),
    ]
}

fn tools(workspace: &Workspace) -> Vec<MenuEntry> {
    let entry_for = |tool| {
        let name = names::of_tool(tool);
        MenuEntry::new(Menu::Tools, name.title, Command::Tool(tool))
            .key(NONE, name.key)
            .checked(workspace.tool == tool)
    };
    Tool::ALL.map(entry_for).into()
}

fn camera(workspace: &Workspace) -> Vec<MenuEntry> {
    let entry = |title, aim| MenuEntry::new(Menu::View, title, Request::Camera(aim)).rank(10);
    let follows = workspace.follows_selection;
    vec![
        entry(msg!("command-fit"), Aim::Scene).key(NONE, Key::Home),
        entry(msg!("command-fit-selection"), Aim::Selection)
            .key(NONE, Key::F)
            .enabled(!workspace.selection.is_empty()),
        entry(msg!("command-zoom-in"), Aim::Zoom(ZOOM_STEP)).key(NONE, Key::Equals),
        entry(msg!("command-zoom-out"), Aim::Zoom(1.0 / ZOOM_STEP)).key(NONE, Key::Minus),
        MenuEntry::new(
            Menu::View,
            msg!("command-follow"),
            Command::Follow(!follows),
        )
        .rank(10)
        .key(Modifiers::SHIFT, Key::F)
        .checked(follows),
    ]
}

/// The three workspaces, and the parts that fold away in each.
fn layouts(layout: &Layout) -> Vec<MenuEntry> {
    let entry = |title, request: Request| MenuEntry::new(Menu::View, title, request).rank(0);
    let mut entries = Vec::new();
    for (topic, key) in Topic::ALL
        .into_iter()
        .zip([Key::Num1, Key::Num2, Key::Num3])
    {
        let (title, _) = names::of_topic(topic);
        let is_shown = layout.topic == topic;
        entries.push(
            entry(title, Request::Topic(topic))
                .key(COMMAND, key)
                .checked(is_shown),
        );
    }
    entries.extend([
        entry(msg!("command-lists"), Request::ToggleLists)
            .key(COMMAND, Key::B)
            .checked(layout.has_lists()),
        entry(msg!("panel-inspector"), Request::ToggleInspector).key(NONE, Key::I),
    ]);
    entries
}

fn panels(layout: &Layout) -> Vec<MenuEntry> {
    let entry_for = |panel| {
        let (title, _) = names::of_panel(panel);
        MenuEntry::new(Menu::Panels, title, Command::Show(panel)).checked(layout.has(panel))
    };
    let mut entries = Vec::from(Panel::ALL.map(entry_for));
    let reset = MenuEntry::new(
        Menu::Panels,
        msg!("command-reset-layout"),
        Request::ResetLayout,
    );
    entries.push(reset.rank(90));
    entries
}

fn overlays(workspace: &Workspace) -> Vec<MenuEntry> {
    let entry_for = |overlay| {
        let (title, _) = names::of_overlay(overlay);
        let is_on = workspace.shows(overlay);
        MenuEntry::new(Menu::Overlays, title, Command::Overlay(overlay, !is_on)).checked(is_on)
    };
    Overlay::ALL.map(entry_for).into()
}

fn themes(current: &Preferences) -> Vec<MenuEntry> {
    let entry = |title, is_light| {
        let command = current.changed(|preferences| preferences.light = is_light);
        MenuEntry::new(Menu::View, title, command)
            .rank(60)
            .checked(current.light == is_light)
    };
    vec![
        entry(msg!("command-dark"), false),
        entry(msg!("command-light"), true),
    ]
}

fn languages(current: &Preferences) -> Vec<MenuEntry> {
    let entry_for = |language: Language| {
        let title = msg!("window-verbatim", text = language.own_name());
        let is_chinese = language == Language::Chinese;
        let command = current.changed(|preferences| preferences.chinese = Some(is_chinese));
        MenuEntry::new(Menu::View, title, command)
            .rank(70)
            .checked(current.language() == language)
    };
    Language::ALL.map(entry_for).into()
}

fn window_scales(current: &Preferences) -> Vec<MenuEntry> {
    let entry = |title, scale| {
        let command = current.changed(|preferences| preferences.scale = scale);
        MenuEntry::new(Menu::View, title, command).rank(80)
    };
    vec![
        entry(msg!("command-larger"), current.scale + SCALE_STEP).key(COMMAND, Key::Equals),
        entry(msg!("command-smaller"), current.scale - SCALE_STEP).key(COMMAND, Key::Minus),
        entry(msg!("command-usual-size"), 1.0).key(COMMAND, Key::Num0),
    ]
}

fn transport(workspace: &Workspace) -> Vec<MenuEntry> {
    let entry = |title, command| MenuEntry::new(Menu::Run, title, command).rank(10);
    let play_or_pause = if workspace.run.is_playing() {
        entry(msg!("command-pause"), Command::Play(false))
    } else {
        entry(msg!("command-play"), Command::Play(true))
    };
    let frame = workspace.run.playhead();
    vec![
        play_or_pause.key(NONE, Key::Space),
        entry(msg!("command-step"), Command::Step).key(NONE, Key::Period),
        entry(
            msg!("command-step-back"),
            Command::Seek(frame.saturating_sub(1)),
        )
        .key(NONE, Key::Comma)
        .enabled(frame > 0),
        entry(msg!("command-restart"), Command::Restart).key(NONE, Key::F5),
    ]
}

/// The Rules panel has all of them, whatever is open.
fn rule_sets(workspace: &Workspace) -> Vec<MenuEntry> {
    let mut entries = Vec::new();
    for rules in RuleSet::ALL {
        let entry = |title| {
            MenuEntry::new(Menu::Rules, title, Command::Rules(rules))
                .checked(workspace.scene().rules == rules)
        };
        if !rules.is_tutorial {
            entries.push(entry(rules.title()));
        } else if workspace.shows_tutorial_rules() {
            entries.push(entry(msg!("rules-tutorial-entry", rules = rules.title())).rank(60));
        }
    }
    entries
}

impl Preferences {
    pub(super) fn language(&self) -> Language {
        static OF_SYSTEM: LazyLock<Language> = LazyLock::new(Language::of_system);
        match self.chinese {
            Some(true) => Language::Chinese,
            Some(false) => Language::English,
            None => *OF_SYSTEM,
        }
    }
}
