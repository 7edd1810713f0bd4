//! Masks and queries as code to paste. Users' names become plain identifiers or quoted text, never
//! code.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
};

use crate::{
    geometry::Vec2,
    rules::{Matrix, Query, RayMode},
    scene::MaskKind,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Cpp,
    Lua,
    TypeScript,
}

impl Dialect {
    pub const ALL: [(Self, &str); 3] = [
        (Self::Cpp, "C++"),
        (Self::Lua, "Lua"),
        (Self::TypeScript, "TypeScript"),
    ];
}

/// In quotes, on one line. It is a string in TypeScript, and harmless in any comment to the end of
/// a line.
fn quoted(name: &str) -> String {
    let json = serde_json::Value::from(name)
        .to_string()
        .replace('\u{2028}', "\\u2028")
        .replace('\u{2029}', "\\u2029");
    super::printable(&json)
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|character: char| character.is_ascii_alphabetic())
        && name
            .chars()
            .all(|character| character.is_ascii_alphanumeric() || character == '_')
}

/// The bits that a mask is best told by: those that it has or, with `true`, the fewer that it
/// lacks.
pub fn telling_bits(mask: u32) -> (Vec<u8>, bool) {
    let is_inverted = mask.count_ones() > u32::BITS / 2;
    let told = if is_inverted { !mask } else { mask };
    let bits = (0..32).filter(|bit| told & (1 << bit) != 0).collect();
    (bits, is_inverted)
}

/// By the names of its bits, as in `PLAYER|WALL` or `~COIN`, or by its number if any has none.
pub fn spell_mask(mask: u32, names: &BTreeMap<u8, String>) -> String {
    let (bits, is_inverted) = telling_bits(mask);
    let named: Option<Vec<_>> = bits
        .iter()
        .map(|bit| names.get(bit).map(String::as_str))
        .collect();
    match (named.as_deref(), is_inverted) {
        (None | Some([]), _) => format!("0x{mask:02X}"),
        (Some(named), false) => named.join("|"),
        (Some([only]), true) => format!("~{only}"),
        (Some(named), true) => format!("~({})", named.join("|")),
    }
}

