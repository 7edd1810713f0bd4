//! The engine's macros, which would confuse the parser, and the project's own.

use tree_sitter::Node;

use super::Cpp;
use crate::cocos2dx::{
    Span,
    constant::Name,
    parse::{Lowering, children, children_of, tree_of},
    syntax::{
        Definition, DefinitionForm, Expr, ExprKind, Function, FunctionForm, Path, Statement,
        StatementKind, Variable,
    },
};

/// The starts of macros that stand alone.
const LONE_MACROS: [&str; 7] = [
    "USING_NS_",
    "NS_CC_",
    "NS_AX_",
    "CC_DLL",
    "AX_DLL",
    "CC_CONSTRUCTOR_ACCESS",
    "AX_CONSTRUCTOR_ACCESS",
];
/// The starts of those that have arguments.
const MACROS_WITH_ARGUMENTS: [&str; 7] = [
    "CREATE_FUNC",
    "CC_SYNTHESIZE",
    "AX_SYNTHESIZE",
    "CC_PROPERTY",
    "AX_PROPERTY",
    "CC_DISALLOW_",
    "AX_DISALLOW_",
];
/// A macro's body is parsed as that of a function.
const MACRO_HEAD: &str = "void f(){";

/// `CC_SYNTHESIZE(type, field, Name)`: a field with `getName` and `setName`.
pub struct Property {
    span: Span,
    class: Name,
    field: Name,
    name: Name,
}

fn is_of_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Puts spaces in their place, so that every offset stays as it was.
pub fn blank_engine_macros(text: &str, file: usize) -> (String, Vec<Property>) {
    let mut blanked = text.as_bytes().to_vec();
    let mut properties = Vec::new();
    for prefix in LONE_MACROS.into_iter().chain(MACROS_WITH_ARGUMENTS) {
        for (start, _) in text.match_indices(prefix) {
            let before = &text[..start];
            if before.ends_with(is_of_word) || before.trim_end().ends_with("define") {
                continue;
            }
            let rest = text[start..].trim_start_matches(is_of_word);
            let mut end = text.len() - rest.len();
            if MACROS_WITH_ARGUMENTS.contains(&prefix) {
                let Some(length) = rest.find([')', '\n']) else {
                    continue;
                };
                end += length + 1;
                if prefix.ends_with("SYNTHESIZE") {
                    properties.extend(Property::of(&rest[..length], Span { file, start, end }));
                }
            } else if rest.starts_with(':') {
                end += 1;
            }
            blanked[start..end].fill(b' ');
        }
    }
    // Visual C++ has `for each (auto item in list)`.
    for (start, _) in text.match_indices("for each") {
        let line = text[start..].lines().next().unwrap_or_default();
        if let Some(offset) = line.find(" in ") {
            blanked[start + "for ".len()..][.."each".len()].fill(b' ');
            blanked[start + offset..][..4].copy_from_slice(b" :  ");
        }
    }
    // Projects make their own after the model of `NS_CC_BEGIN`.
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let word = line.trim();
        let is_macro = word
            .bytes()
            .all(|letter| letter.is_ascii_uppercase() || letter == b'_');
        if is_macro
            && word
                .split('_')
                .any(|part| part == "NS" || part == "NAMESPACE")
        {
            blanked[start..start + line.trim_end().len()].fill(b' ');
        }
        start += line.len();
    }
    (String::from_utf8_lossy(&blanked).into_owned(), properties)
}

impl Property {
    fn of(arguments: &str, span: Span) -> Option<Self> {
        let mut last_words = arguments.rsplit(',').map(|argument| {
            let mut words = argument.rsplit(|character| !is_of_word(character));
            words.find(|word| !word.is_empty()).map(Name::from)
        });
        Some(Self {
            span,
            name: last_words.next()??,
            field: last_words.next()??,
            class: last_words.next()??,
        })
    }
}

impl Cpp<'_> {
    /// Gives the class that is being finished the properties that stand in its body.
    pub(super) fn add_properties(&mut self, body: Span) {
        let own: Vec<Property> = self
            .properties
            .extract_if(.., |property| body.contains(property.span))
            .collect();
        for property in own {
            let span = property.span;
            let field = || ExprKind::Field(ExprKind::This.at(span).into(), property.field.clone());
            let method = |verb: &str, span| {
                let path = Path::plain(format!("{verb}{}", property.name));
                Function::new(Path::within(&self.scope, path), span, FunctionForm::Named)
            };
            let mut getter = method("get", span);
            getter.body = vec![StatementKind::Return(Some(field().at(span))).implied()];

            let end = span.end - 1;
            let mut setter = method("set", Span { end, ..span });
            setter.parameters = vec![Variable::named("value", None)];
            let assign = ExprKind::assign(field().at(span), Expr::name("value", span));
            setter.body = vec![StatementKind::Expr(assign.at(span)).implied()];

            let functions = &mut self.base.items.functions;
            functions.extend([getter.into(), setter.into()]);
            self.fields.push(Variable {
                class: Some(property.class),
                ..Variable::named(property.field, None)
            });
        }
    }

    pub(super) fn define(&mut self, node: Node) {
        let Some(name) = node.child_by_field_name("name") else {
            return;
        };
        let path = self.path(name);
        let span = self.base.span(name);
        let mut body = self.macro_body(node);
        let mut value = None;
        if let [
            Statement {
                kind: StatementKind::Expr(_),
                ..
            },
        ] = body[..]
            && let StatementKind::Expr(expr) = body.remove(0).kind
        {
            value = Some(expr);
        }
        if node.kind() == "preproc_def" && body.is_empty() {
            self.base.items.definitions.push(Definition {
                path,
                span,
                form: DefinitionForm::Macro,
                class: None,
                value,
            });
            return;
        }
        let mut function = Function::new(path, span, FunctionForm::Macro);
        for parameter in children_of(node, "parameters") {
            let name = self.base.code(parameter);
            function.parameters.push(Variable::named(name, None));
        }
        function.body = body;
        if value.is_some() {
            function.body.push(StatementKind::Return(value).implied());
        }
        self.base.items.functions.push(function.into());
    }

    /// The parser leaves it as raw text, and ends that at a `/* comment */`.
    fn macro_body(&mut self, node: Node) -> Vec<Statement> {
        let Some(value) = node.child_by_field_name("value") else {
            return Vec::new();
        };
        let mut text = MACRO_HEAD.to_owned();
        for line in self.base.text[value.start_byte()..].split_inclusive('\n') {
            text += &line.replace('\\', " ");
            if !line.trim_end().ends_with('\\') {
                break;
            }
        }
        text += "\n;}";
        let Some(tree) = tree_of(&text, self.parser) else {
            return Vec::new();
        };
        let function = children(tree.root_node()).into_iter().next();
        let body = function.and_then(|function| function.child_by_field_name("body"));
        let Some(body) = body.filter(|body| !body.has_error()) else {
            return Vec::new();
        };
        let base = Lowering {
            shift: self.base.span(value).start as isize - MACRO_HEAD.len() as isize,
            depth: self.base.depth,
            ..Lowering::new(&text, self.base.file)
        };
        let mut inner = Cpp::new(base, self.parser);
        let statements = inner.block(body);
        self.base.items.gaps.extend(inner.base.items.gaps);
        statements
    }
}
