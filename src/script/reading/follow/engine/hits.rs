//! What a run does with the list that a query gives. Only its end shows what it never did:
//!
//! ```ts
//! if (hits) fire();        // never looks into the list, so this always holds
//! aimAt(hits[0].collider); // never looks at the others, which may be nearer
//! ```

use std::{collections::HashMap, mem};

use super::{Interpreter, Value, aliases::NamedVector};
use crate::script::reading::{Act, HitUse, QueryKind, Site, syntax::Symbol};

/// What a hit or a collider has, and a list has not.
const MEMBERS_OF_HITS: [&str; 9] = [
    "collider",
    "point",
    "normal",
    "fraction",
    "node",
    "tag",
    "group",
    "body",
    "getComponent",
];

#[derive(Default)]
pub struct QueryNotes {
    asked: Vec<AskedQuery>,
    /// Of anything, since we don't follow each hit.
    reads: HitUse,
    /// The variables that are another name for a vector.
    pub(super) aliases: HashMap<Symbol, NamedVector>,
}

struct AskedQuery {
    site: Site,
    kind: QueryKind,
    /// Where the list was first treated as one hit.
    taken_for_hit_at: Option<Site>,
    first_read_at: Option<Site>,
    insight: Insight,
}

/// How far code has looked into a list. The least comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Insight {
    None,
    LengthOrFirst,
    EveryItem,
    /// It went to code that we don't follow.
    Unknown,
}

impl Interpreter<'_> {
    pub fn note_query_asked(&mut self, kind: QueryKind, site: Site) {
        if self.query_at(site).is_none() {
            self.run.queries.asked.push(AskedQuery {
                site,
                kind,
                taken_for_hit_at: None,
                first_read_at: None,
                insight: Insight::None,
            });
        }
    }

    fn query_at(&mut self, site: Site) -> Option<&mut AskedQuery> {
        let mut asked = self.run.queries.asked.iter_mut();
        asked.find(|query| query.site == site)
    }

    /// The query whose list this is.
    fn query_of(&mut self, list: &Value) -> Option<&mut AskedQuery> {
        let site = match *list {
            Value::RayHits(site) => site,
            Value::AreaResults { query } => *self.run.area_queries.get(query)?,
            _ => return None,
        };
        self.query_at(site)
    }

    fn note_insight(&mut self, list: &Value, insight: Insight) {
        if let Some(query) = self.query_of(list) {
            query.insight = query.insight.max(insight);
        }
    }

    pub fn note_hits_tested(&mut self, value: &Value, site: Site) {
        if let Some(query) = self.query_of(value) {
            query.taken_for_hit_at.get_or_insert(site);
        }
    }

    pub fn note_hits_walked(&mut self, value: &Value) {
        self.note_insight(value, Insight::EveryItem);
    }

    /// The value is handed to code that we don't follow.
    pub fn note_hits_lost(&mut self, value: &Value) {
        self.note_insight(value, Insight::Unknown);
        if let Value::FirstHit(asked_at) = *value
            && let Some(query) = self.query_at(asked_at)
        {
            query.insight = Insight::Unknown;
        }
    }

    /// `object[key]` is read, whatever the object is.
    pub fn note_hits_read(&mut self, object: &Value, key: &Value, site: Site) {
        let reads = &mut self.run.queries.reads;
        match key.text() {
            Some("point" | "normal") => reads.reads_point = true,
            Some("collider") => reads.reads_collider = true,
            _ => {}
        }
        if let Value::FirstHit(asked_at) = *object
            && let Some(query) = self.query_at(asked_at)
        {
            query.first_read_at.get_or_insert(site);
        }
        match key.text() {
            Some(name) if MEMBERS_OF_HITS.contains(&name) => self.note_hits_tested(object, site),
            Some("length") => self.note_insight(object, Insight::LengthOrFirst),
            None if *key == Value::Number(0.0) => self.note_insight(object, Insight::LengthOrFirst),
            _ => self.note_hits_walked(object),
        }
    }

    /// Ends a run.
    pub fn conclude_queries(&mut self) {
        let notes = mem::take(&mut self.run.queries);
        for query in notes.asked {
            let asked_at = query.site;
            if let Some(site) = query.taken_for_hit_at
                && query.insight == Insight::None
            {
                self.record(site, Act::ListTakenForHit { asked_at });
            }
            let QueryKind::Ray(mode) = query.kind else {
                continue;
            };
            if let (Some(site), Some(mode)) = (query.first_read_at, mode)
                && query.insight < Insight::EveryItem
            {
                self.record(site, Act::FirstHit { asked_at, mode });
            }
            let is_lost = query.insight == Insight::Unknown;
            let reads = HitUse {
                reads_point: notes.reads.reads_point || is_lost,
                reads_collider: notes.reads.reads_collider || is_lost,
            };
            self.record(asked_at, Act::UseHits(reads));
        }
    }
}
