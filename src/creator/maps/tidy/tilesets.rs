//! Tilesets, with the external ones written into the map.

use super::{Writer, amount};
use crate::{
    creator::maps::{TileMap, files, xml::Element},
    message::Message,
};

/// The crate looks through them all for each cell.
const MOST_TILESETS: usize = 256;

impl Writer<'_> {
    pub(super) fn tilesets(&mut self, map: &Element) -> Result<(), Message> {
        for (index, element) in map.all("tileset").enumerate() {
            if index >= MOST_TILESETS {
                let cause = msg!("map-too-many-tilesets", limit = MOST_TILESETS);
                return Err(element.placed(self.file, cause));
            }
            let first_gid = element.count("firstgid").clamp(1, TileMap::WITHOUT_FLIPS);
            self.out.first_gids.push(first_gid);
            let mut external = None;
            if let Some(source) = element.get("source") {
                external = self.external_tileset(element, source)?;
            }
            // One that is missing is written as empty, so that its tiles keep their gids.
            match external {
                Some((tileset, file)) => self.tileset(&tileset, first_gid, &file)?,
                None => self.tileset(element, first_gid, self.file)?,
            }
        }
        Ok(())
    }

    /// Also gives its file.
    fn external_tileset(
        &mut self,
        reference: &Element,
        source: &str,
    ) -> Result<Option<(Element, String)>, Message> {
        let found = files::find(&self.names, self.file, source);
        let text = match (self.given_tilesets.get(source), &found) {
            (Some(text), _) => text.clone(),
            (None, Some(file)) => self.files.text(file)?,
            (None, None) => {
                self.warn(reference, msg!("map-no-tileset", source = source));
                return Ok(None);
            }
        };
        let file = found.clone().unwrap_or_else(|| source.to_owned());
        let tileset = self.parser.parse(&text, &file, "tileset")?;
        if let Some(found) = found {
            self.out.tileset_files.insert(source.to_owned(), found);
        }
        Ok(Some((tileset, file)))
    }

    fn tileset(&mut self, tileset: &Element, first_gid: u32, file: &str) -> Result<(), Message> {
        self.open(
            "tileset",
            &[
                ("firstgid", &first_gid),
                ("name", &tileset.get("name").unwrap_or_default()),
                ("tilewidth", &tileset.count("tilewidth").max(1)),
                ("tileheight", &tileset.count("tileheight").max(1)),
                ("spacing", &tileset.count("spacing")),
                ("margin", &tileset.count("margin")),
                // The engine works these out from the picture.
                ("tilecount", &0),
                ("columns", &0),
            ],
        );
        self.properties(tileset);
        if let Some(offset) = tileset.child("tileoffset") {
            let [x, y] = ["x", "y"].map(|name| amount(offset, name) as i32);
            self.leaf("tileoffset", &[("x", &x), ("y", &y)]);
        }
        if let Some(image) = tileset.child("image") {
            self.image(image, file)?;
        }
        for tile in tileset.all("tile") {
            self.tile(tile, file)?;
        }
        self.close("tileset");
        Ok(())
    }

    fn tile(&mut self, tile: &Element, file: &str) -> Result<(), Message> {
        self.open(
            "tile",
            &[
                ("id", &tile.count("id")),
                ("x", &tile.count("x")),
                ("y", &tile.count("y")),
                ("width", &tile.count("width")),
                ("height", &tile.count("height")),
            ],
        );
        self.properties(tile);
        if let Some(image) = tile.child("image") {
            self.image(image, file)?;
        }
        if let Some(animation) = tile.child("animation") {
            self.open("animation", &[]);
            for frame in animation.all("frame") {
                let id = frame.count("tileid");
                let duration = frame.count("duration");
                self.leaf("frame", &[("tileid", &id), ("duration", &duration)]);
            }
            self.close("animation");
        }
        self.close("tile");
        Ok(())
    }
}
