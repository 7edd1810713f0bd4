//! The records of what happened in a frame, in pixels. Like all records they are a saved format.

use std::{path::PathBuf, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    frame::{
        Action, ActionEntry, Actor, Answer, CallbackEntry, ComponentId, ContactMaterial, EndReason,
        Hit, LogEntry, Occasion, Phase, QueryEntry, Remark, RemarkEntry,
    },
    geometry::{Vec2, WorldManifold},
    physics::Impulses,
    rules::{Callback, Listener, Query, Silence, Verdict},
    scene::Scene,
    simulation::{Taped, TapedCall},
};

/// See the entries of [`LogEntry`] for the fields.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum LogRecord {
    Callback(CallbackRecord),
    Action {
        occasion: OccasionRecord,
        actor: Actor,
        action: Action,
        verdict: Verdict,
        used: Option<f64>,
    },
    Query {
        occasion: OccasionRecord,
        actor: Actor,
        query: Query,
        hits: Vec<HitRecord>,
        throws: bool,
        point_taken_from: Option<ComponentId>,
    },
    Remark {
        occasion: OccasionRecord,
        actor: Actor,
        remark: Remark,
    },
}

/// A capture has every callback, heard or not, so each one's number is its place among them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct CallbackRecord {
    callback: Callback,
    phase: Phase,
    sub_step: u32,
    serial: u64,
    colliders: [ComponentId; 2],
    pieces: [u32; 2],
    audience: Result<[bool; 2], Silence>,
    sensor: bool,
    normal: Vec2,
    /// Each with its separation.
    points: Vec<(Vec2, f64)>,
    #[serde(with = "MaterialRecord")]
    material: ContactMaterial,
    /// For each point, the normal impulse and the tangent one.
    impulses: Option<Vec<[f64; 2]>>,
    end: Option<EndReason>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ContactMaterial")]
