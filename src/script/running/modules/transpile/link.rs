//! Turns `import` and `export` into calls of our loader.
//!
//! Creator runs scripts through SystemJS, where a name that is missing, or not ready in a cycle, is
//! just `undefined`. Games rely on that, and real modules would refuse them. So each use of an
//! import reads from the exporter's table:
//!
//! ```text
//! import { a } from './x';      const $import1=$module.import("./x");$module.export("b",()=>b);
//! export const b = a + 1;       const b = $import1.a + 1;
//! ```
//!
//! For the same reason, what a module declares at its top becomes a `var`.
//!
//! The exports of our own modules never change. So their importers get copies, which are quicker to
//! read. The loader makes them by calling a function, until none is undefined:
//!
//! ```text
//! import { a } from './x';      var a;$module.copy(()=>[a=$import1.a]);
//! ```

use std::collections::HashMap;

use oxc::{
    allocator::{Allocator, TakeIn},
    ast::ast::{
        BindingIdentifier, BindingPattern, Declaration, ExportDefaultDeclarationKind, Expression,
        IdentifierReference, ImportDeclaration, ImportDeclarationSpecifier, ObjectProperty,
        Program, Statement, VariableDeclarationKind,
    },
    ast_visit::{VisitMut, walk_mut},
    parser::Parser,
    semantic::{Scoping, SemanticBuilder, SymbolId},
    span::{GetSpan, SourceType, Span},
    syntax::identifier::is_identifier_name,
};

/// The line of code that must come before a module's statements.
pub struct Header {
    pub code: String,
    /// For each statement, the offsets at which its part of `code` and its source begin.
    pub origins: Vec<(usize, u32)>,
}

/// How a module reads the names that it imports.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Imports {
    FromTables,
    Copied,
}

/// Leaves plain statements in the program.
pub fn take_imports_and_exports<'a>(
    allocator: &'a Allocator,
    program: &mut Program<'a>,
    imports: Imports,
) -> Header {
    let scoping = SemanticBuilder::new()
        .build(program)
        .semantic
        .into_scoping();
    let mut linker = Linker {
        allocator,
        scoping,
        imports,
        imported: HashMap::new(),
        import_count: 0,
        header: String::new(),
    };
    let mut origins = Vec::new();
    // All imports come first, since a name can be used above its import.
    for statement in &program.body {
        if let Statement::ImportDeclaration(import) = statement {
            origins.push((linker.header.len(), import.span.start));
            linker.bind_imported_names(import);
        }
    }
    linker.visit_program(program);
    for statement in program.body.take_in(&allocator) {
        if statement.is_module_declaration() {
            origins.push((linker.header.len(), statement.span().start));
        }
        if let Some(plain) = linker.strip_module_syntax(statement) {
            program.body.extend(linker.declare_as_var(plain));
        }
    }
    Header {
        code: linker.header,
        origins,
    }
}

struct Linker<'a> {
    allocator: &'a Allocator,
    scoping: Scoping,
    imports: Imports,
    /// The expression that stands for each imported name.
    imported: HashMap<SymbolId, &'a str>,
    import_count: usize,
    /// The calls of the loader so far, on one line.
    header: String,
}

impl<'a> Linker<'a> {
    /// Gives the variable that holds the module's table of exports.
    fn import(&mut self, specifier: &str) -> String {
        self.import_count += 1;
        let table = format!("$import{}", self.import_count);
        self.header += &format!("const {table}=$module.import({});", quoted(specifier));
        table
    }

    fn export(&mut self, name: &str, value: &str) {
        self.header += &format!("$module.export({},()=>{value});", quoted(name));
    }

    fn bind_imported_names(&mut self, import: &ImportDeclaration<'a>) {
        if import.specifiers.is_none() {
            let specifier = quoted(&import.source.value);
            self.header += &format!("$module.importForEffects({specifier});");
            return;
        }
        let table = self.import(&import.source.value);
        let mut copies = Vec::new();
        for specifier in import.specifiers.iter().flatten() {
            let value = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(named) => {
                    member(&table, &named.imported.name())
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => member(&table, "default"),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => table.clone(),
            };
            let local = specifier.local();
            if self.imports == Imports::Copied {
                self.header += &format!("var {};", local.name);
                copies.push(format!("{}={value}", local.name));
            } else {
                self.imported
                    .insert(local.symbol_id(), self.allocator.alloc_str(&value));
            }
        }
        if !copies.is_empty() {
            self.header += &format!("$module.copy(()=>[{}]);", copies.join(","));
        }
    }

