// The machine as a game sees it: a desktop browser, whose storage starts empty in every run.

import { classNamed, nameOf, registerClass } from '../core/classes';
import { withStandIns } from '../core/missing';
import { REPEAT_FOREVER } from '../core/scheduler';
import { oldKeyNames } from '../input/keys';
import { clamp, lerp, toDegree, toRadian } from '../math/index';

const stored = new Map<string, string>();

export const localStorage = {
    get length(): number {
        return stored.size;
    },
    key: (index: number): string | null => [...stored.keys()][index] ?? null,
    getItem: (key: string): string | null => stored.get(String(key)) ?? null,
    setItem: (key: string, value: unknown): void => void stored.set(String(key), String(value)),
    removeItem: (key: string): void => void stored.delete(String(key)),
    clear: (): void => stored.clear(),
};

/** An enum whose every member is its own name. */
const named = new Proxy({}, { get: (_, name) => name }) as Record<string, string>;

export const sys = withStandIns(
    {
        localStorage,
        isNative: false,
        isBrowser: true,
        isMobile: false,
        platform: 'DESKTOP_BROWSER',
        os: 'WINDOWS',
        language: 'en',
        languageCode: 'en',
        Platform: named,
        OS: named,
        Feature: named,
        Language: { ENGLISH: 'en', CHINESE: 'zh' },
        hasFeature: (feature: string): boolean => /^EVENT_(KEYBOARD|MOUSE|TOUCH)$/.test(feature),
        now: (): number => Date.now(),
        openURL: (): void => {},
        garbageCollect: (): void => {},
    },
    'sys',
);

export const macro = {
    REPEAT_FOREVER,
    RAD: Math.PI / 180,
    DEG: 180 / Math.PI,
    FLT_EPSILON: 1.192092896e-7,
    KEY: oldKeyNames,
};
export const misc = { clampf: clamp, lerp, degreesToRadians: toRadian, radiansToDegrees: toDegree };

export const js = withStandIns(
    {
        getClassName: nameOf,
        getClassByName: classNamed,
        setClassName: registerClass,
        isNumber: (value: unknown): boolean => typeof value === 'number',
        isString: (value: unknown): boolean => typeof value === 'string',
        createMap: (): object => Object.create(null),
        mixin: Object.assign,
    },
    'js',
);

export const Layers = {
    Enum: { NONE: 0, UI_3D: 1 << 23, UI_2D: 1 << 25, DEFAULT: 1 << 30, ALL: 0xffffffff },
    nameToLayer: (name: string): number => (name === 'UI_2D' ? 25 : 30),
};
