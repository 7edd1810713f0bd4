//! The window's own commands. Features add theirs.

use egui::{Key, Modifiers};

use super::{Menu, MenuEntry, dock::Layout, names};
use crate::{
    rules::RuleSet,
    text::Language,
    workspace::{
        Aim, Command, Dialog, Overlay, Panel, Preferences, Request, Source, Tool, Topic, Workspace,
    },
};

const NONE: Modifiers = Modifiers::NONE;
const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

pub fn all(workspace: &Workspace, layout: &Layout) -> Vec<MenuEntry> {
    let mut entries = file_and_help();
    entries.extend(edit(workspace));
    entries.extend(view(workspace, layout));
    entries.extend(looks(&workspace.preferences));
    entries.extend(run(workspace));
    entries
}

fn file_and_help() -> Vec<MenuEntry> {
    let file =
        |rank, title, command: Command| MenuEntry::new(Menu::File, title, command).rank(rank);
    let dialog = |dialog| Command::from(Request::Dialog(dialog));
    vec![
        file(10, msg!("command-new"), Command::Open(Source::Untitled)).key(COMMAND, Key::N),
        file(
            11,
            msg!("command-open-project"),
            dialog(Dialog::OpenProject),
        )
        .key(COMMAND, Key::O),
        file(12, msg!("command-open-file"), dialog(Dialog::OpenFile)).key(COMMAND_SHIFT, Key::O),
        file(
            13,
            msg!("command-start-page"),
            Request::StartPage(true).into(),
        )
        .key(NONE, Key::F1),
        file(90, msg!("command-quit"), Command::Quit).key(COMMAND, Key::Q),
        MenuEntry::new(Menu::Help, msg!("command-search"), Request::Search).key(COMMAND, Key::K),
        MenuEntry::new(Menu::Help, msg!("command-about"), dialog(Dialog::About)).rank(90),
    ]
}

fn edit(workspace: &Workspace) -> Vec<MenuEntry> {
    let edit = |title, command| MenuEntry::new(Menu::Edit, title, command).rank(10);
    let mut entries = vec![
        edit(msg!("command-undo"), Command::Undo)
            .key(COMMAND, Key::Z)
            .enabled(workspace.document.can_undo()),
        edit(msg!("command-redo"), Command::Redo)
            .key(COMMAND_SHIFT, Key::Z)
            .enabled(workspace.document.can_redo()),
    ];
    entries.extend(Tool::ALL.map(|tool| {
        let name = names::of_tool(tool);
        MenuEntry::new(Menu::Tools, name.title, Command::Tool(tool))
            .key(NONE, name.key)
            .checked(workspace.tool == tool)
    }));
    entries
}

fn view(workspace: &Workspace, layout: &Layout) -> Vec<MenuEntry> {
    let camera = |title, aim| MenuEntry::new(Menu::View, title, Request::Camera(aim)).rank(10);
    let has_selection = !workspace.selection.is_empty();
    let mut entries = vec![
        camera(msg!("command-fit"), Aim::Scene).key(NONE, Key::Home),
        camera(msg!("command-fit-selection"), Aim::Selection)
            .key(NONE, Key::F)
            .enabled(has_selection),
        camera(msg!("command-zoom-in"), Aim::Zoom(1.4)).key(NONE, Key::Equals),
        camera(msg!("command-zoom-out"), Aim::Zoom(1.0 / 1.4)).key(NONE, Key::Minus),
        MenuEntry::new(
            Menu::View,
            msg!("command-follow"),
            Command::Follow(!workspace.follows_selection),
        )
        .rank(10)
        .key(Modifiers::SHIFT, Key::F)
        .checked(workspace.follows_selection),
        MenuEntry::new(
            Menu::Panels,
            msg!("command-reset-layout"),
            Request::ResetLayout,
        )
        .rank(90),
    ];
    for (topic, key) in Topic::ALL
        .into_iter()
        .zip([Key::Num1, Key::Num2, Key::Num3])
    {
        let entry = MenuEntry::new(Menu::View, names::of_topic(topic).0, Request::Topic(topic));
        entries.push(
            entry
                .rank(0)
                .key(COMMAND, key)
                .checked(layout.topic == topic),
        );
    }
    entries.extend([
        MenuEntry::new(Menu::View, msg!("command-lists"), Request::ToggleLists)
            .rank(1)
            .key(COMMAND, Key::B)
            .checked(layout.has_lists()),
        MenuEntry::new(
            Menu::View,
            msg!("panel-inspector"),
            Request::ToggleInspector,
        )
        .rank(1)
        .key(NONE, Key::I),
    ]);
    entries.extend(Panel::ALL.map(|panel| {
        let title = names::of_panel(panel).0;
        MenuEntry::new(Menu::Panels, title, Command::Show(panel)).checked(layout.has(panel))
    }));
    entries.extend(Overlay::ALL.map(|overlay| {
        let is_on = workspace.shows(overlay);
        MenuEntry::new(
            Menu::Overlays,
            names::of_overlay(overlay).0,
            Command::Overlay(overlay, !is_on),
        )
        .checked(is_on)
    }));
    entries
}

fn looks(now: &Preferences) -> Vec<MenuEntry> {
    let entry = |rank, title, change: &dyn Fn(&mut Preferences)| {
        MenuEntry::new(Menu::View, title, now.changed(change)).rank(rank)
    };
    let scale = |title, scale: f32| entry(80, title, &|it| it.scale = scale);
    let language = |title, language| {
        entry(70, title, &|it| {
            it.chinese = Some(language == Language::Chinese)
        })
        .checked(now.language() == language)
    };
    let mut entries = vec![
        entry(60, msg!("command-dark"), &|it| it.light = false).checked(!now.light),
        entry(60, msg!("command-light"), &|it| it.light = true).checked(now.light),
        scale(msg!("command-larger"), now.scale + 0.125).key(COMMAND, Key::Equals),
        scale(msg!("command-smaller"), now.scale - 0.125).key(COMMAND, Key::Minus),
        scale(msg!("command-usual-size"), 1.0).key(COMMAND, Key::Num0),
    ];
    entries.extend(
        Language::ALL.map(|each| language(msg!("window-verbatim", text = each.own_name()), each)),
    );
    entries
}

fn run(workspace: &Workspace) -> Vec<MenuEntry> {
    let run = |title, command| MenuEntry::new(Menu::Run, title, command).rank(10);
    let (is_playing, frame) = (workspace.run.is_playing(), workspace.run.playhead());
    let play = if is_playing {
        msg!("command-pause")
    } else {
        msg!("command-play")
    };
    let mut entries = vec![
        run(play, Command::Play(!is_playing)).key(NONE, Key::Space),
        run(msg!("command-step"), Command::Step).key(NONE, Key::Period),
        run(
            msg!("command-step-back"),
            Command::Seek(frame.saturating_sub(1)),
        )
        .key(NONE, Key::Comma)
        .enabled(frame > 0),
        run(msg!("command-restart"), Command::Restart).key(NONE, Key::F5),
    ];
    entries.extend(RuleSet::ALL.map(|rules| {
        MenuEntry::new(Menu::Rules, rules.title(), Command::Rules(rules))
            .checked(workspace.scene().rules == rules)
    }));
    entries
}

impl Preferences {
    pub(super) fn language(&self) -> Language {
        static OF_SYSTEM: std::sync::LazyLock<Language> =
            std::sync::LazyLock::new(Language::of_system);
        match self.chinese {
            Some(true) => Language::Chinese,
            Some(false) => Language::English,
            None => *OF_SYSTEM,
        }
    }
}
