//! Lowering a file's top level: its imports, exports, enums and namespaces.

use std::collections::HashMap;

use oxc::{
    ast::ast::{
        self, Declaration, ExportDefaultDeclarationKind, ImportDeclaration,
        ImportDeclarationSpecifier, ModuleExportName, StringLiteral, TSEnumDeclaration,
        TSNamespaceDeclaration, TSNamespaceDeclarationBody,
    },
    span::{GetSpan, Span},
    syntax::operator::BinaryOperator,
};

use super::{Lowering, patterns::Bindings};
use crate::script::reading::{
    SourceFile,
    syntax::{Expr, ExprKind, Function, FunctionKind, Statement, Symbol},
};

type Exports = Vec<(String, Expr)>;

/// The files by their paths, in lower case, since Windows and macOS forgive an import its case.
pub struct Paths(HashMap<String, usize>);

impl Paths {
    pub fn of(files: &[SourceFile]) -> Self {
        Self(
            files
                .iter()
                .enumerate()
                .map(|(index, file)| (file.path.to_lowercase(), index))
                .collect(),
        )
    }

    fn find(&self, importer: &str, specifier: &str) -> Option<usize> {
        let (mut steps, rest): (Vec<_>, _) = match specifier.strip_prefix("db://") {
            Some(from_project) => (Vec::new(), from_project),
            None if specifier.starts_with('.') => {
                (importer.split('/').chain([".."]).collect(), specifier)
            }
            None => return None,
        };
        steps.extend(rest.split('/'));
        let mut path = Vec::new();
        for step in steps.into_iter().filter(|step| !matches!(*step, "" | ".")) {
            if step == ".." {
                path.truncate(path.len().saturating_sub(1))
            } else {
                path.push(step)
            }
        }
        let path = path.join("/").to_lowercase();
        let stem = path.strip_suffix(".js").unwrap_or(&path);
        ["", ".ts", "/index.ts", ".js"]
            .iter()
            .find_map(|end| self.0.get(&format!("{stem}{end}")).copied())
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

    fn top_level(&mut self, statements: &[ast::Statement], body: &mut Vec<Statement>) -> Exports {
        use ast::Statement as S;
        let mut exports = Vec::new();
        for statement in statements {
            match statement {
                S::ImportDeclaration(import) => self.import(import),
                S::ExportDeclaration(it) => {
                    let symbols = self.global(&it.declaration);
                    let named = symbols
                        .into_iter()
                        .filter_map(|symbol| Some((self.name_of(symbol)?, symbol)));
                    exports.extend(named.map(|(name, symbol)| {
                        (name, self.at(it.span, ExprKind::Variable(symbol)))
                    }));
                }
                S::ExportDefaultDeclaration(it) => {
                    exports.push(("default".into(), self.default_export(&it.declaration)))
                }
                S::ExportNamedDeclaration(it) => {
                    exports.extend(it.specifiers.iter().filter_map(|it| match &it.local {
                        ModuleExportName::IdentifierReference(name) => {
                            Some((it.exported.name().to_string(), self.reference(name)))
                        }
                        _ => None,
                    }))
                }
                S::ExportFromDeclaration(from) => {
                    exports.extend(from.specifiers.iter().map(|it| {
                        let value = self
                            .imported(&from.source)
                            .member(&it.local.name(), self.site(it.span));
                        (it.exported.name().to_string(), value)
                    }))
                }
                S::ExportAllDeclaration(it) => match (self.imported(&it.source), &it.exported) {
                    (module, Some(name)) => exports.push((name.name().to_string(), module)),
                    (
                        Expr {
                            kind: ExprKind::Module(file),
                            ..
                        },
                        None,
                    ) => self.program.modules[self.file].re_exported_files.push(file),
                    _ => {}
                },
                _ if statement.is_declaration() => drop(self.global(statement.to_declaration())),
                _ => self.statement(statement, body),
            }
        }
        exports
    }

    fn name_of(&self, symbol: Symbol) -> Option<String> {
        let index = symbol
            .checked_sub(self.first_symbol)
            .filter(|&index| index < self.scoping.symbols_len())?;
        Some(
            self.scoping
                .symbol_name(oxc::semantic::SymbolId::from_usize(index))
                .to_owned(),
        )
    }

    fn global(&mut self, declaration: &Declaration) -> Vec<Symbol> {
        let bindings = self.declaration(declaration, FunctionKind::TopLevel);
        let symbols = bindings.iter().map(|(symbol, _)| *symbol).collect();
        for (symbol, value) in bindings {
            // A namespace that shares its name with a class or an enum only adds to it.
            self.program.globals.entry(symbol).or_insert(value);
        }
        symbols
    }

    pub fn declaration(&mut self, declaration: &Declaration, functions: FunctionKind) -> Bindings {
        let (name, kind) = match declaration {
            Declaration::VariableDeclaration(it) if !it.declare => return self.variables(it),
            Declaration::FunctionDeclaration(it) if it.body.is_some() => (
                it.id.as_ref(),
                ExprKind::Function(self.function(it, None, functions)),
            ),
            Declaration::ClassDeclaration(it) => (it.id.as_ref(), ExprKind::Class(self.class(it))),
            Declaration::TSEnumDeclaration(it) => (Some(&it.id), self.enumeration(it)),
            Declaration::TSNamespaceDeclaration(it) => (Some(&it.id), self.namespace(it)),
            _ => return Vec::new(),
        };
        name.map(|name| (self.symbol(name), self.at(name.span, kind)))
            .into_iter()
            .collect()
    }

    fn default_export(&mut self, export: &ExportDefaultDeclarationKind) -> Expr {
        let (name, kind) = match export {
            ExportDefaultDeclarationKind::ClassDeclaration(it) => {
                (&it.id, ExprKind::Class(self.class(it)))
            }
            ExportDefaultDeclarationKind::FunctionDeclaration(it) => (
                &it.id,
                ExprKind::Function(self.function(it, None, FunctionKind::TopLevel)),
            ),
            ExportDefaultDeclarationKind::TSInterfaceDeclaration(it) => {
                return self.unknown(it.span);
            }
            _ => return self.expression(export.to_expression()),
        };
        let symbol = name
            .as_ref()
            .map(|name| self.symbol(name))
            .unwrap_or_else(|| self.temporary());
        self.program
            .globals
            .insert(symbol, self.at(export.span(), kind));
        self.at(export.span(), ExprKind::Variable(symbol))
    }

    fn import(&mut self, import: &ImportDeclaration) {
        for specifier in import.specifiers.iter().flatten() {
            let (module, site) = (self.imported(&import.source), self.site(specifier.span()));
            let value = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => {
                    module.member(&it.imported.name(), site)
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_)
                    if import.source.value != "cc" =>
                {
                    module.member("default", site)
                }
                _ => module,
            };
            let symbol = self.symbol(specifier.local());
            self.program.globals.insert(symbol, value);
        }
    }

