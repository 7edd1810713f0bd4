// The probe: a script that watches a running Creator game for Contact Lens.
//
// Contact Lens joins these files into one script, so no two may declare the same name, and their
// imports may not go round in a circle. Start with `session.ts`.

import { watchConsole } from './console';
import { Creator2, type Names2 } from './creator2';
import { Creator3, type Names3 } from './creator3';
import type { Game } from './game';
import { fail, probe, safely } from './guard';
import { Link } from './link';
import { watchPrefabs } from './origins';
import { Session } from './session';
import { awaitWasmModule, stopAwaitingWasmModule } from './wasm-module';
import { LONGEST_TEXT, type Options, type Steering } from './wire';

const LOOK_MILLISECONDS = 100;
const SECRET_NAME = 'contact-lens';

interface Globals {
    cc?: { ENGINE_VERSION?: string };
    System?: { import(name: string): Promise<Names3> };
    CC_DEBUG?: boolean;
    CC_PREVIEW?: boolean;
    CC_EDITOR?: boolean;
    __contactLens?: boolean;
}

const globals = globalThis as Globals;

export function start(options: Options): void {
    const isForDebugging = (globals.CC_DEBUG || globals.CC_PREVIEW) && !globals.CC_EDITOR;
    if (globals.__contactLens || (options.is_plugin && !isForDebugging)) return;
    globals.__contactLens = true;
    safely(() => attach(options));
}

function attach(options: Options): void {
    let session: Session | null = null;
    let link: Link | null = null;
    let steering: Steering | null = null;
    let isLost = false;
    const connect = (): Link => {
        // A mini-game's workers are of another kind.
        link ??= new Link(addressOf(options), !options.is_plugin, {
            reopened() {
                isLost = false;
                session?.startRecording();
            },
            lost() {
                isLost = true;
                session?.letGo();
            },
            steered(next) {
                steering = next;
                session?.steer(next);
            },
        });
        return link;
    };
    probe.onFault = (error) => {
        session?.letGo();
        const text = error instanceof Error ? error.message : String(error);
        connect().send({ Fault: text.slice(0, LONGEST_TEXT) });
    };
    if (!options.is_plugin) hideSecret();
    // A frame inside the page may be the game, or an advert that must not take its place.
    if (options.is_plugin || window.top === window) connect();

    awaitWasmModule();
    watchConsole(() => session?.endAbandonedFrame());
    whenEngineLoads((game) => {
        watchPrefabs(game.cc);
        game.cc.director.on('director_before_scene_launch', stopAwaitingWasmModule);
        session = new Session(game, connect());
        if (!isLost) session.startRecording();
        if (steering && !isLost) session.steer(steering);
    });
    globalThis.document?.addEventListener?.('visibilitychange', () =>
        safely(() => link?.send({ Hidden: document.hidden })),
    );
}

/** A game may pass its address on to a server. The cookie lets the page in from now on. */
function hideSecret(): void {
    const address = new URL(location.href);
    if (!address.searchParams.has(SECRET_NAME)) return;
    address.searchParams.delete(SECRET_NAME);
    history.replaceState(history.state, '', address.href);
}

function addressOf({ socket, is_plugin }: Options): string {
    return is_plugin ? socket : `ws://${location.host}${socket}`;
}

/** Before the engine has started its first scene, unless it has done so already. */
function whenEngineLoads(use: (game: Game) => void): void {
    let isFound = false;
    const look = (): void => {
        const version = globals.cc?.ENGINE_VERSION;
        if (isFound || !version) return;
        isFound = true;
        clearInterval(timer);
        if (/^[12]\./.test(version)) {
            use(new Creator2(globals.cc as Names2));
            return;
        }
        // On 3.x the global `cc` has no physics in it.
        if (!globals.System) throw new Error('this page has no System to import cc with');
        globals.System.import('cc').then((cc) => safely(() => use(new Creator3(cc))), fail);
    };
    // Something else may have made a `cc` for the engine to fill in, and then no setter fires.
    const timer = setInterval(() => safely(look), LOOK_MILLISECONDS);
    if ('cc' in globals) {
        look();
        return;
    }
    Object.defineProperty(globals, 'cc', {
        configurable: true,
        set(value: unknown): void {
            const plain = { value, configurable: true, enumerable: true, writable: true };
            Object.defineProperty(globals, 'cc', plain);
            void Promise.resolve().then(() => safely(look));
        },
    });
}
