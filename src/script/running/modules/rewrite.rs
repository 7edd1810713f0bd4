//! Rewrites what Creator's compiler treats in its own way: class fields, `import()` and
//! `import.meta`. It works on the text, and every line keeps its number.
//!
//! A private field runs its value in its turn among the others, and shows to no one. So a field
//! that must do more than define itself becomes one. A decorated field also hands its value to the
//! decorators as a method, which `assets/cc/src/core/decorators.ts` turns into Babel's
//! `initializer`:
//!
//! ```text
//! a = 1;            #field0=void(this["a"]=(1));
//! @watch b = 2;     @watch "@KEY b"(){return(2)}#field7=babelHelpers.initialize(this,"@KEY b");
//! ```

use oxc::{
    allocator::Allocator,
    ast::ast::{Class, ClassElement, Declaration, Expression, PropertyDefinition},
    ast_visit::{Visit, walk},
    parser::Parser,
    span::{GetSpan, Span},
};

use super::{
    cache::Inputs,
    transpile::{quoted, source_type_of},
};

/// What the name of a decorated field's method begins with. `decorators.ts` knows it too.
const FIELD_MARK: &str = "@field";

/// A file with a syntax error is left as it is, for the transpiler to report.
pub fn as_creator_compiles(file: &str, inputs: &Inputs) -> String {
    let source = inputs.source.as_str();
    let allocator = Allocator::default();
    let source_type = source_type_of(file);
    let parsed = Parser::new(&allocator, source, source_type).parse();
    if parsed.diagnostics.errors().next().is_some() {
        return source.to_owned();
    }
    let mut rewriter = Rewriter {
        number: inputs.number,
        assigns_fields: inputs.assigns_fields,
        drops_bare_fields: inputs.drops_bare_fields && source_type.is_typescript(),
        edits: Vec::new(),
    };
    rewriter.visit_program(&parsed.program);
    // It is a comment only at the very start, where the module's own header will be.
    if let Some(hashbang) = &parsed.program.hashbang {
        rewriter.edits.push((hashbang.span, String::new()));
    }
    apply(source, rewriter.edits)
}

struct Rewriter {
    /// The script's. With a field's offset, it tells the field from all others.
    number: usize,
    assigns_fields: bool,
    drops_bare_fields: bool,
    /// They never overlap, as each is outside the values that hold others.
    edits: Vec<(Span, String)>,
}

impl Rewriter {
    fn rewrite_field(&mut self, field: &PropertyDefinition<'_>, is_inherited: bool) {
        if field.declare || field.r#type.is_abstract() || field.computed || field.r#static {
            return;
        }
        // A private field has none.
        let Some(name) = field.key.static_name() else {
            return;
        };
        let offset = field.span.start;
        if let Some(decorator) = field.decorators.last() {
            let key = quoted(&format!("{FIELD_MARK}{}:{offset} {name}", self.number));
            let before = format!(" {key}(){{return(");
            let after = format!(")}}#field{offset}=babelHelpers.initialize(this,{key});");
            self.surround_value(field, decorator.span.end, before, after);
        } else if field.value.is_none() && self.drops_bare_fields {
            self.edits.push((field.span, ";".to_owned()));
        } else if self.assigns_fields && is_inherited && !holds_function(field) {
            let before = format!(";#field{offset}=void(this[{}]=(", quoted(&name));
            self.surround_value(field, offset, before, "));".to_owned());
        }
    }

    /// Replaces all of the field from `start` on, but for its value.
    fn surround_value(
        &mut self,
        field: &PropertyDefinition<'_>,
        start: u32,
        before: String,
        after: String,
    ) {
        let end = field.span.end;
        if let Some(value) = field.value.as_ref().map(GetSpan::span) {
            self.edits.push((Span::new(start, value.start), before));
            self.edits.push((Span::new(value.end, end), after));
        } else {
            let whole = format!("{before}void 0{after}");
            self.edits.push((Span::new(start, end), whole));
        }
    }
}

/// Such a field gives the function its name, by which a contact handler is shown.
fn holds_function(field: &PropertyDefinition<'_>) -> bool {
    field.value.as_ref().is_some_and(Expression::is_function)
}

impl<'a> Visit<'a> for Rewriter {
    fn visit_declaration(&mut self, declaration: &Declaration<'a>) {
        if !declaration.declare() {
            walk::walk_declaration(self, declaration);
        }
    }

    fn visit_class(&mut self, class: &Class<'a>) {
        for element in &class.body.body {
            if let ClassElement::PropertyDefinition(field) = element {
                self.rewrite_field(field, class.heritage.is_some());
            }
        }
        walk::walk_class(self, class);
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        match expression {
            Expression::ImportExpression(import) => {
                let keyword = Span::sized(import.span.start, "import".len() as u32);
                self.edits.push((keyword, "$module.importLater".to_owned()));
            }
            Expression::ImportMeta(meta) => self.edits.push((meta.span, "$module.meta".to_owned())),
            _ => {}
        }
        walk::walk_expression(self, expression);
    }
}

fn apply(source: &str, mut edits: Vec<(Span, String)>) -> String {
    edits.sort_by_key(|(span, _)| (span.start, span.end));
    let mut rewritten = String::with_capacity(source.len());
    let mut copied = 0;
    for (span, text) in edits {
        rewritten += &source[copied..span.start as usize];
        rewritten += &text;
        rewritten.extend(span.source_text(source).matches('\n'));
        copied = span.end as usize;
    }
    rewritten + &source[copied..]
}