    fn imported(&mut self, source: &StringLiteral) -> Expr {
        match self.paths.find(self.path, &source.value) {
            Some(file) => {
                self.imports.push(file);
                self.at(source.span, ExprKind::Module(file))
            }
            None if source.value == "cc" => {
                self.at(source.span, ExprKind::Ambient("cc".to_owned()))
            }
            None => self.unknown(source.span),
        }
    }

    fn enumeration(&mut self, declaration: &TSEnumDeclaration) -> ExprKind {
        let (mut members, mut previous) = (Vec::new(), None);
        for member in &declaration.body.members {
            let value = match (&member.initializer, previous) {
                (Some(value), _) => self.expression(value),
                (None, None) => self.at(member.span, ExprKind::Number(0.0)),
                (None, Some(previous)) => {
                    let terms = [ExprKind::Variable(previous), ExprKind::Number(1.0)]
                        .map(|kind| self.at(member.span, kind));
                    self.at(
                        member.span,
                        ExprKind::Binary(BinaryOperator::Addition, Box::new(terms)),
                    )
                }
            };
            let (name, symbol) = (member.id.static_name().to_string(), self.temporary());
            self.program.globals.insert(symbol, value);
            self.enum_members.insert(name.clone(), symbol);
            members.push((name, self.at(member.span, ExprKind::Variable(symbol))));
            previous = Some(symbol);
        }
        self.enum_members.clear();
        ExprKind::Object(members)
    }

    fn namespace(&mut self, namespace: &TSNamespaceDeclaration) -> ExprKind {
        ExprKind::Object(match &namespace.body {
            TSNamespaceDeclarationBody::TSModuleBlock(block) => {
                self.top_level(&block.body, &mut Vec::new())
            }
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                let members = self.namespace(inner);
                vec![(inner.id.name.to_string(), self.at(inner.span, members))]
            }
        })
    }
}
