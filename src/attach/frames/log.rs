//! A frame's log, from the rows and notes that the probe made as it went.

use std::sync::Arc;

use super::{FrameMaker, contacts::ContactAtCallback, verdicts};
use crate::{
    attach::{
        limits,
        report::{AnswerReport, AssetReport, Change, Fault, Happening, Level, Note},
        rows::{AUDIENCES, CALLBACKS, ENDINGS, LISTENERS, PHASES, Row, Tag, Values, item_at},
    },
    frame::{
        Action, ActionEntry, Actor, Answer, CallbackEntry, ColliderChange, Hit, Interruption,
        LogEntry, NodeId, Occasion, Phase, Place, QueryEntry, Remark, RemarkEntry, SystemChange,
    },
    rules::{Callback, Query, Verdict},
    scene::{self, ColliderShape},
};

const OUTSIDE_CALLBACKS: Occasion = Occasion {
    phase: Phase::Loading,
    callback: None,
};

/// How far the writing of one log has got.
struct Progress {
    /// Of the entries that we have put before the probe's own.
    entries_before: usize,
    callbacks: u32,
    /// The site of the handler that began last.
    last_handler: Option<usize>,
}

impl FrameMaker {
    /// The frame must have its nodes and its world already, since verdicts go by them.
    pub(super) fn write_log(
        &mut self,
        interruptions: &[Interruption],
        launched: Option<AssetReport>,
        rows: &[Row<'_>],
        notes: Vec<Note>,
    ) -> Result<(), Fault> {
        self.frame.log.clear();
        for &interruption in interruptions {
            self.frame.log.push(LogEntry::Remark(RemarkEntry {
                occasion: OUTSIDE_CALLBACKS,
                actor: Actor::Script(None),
                remark: Remark::Interrupted(interruption),
            }));
        }
        if let Some(asset) = launched {
            self.log_launch(asset);
        }

        let mut progress = Progress {
            entries_before: self.frame.log.len(),
            callbacks: 0,
            last_handler: None,
        };
        let mut notes = notes.into_iter();
        for row in rows {
            let entry = match (row.tag, row.values) {
                (Tag::Callback, Some(values)) => self.callback(row.key, values, &mut progress)?,
                (Tag::Handler, Some(values)) => self.handler(values, &mut progress)?,
                (Tag::Note, _) => {
                    let note = notes.next().ok_or_else(|| Fault::malformed("notes"))?;
                    self.note(note, &progress)?
                }
                _ => continue,
            };
            if self.frame.log.len() >= progress.entries_before + limits::LOG_ENTRIES {
                return Err(Fault::TooMuch("log entries"));
            }
            self.frame.log.push(entry);
        }
        verdicts::judge_contact_calls(&mut self.frame);
        Ok(())
    }

    fn log_launch(&mut self, asset: AssetReport) {
        let scene = self.assets.scene(asset);
        self.frame.nodes[NodeId::ROOT].name = scene.name.as_str().into();
        let action = Action::LoadScene {
            scene,
            keep: Vec::new(),
        };
        let entry = applied(OUTSIDE_CALLBACKS, Actor::Script(None), action);
        self.frame.log.push(entry);
    }

    fn callback(
        &mut self,
        key: u32,
        mut row: Values<'_>,
        progress: &mut Progress,
    ) -> Result<LogEntry, Fault> {
        progress.callbacks += 1;
        let audience = row.one_of(&AUDIENCES)?;
        let callback = row.one_of(&CALLBACKS)?;
        let phase = row.one_of(&PHASES)?;
        let sub_step = row.whole()?;
        let colliders = [row.whole()?, row.whole()?].map(|id| self.component_id(id));
        let pieces = [row.whole()?, row.whole()?];
        let end = row.one_of(&ENDINGS)?;
        let is_described = !row.is_empty();
        let contact = ContactAtCallback::read(&mut row)?;
        let is_sensor = |&id| {
            self.frame
                .collider(id)
                .is_some_and(|collider| collider.sensor)
        };
        let sensor = if is_described {
            contact.sensor
        } else {
            colliders.iter().any(is_sensor)
        };
        Ok(LogEntry::Callback(CallbackEntry {
            number: progress.callbacks,
            callback,
            phase,
            sub_step,
            serial: self.serial(key),
            colliders,
            pieces,
            audience,
            sensor,
            manifold: contact.manifold,
            material: contact.material,
            impulses: (callback == Callback::PostSolve).then_some(contact.impulses),
            end,
        }))
    }

    fn handler(&self, mut row: Values<'_>, progress: &mut Progress) -> Result<LogEntry, Fault> {
        let site = row.whole_or_none()?.map(|site| site as usize);
        let collider = row.whole_or_none()?.map(|id| self.component_id(id));
        let phase = row.whole()? as usize;
        let callback = row.whole_or_none()?;
        let listener = row.whole()? as usize;
        let during = callback.map(|index| (index as usize, listener));
        let known = site.map(|site| self.places.site(site)).transpose()?;
        progress.last_handler = site;
        Ok(LogEntry::Remark(RemarkEntry {
            occasion: self.occasion(phase, during, progress)?,
            actor: Actor::Script(known.and_then(|known| known.place.clone())),
            remark: Remark::Handler {
                name: known.map_or("".into(), |known| known.name.clone()),
                collider,
            },
        }))
    }

    fn occasion(
        &self,
        phase: usize,
        during: Option<(usize, usize)>,
        progress: &Progress,
    ) -> Result<Occasion, Fault> {
        let mut callback = None;
        if let Some((index, listener)) = during {
            let index = index.saturating_add(progress.entries_before);
            if !matches!(self.frame.log.get(index), Some(LogEntry::Callback(_))) {
                return Err(Fault::malformed("notes"));
            }
            callback = Some((index, item_at(&LISTENERS, listener)?));
        }
        Ok(Occasion {
            phase: item_at(&PHASES, phase)?,
            callback,
        })
    }

    fn note(&mut self, note: Note, progress: &Progress) -> Result<LogEntry, Fault> {
        let occasion = self.occasion(note.phase, note.during, progress)?;
        let actor = Actor::Script(self.place_of(&note, progress)?);
        let remark = match note.what {
            Happening::ContactCall(serial, call) => {
                let action = Action::Contact(self.serial(serial), call);
                return Ok(applied(occasion, actor, action));
            }
            Happening::Change(report) => {
                let action = self.action(&report.action)?;
                return Ok(LogEntry::Action(ActionEntry {
                    verdict: verdicts::of_change(&self.frame, &action, &report, occasion.phase),
                    occasion,
                    actor,
                    action,
                    used: None,
                }));
            }
            Happening::Cells(cells) => {
                let to = self.frame.matrix.clone();
                let action = Action::System(SystemChange::MatrixCells { cells, to });
                return Ok(applied(occasion, Actor::User, action));
            }
            Happening::Query(report) => {
                let (query, answer) = self.answer(report)?;
                return Ok(LogEntry::Query(QueryEntry {
                    occasion,
                    actor,
                    query,
                    answer,
                }));
            }
            Happening::Said(level, text) => said(level, text),
            Happening::StepAbandoned => Remark::Finding {
                rule: Arc::from(Remark::STEP_ABANDONED),
                detail: String::new(),
            },
        };
        Ok(LogEntry::Remark(RemarkEntry {
            occasion,
            actor,
            remark,
        }))
    }

    /// With no source map, a stack has only a method's name. If that is the handler's, the handler
    /// has its class's name too.
    fn place_of(&self, note: &Note, progress: &Progress) -> Result<Option<Place>, Fault> {
        let Ok(number) = usize::try_from(note.site) else {
            return Ok(None);
        };
        let site = self.places.site(number)?;
        if let Some(handler) = progress.last_handler.filter(|_| note.during.is_some()) {
            let handler = self.places.site(handler)?;
            let has_no_line = |place: &Option<Place>| {
                place
                    .as_ref()
                    .is_some_and(|place| place.line == Place::NO_LINE)
            };
            let is_its_own = site.name == handler.name || site.name.is_empty();
            if is_its_own && has_no_line(&site.place) && has_no_line(&handler.place) {
                return Ok(handler.place.clone());
            }
        }
        Ok(site.place.clone())
    }

    fn action(&self, change: &Change) -> Result<Action, Fault> {
        let bad = || Fault::malformed("changes");
        let node = |id: u32| {
            let id = self.node_id(id);
            (id < self.frame.next_node()).then_some(id).ok_or_else(bad)
        };
        let component = |id: u32| {
            let id = self.component_id(id);
            (id < self.frame.next_component())
                .then_some(id)
                .ok_or_else(bad)
        };
        Ok(match *change {
            Change::SetParent {
                node: id,
                parent,
                keep_world,
            } => Action::SetParent {
                node: node(id)?,
                parent: parent.map(node).transpose()?,
                keep_world,
            },
            Change::SetActive(id, on) => Action::SetActive(node(id)?, on),
            Change::Move(id, change) => Action::Move(node(id)?, change),
            Change::Destroy(id) => Action::Destroy(node(id)?),
            Change::SetEnabled(id, on) => Action::SetEnabled(component(id)?, on),
            Change::DestroyComponent(id) => Action::DestroyComponent(component(id)?),
            Change::Body(id, change) => Action::Body(component(id)?, change),
            Change::Collider(_, ColliderChange::Shape(ColliderShape::Polygon { ref points }))
                if points.len() > scene::limits::VERTICES =>
            {
                return Err(bad());
            }
            Change::Collider(id, ref change) => Action::Collider(component(id)?, change.clone()),
        })
    }

    pub(super) fn answer(&self, report: AnswerReport) -> Result<(Query, Answer), Fault> {
        let mut answer = Answer {
            throws: report.throws,
            ..Answer::default()
        };
        for hit in report.hits.into_iter().take(limits::HITS) {
            let collider = self.component_id(hit.collider);
            if self.frame.collider(collider).is_none() {
                return Err(Fault::malformed("hits"));
            }
            answer.hits.push(Hit {
                collider,
                piece: hit.piece,
                point: hit.point,
                normal: hit.normal,
                fraction: hit.fraction,
            });
        }
        Ok((report.query, answer))
    }
}

fn applied(occasion: Occasion, actor: Actor, action: Action) -> LogEntry {
    LogEntry::Action(ActionEntry {
        occasion,
        actor,
        action,
        verdict: Verdict::Applied,
        used: None,
    })
}

fn said(level: Level, mut text: String) -> Remark {
    limits::shorten(&mut text, limits::TEXT);
    match level {
        Level::Log => Remark::Log(text),
        Level::Warning => Remark::Warning(text),
        Level::Complaint => Remark::Complaint(text),
        Level::Exception => Remark::Exception(text),
    }
}
