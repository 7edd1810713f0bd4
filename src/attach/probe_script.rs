//! The probe's TypeScript, as one script that any page can run.
//!
//! Its files are joined in the order of their imports, in one scope. So no two may declare the same
//! name, which a test holds them to.

use std::{path::Path, sync::LazyLock};

use include_dir::{Dir, include_dir};
use oxc::{
    allocator::Allocator,
    codegen::{Codegen, CodegenOptions, CommentOptions},
    parser::Parser,
    semantic::SemanticBuilder,
    span::SourceType,
    transformer::{TransformOptions, Transformer},
};
use serde_json::json;

static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/probe/src");
/// The engines of mini-games are older than browsers'.
const LANGUAGE: &str = "es2018";

pub(super) static CODE: LazyLock<String> = LazyLock::new(|| {
    let mut code = String::new();
    add_module("main", &mut Vec::new(), &mut code);
    code
});

/// `socket` is a path on the page's own server.
pub fn for_page(socket: &str) -> String {
    starting_with(socket, false)
}

pub fn for_plugin(socket: &str) -> String {
    starting_with(socket, true)
}

fn starting_with(socket: &str, is_plugin: bool) -> String {
    let options = json!({ "socket": socket, "is_plugin": is_plugin });
    format!(
        "(function () {{\n'use strict';\n{}start({options});\n}})();\n",
        *CODE
    )
}

/// Adds what the module imports, and then the module itself.
fn add_module(name: &str, begun: &mut Vec<String>, code: &mut String) {
    if begun.iter().any(|known| known == name) {
        return;
    }
    begun.push(name.to_owned());
    let mut own_code = String::new();
    // The printer gives each import a line, and indents all that is not at the top level.
    for line in javascript_of(name).lines() {
        if line.starts_with("import ") {
            let imported = line.rsplit("\"./").next().unwrap_or_default();
            add_module(imported.trim_end_matches(['"', ';']), begun, code);
        } else if line != "export {};" {
            own_code.push_str(line.strip_prefix("export ").unwrap_or(line));
            own_code.push('\n');
        }
    }
    code.push_str(&own_code);
}

fn javascript_of(name: &str) -> String {
    let file = format!("{name}.ts");
    let source = SOURCES
        .get_file(&file)
        .and_then(|file| file.contents_utf8());
    let source = source.expect("the probe imports only its own files");
    let allocator = Allocator::default();
    let mut program = Parser::new(&allocator, source, SourceType::ts().with_module(true))
        .parse()
        .program;

    let mut options = TransformOptions::from_target(LANGUAGE).expect("it is a known language");
    // Fields become plain assignments, which need no helper.
    options.assumptions.set_public_class_fields = true;
    options.typescript.remove_class_fields_without_initializer = true;
    let semantic = SemanticBuilder::new().with_enum_eval(true).build(&program);
    let scoping = semantic.semantic.into_scoping();
    Transformer::new(&allocator, Path::new(&file), &options)
        .build_with_scoping(scoping, &mut program);

    let options = CodegenOptions {
        comments: CommentOptions::disabled(),
        ..CodegenOptions::default()
    };
    Codegen::new().with_options(options).build(&program).code
}
