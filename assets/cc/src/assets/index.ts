export * from './asset';
export { AssetManager, assetManager, resources } from './bundle';
