//! Tiled maps: reading one, and telling the window what to draw of it.

use std::{collections::BTreeMap, rc::Rc};

use rquickjs::{Ctx, Function, Object, Result};
use serde_json::json;

use crate::{
    creator::maps::{MAP_ASSET, TileMap},
    frame::ComponentId,
    scene::Value,
    script::running::bridge::{Bridge, Shared},
};

/// What reading a map counts for in a script's budget, against the interpreter's steps.
const BYTES_PER_STEP: u64 = 16;

pub fn define<'js>(native: &Object<'js>, shared: &Rc<Shared>) -> Result<()> {
    define! { native, shared, bridge:
        "readMap"(file: String, text: String, tilesets: BTreeMap<String, String>) =>
            bridge.read_map(&file, &text, &tilesets);
        "showTiles"(id: u32, uuid: String, layer: f64, changes: String) => {
            let properties = [
                (MAP_ASSET, Value::Asset(uuid)),
                ("layer", Value::Number(layer)),
                ("changes", Value::Text(changes)),
            ];
            let properties = properties.map(|(name, value)| (name.to_owned(), value));
            bridge.set_drawn(ComponentId(id), properties.into())
        };
    }
    Ok(())
}

impl<'js> Bridge<'_, 'js> {
    /// `MapReading` in `assets/cc/src/tiled/native.ts`.
    fn read_map(
        &self,
        file: &str,
        text: &str,
        tilesets: &BTreeMap<String, String>,
    ) -> Result<rquickjs::Value<'js>> {
        self.charge(text.len() as u64 / BYTES_PER_STEP)?;
        let project = &*self.shared.project;
        let map = match TileMap::parse(project, file, text, tilesets) {
            Ok(map) => map,
            Err(why) => return self.js_value(&json!({ "failure": why.to_string() })),
        };
        let warnings: Vec<_> = map.warnings.iter().map(ToString::to_string).collect();
        // Written straight to text, since a JSON value for each cell would take far more memory.
        let record = serde_json::to_string(&map).expect("a map is plain data");
        self.charge(record.len() as u64 / BYTES_PER_STEP)?;
        let reading = Object::new(self.ctx.clone())?;
        reading.set("map", self.ctx.json_parse(record)?)?;
        reading.set("warnings", warnings)?;
        reading.set("mixesProperties", project.mixes_map_properties())?;
        Ok(reading.into_value())
    }
}
