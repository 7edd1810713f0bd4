//! `set`: one physics property, written to a prefab or a scene.

use std::{path::PathBuf, process::ExitCode, sync::Arc};

use super::{
    Outcome,
    changes::{print_effects, print_save, warn_of_effects},
    input::{group_named, kinds_of_project},
    output::{MOST_CHOICES, print_line, warn},
};
use crate::{
    creator::{self, Changes, Project, ProjectSave},
    diagnose::{
        kinds::{Effects, Kinds, Proposal},
        pairs::ScriptLine,
    },
    message::Message,
    rules::Matrix,
    scene::{Address, BodyType, Node, Part, Property, Scene, Setting, SettingChange, limits, walk},
};

#[derive(clap::Args)]
pub struct Args {
    /// A .prefab or .scene of a Creator project
    file: PathBuf,
    /// A collider as NODE#0, or a node for its body. NODE is a path, or the end of one
    id: String,
    /// group, sensor, type, enabledContactListener, bullet, density, friction or restitution
    property: String,
    /// A group's name; true or false; Static, Kinematic, Dynamic or Animated; or a number
    #[arg(allow_negative_numbers = true)]
    value: String,
    /// Write nothing, and say which pairs of kinds and which handlers the change would affect
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: Args) -> Outcome {
    let (project, scene) = open(&args)?;
    let property = property_named(&args.property)?;
    let at = address_of(&args.id, property, &scene)?;
    let change = SettingChange {
        at,
        to: setting_of(property, args.value.trim(), project.matrix())?,
    };
    let changed = project.with_changes(Changes {
        settings: vec![change.clone()],
        in_code: Vec::new(),
    });
    let save = ProjectSave::prepare(&changed, project.matrix())?;
    if let Some(step) = save.by_hand.first() {
        return Err(msg!("set-by-hand", step = step.clone()).into());
    }
    if save.files.is_empty() {
        print_line(msg!("set-unchanged"))?;
        return Ok(ExitCode::SUCCESS);
    }
    let kinds = kinds_of_project(&project);
    let effects = Effects::of(
        &kinds,
        project.matrix(),
        &Proposal {
            settings: vec![change.clone()],
            ..Proposal::default()
        },
    );
    if !args.dry_run {
        save.write().map_err(Message::from)?;
        warn_of_effects(&effects, project.matrix());
    }
    warn_if_overruled(&change, &kinds);
    print_save(&save, !args.dry_run)?;
    if args.dry_run {
        print_effects(&effects, project.matrix())?;
    }
    Ok(ExitCode::SUCCESS)
}

fn open(args: &Args) -> Result<(Arc<Project>, Scene), Message> {
    let wrong_file = || msg!("set-wrong-file", file = args.file.display().to_string());
    if !creator::is_scene_or_prefab(&args.file) || args.file.is_dir() {
        return Err(wrong_file());
    }
    let opened = creator::open(&args.file)?;
    Ok((opened.project.ok_or_else(wrong_file)?, opened.scene))
}

/// As the editor's label, a script or the file spells it.
fn property_named(name: &str) -> Result<Property, Message> {
    let letters = name.replace([' ', '_', '-'], "");
    let found = Property::ALL
        .into_iter()
        .find(|property| property.name().eq_ignore_ascii_case(&letters));
    let short = letters
        .eq_ignore_ascii_case("listener")
        .then_some(Property::Listens);
    found.or(short).ok_or_else(|| {
        msg!(
            "set-no-property",
            name = name,
            known = Property::ALL.map(Property::name).join(", ")
        )
    })
}

fn setting_of(property: Property, text: &str, matrix: &Matrix) -> Result<Setting, Message> {
    let flag = || match text.to_lowercase().as_str() {
        "true" | "on" => Ok(true),
        "false" | "off" => Ok(false),
        _ => Err(msg!(
            "set-not-a-flag",
            property = property.name(),
            value = text
        )),
    };
    let amount = || {
        let number = text
            .parse()
            .ok()
            .filter(|number| (0.0..=limits::MAGNITUDE).contains(number));
        number.ok_or_else(|| {
            msg!(
                "set-not-an-amount",
                property = property.name(),
                value = text
            )
        })
    };
    Ok(match property {
        Property::Group => Setting::Group(group_named(text, matrix)?),
        Property::Type => Setting::Type(
            BodyType::named(text).ok_or_else(|| msg!("set-not-a-type", value = text))?,
        ),
        Property::Listens => Setting::Listens(flag()?),
        Property::Bullet => Setting::Bullet(flag()?),
        Property::Sensor => Setting::Sensor(flag()?),
        Property::Density => Setting::Density(amount()?),
        Property::Friction => Setting::Friction(amount()?),
        Property::Restitution => Setting::Restitution(amount()?),
    })
}

