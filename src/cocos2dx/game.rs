//! All that reading has found out about one game.

use std::collections::BTreeMap;

use super::{
    Constant, EngineVersion, Field, Handler, HandlerCall, Kind, Listener, Span, includes::Includes,
    terms::Terms,
};
use crate::message::Message;

#[derive(Debug)]
pub struct Game {
    /// Relative to the folder that was opened. Empty if it is that one.
    pub folder: String,
    pub engine: EngineVersion,
    /// In the order of their files and lines.
    pub kinds: Vec<Kind>,
    pub listeners: Vec<Listener>,
    /// Those with a physics world.
    pub scenes: Vec<GameScene>,
    pub idle_calls: BTreeMap<Span, IdleCall>,
    /// The calls that set a tag or a name on something that is not known to have a body.
    pub stray_tags: Vec<(Span, Option<Constant>)>,
    /// What could not be read or followed.
    pub gaps: BTreeMap<Span, Message>,
    /// Some masks are set where we could not follow, so there may be kinds that we lack.
    pub may_lack_kinds: bool,
    /// Some code calls `getCollisionBitmask`, as it does to use that mask as an id.
    pub reads_collision_masks: bool,
    /// The constants that the kinds' masks are written with, by where they are used.
    pub constants: BTreeMap<Span, NamedConstant>,
    pub(super) includes: Includes,
    pub(super) terms: Terms,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GameScene {
    pub name: String,
    /// By their places in the game's lists.
    pub kinds: Vec<usize>,
    pub listeners: Vec<usize>,
}

/// A call about a mask that changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IdleCall {
    /// By the call at this place.
    Overwritten(Field, Span),
    Getter(Field),
    /// A body's setter reaches only the shapes that it has by then.
    BeforeShapes,
}

#[derive(Clone, Debug)]
pub struct NamedConstant {
    pub value: i64,
    pub name: String,
    /// As a number, wherever it can be seen.
    pub code: String,
    /// None in Lua.
    pub defined_at: Option<Span>,
}

impl Game {
    pub fn call(&self, handler: &Handler, pair: [&Kind; 2]) -> HandlerCall<'_> {
        handler.call(&self.terms, pair)
    }

    /// Whether some scene has both.
    pub fn can_meet(&self, pair: [usize; 2]) -> bool {
        let has_both = |scene: &GameScene| {
            pair.iter()
                .all(|kind| scene.kinds.binary_search(kind).is_ok())
        };
        self.scenes.is_empty() || self.scenes.iter().any(has_both)
    }

    /// The kinds, sorted into sets that the handler can't tell apart.
    pub fn alike_to(&self, handler: &Handler, kinds: &[Kind], among: &[usize]) -> Vec<Vec<usize>> {
        let mut sets = BTreeMap::<_, Vec<usize>>::new();
        for &kind in among {
            let answers = handler.answers_of(&self.terms, &kinds[kind]);
            sets.entry(answers).or_default().push(kind);
        }
        let mut sets: Vec<_> = sets.into_values().collect();
        sets.sort();
        sets
    }

    /// The constants that a stretch of code names.
    pub fn constants_in(&self, span: Span) -> impl Iterator<Item = (Span, &NamedConstant)> {
        let from = self.constants.range(Span { end: 0, ..span }..);
        from.take_while(move |(used, _)| used.file == span.file && used.start < span.end)
            .map(|(&used, constant)| (used, constant))
    }

    /// The constants of one bit in these masks of these kinds, in the order of the masks.
    pub fn bit_constants<'a>(
        &self,
        kinds: impl Iterator<Item = &'a Kind> + Clone,
        fields: &[Field],
    ) -> BTreeMap<u8, Vec<(Span, &NamedConstant)>> {
        let mut by_bit = BTreeMap::<u8, Vec<_>>::new();
        for &field in fields {
            for origin in kinds.clone().flat_map(|kind| &kind.settings[field].origins) {
                for (used, constant) in self.constants_in(origin.spelled) {
                    let bits = constant.value as u32;
                    if bits.count_ones() == 1 {
                        let uses = by_bit.entry(bits.trailing_zeros() as u8).or_default();
                        uses.push((used, constant));
                    }
                }
            }
        }
        by_bit
    }
}
