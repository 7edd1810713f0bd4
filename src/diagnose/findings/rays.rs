//! What there is to say of a ray's arguments, whether they were read or seen.

use super::{
    Finding, Rule, Severity,
    patches::{RayRewrite, Rewrite},
};
use crate::message::Message;

pub fn direction_for_end(name: &str) -> Finding {
    let message = msg!("finding-ray-direction", name = name);
    Finding::new(Rule::RayArguments, message, msg!("advice-add-start"))
        .with_rewrite(Rewrite::Ray(None, RayRewrite::EndFromDirection))
}

pub fn mask_for_mode(name: &str) -> Finding {
    let message = msg!("finding-ray-mask-third", name = name);
    Finding::new(Rule::RayArguments, message, msg!("advice-mask-fourth"))
        .with_rewrite(Rewrite::Ray(None, RayRewrite::MaskAfterMode))
}

/// Up to 3.8.4, a collider that fails the mask ends the ray.
pub fn ended_by_mask(message: Message) -> Finding {
    Finding::new(Rule::EngineVersion, message, msg!("advice-mask-by-hand"))
        .with_severity(Severity::Warning)
        .with_rewrite(Rewrite::Ray(None, RayRewrite::MaskByHand))
}
