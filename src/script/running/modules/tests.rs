use std::sync::Arc;

use rquickjs::{Context, Runtime, context::EvalOptions};

use super::{
    Modules,
    bytecode::{self, SourceText},
    rewrite,
};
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
    let modules = Modules::new(Game::with(&[IMPORTER]).project());
    let rewritten = rewrite::as_creator_compiles(IMPORTER, &modules.inputs(1, source.to_owned()));
    let line_of = |text: &str| rewritten.lines().position(|line| line.contains(text));
    assert!(!rewritten.contains("number"));
    assert_eq!(line_of("first()"), Some(5));
    assert_eq!(line_of("second()"), Some(8));
}

#[test]
fn a_module_is_compiled_again_only_when_its_code_could_differ() {
    // The cache is the whole process's, so no other test may use this name.
    const FILE: &str = "assets/Cached.ts";
    let game = Game::with(&[]);
    let compile = |earlier_files: &[&str]| {
        let mut modules = Modules::new(game.project());
        for file in earlier_files {
            modules.number(file);
        }
        modules.compile(FILE).unwrap()
    };
    game.write(FILE, "class A { @watch size = 1 }");
    let first = compile(&[]);
    assert!(Arc::ptr_eq(&first, &compile(&[])));

    // A decorated field is named after the script's number.
    assert_ne!(compile(&[IMPORTER]).compiled.code, first.compiled.code);
    assert_eq!(compile(&[]).compiled.code, first.compiled.code);

    game.write(FILE, "class A { @watch size = 27 }");
    assert!(compile(&[]).compiled.code.contains("27"));
}

#[test]
fn bytecode_does_in_another_interpreter_what_its_text_does() {
    let code = "class Ball { #size = 2n; grow() { return this.#size ** 70n } }
        const tag = (parts) => parts.raw[0];
        const place = () =>
            new Error().stack.split('\\n')[0];
        JSON.stringify([`${new Ball().grow()}`, /ä+/u.exec('bää'), tag`\\n`, place(), `${tag}`])";
    let new_context = || Context::full(&Runtime::new().unwrap()).unwrap();
    let from_text: String = new_context().with(|ctx| {
        let mut options = EvalOptions::default();
        options.filename = Some("Ball.js".to_owned());
        ctx.eval_with_options(code, options).unwrap()
    });
    let compiled = new_context()
        .with(|ctx| bytecode::compile(&ctx, "Ball.js", code, SourceText::Kept).unwrap());
    let from_bytecode: String = new_context().with(|ctx| {
        // SAFETY: `compile` made it.
        let result = unsafe { bytecode::run(&ctx, &compiled) };
        result.unwrap().get().unwrap()
    });
    assert_eq!(from_bytecode, from_text);
    assert!(from_text.contains("Ball.js:4"), "{from_text}");
}
