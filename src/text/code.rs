//! Masks and queries as code to paste. Users' names become plain identifiers or quoted text, never code.

use std::{collections::BTreeMap, fmt::Write};

use crate::{
    geometry::Vec2,
    rules::{Matrix, Query, RayMode},
    scene::Kind,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Cpp,
    Lua,
    TypeScript,
}

impl Dialect {
    pub const ALL: [(Self, &str); 3] = [(Self::Cpp, "C++"), (Self::Lua, "Lua"), (Self::TypeScript, "TypeScript")];
}

/// In quotes, on one line. It is a string in TypeScript, and harmless in any comment to the end of a line.
fn quoted(name: &str) -> String {
    let json = serde_json::Value::from(name).to_string().replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029");
    super::printable(&json)
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|it: char| it.is_ascii_alphabetic())
        && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
}

/// The names of a mask's bits joined by `|`, or its number if any has none.
pub fn spell_mask(mask: u32, names: &BTreeMap<u8, String>) -> String {
    let bits = (0..32).filter(|bit| mask >> bit & 1 == 1);
    let named: Option<Vec<_>> = bits.map(|bit| names.get(&bit).map(String::as_str)).collect();
    named.filter(|all| !all.is_empty()).map_or_else(|| format!("0x{mask:02X}"), |all| all.join("|"))
}

pub fn kinds_as_code(kinds: &[Kind], dialect: Dialect) -> String {
    let (comment, call, end) = match dialect {
        Dialect::Cpp => ("//", "->", ";"),
        Dialect::Lua => ("--", ":", ""),
        Dialect::TypeScript => ("//", ".", ";"),
    };
    let mut code = String::new();
    for (index, Kind { name, masks }) in kinds.iter().enumerate() {
        let is_unique = kinds.iter().filter(|other| other.name.eq_ignore_ascii_case(name)).count() == 1;
        let body = if is_identifier(name) && is_unique {
            format!("{}Body", name.to_lowercase())
        } else {
            format!("body{}", index + 1)
        };
        let _ = writeln!(code, "{comment} {}\n{body}{call}setGroup({}){end}", quoted(name), masks.group);
        for (setter, mask) in
            [("Category", masks.category), ("ContactTest", masks.contact_test), ("Collision", masks.collision)]
        {
            // The bindings take a signed int, which a number with its top bit set would overflow.
            let value = if dialect != Dialect::Cpp && mask >> 31 == 1 {
                (mask as i32).to_string()
            } else {
                format!("0x{mask:02X}")
            };
            let _ = writeln!(code, "{body}{call}set{setter}Bitmask({value}){end}");
        }
    }
    code
}

fn pair(point: Vec2) -> String {
    let [x, y] = point.to_array().map(|it| (it * 100.0).round() / 100.0 + 0.0);
    format!("{x}, {y}")
}

fn groups_as_code(mask: u32, matrix: &Matrix) -> String {
    let group = |row: usize| match matrix.names[row].as_deref() {
        Some(name) if is_identifier(name) => format!("PhysicsSystem2D.PhysicsGroup.{name}"),
        Some(name) => format!("PhysicsSystem2D.PhysicsGroup[{}]", quoted(name)),
        None => format!("1 << {row}"),
    };
    let joined = |mask: u32| (0..32).filter(|row| mask >> row & 1 == 1).map(group).collect::<Vec<_>>().join(" | ");
    match mask {
        0 => "0".to_owned(),
        u32::MAX => "0xffffffff".to_owned(),
        _ if mask.count_ones() > 16 => format!("~({})", joined(!mask)),
        _ => joined(mask),
    }
}

/// A pinned query counts from the node of the script.
pub fn query_as_typescript(query: &Query, is_pinned: bool, matrix: &Matrix) -> String {
    let place = |at: Vec2| match (is_pinned, pair(at).split_once(", ")) {
        (true, Some((x, y))) => format!("at.x + {x}, at.y + {y}").replace("+ -", "- ").replace(" + 0,", ","),
        _ => pair(at),
    };
    let call = match *query {
        Query::Ray { from, to, mode, mask } => format!(
            "raycast(\n    v2({}), v2({}),\n    ERaycast2DType.{}, {})",
            place(from),
            place(to),
            mode.name(),
            groups_as_code(mask, matrix)
        ),
        Query::Box { corner, size } => format!("testAABB(new Rect({}, {}))", place(corner), pair(size)),
        Query::Point { at } => format!("testPoint(v2({}))", place(at)),
    };
    let start = if is_pinned { "const at = this.node.worldPosition;\n" } else { "" };
    format!("{start}const hits = PhysicsSystem2D.instance.{call};\n")
}

pub fn query_as_cpp(query: &Query, is_pinned: bool) -> String {
    let place = |at: Vec2| format!("{}Vec2({})", if is_pinned { "at + " } else { "" }, pair(at));
    let (method, parameter, goes_on, arguments) = match *query {
        Query::Ray { from, to, mode, .. } => (
            "rayCast",
            "const PhysicsRayCastInfo& hit",
            mode != RayMode::Any,
            format!("{}, {}", place(from), place(to)),
        ),
        Query::Box { corner, size } => {
            ("queryRect", "PhysicsShape& shape", true, format!("Rect({}, Size({}))", place(corner), pair(size)))
        }
        Query::Point { at } => ("queryPoint", "PhysicsShape& shape", true, place(at)),
    };
    let start = if is_pinned { "const Vec2 at = getParent()->convertToWorldSpace(getPosition());\n" } else { "" };
    format!(
        "{start}getScene()->getPhysicsWorld()->{method}([](PhysicsWorld&, {parameter}, void*) {{\n    \
         return {goes_on};\n}}, {arguments}, nullptr);\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_spells_its_mask_by_name_and_names_stay_text() {
        let mut matrix = Matrix::default();
        (matrix.names[1], matrix.names[2]) = (Some("WALL".into()), Some("敌\"]);\nboom()".into()));
        let ray = Query::Ray { from: Vec2::ZERO, to: Vec2::new(0.0, -40.0), mode: RayMode::All, mask: 6 };
        let code = query_as_typescript(&ray, true, &matrix);
        assert!(code.contains("v2(at.x, at.y - 40)"), "{code}");
        assert!(code.contains(r#"PhysicsGroup.WALL | PhysicsSystem2D.PhysicsGroup["敌\"]);\nboom()"]"#), "{code}");

        let kinds = [Kind { name: "a\\\nboom()".into(), ..Kind::default() }];
        let lines: Vec<_> = kinds_as_code(&kinds, Dialect::Lua).lines().map(str::to_owned).collect();
        assert_eq!(lines[..3], [r#"-- "a\\\nboom()""#, "body1:setGroup(0)", "body1:setCategoryBitmask(-1)"]);
    }
}
