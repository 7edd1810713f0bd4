// The project's assets, each made once, when it is first asked for.

import { AnimationClip } from '../animation/clip';
import { native } from '../native';
import {
    Asset,
    AudioClip,
    Font,
    ImageAsset,
    JsonAsset,
    Material,
    Prefab,
    SceneAsset,
    SpriteAtlas,
    SpriteFrame,
    TextAsset,
    Texture2D,
} from './asset';
import { importerOf } from './importers';

type Make = (file: string, uuid: string) => Asset;

const byFile = new Map<string, Asset[]>();
const makers = new Map<string, Make>();

/**
 * Says how to make the asset of a file whose `.meta` names this importer. The library then gives it
 * its uuid and file, and the file's name if it has none.
 */
export function registerImporter(importer: string, make: Make): void {
    makers.set(importer, make);
}

function framesOf(file: string): [Texture2D, ...SpriteFrame[]] {
    const records = native.spriteFrames(file);
    const reach = (axis: 0 | 1): number =>
        Math.max(
            0,
            ...records.map(({ rect, originalSize }) =>
                Math.max(rect[axis] + rect[axis + 2], originalSize[axis]),
            ),
        );
    const texture = Object.assign(new Texture2D(), { file, width: reach(0), height: reach(1) });
    return [texture, ...records.map((record) => SpriteFrame.from(record, texture))];
}

/** The file's own asset, and then those inside it. */
function make(file: string, extension: string): Asset[] {
    const registered = makers.get(importerOf(file));
    if (registered) return [registered(file, native.uuidOf(file) ?? '')];
    switch (extension) {
        case 'prefab':
            return [new Prefab()];
        case 'scene':
            return [new SceneAsset()];
        case 'json':
            return [Object.assign(new JsonAsset(), { json: JSON.parse(native.readText(file)) })];
        case 'txt':
        case 'csv':
        case 'xml':
        case 'yaml':
        case 'md':
        case 'ini':
            return [Object.assign(new TextAsset(), { text: native.readText(file) })];
        case 'anim':
            return [AnimationClip.fromFile(JSON.parse(native.readText(file)), assetOf)];
        case 'mp3':
        case 'ogg':
        case 'wav':
        case 'm4a':
        case 'aac':
            return [new AudioClip()];
        case 'ttf':
        case 'fnt':
        case 'labelatlas':
            return [new Font()];
        case 'mtl':
            return [new Material()];
        case 'png':
        case 'jpg':
        case 'jpeg':
        case 'webp':
        case 'bmp': {
            const [texture, ...frames] = framesOf(file);
            texture.image = Object.assign(new ImageAsset(), {
                width: texture.width,
                height: texture.height,
            });
            return [texture.image, texture, ...frames];
        }
        case 'plist': {
            const [, ...frames] = framesOf(file);
            return [
                Object.assign(new SpriteAtlas(), {
                    spriteFrames: Object.fromEntries(frames.map((frame) => [frame.name, frame])),
                }),
                ...frames,
            ];
        }
        default:
            return [new Asset()];
    }
}

export function assetsIn(file: string): Asset[] {
    let assets = byFile.get(file);
    if (!assets) {
        const [, stem = file, extension = ''] = /([^/]*)\.([^./]*)$/.exec(file) ?? [];
        byFile.set(file, (assets = make(file, extension.toLowerCase())));
        for (const asset of assets) [asset.name, asset.file] = [asset.name || stem, file];
        assets[0].uuid = native.uuidOf(file) ?? '';
    }
    return assets;
}

/** Null if the project lacks it, as in the engine. */
export function assetOf(uuid: string): Asset | null {
    const file = native.assetFile(uuid);
    if (file === undefined) return null;
    const [own, ...inner] = assetsIn(file);
    const [, part] = uuid.split('@');
    if (part === undefined) return own;
    return (
        inner.find((asset) => asset.uuid.endsWith(`@${part}`)) ??
        inner.find((asset) => asset instanceof Texture2D) ??
        null
    );
}
