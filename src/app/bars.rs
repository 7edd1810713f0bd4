//! The bar at the top, with the menus and the transport, and the status bar.

use egui::{Align, Context, Frame, Layout, Margin, RichText, TopBottomPanel, Ui};

use super::{Cx, Features, Menu, MenuEntry, icons, menus, names, widgets};
use crate::{
    geometry::Vec2,
    workspace::{Command, Dialog, Panel, Request, Topic},
};

const SPEEDS: [f64; 7] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

/// Gives the index of the entry that was chosen. The start page has no topic.
pub fn top(
    ctx: &Context,
    entries: &[MenuEntry],
    features: &mut Features,
    topic: Option<Topic>,
    cx: &mut Cx,
) -> Option<usize> {
    let on_start_page = topic.is_none();
    let frame = Frame::new()
        .fill(cx.palette.chrome.into())
        .inner_margin(Margin::symmetric(8, 5));
    let bar = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        if widgets::bare_icon(
            ui,
            icons::SQUARES_FOUR,
            &tr!("command-start-page"),
            on_start_page,
            26.0,
        )
        .on_hover_text(tr!("command-start-page"))
        .clicked()
        {
            cx.send(Request::StartPage(!on_start_page));
        }
        let mut chosen = menus::bar(ui, entries);
        if let Some(topic) = topic {
            ui.add_space(10.0);
            topics(ui, topic, cx);
            ui.add_space(10.0);
            transport(ui, cx);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            if widgets::icon_button(ui, icons::MAGNIFYING_GLASS, tr!("command-search")).clicked() {
                cx.send(Request::Search);
            }
            if !on_start_page {
                chosen = chosen.or(rules(ui, entries, cx));
                features
                    .all()
                    .into_iter()
                    .for_each(|feature| feature.top_bar(ui, cx));
                notices(ui, cx);
            }
        });
        chosen
    };
    let top = TopBottomPanel::top("top bar").frame(frame);
    top.show(ctx, |ui| {
        ui.spacing_mut().interact_size.y = 26.0;
        egui::menu::bar(ui, bar).inner
    })
    .inner
}

fn topics(ui: &mut Ui, shown: Topic, cx: &mut Cx) {
    Frame::new()
        .fill(cx.palette.panel.into())
        .corner_radius(6)
        .show(ui, |ui| {
            for topic in Topic::ALL {
                let (title, question) = names::of_topic(topic);
                let button = ui.add(egui::SelectableLabel::new(
                    topic == shown,
                    widgets::strong(title.to_string()),
                ));
                if button.on_hover_text(question.to_string()).clicked() {
                    cx.send(Request::Topic(topic));
                }
            }
        });
}

fn transport(ui: &mut Ui, cx: &mut Cx) {
    let run = &cx.workspace.run;
    let (frame, is_playing) = (run.playhead(), run.is_playing());
    let (icon, title) = if is_playing {
        (icons::PAUSE, tr!("command-pause"))
    } else {
        (icons::PLAY, tr!("command-play"))
    };
    for (icon, title, key, command) in [
        (
            icons::ARROW_COUNTER_CLOCKWISE,
            tr!("command-restart"),
            "F5",
            Command::Restart,
        ),
        (
            icons::SKIP_BACK,
            tr!("command-step-back"),
            ",",
            Command::Seek(frame.saturating_sub(1)),
        ),
        (icon, title, "Space", Command::Play(!is_playing)),
        (icons::SKIP_FORWARD, tr!("command-step"), ".", Command::Step),
    ] {
        let is_main = matches!(command, Command::Play(_));
        if widgets::bare_icon(ui, icon, &title, is_main, 26.0)
            .on_hover_text(format!("{title}   ( {key} )"))
            .clicked()
        {
            cx.send(command);
        }
    }
    ui.add_space(4.0);
    let speeds = ui.menu_button(format!("{}×", run.speed()), |ui| {
        for speed in SPEEDS {
            if ui
                .selectable_label(speed == run.speed(), format!("{speed}×"))
                .clicked()
            {
                cx.send(Command::Speed(speed));
                ui.close_menu();
            }
        }
    });
    speeds.response.on_hover_text(tr!("bar-speed-tip"));
    ui.add_space(6.0);
    ui.label(tr!("bar-frame", frame = frame));
    if let Some(real) = run.real_speed_if_behind() {
        ui.add_space(8.0);
        let text = tr!("bar-behind", speed = format!("{real:.2}"));
        widgets::pill(ui, text, cx.palette.warning).on_hover_text(tr!("bar-behind-tip"));
    }
}

fn rules(ui: &mut Ui, entries: &[MenuEntry], cx: &mut Cx) -> Option<usize> {
    let title = format!(
        "{}  {}",
        cx.workspace.scene().rules.title(),
        icons::CARET_DOWN
    );
    let menu = ui.menu_button(title, |ui| {
        let chosen = menus::items(ui, Menu::Rules, entries);
        ui.separator();
        if ui.button(tr!("bar-rules-differences")).clicked() {
            cx.send(Command::Show(Panel::Rules));
            ui.close_menu();
        }
        chosen
    });
    menu.response.on_hover_text(tr!("bar-rules-tip"));
    menu.inner.flatten()
}

fn notices(ui: &mut Ui, cx: &mut Cx) {
    let count = cx.workspace.notices.len();
    if count > 0 {
        let pill = widgets::pill(
            ui,
            format!("{} {}", icons::WARNING, tr!("bar-notices", count = count)),
            cx.palette.warning,
        );
        if pill
            .on_hover_text(tr!("bar-notices-tip"))
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .clicked()
        {
            cx.send(Request::Dialog(Dialog::Notices));
        }
    }
}

pub fn status(ctx: &Context, pointer: Option<Vec2>, cx: &mut Cx) {
    let background = Frame::new()
        .fill(cx.palette.chrome.into())
        .inner_margin(Margin::symmetric(10, 1));
    let small = |text: String| RichText::new(text).size(11.5).color(cx.palette.weak);
    let frame = cx.workspace.frame();
    let bodies = || {
        frame
            .bodies()
            .map(|(_, body)| body)
            .filter(|body| body.is_enabled())
    };
    let awake = bodies()
        .filter(|body| body.is_awake() && body.kind() != crate::physics::BodyKind::Static)
        .count();
    let (bodies, contacts) = (bodies().count(), frame.touches().count());
    let counts = small(tr!(
        "bar-census",
        bodies = bodies,
        awake = awake,
        contacts = contacts
    ));
    let place = pointer.map(|at| small(format!("x {:.0}   y {:.0}", at.x + 0.0, at.y + 0.0)));
    let hint = small(names::of_tool(cx.workspace.tool).hint.to_string());
    TopBottomPanel::bottom("status bar")
        .frame(background)
        .exact_height(23.0)
        .show(ctx, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 18.0;
                if ui
                    .add(egui::Button::new(counts).frame(false))
                    .on_hover_text(tr!("bar-census-tip"))
                    .clicked()
                {
                    cx.send(Command::Show(Panel::StepTimes));
                }
                if let Some(place) = place {
                    ui.label(place);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(hint).truncate())
                });
            });
        });
}
