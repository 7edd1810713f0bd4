//! The kinds of each group as rows, and one kind's properties as a form.

use std::collections::BTreeSet;

use crate::{
    diagnose::{
        kinds::{Kind, KindId, KindMember, LineUse, Proposal},
        pairs::ScriptLine,
    },
    geometry::{Aabb, Vec2},
    message::Message,
    rules::{Group, RuleSet},
    scene::{ColliderShape, Part, Property, Setting},
    view::{Camera, Drawing, Palette, Pen, Sprites, corners},
    workspace::Workspace,
};

#[derive(Clone, Debug, PartialEq)]
pub enum KindListRow {
    Group(Group),
    Kind(KindRow),
    /// A line that puts something in the group above, which is none of its kinds as far as we know.
    Line(Group, ScriptLine),
}

#[derive(Clone, Debug, PartialEq)]
pub struct KindRow {
    pub id: KindId,
    pub group: Group,
    pub name: String,
    /// The file and line that decide its group.
    pub source: String,
    /// The first of those, if it is a script's.
    pub line: Option<ScriptLine>,
    pub tip: Message,
}

impl KindListRow {
    pub fn group(&self) -> Group {
        match self {
            Self::Group(group) | Self::Line(group, _) | Self::Kind(KindRow { group, .. }) => *group,
        }
    }
}

/// Of some groups, or else of all. A search leaves the groups, so that there is still somewhere to
/// drag to.
pub fn kind_list(workspace: &Workspace, only: Option<&[Group]>, search: &str) -> Vec<KindListRow> {
    let kinds = &workspace.collisions.kinds;
    let named = workspace
        .scene()
        .matrix
        .named()
        .map(|(row, _)| Group::of_row(row));
    let mut groups: Vec<_> = named
        .chain(kinds.all.iter().map(|kind| kind.group))
        .collect();
    // A value that is no row of the matrix comes after all 32 of them.
    groups.sort_by_key(|group| (group.row().unwrap_or(32), *group));
    groups.dedup();
    let search = search.trim().to_lowercase();
    let mut rows = Vec::new();
    if let Some(only) = only {
        groups.retain(|group| only.contains(group));
    }
    for group in groups {
        rows.push(KindListRow::Group(group));
        let found = kinds
            .in_group(group)
            .filter(|kind| kind.name.to_lowercase().contains(&search));
        rows.extend(found.map(|kind| KindListRow::Kind(row_of(workspace, kind))));
        // Where code is known to put a kind in the group, that kind's row has the line already.
        if search.is_empty() && kinds.in_group(group).all(|kind| kind.source.is_saved()) {
            let lines = kinds
                .inventory
                .group_lines
                .iter()
                .filter(|named| named.group == group && named.usage == LineUse::Assigns);
            rows.extend(lines.map(|named| KindListRow::Line(group, named.line.clone())));
        }
    }
    rows
}

fn row_of(workspace: &Workspace, kind: &Kind) -> KindRow {
    let files: BTreeSet<_> = workspace
        .collisions
        .kinds
        .members(kind)
        .map(|member| &member.address.file)
        .collect();
    let source = kind.source.label();
    let tip = if kind.source.is_saved() {
        msg!(
            "kind-tip-saved",
            count = kind.members.len(),
            files = files.len()
        )
    } else if source.is_empty() {
        msg!("kind-tip-run")
    } else {
        msg!("kind-tip-code", lines = &source)
    };
    let source = if source.is_empty() && !kind.source.is_saved() {
        tr!("kind-seen-in-run")
    } else {
        source
    };
    KindRow {
        id: kind.id.clone(),
        group: kind.group,
        name: kind.name.clone(),
        source,
        line: kind.source.lines().first().cloned(),
        tip,
    }
}

