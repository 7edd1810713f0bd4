//! One TypeScript file into JavaScript, with the way back to its lines.
//!
//! `build.rs` has this module too, so it uses nothing else of the crate.

mod link;
mod positions;
mod waiting;

use std::{fmt::Display, path::Path};

use oxc::{
    allocator::Allocator,
    ast::ast::Program,
    codegen::{Codegen, CodegenOptions, CommentOptions},
    diagnostics::OxcDiagnostic,
    parser::Parser,
    semantic::SemanticBuilder,
    span::SourceType,
    transformer::{HelperLoaderMode, TransformOptions, Transformer},
};

use link::Imports;
pub use link::quoted;

/// What the names of our own modules begin with. `loader.ts` knows it too.
pub const ENGINE_PREFIX: &str = "cc:";
/// The lines of compiled code that come before the module's own statements.
const HEADER_LINES: u32 = 1;
const OPENING: &str = "(function*($module){\"use strict\";";

/// An expression for a generator function. `assets/cc/src/loader.ts` says how it is run.
#[derive(Debug)]
pub struct Compiled {
    pub code: String,
    /// In the order of `code`. JavaScript that is run as it was written has none.
    tokens: Vec<MappedToken>,
}

/// Where a token is in the compiled code, and which line it came from. All count from 1.
#[derive(Debug)]
struct MappedToken {
    line: u32,
    column: u32,
    source_line: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub text: String,
    pub line: u32,
}

impl SyntaxError {
    pub fn of_whole_file(why: impl Display) -> Self {
        Self {
            text: why.to_string(),
            line: 1,
        }
    }
}

impl Compiled {
    /// A CommonJS file, such as most npm packages have. Its lines keep their numbers.
    fn common_js(source: &str) -> Self {
        let body = format!("function(module,exports,require,__filename,__dirname){{{source}\n}}");
        Self {
            code: format!("(function*($module){{yield;$module.common({body})}})"),
            tokens: Vec::new(),
        }
    }

    /// A plugin script, which is evaluated as it stands.
    pub fn plain(code: String) -> Self {
        Self {
            code,
            tokens: Vec::new(),
        }
    }

    /// The line of the source that a place in `code` came from.
    pub fn source_line(&self, line: u32, column: u32) -> u32 {
        let split = self
            .tokens
            .partition_point(|token| (token.line, token.column) <= (line, column));
        let (before, after) = self.tokens.split_at(split);
        if let Some(token) = before.last()
            && token.line == line
        {
            return token.source_line;
        }
        // The place is ahead of its line's first token, so it belongs with what follows.
        match after.first().or(before.last()) {
            Some(token) => token.source_line,
            None => line,
        }
    }
}

pub fn source_type_of(file: &str) -> SourceType {
    if file.ends_with(".ts") {
        SourceType::ts().with_module(true)
    } else {
        SourceType::unambiguous()
    }
}

pub fn transpile(file: &str, source: &str) -> Result<Compiled, SyntaxError> {
    let allocator = Allocator::default();
    let Some((header, mut program)) = linked_module(&allocator, file, source, Imports::FromTables)?
    else {
        return Ok(Compiled::common_js(source));
    };
    positions::mark(&allocator, &mut program);
    Ok(print(file, &header, &program))
}

/// For our own code. Nothing is ever placed at its lines, and it runs faster without their marks.
#[allow(dead_code, reason = "build.rs calls it")]
pub fn transpile_engine(file: &str, source: &str) -> Result<String, SyntaxError> {
    let allocator = Allocator::default();
    match linked_module(&allocator, file, source, Imports::Copied)? {
        Some((header, program)) => Ok(print(file, &header, &program).code),
        None => Err(SyntaxError::of_whole_file("it is not a module")),
    }
}

/// None for a CommonJS file.
fn linked_module<'a>(
    allocator: &'a Allocator,
    file: &str,
    source: &'a str,
    imports: Imports,
) -> Result<Option<(link::Header, Program<'a>)>, SyntaxError> {
    let source_type = source_type_of(file);
    let parsed = Parser::new(allocator, source, source_type).parse();
    if let Some(error) = parsed.diagnostics.errors().next() {
        return Err(syntax_error(error, source));
    }
    if !source_type.is_typescript() && !parsed.module_record.has_module_syntax {
        return Ok(None);
    }

    let mut program = parsed.program;
    lower_to_javascript(allocator, file, &mut program)?;
    let header = link::take_imports_and_exports(allocator, &mut program, imports);
    waiting::yield_at_top_level(allocator, &mut program);
    Ok(Some((header, program)))
}

/// Takes out the types, and turns enums and decorators into plain code.
fn lower_to_javascript<'a>(
    allocator: &'a Allocator,
    file: &str,
    program: &mut Program<'a>,
) -> Result<(), SyntaxError> {
    let mut options = TransformOptions::default();
    options.decorator.legacy = true;
    options.helper_loader.mode = HelperLoaderMode::External;
    // Fields stay as they are written. `rewrite.rs` has applied the project's settings.
    options.assumptions.set_public_class_fields = false;
    options.typescript.remove_class_fields_without_initializer = false;

    let scoping = SemanticBuilder::new()
        .with_enum_eval(true)
        .build(program)
        .semantic
        .into_scoping();
    let transformer = Transformer::new(allocator, Path::new(file), &options);
    let transformed = transformer.build_with_scoping(scoping, program);
    match transformed.diagnostics.errors().next() {
        Some(error) => Err(syntax_error(error, program.source_text)),
        None => Ok(()),
    }
}

fn print(file: &str, header: &link::Header, program: &Program<'_>) -> Compiled {
    let options = CodegenOptions {
        source_map_path: Some(file.into()),
        comments: CommentOptions::disabled(),
        ..CodegenOptions::default()
    };
    let printed = Codegen::new().with_options(options).build(program);

    let columns = positions::Columns::of(&printed.code);
    let mut tokens = Vec::new();
    let lines = positions::Lines::of(program.source_text);
    for &(in_header, in_source) in &header.origins {
        tokens.push(MappedToken {
            line: 1,
            column: (OPENING.len() + in_header) as u32 + 1,
            source_line: lines.number_at(in_source),
        });
    }
    if let Some(source_map) = &printed.map {
        // A source map counts from 0.
        for token in source_map.get_tokens() {
            tokens.push(MappedToken {
                line: token.get_dst_line() + 1 + HEADER_LINES,
                column: columns.in_bytes(token.get_dst_line(), token.get_dst_col()) + 1,
                source_line: token.get_src_line() + 1,
            });
        }
    }
    let body = &printed.code;
    Compiled {
        code: format!("{OPENING}{}yield;\n{body}\n}})", header.code),
        tokens,
    }
}

fn syntax_error(error: &OxcDiagnostic, source: &str) -> SyntaxError {
    let offset = error.labels.first().map_or(0, |label| label.offset());
    SyntaxError {
        text: error.message.to_string(),
        line: positions::Lines::of(source).number_at(offset),
    }
}
