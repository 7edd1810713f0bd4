//! The list of breakpoints, and choosing whose callbacks are meant.

use egui::{ScrollArea, Ui};

use crate::{
    app::{Cx, icons, widgets},
    rules::{Callback, Group},
    timeline::{Breakpoint, Subject},
    view::short_name,
    workspace::{Workspace, history::Command},
};

fn of_selection(workspace: &Workspace) -> Option<Subject> {
    let path = |node: &_| workspace.frame().node(*node).path.to_string();
    match &workspace.selected_nodes()[..] {
        [] => None,
        [one] => Some(Subject::Node(path(one))),
        [.., a, b] => Some(Subject::Pair([path(a), path(b)])),
    }
}

/// Offers everything, what is selected, and each group.
pub fn subject_menu(ui: &mut Ui, id: impl std::hash::Hash, subject: &mut Subject, cx: &Cx) {
    let matrix = &cx.workspace.scene().matrix;
    let title = |subject: &Subject| match subject {
        Subject::Any => tr!("subject-any"),
        Subject::Node(path) => short_name(path).to_owned(),
        Subject::Pair([a, b]) => format!("{} · {}", short_name(a), short_name(b)),
        Subject::Group(group) => tr!("subject-group", group = matrix.label(*group)),
    };
    let mut all: Vec<_> = [Subject::Any]
        .into_iter()
        .chain(of_selection(cx.workspace))
        .chain(
            matrix
                .named()
                .map(|(row, _)| Subject::Group(Group::of_row(row))),
        )
        .collect();
    if !all.contains(subject) {
        all.push(subject.clone());
    }
    widgets::choice(
        ui,
        id,
        subject,
        all.into_iter().map(|it| (it.clone(), title(&it))),
    )
    .on_hover_text(tr!("subject-tip"));
}

pub fn show(ui: &mut Ui, cx: &mut Cx) {
    let (workspace, breakpoints) = (cx.workspace, &cx.workspace.run.breakpoints);
    let (mut all, subject) = (
        breakpoints.all.clone(),
        of_selection(workspace).unwrap_or_default(),
    );
    ui.horizontal(|ui| {
        let probe = workspace
            .scene()
            .probes
            .first()
            .map(|probe| Breakpoint::Probe(probe.name.clone()));
        let offers = [
            (
                tr!("breakpoint-callback"),
                Some(Breakpoint::Callback(Callback::Begin, subject.clone())),
            ),
            (
                tr!("breakpoint-impulse"),
                Some(Breakpoint::Impulse(100.0, subject)),
            ),
            (tr!("breakpoint-probe"), probe),
            (tr!("breakpoint-finding"), Some(Breakpoint::Finding)),
        ];
        for (title, offer) in offers {
            let button = ui
                .add_enabled(
                    offer.is_some(),
                    egui::Button::new(format!("{} {title}", icons::PLUS)),
                )
                .on_hover_text(tr!("breakpoint-add-tip"));
            all.extend(
                offer
                    .filter(|_| button.clicked())
                    .map(|offer| (offer, true)),
            );
        }
    });
    if all.is_empty() {
        widgets::hint(ui, tr!("breakpoint-empty"));
    }
    let mut index = 0;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        all.retain_mut(|(breakpoint, is_on)| {
            index += 1;
            let row = |ui: &mut Ui| {
                ui.checkbox(is_on, "");
                fields(ui, breakpoint, cx);
                if breakpoints.reached == Some(index - 1) {
                    widgets::pill(ui, tr!("breakpoint-reached"), cx.palette.note);
                }
                !widgets::icon_button(ui, icons::X, tr!("list-remove")).clicked()
            };
            ui.push_id(index, |ui| ui.horizontal(row).inner).inner
        });
    });
    if all != breakpoints.all {
        cx.send(Command::SetBreakpoints(all));
    }
}

fn fields(ui: &mut Ui, breakpoint: &mut Breakpoint, cx: &Cx) {
    let scene = cx.workspace.scene();
    match breakpoint {
        Breakpoint::Callback(callback, subject) => {
            widgets::choice(
                ui,
                "callback",
                callback,
                Callback::ALL.map(|it| (it, it.name_under(scene.rules).to_owned())),
            );
            subject_menu(ui, "subject", subject, cx);
        }
        Breakpoint::Impulse(least, subject) => {
            ui.label(tr!("handler-impulse"));
            widgets::amount(ui, least, 1.0);
            subject_menu(ui, "subject", subject, cx);
        }
        Breakpoint::Probe(name) => {
            ui.label(tr!("breakpoint-answer-changes"));
            widgets::choice(
                ui,
                "probe",
                name,
                scene
                    .probes
                    .iter()
                    .map(|probe| (probe.name.clone(), probe.name.clone())),
            );
        }
        Breakpoint::Finding => _ = ui.label(tr!("breakpoint-new-finding")),
    }
}
