//! Lowering statements.

use oxc::{
    ast::ast::{self, ForStatementInit, ForStatementLeft},
    span::GetSpan,
};

use super::{Lowering, patterns::Bindings};
use crate::script::reading::syntax::{Expr, ExprKind, FunctionKind, Statement};

impl Lowering<'_> {
    pub fn block(&mut self, statements: &[ast::Statement]) -> Vec<Statement> {
        let is_hoisted = |statement: &&ast::Statement| {
            matches!(statement, ast::Statement::FunctionDeclaration(_))
        };
        let mut lowered = Vec::new();
        for statement in statements
            .iter()
            .filter(is_hoisted)
            .chain(statements.iter().filter(|it| !is_hoisted(it)))
        {
            self.statement(statement, &mut lowered);
        }
        lowered
    }

    fn body(&mut self, statement: &ast::Statement) -> Vec<Statement> {
        self.block(std::slice::from_ref(statement))
    }

    pub fn statement(&mut self, statement: &ast::Statement, into: &mut Vec<Statement>) {
        self.nested(statement.span(), |lowering| {
            lowering.any_statement(statement, into)
        });
    }

    fn any_statement(&mut self, statement: &ast::Statement, into: &mut Vec<Statement>) {
        use ast::Statement as S;
        let site = self.site(statement.span());
        match statement {
            S::ExpressionStatement(it) => into.push(Statement::Do(self.expression(&it.expression))),
            S::BlockStatement(it) => into.extend(self.block(&it.body)),
            S::LabeledStatement(it) => into.push(Statement::Maybe(site, self.body(&it.body))),
            S::ReturnStatement(it) => into.push(Statement::Return(
                it.argument.as_ref().map(|e| self.expression(e)),
            )),
            S::BreakStatement(_) | S::ContinueStatement(_) | S::ThrowStatement(_) => {
                into.push(Statement::Leave)
            }
            S::IfStatement(it) => into.push(Statement::If {
                test: self.expression(&it.test),
                then: self.body(&it.consequent),
                otherwise: it
                    .alternate
                    .as_ref()
                    .map(|other| self.body(other))
                    .unwrap_or_default(),
            }),
            S::SwitchStatement(it) => {
                let on = self.expression(&it.discriminant);
                let case = |case: &ast::SwitchCase| {
                    (
                        case.test.as_ref().map(|test| self.expression(test)),
                        self.block(&case.consequent),
                    )
                };
                into.push(Statement::Switch {
                    on,
                    cases: it.cases.iter().map(case).collect(),
                });
            }
            S::ForOfStatement(it) => into.push(self.for_of(it)),
            S::ForInStatement(it) => {
                into.push(self.repeated(statement, [Some(&it.right), None], &it.body))
            }
            S::WhileStatement(it) => {
                into.push(self.repeated(statement, [Some(&it.test), None], &it.body))
            }
            S::DoWhileStatement(it) => {
                into.push(self.repeated(statement, [None, Some(&it.test)], &it.body))
            }
            S::ForStatement(it) => {
                match &it.init {
                    Some(ForStatementInit::VariableDeclaration(first)) => {
                        into.extend(declare(self.variables(first)))
                    }
                    Some(first) => into.push(Statement::Do(self.expression(first.to_expression()))),
                    None => {}
                }
                into.push(self.repeated(
                    statement,
                    [it.test.as_ref(), it.update.as_ref()],
                    &it.body,
                ));
            }
            S::TryStatement(it) => {
                let caught = it.handler.as_ref().map(|handler| &handler.body);
                for block in [Some(&it.block), caught, it.finalizer.as_ref()]
                    .into_iter()
                    .flatten()
                {
                    into.push(Statement::Maybe(
                        self.site(block.span),
                        self.block(&block.body),
                    ));
                }
            }
            _ => {
                let declared = statement
                    .as_declaration()
                    .map(|it| self.declaration(it, FunctionKind::Nested));
                into.extend(declare(declared.unwrap_or_default()));
            }
        }
    }

    fn repeated(
        &mut self,
        whole: &ast::Statement,
        [before, after]: [Option<&ast::Expression>; 2],
        body: &ast::Statement,
    ) -> Statement {
        let mut steps: Vec<_> = before
            .map(|test| Statement::Do(self.expression(test)))
            .into_iter()
            .collect();
        self.statement(body, &mut steps);
        steps.extend(after.map(|update| Statement::Do(self.expression(update))));
        Statement::Maybe(self.site(whole.span()), steps)
    }

    fn for_of(&mut self, each: &ast::ForOfStatement) -> Statement {
        let (item, mut bindings) = (self.temporary(), Vec::new());
        if let ForStatementLeft::VariableDeclaration(declaration) = &each.left {
            for variable in &declaration.declarations {
                self.bind(
                    &variable.id,
                    self.at(variable.span, ExprKind::Variable(item)),
                    &mut bindings,
                );
            }
        }
        let body = declare(bindings).chain(self.body(&each.body)).collect();
        Statement::ForEach {
            item,
            list: self.expression(&each.right),
            body,
        }
    }
}

pub fn declare(bindings: Bindings) -> impl Iterator<Item = Statement> {
    let declaration = |(symbol, value): (_, Expr)| Expr {
        site: value.site,
        kind: ExprKind::Declare(symbol, Box::new(value)),
    };
    bindings.into_iter().map(declaration).map(Statement::Do)
}
