// Which of Creator's importers takes a file. Its `.meta` says, and failing that its name and text.

import { native } from '../native';

/** A file's `.meta`, or one of the sub-assets in it. */
export interface Meta {
    importer?: string;
    name?: string;
    displayName?: string;
    userData?: Record<string, unknown>;
    subMetas?: Record<string, Meta>;
}

/** The importer of a file that Creator makes no use of. */
export const ANY_FILE = '*';

const EXTENSIONS_OF_IMPORTER: Record<string, string> = {
    'animation-clip': 'anim',
    'animation-graph': 'animgraph',
    'audio-clip': 'mp3 ogg wav m4a aac pcm',
    'auto-atlas': 'pac',
    'bitmap-font': 'fnt',
    buffer: 'bin',
    effect: 'effect',
    image: 'png jpg jpeg webp bmp tga psd tif tiff hdr exr',
    javascript: 'js mjs cjs',
    json: 'json',
    'label-atlas': 'labelatlas',
    material: 'mtl',
    'physics-material': 'pmtl',
    prefab: 'prefab',
    'render-texture': 'rt',
    scene: 'scene',
    'spine-data': 'skel',
    dragonbones: 'dbbin',
    text: 'txt html htm xml css less scss stylus yaml ini csv proto md markdown tsx',
    'tiled-map': 'tmx',
    'ttf-font': 'ttf',
    typescript: 'ts',
    'video-clip': 'mp4',
};

const metas = new Map<string, Meta>();

/** Of a file or a folder. It is empty if there is none that can be read. */
export function metaOf(file: string): Meta {
    let meta = metas.get(file);
    if (!meta) {
        meta = (native.readMeta(file) ?? {}) as Meta;
        metas.set(file, meta);
    }
    return meta;
}

export const extensionOf = (file: string): string => /\.[^./]*$/.exec(file)?.[0] ?? '';

/** The file's name, without its folder and extension. */
export function stemOf(file: string): string {
    return file.slice(file.lastIndexOf('/') + 1, file.length - extensionOf(file).length);
}

export function importerOf(file: string): string {
    const { importer } = metaOf(file);
    if (typeof importer === 'string' && importer !== '' && importer !== ANY_FILE) return importer;

    const extension = extensionOf(file).slice(1).toLowerCase();
    if (extension === 'json') return importerOfJson(native.readText(file));
    if (extension === 'plist')
        return native.readText(file).includes('<key>frames</key>') ? 'sprite-atlas' : 'particle';
    for (const [name, extensions] of Object.entries(EXTENSIONS_OF_IMPORTER)) {
        if (extensions.split(' ').includes(extension)) return name;
    }
    return ANY_FILE;
}

function importerOfJson(text: string): string {
    const has = (key: string): boolean => text.includes(`"${key}"`);
    if (has('armature')) return 'dragonbones';
    if (has('SubTexture') && has('imagePath')) return 'dragonbones-atlas';
    if (has('skeleton') && has('bones')) return 'spine-data';
    return 'json';
}
