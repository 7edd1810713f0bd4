//! Finding things round a place in a script, and changing its text in the script's own style.

use crate::script::reading::{
    Place, Reading, Site, SourceFile,
    outline::{Assignment, Bytes, Call, Function, Member, Outline, Statement},
};

/// What a handler's parameters are called, where it does not name them itself.
const HANDLER_PARAMETERS: [(&str, &str); 3] = [
    ("selfCollider", "Collider2D"),
    ("otherCollider", "Collider2D"),
    ("contact", "IPhysics2DContact"),
];

pub struct Editor<'a> {
    pub file: &'a SourceFile,
    pub outline: &'a Outline,
    /// The code to be mended.
    pub at: Bytes,
    /// Its place among the reading's files.
    file_index: usize,
    /// Whether `at` is all of a line, because no more is known.
    is_whole_line: bool,
    has_component: bool,
    splices: Vec<(Bytes, String)>,
    imports: Vec<&'a str>,
}

pub fn holds(outer: &Bytes, inner: &Bytes) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

pub fn overlap(one: &Bytes, other: &Bytes) -> bool {
    one.start < other.end && other.start < one.end
}

impl<'a> Editor<'a> {
    pub fn at_site(reading: &'a Reading, site: Site) -> Option<Self> {
        let file = reading.files.get(site.file)?;
        if file.unread.is_some() || file.text.get(site.bytes()).is_none() {
            return None;
        }
        let mut classes = reading.classes.iter();
        Some(Self {
            file,
            outline: file.outline(),
            at: site.bytes(),
            file_index: site.file,
            is_whole_line: false,
            has_component: classes.any(|class| class.file == site.file && class.is_component),
            splices: Vec::new(),
            imports: Vec::new(),
        })
    }

    pub fn at_place(reading: &'a Reading, place: &Place) -> Option<Self> {
        let file = reading.place_of_file(&place.file)?;
        let bytes = reading.files[file].bytes_of(place)?;
        let site = Site {
            file,
            start: bytes.start as u32,
            end: bytes.end as u32,
        };
        Some(Self {
            is_whole_line: place.length == 0,
            ..Self::at_site(reading, site)?
        })
    }

    /// None for a site in another file.
    pub fn bytes_of(&self, site: Site) -> Option<Bytes> {
        (site.file == self.file_index).then_some(site.bytes())
    }

