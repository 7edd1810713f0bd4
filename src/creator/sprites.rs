//! Where a sprite frame is in its image, as the `.meta` of the image or the atlas records it.

use std::collections::HashMap;

use glam::DVec2 as Vec2;
use serde_json::Value;

use super::assets::Assets;

/// In the image's pixels, from its top left corner.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpriteFrame {
    pub uuid: String,
    /// What its path ends with: `spriteFrame`, or its key in an atlas.
    pub name: String,
    /// Relative to the project. None if the image is missing.
    pub image: Option<String>,
    pub corner: Vec2,
    /// After trimming, and upright.
    pub size: Vec2,
    /// The atlas holds it turned a quarter clockwise, so there it is `size.y` wide and `size.x`
    /// high.
    pub rotated: bool,
    /// Before trimming.
    pub original_size: Vec2,
    /// From the original's centre to the trimmed one's, with y up.
    pub offset: Vec2,
    /// The borders of a sliced sprite: left, right, top, bottom.
    pub borders: [f64; 4],
}

/// By sub-asset.
pub type Frames = HashMap<String, SpriteFrame>;

pub fn frames_in(meta: &Value, assets: &Assets) -> Frames {
    let owner = meta["uuid"].as_str().unwrap_or_default();
    let frame = |id: &str, saved: &Value| {
        let data = &saved["userData"];
        let number = |key: &str| data[key].as_f64().unwrap_or(0.0);
        let pair = |x: &str, y: &str| Vec2::new(number(x), number(y));
        let image = data["imageUuidOrDatabaseUri"]
            .as_str()
            .or(meta["userData"]["textureUuid"].as_str());
        // A `db:` address is no uuid. The image is then the `.meta`'s own file.
        let image = image
            .filter(|uuid| !uuid.starts_with("db:"))
            .unwrap_or(owner);
        SpriteFrame {
            uuid: format!("{owner}@{id}"),
            name: saved["name"].as_str().unwrap_or_default().to_owned(),
            image: assets.find(image).map(|asset| asset.file),
            corner: pair("trimX", "trimY"),
            size: pair("width", "height"),
            rotated: data["rotated"] == true,
            original_size: pair("rawWidth", "rawHeight"),
            offset: pair("offsetX", "offsetY"),
            borders: ["borderLeft", "borderRight", "borderTop", "borderBottom"].map(number),
        }
    };
    let sub_assets = meta["subMetas"].as_object().into_iter().flatten();
    let frames = sub_assets.filter(|(_, saved)| saved["importer"] == "sprite-frame");
    frames
        .map(|(id, saved)| (id.clone(), frame(id, saved)))
        .collect()
}
