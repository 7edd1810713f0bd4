//! Each rule in a few words, to begin a row with.

use crate::{
    diagnose::findings::{Rule, Severity},
    message::Message,
};

pub fn title(rule: Rule, severity: Severity) -> Message {
    match rule {
        // This rule's notes are about calls that do have an effect.
        Rule::ContactCallNoEffect if severity == Severity::Note => msg!("finding-title-call-works"),
        Rule::ContactCallNoEffect => msg!("finding-title-contact-call-no-effect"),
        Rule::ImpulseOutsidePostSolve => msg!("finding-title-impulse-outside-post-solve"),
        Rule::SolveCallbackNeverFires => msg!("finding-title-solve-callback-never-fires"),
        Rule::ListenerOff => msg!("finding-title-listener-off"),
        Rule::ListenerLate => msg!("finding-title-listener-late"),
        Rule::ListensOnNode => msg!("finding-title-listens-on-node"),
        Rule::HandlerNotRegistered => msg!("finding-title-handler-not-registered"),
        Rule::HandlerRegisteredTwice => msg!("finding-title-handler-registered-twice"),
        Rule::MissingOff => msg!("finding-title-missing-off"),
        Rule::CallbackArguments => msg!("finding-title-callback-arguments"),
        Rule::ContactFieldMissing => msg!("finding-title-contact-field-missing"),
        Rule::AssumesColliderOrder => msg!("finding-title-assumes-collider-order"),
        Rule::KeptSharedObject => msg!("finding-title-kept-shared-object"),
        Rule::WorldChangedInCallback => msg!("finding-title-world-changed-in-callback"),
        Rule::NeedsApply => msg!("finding-title-needs-apply"),
        Rule::InputMissed => msg!("finding-title-input-missed"),
        Rule::WriteToCopy => msg!("finding-title-write-to-copy"),
        Rule::RepeatedBegin => msg!("finding-title-repeated-begin"),
        Rule::FilterInCallback => msg!("finding-title-filter-in-callback"),
        Rule::HeavyCallback => msg!("finding-title-heavy-callback"),
        Rule::DamageFromVelocity => msg!("finding-title-damage-from-velocity"),
        Rule::GroupMeetsNothing => msg!("finding-title-group-meets-nothing"),
        Rule::MatrixAsymmetric => msg!("finding-title-matrix-asymmetric"),
        Rule::GroupHiddenByCollider => msg!("finding-title-group-hidden-by-collider"),
        Rule::OneSidedMask => msg!("finding-title-one-sided-mask"),
        Rule::MaskChangeIgnored => msg!("finding-title-mask-change-ignored"),
        Rule::ColliderWithoutBody => msg!("finding-title-collider-without-body"),
        Rule::NestedBody => msg!("finding-title-nested-body"),
        Rule::DegenerateShape => msg!("finding-title-degenerate-shape"),
        Rule::Tunnelling => msg!("finding-title-tunnelling"),
        Rule::SpeedCapped => msg!("finding-title-speed-capped"),
        Rule::TileSeam => msg!("finding-title-tile-seam"),
        Rule::RayStartsInside => msg!("finding-title-ray-starts-inside"),
        Rule::AllClosestMissed => msg!("finding-title-allclosest-missed"),
        Rule::LocalCoordinates => msg!("finding-title-local-coordinates"),
        Rule::QueryUnavailable => msg!("finding-title-query-unavailable"),
        Rule::ManyQueries => msg!("finding-title-many-queries"),
        Rule::ScriptError if severity == Severity::Note => msg!("finding-title-script-gap"),
        Rule::ScriptError => msg!("finding-title-script-error"),
        Rule::EngineVersion => msg!("finding-title-engine-version"),
        Rule::NotSimulated => msg!("finding-title-not-simulated"),
    }
}
