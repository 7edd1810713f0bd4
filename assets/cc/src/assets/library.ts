// The project's assets, each made once, when it is first asked for.

import { AnimationClip } from '../animation/clip';
import type { Constructor } from '../core/classes';
import { Rect, Size, Vec2 } from '../math/index';
import { type FrameRecord, native } from '../native';
import {
    Asset,
    AudioClip,
    BitmapFont,
    BufferAsset,
    EffectAsset,
    ImageAsset,
    JsonAsset,
    LabelAtlas,
    Material,
    ParticleAsset,
    Prefab,
    RenderTexture,
    SceneAsset,
    SpriteAtlas,
    SpriteFrame,
    TextAsset,
    Texture2D,
    TTFFont,
    VideoClip,
} from './asset';
import { builtInFrame } from './built-in';
import { Cache } from './cache';
import { importerOf, metaOf, stemOf } from './importers';

type Make = (file: string, uuid: string) => Asset;

/** An asset inside a file. */
export interface Part {
    /** What its path ends with. */
    name: string;
    uuid: string;
    type: Constructor<Asset>;
}

/** The id that Creator gives the texture of every image. */
const TEXTURE_ID = '6c48a';

const TYPE_OF_IMPORTER: Record<string, Constructor<Asset> | undefined> = {
    '*': Asset,
    'audio-clip': AudioClip,
    'auto-atlas': SpriteAtlas,
    'bitmap-font': BitmapFont,
    buffer: BufferAsset,
    effect: EffectAsset,
    image: ImageAsset,
    json: JsonAsset,
    'label-atlas': LabelAtlas,
    material: Material,
    particle: ParticleAsset,
    prefab: Prefab,
    'render-texture': RenderTexture,
    scene: SceneAsset,
    'sprite-atlas': SpriteAtlas,
    text: TextAsset,
    'ttf-font': TTFFont,
    'video-clip': VideoClip,
};

/** What the game has loaded and not released, by uuid. */
export const loadedAssets = new Cache<Asset>();
const byFile = new Map<string, Asset[]>();
const makers = new Map<string, Make>();

/**
 * Says how to make the asset of a file whose `.meta` names this importer. The library then gives it
 * its uuid and file, and the file's name if it has none.
 */
export function registerImporter(importer: string, make: Make): void {
    makers.set(importer, make);
}

registerImporter('animation-clip', (file) => {
    const clip = AnimationClip.fromFile(JSON.parse(native.readText(file)), assetOf);
    clip.name = stemOf(file);
    return clip;
});

/** A file with no `.meta` has no uuid, and goes by its name. */
export const uuidOf = (file: string): string => native.uuidOf(file) ?? file;

/** The class of a file's own asset. Where it can, it tells without making the asset. */
export function typeOf(file: string): Constructor<Asset> {
    const importer = importerOf(file);
    if (!makers.has(importer)) return TYPE_OF_IMPORTER[importer] ?? Asset;
    try {
        return assetsIn(file)[0].constructor as Constructor<Asset>;
    } catch {
        // Whoever loads this very file gets the error.
        return Asset;
    }
}

/** In the order of `assetsIn`, after the file's own asset. */
export function partsOf(file: string): Part[] {
    const parts: Part[] = [];
    if (importerOf(file) === 'image')
        parts.push({ name: 'texture', uuid: `${uuidOf(file)}@${TEXTURE_ID}`, type: Texture2D });
    for (const { name, uuid } of native.spriteFrames(file))
        parts.push({ name, uuid, type: SpriteFrame });
    return parts;
}

function makeFrame(file: string, record: FrameRecord, texture: Texture2D | undefined): SpriteFrame {
    const [borderLeft, borderRight, borderTop, borderBottom] = record.borders ?? [];
    const frame = new SpriteFrame();
    frame.reset({
        texture,
        rect: new Rect(...record.rect),
        originalSize: new Size(...record.originalSize),
        offset: new Vec2(...record.offset),
        isRotate: record.rotated,
        borderLeft,
        borderRight,
        borderTop,
        borderBottom,
    });
    const [, id] = record.uuid.split('@');
    const ownName = record.name === 'spriteFrame' ? stemOf(file) : record.name;
    frame.name = metaOf(file).subMetas?.[id]?.displayName || ownName;
    frame.uuid = record.uuid;
    return frame;
}

/** An image, its texture and its frames. */
function makeImage(file: string): Asset[] {
    const records = native.spriteFrames(file);
    // A frame's record saves opening the file.
    const [width, height] = records[0]?.originalSize ?? native.imageSize(file) ?? [];
    const image = new ImageAsset({ width, height });
    const texture = new Texture2D();
    texture.image = image;
    texture.uuid = `${uuidOf(file)}@${TEXTURE_ID}`;
    return [image, texture, ...records.map((record) => makeFrame(file, record, texture))];
}