    /// What is left of a statement once its import or export is in the header.
    fn strip_module_syntax(&mut self, statement: Statement<'a>) -> Option<Statement<'a>> {
        match statement {
            Statement::ImportDeclaration(_) => {}
            Statement::ExportDeclaration(export) => {
                let declaration = export.unbox().declaration;
                for BindingIdentifier { name, .. } in declared_names(&declaration) {
                    self.export(name, name);
                }
                return Some(declaration.into());
            }
            Statement::ExportNamedDeclaration(export) => {
                for specifier in &export.specifiers {
                    self.export(&specifier.exported.name(), &specifier.local.name());
                }
            }
            Statement::ExportFromDeclaration(export) => {
                let table = self.import(&export.source.value);
                for specifier in &export.specifiers {
                    self.export(
                        &specifier.exported.name(),
                        &member(&table, &specifier.local.name()),
                    );
                }
            }
            Statement::ExportAllDeclaration(export) => {
                let table = self.import(&export.source.value);
                match &export.exported {
                    Some(name) => self.export(&name.name(), &table),
                    None => self.header += &format!("$module.exportAll({table});"),
                }
            }
            Statement::ExportDefaultDeclaration(export) => {
                return self.strip_default_export(export.unbox().declaration);
            }
            other => return Some(other),
        }
        None
    }

    fn strip_default_export(
        &mut self,
        exported: ExportDefaultDeclarationKind<'a>,
    ) -> Option<Statement<'a>> {
        use ExportDefaultDeclarationKind::{
            ClassDeclaration, FunctionDeclaration, TSInterfaceDeclaration,
        };
        let declaration = match exported {
            FunctionDeclaration(function) if function.id.is_some() => {
                Declaration::FunctionDeclaration(function)
            }
            ClassDeclaration(class) if class.id.is_some() => Declaration::ClassDeclaration(class),
            FunctionDeclaration(function) => {
                return self.name_default(Expression::FunctionExpression(function));
            }
            ClassDeclaration(class) => {
                return self.name_default(Expression::ClassExpression(class));
            }
            TSInterfaceDeclaration(_) => return None,
            value => return self.name_default(value.into_expression()),
        };
        self.export("default", &declaration.id()?.name);
        Some(declaration.into())
    }

    /// `export default value` becomes `var $default = value`.
    fn name_default(&mut self, value: Expression<'a>) -> Option<Statement<'a>> {
        self.export("default", "$default");
        self.variable("$default", value)
    }

    /// A name can then be read above its declaration, as in `@property(DeclaredBelow)`.
    fn declare_as_var(&self, mut statement: Statement<'a>) -> Option<Statement<'a>> {
        if let Statement::ClassDeclaration(class) = statement {
            let name = class.id.as_ref()?.name;
            return self.variable(&name, Expression::ClassExpression(class));
        }
        if let Statement::VariableDeclaration(variables) = &mut statement {
            variables.kind = VariableDeclarationKind::Var;
        }
        Some(statement)
    }

    fn variable(&self, name: &str, value: Expression<'a>) -> Option<Statement<'a>> {
        let text = self.allocator.alloc_str(&format!("var {name};"));
        let mut template = Parser::new(self.allocator, text, SourceType::mjs()).parse();
        let mut statement = template.program.body.pop()?;
        if let Statement::VariableDeclaration(variables) = &mut statement {
            // Its span is in the template, and would map to a wrong line of the source.
            variables.span = Span::default();
            variables.declarations[0].span = Span::default();
            if let BindingPattern::BindingIdentifier(name) = &mut variables.declarations[0].id {
                name.span = Span::default();
            }
            variables.declarations[0].init = Some(value);
        }
        Some(statement)
    }
}

impl<'a> VisitMut<'a> for Linker<'a> {
    fn visit_identifier_reference(&mut self, identifier: &mut IdentifierReference<'a>) {
        if let Some(reference) = identifier.reference_id.get()
            && let Some(symbol) = self.scoping.get_reference(reference).symbol_id()
            && let Some(&value) = self.imported.get(&symbol)
        {
            // A name is printed as it stands, so it can hold a whole expression.
            identifier.name = value.into();
        }
    }

    fn visit_object_property(&mut self, property: &mut ObjectProperty<'a>) {
        // In `{ a }`, the key must stay `a` when the value is replaced.
        property.shorthand = false;
        walk_mut::walk_object_property(self, property);
    }
}

/// As a JavaScript string.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// QuickJS reads `table.name` much faster than `table["name"]`, but a name can be any text.
fn member(table: &str, name: &str) -> String {
    if is_identifier_name(name) {
        format!("{table}.{name}")
    } else {
        format!("{table}[{}]", quoted(name))
    }
}

fn declared_names<'a, 'b>(declaration: &'b Declaration<'a>) -> Vec<&'b BindingIdentifier<'a>> {
    match declaration {
        Declaration::VariableDeclaration(variables) => variables
            .declarations
            .iter()
            .flat_map(|variable| variable.id.get_binding_identifiers())
            .collect(),
        other => other.id().into_iter().collect(),
    }
}
