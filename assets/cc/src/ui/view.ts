// The game's window. It has the project's design resolution, and one pixel to a point.

import { EventTarget } from '../core/events';
import { notSimulated } from '../core/missing';
import { type IVec2Like, Rect, Size, Vec2 } from '../math/index';
import { native } from '../native';
import { error } from '../platform/console';

export const RESOLUTION_CHANGED = 'design-resolution-changed';

let windowSize: Size | undefined;

export function screenSize(): Size {
    windowSize ??= new Size(...native.settings().screen);
    return windowSize.clone();
}

interface ContentStrategy {
    readonly strategy: number;
}

export class ResolutionPolicy {
    static readonly EXACT_FIT = 0;
    static readonly NO_BORDER = 1;
    static readonly SHOW_ALL = 2;
    static readonly FIXED_HEIGHT = 3;
    static readonly FIXED_WIDTH = 4;
    static readonly UNKNOWN = 5;
    static readonly ContainerStrategy = { EQUAL_TO_FRAME: {}, PROPORTION_TO_FRAME: {} };
    static readonly ContentStrategy = {
        EXACT_FIT: { strategy: this.EXACT_FIT },
        NO_BORDER: { strategy: this.NO_BORDER },
        SHOW_ALL: { strategy: this.SHOW_ALL },
        FIXED_HEIGHT: { strategy: this.FIXED_HEIGHT },
        FIXED_WIDTH: { strategy: this.FIXED_WIDTH },
    };

    name = 'ResolutionPolicy';
    #content: ContentStrategy;

    constructor(_container: unknown, content: ContentStrategy) {
        this.#content = content;
    }

    get canvasSize(): Size {
        return screenSize();
    }
    getContentStrategy(): ContentStrategy {
        return this.#content;
    }
    setContentStrategy(content: ContentStrategy): void {
        this.#content = content;
    }

    /** How content of the design size is scaled, and the part of the window that it takes. */
    apply(_view: View, design: Size): { scale: [number, number]; viewport: Rect } {
        const { width, height } = screenSize();
        const across = width / design.width;
        const up = height / design.height;
        const whole = new Rect(0, 0, width, height);
        const { strategy } = this.#content;
        if (strategy === ResolutionPolicy.EXACT_FIT)
            return { scale: [across, up], viewport: whole };
        if (strategy === ResolutionPolicy.FIXED_HEIGHT) return { scale: [up, up], viewport: whole };
        if (strategy === ResolutionPolicy.FIXED_WIDTH)
            return { scale: [across, across], viewport: whole };

        const scale =
            strategy === ResolutionPolicy.NO_BORDER ? Math.max(across, up) : Math.min(across, up);
        const [x, usedWidth] = centred(design.width * scale, width);
        const [y, usedHeight] = centred(design.height * scale, height);
        return { scale: [scale, scale], viewport: new Rect(x, y, usedWidth, usedHeight) };
    }
}

/** The engine leaves no border where the two together would be under two pixels. */
function centred(length: number, room: number): [start: number, length: number] {
    return Math.abs(room - length) < 2 ? [0, room] : [Math.round((room - length) / 2), length];
}

export class View extends EventTarget {
    static get instance(): View {
        return view;
    }

    #design: Size | undefined;
    #viewport: Rect | undefined;
    #scale = [1, 1];
    #policy = new ResolutionPolicy(null, ResolutionPolicy.ContentStrategy.FIXED_HEIGHT);

    get _designResolutionSize(): Size {
        return (this.#design ??= screenSize());
    }
    getDesignResolutionSize(): Size {
        return this._designResolutionSize.clone();
    }
    getViewportRect(): Rect {
        return (this.#viewport ??= new Rect(0, 0, screenSize().width, screenSize().height));
    }
    getVisibleSizeInPixel(): Size {
        const { width, height } = this.getViewportRect();
        return new Size(width, height);
    }
    getVisibleSize(): Size {
        const { width, height } = this.getViewportRect();
        return new Size(width / this.getScaleX(), height / this.getScaleY());
    }
    getVisibleOrigin(): Vec2 {
        return new Vec2();
    }
    getVisibleOriginInPixel(): Vec2 {
        return new Vec2();
    }
    getCanvasSize(): Size {
        return screenSize();
    }
    getFrameSize(): Size {
        return screenSize();
    }
    getScaleX(): number {
        return this.#scale[0];
    }
    getScaleY(): number {
        return this.#scale[1];
    }
    getDevicePixelRatio(): number {
        return 1;
    }
    getResolutionPolicy(): ResolutionPolicy {
        return this.#policy;
    }

    setResolutionPolicy(policy: ResolutionPolicy | number): void {
        const { width, height } = this._designResolutionSize;
        this.setDesignResolutionSize(width, height, policy);
    }

    setDesignResolutionSize(
        width: number,
        height: number,
        policy: ResolutionPolicy | number,
    ): void {
        if (!(width > 0 && height > 0)) {
            error(`The design resolution must be above zero, and is ${width} x ${height}.`);
            return;
        }
        const named = Object.values(ResolutionPolicy.ContentStrategy).find(
            ({ strategy }) => strategy === policy,
        );
        if (named) this.#policy = new ResolutionPolicy(null, named);
        else if (policy instanceof ResolutionPolicy) this.#policy = policy;
        this.#design = new Size(width, height);
        const { scale, viewport } = this.#policy.apply(this, this.#design);
        this.#scale = scale;
        this.#viewport = viewport;
        this.emit(RESOLUTION_CHANGED);
    }

    setRealPixelResolution(width: number, height: number, policy: ResolutionPolicy | number): void {
        this.setDesignResolutionSize(width, height, policy);
    }

    convertToLocationInView(
        x: number,
        y: number,
        canvas: { left: number; top: number; height: number },
        out = new Vec2(),
    ): Vec2 {
        return out.set(x - canvas.left, canvas.top + canvas.height - y);
    }

    /** From the window's pixels to the design resolution's. */
    _convertToUISpace<Point extends IVec2Like>(point: Point): Point {
        const viewport = this.getViewportRect();
        point.x = (point.x - viewport.x) / this.getScaleX();
        point.y = (point.y - viewport.y) / this.getScaleY();
        return point;
    }

    // The window never changes its size and never turns, so these have nothing to do.
    setResizeCallback(): void {}
    resizeWithBrowserSize(): void {}
    setOrientation(): void {}
}

export const view = new View();

export class Screen extends EventTarget {
    readonly devicePixelRatio = 1;
    readonly supportsFullScreen = false;

    get windowSize(): Size {
        return screenSize();
    }
    set windowSize(size: Size) {
        if (!screenSize().equals(size)) notSimulated('screen.windowSize');
    }
    get resolution(): Size {
        return screenSize();
    }
    fullScreen(): boolean {
        return false;
    }
}

export const screen = new Screen();

function visiblePoint(shareAcross: number, shareUp: number): Vec2 {
    const { width, height } = view.getVisibleSize();
    return new Vec2(width * shareAcross, height * shareUp);
}

export const visibleRect = {
    get width(): number {
        return view.getVisibleSize().width;
    },
    get height(): number {
        return view.getVisibleSize().height;
    },
};

for (const [name, [across, up]] of Object.entries({
    bottomLeft: [0, 0],
    bottom: [0.5, 0],
    bottomRight: [1, 0],
    left: [0, 0.5],
    center: [0.5, 0.5],
    right: [1, 0.5],
    topLeft: [0, 1],
    top: [0.5, 1],
    topRight: [1, 1],
})) {
    Object.defineProperty(visibleRect, name, {
        get: () => visiblePoint(across, up),
        enumerable: true,
    });
}
