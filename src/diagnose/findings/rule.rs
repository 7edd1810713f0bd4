//! The kinds of mistake. `docs/findings.md` describes each.

use super::Severity;

macro_rules! rules {
    ($($rule:ident = $name:literal, $severity:ident;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule {
            $($rule,)*
        }

        impl Rule {
            const ALL: &[Self] = &[$(Self::$rule,)*];

            /// Recordings hold rules by name, so one that is no longer checked must stay listed.
            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|rule| rule.name() == name)
            }

            /// The name in JSON and in a silencing comment, in every language.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$rule => $name,)*
                }
            }

            /// The usual one. A finding's own can differ, as where the code works after all.
            pub fn severity(self) -> Severity {
                match self {
                    $(Self::$rule => Severity::$severity,)*
                }
            }
        }
    };
}

rules! {
    ContactCallNoEffect = "contact-call-no-effect", Warning;
    ImpulseOutsidePostSolve = "impulse-outside-post-solve", Error;
    SolveCallbackNeverFires = "solve-callback-never-fires", Warning;
    ListenerOff = "listener-off", Error;
    ListenerLate = "listener-late", Warning;
    ListensOnNode = "listens-on-node", Error;
    HandlerNotRegistered = "handler-not-registered", Warning;
    HandlerRegisteredTwice = "handler-registered-twice", Warning;
    MissingOff = "missing-off", Note;
    CallbackArguments = "callback-arguments", Error;
    ContactFieldMissing = "contact-field-missing", Error;
    AssumesColliderOrder = "assumes-collider-order", Warning;
    KeptSharedObject = "kept-shared-object", Warning;
    WorldChangedInCallback = "world-changed-in-callback", Warning;
    NeedsApply = "needs-apply", Warning;
    WriteToCopy = "write-to-copy", Warning;
    InputMissed = "input-missed", Warning;
    RepeatedBegin = "repeated-begin", Note;
    FilterInCallback = "filter-in-callback", Note;
    HeavyCallback = "heavy-callback", Note;
    DamageFromVelocity = "damage-from-velocity", Note;
    GroupMeetsNothing = "group-meets-nothing", Warning;
    MatrixAsymmetric = "matrix-asymmetric", Warning;
    GroupHiddenByCollider = "group-hidden-by-collider", Note;
    OneSidedMask = "one-sided-mask", Warning;
    MaskChangeIgnored = "mask-change-ignored", Warning;
    ColliderWithoutBody = "collider-without-body", Warning;
    NestedBody = "nested-body", Warning;
    DegenerateShape = "degenerate-shape", Warning;
    Tunnelling = "tunnelling", Warning;
    SpeedCapped = "speed-capped", Warning;
    TileSeam = "tile-seam", Warning;
    RayStartsInside = "ray-starts-inside", Note;
    AllClosestMissed = "allclosest-missed", Warning;
    LocalCoordinates = "local-coordinates", Warning;
    QueryUnavailable = "query-unavailable", Error;
    ManyQueries = "many-queries", Note;
    SensorHasNoManifold = "sensor-has-no-manifold", Warning;
    ReturnFalseIgnored = "return-false-ignored", Warning;
    DisabledNeverCleared = "disabled-never-cleared", Warning;
    FlagForManyContacts = "flag-for-many-contacts", Warning;
    HandlerOnFirstColliderOnly = "handler-on-first-collider-only", Warning;
    GroupTestNeverHolds = "group-test-never-holds", Warning;
    SleepingPair = "sleeping-pair", Warning;
    StaticPair = "static-pair", Warning;
    ColliderBeforeBody = "collider-before-body", Warning;
    ScaleRebuildsCollider = "scale-rebuilds-collider", Warning;
    MovedByNode = "moved-by-node", Warning;
    ColliderIgnoresContentSize = "collider-ignores-content-size", Warning;
    StaticTilesNotify = "static-tiles-notify", Warning;
    ListenerNeverCalled = "listener-never-called", Warning;
    HandlerTestsImpossible = "handler-tests-impossible", Warning;
    HandlerReturnsNothing = "handler-returns-nothing", Warning;
    MaskCallNoEffect = "mask-call-no-effect", Warning;
    MasksFilterNothing = "masks-filter-nothing", Warning;
    RayArguments = "ray-arguments", Warning;
    RayMaskSkipped = "ray-mask-skipped", Warning;
    RayOrderAssumed = "ray-order-assumed", Warning;
    RayHitsSelf = "ray-hits-self", Warning;
    ClosestPointOverwritten = "closest-point-overwritten", Warning;
    QueryResultIsArray = "query-result-is-array", Warning;
    AabbFromCentre = "aabb-from-centre", Warning;
    Creator2Api = "creator2-api", Warning;
    SettingsMissing = "settings-missing", Warning;
    ScriptError = "script-error", Error;
    Runaway = "runaway", Error;
    EngineVersion = "engine-version", Note;
    NotSimulated = "not-simulated", Note;
}

#[test]
fn the_manual_lists_every_rule() {
    let manual = include_str!("../../../docs/findings.md");
    for rule in Rule::ALL {
        let row = format!("\n| `{}` | {} |", rule.name(), rule.severity().name());
        assert!(manual.contains(&row), "{rule:?}");
    }
}
