// Nodes and components as reports. A component's settings are in the words of our own scenes.

import { type Body, type Collider, type Component, type Joint, pair } from './engine';
import { describeJoint } from './joints';
import type { Recorder } from './recorder';
import { type NodeReport, type TrackedComponent, type TrackedNode, nameOf } from './registry';
import { BODY_TYPES, LONGEST_NAME } from './wire';

/** A field such as `tag`, or a size that is changed in place, tells nobody. So each frame looks
 * afresh at so many components, in turn. */
const LOOKED_AT_EACH_FRAME = 8;
const MOST_CORNERS = 2000;

/** Writes each node's pose, and returns the reports of those that have changed otherwise. */
export function changedNodes(recorder: Recorder): NodeReport[] {
    const { registry, poses, rows, game } = recorder;
    const changed: NodeReport[] = [];
    for (const tracked of registry.nodes.values()) {
        const { node, report } = tracked;
        if (node.isValid) {
            refreshNode(recorder, tracked);
            poses.begin(report.id);
            game.writePose(node, rows);
            poses.end();
        } else {
            Object.assign(report, { destroyed: true, active_in_hierarchy: false, parent: null });
            tracked.isSent = false;
            registry.nodes.delete(node);
        }
        if (!tracked.isSent) changed.push(report);
        tracked.isSent = true;
    }
    poses.endRound();
    return changed;
}

function refreshNode({ registry }: Recorder, tracked: TrackedNode): void {
    const { node, report } = tracked;
    const isAsSent =
        node.parent === tracked.parent &&
        node.name === tracked.name &&
        node.active === report.active &&
        node.activeInHierarchy === report.active_in_hierarchy;
    if (report.path === null) registry.fixPath(tracked);
    if (isAsSent) return;
    tracked.parent = node.parent;
    tracked.name = node.name;
    tracked.isSent = false;
    report.name = nameOf(node);
    report.parent = node.parent ? registry.idOfNode(node.parent) : null;
    report.active = node.active;
    report.active_in_hierarchy = node.activeInHierarchy;
}

export function changedComponents(recorder: Recorder): object[] {
    const components = recorder.registry.components;
    const turns = Math.ceil(components.size / LOOKED_AT_EACH_FRAME);
    const turn = recorder.framesSent % turns;
    const changed: object[] = [];
    let place = 0;
    for (const tracked of components.values()) {
        const { id, node, component } = tracked;
        if (!component.isValid) {
            components.delete(component);
            changed.push({ id, node, role: tracked.role, now: null });
            continue;
        }
        const switches = switchesOf(tracked);
        const hasTurn = place++ % turns === turn;
        if (switches === tracked.switches && !hasTurn) continue;
        tracked.switches = switches;
        const now = { on: isOn(component), data: describe(recorder, tracked) };
        const text = JSON.stringify(now);
        if (text !== tracked.sent) changed.push({ id, node, role: tracked.role, now });
        tracked.sent = text;
    }
    return changed;
}

function switchesOf({ component, role }: TrackedComponent): number {
    const listens = role === 'body' && (component as Body).enabledContactListener;
    return (component.enabled ? 1 : 0) | (isOn(component) ? 2 : 0) | (listens ? 4 : 0);
}

function isOn(component: Component): boolean {
    return Boolean(component.enabledInHierarchy);
}

function describe(recorder: Recorder, { component, role }: TrackedComponent): object {
    if (role === 'body') return { Body: describeBody(recorder, component as Body) };
    if (role === 'collider') return { Collider: describeCollider(recorder, component as Collider) };
    if (role === 'joint') return { Joint: describeJoint(recorder, component as Joint) };
    const script = {
        enabled: Boolean(component.enabled),
        class: String(component.__classname__).slice(0, LONGEST_NAME),
        id: String(component.__cid__ ?? '').slice(0, LONGEST_NAME),
    };
    return { Script: script };
}

// Scripts can put anything in a field, and the engine takes it for a number or a flag.
function describeBody({ game }: Recorder, body: Body): object {
    return {
        enabled: Boolean(body.enabled),
        kind: BODY_TYPES[body.type] ?? 'Static',
        group: groupNumber(game.groupOf(body)),
        listens: Boolean(body.enabledContactListener),
        bullet: Boolean(body.bullet),
        awake_on_load: Boolean(body.awakeOnLoad),
        allow_sleep: Boolean(body.allowSleep),
        gravity_scale: Number(body.gravityScale),
        linear_damping: Number(body.linearDamping),
        angular_damping: Number(body.angularDamping),
        fixed_rotation: Boolean(body.fixedRotation),
    };
}

function describeCollider(recorder: Recorder, collider: Collider): object {
    const { game, registry } = recorder;
    const colliders = collider.node._components.filter((one) => game.roleOf(one) === 'collider');
    const settings = {
        enabled: Boolean(collider.enabled),
        shape: shapeOf(collider),
        offset: numberPair(collider.offset),
        tag: Number(collider.tag),
        group: groupNumber(game.groupOf(collider)),
        sensor: Boolean(collider.sensor),
        density: Number(collider.density),
        friction: Number(collider.friction),
        restitution: Number(collider.restitution),
    };
    return {
        settings,
        ordinal: Math.max(0, colliders.indexOf(collider)),
        body: registry.idIfAny(collider.body),
        subscriptions: recorder.subscriptionsOf(collider),
    };
}

export function shapeOf(collider: Pick<Collider, 'size' | 'radius' | 'points'>): object {
    const { size, radius, points } = collider;
    if (size) return { Box: { size: [Number(size.width), Number(size.height)] } };
    if (points) return { Polygon: { points: points.slice(0, MOST_CORNERS).map(numberPair) } };
    return { Circle: { radius: Number(radius) } };
}

export function numberPair(point: { x: unknown; y: unknown } | null | undefined): number[] {
    return pair({ x: Number(point?.x), y: Number(point?.y) });
}

export function groupNumber(group: unknown): number {
    return Math.trunc(Number(group));
}
