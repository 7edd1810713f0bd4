//! One query, asked once for all the panels and figures that show it.

use crate::{
    frame::{Frame, Hit, Inquiry, Miss, MissReason},
    message::Message,
    physics::FixtureId,
    rules::{Group, Query},
    view::{Color, Palette, attach::EngineAnswer},
    workspace::Workspace,
};

/// All that there is to show of one query.
pub struct Report {
    pub query: Query,
    pub inquiry: Inquiry,
    pub misses: Vec<Miss>,
    pub hit_by_box_only: Vec<FixtureId>,
    /// None unless the frame was seen in the real engine.
    pub engine: Option<EngineAnswer>,
}

impl Report {
    /// In the frame on show, with a running game's own answer if it has given one.
    pub fn of(workspace: &Workspace, query: Query) -> Self {
        let frame = workspace.frame();
        let mut inquiry = frame.inquire(&query);
        Self {
            engine: EngineAnswer::replacing(&mut inquiry.answer, workspace, &query),
            misses: frame.misses(&query, &inquiry),
            hit_by_box_only: frame.hit_by_box_only(&query, &inquiry),
            query,
            inquiry,
        }
    }

    pub fn is_ray(&self) -> bool {
        matches!(self.query, Query::Ray { .. })
    }

    pub fn is_by_box_only(&self, frame: &Frame, hit: &Hit) -> bool {
        self.hit_by_box_only
            .iter()
            .any(|&fixture| frame.marks(fixture).collider == hit.collider)
    }
}

/// A collider that AllClosest lost should have been returned. Every other miss is as it should be.
pub fn miss_color(reason: MissReason, palette: &Palette) -> Color {
    if reason == MissReason::LostByAllClosest {
        palette.error
    } else {
        palette.weak
    }
}

/// In a word or two.
pub fn miss_title(reason: MissReason) -> Message {
    match reason {
        MissReason::HoldsStart => msg!("miss-holds-start"),
        MissReason::MaskedOut(_) => msg!("miss-masked"),
        MissReason::BeyondEnd(_) => msg!("miss-beyond"),
        MissReason::BehindNearer => msg!("miss-behind"),
        MissReason::LostByAllClosest => msg!("miss-lost"),
        MissReason::StoppedByAny | MissReason::EndedByMask => msg!("miss-stopped"),
        MissReason::Inactive => msg!("miss-inactive"),
        MissReason::NoRays => msg!("miss-no-rays"),
        MissReason::NotPlacedYet => msg!("miss-not-placed"),
        MissReason::TooShort => msg!("miss-too-short"),
        MissReason::NegativeSize => msg!("miss-negative"),
        MissReason::NotDynamic => msg!("miss-not-dynamic"),
        MissReason::NotFirst => msg!("miss-stopped"),
        MissReason::NearMiss => msg!("miss-near"),
    }
}

/// The rest of a sentence that begins with the collider's name.
pub fn miss_explanation(reason: MissReason, frame: &Frame) -> Message {
    match reason {
        MissReason::HoldsStart => msg!("miss-holds-start-why"),
        MissReason::MaskedOut(category) => {
            let group = frame.matrix().label(Group::of_bits(category));
            let bit = format!("{category:#x}");
            msg!("miss-masked-why", group = group, bit = bit)
        }
        MissReason::BeyondEnd(pixels) => {
            // Rounded up, so that a miss never reads as 0 px.
            let to_tenths = (pixels * 10.0).ceil() / 10.0;
            msg!("miss-beyond-why", pixels = to_tenths)
        }
        MissReason::BehindNearer => msg!("miss-behind-why"),
        MissReason::LostByAllClosest => msg!("miss-lost-why"),
        MissReason::StoppedByAny => msg!("miss-stopped-why"),
        MissReason::EndedByMask => msg!("miss-ended-by-mask-why"),
        MissReason::Inactive => msg!("miss-inactive-why"),
        MissReason::NoRays => msg!("miss-no-rays-why"),
        MissReason::NotPlacedYet => msg!("miss-not-placed-why"),
        MissReason::TooShort => msg!("miss-too-short-why"),
        MissReason::NegativeSize => msg!("miss-negative-why"),
        MissReason::NotDynamic => msg!("miss-not-dynamic-why"),
        MissReason::NotFirst => msg!("miss-not-first-why"),
        MissReason::NearMiss => msg!("miss-near-why"),
    }
}
