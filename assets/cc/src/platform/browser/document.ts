// The page around the game: a tree of elements that hold their values, and are never drawn.

import { harmless, notShown, notSimulated, withStandIns } from '../../core/missing';
import { native } from '../../native';
import { later } from '../clock';
import { Event, EventTarget } from './events';
import { forwardKeys, location, reportPointerListener } from './window';

export class Node extends EventTarget {
    parentNode: Node | null = null;
    readonly childNodes: Node[] = [];
    textContent = '';

    get children(): Node[] {
        return this.childNodes;
    }
    get firstChild(): Node | null {
        return this.childNodes[0] ?? null;
    }
    get parentElement(): Node | null {
        return this.parentNode;
    }

    appendChild(child: Node): Node {
        child.remove();
        child.parentNode = this;
        this.childNodes.push(child);
        // Nothing can be fetched, so a script that is added fails to load.
        if (child instanceof HTMLScriptElement && child.src) {
            notSimulated(`<script src="${child.src}">`);
            later(() => child.dispatchEvent(new Event('error')));
        }
        return child;
    }
    insertBefore(child: Node): Node {
        return this.appendChild(child);
    }
    removeChild(child: Node): Node {
        if (child.parentNode === this) child.remove();
        return child;
    }
    remove(): void {
        this.parentNode?.childNodes.splice(this.parentNode.childNodes.indexOf(this), 1);
        this.parentNode = null;
    }
    contains(other: Node | null): boolean {
        return other === this || this.childNodes.some((child) => child.contains(other));
    }

    /** Only `#id` and a tag's name can be found. */
    querySelectorAll(selector: string): Node[] {
        const found: Node[] = [];
        for (const child of this.childNodes) {
            const { id, tagName } = child as Element;
            if (selector === `#${id}` || selector.toUpperCase() === tagName) found.push(child);
            found.push(...child.querySelectorAll(selector));
        }
        return found;
    }
    querySelector(selector: string): Node | null {
        return this.querySelectorAll(selector)[0] ?? null;
    }
    getElementsByTagName(tag: string): Node[] {
        return this.querySelectorAll(tag);
    }

    override addEventListener(...args: Parameters<EventTarget['addEventListener']>): void {
        reportPointerListener(args[0]);
        super.addEventListener(...args);
    }
}

export class Element extends Node {
    id = '';
    className = '';
    innerHTML = '';
    innerText = '';
    value = '';
    src = '';
    width = 0;
    height = 0;
    readonly style = withStandIns({ cursor: '', display: '' }, 'style', notShown);
    readonly dataset = {};
    #attributes = new Map<string, string>();

    constructor(readonly tagName = '') {
        super();
    }

    get clientWidth(): number {
        return this.width;
    }
    get clientHeight(): number {
        return this.height;
    }
    setAttribute(name: string, value: unknown): void {
        this.#attributes.set(name, String(value));
        if (name === 'id' || name === 'src') this[name] = String(value);
    }
    getAttribute(name: string): string | null {
        return this.#attributes.get(name) ?? null;
    }
    getBoundingClientRect(): object {
        const { width, height } = this;
        return { x: 0, y: 0, left: 0, top: 0, right: width, bottom: height, width, height };
    }
}

export class HTMLElement extends Element {}
export class HTMLDivElement extends HTMLElement {}
export class HTMLInputElement extends HTMLElement {}
export class HTMLTextAreaElement extends HTMLElement {}
export class HTMLVideoElement extends HTMLElement {}
export class HTMLAudioElement extends HTMLElement {}
export class HTMLScriptElement extends HTMLElement {}
export class HTMLIFrameElement extends HTMLElement {}
export class HTMLAnchorElement extends HTMLElement {}

export class HTMLCanvasElement extends HTMLElement {
    getContext(): unknown {
        notShown('canvas.getContext');
        return harmless('canvas.getContext');
    }
}

export class HTMLImageElement extends HTMLElement {
    constructor() {
        super('IMG');
        let source = '';
        // A picture that is in its own address loads, with no content. Any other is out of reach.
        const load = (url: string): void => {
            source = String(url);
            notShown('Image.src');
            const outcome = /^(data|blob):/.test(source) ? 'load' : 'error';
            later(() => this.dispatchEvent(new Event(outcome)));
        };
        Object.defineProperty(this, 'src', { get: () => source, set: load });
    }
}

export { HTMLImageElement as Image };

const CLASS_OF_TAG: Partial<Record<string, new (tag: string) => HTMLElement>> = {
    A: HTMLAnchorElement,
    AUDIO: HTMLAudioElement,
    CANVAS: HTMLCanvasElement,
    DIV: HTMLDivElement,
    IFRAME: HTMLIFrameElement,
    IMG: HTMLImageElement,
    INPUT: HTMLInputElement,
    SCRIPT: HTMLScriptElement,
    TEXTAREA: HTMLTextAreaElement,
    VIDEO: HTMLVideoElement,
};

function makeElement(tag: string): HTMLElement {
    const name = String(tag).toUpperCase();
    return new (CLASS_OF_TAG[name] ?? HTMLElement)(name);
}

function addToPage(parent: Node, tag: string, id = ''): HTMLElement {
    const [width, height] = native.settings().screen;
    return parent.appendChild(
        Object.assign(makeElement(tag), { id, width, height }),
    ) as HTMLElement;
}

export class Document extends Node {
    readonly documentElement = addToPage(this, 'html');
    readonly head = addToPage(this.documentElement, 'head');
    readonly body = addToPage(this.documentElement, 'body');
    readonly location = location;
    readonly readyState = 'complete';
    readonly visibilityState = 'visible';
    readonly hidden = false;
    readonly referrer = '';
    readonly currentScript = null;
    readonly fullscreenElement = null;
    readonly pointerLockElement = null;
    title = '';
    cookie = '';

    createElement(tag: string): HTMLElement {
        notShown('document.createElement');
        return makeElement(tag);
    }

    /** A project's own page is not read, so an element that it may have is made up. */
    getElementById(id: string): Node | null {
        const found = this.querySelector(`#${id}`);
        if (found || !native.hasOwnPage()) return found;
        notShown('document.getElementById');
        return addToPage(this.body, 'div', id);
    }

    hasFocus(): boolean {
        return true;
    }
}

// The DOM is too large to list, so any other member is a stand-in.
const members = Object.getOwnPropertyDescriptors(EventTarget.prototype);
Object.setPrototypeOf(Node.prototype, withStandIns(Object.create(null, members), 'DOM', notShown));

export const document = new Document();

// An SDK's snippet puts its own script before the page's first.
addToPage(document.body, 'script');
addToPage(document.body, 'div', 'splash');
const frame = addToPage(document.body, 'div', 'GameDiv');
const container = addToPage(frame, 'div', 'Cocos3dGameContainer');
forwardKeys([addToPage(container, 'canvas', 'GameCanvas'), document.body, document]);
