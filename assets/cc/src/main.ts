// Sets the sandbox up, loads the game's scripts, and answers the simulation's events.

import { animationManager } from './animation/manager';
import { type Constructor, isUnnamed, registerClass, takeDeclared } from './core/classes';
import { listeners } from './core/events';
import { guarded, guardedFrom } from './core/guard';
import { blank, fate } from './core/object';
import { Scheduler, scheduler } from './core/scheduler';
import { System } from './core/system';
import * as cc from './index';
import { play, type Played } from './input/input';
import type { Loader } from './loader';
import { type Id, native } from './native';
import { retireContact } from './physics/contact';
import { nameGroups } from './physics/groups';
import { tellOfContact } from './physics/system';
import { runNextTask } from './platform/clock';
import { inputListeners, setUpGlobals } from './platform/globals';
import { PHASES } from './scene/frame';
import { finishStarting } from './scene/game';
import { nodesCreated } from './scene/loading';
import { componentAdded, detach, link, release } from './scene/node';
import { addNodeInternals } from './scene/node-internals';
import {
    classOfFile,
    collectLent,
    components,
    fileOfClass,
    id,
    loaded,
    nodes,
    parts,
} from './scene/registry';
import { beginUpdating, endUpdating, methodOf, orderOf } from './scene/schedule';
import { openScene } from './scene/scene';
import { registerSystem } from './scene/systems';
import { fillIn } from './surface/fill';
import { TweenSystem } from './tween/runs';

/** A script's class is the last component that it declares. */
function claimClasses(file: string): void {
    for (const type of takeDeclared()) {
        fileOfClass.set(type, file);
        if (!(type.prototype instanceof cc.Component)) continue;
        classOfFile.set(file, type as Constructor<cc.Component>);
        // A component that `@ccclass` gave no name is called after its file.
        if (isUnnamed(type)) registerClass(file.replace(/^.*\/|\.\w+$/g, ''), type);
    }
}

function registerEngineSystems(): void {
    const { HIGH, MEDIUM } = System.Priority;
    registerSystem(Scheduler.ID, scheduler, HIGH);
    registerSystem('animation', animationManager, HIGH);
    registerSystem('TWEEN', TweenSystem.instance, MEDIUM);
}

function addProjectLayers(): void {
    const { layers } = native.settings();
    for (const [name, value] of Object.entries(layers)) cc.Layers.addLayer(name, Math.log2(value));
}

function loadGame(loader: Loader): void {
    nameGroups(native.settings().groups);
    const table = loader.run('cc:index.ts');
    registerClass('cc.ClickEvent', cc.EventHandler);
    addProjectLayers();
    addNodeInternals();
    registerEngineSystems();
    fillIn(table);
    setUpGlobals(loader);
    loader.game = {
        around(file, body) {
            native.load(file, body);
            claimClasses(file);
        },
    };
    openScene(native.settings().scene);
    loader.runGame();
    finishStarting();
}

function lifeCycle(number: Id, stage: string): void {
    const component = components.get(number);
    if (!component) return;
    const method = methodOf(component, stage);
    if (stage === 'onDestroy') scheduler.unscheduleAllForTarget(component);
    if (method) guarded(method, component);
    if (stage === 'onLoad') loaded.add(component);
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
    const { node } = component;
    node[detach](component);
    if (cc.isValid(node, true))
        node[listeners].announce(cc.NodeEventType.COMPONENT_REMOVED, component);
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
    play(played: Played): void {
        guardedFrom(0, () => play(played));
        for (const listener of inputListeners) listener(played);
    },
    executionOrder: (number: Id): number =>
        components.has(number) ? orderOf(components.get(number) as cc.Component) : 0,

    reparented(number: Id, parent: Id | undefined): void {
        const node = nodes.get(number);
        const next = parent === undefined ? null : (nodes.get(parent) ?? null);
        if (node && node.parent !== next) node[link](next);
    },

    nodeFreed(number: Id): void {
        const node = nodes.get(number);
        for (const component of node?.components.slice() ?? []) componentFreed(component[id] as Id);
        node?.[release]();
    },
};

/** Each phase is a function of its own for the Rust side. */
const phases = Object.entries(PHASES).map(([name, run]) => [
    name,
    (dt: number): void => {
        run(dt);
        collectLent();
    },
]);

export function install(loader: Loader): void {
    const sizeOf = (type: { prototype: object }): unknown =>
        Object.getOwnPropertyDescriptor(type.prototype, 'size')?.get;
    native.markObjects({ id, fate, parts, sizeOfMap: sizeOf(Map), sizeOfSet: sizeOf(Set) });
    native.connect({ ...engine, ...Object.fromEntries(phases), loadGame: () => loadGame(loader) });
}