fn address_of(id: &str, property: Property, scene: &Scene) -> Result<Address, Message> {
    let numbered = id
        .rsplit_once('#')
        .and_then(|(node, place)| Some((node, place.parse().ok()?)));
    let (path, node) = node_named(numbered.map_or(id, |(node, _)| node), scene)?;
    let asked = numbered.map_or(Part::Body, |(_, place)| Part::Collider(place));
    // A property of the other part is taken to mean that part, where that is clear. A collider
    // that does not exist is kept, to be reported below.
    let is_missing_collider = asked != Part::Body && node.index_of(asked).is_none();
    let part = if property.belongs_to(asked) || is_missing_collider {
        asked
    } else if asked != Part::Body {
        Part::Body
    } else if node.colliders().count() > 1 {
        return Err(msg!(
            "set-which-collider",
            node = &path,
            property = property.name()
        ));
    } else {
        Part::Collider(0)
    };
    match (node.index_of(part), part) {
        (Some(_), _) => Ok(Address {
            file: scene.file().to_owned(),
            node: path,
            part,
        }),
        (None, Part::Body) => Err(msg!("set-no-body", file = scene.file(), node = &path)),
        (None, Part::Collider(place)) => Err(msg!(
            "set-no-collider",
            file = scene.file(),
            node = &path,
            place = place,
            count = node.colliders().count()
        )),
    }
}

/// By its whole path, or else by the end of one. A prefab's root also answers to the name of its
/// file.
fn node_named<'a>(name: &str, scene: &'a Scene) -> Result<(String, &'a Node), Message> {
    let all = walk(&scene.nodes);
    let mut found: Vec<_> = all.iter().filter(|(path, _)| path == name).collect();
    if found.is_empty() {
        found.extend(
            all.iter()
                .filter(|(path, node)| node.name == name || path.ends_with(&format!("/{name}"))),
        );
    }
    if found.is_empty() && scene.file().ends_with(".prefab") && scene.name == name {
        found.extend(all.first());
    }
    let list = |nodes: Vec<&(String, &Node)>| {
        nodes
            .iter()
            .take(MOST_CHOICES)
            .map(|(path, _)| path.as_str())
            .collect::<Vec<_>>()
            .join(", ")
    };
    match found[..] {
        [only] => Ok(only.clone()),
        [] => {
            let physical = all
                .iter()
                .filter(|(_, node)| !node.parts().is_empty())
                .collect();
            Err(msg!(
                "set-no-node",
                file = scene.file(),
                name = name,
                choices = list(physical)
            ))
        }
        _ => Err(msg!(
            "explain-ambiguous",
            name = name,
            choices = list(found)
        )),
    }
}

/// The value is written as asked, but something else may be what the game goes by.
fn warn_if_overruled(change: &SettingChange, kinds: &Kinds) {
    let property = change.to.property();
    for member in kinds.inventory.on_node(&change.at) {
        // A change to the body concerns all the node's colliders.
        if change.at.part != Part::Body && member.address != change.at {
            continue;
        }
        let lines = member.code.lines_that_set(property);
        if !lines.is_empty() {
            warn(msg!(
                "kind-code-overwrites",
                lines = ScriptLine::list(&lines),
                property = property.name(),
                name = &member.name
            ));
        }
        if property == Property::Group
            && change.at.part == Part::Body
            && !member.takes_group_from_body(kinds.inventory.rules)
        {
            let group = kinds.inventory.matrix.label(member.collider.group);
            warn(msg!(
                "set-group-hidden",
                collider = member.address.describe(),
                group = group
            ));
        }
    }
    let instances = kinds.inventory.overriders_of(&change.at, property);
    if instances > 0 {
        warn(msg!(
            "kind-instances-override",
            count = instances,
            property = property.name()
        ));
    }
}
