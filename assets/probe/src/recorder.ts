// All that one connection knows, and the report that ends each frame.

import { changedComponents, changedNodes } from './describing';
import type { Collider } from './engine';
import type { Game } from './game';
import { Journal } from './journal';
import { Registry } from './registry';
import { Rows, Table, Tag } from './rows';
import { NO_SITE, Sites } from './sites';
import type { Asset, Breakpoint, Pair } from './wire';

const MOST_SUBSCRIPTIONS = 32;

export class Recorder {
    readonly game: Game;
    readonly registry: Registry;
    readonly sites = new Sites();
    readonly rows = new Rows();
    readonly journal = new Journal(this.rows);

    readonly poses = new Table(Tag.Pose, this.rows);
    readonly bodies = new Table(Tag.Body, this.rows);
    readonly fixtures = new Table(Tag.Fixture, this.rows);
    readonly tree = new Table(Tag.Tree, this.rows);
    readonly contacts = new Table(Tag.Contact, this.rows);
    readonly joints = new Table(Tag.Joint, this.rows);
    readonly outlines = new Table(Tag.Outline, this.rows);
    readonly overlaps = new Table(Tag.Overlap, this.rows);
    treeRoot: number | null = null;
    /** Of the fixtures that are new in this frame, each after its key. */
    shapes: [number, object][] = [];
    /** The game has fixtures that no collider made. */
    hasBareFixtures = false;

    /** The corners of the game's picture in the last frame that was sent. */
    view: Pair[] | null = null;

    /** A scene that has been launched since the last frame that was sent. */
    launched: Asset | null = null;
    /** Frames that were not sent since then. */
    missed = 0;
    framesSent = 0;
    /** Changes that are logged only so often in a frame, counted. */
    routineChanges = 0;
    /** What can be told of a change only when its frame is over. */
    atFrameEnd: (() => void)[] = [];

    breakpoints: Breakpoint[] = [];
    hasReachedBreakpoint = false;

    /** By the report's field. */
    private readonly sentTexts = new Map<string, string>();

    constructor(game: Game) {
        this.game = game;
        this.registry = new Registry(game);
    }

    /** Of a collider, or else of the physics system: each callback with its handler's site. */
    subscriptionsOf(collider: Collider | null): [number, number][] {
        const listed: [number, number][] = [];
        for (const { callback, handler, target } of this.game.subscribers(collider)) {
            const site = this.sites.ofHandler(handler, target);
            if (site !== NO_SITE) listed.push([callback, site]);
        }
        return listed.slice(0, MOST_SUBSCRIPTIONS);
    }

    /** Completes the frame's rows, and returns the rest of it. */
    report(): object {
        const { game, journal } = this;
        for (const settle of this.atFrameEnd) settle();
        this.treeRoot = null;
        game.backEnd?.writeWorld(this);
        const { bodies, fixtures, tree, contacts, joints, outlines, overlaps } = this;
        for (const table of [bodies, fixtures, tree, contacts, joints, outlines, overlaps]) {
            table.endRound();
        }

        const components: object[] = [];
        const nodes: object[] = [];
        // Describing either can bring in more of the other: a joint's far node, a parent's scripts.
        for (let known = -1; known !== this.registry.idsGiven;) {
            known = this.registry.idsGiven;
            components.push(...changedComponents(this));
            nodes.push(...changedNodes(this));
        }

        this.view = game.cornersSeenWith(this.registry.anyActiveCollider()?.node ?? null);
        const engine = {
            version: game.version,
            back_end: game.backEnd?.name ?? 'None',
            has_bare_fixtures: this.hasBareFixtures,
            subscriptions: this.subscriptionsOf(null),
        };
        const report = {
            engine: this.ifChanged('engine', engine),
            settings: this.ifChanged('settings', game.settings()),
            matrix: this.ifChanged('matrix', game.matrix()),
            launched: this.launched,
            missed: this.missed,
            left_out: journal.leftOut,
            steps: journal.steps,
            view: this.view,
            tree_root: this.treeRoot,
            nodes,
            components,
            shapes: this.shapes,
            notes: journal.notes,
            sites: this.sites.fresh,
        };
        this.launched = null;
        this.missed = 0;
        this.shapes = [];
        this.sites.fresh = [];
        this.framesSent++;
        return report;
    }

    beginFrame(): void {
        this.rows.length = 0;
        this.routineChanges = 0;
        this.atFrameEnd = [];
        this.hasReachedBreakpoint = false;
        this.journal.beginFrame();
    }

    private ifChanged(field: string, value: object): object | null {
        const text = JSON.stringify(value);
        if (this.sentTexts.get(field) === text) return null;
        this.sentTexts.set(field, text);
        return value;
    }
}
