// A .tmx file as an asset, and the reading of it.

import { Asset, SpriteFrame, TextAsset } from '../assets/asset';
import { assetsIn, registerImporter } from '../assets/library';
import { notShown, notSimulated } from '../core/missing';
import { Size } from '../math/index';
import { native } from '../native';
import { type ImageRecord, mapNative, type MapReading, type ReadMap } from './native';

export class TiledMapAsset extends Asset {
    tmxXmlStr = '';
    tsxFiles: TextAsset[] = [];
    tsxFileNames: string[] = [];
    spriteFrames: (SpriteFrame | null)[] = [];
    spriteFrameNames: string[] = [];
    spriteFrameSizes: Size[] = [];
    imageLayerSpriteFrame: (SpriteFrame | null)[] = [];
    imageLayerSpriteFrameNames: string[] = [];
}

/** What an asset's texts came to, the last time that they were read. */
interface Known {
    texts: string[];
    reading: MapReading;
    /** Empty if the texts are not those of a file. */
    uuid: string;
    isReported: boolean;
}

const known = new WeakMap<TiledMapAsset, Known>();

export function frameOf(image: ImageRecord): SpriteFrame | null {
    if (image.file === null) return null;
    return assetsIn(image.file).find((asset) => asset instanceof SpriteFrame) ?? null;
}

function textsOf(asset: TiledMapAsset): string[] {
    return [asset.tmxXmlStr, ...asset.tsxFiles.map((file) => file.text)];
}

function listParts(asset: TiledMapAsset, { map }: ReadMap): void {
    for (const [name, file] of Object.entries(map.tilesetFiles)) {
        asset.tsxFileNames.push(name);
        asset.tsxFiles.push(Object.assign(new TextAsset(), { text: native.readText(file) }));
    }
    for (const { image } of map.tilesets) {
        asset.spriteFrames.push(frameOf(image));
        asset.spriteFrameNames.push(image.name);
        asset.spriteFrameSizes.push(new Size(...image.size));
    }
    for (const layer of map.layers) {
        if (layer.kind !== 'image') continue;
        asset.imageLayerSpriteFrame.push(frameOf(layer.image));
        asset.imageLayerSpriteFrameNames.push(layer.image.name);
    }
}

registerImporter('tiled-map', (file, uuid) => {
    const asset = new TiledMapAsset();
    asset.tmxXmlStr = native.readText(file);
    const reading = mapNative.readMap(file, asset.tmxXmlStr, {});
    if ('map' in reading) listParts(asset, reading);
    known.set(asset, { texts: textsOf(asset), reading, uuid, isReported: false });
    return asset;
});

/** A script may have written the texts, or changed them. */
function upToDate(asset: TiledMapAsset): Known {
    const texts = textsOf(asset);
    const last = known.get(asset);
    if (last?.texts.length === texts.length && texts.every((text, at) => text === last.texts[at]))
        return last;

    const tilesets = asset.tsxFileNames.map((name, at) => [name, texts[at + 1] ?? '']);
    const file = asset.file || 'tmxXmlStr';
    const reading = mapNative.readMap(file, asset.tmxXmlStr, Object.fromEntries(tilesets));
    const now = { texts, reading, uuid: '', isReported: false };
    known.set(asset, now);
    return now;
}

function report(asset: TiledMapAsset, { reading, uuid }: Known): void {
    if ('failure' in reading) {
        native.log('error', reading.failure);
        notSimulated(`TiledMap ${asset.file}`.trim());
    } else if (uuid === '') {
        // Its pictures are not files beside it, so the warnings would be false.
        notShown('TiledMapAsset.tmxXmlStr');
    } else {
        for (const warning of reading.warnings) native.log('warn', warning);
    }
}

/** Null if it can't be read. What is wrong with it is said once. */
export function readAsset(asset: TiledMapAsset): (ReadMap & { uuid: string }) | null {
    const now = upToDate(asset);
    if (!now.isReported) report(asset, now);
    now.isReported = true;
    return 'map' in now.reading ? { ...now.reading, uuid: now.uuid } : null;
}
