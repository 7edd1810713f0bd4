//! Each rule fires on a game with its mistake, and the game is clean once that is mended.

use serde_json::json;

use super::{GAME, Project, SCRIPT};
use crate::cases::version;

const SOUND_CPP: &str = "enum { HERO = 1, COIN = 2, WALL = 4 };
class Game : public Scene {};
bool Game::init() {
    initWithPhysics();
    auto hero = PhysicsBody::createCircle(9);
    hero->setCategoryBitmask(HERO);
    hero->setContactTestBitmask(COIN);
    auto coin = PhysicsBody::createCircle(3);
    coin->setCategoryBitmask(COIN);
    coin->setContactTestBitmask(HERO);
    coin->setTag(7);
    auto listener = EventListenerPhysicsContact::create();
    listener->onContactBegin = CC_CALLBACK_1(Game::begin, this);
    _eventDispatcher->addEventListenerWithSceneGraphPriority(listener, this);
}
bool Game::begin(PhysicsContact& contact) {
    auto a = contact.getShapeA()->getBody(), b = contact.getShapeB()->getBody();
    if (a->getCategoryBitmask() == HERO && b->getTag() == 7) score++;
    return true;
}";

const SOUND_LUA: &str =
    "local Game = class('Game', function() return cc.Scene:createWithPhysics() end)
function Game:ctor()
    local hero = cc.PhysicsBody:createCircle(9)
    hero:setCategoryBitmask(1)
    hero:setContactTestBitmask(2)
    local coin = cc.PhysicsBody:createCircle(3)
    coin:setCategoryBitmask(2)
    coin:setContactTestBitmask(1)
    local function begin(contact)
        self.score = self.score + 1
        «¦return true»
    end
    local listener = cc.EventListenerPhysicsContact:create()
    listener:registerScriptHandler(begin, cc.Handler.EVENT_PHYSICS_CONTACT_BEGIN)
    self:getEventDispatcher():addEventListenerWithSceneGraphPriority(listener, self)
end
return Game";

/// Each change is a part of the sound game, and what takes its place.
#[track_caller]
fn finds(changes: &[(&str, &str)], beginning: &str) {
    let mut game = SOUND_CPP.to_owned();
    for (sound, wrong) in changes {
        assert!(game.contains(sound), "{sound}");
        game = game.replace(sound, wrong);
    }
    let findings = Project::cpp(&game).findings();
    let is_found = findings.iter().any(|found| found.starts_with(beginning));
    assert!(is_found, "{findings:#?}");
    let warnings = findings.iter().filter(|found| found.starts_with("warning"));
    assert!(warnings.count() <= 1, "{findings:#?}");
}

#[test]
fn the_sound_game_is_clean_and_its_handler_hears_its_pair() {
    let project = Project::cpp(SOUND_CPP);
    assert_eq!(project.findings(), [""; 0]);
    let handler = &project.kinds()["games"][0]["listeners"][0]["handlers"][0];
    assert_eq!(handler["hears"], json!([["Hero", "Coin"]]));
    let answer = project.run("explain", &["Hero", "Coin"]).stdout;
    assert_eq!(
        answer
            .matches("Game::begin (Game.cpp:16) hears them")
            .count(),
        1
    );
    assert!(answer.contains("Game.cpp:18 looks for them"), "{answer}");
}

#[test]
fn a_handlers_pair_is_found_however_it_is_tested() {
    let sound = "a->getCategoryBitmask() == HERO && b->getTag() == 7";
    for test in [
        "(A | B) == (HERO | COIN)",
        "A + B == 3",
        "(A & HERO) && (B & COIN)",
        "std::min(A, B) == HERO && std::max(A, B) == COIN",
        "[](int one, int other) { return one == COIN && other == HERO; }(A, B)",
    ] {
        let test = test
            .replace('A', "a->getCategory()")
            .replace('B', "b->getCategory()")
            .replace("Category", "CategoryBitmask");
        let project = Project::cpp(&SOUND_CPP.replace(sound, &test));
        let listing = project.run("kinds", &[]).stdout;
        assert!(listing.contains("looks for Hero × Coin\n"), "{listing}");
    }
}

#[test]
fn a_listener_whose_clone_is_added_is_heard() {
    let game = SOUND_CPP.replace("(listener, this)", "(listener->clone(), this)");
    assert_eq!(Project::cpp(&game).findings(), [""; 0]);
}