/// Its sprite, or else its shape in its group's colour.
pub fn draw_kind(
    workspace: &Workspace,
    kind: &Kind,
    sprites: &mut Sprites,
    size: Vec2,
    palette: &'static Palette,
) -> Drawing {
    let mut drawing = Drawing::new(
        Camera {
            size,
            ..Camera::default()
        },
        palette,
    );
    let kinds = &workspace.collisions.kinds;
    let picture = kinds
        .members(kind)
        .find_map(|member| member.picture.as_ref());
    if let Some(picture) = picture {
        let is_drawn = sprites.draw_icon(&mut drawing, picture, workspace);
        if is_drawn {
            return drawing;
        }
    }
    let collider = &kinds.first_member(kind).collider;
    let outline: Vec<Vec2> = match &collider.shape {
        ColliderShape::Box { size } | ColliderShape::EdgeBox { size, .. } => corners(Aabb {
            min: Vec2::ZERO,
            max: size.abs(),
        })
        .into(),
        // The picture is fitted to its size anyway, so any radius will do.
        ColliderShape::Circle { .. } => (0..24)
            .map(|step| Vec2::from_angle(f64::from(step * 15).to_radians()))
            .collect(),
        ColliderShape::Polygon { points } => points.clone(),
        ColliderShape::Edge { from, to, .. } => vec![*from, *to],
    };
    let bounds = if outline.is_empty() {
        Aabb::around([Vec2::ZERO])
    } else {
        Aabb::around(outline.iter().copied())
    };
    drawing.camera.center = bounds.center();
    const MARGINS: f64 = 6.0;
    drawing.camera.zoom = (size.min_element() - MARGINS) / bounds.size().max_element().max(1e-6);
    let pen = Pen::new(palette.group(kind.group), 1.3);
    drawing.outline(outline, if collider.sensor { pen.dashed() } else { pen });
    drawing
}

/// The properties of a kind that can be saved. The first is its group.
pub struct KindForm {
    pub fields: Vec<KindField>,
}

pub struct KindField {
    pub part: Part,
    pub value: Setting,
    /// Why a new value might not hold everywhere.
    pub notes: Vec<Message>,
}

impl KindForm {
    pub fn of(workspace: &Workspace, kind: &Kind) -> Self {
        let kinds = &workspace.collisions.kinds;
        let member = kinds.first_member(kind);
        let rules = kinds.inventory.rules;
        let mut fields = Vec::new();
        for property in Property::ALL {
            let part = if property.belongs_to(member.address.part) {
                member.address.part
            } else {
                Part::Body
            };
            let Some(saved) = member.setting(part, property, rules) else {
                continue;
            };
            let mut notes = Vec::from_iter(overwrite_note(member, property, rules));
            let overriders = kinds
                .inventory
                .overriders_of(&member.address.with_part(part), property);
            if overriders > 0 && property != Property::Group {
                notes.push(msg!(
                    "kind-instances-override",
                    count = overriders,
                    property = property.name()
                ));
            }
            let value = if property == Property::Group {
                Setting::Group(kind.group)
            } else {
                saved
            };
            fields.push(KindField { part, value, notes });
        }
        Self { fields }
    }

    /// For a property other than the group.
    pub fn proposal(workspace: &Workspace, kind: &Kind, part: Part, to: Setting) -> Proposal {
        let kinds = &workspace.collisions.kinds;
        kinds.setting(kinds.first_member(kind), part, to, true)
    }

    /// What code does to the saved values of a collider and its body.
    pub fn overwrite_notes(member: &KindMember, rules: RuleSet) -> Vec<Message> {
        Property::ALL
            .into_iter()
            .filter_map(|property| overwrite_note(member, property, rules))
            .collect()
    }
}

pub(super) fn overwrite_note(
    member: &KindMember,
    property: Property,
    rules: RuleSet,
) -> Option<Message> {
    let lines = member.code.lines_that_set(property);
    let is_certain = if property == Property::Group {
        member
            .code
            .always_regroups(member.takes_group_from_body(rules))
    } else {
        member
            .code
            .setting_lines(property)
            .any(|setting| setting.is_certain)
    };
    if lines.is_empty() {
        return None;
    }
    let lines = ScriptLine::list(&lines);
    Some(if is_certain {
        msg!(
            "kind-code-always-overwrites",
            lines = lines,
            property = property.name(),
            name = &member.name
        )
    } else {
        msg!(
            "kind-code-overwrites",
            lines = lines,
            property = property.name(),
            name = &member.name
        )
    })
}
