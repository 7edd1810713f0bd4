//! `await` outside a function. A module is compiled to a generator, so there it becomes `yield`, and
//! `assets/cc/src/loader.ts` resumes the module with the value.

use oxc::{
    allocator::{Allocator, TakeIn},
    ast::{
        ast::{ArrowFunctionExpression, Expression, Function, Program},
        builder::AstBuilder,
    },
    ast_visit::{VisitMut, walk_mut},
    semantic::ScopeFlags,
};

pub fn yield_at_top_level<'a>(allocator: &'a Allocator, program: &mut Program<'a>) {
    Yielder(allocator).visit_program(program);
}

struct Yielder<'a>(&'a Allocator);

impl<'a> VisitMut<'a> for Yielder<'a> {
    // Functions keep their own `await`.
    fn visit_function(&mut self, _: &mut Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &mut ArrowFunctionExpression<'a>) {}

    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        walk_mut::walk_expression(self, expression);
        if let Expression::AwaitExpression(waiting) = expression {
            let awaited = Some(waiting.argument.take_in(&self.0));
            let builder = AstBuilder::new(self.0);
            *expression = Expression::new_yield_expression(waiting.span, false, awaited, &builder);
        }
    }
}
