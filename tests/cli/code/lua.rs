//! The ways that Lua gives a body its masks.

use super::{Project, SCRIPT};

#[test]
fn tables_of_constants_and_the_bit_library_fold() {
    let project = Project::of(&[
        (
            "src/bits.lua",
            "local Bits = { HERO = 1, FOE = bit.lshift(1, 1) }\nBits.COIN = 2 ^ 2\nreturn Bits",
        ),
        ("src/config.lua", "WALL = 0x08"),
        (
            SCRIPT,
            "local Bits = require('bits')
            function Game:addHero()
                local body = cc.PhysicsBody:createCircle(4)
                body:setCategoryBitmask(Bits.HERO)
                body:setContactTestBitmask(bit.bor(Bits.FOE, Bits.COIN))
                body:setCollisionBitmask(Bits.FOE + WALL)
                -- body:setDynamic(false)
            end",
        ),
    ]);
    assert_eq!(project.rows(), ["Hero 1 6 a"]);
}

#[test]
fn classes_helpers_and_branches_are_followed() {
    let project = Project::of(&[
        (
            "src/Actor.lua",
            "local Actor = class('Actor', cc.Sprite)
            function Actor:ctor(filter)
                self:setPhysicsBody(cc.PhysicsBody:createCircle(4))
                self:getPhysicsBody():setCategoryBitmask(filter.own)
                self:getPhysicsBody():setContactTestBitmask(filter.others or 8)
                if filter.isStill then self:getPhysicsBody():setDynamic(false) end
            end
            return Actor",
        ),
        (
            SCRIPT,
            "local Actor = require('Actor')
            local Game = class('Game')
            function Game:addHero() self:addChild(Actor.new({ own = 1, others = 2 })) end
            function Game:addPost() self:addChild(Actor:create({ own = 2, isStill = true })) end
            return Game",
        ),
    ]);
    assert_eq!(
        project.rows(),
        ["Actor Hero 1 2 *", "Actor Post 2 8 * still"]
    );
}

#[test]
fn a_mask_beyond_an_int_is_pointed_out() {
    let script = "function addHero()
        cc.PhysicsBody:createCircle(4):setCollisionBitmask(0xFFFFFFFF)
    end";
    let findings = Project::of(&[(SCRIPT, script)]).findings().join("\n");
    assert!(findings.contains("too large for the `int`"), "{findings}");
}
