//! The dialog in which the user chooses a code editor.

use egui::{Context, TextEdit, Ui};

use crate::{
    app::{Cx, unless_refused, widgets},
    view::findings::Prose,
    workspace::scripting::{Command, Editor, EditorQuestion},
};

#[derive(Default)]
pub struct EditorDialog {
    /// None while the dialog is closed.
    choice: Option<Choice>,
    typed: String,
    picker: widgets::FilePicker,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Automatic,
    /// By its place among those that are installed.
    Installed(usize),
    Typed,
}

impl EditorDialog {
    pub fn show(&mut self, ctx: &Context, cx: &mut Cx) {
        let Some(question) = &cx.workspace.scripting.editor_question else {
            self.choice = None;
            return;
        };
        if self.picker.is_open() {
            if let Some(program) = self.picker.show(ctx) {
                self.typed = program.display().to_string();
            }
            return;
        }
        let mut choice = match self.choice {
            Some(choice) => choice,
            None => self.first_choice(question, cx.workspace.preferences.editor.as_deref()),
        };
        let dialog = widgets::dialog(ctx, &tr!("editor-title"), |ui| {
            if let Some(reason) = &question.reason {
                ui.colored_label(cx.palette.warning, reason.to_string());
            }
            choices(ui, question, &mut choice);
            if choice == Choice::Typed {
                self.program_field(ui, cx);
            }
            self.buttons(ui, question, choice, cx);
        });
        self.choice = Some(choice);
        if dialog.should_close() {
            cx.send(Command::KeepEditor);
        }
    }

    fn first_choice(&mut self, question: &EditorQuestion, setting: Option<&str>) -> Choice {
        let Some(setting) = setting else {
            return if question.installed.is_empty() {
                Choice::Typed
            } else {
                Choice::Automatic
            };
        };
        setting.clone_into(&mut self.typed);
        let installed = question
            .installed
            .iter()
            .position(|editor| editor.setting() == setting);
        installed.map_or(Choice::Typed, Choice::Installed)
    }

    fn program_field(&mut self, ui: &mut Ui, cx: &Cx) {
        ui.horizontal(|ui| {
            // The picker lists files by their extension, and only Windows gives programs one.
            if cfg!(windows) && ui.button(tr!("editor-browse")).clicked() {
                self.picker.open(&tr!("editor-title"), None, &["exe"]);
            }
            let field = TextEdit::singleline(&mut self.typed).hint_text(tr!("editor-program"));
            ui.add(field.desired_width(f32::INFINITY));
        });
        let hint = tr!("editor-other-hint", example = "+{line} {file}");
        widgets::prose(ui, &Prose::with_code(&hint), 12.0, cx.palette.weak);
        if !self.typed.trim().is_empty()
            && let Err(why) = Editor::of_setting(&self.typed)
        {
            ui.colored_label(cx.palette.error, why.to_string());
        }
    }

    fn buttons(&self, ui: &mut Ui, question: &EditorQuestion, choice: Choice, cx: &mut Cx) {
        let setting = match choice {
            Choice::Automatic => None,
            Choice::Installed(place) => question.installed.get(place).map(Editor::setting),
            Choice::Typed => Some(self.typed.trim().to_owned()),
        };
        let refusal = setting
            .as_deref()
            .and_then(|setting| Editor::of_setting(setting).err());
        widgets::dialog_buttons(ui, |ui| {
            let accept = unless_refused(ui, refusal.as_ref(), |ui| {
                widgets::primary_button(ui, tr!("editor-use"))
            });
            if accept.clicked() {
                cx.send(Command::SetEditor(setting));
            }
            if ui.button(tr!("window-cancel")).clicked() {
                cx.send(Command::KeepEditor);
            }
        });
    }
}

fn choices(ui: &mut Ui, question: &EditorQuestion, choice: &mut Choice) {
    let automatic = match question.installed.first() {
        Some(editor) => tr!("editor-automatic", editor = &editor.name),
        None => tr!("editor-automatic-none"),
    };
    ui.radio_value(choice, Choice::Automatic, automatic);
    for (place, editor) in question.installed.iter().enumerate() {
        ui.radio_value(choice, Choice::Installed(place), &editor.name);
    }
    ui.radio_value(choice, Choice::Typed, tr!("editor-other"));
}