/// The words of a name, in plain letters and digits. Chinese becomes pinyin.
fn words_of(name: &str) -> Vec<String> {
    let plain = deunicode::deunicode(name);
    plain
        .split(|letter: char| !letter.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// The name, with a number after it if it is taken.
fn unique(name: String, taken: &mut BTreeSet<String>) -> String {
    let mut free = name.clone();
    let mut number = 2;
    while taken.contains(&free) {
        free = format!("{name}_{number}");
        number += 1;
    }
    taken.insert(free.clone());
    free
}

/// An enum of the bits, and for each kind a function that gives a body its group and masks.
pub fn kinds_as_code(
    kinds: &[MaskKind],
    bit_names: &BTreeMap<u8, String>,
    dialect: Dialect,
) -> String {
    let masks = kinds.iter().flat_map(|kind| {
        [
            kind.masks.category,
            kind.masks.contact_test,
            kind.masks.collision,
        ]
    });
    let used: BTreeSet<u8> = masks.flat_map(|mask| telling_bits(mask).0).collect();
    let mut taken = BTreeSet::from(["ALL".to_owned(), "NONE".to_owned()]);
    let mut constants = BTreeMap::new();
    for bit in used {
        let name = bit_names
            .get(&bit)
            .map(|name| words_of(name).join("_").to_uppercase());
        let name = name
            .filter(|name| is_identifier(name))
            .unwrap_or_else(|| format!("BIT_{bit}"));
        constants.insert(bit, unique(name, &mut taken));
    }
    let mut code = enum_as_code(&constants, dialect);
    for kind in kinds {
        let capitalised: String = words_of(&kind.name)
            .into_iter()
            .map(|word| word[..1].to_uppercase() + &word[1..])
            .collect();
        let function = unique(format!("setUp{capitalised}Body"), &mut taken);
        code += &function_as_code(&function, kind, &constants, dialect);
    }
    code
}

/// An empty line, the kind's name in a comment, and the function that sets a body up as that kind.
fn function_as_code(
    function: &str,
    kind: &MaskKind,
    constants: &BTreeMap<u8, String>,
    dialect: Dialect,
) -> String {
    let head = match dialect {
        Dialect::Cpp => format!("void {function}(PhysicsBody* body) {{"),
        Dialect::Lua => format!("local function {function}(body)"),
        Dialect::TypeScript => format!("function {function}(body: cc.PhysicsBody): void {{"),
    };
    let call = |method: &str, argument: String| match dialect {
        Dialect::Cpp => format!("    body->{method}({argument});\n"),
        Dialect::Lua => format!("    body:{method}({argument})\n"),
        Dialect::TypeScript => format!("    body.{method}({argument});\n"),
    };
    let mask = |mask: u32| mask_as_code(mask, constants, dialect);
    let comment = if dialect == Dialect::Lua { "--" } else { "//" };

    let mut code = format!("\n{comment} {}\n{head}\n", quoted(&kind.name));
    code += &call("setGroup", kind.masks.group.to_string());
    code += &call("setCategoryBitmask", mask(kind.masks.category));
    code += &call("setContactTestBitmask", mask(kind.masks.contact_test));
    code += &call("setCollisionBitmask", mask(kind.masks.collision));
    code + if dialect == Dialect::Lua {
        "end\n"
    } else {
        "}\n"
    }
}

/// The setters take a signed int, so every bit is `~0`, and not a number that would overflow it.
fn enum_as_code(constants: &BTreeMap<u8, String>, dialect: Dialect) -> String {
    let head = match dialect {
        Dialect::Cpp => "enum Category : int {",
        Dialect::Lua => "local Category = {",
        Dialect::TypeScript => "enum Category {",
    };
    let prefix = if dialect == Dialect::Cpp {
        "CATEGORY_"
    } else {
        ""
    };
    let all = if dialect == Dialect::Lua {
        "bit.bnot(0)"
    } else {
        "~0"
    };
    let tail = if dialect == Dialect::Cpp { "};" } else { "}" };
    let mut code = format!("{head}\n    {prefix}NONE = 0,\n");
    for (bit, name) in constants {
        let value = if dialect == Dialect::Lua {
            format!("bit.lshift(1, {bit})")
        } else {
            format!("1 << {bit}")
        };
        let _ = writeln!(code, "    {prefix}{name} = {value},");
    }
    code + &format!("    {prefix}ALL = {all},\n{tail}\n")
}

fn mask_as_code(mask: u32, constants: &BTreeMap<u8, String>, dialect: Dialect) -> String {
    let prefix = if dialect == Dialect::Cpp {
        "CATEGORY_"
    } else {
        "Category."
    };
    let (bits, is_inverted) = telling_bits(mask);
    let names: Vec<_> = bits
        .iter()
        .map(|bit| format!("{prefix}{}", constants[bit]))
        .collect();
    let joined = match (&names[..], dialect) {
        ([], _) => return format!("{prefix}{}", if is_inverted { "ALL" } else { "NONE" }),
        ([_, _, ..], Dialect::Lua) => format!("bit.bor({})", names.join(", ")),
        _ => names.join(" | "),
    };
    match (is_inverted, dialect) {
        (false, _) => joined,
        (true, Dialect::Lua) => format!("bit.bnot({joined})"),
        (true, _) if names.len() == 1 => format!("~{joined}"),
        (true, _) => format!("~({joined})"),
    }
}

/// `x, y`, to two decimals and never a negative zero.
fn pair(point: Vec2) -> String {
    let [x, y] = point
        .to_array()
        .map(|number| (number * 100.0).round() / 100.0 + 0.0);
    format!("{x}, {y}")
}

fn groups_as_code(mask: u32, matrix: &Matrix) -> String {
    let group = |row: usize| match matrix.names[row].as_deref() {
        Some(name) if is_identifier(name) => format!("PhysicsSystem2D.PhysicsGroup.{name}"),
        Some(name) => format!("PhysicsSystem2D.PhysicsGroup[{}]", quoted(name)),
        None => format!("1 << {row}"),
    };
    match mask {
        0 => return "0".to_owned(),
        u32::MAX => return "0xffffffff".to_owned(),
        _ => {}
    }
    let (rows, is_inverted) = telling_bits(mask);
    let groups: Vec<_> = rows.into_iter().map(|row| group(row.into())).collect();
    let joined = groups.join(" | ");
    if is_inverted {
        format!("~({joined})")
    } else {
        joined
    }
}

/// A pinned query counts from the node of the script.
pub fn query_as_typescript(query: &Query, is_pinned: bool, matrix: &Matrix) -> String {
    let place = |at: Vec2| match (is_pinned, pair(at).split_once(", ")) {
        (true, Some((x, y))) => format!("at.x + {x}, at.y + {y}")
            .replace("+ -", "- ")
            .replace(" + 0,", ","),
        _ => pair(at),
    };
    let call = match *query {
        Query::Ray {
            from,
            to,
            mode,
            mask,
        } => format!(
            "raycast(\n    v2({}), v2({}),\n    ERaycast2DType.{}, {})",
            place(from),
            place(to),
            mode.name(),
            groups_as_code(mask, matrix)
        ),
        Query::Box { corner, size } => {
            format!("testAABB(new Rect({}, {}))", place(corner), pair(size))
        }
        Query::Point { at } => format!("testPoint(v2({}))", place(at)),
    };
    let start = if is_pinned {
        "const at = this.node.worldPosition;\n"
    } else {
        ""
    };
    format!("{start}const hits = PhysicsSystem2D.instance.{call};\n")
}

pub fn query_as_cpp(query: &Query, is_pinned: bool) -> String {
    let place = |at: Vec2| format!("{}Vec2({})", if is_pinned { "at + " } else { "" }, pair(at));
    let method = match query {
        Query::Ray { .. } => "rayCast",
        Query::Box { .. } => "queryRect",
        Query::Point { .. } => "queryPoint",
    };
    let parameter = match query {
        Query::Ray { .. } => "const PhysicsRayCastInfo& hit",
        Query::Box { .. } | Query::Point { .. } => "PhysicsShape& shape",
    };
    let arguments = match *query {
        Query::Ray { from, to, .. } => format!("{}, {}", place(from), place(to)),
        Query::Box { corner, size } => format!("Rect({}, Size({}))", place(corner), pair(size)),
        Query::Point { at } => place(at),
    };
    // The callback returns whether to go on to the next hit.
    let goes_on = !matches!(
        query,
        Query::Ray {
            mode: RayMode::Any,
            ..
        }
    );
    let start = if is_pinned {
        "const Vec2 at = getParent()->convertToWorldSpace(getPosition());\n"
    } else {
        ""
    };
    format!(
        "{start}getScene()->getPhysicsWorld()->{method}(\
         [](PhysicsWorld&, {parameter}, void*) {{\n    \
         return {goes_on};\n}}, {arguments}, nullptr);\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Masks;

    #[test]
    fn a_ray_spells_its_mask_by_name_and_names_stay_text() {
        let mut matrix = Matrix::default();
        matrix.names[1] = Some("WALL".into());
        matrix.names[2] = Some("敌\"]);\nboom()".into());
        let ray = Query::Ray {
            from: Vec2::ZERO,
            to: Vec2::new(0.0, -40.0),
            mode: RayMode::All,
            mask: 6,
        };
        let code = query_as_typescript(&ray, true, &matrix);
        assert!(code.contains("v2(at.x, at.y - 40)"), "{code}");
        assert!(
            code.contains(r#"PhysicsGroup.WALL | PhysicsSystem2D.PhysicsGroup["敌\"]);\nboom()"]"#),
            "{code}"
        );
    }

    #[test]
    fn kinds_are_copied_with_an_enum_and_their_own_names() {
        let masks = Masks {
            group: -1,
            category: 1,
            contact_test: 6,
            collision: !2,
        };
        let kinds = [
            MaskKind {
                name: "玩家 shot".into(),
                masks,
            },
            MaskKind {
                name: "a\\\nboom()".into(),
                ..MaskKind::default()
            },
        ];
        let names = [(0, "player shot".to_owned()), (1, "墙".to_owned())].into();
        let code = kinds_as_code(&kinds, &names, Dialect::Cpp);
        let expected = r#"enum Category : int {
    CATEGORY_NONE = 0,
    CATEGORY_PLAYER_SHOT = 1 << 0,
    CATEGORY_QIANG = 1 << 1,
    CATEGORY_BIT_2 = 1 << 2,
    CATEGORY_ALL = ~0,
};

// "玩家 shot"
void setUpWanJiaShotBody(PhysicsBody* body) {
    body->setGroup(-1);
    body->setCategoryBitmask(CATEGORY_PLAYER_SHOT);
    body->setContactTestBitmask(CATEGORY_QIANG | CATEGORY_BIT_2);
    body->setCollisionBitmask(~CATEGORY_QIANG);
}

// "a\\\nboom()"
void setUpABoomBody(PhysicsBody* body) {
"#;
        assert!(code.starts_with(expected), "{code}");
        let lua = kinds_as_code(&kinds, &names, Dialect::Lua);
        assert!(
            lua.contains("body:setContactTestBitmask(bit.bor(Category.QIANG, Category.BIT_2))"),
            "{lua}"
        );
        assert!(
            lua.contains("body:setCollisionBitmask(Category.ALL)"),
            "{lua}"
        );
    }
}
