//! The groups and masks that code names.

use super::SourceCheck;
use crate::{
    diagnose::findings::{
        Finding, Rule, in_scene::why_rowless, node_index::SavedCollider, patches::Rewrite,
    },
    message::Message,
    rules::Group,
    script::reading::{
        Act, ContactSide, Fact, GroupSpelling, GroupTest, GroupUse, GroupValue, WorkKind,
    },
};

impl<'a> SourceCheck<'a> {
    pub(super) fn group_use(&mut self, fact: &Fact) {
        let Act::Group(usage, value) = &fact.act else {
            return;
        };
        let rule = match usage {
            GroupUse::OfBody(_) | GroupUse::OfCollider(_) => Rule::GroupMeetsNothing,
            GroupUse::Compared(_) => Rule::GroupTestNeverHolds,
            GroupUse::RayMask => Rule::RayMaskSkipped,
        };
        let finding = self.no_bits(fact, value, rule).or_else(|| {
            let group = self.group_meant_by(value)?;
            match usage {
                GroupUse::OfBody(_) | GroupUse::OfCollider(_) => self.rowless_group(fact, group),
                GroupUse::Compared(test) => self.test_never_holds(fact, test, value, group),
                GroupUse::RayMask => self.mask_takes_nothing(fact, value, group),
            }
        });
        if let Some(finding) = finding {
            self.report(fact, finding);
        }
    }

    fn group_meant_by(&self, value: &GroupValue) -> Option<Group> {
        match (value.number, &value.name) {
            (Some(number), _) => Some(Group(number)),
            (None, Some(name)) if value.spelling == GroupSpelling::Bits => {
                self.index.matrix.find(name)
            }
            _ => None,
        }
    }

    /// A layer, a name in quotes, or a constant with a group's name that holds the number of its row.
    fn no_bits(&self, fact: &Fact, value: &GroupValue, rule: Rule) -> Option<Finding> {
        let name = self.name(fact);
        let code = self.index.reading.quote(value.code);
        match &value.spelling {
            GroupSpelling::Layer => {
                let message = msg!("finding-layer-for-group", name = name, code = code);
                Some(Finding::new(rule, message, msg!("advice-pick-group")))
            }
            GroupSpelling::Text(group) => {
                let message = msg!("finding-name-for-group", name = name, code = code);
                Some(match self.row_called(group) {
                    Some(row) => use_bit(rule, message, value, row),
                    None => Finding::new(rule, message, msg!("advice-pick-group")),
                })
            }
            GroupSpelling::Plain => {
                let row = self.row_called(value.name.as_ref().unwrap_or(&code))?;
                (value.number == Some(row as i64))
                    .then_some(self.row_for_bit(fact, value, row, rule))
            }
            GroupSpelling::Bits => None,
        }
    }

    fn row_called(&self, name: &str) -> Option<usize> {
        let name = loose_spelling(name);
        let mut groups = self.index.matrix.named();
        let (row, _) = groups.find(|(_, known)| loose_spelling(known) == name)?;
        Some(row)
    }

    fn row_for_bit(&self, fact: &Fact, value: &GroupValue, row: usize, rule: Rule) -> Finding {
        let message = msg!(
            "finding-index-for-bit",
            name = self.name(fact),
            group = self.index.matrix.label(Group::of_row(row)),
            row = row,
            value = Group::of_row(row).0
        );
        use_bit(rule, message, value, row)
    }

    /// The value as the number of a row, if it may be meant so and one of these is in that group.
    fn row_in_use(&self, value: &GroupValue, among: &[SavedCollider<'_>]) -> Option<usize> {
        let row = usize::try_from(value.number?).ok()?;
        let is_in_use = among.iter().any(|saved| saved.group.row() == Some(row));
        (value.spelling == GroupSpelling::Plain && is_in_use).then_some(row)
    }

    fn rowless_group(&self, fact: &Fact, group: Group) -> Option<Finding> {
        // Zero is how games switch a collider's collisions off.
        if group.0 == 0 {
            return None;
        }
        let why = why_rowless(group, &self.index.matrix)?;
        if self.index.code_edits_matrix() {
            return None;
        }
        let message = msg!("finding-group-rowless", name = self.name(fact), why = why);
        Some(Finding::new(
            Rule::GroupMeetsNothing,
            message,
            msg!("advice-pick-group"),
        ))
    }

    /// Whether code in scope may put something in one of these groups.
    fn may_be_given(&self, bits: u32) -> bool {
        self.index.facts().any(|fact| match &fact.act {
            Act::Group(GroupUse::OfBody(_) | GroupUse::OfCollider(_), value) => self
                .group_meant_by(value)
                .is_none_or(|group| group.bits() & bits != 0),
            _ => false,
        })
    }

    /// No collider of any scene or prefab is in a group of the mask.
    fn mask_takes_nothing(&self, fact: &Fact, value: &GroupValue, mask: Group) -> Option<Finding> {
        let index = self.index;
        let mut all = (0..index.nodes.len()).flat_map(|id| index.colliders_of(id));
        let takes_some = all.any(|saved| saved.group.bits() & mask.bits() != 0);
        // Colliders that code adds are in DEFAULT.
        let may_take_added = self.code_decides_meetings && mask.bits() & Group::DEFAULT.bits() != 0;
        if takes_some
            || may_take_added
            || self.colliders.is_empty()
            || self.may_be_given(mask.bits())
        {
            return None;
        }
        if let Some(row) = self.row_in_use(value, &self.colliders) {
            return Some(self.row_for_bit(fact, value, row, Rule::RayMaskSkipped));
        }
        let code = index.reading.quote(value.code);
        let message = msg!(
            "finding-mask-takes-nothing",
            name = self.name(fact),
            code = code
        );
        Some(Finding::new(
            Rule::RayMaskSkipped,
            message,
            msg!("advice-group-or-mask"),
        ))
    }

    /// The colliders whose group the test may be of, whatever the matrix says.
    fn tested_colliders(&self, fact: &Fact, test: &GroupTest) -> Vec<SavedCollider<'a>> {
        let own = self.own_colliders(fact);
        let mut tested = self.colliders.clone();
        if test.side == Some(ContactSide::Other) && !own.is_empty() {
            tested.retain(|other| {
                own.iter()
                    .any(|own| self.index.can_be_together(own.node, other.node))
            });
        }
        tested
    }