#[test]
fn listener_never_called() {
    let never = "warning listener-never-called 12: This listener is never called: ";
    let (hero, coin) = ("TestBitmask(COIN)", "TestBitmask(HERO)");
    for (changes, why) in [
        (&[(coin, "TestBitmask(WALL)")][..], "no two of its bodies"),
        (
            &[(hero, "TestBitmask(0)"), (coin, "TestBitmask(0)")],
            "every body's contactTest mask is 0",
        ),
        (&[("_eventDispatcher->", "// ")], "it is never added"),
        (
            &[("initWithPhysics", "Scene::init")],
            "its scene has no physics",
        ),
    ] {
        finds(changes, &format!("{never}{why}"));
    }
}

#[test]
fn handler_tests_impossible() {
    finds(
        &[("== HERO", "== WALL")],
        "warning handler-tests-impossible 18: This looks for category 0x4, which no body has",
    );
    finds(
        &[
            ("b->getTag()", "b->getNode()->getTag()"),
            (
                "coin->setTag(7);",
                "coin->setTag(7); Node::create()->setPhysicsBody(coin); Node::create()->setPhysicsBody(hero);",
            ),
        ],
        "warning handler-tests-impossible 18: This looks for node tag 7, but Coin has that as its body tag",
    );
}

#[test]
fn handler_returns_nothing() {
    let findings = |is_broken| Project::of(&[(SCRIPT, &version(SOUND_LUA, is_broken))]).findings();
    assert_eq!(
        findings(true),
        [
            "warning handler-returns-nothing 9: `begin` returns nothing for Hero and Coin. That counts as false, so they pass through each other."
        ]
    );
    assert_eq!(findings(false), [""; 0]);
}

#[test]
fn mask_call_no_effect() {
    let tag = "coin->setTag(7);";
    finds(
        &[(tag, "coin->setTag(7); coin->getCollisionBitmask();")],
        "warning mask-call-no-effect 11: `getCollisionBitmask` only reads",
    );
    finds(
        &[(
            tag,
            "coin->setTag(7); auto wall = PhysicsBody::create(); wall->setCategoryBitmask(WALL);
            wall->addShape(PhysicsShapeBox::create(size));",
        )],
        "warning mask-call-no-effect 11: This call does nothing: the body has no shapes",
    );
    finds(
        &[(
            "hero->setContactTestBitmask(COIN);",
            "hero->setContactTestBitmask(WALL);\nhero->setContactTestBitmask(COIN);",
        )],
        "note mask-call-no-effect 7: This contactTest mask is never used: line 8",
    );
}

#[test]
fn masks_filter_nothing() {
    finds(
        &[
            ("setCategoryBitmask", "setCollisionBitmask"),
            ("a->getCategoryBitmask() == HERO && ", ""),
        ],
        "warning masks-filter-nothing 6: The collision masks (0x1, 0x2) filter nothing",
    );
}

#[test]
fn kinds_of_one_line_are_not_blamed_for_each_others_refusals() {
    let project = Project::cpp(
        "void make(int own) {
            auto body = PhysicsBody::createCircle(1);
            body->setCategoryBitmask(own);
            body->setContactTestBitmask(4);
        }
        void addHero() { make(1); }
        void addFoe() { make(2); }
        void addThing(int others) {
            auto body = PhysicsBody::createCircle(1);
            body->setCategoryBitmask(4);
            body->setContactTestBitmask(others);
        }
        void addCoin() { addThing(1); }
        void addTrap() { addThing(2); }",
    );
    let findings = project.findings().join("\n");
    assert!(
        findings.contains("Hero asks for callbacks with Thing Trap, but"),
        "{findings}"
    );
}

#[test]
fn a_value_that_is_unknown_accuses_nobody() {
    let game = SOUND_CPP.replace("TestBitmask(HERO)", "TestBitmask(fromLevel())");
    let findings = Project::of(&[(GAME, &game)]).findings();
    assert_eq!(findings.len(), 1, "{findings:#?}");
    assert!(findings[0].starts_with("note"), "{findings:#?}");
}

#[test]
fn the_gallerys_game_shows_its_mistake_in_a_code_frame() {
    let checked = crate::support::contact_lens(&["check", "scenes/space-cpp"]).stdout;
    for part in [
        "warning[handler-tests-impossible]",
        "95 |     case SHIP | GEM:",
        "the contactTest mask of Ship lacks Gem",
    ] {
        assert!(checked.contains(part), "{checked}");
    }
}
