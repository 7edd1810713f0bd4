//! Lowering statements.
//!
//! Blocks are flattened, since names are resolved already. The interpreter goes round a loop once,
//! so a loop is only its parts in order: `for (let i = 0; i < n; i++) body` becomes the declaration
//! of `i`, and then `MayRun([i < n, body, i++])`.

use oxc::{
    ast::ast::{
        self, Expression, ForOfStatement, ForStatement, ForStatementInit, ForStatementLeft,
        IfStatement, Statement as Js, SwitchStatement, TryStatement,
    },
    span::{GetSpan, Span},
};

use super::{Lowering, patterns::declarations};
use crate::script::reading::syntax::{Expr, ExprKind, FunctionKind, Statement, SwitchCase};

impl Lowering<'_> {
    pub fn block(&mut self, statements: &[ast::Statement]) -> Vec<Statement> {
        // A function can be called above its declaration, so those come first.
        let (functions, others): (Vec<_>, Vec<_>) = statements
            .iter()
            .partition(|statement| matches!(statement, Js::FunctionDeclaration(_)));
        let mut lowered = Vec::new();
        for statement in functions.into_iter().chain(others) {
            self.statement(statement, &mut lowered);
        }
        lowered
    }

    /// The body of an `if` or a loop, which need not be a block.
    fn body(&mut self, statement: &ast::Statement) -> Vec<Statement> {
        let mut lowered = Vec::new();
        self.statement(statement, &mut lowered);
        lowered
    }

    /// One statement can become several, or none.
    pub fn statement(&mut self, statement: &ast::Statement, into: &mut Vec<Statement>) {
        self.nested(statement.span(), |lowering| {
            lowering.statement_by_kind(statement, into);
        });
    }

    fn statement_by_kind(&mut self, statement: &ast::Statement, into: &mut Vec<Statement>) {
        let span = statement.span();
        match statement {
            Js::ExpressionStatement(plain) => into.push(self.as_statement(&plain.expression)),
            Js::BlockStatement(block) => into.extend(self.block(&block.body)),
            // A `break` to its label leaves no more than this.
            Js::LabeledStatement(labeled) => {
                into.push(Statement::MayRun(self.site(span), self.body(&labeled.body)));
            }
            Js::ReturnStatement(exit) => {
                let result = self.optional_expression(exit.argument.as_ref());
                into.push(Statement::Return(result));
            }
            Js::BreakStatement(_) | Js::ContinueStatement(_) | Js::ThrowStatement(_) => {
                into.push(Statement::Jump);
            }
            Js::IfStatement(branch) => into.push(self.if_statement(branch)),
            Js::SwitchStatement(switch) => into.push(self.switch_statement(switch)),
            Js::ForOfStatement(for_of) => into.push(self.for_of_loop(for_of)),
            Js::ForInStatement(for_in) => {
                into.push(self.one_round(span, Some(&for_in.right), &for_in.body, None));
            }
            Js::WhileStatement(repeat) => {
                into.push(self.one_round(span, Some(&repeat.test), &repeat.body, None));
            }
            Js::DoWhileStatement(repeat) => {
                into.push(self.one_round(span, None, &repeat.body, Some(&repeat.test)));
            }
            Js::ForStatement(for_loop) => self.for_loop(for_loop, into),
            Js::TryStatement(attempt) => self.try_statement(attempt, into),
            _ => {
                if let Some(declaration) = statement.as_declaration() {
                    let bindings = self.declaration(declaration, FunctionKind::Nested);
                    into.extend(declarations(bindings));
                }
            }
        }
    }

    fn as_statement(&mut self, expression: &Expression) -> Statement {
        Statement::Expression(self.expression(expression))
    }

    pub fn optional_expression(&mut self, expression: Option<&Expression>) -> Option<Expr> {
        Some(self.expression(expression?))
    }

    fn if_statement(&mut self, branch: &IfStatement) -> Statement {
        Statement::If {
            test: self.expression(&branch.test),
            then: self.body(&branch.consequent),
            otherwise: match &branch.alternate {
                Some(alternate) => self.body(alternate),
                None => Vec::new(),
            },
        }
    }

    fn switch_statement(&mut self, switch: &SwitchStatement) -> Statement {
        let on = self.expression(&switch.discriminant);
        let mut cases = Vec::new();
        for case in &switch.cases {
            cases.push(SwitchCase {
                test: self.optional_expression(case.test.as_ref()),
                body: self.block(&case.consequent),
            });
        }
        Statement::Switch { on, cases }
    }

    fn try_statement(&mut self, attempt: &TryStatement, into: &mut Vec<Statement>) {
        let catch = attempt.handler.as_ref().map(|handler| &handler.body);
        let blocks = [Some(&attempt.block), catch, attempt.finalizer.as_ref()];
        for block in blocks.into_iter().flatten() {
            let body = self.block(&block.body);
            into.push(Statement::MayRun(self.site(block.span), body));
        }
    }

    fn for_loop(&mut self, for_loop: &ForStatement, into: &mut Vec<Statement>) {
        match &for_loop.init {
            Some(ForStatementInit::VariableDeclaration(variables)) => {
                into.extend(declarations(self.variables(variables)));
            }
            Some(initial) => into.push(self.as_statement(initial.to_expression())),
            None => {}
        }
        let test = for_loop.test.as_ref();
        let update = for_loop.update.as_ref();
        into.push(self.one_round(for_loop.span, test, &for_loop.body, update));
    }

    /// A loop's body, with what is evaluated before and after it.
    fn one_round(
        &mut self,
        span: Span,
        before: Option<&Expression>,
        body: &ast::Statement,
        after: Option<&Expression>,
    ) -> Statement {
        let mut round = Vec::new();
        if let Some(before) = before {
            round.push(self.as_statement(before));
        }
        self.statement(body, &mut round);
        if let Some(after) = after {
            round.push(self.as_statement(after));
        }
        Statement::MayRun(self.site(span), round)
    }

    /// Each item goes in a temporary, and the body starts by unpacking that.
    fn for_of_loop(&mut self, for_of: &ForOfStatement) -> Statement {
        let item = self.temporary();
        let mut bindings = Vec::new();
        if let ForStatementLeft::VariableDeclaration(declaration) = &for_of.left {
            for variable in &declaration.declarations {
                let value = self.at(variable.span, ExprKind::Variable(item));
                self.bind(&variable.id, value, &mut bindings);
            }
        }
        let mut body = declarations(bindings);
        self.statement(&for_of.body, &mut body);
        let list = self.expression(&for_of.right);
        Statement::ForOf { item, list, body }
    }
}
