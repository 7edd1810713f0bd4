//! Code that could be followed for ever ends with a message, and leaves the sound code alone.

use super::{GAME, Project, SCRIPT};

const SOUND: (&str, &str) = (
    "Classes/Sound.cpp",
    "void addHero() { PhysicsBody::createCircle(1)->setCategoryBitmask(1); }",
);

fn using(mask: &str) -> String {
    format!("\nvoid addOdd() {{ PhysicsBody::createCircle(1)->setCategoryBitmask({mask}); }}")
}

#[track_caller]
fn ends_with(files: &[(&str, &str)], words: &str) {
    let project = Project::of(&[files, &[SOUND]].concat());
    let rows = project.rows();
    assert!(rows.iter().any(|row| row == "Hero 1 0 *"), "{rows:?}");
    let findings = project.findings().join("\n");
    assert!(findings.contains(words), "{findings}");
}

#[test]
fn includes_that_loop() {
    let game = "#include \"A.h\"".to_owned() + &using("B");
    let files = [
        ("Classes/A.h", "#include \"B.h\"\n"),
        ("Classes/B.h", "#include \"A.h\"\n#define B 2\n"),
        (GAME, &game),
    ];
    ends_with(&files, "leads round in a circle");
}

#[test]
fn macros_that_expand_for_ever() {
    for (macros, mask) in [
        ("#define A (B | 1)\n#define B (A | 2)", "A"),
        ("#define F(x) F(F(x) + F(x))", "F(1)"),
    ] {
        let game = macros.to_owned() + &using(mask);
        ends_with(&[(GAME, &game)], "would expand for ever");
    }
}

#[test]
fn macros_and_calls_that_double_at_each_level() {
    let (mut macros, mut functions) = (
        "#define F0(x) (x + rand())\n".to_owned(),
        "int f0(int x) { return x + rand(); }\n".to_owned(),
    );
    for level in 1..=30 {
        let below = level - 1;
        macros += &format!("#define F{level}(x) (F{below}(x) + F{below}(x + 1))\n");
        functions += &format!("int f{level}(int x) {{ return f{below}(x) + f{below}(x + 1); }}\n");
    }
    ends_with(&[(GAME, &(macros + &using("F30(1)")))], "Odd");
    ends_with(&[(GAME, &(functions + &using("f30(1)")))], "Odd");
}

#[test]
fn deep_nesting() {
    let depth = 20_000;
    let nested = |open: &str, inner: &str, close: &str| {
        format!("{}{inner}{}", open.repeat(depth), close.repeat(depth))
    };
    let set = "PhysicsBody::createCircle(1)->setCategoryBitmask(2);";
    for game in [
        using(&nested("(", "2", ")")),
        using(&nested("", "2", " | 2")),
        format!("void addOdd() {}", nested("{", set, "}")),
        nested("namespace a {", &using("2"), "}"),
    ] {
        ends_with(&[(GAME, &game)], "levels deep");
    }
    let set = "cc.PhysicsBody:createCircle(1):setCategoryBitmask(2)";
    ends_with(&[(SCRIPT, &nested("do ", set, " end"))], "levels deep");
}

#[test]
fn a_body_with_more_ways_than_can_be_listed() {
    let mut game =
        "void addOdd() { auto body = PhysicsBody::createCircle(1); int mask = 0;".to_owned();
    for bit in 0..30 {
        game += &format!("if (rand() % 2) mask |= 1 << {bit};\n");
    }
    game += "body->setCategoryBitmask(mask); }";
    ends_with(&[(GAME, &game)], "too many ways");
}

#[test]
fn classes_and_functions_that_refer_to_themselves() {
    let game = "class A : public B { A a; A() : B() {} };
        class B : public A { B() : A() {} };
        int again(int x) { A a; return again(x + 1); }"
        .to_owned();
    ends_with(&[(GAME, &(game + &using("again(1)")))], "Odd");
}
