// Widget and SafeArea. The simulation works out where a Widget puts its node, and aligns it at load
// even when no script runs. Here are its properties, and the events that aligning sends.

import { traitsOf } from '../core/classes';
import { Size } from '../math/index';
import { native } from '../native';
import { Component } from '../scene/component';
import { Director, director } from '../scene/director';
import { NodeEventType } from '../scene/event';
import { Node } from '../scene/node';
import { collectLent, id, nodes } from '../scene/registry';
import { counted, Inert, runsAfterScripts } from './inert';
import { refreshAt, Stage } from './refresh';
import { transformOf, UITransform } from './transform';
import { RESOLUTION_CHANGED, screenSize, view } from './view';

const AlignMode = counted('ONCE ALWAYS ON_WINDOW_RESIZE');

/** In the order of their bits in `alignFlags`. */
const SIDES = ['Top', 'VerticalCenter', 'Bottom', 'Left', 'HorizontalCenter', 'Right'];
const [TOP, MIDDLE, BOTTOM, LEFT, CENTER, RIGHT] = SIDES.keys();
/** For each side, how much of the window's growth lies beyond it. */
const SHARE_OF_GROWTH = [-1, 0.5, 0, 0, 0.5, -1];

/** The simulation's numbers for the unit of a margin. */
const Unit = { OFF: 0, PIXELS: 1, SHARE: 2 };

interface Margin {
    isOn: boolean;
    isAbsolute: boolean;
    amount: number;
}

const lengthOf = (side: number): 'width' | 'height' => (side < LEFT ? 'height' : 'width');

const enabled = new Set<Widget>();
const dirty = new Set<Widget>();

export class Widget extends Component {
    static readonly AlignMode = AlignMode;

    #margins: Margin[] | undefined;
    /** What to go back to when stretching ends. */
    readonly #unstretched = new Size();
    #hasAlignedOnce = false;

    get alignMode(): number {
        return this.#field('alignMode')[0];
    }
    set alignMode(mode: number) {
        if (mode !== this.alignMode) this.#setField('alignMode', [Number(mode)]);
        this.setDirty();
    }
    get target(): Node | null {
        return nodes.get(this.#field('target')[0]) ?? null;
    }
    set target(target: Node | null) {
        if (target === this.target) return;
        this.#setField('target', target ? [target[id]] : []);
        this.setDirty();
    }
    get alignFlags(): number {
        return this.#sides.reduce((flags, { isOn }, side) => flags | (Number(isOn) << side), 0);
    }
    set alignFlags(flags: number) {
        for (const [side, margin] of this.#sides.entries()) margin.isOn = (flags & (1 << side)) > 0;
        this.setDirty();
    }
    get isStretchWidth(): boolean {
        return this.#sides[LEFT].isOn && this.#sides[RIGHT].isOn;
    }
    get isStretchHeight(): boolean {
        return this.#sides[TOP].isOn && this.#sides[BOTTOM].isOn;
    }

    setDirty(): void {
        if (enabled.has(this)) dirty.add(this);
    }

    /** The Widgets above it align first. */
    updateAlignment(): void {
        const line: Node[] = [];
        for (let node: Node | null = this.node; Node.isNode(node); node = node.parent)
            line.unshift(node);
        for (const node of line) {
            const widget = node.getComponent(Widget);
            if (widget) widget.#align();
        }
    }

    protected override onEnable(): void {
        this.#hasAlignedOnce = false;
        enabled.add(this);
        this.setDirty();
        this.node.on(NodeEventType.ANCHOR_CHANGED, this.setDirty, this);
    }

    protected override onDisable(): void {
        enabled.delete(this);
        dirty.delete(this);
        this.node.off(NodeEventType.ANCHOR_CHANGED, this.setDirty, this);
    }

    #field(name: string): number[] {
        return this[id] === undefined ? [] : native.field(this[id], name);
    }
    #setField(name: string, values: number[]): void {
        if (this[id] !== undefined) native.setField(this[id], name, values);
    }

