// Sets the sandbox up, loads the game's scripts, and answers the simulation's events.

import { tickAnimations } from './animation/manager';
import { type Constructor, registerClass, takeDeclared } from './core/classes';
import { transpilerHelpers } from './core/decorators';
import { listeners } from './core/events';
import { guarded, guardedFrom, watchBinding } from './core/guard';
import { harmless, standIn, withStandIns } from './core/missing';
import { blank, fate } from './core/object';
import { scheduler } from './core/scheduler';
import * as cc from './index';
import { play, type Played } from './input/input';
import type { Loader, Table } from './loader';
import { type Id, native, SCENE_ID } from './native';
import { retireContact } from './physics/contact';
import { nameGroups } from './physics/groups';
import { tellOfContact } from './physics/system';
import { advanceClock, clockGlobals, runNextTask, steadyDates } from './platform/clock';
import { console } from './platform/console';
import { nodesCreated } from './scene/loading';
import { componentAdded, link, release } from './scene/node';
import {
    classOfFile,
    collectLent,
    components,
    fileOfClass,
    id,
    nodes,
    parts,
} from './scene/registry';
import { beginUpdating, endUpdating, methodOf, orderOf, runUpdates } from './scene/schedule';
import { refreshHeldVectors } from './scene/spatial';
import { fillIn } from './surface/fill';
import { tickTweens } from './tween/runs';

const { Director, director } = cc;

function setUpGlobals(table: Table): void {
    const outside = [
        'fetch',
        'XMLHttpRequest',
        'WebSocket',
        'document',
        'navigator',
        'location',
    ].map((name) => [name, standIn(name)]);
    const [innerWidth, innerHeight] = native.settings().screen;
    Object.assign(globalThis, clockGlobals, Object.fromEntries(outside), {
        cc: table,
        console,
        babelHelpers: transpilerHelpers,
        localStorage: cc.localStorage,
        window: globalThis,
        self: globalThis,
        innerWidth,
        innerHeight,
        alert: console.log,
        addEventListener: standIn('window.addEventListener'),
        removeEventListener: harmless('window.removeEventListener'),
    });
    Reflect.deleteProperty(globalThis, 'native');
    steadyDates();
    watchBinding();
}

/** A script's class is the last component that it declares. */
function claimClasses(file: string): void {
    for (const type of takeDeclared()) {
        fileOfClass.set(type, file);
        if (!(type.prototype instanceof cc.Component)) continue;
        classOfFile.set(file, type as Constructor<cc.Component>);
    }
}

function loadGame(loader: Loader): void {
    nameGroups(native.settings().groups);
    const table = loader.run('cc:index.ts');
    registerClass('cc.ClickEvent', cc.EventHandler);
    fillIn(table);
    setUpGlobals(table);
    loader.game = {
        absent: (specifier) => withStandIns({}, specifier),
        around(file, body) {
            native.load(file, body);
            claimClasses(file);
        },
    };
    nodes.set(SCENE_ID, new cc.Scene(native.settings().scene));
    for (const file of native.scripts()) loader.run(file);
}

const announce = (event: string): void => director[listeners].announce(event);

const PHASES: Record<string, (dt: number) => void> = {
    loaded: () =>
        director[listeners].announce(Director.EVENT_AFTER_SCENE_LAUNCH, director.getScene()),
    clock: advanceClock,
    begin: () => announce(Director.EVENT_BEGIN_FRAME),
    update(dt) {
        announce(Director.EVENT_BEFORE_UPDATE);
        runUpdates(dt, () => {
            scheduler.update(dt);
            tickTweens(dt);
            tickAnimations(dt);
        });
        announce(Director.EVENT_AFTER_UPDATE);
    },
    beforePhysics: () => announce(Director.EVENT_BEFORE_PHYSICS),
    afterPhysics() {
        refreshHeldVectors((node) => (node as cc.Node).getComponent(cc.RigidBody2D) !== null);
        announce(Director.EVENT_AFTER_PHYSICS);
    },
    end: () =>
        [Director.EVENT_BEFORE_DRAW, Director.EVENT_AFTER_DRAW, Director.EVENT_END_FRAME].forEach(
            announce,
        ),
};

function lifeCycle(number: Id, stage: string): void {
    const component = components.get(number);
    if (!component) return;
    const method = methodOf(component, stage);
    if (stage === 'onDestroy') scheduler.unscheduleAllForTarget(component);
    if (method) guarded(method, component);
    if (stage === 'onEnable' && component.enabledInHierarchy) {
        scheduler.resumeTarget(component);
        endUpdating(component);
        beginUpdating(component);
    } else if (
        stage === 'onDisable' &&
        !(component.enabledInHierarchy && cc.isValid(component, true))
    ) {
        scheduler.pauseTarget(component);
        endUpdating(component);
    }
    collectLent();
}

function componentFreed(number: Id): void {
    const component = components.get(number);
    if (!component) return;
    scheduler.unscheduleAllForTarget(component);
    endUpdating(component);
    const siblings = component.node[parts];
    siblings.splice(siblings.indexOf(component), 1);
    components.delete(number);
    component[id] = undefined;
    blank(component);
}

/** What the Rust side calls. */
const engine = {
    created: nodesCreated,
    componentAdded,
    componentFreed,
    lifeCycle,
    runNextTask,
    retireContact,
    contact: tellOfContact,
    play: (played: Played) => guardedFrom(0, () => play(played)),
    executionOrder: (number: Id): number =>
        components.has(number) ? orderOf(components.get(number) as cc.Component) : 0,

    reparented(number: Id, parent: Id | undefined): void {
        const [node, next] = [
            nodes.get(number),
            parent === undefined ? null : (nodes.get(parent) ?? null),
        ];
        if (node && node.parent !== next) node[link](next);
    },

    nodeFreed(number: Id): void {
        const node = nodes.get(number);
        for (const component of node?.components.slice() ?? []) componentFreed(component[id] as Id);
        node?.[release]();
    },

    phase(name: string, dt: number): void {
        PHASES[name](dt);
        collectLent();
    },
};

export function install(loader: Loader): void {
    const sizeOf = (type: { prototype: object }): unknown =>
        Object.getOwnPropertyDescriptor(type.prototype, 'size')?.get;
    native.markObjects({ id, fate, parts, sizeOfMap: sizeOf(Map), sizeOfSet: sizeOf(Set) });
    native.connect({ ...engine, loadGame: () => loadGame(loader) });
}
