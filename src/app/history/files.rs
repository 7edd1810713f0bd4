//! Asking where to save a recording or its log, and writing the log a little in each frame of the
//! window.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use tempfile::NamedTempFile;

use crate::{
    app::{Cx, widgets},
    text::records,
    timeline::{Cursor, History, file},
    workspace::{
        self, Dialog, Request,
        history::{Command, Export},
    },
};

const BUDGET: Duration = Duration::from_millis(25);

#[derive(Default)]
pub struct Files {
    picker: widgets::FilePicker,
    asking: Option<Export>,
    log: Option<Log>,
}

/// It is written beside its place, and takes that only when it is whole.
struct Log {
    path: PathBuf,
    out: BufWriter<NamedTempFile>,
    cursor: Cursor,
}

impl Log {
    fn begin(path: &Path, history: &dyn History) -> io::Result<Self> {
        let out = BufWriter::new(NamedTempFile::new_in(
            path.parent().unwrap_or(Path::new(".")),
        )?);
        let mut log = Self {
            path: path.to_owned(),
            out,
            cursor: history.cursor(0),
        };
        records::collider_records(log.cursor.frame())
            .try_for_each(|record| writeln!(log.out, "{record}"))?;
        log.write_frame().map(|()| log)
    }

    fn write_frame(&mut self) -> io::Result<()> {
        let mut all = self
            .cursor
            .frame()
            .log()
            .iter()
            .filter_map(|entry| records::log_record(self.cursor.frame(), entry));
        all.try_for_each(|record| writeln!(self.out, "{record}"))
    }

    /// None when it is done.
    fn go_on(mut self, history: &dyn History) -> io::Result<Option<Self>> {
        let deadline = Instant::now() + BUDGET;
        while self.cursor.number() < history.end() {
            if Instant::now() > deadline {
                return Ok(Some(self));
            }
            history.advance(&mut self.cursor);
            self.write_frame()?;
        }
        self.out
            .into_inner()?
            .persist(&self.path)
            .map(|_| None)
            .map_err(|failure| failure.error)
    }
}

impl Files {
    pub fn tick(&mut self, ctx: &egui::Context, cx: &mut Cx) {
        let history = cx.workspace.run.history();
        if let Some(export) = cx.workspace.history.asking {
            let name = if export == Export::Log {
                "log.jsonl".to_owned()
            } else {
                format!("run.{}", file::EXTENSION)
            };
            self.picker.save(&tr!("picker-save"), None, &name);
            self.asking = Some(export);
            cx.send(Command::Asked);
        }
        let (path, outcome) = match (self.picker.show(ctx), self.log.take()) {
            (Some(path), _) if self.asking == Some(Export::Recording) => {
                return cx.send(Command::Save(path));
            }
            (Some(path), _) => (path.clone(), Log::begin(&path, history).map(Some)),
            (None, Some(log)) => (log.path.clone(), log.go_on(history)),
            (None, None) => return,
        };
        let file = path.display().to_string();
        match outcome {
            Ok(Some(log)) => {
                self.log = is_still_wanted(
                    ctx,
                    log.cursor.number() as f32 / history.end().max(1) as f32,
                )
                .then_some(log)
            }
            Ok(None) => cx.send(workspace::Command::Toast(msg!(
                "editing-saved",
                file = file
            ))),
            Err(error) => cx.send(Request::Dialog(Dialog::Failure(msg!(
                "file-unwritable",
                file = file,
                cause = error.to_string()
            )))),
        }
    }
}

fn is_still_wanted(ctx: &egui::Context, share: f32) -> bool {
    ctx.request_repaint();
    let modal = widgets::dialog(ctx, &tr!("recording-export"), |ui| {
        ui.add(egui::ProgressBar::new(share));
        widgets::dialog_buttons(ui, |ui| ui.button(tr!("window-cancel")).clicked())
    });
    !modal.inner
}