    get #sides(): Margin[] {
        if (this.#margins) return this.#margins;
        const saved = this.#field('margins');
        this.#margins = SIDES.map((_, side) => {
            const [unit = Unit.OFF, amount = 0] = saved.slice(2 * side);
            return { isOn: unit !== Unit.OFF, isAbsolute: unit !== Unit.SHARE, amount };
        });
        return this.#margins;
    }

    /** An edge and the centre of one axis switch each other off. */
    #switch(side: number, isOn: boolean): void {
        const sides = this.#sides;
        if (sides[side].isOn === isOn) return;
        const length = lengthOf(side);
        const [low, centre, high] = side < LEFT ? [BOTTOM, MIDDLE, TOP] : [LEFT, CENTER, RIGHT];
        const isStretched = (): boolean => sides[low].isOn && sides[high].isOn;
        if (isOn) {
            for (const other of side === centre ? [low, high] : [centre])
                this.#switch(other, false);
        } else if (isStretched() && this.#unstretched[length] > 0) {
            transformOf(this.node)[length] = this.#unstretched[length];
        }
        sides[side].isOn = isOn;
        if (isStretched()) this.#unstretched[length] = transformOf(this.node)[length];
    }

    /** A margin that is in use keeps its length. */
    #changeUnit(side: number, isAbsolute: boolean): void {
        const margin = this.#sides[side];
        if (margin.isAbsolute === isAbsolute) return;
        margin.isAbsolute = isAbsolute;
        if (!margin.isOn) return;
        const parent = this.node.parent?.getComponent(UITransform) ?? view.getVisibleSize();
        const whole = parent[lengthOf(side)];
        margin.amount = isAbsolute ? margin.amount * whole : margin.amount / whole;
    }

    /**
     * The simulation aligns to a window of the project's resolution. After a script has changed
     * what is visible, the margins that it is given make up the difference.
     */
    #marginsForSimulation(): number[] {
        const isToWindow = !(this.target ?? this.node.parent)?.getComponent(UITransform);
        const visible = view.getVisibleSize();
        const window = screenSize();
        const isResized = isToWindow && !visible.equals(window);
        return this.#sides.flatMap(({ isOn, isAbsolute, amount }, side) => {
            if (!isOn) return [Unit.OFF, 0];
            if (!isResized) return [isAbsolute ? Unit.PIXELS : Unit.SHARE, Number(amount)];
            const length = lengthOf(side);
            const pixels = isAbsolute ? Number(amount) : amount * visible[length];
            const growth = visible[length] - window[length];
            return [Unit.PIXELS, pixels + growth * SHARE_OF_GROWTH[side]];
        });
    }

    #align(): void {
        if (this.#hasAlignedOnce) return;
        this.#hasAlignedOnce = this.alignMode === AlignMode.ONCE;
        const margins = this.#marginsForSimulation();
        if (String(margins) !== String(this.#field('margins'))) this.#setField('margins', margins);
        collectLent();
        const [x, y, width, height] = this.#field('placement');
        if (x === undefined) return;
        this.getComponent(UITransform)?.setContentSize(width, height);
        const { position } = this.node;
        if (position.x !== x || position.y !== y) this.node.setPosition(x, y);
    }

    static {
        const define = <T>(
            name: string,
            get: (widget: Widget) => T,
            set: (widget: Widget, value: T) => void,
        ): void => {
            Object.defineProperty(this.prototype, name, {
                get(this: Widget) {
                    return get(this);
                },
                set(this: Widget, value: T) {
                    set(this, value);
                    this.setDirty();
                },
                configurable: true,
            });
        };
        // `instantiate` copies these in turn: a unit must come before its amount.
        const { saved } = traitsOf(this);
        for (const [side, name] of SIDES.entries()) {
            const amountName = name[0].toLowerCase() + name.slice(1);
            const marginOf = (widget: Widget): Margin => widget.#sides[side];
            const percent = (widget: Widget): number => (marginOf(widget).isAbsolute ? 1 : 100);
            define(
                `isAlign${name}`,
                (widget) => marginOf(widget).isOn,
                (widget, isOn) => widget.#switch(side, Boolean(isOn)),
            );
            define(
                `isAbsolute${name}`,
                (widget) => marginOf(widget).isAbsolute,
                (widget, isAbsolute) => widget.#changeUnit(side, Boolean(isAbsolute)),
            );
            define(
                amountName,
                (widget) => marginOf(widget).amount,
                (widget, amount) => (marginOf(widget).amount = amount),
            );
            define(
                `editor${name}`,
                (widget) => marginOf(widget).amount * percent(widget),
                (widget, amount) => (marginOf(widget).amount = amount / percent(widget)),
            );
            for (const each of [`isAbsolute${name}`, amountName]) saved.set(each, each);
        }
        for (const each of ['alignFlags', 'alignMode', 'target']) saved.set(each, each);

        const alignDirty = (): void => {
            const waiting = [...dirty].sort((a, b) => depthOf(a.node) - depthOf(b.node));
            for (const widget of waiting) {
                if (dirty.delete(widget)) widget.#align();
            }
        };
        refreshAt(Stage.WIDGETS, { waiting: dirty, run: alignDirty });
        director.on(Director.EVENT_AFTER_SCENE_LAUNCH, alignDirty);
    }
}

const depthOf = (node: Node): number => (node.parent ? depthOf(node.parent) + 1 : 0);

view.on(RESOLUTION_CHANGED, () => {
    for (const widget of enabled) widget.setDirty();
});

export const widgetManager = {
    AlignMode,
    updateAlignment: (node: Node): void => node.getComponent(Widget)?.updateAlignment(),
};

/** The window has no notch, so all of it is safe. */
export class SafeArea extends Inert {
    symmetric = true;

    updateArea(): void {
        const widget = this.getComponent(Widget);
        if (!widget) return;
        widget.updateAlignment();
        const before = this.node.getPosition();
        for (const side of ['Top', 'Bottom', 'Left', 'Right'])
            Object.assign(widget, { [`isAlign${side}`]: true, [side.toLowerCase()]: 0 });
        widget.updateAlignment();

        // The anchor goes back to where it was, so that the children stay in their places.
        const transform = transformOf(this.node);
        const shift = before.subtract(this.node.position);
        transform.setAnchorPoint(
            transform.anchorX + shift.x / transform.width,
            transform.anchorY + shift.y / transform.height,
        );
    }

    protected override onEnable(): void {
        this.updateArea();
    }
}

traitsOf(Widget).requires = [UITransform];
traitsOf(SafeArea).requires = [Widget];
runsAfterScripts(SafeArea);
