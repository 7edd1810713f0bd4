use std::{collections::BTreeMap, io::Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, write::ZlibEncoder};

use super::*;

const MAP: &str = "assets/maps/a.tmx";
const TILESET: &str = r#"<tileset firstgid="1" tilewidth="8" tileheight="8"/>"#;

struct Files(BTreeMap<&'static str, Vec<u8>>);

impl MapFiles for Files {
    fn names(&self) -> Vec<&str> {
        self.0.keys().copied().collect()
    }

    fn text(&self, file: &str) -> Result<String, Message> {
        Ok(String::from_utf8(self.0[file].clone()).unwrap())
    }

    fn bytes(&self, file: &str) -> Option<Vec<u8>> {
        self.0.get(file).cloned()
    }
}

/// Two cells by two, with `body` on line 2.
fn map_text(attributes: &str, body: &str) -> String {
    let size = r#"width="2" height="2" tilewidth="8" tileheight="8""#;
    format!("<map {attributes} orientation=\"orthogonal\" {size}>\n{body}</map>")
}

fn read_beside(text: &str, others: &[(&'static str, &[u8])]) -> Result<TileMap, Message> {
    let mut files = BTreeMap::from([(MAP, text.as_bytes().to_vec())]);
    files.extend(others.iter().map(|(name, bytes)| (*name, bytes.to_vec())));
    TileMap::read(&Files(files), MAP)
}

fn with_data(data: &str) -> Result<TileMap, Message> {
    let body = format!(r#"{TILESET}<layer name="walls">{data}</layer>"#);
    read_beside(&map_text("", &body), &[])
}

fn gids(map: &TileMap) -> &[u32] {
    match &map.layers[0].content {
        LayerContent::Tiles(tiles) => &tiles.gids,
        other => panic!("{other:?}"),
    }
}

fn warnings(map: &TileMap) -> String {
    let lines: Vec<_> = map.warnings.iter().map(ToString::to_string).collect();
    lines.join("\n")
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let packed = |compression: &str, text: &str| {
        format!("<data encoding=\"base64\" compression=\"{compression}\">\n {text}\n</data>")
    };
    let mut encodings = vec![
        "<data encoding=\"csv\">\r\n1,0,\r\n2147483650,3\r\n</data>".to_owned(),
        "<data encoding=\"csv\">1,,-2147483646,3,</data>".to_owned(),
        r#"<data><tile gid="1"/><tile/><tile gid="2147483650"/><tile gid="3"/></data>"#.to_owned(),
        packed("", "AQAAAAAAAAAC\nAACAAwAAAA=="),
        packed("zlib", "eJxjZIAAJgaGBmYgDQACvACH"),
        packed("gzip", "H4sIAAAAAAACA2NkgAAmBoYGZiANAMXCpaMQAAAA"),
    ];
    if cfg!(feature = "zstd") {
        encodings.push(packed("zstd", "KLUv/SAQgQAAAQAAAAAAAAACAACAAwAAAA=="));
    }
    for data in encodings {
        let map = with_data(&data).unwrap();
        assert_eq!(gids(&map), [1, 0, 2 | TileMap::FLIPPED_ACROSS, 3], "{data}");
        assert_eq!(map.warnings.len(), usize::from(data.contains("zstd")));
    }
}

#[test]
fn paths_are_forgiven_and_stay_in_the_project() {
    let body = r#"<tileset firstgid="5" source="..\Sets\GROUND.tsx"/>
        <tileset firstgid="9" source="../../../assets/sets/ground.tsx"/>"#;
    let tileset =
        br#"<tileset tilewidth="16" tileheight="16"><image source="C:/art/ground.png"/></tileset>"#;
    let picture =
        include_bytes!("../../../tests/projects/engine/tiled/assets/resources/sets/ground.png");
    let others: [(_, &[u8]); 2] = [
        ("assets/sets/ground.tsx", tileset),
        ("assets/sets/ground.png", picture),
    ];
    let map = read_beside(&map_text("", body), &others).unwrap();
    assert_eq!(map.image_files(), ["assets/sets/ground.png"]);
    // The picture is 32 pixels square, which the tileset does not say.
    assert_eq!(
        [4, 5, 8, 9].map(|gid| map.tileset_of(gid)),
        [None, Some(0), Some(0), None]
    );
    assert!(warnings(&map).starts_with("assets/maps/a.tmx:3: the tileset \"../../../assets"));
}

#[test]
fn margins_and_spacing_place_tiles_in_their_picture() {
    let body = r#"<tileset firstgid="1" tilewidth="8" tileheight="4" margin="1" spacing="2">
        <image source="a.png" width="30" height="12"/></tileset>"#;
    let map = read_beside(&map_text("", body), &[]).unwrap();
    assert_eq!(map.tilesets[0].count, 6);
    let area = map.tilesets[0].area_of(5);
    assert_eq!(
        [area.min, area.max],
        [Vec2::new(11.0, 7.0), Vec2::new(19.0, 11.0)]
    );
}

#[test]
fn what_is_left_out_is_said() {
    let layer = r#"<layer name="a"><data encoding="csv">1,2</data></layer>"#;
    let template = r#"<objectgroup name="o"><object template="a.tx"/></objectgroup>"#;
    for (attributes, body, words) in [
        (
            r#"infinite="1""#,
            layer,
            "a.tmx:1: the engine does not read the tiles of an infinite",
        ),
        (
            r#"orientation="staggered""#,
            "",
            "a.tmx:1: the engine does not place tiles",
        ),
        (
            "",
            layer,
            "a.tmx:2: the layer \"a\" has tiles for only 2 of its 4 cells",
        ),
        (
            "",
            r#"<group name="g"/>"#,
            "a.tmx:2: the engine does not read group layers",
        ),
        ("", template, "a.tmx:2: the engine does not read templates"),
        (
            "",
            r#"<imagelayer><image source="x.png"/></imagelayer>"#,
            "\"x.png\" is not in",
        ),
    ] {
        let map = read_beside(&map_text(attributes, body), &[]).unwrap();
        assert!(warnings(&map).contains(words), "{}", warnings(&map));
    }
    let short = with_data(r#"<data encoding="csv">1,2</data>"#).unwrap();
    assert_eq!(gids(&short), [1, 2, 0, 0]);
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    let mut bomb = ZlibEncoder::new(Vec::new(), Compression::fast());
    bomb.write_all(&vec![0; 33_000_000]).unwrap();
    let bomb = STANDARD.encode(bomb.finish().unwrap());
    let layer = |data: &str| map_text("", &format!("<layer><data {data}</data></layer>"));
    for (text, words) in [
        (
            String::new(),
            "a.tmx:1: this is not the XML that Tiled saves",
        ),
        (
            "{\"type\": \"map\"}".to_owned(),
            "a.tmx:1: this is not the XML",
        ),
        (
            "<map>\n<layer>".to_owned(),
            "a.tmx:2: the file ends inside <layer>",
        ),
        (
            map_text("", "<layer></data>"),
            "a.tmx:2: the XML can't be read",
        ),
        (
            map_text(r#"width="x""#, ""),
            "a.tmx:1: the map needs a \"width\"",
        ),
        (map_text("", &"<group>".repeat(100_000)), "nests too deeply"),
        (map_text("", &TILESET.repeat(300)), "more than 256 tilesets"),
        (
            map_text("", r#"<layer width="999999999" height="999999999"/>"#),
            "8 million cells",
        ),
        (
            layer(r#"encoding="hex">00"#),
            "a.tmx:2: the layer's tiles are stored as \"hex\"",
        ),
        (
            layer(r#"encoding="base64">!"#),
            "a.tmx:2: the layer's tiles are damaged",
        ),
        (
            layer(r#"encoding="base64" compression="gzip">AAAA"#),
            "are damaged",
        ),
        (
            layer(&format!(r#"encoding="base64" compression="zlib">{bomb}"#)),
            "8 million cells",
        ),
    ] {
        let why = read_beside(&text, &[]).unwrap_err().to_string();
        assert!(why.contains(words), "{why}");
    }
}

#[test]
fn no_value_of_an_attribute_panics_or_troubles_the_crate() {
    let level = include_str!("../../../tests/projects/engine/tiled/assets/resources/level.tmx");
    // Between quotes, every other part is a value.
    let parts: Vec<_> = level.split('"').collect();
    for index in (1..parts.len()).step_by(2) {
        for odd in [
            "",
            "0",
            "-1",
            "1.5",
            "999999999",
            "4294967295",
            "1e300",
            "NaN",
            "é&lt;",
        ] {
            let mut changed = parts.clone();
            changed[index] = odd;
            if let Err(why) = read_beside(&changed.join("\""), &[]) {
                let why = why.to_string();
                assert!(
                    !why.contains("XML can't be read"),
                    "{odd} in part {index}: {why}"
                );
            }
        }
    }
}

#[test]
fn cells_are_where_the_engine_puts_them() {
    let cells = Vec2::new(3.0, 2.0);
    let grid = |orientation, cell: [f64; 2], staggers_columns: bool| Grid {
        orientation,
        cell: cell.into(),
        side: 10.0,
        staggers_columns,
        staggers_odd: !staggers_columns,
    };
    for (grid, corner) in [
        (
            grid(Orientation::Orthogonal, [16.0, 8.0], false),
            [16.0, 0.0],
        ),
        (
            grid(Orientation::Isometric, [32.0, 16.0], false),
            [16.0, 8.0],
        ),
        (
            grid(Orientation::Hexagonal, [16.0, 20.0], false),
            [24.0, 0.0],
        ),
        (
            grid(Orientation::Hexagonal, [20.0, 16.0], true),
            [15.0, 8.0],
        ),
    ] {
        assert_eq!(
            grid.corner_of(Vec2::ONE, cells),
            Vec2::from(corner),
            "{grid:?}"
        );
        let error = grid.cell_near(corner.into(), cells) - Vec2::ONE;
        assert!(error.abs().max_element() <= 0.5, "{grid:?}");
    }
}
