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

export function revive(saved: Saved): unknown {
    if (typeof saved !== 'object' || saved === null) return saved;
    if (Array.isArray(saved)) return saved.map(revive);
    if ('node' in saved) return nodes.get(saved.node) ?? null;
    if ('component' in saved) return components.get(saved.component) ?? null;
    if ('asset' in saved) return assetOf(saved.asset);
    const type = classNamed(saved.type) as Constructor | undefined;
    const object = type ? new type() : {};
    fill(object, saved.fields);
    return object;
}

/** A game's class takes only what it declares today. Files keep what it declared once. */
export function fill(object: object, fields: SavedFields): void {
    const revived = (): object =>
        Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, revive(value)]));
    if (restore in object) return (object[restore] as (fields: object) => void)(revived());
    if (!fileOfClass.has(object.constructor)) return void Object.assign(object, revived());
    for (const [name, former] of traitsOf(object.constructor).saved) {
        const saved = Object.hasOwn(fields, former) ? fields[former] : fields[name];
        if (saved !== undefined) Reflect.set(object, name, revive(saved));
    }
}

/** For an engine component that we don't have, so that its place in the list is kept. */
function placeholder(name: string): Constructor<Component> {
    const type = class extends Component {};
    registerClass(name, type);
    return type;
}

function construct(node: Node, record: ComponentRecord): void {
    const { file, type = '' } = record;
    const wanted =
        file === undefined
            ? ((classNamed(type) as Constructor<Component>) ?? placeholder(type))
            : classOfFile.get(file);
    const make = (): void => wanted && adopt(node, new wanted(), record.id);
    // A script that is switched off can still be found and called by others.
    if (file === undefined) make();
    else native.load(file, make);
}

export function nodesCreated(records: NodeRecord[]): void {
    if (hasItsObject()) return;
    // A prefab's root has no parent, and only a scene can be empty.
    if (records[0]?.parent === null) makeNodes(records);
    else enterScene(() => makeNodes(records));
}

function makeNodes(records: NodeRecord[]): void {
    for (const record of records) {
        const node = new Node(record.name, { [id]: record.id });
        node.layer = (record as { layer?: number }).layer ?? Layers.Enum.UI_2D;
        node[link](record.parent === null ? null : (nodes.get(record.parent) ?? null));
        for (const component of record.components) construct(node, component);
    }
    for (const record of records.flatMap((node) => node.components)) {
        const component = components.get(record.id);
        if (component) guardedFrom(0, () => withoutReports(() => fill(component, record.fields)));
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
