//! The queries that scripts made in one frame.

use crate::{
    frame::{Actor, Frame, LogEntry, Place, QueryEntry},
    rules::Query,
};

const MOST_LISTED: usize = 60;

pub struct ScriptQueries<'a> {
    /// It counts those that are not listed too.
    pub title: String,
    pub rows: Vec<ScriptQueryRow<'a>>,
}

pub struct ScriptQueryRow<'a> {
    pub query: Query,
    /// The engine's method, as code spells it.
    pub method: String,
    pub hit_count: String,
    pub place: Option<&'a Place>,
}

impl<'a> ScriptQueries<'a> {
    /// None if there were none.
    pub fn of(frame: &'a Frame) -> Option<Self> {
        let count = logged_queries(frame).count();
        if count == 0 {
            return None;
        }
        let listed = logged_queries(frame).take(MOST_LISTED);
        Some(Self {
            title: tr!("probe-of-scripts", count = count),
            rows: listed.map(ScriptQueryRow::of).collect(),
        })
    }
}

impl<'a> ScriptQueryRow<'a> {
    fn of(entry: &'a QueryEntry) -> Self {
        let method = match entry.query {
            Query::Ray { mode, .. } => format!("raycast {}", mode.name()),
            Query::Box { .. } => "testAABB".to_owned(),
            Query::Point { .. } => "testPoint".to_owned(),
        };
        let place = match &entry.actor {
            Actor::Script(place) => place.as_ref(),
            Actor::User | Actor::Handler { .. } => None,
        };
        Self {
            query: entry.query,
            method,
            hit_count: tr!("probe-hits", count = entry.answer.hits.len()),
            place,
        }
    }
}

pub fn logged_queries(frame: &Frame) -> impl Iterator<Item = &QueryEntry> {
    frame.log().iter().filter_map(|entry| match entry {
        LogEntry::Query(query) => Some(query),
        _ => None,
    })
}
