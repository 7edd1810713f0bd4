//! What the code does with a ray's answer.

use super::Code;
use crate::{
    diagnose::findings::{
        Finding,
        patches::{RayRewrite, Rewrite},
    },
    script::reading::{Act, GroupSpelling, GroupUse, HitUse},
};

impl Code<'_> {
    pub fn hit_use(self, finding: &Finding) -> Option<HitUse> {
        let mut all = None;
        for fact in self.facts_at(finding, |act| matches!(act, Act::UseHits(_))) {
            if let Act::UseHits(reads) = fact.act {
                let all: &mut HitUse = all.get_or_insert_default();
                all.reads_point |= reads.reads_point;
                all.reads_collider |= reads.reads_collider;
            }
        }
        all
    }

    pub fn first_hit(self, finding: Finding) -> Option<Finding> {
        let place = finding.place.as_ref()?;
        for fact in &self.0.facts {
            if let Act::FirstHit { asked_at, .. } = fact.act
                && self.0.covers(asked_at, place)
            {
                let rewrite = Rewrite::Ray(Some(asked_at), RayRewrite::Sort);
                return Some(self.moved_to(finding, fact).with_rewrite(rewrite));
            }
        }
        None
    }

    pub fn spells_mask_as_bits(self, finding: &Finding) -> bool {
        let is_in_bits = |act: &Act| matches!(act, Act::Group(GroupUse::RayMask, mask) if mask.spelling == GroupSpelling::Bits);
        self.facts_at(finding, is_in_bits).next().is_some()
    }
}
