//! Layers of each kind, and their objects.

use std::fmt::Display;

use quick_xml::escape::escape;

use super::{Attributes, Writer, amount, one_of};
use crate::{
    creator::maps::{
        tile_data::TileData,
        xml::{Element, leading_number},
    },
    message::Message,
};

/// In all the layers of a map together.
const MOST_CELLS: usize = 8_000_000;
const USUAL_FONT_SIZE: f64 = 16.0;

impl Writer<'_> {
    /// Any other child of the map is passed over.
    pub(super) fn layer(&mut self, layer: &Element, map: &Element) -> Result<(), Message> {
        match layer.name.as_str() {
            "layer" => self
                .tile_layer(layer, map)
                .map_err(|cause| layer.placed(self.file, cause))?,
            "objectgroup" => self.object_group(layer),
            "imagelayer" => {
                self.open_layer(layer, &[]);
                if let Some(image) = layer.child("image") {
                    self.image(image, self.file)?;
                }
                self.close("imagelayer");
            }
            "group" => self.warn(layer, msg!("map-group", name = name_of(layer))),
            _ => {}
        }
        Ok(())
    }

    fn open_layer(&mut self, layer: &Element, own: &Attributes<'_>) {
        let name = name_of(layer);
        let visible = visibility(layer);
        let opacity = layer.number("opacity").unwrap_or(1.0);
        let [x, y] = ["offsetx", "offsety"].map(|name| amount(layer, name));
        let tint = color(layer, "tintcolor");
        let mut attributes: Vec<(&str, &dyn Display)> = vec![
            ("name", &name),
            ("visible", &visible),
            ("opacity", &opacity),
            ("offsetx", &x),
            ("offsety", &y),
        ];
        if let Some(tint) = &tint {
            attributes.push(("tintcolor", tint));
        }
        attributes.extend(own);
        self.open(&layer.name, &attributes);
        self.properties(layer);
    }

    fn tile_layer(&mut self, layer: &Element, map: &Element) -> Result<(), Message> {
        let [width, height] = ["width", "height"].map(|name| match layer.count(name) {
            0 => map.count(name),
            own => own,
        });
        let cells = (width as usize).saturating_mul(height as usize);
        let room = MOST_CELLS - self.cells;
        if cells > room {
            return Err(msg!("map-too-many-cells"));
        }
        let name = name_of(layer);
        let mut tiles = TileData::empty();
        if let Some(data) = layer.child("data")
            && map.get("infinite") != Some("1")
        {
            tiles = TileData::of(data, room)?;
            if tiles.count < cells {
                let cause = msg!(
                    "map-few-tiles",
                    name = name,
                    count = tiles.count,
                    cells = cells
                );
                self.warn(layer, cause);
            }
            if data.get("compression") == Some("zstd") {
                self.warn(layer, msg!("map-zstd", name = name));
            }
        }
        self.cells += cells.max(tiles.count);
        self.out.tile_counts.push(tiles.count);
        self.open_layer(layer, &[("width", &width), ("height", &height)]);
        self.out.xml += &tiles.xml;
        self.close("layer");
        Ok(())
    }

    fn object_group(&mut self, group: &Element) {
        let order = one_of(group, "draworder", &["topdown", "index"]);
        self.open_layer(group, &[("draworder", &order)]);
        for object in group.all("object") {
            self.object(object);
        }
        self.close("objectgroup");
        let has_template = |object: &&Element| object.get("template").is_some();
        if let Some(object) = group.all("object").find(has_template) {
            self.warn(object, msg!("map-template", name = name_of(group)));
        }
    }

    fn object(&mut self, object: &Element) {
        let gid = object.get("gid").and_then(|gid| gid.parse::<u32>().ok());
        self.open(
            "object",
            &[
                ("id", &object.count("id")),
                ("name", &name_of(object)),
                ("gid", &gid.unwrap_or(0)),
                ("x", &amount(object, "x")),
                ("y", &amount(object, "y")),
                ("width", &amount(object, "width")),
                ("height", &amount(object, "height")),
                ("rotation", &amount(object, "rotation")),
                ("visible", &visibility(object)),
            ],
        );
        self.properties(object);
        for shape in &object.children {
            match shape.name.as_str() {
                "ellipse" => self.leaf("ellipse", &[]),
                "polygon" | "polyline" => self.leaf(&shape.name, &[("points", &points(shape))]),
                "text" => self.text(shape),
                _ => {}
            }
        }
        self.close("object");
    }

    fn text(&mut self, text: &Element) {
        let font_size = text.number("pixelsize").unwrap_or(USUAL_FONT_SIZE) as u32;
        self.open(
            "text",
            &[
                ("wrap", &text.count("wrap")),
                ("color", &color(text, "color").unwrap_or("#000000")),
                (
                    "halign",
                    &one_of(text, "halign", &["left", "center", "right"]),
                ),
                (
                    "valign",
                    &one_of(text, "valign", &["top", "center", "bottom"]),
                ),
                ("pixelsize", &font_size),
            ],
        );
        self.out.xml += &escape(&text.text);
        self.close("text");
    }
}

fn name_of(element: &Element) -> &str {
    element.get("name").unwrap_or_default()
}

fn visibility(element: &Element) -> u8 {
    u8::from(element.get("visible") != Some("0"))
}

fn color<'a>(element: &'a Element, name: &str) -> Option<&'a str> {
    let is_color = |text: &&str| text.parse::<tiled::Color>().is_ok();
    element.get(name).filter(is_color)
}

/// The crate wants at least one.
fn points(shape: &Element) -> String {
    let mut pairs = Vec::new();
    for pair in shape.get("points").unwrap_or_default().split_whitespace() {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        let [x, y] = [x, y].map(|text| leading_number(text).unwrap_or(0.0));
        pairs.push(format!("{x},{y}"));
    }
    if pairs.is_empty() {
        return "0,0".to_owned();
    }
    pairs.join(" ")
}