struct MaterialRecord {
    friction: f64,
    restitution: f64,
    tangent_speed: f64,
    enabled: bool,
    disabled: bool,
    disabled_once: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct OccasionRecord {
    phase: Phase,
    /// How many entries back the callback under way is, and who was being told.
    callback: Option<(usize, Listener)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct HitRecord(#[serde(with = "HitFields")] Hit);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Hit")]
struct HitFields {
    collider: ComponentId,
    piece: u32,
    point: Vec2,
    normal: Vec2,
    fraction: f64,
}

/// One thing that a script or the user did. See [`Taped`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct InputRecord {
    cue: u32,
    actor: Actor,
    call: TapedCall,
}

impl InputRecord {
    pub fn of(taped: &Taped) -> Self {
        let call = match &taped.call {
            TapedCall::Act(action) => TapedCall::Act(without_folder(action)),
            other => other.clone(),
        };
        Self {
            cue: taped.cue,
            actor: taped.actor.clone(),
            call,
        }
    }

    pub fn into_taped(self, frame: u32) -> Taped {
        Taped {
            frame,
            cue: self.cue,
            actor: self.actor,
            call: self.call,
        }
    }
}

/// A scene knows its project's folder, which often has the user's name in it.
fn without_folder(action: &Action) -> Action {
    let Action::LoadScene { scene, keep } = action else {
        return action.clone();
    };
    let mut scene = Scene::clone(scene);
    if let Some(origin) = &mut scene.origin {
        origin.project = PathBuf::new();
    }
    Action::LoadScene {
        scene: Arc::new(scene),
        keep: keep.clone(),
    }
}

impl LogRecord {
    /// `index` is the entry's place in its log.
    pub fn of(entry: &LogEntry, index: usize) -> Self {
        let occasion = |occasion: Occasion| OccasionRecord {
            phase: occasion.phase,
            callback: occasion
                .callback
                .map(|(at, listener)| (index - at, listener)),
        };
        match entry {
            LogEntry::Callback(entry) => Self::Callback(CallbackRecord::of(entry)),
            LogEntry::Action(entry) => Self::Action {
                occasion: occasion(entry.occasion),
                actor: entry.actor.clone(),
                action: without_folder(&entry.action),
                verdict: entry.verdict,
                used: entry.used,
            },
            LogEntry::Query(entry) => Self::Query {
                occasion: occasion(entry.occasion),
                actor: entry.actor.clone(),
                query: entry.query,
                hits: entry.answer.hits.iter().copied().map(HitRecord).collect(),
                throws: entry.answer.throws,
                point_taken_from: entry.answer.point_taken_from,
            },
            LogEntry::Remark(entry) => Self::Remark {
                occasion: occasion(entry.occasion),
                actor: entry.actor.clone(),
                remark: entry.remark.clone(),
            },
        }
    }

    /// The next entry of a log that has had so many callbacks. None if it can't be one.
    pub fn into_entry(self, log: &[LogEntry], callbacks: u32) -> Option<LogEntry> {
        Some(match self {
            Self::Callback(record) => LogEntry::Callback(record.into_entry(callbacks + 1)?),
            Self::Action {
                occasion,
                actor,
                action,
                verdict,
                used,
            } => LogEntry::Action(ActionEntry {
                occasion: occasion.into_occasion(log)?,
                actor,
                action,
                verdict,
                used,
            }),
            Self::Query {
                occasion,
                actor,
                query,
                hits,
                throws,
                point_taken_from,
            } => {
                let hits = hits.into_iter().map(|hit| hit.0).collect();
                LogEntry::Query(QueryEntry {
                    occasion: occasion.into_occasion(log)?,
                    actor,
                    query,
                    answer: Answer {
                        hits,
                        throws,
                        point_taken_from,
                    },
                })
            }
            Self::Remark {
                occasion,
                actor,
                remark,
            } => LogEntry::Remark(RemarkEntry {
                occasion: occasion.into_occasion(log)?,
                actor,
                remark,
            }),
        })
    }
}

impl OccasionRecord {
    fn into_occasion(self, log: &[LogEntry]) -> Option<Occasion> {
        let mut callback = None;
        if let Some((entries_back, listener)) = self.callback {
            let index = log.len().checked_sub(entries_back)?;
            if !matches!(log.get(index), Some(LogEntry::Callback(_))) {
                return None;
            }
            callback = Some((index, listener));
        }
        Some(Occasion {
            phase: self.phase,
            callback,
        })
    }
}

impl CallbackRecord {
    fn of(entry: &CallbackEntry) -> Self {
        let manifold = &entry.manifold;
        let points = manifold.points.into_iter().zip(manifold.separations);
        let impulses = entry.impulses.map(|impulses| {
            (0..impulses.count)
                .map(|point| [impulses.normal[point], impulses.tangent[point]])
                .collect()
        });
        Self {
            callback: entry.callback,
            phase: entry.phase,
            sub_step: entry.sub_step,
            serial: entry.serial,
            colliders: entry.colliders,
            pieces: entry.pieces,
            audience: entry.audience,
            sensor: entry.sensor,
            normal: manifold.normal,
            points: points.take(manifold.count).collect(),
            material: entry.material,
            impulses,
            end: entry.end,
        }
    }

    /// None if it has more than two points.
    fn into_entry(self, number: u32) -> Option<CallbackEntry> {
        let mut manifold = WorldManifold {
            normal: self.normal,
            count: self.points.len(),
            ..WorldManifold::default()
        };
        for (index, (point, separation)) in self.points.into_iter().enumerate() {
            *manifold.points.get_mut(index)? = point;
            manifold.separations[index] = separation;
        }
        let impulses = match &self.impulses {
            Some(by_point) => Some(impulses_of(by_point)?),
            None => None,
        };
        Some(CallbackEntry {
            number,
            callback: self.callback,
            phase: self.phase,
            sub_step: self.sub_step,
            serial: self.serial,
            colliders: self.colliders,
            pieces: self.pieces,
            audience: self.audience,
            sensor: self.sensor,
            manifold,
            material: self.material,
            impulses,
            end: self.end,
        })
    }
}

fn impulses_of(by_point: &[[f64; 2]]) -> Option<Impulses> {
    let mut impulses = Impulses {
        count: by_point.len(),
        ..Impulses::default()
    };
    for (index, &[normal, tangent]) in by_point.iter().enumerate() {
        *impulses.normal.get_mut(index)? = normal;
        impulses.tangent[index] = tangent;
    }
    Some(impulses)
}
