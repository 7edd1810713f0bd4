// Rays, boxes and points: the game's own, and those that the user asks through us.

import { numberPair } from './describing';
import type { AnyFunction, Collider, Point, RayResult, SharedNames } from './engine';
import { type Outcome, unrecorded, watch } from './guard';
import type { Recorder } from './recorder';
import { type Answer, type Hit, MOST_HITS, type Pair, type Query, RAY_MODES } from './wire';

interface Area extends Point {
    width: number;
    height: number;
}

/** 3.x fills one array for every box and point, and the game may still hold it. */
let sharedResults: unknown[] | null = null;

/** `holder` is the physics system, or 2.4's manager. */
export function watchQueries(holder: object): void {
    const at = (point: unknown): Pair => numberPair(point as Point) as Pair;
    const ray = ([from, to, mode, mask]: unknown[]): Query => ({
        Ray: {
            from: at(from),
            to: at(to),
            mode: RAY_MODES[Number(mode ?? 0)] ?? 'All',
            mask: Number(mask ?? -1) >>> 0,
        },
    });
    watchQuery(holder, 'raycast', ray);
    watchQuery(holder, 'rayCast', (args) => ray(args.slice(0, 3)));
    watchQuery(holder, 'testPoint', ([point]) => ({ Point: { at: at(point) } }));
    watchQuery(holder, 'testAABB', ([area]) => {
        const { width, height } = (area ?? {}) as Area;
        return { Box: { corner: at(area), size: [Number(width), Number(height)] } };
    });
}

function watchQuery(holder: object, method: string, queryOf: (args: unknown[]) => Query): void {
    watch(holder, method, (recorder, _self, args) => {
        const query = queryOf(args);
        const site = recorder.sites.ofCaller();
        return (outcome) => {
            if (!('Ray' in query) && Array.isArray(outcome.result)) sharedResults = outcome.result;
            recorder.journal.note(site, { Query: answerOf(recorder, query, outcome) });
        };
    });
}

/** The engine's own answer. The game can't tell that it was asked. */
export function askEngine(recorder: Recorder, query: Query): Answer {
    const held = sharedResults?.slice();
    const outcome: Outcome = { result: undefined, threw: false, error: undefined };
    try {
        outcome.result = unrecorded(() => recorder.game.ask(query));
    } catch {
        outcome.threw = true;
    }
    const answer = answerOf(recorder, query, outcome);
    if (held) sharedResults?.splice(0, sharedResults.length, ...held);
    return answer;
}

/** `asked` is the physics system or 2.4's manager, which spell the ray's method differently. */
export function askWith(cc: SharedNames, asked: object, rayMethod: string, query: Query): unknown {
    const methods = asked as Record<string, AnyFunction>;
    if ('Point' in query) return methods.testPoint(new cc.Vec2(...query.Point.at));
    if ('Box' in query)
        return methods.testAABB(new cc.Rect(...query.Box.corner, ...query.Box.size));
    const { from, to, mode, mask } = query.Ray;
    const ends = [new cc.Vec2(...from), new cc.Vec2(...to)];
    return methods[rayMethod](...ends, RAY_MODES.indexOf(mode), mask);
}

function answerOf({ registry }: Recorder, query: Query, { result, threw }: Outcome): Answer {
    // 2.4's `testPoint` gives one collider, or null.
    const results: unknown[] = Array.isArray(result) ? result : [result];
    const hits: Hit[] = [];
    for (const found of results.slice(0, MOST_HITS)) {
        const hit = 'Ray' in query ? (found as RayResult | undefined) : undefined;
        const collider = registry.idIfAny(hit ? hit.collider : (found as Collider | null));
        if (collider === null) continue;
        if (!hit) {
            hits.push({ collider });
            continue;
        }
        hits.push({
            collider,
            piece: Math.max(0, hit.fixtureIndex),
            point: [hit.point.x, hit.point.y],
            normal: [hit.normal.x, hit.normal.y],
            fraction: hit.fraction,
        });
    }
    return { query, hits, throws: threw };
}
