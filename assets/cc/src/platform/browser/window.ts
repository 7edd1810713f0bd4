// `window`'s own members, and the keys that the player presses, as the DOM tells of them.

import { notShown, notSimulated, standIn } from '../../core/missing';
import { KeyCode } from '../../input/keys';
import { native } from '../../native';
import { inputListeners } from '../globals';
import { EventTarget, KeyboardEvent } from './events';
import { URL } from './url';

const events = new EventTarget(globalThis);

export function reportPointerListener(type: string): void {
    if (/^(mouse(down|up|move)|pointer(down|up|move)|click|wheel)$/.test(type))
        notSimulated(`addEventListener('${type}')`);
}

export function addEventListener(...args: Parameters<EventTarget['addEventListener']>): void {
    reportPointerListener(args[0]);
    events.addEventListener(...args);
}

export const removeEventListener = events.removeEventListener.bind(events);
export const dispatchEvent = events.dispatchEvent.bind(events);

/** What hears a key, from the inside out. */
let keyTargets = [events];
const heldKeys = new Set<number>();

export function forwardKeys(elements: EventTarget[]): void {
    keyTargets = [...elements, events];
}

/** `key` and `code`, where they don't follow from the engine's name for the key. */
const DOM_NAMES: Partial<Record<string, [key: string, code: string]>> = {
    SPACE: [' ', 'Space'],
    SHIFT_LEFT: ['Shift', 'ShiftLeft'],
    CTRL_LEFT: ['Control', 'ControlLeft'],
    ALT_LEFT: ['Alt', 'AltLeft'],
};

function domNamesOf(keyCode: number): [key: string, code: string] {
    const name = Object.keys(KeyCode).find((each) => Reflect.get(KeyCode, each) === keyCode) ?? '';
    const words = name.toLowerCase().split('_');
    const code = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join('');
    const isCharacter = words[0] === 'key' || words[0] === 'digit';
    return DOM_NAMES[name] ?? [isCharacter ? words[1] : code, code];
}

function sendKey(type: string, keyCode: number, repeat: boolean): void {
    const [key, code] = domNamesOf(keyCode);
    const fields = { key, code, keyCode, which: keyCode, repeat, bubbles: true };
    const event = new KeyboardEvent(type, fields);
    for (const target of keyTargets) {
        if (!event.cancelBubble) target.dispatchEvent(event);
    }
}

inputListeners.push((played) => {
    if ('KeyDown' in played) {
        sendKey('keydown', played.KeyDown, heldKeys.has(played.KeyDown));
        heldKeys.add(played.KeyDown);
    } else if ('KeyUp' in played) {
        heldKeys.delete(played.KeyUp);
        sendKey('keyup', played.KeyUp, false);
    }
});

const APP_VERSION =
    '5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0.0.0 Safari/537.36';

export const navigator = {
    userAgent: `Mozilla/${APP_VERSION}`,
    appVersion: APP_VERSION,
    appName: 'Netscape',
    product: 'Gecko',
    vendor: 'Google Inc.',
    platform: 'Win32',
    language: 'en-US',
    languages: ['en-US', 'en'],
    onLine: false,
    cookieEnabled: true,
    maxTouchPoints: 0,
    hardwareConcurrency: 4,
    clipboard: standIn('navigator.clipboard', notShown),
    geolocation: standIn('navigator.geolocation'),
    mediaDevices: standIn('navigator.mediaDevices'),
    getGamepads: (): null[] => [null, null, null, null],
    vibrate: (): boolean => false,
    sendBeacon: (): boolean => false,
};

/** That of the editor's preview. */
export const location = Object.assign(new URL('http://localhost:7456/'), {
    reload: (): void => notSimulated('location.reload'),
    assign: (): void => notSimulated('location.assign'),
    replace: (): void => notSimulated('location.replace'),
});

export const history = standIn('history', notShown);
export const getComputedStyle = standIn('getComputedStyle', notShown);

const [width, height] = native.settings().screen;

export const screen = {
    width,
    height,
    availWidth: width,
    availHeight: height,
    colorDepth: 24,
    orientation: standIn('screen.orientation', notShown),
};

export function matchMedia(media: string): object {
    notShown('matchMedia');
    return Object.assign(new EventTarget(), { media, matches: false, addListener() {} });
}

// Nobody is there to answer, so each is dismissed.

export function confirm(): boolean {
    notSimulated('confirm');
    return false;
}

export function prompt(): null {
    notSimulated('prompt');
    return null;
}
