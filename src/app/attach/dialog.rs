//! The dialog that asks where the game is.

use std::{path::PathBuf, sync::Arc};

use egui::{Context, Key, TextEdit, Ui};

use crate::{
    app::{Cx, widgets},
    attach::{Options, PLUGIN_FILE_NAME, Target},
    creator::Project,
    message::Message,
    workspace::{Command, Source},
};

#[derive(Default)]
pub struct AttachDialog {
    is_open: bool,
    /// An address or a folder. It is kept for the next time.
    text: String,
    leaves_project_out: bool,
    /// Why the last try failed.
    failure: Option<Message>,
    picker: widgets::FilePicker,
    is_picking_plugin: bool,
}

impl AttachDialog {
    pub fn open(&mut self, failure: Option<Message>) {
        self.is_open = true;
        self.failure = failure;
        if self.text.is_empty() {
            self.text = Target::preview().to_string();
        }
    }

    pub fn show(&mut self, ctx: &Context, cx: &mut Cx) {
        if let Some(path) = self.picker.show(ctx) {
            self.take_picked(path, cx);
        }
        if !self.is_open || self.picker.is_open() {
            return;
        }
        let modal = widgets::dialog(ctx, &tr!("attach-title"), |ui| self.contents(ui, cx));
        if modal.should_close() {
            self.is_open = false;
        }
    }

    fn contents(&mut self, ui: &mut Ui, cx: &mut Cx) {
        if let Some(why) = &self.failure {
            widgets::callout(ui, cx.palette.warning, |ui| ui.label(why.to_string()));
        }
        ui.label(tr!("attach-where"));
        let field = ui.add(TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY));
        widgets::name(&field, &tr!("attach-field"));
        let has_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));

        let open_project = cx.workspace.project_to_attach_with();
        if let Some(project) = &open_project {
            let name = project
                .root()
                .file_name()
                .unwrap_or_default()
                .to_string_lossy();
            let mut is_used = !self.leaves_project_out;
            ui.checkbox(&mut is_used, tr!("attach-with-project", name = name));
            self.leaves_project_out = !is_used;
        } else {
            widgets::hint(ui, tr!("attach-without-project"));
        }
        let near = open_project.as_ref().map(|project| project.root());
        ui.horizontal(|ui| {
            if ui.button(tr!("attach-choose-folder")).clicked() {
                self.is_picking_plugin = false;
                self.picker.folder(&tr!("attach-choose-folder"), near);
            }
            let plugin = ui.button(tr!("attach-plugin"));
            if plugin.on_hover_text(tr!("attach-plugin-tip")).clicked() {
                self.is_picking_plugin = true;
                let assets = near.map(|root| root.join("assets"));
                self.picker
                    .save(&tr!("attach-plugin"), assets.as_deref(), PLUGIN_FILE_NAME);
            }
        });
        widgets::dialog_buttons(ui, |ui| {
            if widgets::primary_button(ui, tr!("attach-go")).clicked() || has_entered {
                self.attach(Target::parse(&self.text), None, cx);
            }
            if ui.button(tr!("window-cancel")).clicked() {
                self.is_open = false;
            }
        });
    }

    fn take_picked(&mut self, path: PathBuf, cx: &mut Cx) {
        if self.is_picking_plugin {
            self.attach(Ok(Target::Plugin), Some(path), cx);
        } else {
            self.text = path.display().to_string();
            self.attach(Target::of_folder(&path), None, cx);
        }
    }

    fn attach(
        &mut self,
        target: Result<Target, Message>,
        plugin_file: Option<PathBuf>,
        cx: &mut Cx,
    ) {
        match target {
            Ok(target) => {
                self.is_open = false;
                cx.send(Command::Open(Source::Game(Options {
                    project: self.project_for(&target, cx),
                    plugin_file,
                    ..Options::of(target)
                })));
            }
            Err(why) => self.failure = Some(why),
        }
    }

    /// The open one, or else the one that a build lies in.
    fn project_for(&self, target: &Target, cx: &Cx) -> Option<Arc<Project>> {
        match (cx.workspace.project_to_attach_with(), target) {
            (Some(_), _) if self.leaves_project_out => None,
            (Some(open), _) => Some(open),
            (None, Target::Folder(folder)) => Project::find(folder).ok(),
            (None, _) => None,
        }
    }
}
