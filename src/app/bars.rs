//! The bar at the top, with the menus and the transport, and the status bar.

use egui::{
    Align, Button, Context, CursorIcon, Frame, Label, Layout, Margin, RichText, SelectableLabel,
    TopBottomPanel, Ui,
};

use super::{Cx, Features, Menu, MenuEntry, icons, menus, names, unless_refused, widgets};
use crate::{
    geometry::Vec2,
    physics::BodyKind,
    workspace::{Ability, Command, Dialog, Panel, Request, Tool, Topic, Workspace},
};

const SPEEDS: [f64; 7] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const BUTTON_SIZE: f32 = 26.0;
const STATUS_BAR_HEIGHT: f32 = 23.0;

/// The start page has no topic, and then the bar has nothing about the open scene.
pub fn top(
    ctx: &Context,
    entries: &[MenuEntry],
    features: &mut Features,
    topic: Option<Topic>,
    cx: &mut Cx,
) {
    let is_on_start_page = topic.is_none();
    let bar = TopBottomPanel::top("top bar").frame(background(Margin::symmetric(8, 5), cx));
    let content = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        start_page_button(ui, is_on_start_page, cx);
        menus::bar(ui, entries, cx);
        if let Some(topic) = topic {
            ui.add_space(10.0);
            topic_buttons(ui, topic, cx);
            ui.add_space(10.0);
            transport(ui, cx);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            search_button(ui, cx);
            if !is_on_start_page {
                rules_menu(ui, entries, cx);
                for feature in features.all() {
                    feature.top_bar(ui, cx);
                }
                notices_badge(ui, cx);
            }
        });
    };
    bar.show(ctx, |ui| {
        ui.spacing_mut().interact_size.y = BUTTON_SIZE;
        egui::menu::bar(ui, content);
    });
}

fn background(margin: Margin, cx: &Cx) -> Frame {
    Frame::new()
        .fill(cx.palette.chrome.into())
        .inner_margin(margin)
}

fn start_page_button(ui: &mut Ui, is_on_start_page: bool, cx: &mut Cx) {
    let title = tr!("command-start-page");
    let button = widgets::bare_icon(
        ui,
        icons::SQUARES_FOUR,
        &title,
        is_on_start_page,
        BUTTON_SIZE,
    );
    if button.on_hover_text(title).clicked() {
        cx.send(Request::StartPage(!is_on_start_page));
    }
}

fn search_button(ui: &mut Ui, cx: &mut Cx) {
    if widgets::icon_button(ui, icons::MAGNIFYING_GLASS, tr!("command-search")).clicked() {
        cx.send(Request::Search);
    }
}

fn topic_buttons(ui: &mut Ui, shown: Topic, cx: &mut Cx) {
    let plate = Frame::new().fill(cx.palette.panel.into()).corner_radius(6);
    plate.show(ui, |ui| {
        for topic in Topic::ALL {
            let (title, question) = names::of_topic(topic);
            let button = SelectableLabel::new(topic == shown, widgets::strong(title.to_string()));
            if ui.add(button).on_hover_text(question.to_string()).clicked() {
                cx.send(Request::Topic(topic));
            }
        }
    });
}

fn transport(ui: &mut Ui, cx: &mut Cx) {
    let run = &cx.workspace.run;
    let mut button = |icon: &str, title: String, key: &str, command: Command| {
        let stands_out = matches!(command, Command::Play(_));
        let refusal = cx.workspace.allows_command(&command).err();
        let response = unless_refused(ui, refusal.as_ref(), |ui| {
            widgets::bare_icon(ui, icon, &title, stands_out, BUTTON_SIZE)
        });
        if response
            .on_hover_text(format!("{title}   ( {key} )"))
            .clicked()
        {
            cx.send(command);
        }
    };
    let step_back = Command::Seek(run.playhead().saturating_sub(1));
    button(
        icons::ARROW_COUNTER_CLOCKWISE,
        tr!("command-restart"),
        "F5",
        Command::Restart,
    );
    button(icons::SKIP_BACK, tr!("command-step-back"), ",", step_back);
    if run.is_playing() {
        button(
            icons::PAUSE,
            tr!("command-pause"),
            "Space",
            Command::Play(false),
        );
    } else {
        button(
            icons::PLAY,
            tr!("command-play"),
            "Space",
            Command::Play(true),
        );
    }
    button(icons::SKIP_FORWARD, tr!("command-step"), ".", Command::Step);

    ui.add_space(4.0);
    speed_menu(ui, cx);
    ui.add_space(6.0);
    ui.label(tr!("bar-frame", frame = run.playhead()));
    if let Some(real_speed) = run.real_speed_if_behind() {
        ui.add_space(8.0);
        let text = tr!("bar-behind", speed = format!("{real_speed:.2}"));
        widgets::pill(ui, text, cx.palette.warning).on_hover_text(tr!("bar-behind-tip"));
    }
}

