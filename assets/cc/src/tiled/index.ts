export { TiledMapAsset } from './asset';
export { TiledLayer } from './layer';
export { TiledMap } from './map';
export { TiledObjectGroup } from './object-group';
export { TiledTile } from './tile';
export { TiledUserNodeData } from './user-nodes';
