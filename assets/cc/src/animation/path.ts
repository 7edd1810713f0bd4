// The way from the animated node to a property: through children, components and fields.

import { type AbstractConstructor, nameOf } from '../core/classes';
import { Mat4 } from '../math/mat4';
import type { Node } from '../scene/node';

export type PathStep = string | number | { get(target: unknown): unknown };

export const isPropertyPath = (step: PathStep | undefined): step is string | number =>
    typeof step === 'string' || typeof step === 'number';
export const isCustomPath = (step: PathStep, type: AbstractConstructor): boolean =>
    step instanceof type;

export class HierarchyPath {
    constructor(public path = '') {}

    get(target: Partial<Node>): unknown {
        return target.getChildByPath?.(this.path) ?? null;
    }
}

export class ComponentPath {
    constructor(public component = '') {}

    get(target: Partial<Node>): unknown {
        return target.getComponent?.(this.component) ?? null;
    }
}

export class TrackPath {
    constructor(public _paths: PathStep[] = []) {}

    get length(): number {
        return this._paths.length;
    }

    toProperty(name: string): this {
        return this.toCustomized(name);
    }
    toElement(index: number): this {
        return this.toCustomized(index);
    }
    toHierarchy(path: string): this {
        return this.toCustomized(new HierarchyPath(path));
    }
    toComponent(type: AbstractConstructor | string): this {
        return this.toCustomized(new ComponentPath(typeof type === 'string' ? type : nameOf(type)));
    }

    toCustomized(step: PathStep): this {
        this._paths.push(step);
        return this;
    }

    append(...others: TrackPath[]): this {
        this._paths.push(...others.flatMap((other) => other._paths));
        return this;
    }

    isPropertyAt(index: number): boolean {
        return typeof this._paths[index] === 'string';
    }
    isElementAt(index: number): boolean {
        return typeof this._paths[index] === 'number';
    }
    isHierarchyAt(index: number): boolean {
        return this._paths[index] instanceof HierarchyPath;
    }
    isComponentAt(index: number): boolean {
        return this._paths[index] instanceof ComponentPath;
    }
    parsePropertyAt(index: number): string {
        return this._paths[index] as string;
    }
    parseElementAt(index: number): number {
        return this._paths[index] as number;
    }
    parseHierarchyAt(index: number): string {
        return (this._paths[index] as HierarchyPath).path;
    }
    parseComponentAt(index: number): string {
        return (this._paths[index] as ComponentPath).component;
    }
    slice(begin?: number, end?: number): TrackPath {
        return new TrackPath(this._paths.slice(begin, end));
    }

    /** Null if something on the way is missing. */
    trace(root: unknown, begin?: number, end?: number): unknown {
        let reached = root;
        for (const step of this._paths.slice(begin, end)) {
            reached = isPropertyPath(step) ? Reflect.get(Object(reached), step) : step.get(reached);
            if (reached === null || reached === undefined) return null;
        }
        return reached;
    }

    toString(): string {
        const names = this._paths.map((step) => {
            if (step instanceof HierarchyPath) return step.path;
            return step instanceof ComponentPath ? step.component : String(step);
        });
        return names.join('/');
    }
}

export function getPathFromRoot(target: Node | null, root: Node): string {
    const names: string[] = [];
    for (let node = target; node && node !== root; node = node.parent) names.unshift(node.name);
    return names.join('/');
}

export function getWorldTransformUntilRoot(target: Node, root: Node, out: Mat4): Mat4 {
    out.identity();
    for (let node: Node | null = target; node && node !== root; node = node.parent)
        Mat4.multiply(out, new Mat4().fromRTS(node.rotation, node.position, node.scale), out);
    return out;
}
