//! One TypeScript file into JavaScript, with the way back to its lines.

use std::path::Path;

use oxc::{
    allocator::Allocator,
    codegen::{Codegen, CodegenOptions, CommentOptions},
    diagnostics::OxcDiagnostic,
    parser::Parser,
    semantic::SemanticBuilder,
    span::SourceType,
    transformer::{HelperLoaderMode, TransformOptions, Transformer},
};

use super::link;

/// An expression for a generator function. `assets/cc/src/loader.ts` says how it is run.
#[derive(Debug)]
pub struct Compiled {
    pub code: String,
    /// Each token's line and column in `code`, and its line in the source, in order and from 1.
    /// JavaScript that is run as it was written has none.
    tokens: Vec<([u32; 2], u32)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub text: String,
    pub line: u32,
}

impl Compiled {
    /// A CommonJS file, such as most npm packages have.
    pub fn plain(source: &str) -> Self {
        let code = format!(
            "(function*($module){{yield;$module.common(function(module,exports,require){{{source}\n}})}})"
        );
        Self {
            code,
            tokens: Vec::new(),
        }
    }

    pub fn source_line(&self, line: u32, column: u32) -> u32 {
        let after = self
            .tokens
            .partition_point(|(place, _)| *place <= [line, column]);
        let on_this_line = |at: usize| self.tokens.get(at).filter(|(place, _)| place[0] == line);
        let nearest = after
            .checked_sub(1)
            .and_then(on_this_line)
            .or_else(|| self.tokens.get(after));
        nearest
            .or(self.tokens.last())
            .map_or(line, |(_, source_line)| *source_line)
    }
}

pub fn transpile(file: &str, source: &str) -> Result<Compiled, SyntaxError> {
    let allocator = Allocator::default();
    let is_typescript = file.ends_with(".ts");
    let source_type = if is_typescript {
        SourceType::ts().with_module(true)
    } else {
        SourceType::unambiguous()
    };
    let parsed = Parser::new(&allocator, source, source_type).parse();
    refuse_errors(parsed.diagnostics.errors(), source)?;
    if !is_typescript && !parsed.module_record.has_module_syntax {
        return Ok(Compiled::plain(source));
    }

    let mut program = parsed.program;
    let first_lines = super::assignments::first_lines(&program);
    let scoping = SemanticBuilder::new()
        .with_enum_eval(true)
        .build(&program)
        .semantic
        .into_scoping();
    let transformer = Transformer::new(&allocator, Path::new(file), &transform_options());
    refuse_errors(
        transformer
            .build_with_scoping(scoping, &mut program)
            .diagnostics
            .errors(),
        source,
    )?;
    let header = link::take_imports_and_exports(&allocator, &mut program);

    let options = CodegenOptions {
        source_map_path: Some(file.into()),
        comments: CommentOptions::disabled(),
        ..CodegenOptions::default()
    };
    let printed = Codegen::new().with_options(options).build(&program);
    let tokens = printed.map.iter().flat_map(|map| map.get_tokens());
    // The header takes one line.
    let tokens = tokens.map(|token| {
        (
            [token.get_dst_line() + 2, token.get_dst_col() + 1],
            token.get_src_line() + 1,
        )
    });
    let tokens =
        tokens.map(|(place, line)| (place, first_lines.get(&line).copied().unwrap_or(line)));
    let code = format!(
        "(function*($module){{\"use strict\";{header}yield;\n{}\n}})",
        printed.code
    );
    Ok(Compiled {
        code,
        tokens: tokens.collect(),
    })
}

fn transform_options() -> TransformOptions {
    let mut options = TransformOptions::default();
    options.decorator.legacy = true;
    options.helper_loader.mode = HelperLoaderMode::External;
    // As with `useDefineForClassFields` on.
    options.assumptions.set_public_class_fields = false;
    options.typescript.remove_class_fields_without_initializer = false;
    options
}

fn refuse_errors<'a>(
    mut errors: impl Iterator<Item = &'a OxcDiagnostic>,
    source: &str,
) -> Result<(), SyntaxError> {
    let Some(error) = errors.next() else {
        return Ok(());
    };
    let offset = error
        .labels
        .iter()
        .next()
        .map_or(0, |label| label.offset() as usize);
    let breaks = source
        .bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count();
    Err(SyntaxError {
        text: error.message.to_string(),
        line: breaks as u32 + 1,
    })
}
