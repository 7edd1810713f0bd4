#include "SpaceScene.h"
#include "Categories.h"

USING_NS_CC;

bool SpaceScene::init()
{
    if (!Scene::initWithPhysics())
        return false;

    addWalls();
    addShip();
    schedule(CC_SCHEDULE_SELECTOR(SpaceScene::fire), 0.3f);
    schedule(CC_SCHEDULE_SELECTOR(SpaceScene::dropRock), 1.0f);

    auto listener = EventListenerPhysicsContact::create();
    listener->onContactBegin = CC_CALLBACK_1(SpaceScene::onContactBegin, this);
    _eventDispatcher->addEventListenerWithSceneGraphPriority(listener, this);
    return true;
}

Sprite* SpaceScene::addThing(const std::string& picture, PhysicsBody* body, const Vec2& place)
{
    auto sprite = Sprite::create(picture);
    sprite->setPosition(place);
    sprite->setPhysicsBody(body);
    addChild(sprite);
    return sprite;
}

void SpaceScene::addWalls()
{
    auto body = PhysicsBody::createEdgeBox(Size(480, 800));
    body->setCategoryBitmask(WALL);
    body->setCollisionBitmask(SHIP | GEM);
    addThing("sky.png", body, Vec2(240, 400));
}

void SpaceScene::addShip()
{
    auto body = PhysicsBody::createBox(Size(48, 40));
    body->setCategoryBitmask(SHIP);
    body->setCollisionBitmask(WALL | ROCK);
    body->setContactTestBitmask(ROCK);
    _ship = addThing("ship.png", body, Vec2(240, 60));
}

void SpaceScene::fire(float seconds)
{
    auto body = PhysicsBody::createCircle(6);
    body->setCategoryBitmask(SHOT);
    body->setCollisionBitmask(0);
    body->setContactTestBitmask(ROCK);
    body->setVelocity(Vec2(0, 600));
    addThing("shot.png", body, _ship->getPosition());
}

void SpaceScene::dropRock(float seconds)
{
    auto body = PhysicsBody::createCircle(28);
    body->setCategoryBitmask(ROCK);
    body->setCollisionBitmask(SHIP | ROCK);
    body->setContactTestBitmask(SHIP | SHOT);
    addThing("rock.png", body, Vec2(random(40, 440), 760));
}

void SpaceScene::dropGem(const Vec2& place)
{
    auto body = PhysicsBody::createCircle(12);
    body->setCategoryBitmask(GEM);
    body->setCollisionBitmask(WALL);
    body->setContactTestBitmask(SHIP);
    addThing("gem.png", body, place);
}

bool SpaceScene::onContactBegin(PhysicsContact& contact)
{
    auto first = contact.getShapeA();
    auto second = contact.getShapeB();
    if (first->getCategoryBitmask() > second->getCategoryBitmask())
        std::swap(first, second);
    auto other = second->getBody()->getNode();
    if (other == nullptr)
        return false;

    switch (first->getCategoryBitmask() | second->getCategoryBitmask())
    {
    case SHOT | ROCK:
        dropGem(other->getPosition());
        other->removeFromParent();
        break;
    case SHIP | ROCK:
        _lives -= 1;
        break;
    case SHIP | GEM:
        _score += 10;
        other->removeFromParent();
        break;
    }
    return true;
}
