//! From TypeScript, through oxc's syntax tree and scopes, to our own small tree.

mod classes;
mod expressions;
mod modules;
mod patterns;
mod statements;

use std::collections::HashMap;

use modules::Paths;
use oxc::{
    allocator::Allocator,
    ast::ast::{BindingIdentifier, IdentifierReference},
    parser::{ParseOptions, Parser},
    semantic::{Scoping, SemanticBuilder},
    span::{SourceType, Span},
};

use super::{
    ClassId, Site, SourceFile, Unread, nested_too_deeply,
    syntax::{Expr, ExprKind, Module, Program, Symbol},
};

const LARGEST_SCRIPT_BYTES: usize = 4 << 20;
const DEEPEST_TREE: usize = 1000;

pub fn program(files: &mut [SourceFile]) -> Program {
    let paths = Paths::of(files);
    let (mut program, mut allocator, mut next_symbol) =
        (Program::default(), Allocator::default(), 0);
    for (index, file) in files.iter_mut().enumerate() {
        program.modules.push(Module::default());
        allocator.reset();
        file.unread = add_file(
            &mut program,
            &mut next_symbol,
            (index, file),
            &paths,
            &allocator,
        )
        .err();
    }
    program
}

fn add_file(
    program: &mut Program,
    next_symbol: &mut Symbol,
    (index, file): (usize, &mut SourceFile),
    paths: &Paths,
    allocator: &Allocator,
) -> Result<(), (Site, Unread)> {
    let site = |span: Span| Site {
        file: index,
        start: span.start,
        end: span.end,
    };
    if file.text.len() > LARGEST_SCRIPT_BYTES {
        return Err((
            site(Span::empty(0)),
            Unread::TooLarge {
                limit_bytes: LARGEST_SCRIPT_BYTES,
            },
        ));
    }
    if let Some(offset) = nested_too_deeply(&file.text) {
        return Err((site(Span::empty(offset as u32)), Unread::TooDeep));
    }
    let options = ParseOptions {
        preserve_parens: false,
        ..ParseOptions::default()
    };
    let text = allocator.alloc_str(&file.text);
    let parsed = Parser::new(allocator, text, SourceType::ts().with_module(true))
        .with_options(options)
        .parse();
    for comment in &parsed.program.comments {
        file.note_comment(site(comment.span), site(comment.content_span()));
    }
    // The parser gets past lesser faults, and so does Creator's compiler.
    if let Some(error) = parsed.diagnostics.first().filter(|_| parsed.panicked) {
        let span = error
            .labels
            .first()
            .map_or(Span::empty(0), |label| label.span());
        return Err((site(span), Unread::Syntax(error.message.to_string())));
    }
    let scoping = SemanticBuilder::new()
        .build(&parsed.program)
        .semantic
        .into_scoping();
    let first_symbol = std::mem::replace(next_symbol, *next_symbol + scoping.symbols_len());
    let reassigned = scoping
        .symbol_ids()
        .filter(|&symbol| scoping.symbol_is_mutated(symbol));
    program
        .reassigned
        .extend(reassigned.map(|symbol| first_symbol + symbol.index()));
    let mut lowering = Lowering {
        program,
        scoping: &scoping,
        paths,
        file: index,
        path: &file.path,
        text,
        imports: &mut file.imports,
        first_symbol,
        next_symbol,
        enum_members: HashMap::new(),
        class: None,
        saw_this: false,
        named: Vec::new(),
        depth: 0,
        too_deep_at: None,
    };
    lowering.module(&parsed.program);
    lowering
        .too_deep_at
        .map_or(Ok(()), |site| Err((site, Unread::TooDeep)))
}

/// The lowering of one file.
struct Lowering<'a> {
    program: &'a mut Program,
    scoping: &'a Scoping,
    paths: &'a Paths,
    file: usize,
    path: &'a str,
    text: &'a str,
    imports: &'a mut Vec<usize>,
    first_symbol: Symbol,
    next_symbol: &'a mut Symbol,
    /// The members so far of the enum that is being lowered, which its initialisers can name.
    enum_members: HashMap<String, Symbol>,
    class: Option<ClassId>,
    saw_this: bool,
    /// The variables named so far.
    named: Vec<Symbol>,
    depth: usize,
    too_deep_at: Option<Site>,
}

impl Lowering<'_> {
    fn site(&self, span: Span) -> Site {
        Site {
            file: self.file,
            start: span.start,
            end: span.end,
        }
    }

    fn at(&self, span: Span, kind: ExprKind) -> Expr {
        Expr {
            site: self.site(span),
            kind,
        }
    }

    fn unknown(&self, span: Span) -> Expr {
        self.at(span, ExprKind::Opaque(Vec::new()))
    }

    fn temporary(&mut self) -> Symbol {
        *self.next_symbol += 1;
        *self.next_symbol - 1
    }

    fn symbol(&mut self, binding: &BindingIdentifier) -> Symbol {
        match binding.symbol_id.get() {
            Some(symbol) => self.first_symbol + symbol.index(),
            None => self.temporary(),
        }
    }

    fn reference(&mut self, name: &IdentifierReference) -> Expr {
        let declared = name
            .reference_id
            .get()
            .and_then(|id| self.scoping.get_reference(id).symbol_id());
        let declared = declared.map(|symbol| self.first_symbol + symbol.index());
        self.named.extend(declared);
        let kind = match self
            .enum_members
            .get(name.name.as_str())
            .copied()
            .or(declared)
        {
            Some(symbol) => ExprKind::Variable(symbol),
            None if name.name == "undefined" => ExprKind::Null,
            None => ExprKind::Ambient(name.name.to_string()),
        };
        self.at(name.span, kind)
    }

    /// Goes one level down, unless the tree is already too deep.
    fn nested<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth >= DEEPEST_TREE {
            self.too_deep_at.get_or_insert(Site {
                file: self.file,
                start: span.start,
                end: span.start,
            });
            return None;
        }
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        Some(lowered)
    }
}
