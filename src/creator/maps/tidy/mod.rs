//! Writes a map and its tilesets again as one document, with only what the engine reads.
//!
//! The `tiled` crate refuses a file for one missing or odd attribute, where the engine takes a
//! default. What the crate would lose stays here in lists: first gids, the order and the exact text
//! of properties, and pictures. The document refers to the last two by their places in those lists.

mod layers;
mod tilesets;

use std::{collections::BTreeMap, fmt::Display};

use glam::DVec2 as Vec2;
use quick_xml::escape::escape;

use super::{
    MapFiles, MapImage, Property, files,
    xml::{Element, Parser},
};
use crate::message::Message;

/// A map with more has gone wrong in some one way, which these will show.
const MOST_WARNINGS: usize = 10;
const MOST_IMAGES: usize = 10_000;

#[derive(Default)]
pub(super) struct Tidied {
    pub xml: String,
    pub properties: Vec<Property>,
    pub images: Vec<MapImage>,
    /// One for each tileset.
    pub first_gids: Vec<u32>,
    /// How many tiles the data of each tile layer holds.
    pub tile_counts: Vec<usize>,
    pub tileset_files: BTreeMap<String, String>,
    pub warnings: Vec<Message>,
}

struct Writer<'a> {
    files: &'a dyn MapFiles,
    names: Vec<&'a str>,
    /// Of the map.
    file: &'a str,
    given_tilesets: &'a BTreeMap<String, String>,
    parser: Parser,
    /// In all layers so far.
    cells: usize,
    /// By file, for pictures whose size the map does not give.
    image_sizes: BTreeMap<String, Vec2>,
    out: Tidied,
}

type Attributes<'a> = [(&'a str, &'a dyn Display)];

pub(super) fn tidy(
    files: &dyn MapFiles,
    file: &str,
    text: &str,
    given_tilesets: &BTreeMap<String, String>,
) -> Result<Tidied, Message> {
    let mut writer = Writer {
        files,
        names: files.names(),
        file,
        given_tilesets,
        parser: Parser::default(),
        cells: 0,
        image_sizes: BTreeMap::new(),
        out: Tidied::default(),
    };
    let map = writer.parser.parse(text, file, "map")?;
    writer.map(&map)?;
    Ok(writer.out)
}

impl Writer<'_> {
    fn map(&mut self, map: &Element) -> Result<(), Message> {
        for name in ["width", "height", "tilewidth", "tileheight"] {
            if map.count(name) == 0 {
                return Err(map.placed(self.file, msg!("map-needs-size", name = name)));
            }
        }
        let orientation = map.get("orientation").unwrap_or_default();
        let known = ["staggered", "orthogonal", "isometric", "hexagonal"];
        if !known[1..].contains(&orientation) {
            self.warn(map, msg!("map-orientation", name = orientation));
        }
        if map.get("infinite") == Some("1") {
            self.warn(map, msg!("map-infinite"));
        }
        let orders = ["right-down", "right-up", "left-down", "left-up"];
        self.open(
            "map",
            &[
                ("version", &"1.0"),
                ("orientation", &one_of(map, "orientation", &known)),
                ("renderorder", &one_of(map, "renderorder", &orders)),
                ("staggeraxis", &one_of(map, "staggeraxis", &["y", "x"])),
                (
                    "staggerindex",
                    &one_of(map, "staggerindex", &["even", "odd"]),
                ),
                ("hexsidelength", &map.count("hexsidelength")),
                ("width", &map.count("width")),
                ("height", &map.count("height")),
                ("tilewidth", &map.count("tilewidth")),
                ("tileheight", &map.count("tileheight")),
            ],
        );
        self.properties(map);
        self.tilesets(map)?;
        for child in &map.children {
            self.layer(child, map)?;
        }
        self.close("map");
        Ok(())
    }

    fn properties(&mut self, owner: &Element) {
        self.open("properties", &[]);
        for list in owner.all("properties") {
            self.properties_within(list);
        }
        self.close("properties");
    }

    /// The engine puts the members of a class beside the other properties.
    fn properties_within(&mut self, parent: &Element) {
        for element in &parent.children {
            if element.name == "property" {
                let order = self.out.properties.len();
                self.out.properties.push(Property {
                    name: element.get("name").unwrap_or_default().to_owned(),
                    kind: element.get("type").unwrap_or("string").to_owned(),
                    value: element.get("value").map(str::to_owned),
                    order,
                });
                self.leaf("property", &[("name", &order), ("value", &"")]);
            }
            self.properties_within(element);
        }
    }

    /// `file` is the one that names the picture.
    fn image(&mut self, element: &Element, file: &str) -> Result<(), Message> {
        let index = self.out.images.len();
        if index >= MOST_IMAGES {
            return Err(element.placed(file, msg!("map-too-many-images", limit = MOST_IMAGES)));
        }
        let source = element.get("source").unwrap_or_default();
        let found = files::find(&self.names, file, source);
        let mut size = Vec2::new(
            element.count("width").into(),
            element.count("height").into(),
        );
        match &found {
            None => self.warn_in(file, element, msg!("map-no-image", source = source)),
            Some(found) if size.min_element() == 0.0 => {
                let measure = || files::image_size(self.files, found).unwrap_or_default();
                size = *self
                    .image_sizes
                    .entry(found.clone())
                    .or_insert_with(measure);
            }
            Some(_) => {}
        }
        let name = source.rsplit(['/', '\\']).next().unwrap_or_default();
        self.out.images.push(MapImage {
            name: name.to_owned(),
            file: found,
            size,
        });
        self.leaf(
            "image",
            &[("source", &index), ("width", &0), ("height", &0)],
        );
        Ok(())
    }

    fn warn(&mut self, element: &Element, cause: Message) {
        self.warn_in(self.file, element, cause);
    }

    fn warn_in(&mut self, file: &str, element: &Element, cause: Message) {
        if self.out.warnings.len() < MOST_WARNINGS {
            self.out.warnings.push(element.placed(file, cause));
        }
    }

    fn open(&mut self, name: &str, attributes: &Attributes<'_>) {
        self.out.xml += &format!("<{name}");
        for (attribute, value) in attributes {
            self.out.xml += &format!(r#" {attribute}="{}""#, escape(&value.to_string()));
        }
        self.out.xml.push('>');
    }

    fn close(&mut self, name: &str) {
        self.out.xml += &format!("</{name}>");
    }

    fn leaf(&mut self, name: &str, attributes: &Attributes<'_>) {
        self.open(name, attributes);
        self.close(name);
    }
}

/// The first choice is the default.
fn one_of<'a>(element: &Element, name: &str, choices: &[&'a str]) -> &'a str {
    let given = element.get(name);
    let chosen = choices.iter().find(|choice| Some(**choice) == given);
    chosen.unwrap_or(&choices[0])
}

/// 0 if it is missing.
fn amount(element: &Element, name: &str) -> f64 {
    element.number(name).unwrap_or(0.0)
}
