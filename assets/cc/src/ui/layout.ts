// Layout, which puts a node's children in a row, a column or a grid.

import { traitsOf } from '../core/classes';
import { Size } from '../math/index';
import { later } from '../platform/clock';
import { NodeEventType } from '../scene/event';
import type { Node } from '../scene/node';
import {
    type Axis,
    type Break,
    extentOf,
    gapsOf,
    linesOf,
    signOf,
    startOf,
    thicknessesOf,
    whenFull,
} from './arrangement';
import { counted, Inert, runsAfterScripts, watch } from './inert';
import { refreshAt, Stage } from './refresh';
import { transformOf, UITransform } from './transform';
import { Widget } from './widget';

const Type = counted('NONE HORIZONTAL VERTICAL GRID');
const ResizeMode = counted('NONE CONTAINER CHILDREN');
const AxisDirection = counted('HORIZONTAL VERTICAL');
const VerticalDirection = counted('BOTTOM_TO_TOP TOP_TO_BOTTOM');
const HorizontalDirection = counted('LEFT_TO_RIGHT RIGHT_TO_LEFT');
const Constraint = counted('NONE FIXED_ROW FIXED_COL');

/** For a container that has no size when it is enabled. */
const FALLBACK_SIZE = new Size(300, 200);

const { SIZE_CHANGED, ANCHOR_CHANGED, CHILD_ADDED, CHILD_REMOVED } = NodeEventType;
const OWN_CHANGES = [SIZE_CHANGED, ANCHOR_CHANGED, NodeEventType.CHILDREN_ORDER_CHANGED];
/** A child that only moves or is scaled stays as it is until something else changes. */
const CHILD_CHANGES = [SIZE_CHANGED, ANCHOR_CHANGED, NodeEventType.ACTIVE_IN_HIERARCHY_CHANGED];

const enabled = new Set<Layout>();

export class Layout extends Inert {
    static readonly Type = Type;
    static readonly ResizeMode = ResizeMode;
    static readonly AxisDirection = AxisDirection;
    static readonly VerticalDirection = VerticalDirection;
    static readonly HorizontalDirection = HorizontalDirection;
    static readonly Constraint = Constraint;

    declare type: number;
    declare cellSize: Size;
    declare startAxis: number;
    declare paddingLeft: number;
    declare paddingRight: number;
    declare paddingTop: number;
    declare paddingBottom: number;
    declare spacingX: number;
    declare spacingY: number;
    declare verticalDirection: number;
    declare horizontalDirection: number;
    declare affectedByScale: boolean;
    _type = Type.NONE;
    _resizeMode = ResizeMode.NONE;
    _cellSize = new Size(40, 40);
    _startAxis = AxisDirection.HORIZONTAL;
    _paddingLeft = 0;
    _paddingRight = 0;
    _paddingTop = 0;
    _paddingBottom = 0;
    _spacingX = 0;
    _spacingY = 0;
    _verticalDirection = VerticalDirection.TOP_TO_BOTTOM;
    _horizontalDirection = HorizontalDirection.LEFT_TO_RIGHT;
    _constraint = Constraint.NONE;
    _constraintNum = 2;
    _affectedByScale = false;
    _isAlign = false;
    #isDirty = true;

    // The engine ignores each of these where the editor would hide it.
    get resizeMode(): number {
        return this._resizeMode;
    }
    set resizeMode(mode: number) {
        if (this._type !== Type.NONE) this._resizeMode = mode;
        this._doLayoutDirty();
    }
    get constraint(): number {
        return this._constraint;
    }
    set constraint(constraint: number) {
        if (this._type !== Type.NONE) this._constraint = constraint;
        this._doLayoutDirty();
    }
    get constraintNum(): number {
        return this._constraintNum;
    }
    set constraintNum(count: number) {
        if (this._constraint !== Constraint.NONE) this._constraintNum = count;
        this._doLayoutDirty();
    }
    get alignHorizontal(): boolean {
        return this._isAlign;
    }
    set alignHorizontal(isAligned: boolean) {
        if (this._type === Type.HORIZONTAL) this._isAlign = isAligned;
        this._doLayoutDirty();
    }
    get alignVertical(): boolean {
        return this._isAlign;
    }
    set alignVertical(isAligned: boolean) {
        if (this._type === Type.VERTICAL) this._isAlign = isAligned;
        this._doLayoutDirty();
    }

    get padding(): number {
        return this._paddingLeft;
    }
    set padding(pixels: number) {
        this.paddingLeft = this.paddingRight = this.paddingTop = this.paddingBottom = pixels;
    }

