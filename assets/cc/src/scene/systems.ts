// The systems that the director calls in every frame, highest priority first.

import { guarded } from '../core/guard';
import { System } from '../core/system';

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

function call(system: System, stage: 'update' | 'postUpdate', dt: number): void {
    const method = system[stage];
    if (method && method !== System.prototype[stage]) guarded(method, system, dt);
}

export function updateSystems(dt: number): void {
    for (const system of systems) call(system, 'update', dt);
}

/** Physics is the first system of priority LOW. */
export function postUpdateSystems(dt: number, when: 'beforePhysics' | 'afterPhysics'): void {
    for (const system of systems) {
        const comesFirst = system.priority > System.Priority.LOW;
        if (comesFirst === (when === 'beforePhysics')) call(system, 'postUpdate', dt);
    }
}
