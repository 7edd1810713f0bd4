//! Makes QuickJS note the line of each property access and call, so that an exception, a log line
//! or an action is placed where a browser would place it.
//!
//! QuickJS notes a position only at a name, an operator, an opening bracket of a call and the start
//! of an expression statement. Everything else counts as being at the last of those. So wherever
//! that would be another line, `0|0` is put in, mapped to the right one:
//!
//! ```text
//! const a = this.b;      const a = (0|0, this).b;
//! a                      a[0|0, "b"];
//!     .b;
//! f(                     f([x][0|0]);
//!     x);
//! const { a } = b;       0|0; const { a } = b;
//! ```

use std::{collections::BTreeMap, iter::repeat_n};

use oxc::{
    allocator::{Allocator, TakeIn, Vec as ArenaVec},
    ast::ast::{
        Argument, ArrowFunctionExpression, AssignmentExpression, BinaryExpression, CallExpression,
        Expression, ForStatement, Function, IdentifierReference, MemberExpression, NewExpression,
        Program, PropertyDefinition, Statement,
    },
    ast_visit::{VisitMut, walk_mut},
    parser::Parser,
    semantic::ScopeFlags,
    span::{GetSpan, SourceType, Span},
};

pub fn mark<'a>(allocator: &'a Allocator, program: &mut Program<'a>) {
    let mut marker = Marker {
        allocator,
        lines: Lines::of(program.source_text),
        noted_line: None,
    };
    marker.visit_program(program);
}

struct Marker<'a> {
    allocator: &'a Allocator,
    lines: Lines,
    /// The line of the last position that QuickJS will have noted, if that is certain.
    noted_line: Option<u32>,
}

impl<'a> Marker<'a> {
    /// None for code that the compiler has made up.
    fn line_of(&self, place: Span) -> Option<u32> {
        if place.is_empty() {
            return None;
        }
        Some(self.lines.number_at(place.start))
    }

    fn needs_mark(&self, place: Span) -> bool {
        let line = self.line_of(place);
        line.is_some() && line != self.noted_line
    }

