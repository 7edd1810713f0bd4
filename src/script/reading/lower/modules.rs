//! Lowering a file's top level: its imports, exports, enums and namespaces.

use std::collections::HashMap;

use oxc::{
    ast::ast::{
        self, Declaration, ExportAllDeclaration, ExportDeclaration, ExportDefaultDeclarationKind,
        ExportFromDeclaration, ExportNamedDeclaration, ImportDeclaration,
        ImportDeclarationSpecifier, ModuleExportName, StringLiteral, TSEnumDeclaration,
        TSEnumMember, TSNamespaceDeclaration, TSNamespaceDeclarationBody,
    },
    semantic::SymbolId,
    span::{GetSpan, Span},
    syntax::operator::BinaryOperator,
};

use super::{Lowering, patterns::Bindings};
use crate::script::{
    reading::{
        SourceFile,
        syntax::{Expr, ExprKind, Function, FunctionKind, Statement, Symbol},
    },
    resolver::Resolver,
};

const ENGINE_MODULE: &str = "cc";

/// Each exported name, with its value.
type Exports = Vec<(String, Expr)>;

/// The files that are being read, for imports to find.
pub struct Paths {
    resolver: Resolver,
    index_of_file: HashMap<String, usize>,
}

impl Paths {
    pub fn of(files: &[SourceFile], resolver: Resolver) -> Self {
        let paths = files.iter().map(|file| file.path.as_str());
        Self {
            resolver,
            index_of_file: paths.map(str::to_owned).zip(0..).collect(),
        }
    }

    fn find(&self, importer: &str, specifier: &str) -> Option<usize> {
        let file = self.resolver.resolve(importer, specifier)?;
        self.index_of_file.get(&file).copied()
    }

    /// Whether it names a package or an extension that is not there. A file of the game's own that
    /// is missing is no such thing.
    fn is_absent_package(&self, importer: &str, specifier: &str) -> bool {
        let is_own = specifier.starts_with('.') || specifier.starts_with("db://assets/");
        let is_engine = specifier.split('/').next() == Some(ENGINE_MODULE);
        !is_own && !is_engine && self.resolver.resolve(importer, specifier).is_none()
    }
}

