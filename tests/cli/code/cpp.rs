//! The ways that C++ gives a body its masks.

use serde_json::json;

use super::{GAME, Project};

#[test]
fn literals_and_defaults_come_with_their_lines() {
    let project = Project::cpp(
        "void Game::init() {
            auto ball = Sprite::create();
            ball->setTag(7);
            ball->setPhysicsBody(PhysicsBody::createCircle(9));
            ball->getPhysicsBody()->setCategoryBitmask(0x02);
            ball->getPhysicsBody()->setContactTestBitmask(true);
            ball->getPhysicsBody()->setGroup(-3);
            auto floor = Node::create();
            floor->setPhysicsBody(PhysicsBody::createEdgeBox(size));
        }",
    );
    assert_eq!(
        project.rows(),
        ["Ball 2 1 * group=-3 tag=7", "Floor * 0 * still"]
    );
    let ball = &project.kinds()["kinds"][0];
    assert_eq!(ball["shape"], "circle");
    assert_eq!(
        ball["setAt"]["contactTest"],
        json!({"file": GAME, "line": 6})
    );
    assert_eq!(ball["setAt"].get("collision"), None);
}

#[test]
fn constants_fold_across_files_and_name_the_bits() {
    let project = Project::of(&[
        (
            "Classes/Bits.h",
            "#pragma once
            #define BIT(n) (1 << (n))
            #define HERO BIT(0)
            enum class Layer : int { None, Foe = BIT(1), Coin = Foe << 1, Next };
            namespace bits { constexpr unsigned Wall = 0b1000u; }
            struct Masks { static const int Solid; };
            template <typename T> constexpr int number(T value) { return static_cast<int>(value); }",
        ),
        (
            "Classes/Bits.cpp",
            "#include \"Bits.h\"\nconst int Masks::Solid = UINT_MAX & ~(int)Layer::Coin;",
        ),
        (
            GAME,
            "#include \"Bits.h\"
            void Game::addHero() {
                auto body = PhysicsBody::createBox(size);
                body->setCategoryBitmask(HERO);
                body->setContactTestBitmask(number(Layer::Foe) | int(Layer::Coin) | bits::Wall);
                body->setCollisionBitmask(Masks::Solid);
                body->setGroup(static_cast<int>(Layer::Next));
            }",
        ),
    ]);
    assert_eq!(project.rows(), ["Hero 1 e fffffffb group=5"]);
    let listing = project.run("kinds", &[]).stdout;
    assert!(listing.contains("0xe = Foe | Coin | Wall at"), "{listing}");
    assert_eq!(
        project.kinds()["games"][0]["bits"],
        json!({"0": "HERO", "1": "Foe", "2": "Coin", "3": "Wall"})
    );
}

#[test]
fn a_name_means_the_constant_that_the_file_includes() {
    let source = |name: &str| {
        format!(
            "#include \"{name}.h\"
            void {name}::init() {{ PhysicsBody::createCircle(1)->setCategoryBitmask(MASK); }}"
        )
    };
    let project = Project::of(&[
        (
            "Classes/Cat.h",
            "#define MASK 1\nclass Cat : public Sprite {};",
        ),
        (
            "Classes/Dog.h",
            "#define MASK 2\nclass Dog : public Sprite {};",
        ),
        ("Classes/Cat.cpp", &source("Cat")),
        ("Classes/Dog.cpp", &source("Dog")),
    ]);
    assert_eq!(project.rows(), ["Cat 1 0 *", "Dog 2 0 *"]);
}

#[test]
fn comments_and_code_that_is_switched_off_do_not_count() {
    let project = Project::cpp(
        "void Game::addHero() {
            auto body = PhysicsBody::createCircle(1);
            body->setCategoryBitmask(1);
            // body->setCategoryBitmask(2);
            /* body->setCollisionBitmask(4); */
        #if 0
            body->setContactTestBitmask(8);
        #endif
        }",
    );
    assert_eq!(project.rows(), ["Hero 1 0 *"]);
}

#[test]
fn a_helper_gives_a_kind_for_each_caller() {
    let project = Project::cpp(
        "static void filter(PhysicsBody* body, int own, int others = 8) {
            body->setCategoryBitmask(own);
            body->setContactTestBitmask(others);
        }
        void Game::addHero() { filter(PhysicsBody::createCircle(1), 1, 2); }
        void Game::addCoin() { filter(PhysicsBody::createCircle(1), 2); }",
    );
    assert_eq!(project.rows(), ["Hero 1 2 *", "Coin 2 8 *"]);
}

