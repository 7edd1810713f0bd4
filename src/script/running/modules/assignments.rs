//! Assignments that span lines. QuickJS places a setter's call at the end of its value, and a
//! reader at its start.

use std::collections::BTreeMap;

use oxc::{
    ast::ast::{AssignmentExpression, FunctionBody, Program},
    ast_visit::{Visit, walk},
};

/// The first line of an assignment, by its later lines. One that holds a function is left as it is.
pub fn first_lines(program: &Program<'_>) -> BTreeMap<u32, u32> {
    let mut line_starts = vec![0];
    for (offset, _) in program.source_text.match_indices('\n') {
        line_starts.push(offset as u32 + 1);
    }
    let mut finder = AssignmentFinder {
        line_starts,
        functions_seen: 0,
        first_lines: BTreeMap::new(),
    };
    finder.visit_program(program);
    finder.first_lines
}

struct AssignmentFinder {
    line_starts: Vec<u32>,
    functions_seen: usize,
    first_lines: BTreeMap<u32, u32>,
}

impl AssignmentFinder {
    /// Counted from 1.
    fn line_of(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }
}

impl<'a> Visit<'a> for AssignmentFinder {
    fn visit_function_body(&mut self, body: &FunctionBody<'a>) {
        self.functions_seen += 1;
        walk::walk_function_body(self, body);
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        let functions_before = self.functions_seen;
        walk::walk_assignment_expression(self, assignment);
        let holds_function = self.functions_seen > functions_before;
        // Only an assignment to a property can call a setter.
        if holds_function || !assignment.left.is_member_expression() {
            return;
        }
        let first = self.line_of(assignment.span.start);
        let last = self.line_of(assignment.span.end);
        for line in first + 1..=last {
            self.first_lines.insert(line, first);
        }
    }
}