fn speed_menu(ui: &mut Ui, cx: &mut Cx) {
    let current = cx.workspace.run.speed();
    let refusal = cx.workspace.allows_command(&Command::Speed(current)).err();
    let choices = |ui: &mut Ui| {
        for speed in SPEEDS {
            if ui
                .selectable_label(speed == current, format!("{speed}×"))
                .clicked()
            {
                cx.send(Command::Speed(speed));
                ui.close_menu();
            }
        }
    };
    let button = unless_refused(ui, refusal.as_ref(), |ui| {
        ui.menu_button(format!("{current}×"), choices).response
    });
    button.on_hover_text(tr!("bar-speed-tip"));
}

fn rules_menu(ui: &mut Ui, entries: &[MenuEntry], cx: &mut Cx) {
    let rules = match cx.workspace.frame().rules().release.version {
        Some([major, minor, patch]) => format!("Creator {major}.{minor}.{patch}"),
        None => cx.workspace.scene().rules.title().to_string(),
    };
    let title = format!("{rules}  {}", icons::CARET_DOWN);
    let menu = ui.menu_button(title, |ui| {
        menus::items(ui, Menu::Rules, entries, cx);
        if cx.workspace.shows_tutorial_rules() {
            widgets::hint(ui, tr!("rules-tutorial-what"));
        }
        ui.separator();
        if ui.button(tr!("bar-rules-differences")).clicked() {
            cx.send(Command::Show(Panel::Rules));
            ui.close_menu();
        }
    });
    menu.response.on_hover_text(tr!("bar-rules-tip"));
    if cx.workspace.scene().rules.is_tutorial {
        widgets::pill(ui, tr!("bar-rules-unreal"), cx.palette.warning)
            .on_hover_text(tr!("rules-tutorial-what"));
    }
}

fn notices_badge(ui: &mut Ui, cx: &mut Cx) {
    let count = cx.workspace.notices.len();
    if count == 0 {
        return;
    }
    let text = format!("{} {}", icons::WARNING, tr!("bar-notices", count = count));
    let pill = widgets::pill(ui, text, cx.palette.warning)
        .on_hover_text(tr!("bar-notices-tip"))
        .on_hover_cursor(CursorIcon::PointingHand);
    if pill.clicked() {
        cx.send(Request::Dialog(Dialog::Notices));
    }
}

/// From the right: the counts of bodies, where the pointer is in the world, and the tool's hint.
pub fn status(ctx: &Context, pointer: Option<Vec2>, cx: &mut Cx) {
    let weak = cx.palette.weak;
    let small = |text: String| RichText::new(text).size(11.5).color(weak);
    let bar = TopBottomPanel::bottom("status bar")
        .frame(background(Margin::symmetric(10, 1), cx))
        .exact_height(STATUS_BAR_HEIGHT);
    bar.show(ctx, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 18.0;
            let counts = Button::new(small(body_counts(cx.workspace))).frame(false);
            if ui
                .add(counts)
                .on_hover_text(tr!("bar-census-tip"))
                .clicked()
            {
                cx.send(Command::Show(Panel::StepTimes));
            }
            if let Some(at) = pointer {
                // Adding zero turns -0 into 0.
                ui.label(small(format!("x {:.0}   y {:.0}", at.x + 0.0, at.y + 0.0)));
            }
            // The hint has the room that is left.
            let mut hint = names::of_tool(cx.workspace.tool).hint;
            if cx.workspace.tool == Tool::Select && cx.workspace.allows(Ability::Act).is_err() {
                hint = msg!("tool-select-only-hint");
            }
            let hint = small(hint.to_string());
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(hint).truncate());
            });
        });
    });
}

fn body_counts(workspace: &Workspace) -> String {
    let frame = workspace.frame();
    let mut bodies = 0_usize;
    let mut awake = 0_usize;
    for (_, body) in frame.bodies() {
        if !body.is_enabled() {
            continue;
        }
        bodies += 1;
        if body.is_awake() && body.kind() != BodyKind::Static {
            awake += 1;
        }
    }
    tr!(
        "bar-census",
        bodies = bodies,
        awake = awake,
        contacts = frame.touches().count()
    )
}
