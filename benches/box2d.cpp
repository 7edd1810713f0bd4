// Steps the bodies on stdin (see peer_input.py) in Box2D 2.4.1, and prints the mean CPU time of a step in ms.
// Usage: box2d FRAMES

#include <box2d/box2d.h>

#include <ctime>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace {

void add_body(b2World& world, const std::string& line) {
    std::istringstream fields(line);
    const auto next = [&fields] {
        float number = 0;
        fields >> number;
        return number;
    };
    std::string shape;
    fields >> shape;

    b2BodyDef body;
    body.type = next() != 0 ? b2_dynamicBody : b2_staticBody;
    fields >> body.position.x >> body.position.y >> body.angle;
    fields >> body.linearVelocity.x >> body.linearVelocity.y >> body.gravityScale;
    body.allowSleep = next() != 0;

    b2FixtureDef fixture;
    fixture.isSensor = next() != 0;
    fields >> fixture.density >> fixture.friction >> fixture.restitution;

    b2CircleShape circle;
    b2PolygonShape polygon;
    fixture.shape = &polygon;
    if (shape == "circle") {
        circle.m_radius = next();
        fixture.shape = &circle;
    } else {
        std::vector<b2Vec2> points;
        for (b2Vec2 point; fields >> point.x >> point.y;) points.push_back(point);
        if (shape == "box") {
            polygon.SetAsBox(points[0].x, points[0].y);
        } else {
            polygon.Set(points.data(), static_cast<int32>(points.size()));
        }
    }
    world.CreateBody(&body)->CreateFixture(&fixture);
}

}  // namespace

int main(int argument_count, char** arguments) {
    if (argument_count != 2) return 2;
    const int frames = std::stoi(arguments[1]);
    b2World world(b2Vec2(0, -10));
    for (std::string line; std::getline(std::cin, line);) add_body(world, line);

    const std::clock_t start = std::clock();
    for (int frame = 0; frame < frames; ++frame) world.Step(1.0F / 60, 10, 10);
    std::cout << 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / frames << '\n';
}
