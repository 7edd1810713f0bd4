//! From TypeScript, through oxc's syntax tree and scopes, to our own small tree.
//!
//! Each file is parsed and lowered by itself, and all go into one [`Program`]. oxc numbers a file's
//! variables from 0, so each file gets its own range of symbols, and the temporaries that lowering
//! makes up come after that range. A file that can't be parsed is marked as unread, and the rest
//! carry on without it.

mod classes;
mod expressions;
mod functions;
mod modules;
mod patterns;
mod statements;
mod types;

use std::collections::HashMap;

use modules::Paths;
use oxc::{
    allocator::Allocator,
    ast::ast::{self, BindingIdentifier, IdentifierReference},
    parser::{ParseOptions, Parser},
    semantic::{Scoping, SemanticBuilder},
    span::{SourceType, Span},
};

use super::{
    ClassId, Site, SourceFile, Unread, nested_too_deeply,
    syntax::{Expr, ExprKind, Module, Program, Symbol},
};
use crate::script::resolver::Resolver;

const LARGEST_SCRIPT_BYTES: usize = 4 << 20;
const DEEPEST_TREE: usize = 1000;

/// Also fills in each file's imports, its silencing comments, and why it was left out if it was.
pub fn program(files: &mut [SourceFile], resolver: Resolver) -> Program {
    let mut builder = ProgramBuilder {
        program: Program::default(),
        paths: Paths::of(files, resolver),
        next_symbol: 0,
    };
    let mut allocator = Allocator::default();
    for (index, file) in files.iter_mut().enumerate() {
        allocator.reset();
        file.unread = builder.add_file(index, file, &allocator).err();
    }
    builder.program
}

struct ProgramBuilder {
    program: Program,
    paths: Paths,
    next_symbol: Symbol,
}

impl ProgramBuilder {
    fn add_file(
        &mut self,
        index: usize,
        file: &mut SourceFile,
        allocator: &Allocator,
    ) -> Result<(), (Site, Unread)> {
        self.program.modules.push(Module::default());
        let tree = parse(index, file, allocator)?;
        let scoping = SemanticBuilder::new().build(&tree).semantic.into_scoping();

        let first_symbol = self.next_symbol;
        self.next_symbol += scoping.symbols_len();
        for symbol in scoping.symbol_ids() {
            if scoping.symbol_is_mutated(symbol) {
                let symbol = first_symbol + symbol.index();
                self.program.reassigned.insert(symbol);
            }
        }

        let mut lowering = Lowering {
            program: &mut self.program,
            scoping: &scoping,
            paths: &self.paths,
            file: index,
            path: &file.path,
            text: &file.text,
            imports: &mut file.imports,
            functions: &mut file.functions,
            absent_uses: &mut file.absent_uses,
            absent_imports: HashMap::new(),
            first_symbol,
            next_symbol: &mut self.next_symbol,
            enum_members: HashMap::new(),
            class: None,
            saw_this: false,
            named: Vec::new(),
            depth: 0,
            too_deep_at: None,
        };
        lowering.module(&tree);
        match lowering.too_deep_at {
            Some(site) => Err((site, Unread::TooDeep)),
            None => Ok(()),
        }
    }
}

/// Gives oxc's tree, and tells the file of its comments.
fn parse<'a>(
    index: usize,
    file: &mut SourceFile,
    allocator: &'a Allocator,
) -> Result<ast::Program<'a>, (Site, Unread)> {
    let site = |span| site_in(index, span);
    if file.text.len() > LARGEST_SCRIPT_BYTES {
        let limit_bytes = LARGEST_SCRIPT_BYTES;
        return Err((site(Span::empty(0)), Unread::TooLarge { limit_bytes }));
    }
    if let Some(offset) = nested_too_deeply(&file.text) {
        return Err((site(Span::empty(offset as u32)), Unread::TooDeep));
    }
    let options = ParseOptions {
        preserve_parens: false,
        ..ParseOptions::default()
    };
    // The tree borrows its text, so it gets a copy, which leaves the file free to change.
    let text = allocator.alloc_str(&file.text);
    let parsed = Parser::new(allocator, text, SourceType::ts().with_module(true))
        .with_options(options)
        .parse();
    for comment in &parsed.program.comments {
        file.note_comment(site(comment.span), site(comment.content_span()));
    }
    if let Some(error) = parsed.diagnostics.errors().next() {
        let label = error.labels.first();
        let place = site(label.map_or(Span::empty(0), |label| label.span()));
        let words = error.message.to_string();
        file.syntax_error = Some((place, words));
        // The parser gets past lesser faults, and then the script can still be read.
        if parsed.panicked {
            return Err((place, Unread::Syntax));
        }
    }
    Ok(parsed.program)
}

fn site_in(file: usize, span: Span) -> Site {
    Site {
        file,
        start: span.start,
        end: span.end,
    }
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
    functions: &'a mut Vec<Site>,
    absent_uses: &'a mut Vec<(Site, String)>,
    /// The names that are imported from a package that is not installed, and from which.
    absent_imports: HashMap<Symbol, String>,
    /// Where this file's range of symbols starts.
    first_symbol: Symbol,
    next_symbol: &'a mut Symbol,
    /// The members so far of the enum that is being lowered, which its initialisers can name.
    enum_members: HashMap<String, Symbol>,
    /// The class that we are inside.
    class: Option<ClassId>,
    /// The function that we are inside has used `this`.
    saw_this: bool,
    /// The variables named so far. Those named since a function began are its captures.
    named: Vec<Symbol>,
    depth: usize,
    too_deep_at: Option<Site>,
}

impl Lowering<'_> {
    fn site(&self, span: Span) -> Site {
        site_in(self.file, span)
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

    /// A new variable, which the script has no name for.
    fn temporary(&mut self) -> Symbol {
        let symbol = *self.next_symbol;
        *self.next_symbol += 1;
        symbol
    }

    /// The variable that a name declares.
    fn symbol(&mut self, binding: &BindingIdentifier) -> Symbol {
        match binding.symbol_id.get() {
            Some(symbol) => self.first_symbol + symbol.index(),
            None => self.temporary(),
        }
    }

    /// A use of a name.
    fn reference(&mut self, name: &IdentifierReference) -> Expr {
        let declared = self.resolve_reference(name);
        if let Some(symbol) = declared {
            self.named.push(symbol);
            if let Some(package) = self.absent_imports.get(&symbol) {
                self.absent_uses
                    .push((self.site(name.span), package.clone()));
            }
        }
        let enum_member = self.enum_members.get(name.name.as_str()).copied();
        let kind = match enum_member.or(declared) {
            Some(symbol) => ExprKind::Variable(symbol),
            None if name.name == "undefined" => ExprKind::Null,
            None => ExprKind::Ambient(name.name.to_string()),
        };
        self.at(name.span, kind)
    }

    fn resolve_reference(&self, name: &IdentifierReference) -> Option<Symbol> {
        let reference = self.scoping.get_reference(name.reference_id.get()?);
        Some(self.first_symbol + reference.symbol_id()?.index())
    }

    /// Goes one level down, unless the tree is already too deep.
    fn nested<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth >= DEEPEST_TREE {
            let site = self.site(Span::empty(span.start));
            self.too_deep_at.get_or_insert(site);
            return None;
        }
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        Some(lowered)
    }
}
