//! Assignments that span lines. QuickJS places a setter's call at the end of its value, and a
//! reader at its start.

use std::collections::BTreeMap;

use oxc::{
    ast::ast::{AssignmentExpression, FunctionBody, Program},
    ast_visit::{Visit, walk},
};

struct Finder {
    line_starts: Vec<u32>,
    bodies_seen: usize,
    first_lines: BTreeMap<u32, u32>,
}

/// The first line of an assignment, by its later lines. One that holds a function is left as it is.
pub fn first_lines(program: &Program<'_>) -> BTreeMap<u32, u32> {
    let line_starts = [0].into_iter().chain(
        program
            .source_text
            .match_indices('\n')
            .map(|(at, _)| at as u32 + 1),
    );
    let mut finder = Finder {
        line_starts: line_starts.collect(),
        bodies_seen: 0,
        first_lines: BTreeMap::new(),
    };
    finder.visit_program(program);
    finder.first_lines
}

impl<'a> Visit<'a> for Finder {
    fn visit_function_body(&mut self, body: &FunctionBody<'a>) {
        self.bodies_seen += 1;
        walk::walk_function_body(self, body);
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        let before = self.bodies_seen;
        walk::walk_assignment_expression(self, assignment);
        let line_of =
            |offset: u32| self.line_starts.partition_point(|&start| start <= offset) as u32;
        let [first, last] = [assignment.span.start, assignment.span.end].map(line_of);
        if self.bodies_seen == before && assignment.left.is_member_expression() {
            self.first_lines
                .extend((first + 1..=last).map(|line| (line, first)));
        }
    }
}
