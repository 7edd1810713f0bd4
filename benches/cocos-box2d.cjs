// Steps the bodies on stdin (see peer_input.py) in @cocos/box2d, and prints the mean CPU time of a step in ms.
// Usage: node cocos-box2d.cjs FRAMES, with the package on NODE_PATH

const { readFileSync } = require("node:fs");
const b2 = require("@cocos/box2d");

function makeShape(kind, lengths) {
  if (kind === "circle") return new b2.CircleShape(lengths[0]);
  if (kind === "box") return new b2.PolygonShape().SetAsBox(lengths[0], lengths[1]);
  return new b2.PolygonShape().Set(lengths);
}

function addBody(world, line) {
  const [kind, ...fields] = line.split(" ");
  const [dynamic, x, y, angle, vx, vy, gravityScale, allowSleep, sensor, density, friction, restitution, ...lengths] =
    fields.map(Number);
  const body = world.CreateBody({
    type: dynamic ? b2.BodyType.b2_dynamicBody : b2.BodyType.b2_staticBody,
    position: { x, y },
    angle,
    linearVelocity: { x: vx, y: vy },
    gravityScale,
    allowSleep: allowSleep !== 0,
  });
  body.CreateFixture({ shape: makeShape(kind, lengths), isSensor: sensor !== 0, density, friction, restitution });
}

const frames = Number(process.argv[2]);
const world = new b2.World({ x: 0, y: -10 });
for (const line of readFileSync(0, "utf8").trim().split("\n")) addBody(world, line);

const start = process.cpuUsage();
for (let frame = 0; frame < frames; frame++) world.Step(1 / 60, 10, 10);
const { user, system } = process.cpuUsage(start);
console.log((user + system) / 1000 / frames);