    /// An expression that has `0|0` in it, with all its parts at one place in the source.
    fn marked(&mut self, code: &'static str, place: Span) -> Expression<'a> {
        let parsed = Parser::new(self.allocator, code, SourceType::mjs()).parse_expression();
        let mut expression = parsed.unwrap_or_else(|_| unreachable!("{code} is an expression"));
        Placer(place).visit_expression(&mut expression);
        self.noted_line = self.line_of(place);
        expression
    }

    /// Notes the place just after the value has been worked out.
    fn mark_after(&mut self, value: &mut Expression<'a>, place: Span) {
        if !self.needs_mark(place) {
            return;
        }
        let mut wrapped = self.marked("[0][0|0]", place);
        if let Expression::ComputedMemberExpression(member) = &mut wrapped
            && let Expression::ArrayExpression(list) = &mut member.object
        {
            list.elements[0] = value.take_in(&self.allocator).into();
        }
        *value = wrapped;
    }

    fn mark_this(&mut self, this: &mut Expression<'a>, place: Span) {
        let mut wrapped = self.marked("0|0, 0", place);
        if let Expression::SequenceExpression(sequence) = &mut wrapped {
            sequence.expressions[1] = this.take_in(&self.allocator);
        }
        *this = wrapped;
    }

    /// Turns `.name` into a key that is worked out.
    fn mark_name(&mut self, member: &mut MemberExpression<'a>) {
        let MemberExpression::StaticMemberExpression(plain) = member else {
            return;
        };
        let marked = self.marked("a[0|0, '']", plain.property.span);
        let Expression::ComputedMemberExpression(mut keyed) = marked else {
            return;
        };
        if let Expression::SequenceExpression(sequence) = &mut keyed.expression
            && let Expression::StringLiteral(name) = &mut sequence.expressions[1]
        {
            let text: &'a str = self.allocator.alloc_str(&plain.property.name);
            name.value = text.into();
            name.raw = None;
        }
        keyed.span = plain.span;
        keyed.optional = plain.optional;
        keyed.object = plain.object.take_in(&self.allocator);
        *member = MemberExpression::ComputedMemberExpression(keyed);
    }

    /// The call itself comes after its last argument.
    fn visit_call_arguments(&mut self, arguments: &mut [Argument<'a>], callee: Span) {
        for argument in &mut *arguments {
            self.visit_argument(argument);
        }
        match arguments.last_mut() {
            Some(Argument::SpreadElement(spread)) => self.mark_after(&mut spread.argument, callee),
            Some(argument) => self.mark_after(argument.to_expression_mut(), callee),
            None => {}
        }
    }

    /// A function has positions of its own, which don't count for the code around it.
    fn apart(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.noted_line.take();
        visit(self);
        self.noted_line = outer;
    }
}

/// Where a reader looks for the access: at the property's name, or its key.
fn place_of_member(member: &MemberExpression<'_>) -> Span {
    match member {
        MemberExpression::StaticMemberExpression(member) => member.property.span,
        MemberExpression::ComputedMemberExpression(member) => member.expression.span(),
        MemberExpression::PrivateFieldExpression(member) => member.field.span,
    }
}

/// QuickJS compiles the code that takes a value apart before the code that gives the value.
fn place_of_unpacking(statement: &Statement<'_>) -> Option<Span> {
    match statement {
        Statement::VariableDeclaration(variables) => {
            let mut patterns = variables.declarations.iter().map(|variable| &variable.id);
            patterns
                .find(|pattern| !pattern.is_binding_identifier())
                .map(GetSpan::span)
        }
        Statement::ForOfStatement(each) => Some(each.left.span()),
        _ => None,
    }
}

impl<'a> VisitMut<'a> for Marker<'a> {
    fn visit_statements(&mut self, statements: &mut ArenaVec<'a, Statement<'a>>) {
        for mut statement in statements.take_in(&self.allocator) {
            self.visit_statement(&mut statement);
            if let Some(place) = place_of_unpacking(&statement) {
                let mut mark = Parser::new(self.allocator, "0|0;", SourceType::mjs()).parse();
                Placer(place).visit_program(&mut mark.program);
                statements.extend(mark.program.body.pop());
            }
            statements.push(statement);
        }
    }

    fn visit_statement(&mut self, statement: &mut Statement<'a>) {
        self.noted_line = match statement {
            Statement::ExpressionStatement(statement) => self.line_of(statement.span),
            _ => None,
        };
        walk_mut::walk_statement(self, statement);
        self.noted_line = None;
    }

    fn visit_for_statement(&mut self, statement: &mut ForStatement<'a>) {
        if let Some(init) = &mut statement.init {
            self.visit_for_statement_init(init);
        }
        if let Some(test) = &mut statement.test {
            self.visit_expression(test);
        }
        // QuickJS moves the update to after the body.
        self.visit_statement(&mut statement.body);
        if let Some(update) = &mut statement.update {
            self.visit_expression(update);
        }
    }

    fn visit_function(&mut self, function: &mut Function<'a>, flags: ScopeFlags) {
        self.apart(|marker| walk_mut::walk_function(marker, function, flags));
    }

    fn visit_arrow_function_expression(&mut self, arrow: &mut ArrowFunctionExpression<'a>) {
        self.apart(|marker| walk_mut::walk_arrow_function_expression(marker, arrow));
    }

    fn visit_property_definition(&mut self, field: &mut PropertyDefinition<'a>) {
        self.apart(|marker| walk_mut::walk_property_definition(marker, field));
    }

    fn visit_identifier_reference(&mut self, name: &mut IdentifierReference<'a>) {
        self.noted_line = self.line_of(name.span);
    }

    fn visit_binary_expression(&mut self, binary: &mut BinaryExpression<'a>) {
        self.visit_expression(&mut binary.left);
        self.noted_line = self.line_of(binary.right.span());
        self.visit_expression(&mut binary.right);
    }

    fn visit_member_expression(&mut self, member: &mut MemberExpression<'a>) {
        let place = place_of_member(member);
        walk_mut::walk_member_expression(self, member);
        if !self.needs_mark(place) {
            return;
        }
        match member {
            MemberExpression::ComputedMemberExpression(keyed) => {
                self.mark_after(&mut keyed.expression, place);
            }
            MemberExpression::PrivateFieldExpression(private) => {
                if matches!(private.object, Expression::ThisExpression(_)) {
                    self.mark_this(&mut private.object, place);
                }
            }
            MemberExpression::StaticMemberExpression(plain) => {
                // This is the usual case, and the property is still read the fast way.
                if matches!(plain.object, Expression::ThisExpression(_)) {
                    self.mark_this(&mut plain.object, place);
                } else {
                    self.mark_name(member);
                }
            }
        }
    }

    fn visit_call_expression(&mut self, call: &mut CallExpression<'a>) {
        let callee = match call.callee.as_member_expression() {
            Some(member) => place_of_member(member),
            None => call.callee.span(),
        };
        self.visit_expression(&mut call.callee);
        // QuickJS notes the token after the opening bracket.
        self.noted_line = call
            .arguments
            .first()
            .and_then(|first| self.line_of(first.span()));
        self.visit_call_arguments(&mut call.arguments, callee);
    }

    fn visit_new_expression(&mut self, new: &mut NewExpression<'a>) {
        let callee = new.callee.span();
        self.visit_expression(&mut new.callee);
        self.visit_call_arguments(&mut new.arguments, callee);
    }

    /// A property is written, or its setter called, after the value has been worked out.
    fn visit_assignment_expression(&mut self, assignment: &mut AssignmentExpression<'a>) {
        let target = assignment.left.as_member_expression().map(place_of_member);
        walk_mut::walk_assignment_expression(self, assignment);
        if let Some(target) = target {
            self.mark_after(&mut assignment.right, target);
        }
    }
}

/// Moves code to a place in the source.
struct Placer(Span);

impl VisitMut<'_> for Placer {
    fn visit_span(&mut self, span: &mut Span) {
        *span = self.0;
    }
}