    fn test_never_holds(
        &self,
        fact: &Fact,
        test: &GroupTest,
        value: &GroupValue,
        asked: Group,
    ) -> Option<Finding> {
        // A field that starts with this number may well be given another.
        let is_uncertain = |other: &Fact| {
            other.site == fact.site
                && matches!(&other.act, Act::Group(_, also) if also.number != value.number)
        };
        if self.may_be_given(asked.bits())
            || self
                .index
                .reading
                .facts_of(fact.run)
                .iter()
                .any(is_uncertain)
        {
            return None;
        }
        let matches = |group: Group| {
            if test.is_of_bits {
                group.bits() & asked.bits() != 0
            } else {
                group == asked
            }
        };
        let body_matches =
            |saved: &SavedCollider<'_>| saved.body.is_some_and(|body| matches(body.group));
        let holds = |saved: &SavedCollider<'_>| {
            if test.is_of_body {
                body_matches(saved)
            } else {
                matches(saved.collider.group)
            }
        };
        let tested = self.tested_colliders(fact, test);
        let passing: Vec<_> = tested.iter().copied().filter(holds).collect();
        if !passing.is_empty() {
            return self.never_comes(fact, test, &passing);
        }

        let name = self.name(fact);
        let group = self.index.matrix.label(asked);
        let rule = Rule::GroupTestNeverHolds;
        if !test.is_of_body
            && let Some(saved) = tested.iter().find(|saved| body_matches(saved))
        {
            let holder = &self.index.node(saved.node).name;
            let message = msg!(
                "finding-group-on-body",
                name = name,
                group = group,
                holder = holder
            );
            let subject = self.index.reading.code(test.subject);
            let rewrite = subject
                .strip_suffix("group")
                .map(|collider| Rewrite::Replace(test.subject, format!("{collider}body?.group")));
            return Some(
                Finding::new(rule, message, msg!("advice-test-body")).with_rewrite(rewrite),
            );
        }
        if let Some(row) = self.row_in_use(value, &tested) {
            return Some(self.row_for_bit(fact, value, row, rule));
        }
        let why =
            why_rowless(asked, &self.index.matrix).filter(|_| !test.is_of_bits && asked.0 != 0)?;
        let message = msg!("finding-test-rowless", name = name, why = why);
        Some(Finding::new(rule, message, msg!("advice-pick-group")))
    }

    /// Some colliders would pass the test, but the matrix keeps them all from the handler's own.
    fn never_comes(
        &self,
        fact: &Fact,
        test: &GroupTest,
        passing: &[SavedCollider<'_>],
    ) -> Option<Finding> {
        let own = self.own_colliders(fact);
        let meets = |own: &SavedCollider<'_>| {
            passing
                .iter()
                .any(|&other| self.index.can_meet(*own, other))
        };
        // A base class's handler serves several kinds, and each needs only a part of it.
        let is_inherited = self.index.reading.runs.iter().any(|run| {
            let handling = &self.index.reading.runs[fact.run];
            run.function == handling.function && run.owner != handling.owner
        });
        if test.side != Some(ContactSide::Other)
            || self.code_decides_meetings
            || is_inherited
            || own.iter().any(meets)
        {
            return None;
        }
        let a = self.index.matrix.label(own.first()?.group);
        let b = self.index.matrix.label(passing[0].group);
        let message = msg!(
            "finding-group-never-comes",
            name = self.name(fact),
            a = &a,
            b = &b
        );
        let finding = Finding::new(
            Rule::GroupTestNeverHolds,
            message,
            msg!("fix-tick", a = a, b = b),
        );
        // A test that only sends the others away has nothing to lose.
        let run = &self.index.reading.runs[fact.run];
        let is_for_them = |tests| !Vec::is_empty(tests) && self.index.passes(passing[0], tests);
        run.work
            .iter()
            .any(|work| work.kind != WorkKind::OnContact && is_for_them(&work.for_other))
            .then_some(finding)
    }
}

fn use_bit(rule: Rule, message: Message, value: &GroupValue, row: usize) -> Finding {
    let rewrite = Rewrite::Replace(value.code, format!("1 << {row}"));
    Finding::new(rule, message, msg!("advice-use-bit", row = row)).with_rewrite(rewrite)
}

/// The same for `PLAYER_BULLET`, `PlayerBullet` and `playerBulletMask`.
fn loose_spelling(name: &str) -> String {
    let mut name = name.to_lowercase();
    for filler in ["_", "group", "mask"] {
        name = name.replace(filler, "");
    }
    name
}
