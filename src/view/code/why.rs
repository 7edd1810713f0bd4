//! Why, for two kinds from code.

use crate::{
    diagnose::{
        code::{CodeAnswer, CodeKinds, KindPair},
        kinds::Proposal,
        pairs::Wish,
    },
    text::{code_kinds::effect_lines, effects::EffectLine},
    view::groups::{FixMethod, OfferView, WhyView},
};

pub fn why_of(kinds: &CodeKinds, pair: KindPair, wish: Option<Wish>) -> WhyView {
    let answer = CodeAnswer::of(kinds, pair);
    let linked = |(line, text)| EffectLine {
        line: Some(line),
        ..EffectLine::plain(text)
    };
    let mut view = WhyView {
        details: answer
            .checks
            .iter()
            .filter(|check| check.stops.is_some())
            .map(|check| check.detail.clone())
            .collect(),
        headline: answer.headline,
        outcome: answer.meeting.map(Wish::from),
        notes: answer.notes,
        variants: Vec::new(),
        offers: Vec::new(),
        advice: Vec::new(),
        checks: answer.checks,
        lines: answer.lines.into_iter().map(linked).collect(),
    };
    let Some(wish) = wish.filter(|_| view.outcome.is_some()) else {
        return view;
    };
    match kinds.offers(pair, wish) {
        Err(why) => view.advice.push(why),
        Ok(offers) => {
            for offer in offers {
                view.offers.push(OfferView {
                    lines: effect_lines(&offer.effects, &offer.patch, kinds),
                    title: offer.title,
                    method: FixMethod::InFiles(Box::new(Proposal {
                        masks: offer.masks,
                        ..Proposal::default()
                    })),
                });
            }
        }
    }
    view
}