    pub fn code(&self, bytes: &Bytes) -> &'a str {
        self.file.text.get(bytes.clone()).unwrap_or_default()
    }

    /// The same, in brackets unless it is safe to put an operator or a dot beside it.
    pub fn operand(&self, bytes: &Bytes) -> String {
        let code = self.code(bytes);
        let is_chain = self.outline.calls.iter().any(|call| call.whole == *bytes)
            || self
                .outline
                .members
                .iter()
                .any(|member| member.whole == *bytes);
        if is_chain
            || code
                .chars()
                .all(|letter| letter.is_alphanumeric() || "_$.".contains(letter))
        {
            code.to_owned()
        } else {
            format!("({code})")
        }
    }

    pub fn statement_around(&self, bytes: &Bytes) -> Option<&'a Statement> {
        let mut statements = self.outline.statements.iter();
        statements.rfind(|statement| holds(&statement.whole, bytes))
    }

    /// The one to be mended. None if only its line is known, and that has several.
    pub fn statement(&self) -> Option<&'a Statement> {
        if !self.is_whole_line {
            return self.statement_around(&self.at);
        }
        let statements = self.outline.statements.iter();
        let mut within = statements.filter(|statement| holds(&self.at, &statement.whole));
        match (within.next(), within.next()) {
            (Some(only), None) => Some(only),
            (None, _) => self.statement_around(&self.at),
            _ => None,
        }
    }

    /// The innermost call of one of these names that is at the place to be mended.
    pub fn call(&self, names: &[&str]) -> Option<&'a Call> {
        let mut calls = self.outline.calls.iter();
        let is_named = |call: &Call| names.contains(&self.code(&call.name));
        let named_here = calls
            .clone()
            .find(|call| is_named(call) && holds(&self.at, &call.name));
        named_here.or_else(|| calls.rfind(|call| is_named(call) && overlap(&call.whole, &self.at)))
    }

    /// The outermost member of one of these names in the stretch.
    pub fn member(&self, names: &[&str], within: &Bytes) -> Option<&'a Member> {
        let mut members = self.outline.members.iter();
        members
            .find(|member| holds(within, &member.name) && names.contains(&self.code(&member.name)))
    }

    /// The assignment that is all of the statement to be mended, and the member that it assigns.
    pub fn assignment_to_member(&self) -> Option<(&'a Assignment, &'a Member)> {
        let statement = self.statement()?;
        let mut assignments = self.outline.assignments.iter();
        let assignment = assignments.find(|found| found.whole.start == statement.whole.start)?;
        let mut members = self.outline.members.iter();
        let member = members.find(|member| member.whole == assignment.target)?;
        let operator = self.code(&(assignment.target.end..assignment.value.start));
        (operator.trim() == "=").then_some((assignment, member))
    }

    pub fn function_around(&self, bytes: &Bytes) -> Option<&'a Function> {
        let mut functions = self.outline.functions.iter();
        functions.rfind(|function| holds(&function.whole, bytes))
    }

    /// What the handler round these bytes calls an argument. It gets the parameters that it lacks.
    pub fn handler_argument(&mut self, inside: &Bytes, index: usize) -> Option<&'a str> {
        let handler = self.function_around(inside)?;
        if let Some(parameter) = handler.parameters.get(index) {
            return Some(self.code(&parameter.name));
        }
        let mut parameters = Vec::new();
        for parameter in &handler.parameters {
            parameters.push(self.code(&parameter.whole).to_owned());
        }
        for (name, class) in &HANDLER_PARAMETERS[parameters.len()..=index] {
            self.import(class);
            parameters.push(format!("{name}: {class}"));
        }
        self.replace(
            handler.parameter_list.clone(),
            &format!("({})", parameters.join(", ")),
        );
        Some(HANDLER_PARAMETERS[index].0)
    }

    /// A statement that runs this code once the step is over.
    pub fn in_timer(&self, code: &str) -> String {
        let functions = self.outline.functions.iter();
        let mut around = functions.filter(|function| holds(&function.whole, &self.at));
        let owner_of_this = around.rfind(|function| !function.is_arrow);
        if self.has_component && owner_of_this.is_some_and(|owner| owner.method_name.is_some()) {
            format!("this.scheduleOnce(() => {{ {code}; }});")
        } else {
            format!("setTimeout(() => {{ {code}; }}, 0);")
        }
    }

    pub fn import(&mut self, name: &'a str) {
        let mut imported = self.outline.engine_names.iter();
        if !imported.any(|bytes| self.code(bytes) == name) && !self.imports.contains(&name) {
            self.imports.push(name);
        }
    }

    pub fn replace(&mut self, bytes: Bytes, code: &str) {
        self.splices.push((bytes, code.to_owned()));
    }

    pub fn insert(&mut self, at: usize, code: &str) {
        self.replace(at..at, code);
    }

    /// What parts two statements here: a new line with the same indent if the code at this offset
    /// begins its line, or else a blank.
    pub fn break_before(&self, offset: usize) -> String {
        let before = self.code(&(0..offset));
        let start_of_line = before.rsplit(['\n', '\r']).next().unwrap_or_default();
        if start_of_line.trim().is_empty() {
            format!("{}{start_of_line}", self.line_end())
        } else {
            " ".to_owned()
        }
    }

    fn line_end(&self) -> &'static str {
        if self.file.text.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        }
    }

    /// The statement's own code, ending in a semicolon.
    pub fn closed(&self, statement: &Statement) -> String {
        format!("{};", self.code(&statement.whole).trim_end_matches(';'))
    }

    pub fn replace_statement(&mut self, statement: &Statement, with: &[String]) {
        let code = if statement.is_in_block || with.len() == 1 {
            with.join(&self.break_before(statement.whole.start))
        } else {
            format!("{{ {} }}", with.join(" "))
        };
        self.replace(statement.whole.clone(), &code);
    }

    /// Puts code first between the braces of a function or a class.
    pub fn insert_first(&mut self, body: &Bytes, code: &str) {
        let inside = self.code(&(body.start + 1..body.end));
        let first = body.start + 1 + inside.len() - inside.trim_start().len();
        self.insert(first, &format!("{code}{}", self.break_before(first)));
    }

    /// The new text. None if nothing has changed, or if two changes are in each other's way.
    pub fn finish(mut self) -> Option<String> {
        if self.splices.is_empty() {
            return None;
        }
        let names = self.imports.join(", ");
        match self.outline.engine_names.last() {
            _ if names.is_empty() => {}
            Some(last) => self.insert(last.end, &format!(", {names}")),
            None => self.insert(
                0,
                &format!("import {{ {names} }} from 'cc';{}", self.line_end()),
            ),
        }
        self.splices
            .sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
        let mut text = String::new();
        let mut done = 0;
        for (bytes, code) in &self.splices {
            text += self.file.text.get(done..bytes.start)?;
            text += code;
            done = bytes.end;
        }
        text += self.file.text.get(done..)?;
        Some(text)
    }
}
