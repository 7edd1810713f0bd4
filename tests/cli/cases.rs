//! A small game, in which each case makes one mistake and mends it.

use serde_json::Value;

use crate::support::{Scratch, contact_lens, script};

/// A ball that lands on a floor. `Test.ts` is on the ball.
pub const SCENE: &str = r#"(version: 1, RULES origin: (project: ".", version: "3.8.5"),
    matrix: [(name: "BALL", meets: ["DEFAULT"])],
    nodes: [
        (name: "Floor", components: [Body(kind: Static), Collider(shape: Box(size: (800, 20)))]),
        (name: "Level", position: (7, 0), children: [(name: "Ball", position: (0, 25), components: [
            Body(group: "BALL", listens: true), Collider(shape: Circle(radius: 10)), Script(file: "assets/Test.ts"),
        ])]),
        MORE
    ])"#;

/// In the texts of a case, `«wrong¦right»` gives its two versions.
#[derive(Clone, Copy, Default)]
pub struct Case<'a> {
    pub rule: &'a str,
    /// Pairs of a piece of `SCENE` and what replaces it.
    pub scene: &'a [(&'a str, &'a str)],
    pub members: &'a str,
}

pub fn version(text: &str, is_broken: bool) -> String {
    let pick = |part: &str| match part.split_once('»') {
        Some((choice, rest)) => {
            choice
                .split('¦')
                .nth(usize::from(!is_broken))
                .unwrap()
                .to_owned()
                + rest
        }
        None => part.to_owned(),
    };
    text.split('«').map(pick).collect()
}

impl Case<'_> {
    /// Gives the path of the scene.
    pub fn write(self, scratch: &Scratch, is_broken: bool) -> String {
        let mut scene = SCENE.to_owned();
        for (old, new) in self.scene {
            assert!(scene.contains(old), "{old}");
            scene = scene.replacen(old, new, 1);
        }
        let scene = version(&scene, is_broken)
            .replace("RULES", "")
            .replace("MORE", "");
        scratch.write(
            "assets/Test.ts",
            version(&script("Test", self.members), is_broken),
        );
        scratch.write("a.ron", scene)
    }
}

pub fn findings(case: Case, is_broken: bool, runs: bool) -> Vec<Value> {
    let scratch = Scratch::new();
    let file = case.write(&scratch, is_broken);
    let mut arguments = vec!["check", &file, "--json"];
    if runs {
        arguments.extend(["--frames", "60"]);
    }
    arguments.extend((runs && !case.members.is_empty()).then_some("--scripts"));
    let ran = contact_lens(&arguments);
    let all = ran.json()["findings"].as_array().unwrap().clone();
    assert_eq!(
        ran.code,
        i32::from(all.iter().any(|finding| finding["severity"] != "note")),
        "{ran:?}"
    );
    all
}

pub fn assert_cases(cases: &[Case], runs: bool) {
    let mut faults = Vec::new();
    for case in cases {
        for is_broken in [true, false] {
            let found = findings(*case, is_broken, runs);
            let fires = found.iter().any(|finding| finding["rule"] == case.rule);
            let is_noisy = !is_broken && found.iter().any(|finding| finding["severity"] != "note");
            if fires != is_broken || is_noisy {
                faults.push(format!(
                    "{} (broken: {is_broken}) {}: {found:?}",
                    case.rule, case.members
                ));
            }
        }
    }
    assert_eq!(faults.join("\n\n"), "");
}

pub const fn in_scene<'a>(rule: &'a str, scene: &'a [(&'a str, &'a str)]) -> Case<'a> {
    Case {
        rule,
        scene,
        members: "",
    }
}

pub const fn in_source<'a>(rule: &'a str, members: &'a str) -> Case<'a> {
    Case {
        rule,
        scene: &[],
        members,
    }
}

/// The members of a class whose `hit` is subscribed to a callback.
macro_rules! on {
    ($callback:literal, $body:literal) => {
        on!($callback, $body, "")
    };
    ($callback:literal, $body:literal, $more:literal) => {
        concat!(
            "onEnable() { this.getComponent(Collider2D).on(Contact2DType.",
            $callback,
            ", this.hit, this); }\n",
            "onDisable() { this.getComponent(Collider2D).off(Contact2DType.",
            $callback,
            ", this.hit, this); }\n",
            "hit(self, other, contact) { ",
            $body,
            " }\n",
            $more
        )
    };
}

pub(crate) use on;
