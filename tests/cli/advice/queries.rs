//! Rays, boxes and points.

use super::{Advice, advice, scenery::*};

pub const ALL: &[Advice] = &[
    advice(
        "ray-arguments",
        "update() {
        const from = this.node.worldPosition;
        const hits = PhysicsSystem2D.instance.raycast(from, v2(1, 0));
        this.n = hits[0]?.collider.node.name;
        }",
        "t.n === 'Foe'",
    )
    .with(&[GROUP_FOE, FOE]),
    advice(
        "ray-arguments",
        "update() {
        const from = this.node.worldPosition; const direction = cc.Vec2.UNIT_X;
        const hits = PhysicsSystem2D.instance.raycast(from, direction, 400);
        this.n = hits[0]?.collider.node.name;
        }",
        "t.n === 'Foe'",
    )
    .with(&[GROUP_FOE, FOE]),
    advice(
        "ray-arguments",
        "update() {
        const from = this.node.worldPosition; const toFoe = cc.find('Foe').worldPosition.clone().subtract(from);
        const hits = PhysicsSystem2D.instance.raycast(from, toFoe);
        this.n = hits[0]?.collider.node.name;
        }",
        "t.n === 'Foe'",
    )
    .with(&[GROUP_FOE, ("MORE", r#"(name: "Foe", position: (400, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 18)), group: "FOE")]),"#), ("position: (7, 0)", "position: (300, 0)")]),
    advice(
        "ray-arguments",
        ray_to_the_right!(", 1 << 2", "this.n = hits.map((hit) => hit.collider.node.name).join();"),
        "t.n === 'Foe'",
    )
    .with(&[GROUP_FOE, FOE_THEN_WALL]),
    advice(
        "ray-arguments",
        "update() {
        const from = this.node.worldPosition; const start = from.clone(); const end = start.add(cc.v3(400, 0, 0));
        const hits = PhysicsSystem2D.instance.raycast(start, end);
        this.n = hits[0]?.collider.node.name;
        }",
        "t.n === 'Foe'",
    )
    .with(&[GROUP_FOE, FOE]),
    advice(
        "ray-mask-skipped",
        ray_to_the_right!(", ERaycast2DType.Closest, 2", "this.n = hits[0]?.collider.node.name;"),
        "t.n === 'Foe'",
    )
    .with(&[GROUP_FOE, FOE]),
    advice(
        "ray-mask-skipped",
        "update() {
        const from = this.node.worldPosition;
        const hits = PhysicsSystem2D.instance.raycast(from, v2(from.x + 400, from.y), ERaycast2DType.Closest, this.groups.Foe);
        this.n = hits[0]?.collider.node.name;
        }
        groups = { Foe: 2 };",
        "t.n === 'Foe'",
    )
    .with(&[GROUP_FOE, FOE]),
    advice(
        "ray-mask-skipped",
        "update() {
        const from = this.node.worldPosition;
        const hits = PhysicsSystem2D.instance.raycast(from, v2(from.x + 400, from.y), ERaycast2DType.Closest, «cc.Layers.Enum.UI_2D¦1 << 2»);
        this.n = hits[0]?.collider.node.name;
        }",
        "t.n === 'Foe'",
    )
    .with(&[GROUP_FOE, FOE]),
    advice(
        "ray-mask-skipped",
        ray_to_the_right!(", ERaycast2DType.Closest, 1 << 2", "this.n = hits[0]?.collider.node.name;"),
        "t.n === 'Foe'",
    )
    .with(&[GROUP_FOE, ("MORE", r#"(name: "Foe", position: (200, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 18))«¦, group: "FOE"»)]),"#)]),
    advice(
        "ray-order-assumed",
        ray_to_the_right!(", ERaycast2DType.All", "this.n = hits[0]?.collider.node.name;"),
        "t.n === 'Near'",
    )
    .with(&[THREE_IN_A_ROW]),
    advice(
        "ray-order-assumed",
        ray_to_the_right!(", ERaycast2DType.Any", "const [first] = hits;
        if (first) this.n = first.collider.node.name;"),
        "t.n === 'Near'",
    )
    .with(&[THREE_IN_A_ROW]),
    advice(
        "ray-hits-self",
        "update() {
        const from = this.node.worldPosition;
        const hits = PhysicsSystem2D.instance.raycast(from, v2(from.x, from.y - 30));
        this.grounded = hits.length > 0;
        }",
        "!t.grounded",
    )
    .with(&[FEET, IN_THE_AIR]),
    advice(
        "ray-hits-self",
        "update() {
        const from = this.node.worldPosition;
        const hits = PhysicsSystem2D.instance.raycast(from, v2(from.x, from.y - 30), ERaycast2DType.All);
        this.grounded = hits.length > 0;
        }",
        "!t.grounded",
    )
    .with(&[FEET, IN_THE_AIR]),
    advice(
        "closest-point-overwritten",
        ray_to_the_right!(", ERaycast2DType.Closest, 1 << 2", "this.n = hits[0]?.point.x;"),
        "t.n > 180",
    )
    .with(&[GROUP_FOE, FOE_THEN_WALL]),
    advice(
        "query-result-is-array",
        "update() {
        const hit = PhysicsSystem2D.instance.testPoint(v2(300, 300));
        if (hit) this.n = 1;
        }",
        "!t.n",
    ),
    advice(
        "query-result-is-array",
        "update() { this.isFree = !PhysicsSystem2D.instance.raycast(v2(300, 300), v2(400, 300)); }",
        "t.isFree",
    ),
    advice(
        "query-result-is-array",
        ray_to_the_right!("", "this.n = hits?.collider?.node.name;"),
        "t.n === 'Foe'",
    )
    .with(&[GROUP_FOE, FOE]),
    advice(
        "aabb-from-centre",
        "update() {
        const { x, y } = this.node.worldPosition;
        this.n = PhysicsSystem2D.instance.testAABB(cc.rect(x, y, 200, 200)).map((found) => found.node.name);
        }",
        "t.n.includes('Left')",
    )
    .with(&[("MORE", r#"(name: "Left", position: (-60, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 18)))]),"#)]),
    advice(
        "allclosest-missed",
        ray_to_the_right!(", ERaycast2DType.AllClosest", "this.n = hits.map((hit) => hit.collider);"),
        "t.n.length === 3",
    )
    .with(&[("MORE", r#"(name: "Far", position: (180, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 18)))]), (name: "Mid", position: (120, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 18)))]), (name: "Near", position: (60, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 18)))]),"#)]),
    advice(
        "local-coordinates",
        "update() { this.n = PhysicsSystem2D.instance.testPoint(this.node.position).length; }",
        "t.n === 1",
    )
    .with(&[("position: (7, 0)", "position: (70, 0)")]),
    advice(
        "query-unavailable",
        "«onLoad¦start»() { this.n = PhysicsSystem2D.instance.testPoint(v2(0, 0)).length; }",
        "t.n === 1",
    ),
    advice(
        "ray-starts-inside",
        "update() {
        const from = this.node.worldPosition;
        const hits = PhysicsSystem2D.instance.raycast(from, v2(from.x, from.y - «8¦12»));
        this.grounded = hits.length > 0;
        }",
        "t.grounded",
    ),
    advice(
        "many-queries",
        "update() { this.asked = 0; «for (let i = 0; i < 50; i++) PhysicsSystem2D.instance.raycast(v2(90, 50), v2(i, -50)), this.asked++;¦PhysicsSystem2D.instance.testAABB(cc.rect(0, -50, 90, 100)); this.asked++;» }",
        "t.asked === 1",
    ),
    advice(
        "ray-arguments",
        "update() { this.n = this.cast(this.node.worldPosition, v2(0, -1), 15).length; }
        cast(from, way, length) { return PhysicsSystem2D.instance.raycast(from, way); }",
        "t.n === 0",
    )
    .with(&[IN_THE_AIR]),
    advice(
        "ray-arguments",
        "update() { this.n = this.cast(this.node.worldPosition, DOWN, 15).length; }
        cast(from, way, length) { return PhysicsSystem2D.instance.raycast(from, way.clone().multiplyScalar(length)); }
        } const DOWN = v2(0, -1); {",
        "t.n === 0",
    )
    .with(&[IN_THE_AIR]),
    advice(
        "ray-mask-skipped",
        "readonly target = Groups.FOE;
        update() {
        const from = this.node.worldPosition;
        const hits = PhysicsSystem2D.instance.raycast(from, v2(from.x + 400, from.y), ERaycast2DType.Closest, this.target);
        this.n = hits[0]?.collider.node.name;
        }
        } enum Groups { DEFAULT, BALL, FOE } {",
        "t.n === 'Foe'",
    )
    .with(&[GROUP_FOE, FOE]),
];
