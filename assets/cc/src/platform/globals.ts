// The globals of a desktop browser. Most are in `browser/`, whose files load when first used.

import { transpilerHelpers } from '../core/decorators';
import { watchBinding } from '../core/guard';
import { notShown, notSimulated, standIn } from '../core/missing';
import * as env from '../env';
import type { Played } from '../input/input';
import type { Loader } from '../loader';
import { native } from '../native';
import { defineLazily } from '../surface/members';
import { clockGlobals, steadyDates } from './clock';
import { console } from './console';
import { cclegacy, showInLegacy } from './legacy';
import { localStorage, sessionStorage, Storage } from './storage';

/** The names that each file of `browser/` exports as globals. */
const NAMES_IN_FILE = {
    text: 'TextEncoder TextDecoder Blob File FileReader',
    url: 'URL URLSearchParams',
    intl: 'Intl',
    data: 'structuredClone crypto',
    events: `EventTarget Event CustomEvent UIEvent KeyboardEvent MouseEvent PointerEvent WheelEvent
        TouchEvent MessageEvent ErrorEvent CloseEvent ProgressEvent AbortController AbortSignal`,
    document: `document Document Node Element HTMLElement HTMLCanvasElement HTMLImageElement Image
        HTMLDivElement HTMLInputElement HTMLTextAreaElement HTMLVideoElement HTMLAudioElement
        HTMLScriptElement HTMLIFrameElement HTMLAnchorElement`,
    window: `addEventListener removeEventListener dispatchEvent navigator location history screen
        matchMedia getComputedStyle confirm prompt`,
    network: 'fetch XMLHttpRequest WebSocket Headers Request Response FormData',
};

// A script that forgets to import its own or the engine's class of such a name gets the browser's,
// and so loads with no error.
const EASILY_LEFT_UNIMPORTED = `Animation AnimationEvent Attr Cache Comment Gamepad History Keyboard
    Location Lock Navigator Option Plugin Range Report Scheduler Screen Selection Text Touch Window`;

// Workers, WebAssembly, indexedDB, MessageChannel and MutationObserver are left undefined. Packages
// test for them and do without, where a stand-in would leave them waiting for ever.
const NOT_SHOWN = `Audio AudioContext AudioBuffer ImageData ImageBitmap createImageBitmap Path2D
    OffscreenCanvas CanvasRenderingContext2D WebGLRenderingContext WebGL2RenderingContext FontFace
    ResizeObserver IntersectionObserver Notification speechSynthesis SpeechSynthesisUtterance open
    close focus blur scrollTo ${EASILY_LEFT_UNIMPORTED}`;
const NOT_SIMULATED = 'DOMParser XMLSerializer BroadcastChannel EventSource RTCPeerConnection';

/** Those that hear the player's input besides the engine. */
export const inputListeners: ((played: Played) => void)[] = [];

const wordsOf = (text: string): string[] => text.split(/\s+/);

function addLazyGlobals(loader: Loader): void {
    for (const [file, names] of Object.entries(NAMES_IN_FILE)) {
        for (const name of wordsOf(names))
            defineLazily(
                globalThis,
                name,
                () => loader.run(`cc:platform/browser/${file}.ts`)[name],
            );
    }
    for (const name of wordsOf(NOT_SHOWN))
        defineLazily(globalThis, name, () => standIn(name, notShown));
    for (const name of wordsOf(NOT_SIMULATED))
        defineLazily(globalThis, name, () => standIn(name, notSimulated));
}

export function setUpGlobals(loader: Loader): void {
    showInLegacy(loader.run('cc:index.ts'));
    const [width, height] = native.settings().screen;
    Object.assign(globalThis, clockGlobals, {
        cc: cclegacy,
        console,
        babelHelpers: transpilerHelpers,
        localStorage,
        sessionStorage,
        Storage,
        window: globalThis,
        self: globalThis,
        top: globalThis,
        parent: globalThis,
        innerWidth: width,
        innerHeight: height,
        outerWidth: width,
        outerHeight: height,
        devicePixelRatio: 1,
        // A script that leaves out `this.` reads these.
        name: '',
        status: '',
        event: undefined,
        alert: console.log,
    });
    for (const [name, value] of Object.entries(env)) Reflect.set(globalThis, `CC_${name}`, value);
    addLazyGlobals(loader);
    Reflect.deleteProperty(globalThis, 'native');
    steadyDates();
    watchBinding();
}
