use super::{Modules, rewrite};
use crate::script::resolver::tests::{Game, IMPORTER, SCRIPTS, SPELLINGS, file_that_is_read};

#[test]
fn reading_and_running_agree_on_every_spelling_of_an_import() {
    let game = Game::with(&SCRIPTS);
    let modules = Modules::new(game.project());
    for &(specifier, expected) in SPELLINGS {
        let run = modules.resolve(IMPORTER, specifier);
        assert_eq!(run.as_deref(), expected, "{specifier}");
        assert_eq!(run, file_that_is_read(specifier), "{specifier}");
    }
}

#[test]
fn a_game_reaches_only_the_public_modules_of_the_engine() {
    let game = Game::with(&SCRIPTS);
    let modules = Modules::new(game.project());
    for (importer, specifier, expected) in [
        (IMPORTER, "cc", Some("cc:index.ts")),
        (IMPORTER, "cc/env", Some("cc:env.ts")),
        (IMPORTER, "cc/native", None),
        (IMPORTER, "cc:native.ts", None),
        ("cc:core/guard.ts", "../native", Some("cc:native.ts")),
        ("cc:index.ts", "./math", Some("cc:math/index.ts")),
        ("cc:index.ts", "db://assets/Top", None),
    ] {
        let found = modules.resolve(importer, specifier);
        assert_eq!(found.as_deref(), expected, "{specifier}");
    }
}

#[test]
fn a_rewritten_field_keeps_the_lines_of_what_follows() {
    let source = "class A extends B {
        @watch
        size: {
            x: number
        } =
            first()
        bare:
            number
        plain = second()
    }";
    let game = Game::with(&[IMPORTER]);
    let rewritten = rewrite::as_creator_compiles(&game.project(), IMPORTER, 1, source);
    let line_of = |text: &str| rewritten.lines().position(|line| line.contains(text));
    assert!(!rewritten.contains("number"));
    assert_eq!(line_of("first()"), Some(5));
    assert_eq!(line_of("second()"), Some(8));
}