impl Lowering<'_> {
    pub fn module(&mut self, program: &ast::Program) {
        let mut body = Vec::new();
        let exports = self.top_level(&program.body, &mut body);
        self.program.modules[self.file].exports = exports.into_iter().collect();
        self.add_function(Function {
            site: self.site(Span::empty(0)),
            parameters: Vec::new(),
            body,
            returns: None,
            kind: FunctionKind::TopLevel,
            uses_this: false,
            captures: Vec::new(),
            home: None,
        });
    }

    /// Declarations become globals, and the other statements are added to `body`.
    fn top_level(&mut self, statements: &[ast::Statement], body: &mut Vec<Statement>) -> Exports {
        let mut exports = Vec::new();
        for statement in statements {
            match statement {
                ast::Statement::ImportDeclaration(import) => self.import(import),
                ast::Statement::ExportDeclaration(export) => {
                    self.export_declared(export, &mut exports);
                }
                ast::Statement::ExportDefaultDeclaration(export) => {
                    let value = self.default_export(&export.declaration);
                    exports.push(("default".to_owned(), value));
                }
                ast::Statement::ExportNamedDeclaration(export) => {
                    self.export_named(export, &mut exports);
                }
                ast::Statement::ExportFromDeclaration(export) => {
                    self.export_from(export, &mut exports);
                }
                ast::Statement::ExportAllDeclaration(export) => {
                    self.export_all(export, &mut exports);
                }
                other => {
                    if let Some(declaration) = other.as_declaration() {
                        self.declare_globals(declaration);
                    } else {
                        self.statement(other, body);
                    }
                }
            }
        }
        exports
    }

    /// `export const a = 1`
    fn export_declared(&mut self, export: &ExportDeclaration, exports: &mut Exports) {
        for symbol in self.declare_globals(&export.declaration) {
            if let Some(name) = self.name_of(symbol) {
                exports.push((name, self.at(export.span, ExprKind::Variable(symbol))));
            }
        }
    }

    /// `export { a, b as c }`
    fn export_named(&mut self, export: &ExportNamedDeclaration, exports: &mut Exports) {
        for specifier in &export.specifiers {
            if let ModuleExportName::IdentifierReference(local) = &specifier.local {
                let value = self.reference(local);
                exports.push((specifier.exported.name().to_string(), value));
            }
        }
    }

    /// `export { a } from './other'`
    fn export_from(&mut self, export: &ExportFromDeclaration, exports: &mut Exports) {
        for specifier in &export.specifiers {
            let module = self.imported_module(&export.source);
            let value = module.member(&specifier.local.name(), self.site(specifier.span));
            exports.push((specifier.exported.name().to_string(), value));
        }
    }

    /// `export * from './other'`, or `export * as other from './other'`
    fn export_all(&mut self, export: &ExportAllDeclaration, exports: &mut Exports) {
        let module = self.imported_module(&export.source);
        if let Some(name) = &export.exported {
            exports.push((name.name().to_string(), module));
        } else if let ExprKind::Module(file) = module.kind {
            self.program.modules[self.file].re_exported_files.push(file);
        }
    }

    /// None for a temporary, which the source doesn't name.
    fn name_of(&self, symbol: Symbol) -> Option<String> {
        let index = symbol.checked_sub(self.first_symbol)?;
        if index >= self.scoping.symbols_len() {
            return None;
        }
        let name = self.scoping.symbol_name(SymbolId::from_usize(index));
        Some(name.to_owned())
    }

    fn declare_globals(&mut self, declaration: &Declaration) -> Vec<Symbol> {
        let mut symbols = Vec::new();
        for (symbol, value) in self.declaration(declaration, FunctionKind::TopLevel) {
            symbols.push(symbol);
            // A namespace that shares its name with a class or an enum only adds to it.
            self.program.globals.entry(symbol).or_insert(value);
        }
        symbols
    }

    pub fn declaration(&mut self, declaration: &Declaration, functions: FunctionKind) -> Bindings {
        let (name, kind) = match declaration {
            Declaration::VariableDeclaration(variables) if !variables.declare => {
                return self.variables(variables);
            }
            Declaration::FunctionDeclaration(function) if function.body.is_some() => {
                let lowered = self.function(function, None, functions);
                (function.id.as_ref(), ExprKind::Function(lowered))
            }
            Declaration::ClassDeclaration(class) => {
                (class.id.as_ref(), ExprKind::Class(self.class(class)))
            }
            Declaration::TSEnumDeclaration(enumeration) => {
                (Some(&enumeration.id), self.enumeration(enumeration))
            }
            Declaration::TSNamespaceDeclaration(namespace) => {
                (Some(&namespace.id), self.namespace(namespace))
            }
            _ => return Vec::new(),
        };
        let Some(name) = name else {
            return Vec::new();
        };
        vec![(self.symbol(name), self.at(name.span, kind))]
    }

    fn default_export(&mut self, export: &ExportDefaultDeclarationKind) -> Expr {
        let (name, kind) = match export {
            ExportDefaultDeclarationKind::ClassDeclaration(class) => {
                (&class.id, ExprKind::Class(self.class(class)))
            }
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => {
                let lowered = self.function(function, None, FunctionKind::TopLevel);
                (&function.id, ExprKind::Function(lowered))
            }
            ExportDefaultDeclarationKind::TSInterfaceDeclaration(interface) => {
                return self.unknown(interface.span);
            }
            _ => return self.expression(export.to_expression()),
        };
        let symbol = match name {
            Some(name) => self.symbol(name),
            None => self.temporary(),
        };
        let value = self.at(export.span(), kind);
        self.program.globals.insert(symbol, value);
        self.at(export.span(), ExprKind::Variable(symbol))
    }

    fn import(&mut self, import: &ImportDeclaration) {
        // `import cc from 'cc'` gives the whole engine.
        let has_default = import.source.value != ENGINE_MODULE;
        let is_absent = import.import_kind.is_value()
            && self
                .paths
                .is_absent_package(self.path, &import.source.value);
        for specifier in import.specifiers.iter().flatten() {
            let module = self.imported_module(&import.source);
            let site = self.site(specifier.span());
            let value = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(named) => {
                    module.member(&named.imported.name(), site)
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) if has_default => {
                    module.member("default", site)
                }
                _ => module,
            };
            let symbol = self.symbol(specifier.local());
            if is_absent {
                self.absent_imports
                    .insert(symbol, import.source.value.to_string());
            }
            self.program.globals.insert(symbol, value);
        }
    }

    /// Also notes a file as one that this one imports.
    fn imported_module(&mut self, source: &StringLiteral) -> Expr {
        if source.value == ENGINE_MODULE {
            return self.at(source.span, ExprKind::Ambient(ENGINE_MODULE.to_owned()));
        }
        let Some(file) = self.paths.find(self.path, &source.value) else {
            return self.unknown(source.span);
        };
        self.imports.push(file);
        self.at(source.span, ExprKind::Module(file))
    }

    /// Each member becomes a global of its own, so that later members can be worked out from it.
    fn enumeration(&mut self, declaration: &TSEnumDeclaration) -> ExprKind {
        let mut members = Vec::new();
        let mut previous = None;
        for member in &declaration.body.members {
            let value = self.enum_member_value(member, previous);
            let name = member.id.static_name().to_string();
            let symbol = self.temporary();
            self.program.globals.insert(symbol, value);
            self.enum_members.insert(name.clone(), symbol);
            members.push((name, self.at(member.span, ExprKind::Variable(symbol))));
            previous = Some(symbol);
        }
        self.enum_members.clear();
        ExprKind::Object(members)
    }

    /// With no initialiser, the first member is 0 and any other is one more than the one before.
    fn enum_member_value(&mut self, member: &TSEnumMember, previous: Option<Symbol>) -> Expr {
        if let Some(value) = &member.initializer {
            return self.expression(value);
        }
        let Some(previous) = previous else {
            return self.at(member.span, ExprKind::Number(0.0));
        };
        let terms = Box::new([
            self.at(member.span, ExprKind::Variable(previous)),
            self.at(member.span, ExprKind::Number(1.0)),
        ]);
        self.at(
            member.span,
            ExprKind::Binary(BinaryOperator::Addition, terms),
        )
    }

    /// An object of what the namespace exports. Its other statements are not followed.
    fn namespace(&mut self, namespace: &TSNamespaceDeclaration) -> ExprKind {
        let members = match &namespace.body {
            TSNamespaceDeclarationBody::TSModuleBlock(block) => {
                self.top_level(&block.body, &mut Vec::new())
            }
            // `namespace outer.inner { … }`
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                let object = self.namespace(inner);
                vec![(inner.id.name.to_string(), self.at(inner.span, object))]
            }
        };
        ExprKind::Object(members)
    }
}
