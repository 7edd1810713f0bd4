//! Writing the run to a file, as a recording or as a log, a little in each frame of the window.

use std::{
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use tempfile::NamedTempFile;

use super::{Export, RecordingDraft, Saving};
use crate::{
    capture::CaptureWriter,
    frame::Frame,
    message::Message,
    recording,
    scene::Output,
    simulation::Taped,
    text::records,
    timeline::Cursor,
    workspace::{Dialog, Request, Run, Workspace},
};

const BUDGET: Duration = Duration::from_millis(40);

pub struct ExportJob {
    path: PathBuf,
    /// At the last frame that has been written.
    cursor: Cursor,
    end: u32,
    /// The run's. If that changes, the frames that were being written are gone.
    generation: u64,
    sink: Sink,
}

enum Sink {
    Recording(Box<RecordingDraft>, Box<CaptureWriter>),
    /// It is written beside its place, and takes that only when it is whole.
    Log(BufWriter<NamedTempFile>),
}

impl ExportJob {
    fn begin(export: Export, path: PathBuf, run: &Run) -> Result<Self, Message> {
        let history = run.history();
        let mut cursor = history.cursor(history.start());
        // A run of ours whose start was dropped has no log for the oldest frame that is left.
        let is_attached = run.attached().is_some();
        if run.shortfall().is_some()
            && !is_attached
            && cursor.number() > 0
            && cursor.number() < history.end()
        {
            history.advance(&mut cursor);
        }
        let sink = match export {
            Export::Recording(draft) => {
                let has_inputs = cursor.number() == 0 && !is_attached;
                Sink::Recording(draft, Box::new(CaptureWriter::new(has_inputs)))
            }
            Export::Log => Sink::Log(
                begin_log(&path, cursor.frame()).map_err(|error| unwritable(&path, &error))?,
            ),
        };
        let mut job = Self {
            path,
            cursor,
            end: history.end(),
            generation: run.generation,
            sink,
        };
        job.write_frame(run)?;
        Ok(job)
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.cursor.number() as f32 / self.end.max(1) as f32
    }

    /// Returns whether every frame has been written.
    fn work(&mut self, run: &Run) -> Result<bool, Message> {
        if run.generation != self.generation || run.history().start() > self.cursor.number() {
            return Err(msg!("recording-interrupted"));
        }
        let deadline = Instant::now() + BUDGET;
        while self.cursor.number() < self.end && Instant::now() < deadline {
            run.history().advance(&mut self.cursor);
            self.write_frame(run)?;
        }
        Ok(self.cursor.number() == self.end)
    }

    fn write_frame(&mut self, run: &Run) -> Result<(), Message> {
        let frame = self.cursor.frame();
        match &mut self.sink {
            Sink::Recording(_, writer) => {
                writer.push(frame, Taped::of_frame(run.session.tape(), frame.number()));
                recording::check_size(writer)
            }
            Sink::Log(out) => write_log(out, frame).map_err(|error| unwritable(&self.path, &error)),
        }
    }

    fn finish(self) -> Result<(), Message> {
        match self.sink {
            Sink::Recording(draft, writer) => {
                draft
                    .into_recording(Arc::new(writer.finish()))
                    .save(&self.path)?;
            }
            Sink::Log(out) => {
                finish_log(out, &self.path).map_err(|error| unwritable(&self.path, &error))?;
            }
        }
        Ok(())
    }
}

fn begin_log(path: &Path, first: &Frame) -> io::Result<BufWriter<NamedTempFile>> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut out = BufWriter::new(NamedTempFile::new_in(folder)?);
    for record in records::collider_records(first) {
        writeln!(out, "{record}")?;
    }
    Ok(out)
}

fn write_log(out: &mut impl Write, frame: &Frame) -> io::Result<()> {
    for entry in frame.log() {
        if let Some(record) = records::log_record(frame, entry) {
            writeln!(out, "{record}")?;
        }
    }
    Ok(())
}

fn finish_log(out: BufWriter<NamedTempFile>, path: &Path) -> io::Result<()> {
    out.into_inner()?.persist(path)?;
    Ok(())
}

fn unwritable(path: &Path, error: &io::Error) -> Message {
    msg!(
        "file-unwritable",
        file = path.display().to_string(),
        cause = error.to_string()
    )
}

impl Workspace {
    pub(super) fn begin_export(&mut self, path: PathBuf) {
        let Some(Saving::Naming(export)) = self.history.saving.take() else {
            return;
        };
        if let Err(why) = self.try_to_begin_export(export, path) {
            self.request(Request::Dialog(Dialog::Failure(why)));
        }
    }

    fn try_to_begin_export(&mut self, export: Export, mut path: PathBuf) -> Result<(), Message> {
        if let Export::Recording(_) = export {
            path = Output::Recording.with_extension(path)?;
        }
        match (export, self.run.capture()) {
            // Frames that are stored already are passed on as they are.
            (Export::Recording(draft), Some(capture)) => {
                draft.into_recording(capture.clone()).save(&path)?;
                self.toast(msg!("editing-saved", file = path.display().to_string()));
            }
            (export, _) => {
                let job = ExportJob::begin(export, path, &self.run)?;
                self.history.saving = Some(Saving::Writing(Box::new(job)));
            }
        }
        Ok(())
    }

    pub(super) fn continue_export(&mut self) {
        let Some(Saving::Writing(job)) = &mut self.history.saving else {
            return;
        };
        let outcome = job.work(&self.run);
        if outcome == Ok(false) {
            return;
        }
        let Some(Saving::Writing(job)) = self.history.saving.take() else {
            return;
        };
        let file = job.path.display().to_string();
        match outcome.and_then(|_| job.finish()) {
            Ok(()) => self.toast(msg!("editing-saved", file = file)),
            Err(why) => self.request(Request::Dialog(Dialog::Failure(why))),
        }
    }

    pub(super) fn abandon_saving(&mut self) {
        if self.history.saving.take().is_some() {
            self.request(Request::Dialog(Dialog::Failure(msg!(
                "recording-interrupted"
            ))));
        }
    }
}
