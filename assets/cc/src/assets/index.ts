export * from './asset';
export { resources } from './bundle';
export { CCLoader, loader } from './legacy-loader';
export { AssetManager, assetManager } from './manager';
