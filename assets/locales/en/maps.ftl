map-of-node = The Tiled map of "{ $name }": { $cause }
map-gone = its .tmx file is not in the project. { $hint }
map-bad-xml = the XML can't be read: { $cause }
map-cut-short = the file ends inside <{ $element }>.
map-wrong-root = this is not the XML that Tiled saves: it does not begin with <{ $root }>.
map-needs-size = the map needs a "{ $name }" above 0.
map-unknown-encoding = the layer's tiles are stored as "{ $name }", which can't be read. In Tiled, set the map's Tile Layer Format to CSV.
map-damaged-tiles = the layer's tiles are damaged: { $cause }
map-too-many-cells = the layers have more than 8 million cells together.
map-too-many-elements = the XML has more than a million elements, or nests too deeply.
map-too-many-images = the map has more than { $limit } pictures.
map-too-many-tilesets = the map has more than { $limit } tilesets.
map-no-tileset = the tileset "{ $source }" is not in the project, so its tiles have no pictures or properties.
map-no-image = the picture "{ $source }" is not in the project.
map-few-tiles = the layer "{ $name }" has tiles for only { $count } of its { $cells } cells. The rest are empty.
map-infinite = the engine does not read the tiles of an infinite map, so its layers are empty. In Tiled, turn off Infinite.
map-orientation = the engine does not place tiles in the orientation "{ $name }". Use orthogonal, isometric or hexagonal.
map-group = the engine does not read group layers, so all that is in "{ $name }" is left out. In Tiled, move its layers out of the group.
map-template = the engine does not read templates, so objects in "{ $name }" lack what theirs hold. In Tiled, detach them.
map-zstd = the layer "{ $name }" is read here, but the engine fails on Zstandard. In Tiled, set the map's Tile Layer Format to CSV or zlib.
map-in-recording = { $images }, and { $count } Tiled { $count ->
        [one] map
       *[other] maps
    }