/** An atlas and its frames. */
function makeAtlas(file: string): Asset[] {
    const atlas = new SpriteAtlas();
    const frames: SpriteFrame[] = [];
    for (const record of native.spriteFrames(file)) {
        const isImage = record.image && importerOf(record.image) === 'image';
        const texture = isImage ? assetsIn(record.image as string)[1] : new Texture2D();
        const frame = makeFrame(file, record, texture as Texture2D);
        frame.atlasUuid = uuidOf(file);
        atlas.spriteFrames[record.name] = frame;
        frames.push(frame);
    }
    return [atlas, ...frames];
}

/** As a build packs it: with the frames of the images in its folder and below. */
function fillAutoAtlas(atlas: SpriteAtlas, file: string): void {
    for (const other of native.filesUnder(file.slice(0, file.lastIndexOf('/') + 1))) {
        if (importerOf(other) !== 'image') continue;
        for (const asset of assetsIn(other)) {
            if (asset instanceof SpriteFrame) atlas.spriteFrames[asset.name] = asset;
        }
    }
}

/** Creator also takes comments, trailing commas and bare keys, as JavaScript does. */
function parseJson5(file: string): unknown {
    const text = native.readText(file);
    try {
        return JSON.parse(text);
    } catch (problem) {
        try {
            return new Function(`return (${text}\n)`)();
        } catch {
            throw new SyntaxError(`${file}: ${(problem as Error).message}`);
        }
    }
}

function fill(asset: Asset, file: string): void {
    const options = metaOf(file).userData ?? {};
    if (asset instanceof JsonAsset) asset.json = parseJson5(file);
    if (asset instanceof TextAsset) asset.text = native.readText(file);
    if (asset instanceof SpriteAtlas) fillAutoAtlas(asset, file);
    if (asset instanceof RenderTexture) asset.reset(options);
    if (asset instanceof BitmapFont) {
        asset.fntConfig = options._fntConfig ?? null;
        asset.fontSize = Number(options.fontSize ?? asset.fontSize);
    }
}

function make(file: string): Asset[] {
    const importer = importerOf(file);
    const registered = makers.get(importer);
    if (registered) return [registered(file, native.uuidOf(file) ?? '')];
    if (importer === 'image') return makeImage(file);
    if (importer === 'sprite-atlas') return makeAtlas(file);
    const asset = new (TYPE_OF_IMPORTER[importer] ?? Asset)();
    fill(asset, file);
    return [asset];
}

/** The file's own asset, and then those inside it. */
export function assetsIn(file: string): Asset[] {
    let assets = byFile.get(file);
    if (!assets) {
        assets = make(file);
        assets[0].uuid = uuidOf(file);
        for (const asset of assets) {
            asset.name ||= stemOf(file);
            asset.file = file;
        }
        byFile.set(file, assets);
    }
    return assets;
}

/** Like `assetsIn`, and the game then has them. */
export function load(file: string): Asset[] {
    const assets = assetsIn(file);
    for (const asset of assets) loadedAssets.add(asset.uuid, asset);
    return assets;
}

/** Loads an asset by its uuid. Null if the project lacks it, as in the engine. */
export function assetOf(uuid: string): Asset | null {
    const known = loadedAssets.get(uuid);
    if (known) return known;
    const file = native.assetFile(uuid);
    if (file === undefined) {
        const frame = builtInFrame(uuid);
        return frame ? loadedAssets.add(uuid, frame) : null;
    }
    const [own, ...inner] = load(file);
    const [, part] = uuid.split('@');
    if (part === undefined) return own;
    return inner.find((asset) => asset.uuid.endsWith(`@${part}`)) ?? null;
}

const usedByFile = new Map<string, string[]>();

/** The uuids of the assets that a prefab or a scene uses itself. */
export function dependenciesOf(uuid: string): string[] {
    const file = native.assetFile(uuid);
    if (file === undefined || !/\.(prefab|scene)$/.test(file)) return [];
    let used = usedByFile.get(file);
    if (!used) {
        const references = native.readText(file).matchAll(/"__uuid__":\s*"([^"]+)"/g);
        used = [...new Set(Array.from(references, (match) => match[1]))];
        usedByFile.set(file, used);
    }
    return [...used];
}

/** What these use, and what that uses in turn. */
export function allDependenciesOf(uuids: string[]): string[] {
    const found = new Set(uuids.flatMap(dependenciesOf));
    // A set's loop goes on to what is added during it.
    for (const uuid of found) {
        for (const next of dependenciesOf(uuid)) found.add(next);
    }
    return [...found];
}

/**
 * Null unless the game has loaded it. The engine loads with a prefab or a scene all that it uses,
 * and we put that off until it matters.
 */
export function loadedAsset(uuid: string): Asset | null {
    const known = loadedAssets.get(uuid);
    if (known) return known;
    const isUsed = allDependenciesOf(Object.keys(loadedAssets.map)).includes(uuid);
    return isUsed ? assetOf(uuid) : null;
}

/** It stays usable by those who hold it. Data is read afresh when it is loaded again. */
export function release(asset: Asset | null | undefined): void {
    if (!asset) return;
    loadedAssets.remove(asset.uuid);
    if (asset instanceof JsonAsset) byFile.delete(asset.file);
}
