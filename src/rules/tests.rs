use super::{BackEnd, Engine, RuleSet, Timing, Verdict, WorldChange};

#[test]
fn engine_version_and_back_end_choose_the_rule_set() {
    for (engine, name) in [
        (Engine::Creator(BackEnd::Box2d), "creator"),
        (Engine::Creator(BackEnd::Builtin), "creator-builtin"),
        (Engine::Cocos2dx(2, 9), "cocos2d-x-3.4"),
        (Engine::Cocos2dx(3, 4), "cocos2d-x-3.4"),
        (Engine::Cocos2dx(3, 10), "cocos2d-x-3.4"),
        (Engine::Cocos2dx(3, 11), "cocos2d-x"),
        (Engine::LATEST_COCOS2DX, "cocos2d-x"),
        (Engine::Cocos2dx(4, 0), "cocos2d-x"),
    ] {
        assert_eq!(RuleSet::of(engine).name(), name, "{engine:?}");
    }
}

/// In a callback of a step that a script takes in `update`.
const IN_STEP_BY_HAND: Timing = Timing {
    is_locked: true,
    ..Timing::IN_UPDATE
};

/// In an END that work left over from the step causes.
const IN_QUEUED_WORK: Timing = Timing {
    is_locked: false,
    ..Timing::IN_CALLBACK
};

const AFTER_PHYSICS: Timing = Timing {
    nodes_are_read: true,
    ..Timing::IN_UPDATE
};

/// Checks the change's verdicts in update, in a step by hand, in a callback, in queued work, and
/// after physics.
#[track_caller]
fn check(rules: RuleSet, change: WorldChange, expected: [Verdict; 5]) {
    let timings = [
        Timing::IN_UPDATE,
        IN_STEP_BY_HAND,
        Timing::IN_CALLBACK,
        IN_QUEUED_WORK,
        AFTER_PHYSICS,
    ];
    let verdicts = timings.map(|timing| change.verdict(rules, timing));
    assert_eq!(verdicts, expected, "{rules:?} {change:?}");
}

fn rule_sets_with_a_solver() -> impl Iterator<Item = RuleSet> {
    RuleSet::ALL.into_iter().filter(|rules| rules.has_solver())
}

#[test]
fn creator_refuses_to_switch_a_body_in_a_step_and_cocos2dx_puts_it_off() {
    use Verdict::{AfterStep, Applied, BodyLocked, SpawnInCallback};
    let old_body = WorldChange::SwitchBody { is_created: true };
    let new_body = WorldChange::SwitchBody { is_created: false };

    let refused = [Applied, BodyLocked, BodyLocked, Applied, Applied];
    check(RuleSet::CREATOR, old_body, refused);
    check(RuleSet::CREATOR, new_body, [SpawnInCallback; 5]);

    let put_off = [Applied, AfterStep, AfterStep, AfterStep, Applied];
    check(RuleSet::COCOS2DX, old_body, put_off);
    check(RuleSet::COCOS2DX, new_body, put_off);
}

#[test]
fn other_work_on_the_world_waits_for_the_step_or_throws() {
    use Verdict::{AfterStep, Applied, WorldLocked};
    for rules in rule_sets_with_a_solver() {
        let put_off = [Applied, AfterStep, AfterStep, AfterStep, Applied];
        check(rules, WorldChange::AddOrRemove, put_off);
        check(rules, WorldChange::Deactivate, put_off);

        let while_locked = [Applied, WorldLocked, WorldLocked, Applied, Applied];
        check(rules, WorldChange::SetBodyType, while_locked);
        check(rules, WorldChange::RebuildFixtures, while_locked);

        let until_write_back = [Applied, WorldLocked, WorldLocked, WorldLocked, Applied];
        check(rules, WorldChange::DriveWorld, until_write_back);
    }
}

#[test]
fn a_move_is_lost_once_physics_has_read_the_nodes() {
    use Verdict::{Applied, ChangeMissed, ColliderStaysBehind, PositionOverwritten};
    for rules in rule_sets_with_a_solver() {
        let move_body = |follows_body| WorldChange::MoveBody { follows_body };
        let overwritten = [
            Applied,
            Applied,
            PositionOverwritten,
            PositionOverwritten,
            ChangeMissed,
        ];
        check(rules, move_body(true), overwritten);

        let missed = [Applied, Applied, ChangeMissed, ChangeMissed, ChangeMissed];
        check(rules, move_body(false), missed);
        check(rules, WorldChange::ScaleBody, missed);

        let left_behind = [ColliderStaysBehind; 5];
        check(rules, WorldChange::MoveBodilessCollider, left_behind);
    }
}

#[test]
fn what_was_built_with_an_old_setting_needs_apply_at_any_time() {
    let setting = |is_stale| WorldChange::ChangeSetting { is_stale };
    let listening = |is_stale| WorldChange::StartListening { is_stale };
    for rules in rule_sets_with_a_solver() {
        check(rules, setting(true), [Verdict::NeedsApply; 5]);
        check(rules, setting(false), [Verdict::Applied; 5]);
        check(rules, listening(true), [Verdict::ListenerLate; 5]);
        check(rules, listening(false), [Verdict::Applied; 5]);
    }
}

#[test]
fn the_builtin_back_end_has_little_to_lock() {
    use Verdict::{Applied, NoDynamics, WorldLocked};
    let rules = RuleSet::CREATOR_BUILTIN;
    for change in [
        WorldChange::SwitchBody { is_created: false },
        WorldChange::AddOrRemove,
        WorldChange::Deactivate,
        WorldChange::RebuildFixtures,
        WorldChange::MoveBody { follows_body: true },
        WorldChange::ScaleBody,
        WorldChange::MoveBodilessCollider,
    ] {
        check(rules, change, [Applied; 5]);
    }
    check(rules, WorldChange::SetBodyType, [NoDynamics; 5]);
    let until_write_back = [Applied, WorldLocked, WorldLocked, WorldLocked, Applied];
    check(rules, WorldChange::DriveWorld, until_write_back);
}
