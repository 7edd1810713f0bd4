#pragma once

#include "cocos2d.h"

class SpaceScene : public cocos2d::Scene
{
public:
    CREATE_FUNC(SpaceScene);
    bool init() override;

private:
    cocos2d::Sprite* addThing(const std::string& picture, cocos2d::PhysicsBody* body, const cocos2d::Vec2& place);
    void addWalls();
    void addShip();
    void fire(float seconds);
    void dropRock(float seconds);
    void dropGem(const cocos2d::Vec2& place);
    bool onContactBegin(cocos2d::PhysicsContact& contact);

    cocos2d::Sprite* _ship = nullptr;
    int _score = 0;
    int _lives = 3;
};