#[test]
fn a_factory_is_followed_to_those_that_finish_its_body() {
    let project = Project::cpp(
        "PhysicsBody* Bodies::round(int own) {
            auto body = PhysicsBody::createCircle(1);
            body->setCategoryBitmask(own);
            return body;
        }
        void Game::addHero() { Bodies::round(1)->setCollisionBitmask(2); }
        void Game::addPost() { Bodies::round(2)->setDynamic(false); }",
    );
    assert_eq!(
        project.rows(),
        ["Round Hero 1 0 2", "Round Post 2 0 * still"]
    );
}

#[test]
fn a_base_class_gives_a_kind_for_each_class_below_it() {
    let project = Project::cpp(
        "class Actor : public Sprite {
        public:
            bool init() override {
                _body = PhysicsBody::createCircle(1);
                _body->setCategoryBitmask(category());
                _body->setCollisionBitmask(_solid);
                setPhysicsBody(_body);
                return true;
            }
        protected:
            Actor(int solid) : _solid(solid) {}
            virtual int category() = 0;
            PhysicsBody* _body;
            int _solid;
        };
        class Hero : public Actor {
        public:
            CREATE_FUNC(Hero);
            Hero() : Actor(2) {}
            int category() override { return 1; }
        };
        class Foe : public Actor {
        public:
            CREATE_FUNC(Foe);
            Foe() : Actor(1) {}
            int category() override { return 2; }
            bool init() override { Actor::init(); _body->setContactTestBitmask(1); return true; }
        };
        void Game::start() { addChild(Hero::create()); addChild(Foe::create()); }",
    );
    assert_eq!(project.rows(), ["Hero 1 0 2", "Foe 2 1 1"]);
}

#[test]
fn values_that_one_branch_sets_stay_together() {
    let project = Project::cpp(
        "enum Side { FRIEND = 1, FOE = 2 };
        void Shot::setUp() {
            auto body = PhysicsBody::createCircle(1);
            bool isOurs = rand() % 2;
            if (isOurs) body->setCategoryBitmask(FRIEND); else body->setCategoryBitmask(FOE);
            body->setContactTestBitmask(isOurs ? FOE : FRIEND);
        }",
    );
    assert_eq!(project.rows(), ["Friend 1 2 *", "Foe 2 1 *"]);
}

#[test]
fn a_switch_and_a_struct_of_settings_are_followed() {
    let project = Project::cpp(
        "enum Type { Coin, Spike };
        struct Filter { int own; int others; };
        Filter filterOf(Type type) {
            switch (type) {
            case Coin: return {4, 1};
            default: { Filter filter; filter.own = 8; filter.others = 3; return filter; }
            }
        }
        void Game::add(Type type) {
            auto body = PhysicsBody::createCircle(1);
            Filter filter = filterOf(type);
            body->setCategoryBitmask(filter.own);
            body->setContactTestBitmask(filter.others);
        }
        void Game::addCoin() { add(Coin); }
        void Game::addSpike() { add(Spike); }",
    );
    assert_eq!(project.rows(), ["Coin 4 1 *", "Spike 8 3 *"]);
}

#[test]
fn each_shape_has_its_own_masks_and_the_body_reads_the_first() {
    let project = Project::cpp(
        "void Game::addHero() {
            auto body = PhysicsBody::createBox(size);
            body->setCategoryBitmask(1);
            auto feet = PhysicsShapeBox::create(size);
            feet->setSensor(true);
            feet->setCategoryBitmask(2);
            body->addShape(feet);
            body->setContactTestBitmask(body->getCategoryBitmask() | 8);
        }",
    );
    assert_eq!(project.rows(), ["Hero 1 9 *", "Feet 2 9 * sensor"]);
}

#[test]
fn a_change_during_the_game_is_another_kind() {
    let project = Project::cpp(
        "class Hero : public Sprite {};
        bool Hero::init() {
            setPhysicsBody(PhysicsBody::createCircle(1));
            getPhysicsBody()->setCategoryBitmask(1);
            getPhysicsBody()->setCollisionBitmask(6);
        }
        void Hero::vanish() {
            auto body = getPhysicsBody();
            body->setCollisionBitmask(body->getCollisionBitmask() & ~2);
        }",
    );
    assert_eq!(project.rows(), ["Hero 1 0 6", "Hero (vanish) 1 0 4 later"]);
}

