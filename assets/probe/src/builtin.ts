// Creator's builtin back end, which finds overlaps and nothing else.

import { openCallback } from './callbacks';
import type { Collider, Point } from './engine';
import { BEGIN, type BackEnd, END, EVENTS } from './game';
import { watch } from './guard';
import { Audience, NOT_LOGGED, Phase } from './journal';
import type { Recorder } from './recorder';

/** In an outline's row: its filter, and a circle. */
const MOST_BESIDE_CORNERS = 5;

interface BuiltinShape {
    worldAABB: Point & { width: number; height: number };
    worldPoints?: Point[];
    worldPosition?: Point;
    worldRadius?: number;
}

interface Touch {
    serial: number;
    a: Collider;
    b: Collider;
}

export class BuiltinWorld implements BackEnd {
    readonly name = 'Builtin';
    /** By the two colliders' ids. The engine keeps its own list to itself. */
    private readonly touches = new Map<string, Touch>();
    private lastSerial = 0;
    private isRegrouping = false;

    /** It must be made after the system's `emit` is watched for handlers, so that it hears first. */
    constructor(world: object, system: object) {
        watch(world, 'step', ({ journal }) => {
            journal.steps++;
            journal.phase = Phase.Collide;
            journal.isReportingStep = true;
            return () => {
                journal.phase = Phase.Queued;
                journal.isReportingStep = false;
            };
        });
        watch(world, 'updateShapeGroup', () => {
            this.isRegrouping = true;
            return () => {
                this.isRegrouping = false;
            };
        });
        // The system is told before the two colliders.
        watch<unknown, [string, Collider, Collider]>(system, 'emit', (recorder, _self, args) => {
            const [event, a, b] = args;
            const callback = EVENTS.indexOf(event);
            const ids = [a, b].map((collider) => recorder.registry.idIfAny(collider));
            if (callback >= 0 && !ids.includes(null)) this.hear(recorder, callback, a, b);
        });
    }

    writeWorld(recorder: Recorder): void {
        const { game, registry, outlines, overlaps, rows } = recorder;
        const matrix = game.matrix().rows;
        for (const collider of registry.all('collider')) {
            const shape = (collider as Collider & { impl: BuiltinShape | null }).impl;
            if (!shape || !collider.enabledInHierarchy) continue;
            const group = game.groupOf(collider) >>> 0;
            const corners = shape.worldPoints?.length ?? 0;
            outlines.begin(registry.idOfLive(collider), MOST_BESIDE_CORNERS + 2 * corners);
            rows.put(group);
            rows.put(matrix[Math.log2(group)] ?? 0);
            // Until its first step it is nowhere.
            const { x, y, width, height } = shape.worldAABB;
            if (x !== 0 || y !== 0 || width !== 0 || height !== 0) putOutline(recorder, shape);
            outlines.end();
        }
        for (const [name, { serial, a, b }] of this.touches) {
            const ids = [registry.idIfAny(a), registry.idIfAny(b)];
            if (!ids.every((id) => id !== null && outlines.isInThisRound(id))) {
                this.touches.delete(name);
                continue;
            }
            overlaps.begin(serial);
            for (const id of ids) rows.put(id as number);
            overlaps.end();
        }
    }

    private hear(recorder: Recorder, callback: number, a: Collider, b: Collider): void {
        const ids = [recorder.registry.idOfLive(a), recorder.registry.idOfLive(b)];
        const name = `${Math.min(...ids)} ${Math.max(...ids)}`;
        const serial = this.touches.get(name)?.serial ?? ++this.lastSerial;
        if (callback === BEGIN) this.touches.set(name, { serial, a, b });
        if (callback === END) this.touches.delete(name);
        const open = openCallback(recorder, {
            callback,
            serial,
            a: { collider: a, piece: 0 },
            b: { collider: b, piece: 0 },
            isFiltered: this.isRegrouping,
            normalImpulse: 0,
            silence: Audience.Both,
        });
        // Everyone is told, whatever flags there are.
        open.told = Audience.Both;
        open.endsWithB = true;
        if (open.index !== NOT_LOGGED) recorder.rows.end();
    }
}

/** A circle is three numbers, and a polygon two for each corner. */
function putOutline({ rows }: Recorder, shape: BuiltinShape): void {
    if (shape.worldPoints) {
        for (const point of shape.worldPoints) rows.putPoint(point);
    } else if (shape.worldPosition) {
        rows.putPoint(shape.worldPosition);
        rows.put(shape.worldRadius ?? 0);
    }
}
