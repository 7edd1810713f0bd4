// The machine as a game sees it: a desktop browser on Windows. The table of the engine's names adds
// the enums, such as `sys.Platform`.

import type { Callback } from '../core/guard';
import { notShown, notSimulated } from '../core/missing';
import { isValid } from '../core/object';
import { REPEAT_FOREVER } from '../core/scheduler';
import { oldKeyNames } from '../input/keys';
import { clamp, lerp, Rect, Size, toDegree, toRadian } from '../math/index';
import { native } from '../native';
import { later } from './clock';
import { localStorage } from './storage';

const FEATURES = /^(EVENT_(KEYBOARD|MOUSE|TOUCH)|WEBP|IMAGE_BITMAP|WEB_VIEW|VIDEO_PLAYER)$/;
const NETWORK_TYPE_LAN = 1;

export const sys = {
    localStorage,
    isNative: false,
    isBrowser: true,
    isMobile: false,
    isLittleEndian: true,
    isXR: false,
    platform: 'DESKTOP_BROWSER',
    os: 'Windows',
    osVersion: '10.0',
    osMainVersion: 10,
    browserType: 'chrome',
    browserVersion: '131.0',
    language: 'en',
    languageCode: 'en-us',
    capabilities: {
        canvas: true,
        opengl: true,
        webp: true,
        imageBitmap: true,
        touches: false,
        mouse: true,
        keyboard: true,
        accelerometer: false,
    },
    get windowPixelResolution(): Size {
        return new Size(...native.settings().screen);
    },
    getSafeAreaRect: (): Rect => new Rect(0, 0, ...native.settings().screen),
    hasFeature: (feature: string): boolean => FEATURES.test(feature),
    getNetworkType: (): number => NETWORK_TYPE_LAN,
    getBatteryLevel: (): number => 1,
    isObjectValid: (value: unknown): boolean => isValid(value),
    now: (): number => Date.now(),
    openURL: (): void => notShown('sys.openURL'),
    garbageCollect(): void {},
};

export const macro = {
    REPEAT_FOREVER,
    RAD: Math.PI / 180,
    DEG: 180 / Math.PI,
    FLT_EPSILON: 1.192092896e-7,
    KEY: oldKeyNames,
    ORIENTATION_PORTRAIT: 1,
    ORIENTATION_PORTRAIT_UPSIDE_DOWN: 2,
    ORIENTATION_LANDSCAPE_LEFT: 4,
    ORIENTATION_LANDSCAPE_RIGHT: 8,
    ORIENTATION_LANDSCAPE: 12,
    ORIENTATION_AUTO: 13,
    TOUCH_TIMEOUT: 5000,
    ENABLE_MULTI_TOUCH: true,
    ENABLE_TILEDMAP_CULLING: true,
    ENABLE_TRANSPARENT_CANVAS: false,
    ENABLE_WEBGL_ANTIALIAS: true,
    ENABLE_WEBGL_HIGHP_STRUCT_VALUES: false,
    ENABLE_FLOAT_OUTPUT: false,
    CLEANUP_IMAGE_CACHE: false,
    MAX_LABEL_CANVAS_POOL_SIZE: 20,
    BATCHER2D_MEM_INCREMENT: 144,
    CUSTOM_PIPELINE_NAME: '',
};

export const misc = {
    clampf: (value: number, a: number, b: number): number =>
        clamp(value, Math.min(a, b), Math.max(a, b)),
    lerp,
    degreesToRadians: toRadian,
    radiansToDegrees: toDegree,
    callInNextTick(callback: Callback, ...args: unknown[]): void {
        if (callback) later(() => callback(...args));
    },
    /** A key's second value turns it into a list. */
    pushToMap(map: Record<string, unknown>, key: string, value: unknown, toFront = false): void {
        const known = [map[key] ?? []].flat();
        if (known.length === 0) map[key] = value;
        else map[key] = toFront ? [value, ...known] : [...known, value];
    },
};

/** The few that don't depend on a build. */
function projectSetting(key: string): unknown {
    switch (key) {
        case 'engine.debug':
            return true;
        case 'physics.collisionGroups':
            return Object.entries(native.settings().groups)
                .map(([name, bit]) => ({ name, index: Math.log2(bit >>> 0) }))
                .filter(({ index }) => index > 0);
        case 'physics.collisionMatrix': {
            const rows = Array.from({ length: 32 }, (_, index) =>
                native.world(`row ${2 ** index}`),
            );
            return { ...rows.flat() };
        }
        default:
            notSimulated(`settings.querySettings: ${key}`);
            return null;
    }
}

export class Settings {
    #values = new Map<string, unknown>();

    overrideSettings(category: string, name: string, value: unknown): void {
        this.#values.set(`${category}.${name}`, value);
    }

    querySettings(category: string, name: string): unknown {
        const key = `${category}.${name}`;
        return this.#values.has(key) ? this.#values.get(key) : projectSetting(key);
    }
}

export const settings = new Settings();