#[test]
fn what_the_code_does_not_tell_is_unknown_and_never_the_default() {
    let project = Project::cpp(
        "void Game::addTile(ValueMap& data) {
            auto body = PhysicsBody::createBox(size);
            body->setCategoryBitmask(data[\"bits\"].asInt());
            body->setCollisionBitmask(FROM_A_MISSING_HEADER);
            body->setContactTestBitmask(1);
        }",
    );
    assert_eq!(project.rows(), ["Tile ? 1 ?"]);
    let answer = project.run("explain", &["Tile", "Tile"]).stdout;
    assert!(answer.contains("can't be told from the code"), "{answer}");
}

#[test]
fn physics_editor_files_give_their_fixtures() {
    let fixture = |category: u32, tag: u32| {
        format!(
            "<dict><key>tag</key><integer>{tag}</integer><key>group</key><integer>0</integer>
            <key>category_mask</key><integer>{category}</integer>
            <key>collision_mask</key><integer>3</integer>
            <key>contact_test_mask</key><integer>2</integer>
            <key>fixture_type</key><string>POLYGON</string></dict>"
        )
    };
    let body = |name: &str, is_dynamic: bool, fixture: String| {
        format!(
            "<key>{name}</key><dict><key>is_dynamic</key><{is_dynamic}/>
            <key>fixtures</key><array>{fixture}</array></dict>"
        )
    };
    let plist = format!(
        "<?xml version=\"1.0\"?><plist version=\"1.0\"><dict><key>bodies</key><dict>{}{}</dict></dict></plist>",
        body("crate", true, fixture(1, 5)),
        body("ground", false, fixture(2, 6)),
    );
    let code = "void Game::init() {
        auto cache = PhysicsShapeCache::getInstance();
        cache->addShapesWithFile(\"shapes.plist\");
        cache->setBodyOnSprite(\"ground\", Sprite::create());
        auto body = cache->createBodyWithName(\"crate\");
        body->setCollisionBitmask(2);
    }";
    let project = Project::of(&[("Resources/shapes.plist", &plist), (GAME, code)]);
    assert_eq!(
        project.rows(),
        ["crate 1 2 2 tag=5", "ground 2 2 3 tag=6 still"]
    );

    project
        .0
        .write("Resources/shapes.plist", &plist[..plist.len() - 60]);
    let findings = project.findings().join("\n");
    assert!(findings.contains("file is damaged"), "{findings}");
}

#[test]
fn the_standard_librarys_common_calls_are_understood() {
    let project = Project::cpp(
        "class Thing { Thing(std::string name); };
        Thing::Thing(std::string name) {
            auto node = Node::create();
            node->addComponent(PhysicsBody::createCircle(1));
            auto body = static_cast<PhysicsBody*>(node->getComponent(\"PhysicsBody\"));
            if (name.compare(\"key\") == 0) body->setCategoryBitmask(pow(2, 3));
            else if (!strcmp(name.c_str(), \"door\")) body->setCategoryBitmask(2);
            else body->setCategoryBitmask(4);
        }
        void addKey() { std::make_unique<Thing>(\"key\"); }
        void addDoor() { std::make_shared<Thing>(\"door\"); }",
    );
    assert_eq!(project.rows(), ["Thing Door 2 0 *", "Thing Key 8 0 *"]);
}

#[test]
fn a_wrapper_with_a_setters_name_is_not_reported_as_unread() {
    let project = Project::cpp(
        "class Wrapper {
            PhysicsBody* _body = nullptr;
            Wrapper() { _body = PhysicsBody::createCircle(1); }
            void setCategoryBitmask(int bits) { _body->setCategoryBitmask(bits); }
        };
        void addHero() { auto hero = new Wrapper(); hero->setCategoryBitmask(4); }",
    );
    let rows = project.rows().join("\n");
    assert!(rows.contains(" 4 0 *"), "{rows}");
    let findings = project.findings().join("\n");
    assert!(!findings.contains("No way to this call"), "{findings}");
}