/// Where the lines of a source begin.
pub struct Lines(Vec<u32>);

impl Lines {
    pub fn of(source: &str) -> Self {
        let mut starts = vec![0];
        for (offset, _) in source.match_indices('\n') {
            starts.push(offset as u32 + 1);
        }
        Self(starts)
    }

    /// Counts from 1.
    pub fn number_at(&self, offset: u32) -> u32 {
        self.0.partition_point(|&start| start <= offset) as u32
    }
}

/// A source map counts columns in UTF-16 units, and QuickJS in bytes.
pub struct Columns {
    /// For each line that is not ASCII, where each of its units starts.
    offsets_by_line: BTreeMap<u32, Vec<u32>>,
}

impl Columns {
    pub fn of(code: &str) -> Self {
        let mut offsets_by_line = BTreeMap::new();
        for (number, line) in (0..).zip(code.lines()) {
            if line.is_ascii() {
                continue;
            }
            let mut offsets = Vec::new();
            for (offset, character) in line.char_indices() {
                offsets.extend(repeat_n(offset as u32, character.len_utf16()));
            }
            offsets.push(line.len() as u32);
            offsets_by_line.insert(number, offsets);
        }
        Self { offsets_by_line }
    }

    /// All count from 0.
    pub fn in_bytes(&self, line: u32, column: u32) -> u32 {
        let offsets = self.offsets_by_line.get(&line);
        let offset = offsets.and_then(|offsets| offsets.get(column as usize));
        offset.copied().unwrap_or(column)
    }
}
