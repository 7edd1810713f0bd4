// Makes the objects for nodes that the simulation has loaded, and gives scripts their saved
// properties.

import { assetOf } from '../assets/library';
import {
    classNamed,
    type Constructor,
    isRegistered,
    registerClass,
    traitsOf,
} from '../core/classes';
import { guardedFrom } from '../core/guard';
import { ValueType } from '../math/index';
import {
    type ComponentRecord,
    native,
    type NodeRecord,
    type Saved,
    type SavedFields,
} from '../native';
import { withoutReports } from '../surface/importance';
import { Component } from './component';
import { Layers } from './layers';
import { adopt, hasItsObject, link, Node } from './node';
import { classOfFile, components, fileOfClass, id, nodes, restore } from './registry';
import { enterScene } from './scene';

/**
 * What to add to the ids in records. All copies of a prefab share the records of the first, so
 * nothing may change those.
 */
interface Shift {
    readonly node: number;
    readonly component: number;
}

function revive(saved: Saved, shift: Shift): unknown {
    if (typeof saved !== 'object' || saved === null) return saved;
    if (Array.isArray(saved)) return saved.map((item) => revive(item, shift));
    if ('node' in saved)
        return saved.node === null ? null : (nodes.get(saved.node + shift.node) ?? null);
    if ('component' in saved)
        return saved.component === null
            ? null
            : (components.get(saved.component + shift.component) ?? null);
    if ('asset' in saved) return assetOf(saved.asset);
    const type = classNamed(saved.type) as Constructor | undefined;
    const object = type ? new type() : {};
    fill(object, saved.fields, shift);
    return object;
}

function revived(fields: SavedFields, shift: Shift): object {
    const values: Record<string, unknown> = { ...fields };
    for (const name of Object.keys(fields)) {
        if (typeof fields[name] === 'object') values[name] = revive(fields[name], shift);
    }
    return values;
}

/** A game's class takes only what it declares today. Files keep what it declared once. */
function fill(object: object, fields: SavedFields, shift: Shift): void {
    if (restore in object)
        return (object[restore] as (fields: object) => void)(revived(fields, shift));
    if (!fileOfClass.has(object.constructor))
        return void Object.assign(object, revived(fields, shift));
    for (const [name, former] of traitsOf(object.constructor).saved) {
        const saved = Object.hasOwn(fields, former) ? fields[former] : fields[name];
        if (saved !== undefined) Reflect.set(object, name, revive(saved, shift));
    }
}

/** For an engine component that we don't have, so that its place in the list is kept. */
function placeholder(name: string): Constructor<Component> {
    const type = class extends Component {};
    registerClass(name, type);
    return type;
}

function construct(node: Node, record: ComponentRecord, shift: Shift): void {
    const { file, type = '' } = record;
    const wanted =
        file === undefined
            ? ((classNamed(type) as Constructor<Component>) ?? placeholder(type))
            : classOfFile.get(file);
    const make = (): void => wanted && adopt(node, new wanted(), record.id + shift.component);
    // A script that is switched off can still be found and called by others.
    if (file === undefined) make();
    else native.load(file, make);
}

export function nodesCreated(records: NodeRecord[], node: number, component: number): void {
    if (hasItsObject()) return;
    const shift = { node, component };
    // A prefab's root has no parent, and only a scene can be empty.
    if (records[0]?.parent === null) makeNodes(records, shift);
    else enterScene(() => makeNodes(records, shift));
}

function makeNodes(records: NodeRecord[], shift: Shift): void {
    for (const record of records) {
        const node = new Node(record.name, { [id]: record.id + shift.node });
        node.layer = (record as { layer?: number }).layer ?? Layers.Enum.UI_2D;
        node[link](record.parent === null ? null : (nodes.get(record.parent + shift.node) ?? null));
        for (const component of record.components) construct(node, component, shift);
    }
    for (const record of records) {
        for (const { id: number, fields } of record.components) {
            const component = components.get(number + shift.component);
            if (component)
                guardedFrom(0, () => withoutReports(() => fill(component, fields, shift)));
        }
    }
}

/** Copies a value. Nodes and components become their twins, if they have any; assets are shared. */
export function copyOf(value: unknown, twins: Map<object, unknown>): unknown {
    if (typeof value !== 'object' || value === null) return value;
    if (twins.has(value)) return twins.get(value);
    if (value instanceof ValueType) return value.clone();
    const isPlain =
        Array.isArray(value) || value.constructor === Object || value.constructor === undefined;
    if (!isPlain && ('isValid' in value || !isRegistered(value.constructor))) return value;
    const copy = new ((value.constructor ?? Object) as Constructor)();
    twins.set(value, copy);
    for (const [name, each] of Object.entries(value)) Reflect.set(copy, name, copyOf(each, twins));
    return copy;
}
