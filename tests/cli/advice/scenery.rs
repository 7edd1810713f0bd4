//! What several cases share.

/// A piece of `SCENE`, and what replaces it.
type Change = (&'static str, &'static str);

pub const GROUP_FOE: Change = (
    r#"["DEFAULT"])"#,
    r#"["DEFAULT"]), (name: "FOE", meets: ["BALL", "DEFAULT"])"#,
);
pub const ROLLING: Change = (
    "listens: true",
    "listens: true, velocity: (100, 0), fixed_rotation: true",
);
pub const SENSOR_BALL: Change = ("radius: 10)", "radius: 10), sensor: true");
pub const IN_THE_AIR: Change = ("(0, 25)", "(0, 900)");
pub const FEET: Change = (
    "Collider(shape: Circle(radius: 10)),",
    "Collider(shape: Circle(radius: 10)), Collider(shape: Circle(radius: 3), offset: (0, -14), sensor: true, tag: 1),",
);
pub const COIN: Change = (
    "MORE",
    r#"(name: "Coin", position: (7, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 8)), sensor: true, tag: 3)]),"#,
);
pub const FOE: Change = (
    "MORE",
    r#"(name: "Foe", position: (200, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 18)), group: "FOE")]),"#,
);
/// The wall stands before the foe. The order in the scene decides which one a ray meets first.
pub const FOE_THEN_WALL: Change = (
    "MORE",
    r#"(name: "Foe", position: (200, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 18)), group: "FOE")]),
    (name: "Wall", position: (100, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 18)))]),"#,
);
pub const WALL_THEN_FOE: Change = (
    "MORE",
    r#"(name: "Wall", position: (100, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 18)))]),
    (name: "Foe", position: (200, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 18)), group: "FOE")]),"#,
);
pub const THREE_IN_A_ROW: Change = (
    "MORE",
    r#"(name: "Near", position: (60, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 18)))]),
    (name: "Mid", position: (120, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 18)))]),
    (name: "Far", position: (180, 20), components: [Body(kind: Static), Collider(shape: Box(size: (20, 18)))]),"#,
);
pub const OVER_TWO_TILES: &[Change] = &[
    ("(800, 20))", "(70, 20))"),
    (
        "MORE",
        r#"(name: "Tile", position: (335, 0), components: [Body(kind: Static), Collider(shape: Box(size: (600, 20)))]),"#,
    ),
    ("radius: 10)", "radius: 10), friction: 0"),
    ("(0, 25)", "(0, 20.3)"),
    (
        "listens: true",
        "listens: true, velocity: (40, 0), fixed_rotation: true",
    ),
];

/// The project is of this version of Creator.
macro_rules! made_with {
    ($major:literal, $minor:literal, $patch:literal) => {
        (
            r#"origin: (project: ".", version: "3.8.5")"#,
            concat!(
                "settings: (creator_version: (",
                $major,
                ", ",
                $minor,
                ", ",
                $patch,
                ")),",
                r#"origin: (project: ".", version: ""#,
                $major,
                ".",
                $minor,
                ".",
                $patch,
                r#"")"#
            ),
        )
    };
}

/// An `update` that casts a ray from the ball with these further arguments, and uses its `hits`.
macro_rules! ray_to_the_right {
    ($arguments:literal, $then:literal) => {
        concat!(
            "update() {\n",
            "const from = this.node.worldPosition;\n",
            "const hits = PhysicsSystem2D.instance.raycast(from, v2(from.x + 400, from.y)",
            $arguments,
            ");\n",
            $then,
            "\n}"
        )
    };
}

pub(super) use {made_with, ray_to_the_right};