    updateLayout(force = false): void {
        if (!this.#isDirty && !force) return;
        const children = this.node.children
            .filter((child) => child.activeInHierarchy)
            .flatMap((child) => child.getComponent(UITransform) ?? []);
        const [x, y] = this.#axes();
        if (this._type === Type.HORIZONTAL) this.#arrangeLine(children, x, y);
        if (this._type === Type.VERTICAL) this.#arrangeLine(children, y, x);
        if (this._type === Type.GRID) {
            if (this._startAxis === AxisDirection.HORIZONTAL) this.#arrangeGrid(children, x, y);
            else this.#arrangeGrid(children, y, x);
        }
        this.#isDirty = false;
    }

    _doLayoutDirty(): void {
        this.#isDirty = true;
    }

    protected override savedNames(): Record<string, string> {
        return { _layoutType: 'type' };
    }

    protected override onEnable(): void {
        enabled.add(this);
        for (const event of OWN_CHANGES) this.node.on(event, this._doLayoutDirty, this);
        this.node.on(CHILD_ADDED, this.#watchChild, this);
        this.node.on(CHILD_REMOVED, this.#forgetChild, this);
        for (const child of this.node.children) this.#watchChild(child);
        const transform = transformOf(this.node);
        if (transform.contentSize.equals(Size.ZERO)) transform.setContentSize(FALLBACK_SIZE);
        this._doLayoutDirty();
    }

    protected override onDisable(): void {
        enabled.delete(this);
        for (const node of [this.node, ...this.node.children]) node.targetOff(this);
    }

    #watchChild(child: Node): void {
        for (const event of CHILD_CHANGES) child.on(event, this._doLayoutDirty, this);
        this._doLayoutDirty();
        // The simulation aligns a new Widget after this frame's layout, which must have the last word.
        if (child.getComponent(Widget)) later(() => later(() => this._doLayoutDirty()));
    }

    #forgetChild(child: Node): void {
        child.targetOff(this);
        this._doLayoutDirty();
    }

    #axes(): [Axis, Axis] {
        const { anchorPoint } = transformOf(this.node);
        const axis = (name: 'x' | 'y', isReversed: boolean, low: number, high: number): Axis => ({
            name,
            length: name === 'x' ? 'width' : 'height',
            isReversed,
            startPadding: isReversed ? high : low,
            endPadding: isReversed ? low : high,
            spacing: name === 'x' ? this._spacingX : this._spacingY,
            anchor: anchorPoint[name],
            scaleOf: (child) => (this._affectedByScale ? Math.abs(child.node.scale[name]) : 1),
        });
        const isLeftward = this._horizontalDirection === HorizontalDirection.RIGHT_TO_LEFT;
        const isDownward = this._verticalDirection === VerticalDirection.TOP_TO_BOTTOM;
        return [
            axis('x', isLeftward, this._paddingLeft, this._paddingRight),
            axis('y', isDownward, this._paddingBottom, this._paddingTop),
        ];
    }

    #arrangeLine(children: UITransform[], along: Axis, across: Axis): void {
        const container = transformOf(this.node);
        const gaps = gapsOf(along, children.length);
        let length = container[along.length];
        if (this._resizeMode === ResizeMode.CONTAINER)
            length = children.reduce((sum, child) => sum + extentOf(along, child), gaps);
        if (this._resizeMode === ResizeMode.CHILDREN) {
            for (const child of children) resize(child, along, (length - gaps) / children.length);
        }
        for (const { child, at } of linesOf(along, length, children)[0]) {
            const aside = this._isAlign ? 0 : child.node.position[across.name];
            place(child.node, along, at, aside);
        }
        container[along.length] = length;
    }

    #arrangeGrid(children: UITransform[], along: Axis, across: Axis): void {
        const container = transformOf(this.node);
        if (this._resizeMode === ResizeMode.CHILDREN) {
            for (const child of children) {
                for (const axis of [along, across])
                    resize(child, axis, this._cellSize[axis.length]);
            }
        }
        const length = container[along.length];
        const breaks = this.#constrained(children.length, along) ?? whenFull(along, length);
        const lines = linesOf(along, length, children, breaks);
        const thicknesses = thicknessesOf(lines, across);
        let breadth = container[across.length];
        if (this._resizeMode === ResizeMode.CONTAINER)
            breadth = thicknesses.reduce((sum, each) => sum + each, gapsOf(across, lines.length));

        let edge = startOf(across, breadth);
        for (const [index, line] of lines.entries()) {
            for (const { child, at } of line) {
                // The engine counts from the child's top or right, whichever way the lines go.
                const toAnchor = (1 - child.anchorPoint[across.name]) * extentOf(across, child);
                place(child.node, along, at, edge + signOf(across) * toAnchor);
            }
            edge += signOf(across) * (thicknesses[index] + across.spacing);
        }
        container[across.length] = breadth;
    }

    /** Undefined unless the number of rows or columns is fixed. */
    #constrained(count: number, along: Axis): Break | undefined {
        if (this._constraint === Constraint.NONE || this._constraintNum <= 0) return undefined;
        const fixesLines = (this._constraint === Constraint.FIXED_ROW) === (along.name === 'x');
        const perLine = fixesLines ? Math.ceil(count / this._constraintNum) : this._constraintNum;
        return (_, index) => index > 0 && index % perLine === 0;
    }
}

function resize(child: UITransform, axis: Axis, extent: number): void {
    child[axis.length] = extent / axis.scaleOf(child);
}

function place(node: Node, along: Axis, at: number, aside: number): void {
    const [x, y] = along.name === 'x' ? [at, aside] : [aside, at];
    if (node.position.x !== x || node.position.y !== y) node.setPosition(x, y);
}

watch(
    Layout,
    [
        'type',
        'cellSize',
        'startAxis',
        'paddingLeft',
        'paddingRight',
        'paddingTop',
        'paddingBottom',
        'spacingX',
        'spacingY',
        'verticalDirection',
        'horizontalDirection',
        'affectedByScale',
    ],
    (layout) => layout._doLayoutDirty(),
);
traitsOf(Layout).requires = [UITransform];
runsAfterScripts(Layout);

refreshAt(Stage.LAYOUTS, {
    waiting: enabled,
    run() {
        for (const layout of enabled) layout.updateLayout();
    },
});
