// The systems that the director calls in every frame, highest priority first.

import { siteOf } from '../core/guard';
import { System } from '../core/system';
import { native } from '../native';

/** Replaced and never changed, since a system may register another while it runs. */
let systems: System[] = [];

export function registerSystem(name: string, system: System, priority: number): void {
    system.id = name;
    system.priority = priority;
    systems = [...systems, system].sort(System.sortByPriority);
}

export function unregisterSystem(system: System): void {
    systems = systems.filter((each) => each !== system);
}

export const systemNamed = (name: string): System | undefined =>
    systems.find((system) => system.id === name);

function call(system: System, method: System['update'], dt: number): void {
    if (typeof method === 'function') native.guardMethod(siteOf(method), method, system, dt);
}

export function updateSystems(dt: number): void {
    const all = systems;
    for (let at = 0; at < all.length; at++) {
        const { update } = all[at];
        if (update !== System.prototype.update) call(all[at], update, dt);
    }
}

/** Physics is the first system of priority LOW. */
export function postUpdateSystems(dt: number, when: 'beforePhysics' | 'afterPhysics'): void {
    const all = systems;
    for (let at = 0; at < all.length; at++) {
        const { postUpdate } = all[at];
        if (postUpdate === System.prototype.postUpdate) continue;
        const comesFirst = all[at].priority > System.Priority.LOW;
        if (comesFirst === (when === 'beforePhysics')) call(all[at], postUpdate, dt);
    }
}
