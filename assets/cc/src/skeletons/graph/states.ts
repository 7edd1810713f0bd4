// A layer's states and transitions, with its sub-state machines laid out flat among them.

import { classNamed, type Constructor, traitsOf } from '../../core/classes';
import { guarded } from '../../core/guard';
import { notSimulated } from '../../core/missing';
import { copyOf } from '../../scene/loading';
import { kindOf, type SavedMachine, type SavedState, type SavedTransition } from './file';
import { type Motion, type MotionContext, motionOf } from './motions';

export interface MotionStateStatus {
    /** How far it is through this lap, from 0 to 1. */
    progress: number;
    __DEBUG_ID__: string;
}

/** A game's subclasses are put on states, and override what they want to hear of. */
export class StateMachineComponent {
    onMotionStateEnter(): void {}
    onMotionStateUpdate(): void {}
    onMotionStateExit(): void {}
    onStateMachineEnter(): void {}
    onStateMachineExit(): void {}
}

export interface Transition extends Omit<SavedTransition, 'from' | 'to'> {
    to: State;
}

/** A machine rests only in the first two kinds. It passes through the others. */
type Kind = 'motion' | 'empty' | 'entry' | 'exit' | 'any';

export class State {
    readonly transitions: Transition[] = [];
    components: StateMachineComponent[] = [];
    motion: Motion | undefined;
    /** In laps of its motion. */
    progress = 0;
    weight = 0;

    constructor(
        readonly kind: Kind,
        readonly saved: SavedState,
        /** The Any states of its machine and of those round it, innermost first. */
        readonly anyStates: State[],
    ) {}

    get canRest(): boolean {
        return this.kind === 'motion' || this.kind === 'empty';
    }
    get duration(): number {
        return this.motion?.duration() ?? 0;
    }

    get status(): MotionStateStatus | null {
        if (this.kind !== 'motion') return null;
        return {
            progress: this.progress - Math.floor(this.progress),
            __DEBUG_ID__: this.saved.name ?? '',
        };
    }

    tell(callback: keyof StateMachineComponent, controller: object): void {
        for (const component of this.components) {
            const status = this.status ? [this.status] : [];
            if (component[callback] !== StateMachineComponent.prototype[callback])
                guarded(component[callback], component, controller, ...status);
        }
    }
}

function componentsOf({ _components = [] }: SavedState): StateMachineComponent[] {
    const made: StateMachineComponent[] = [];
    for (const saved of _components) {
        if (!saved) continue;
        const type = classNamed(saved.__type__) as Constructor<StateMachineComponent> | undefined;
        if (!type) {
            notSimulated(`the state machine component ${saved.__type__}, which no script declares`);
            continue;
        }
        const component = new type();
        for (const name of traitsOf(type).saved.keys())
            if (name in saved)
                Reflect.set(component, name, copyOf(Reflect.get(saved, name), new Map()));
        made.push(component);
    }
    return made;
}

/** Where transitions to a saved state arrive, and where those from it leave. */
interface Doors {
    wayIn: State;
    waysOut: State[];
}

function doorsOf(saved: SavedState, context: MotionContext, anyStates: State[]): Doors {
    if (saved._stateMachine) {
        const { entry, exit } = buildMachine(saved._stateMachine, context, anyStates);
        entry.components = componentsOf(saved);
        exit.components = entry.components;
        return { wayIn: entry, waysOut: [exit] };
    }
    if (kindOf(saved) === 'ProceduralPoseState')
        notSimulated('the pose graphs of an animation graph');
    const state = new State(kindOf(saved) === 'EmptyState' ? 'empty' : 'motion', saved, anyStates);
    state.motion = motionOf(saved.motion, context);
    state.components = componentsOf(saved);
    return { wayIn: state, waysOut: [state] };
}

/** A state that leads to itself fades into a twin, which has a progress of its own. */
function twinOf(state: State, context: MotionContext): State {
    const twin = new State(state.kind, state.saved, state.anyStates);
    twin.motion = motionOf(state.saved.motion, context);
    twin.components = state.components;
    return twin;
}

export function buildMachine(
    saved: SavedMachine,
    context: MotionContext,
    outer: State[] = [],
): { entry: State; exit: State } {
    const entry = new State('entry', saved._entryState, []);
    const exit = new State('exit', saved._exitState, []);
    const any = new State('any', saved._anyState, []);
    const doors = new Map<SavedState, Doors>();
    for (const state of [entry, exit, any])
        doors.set(state.saved, { wayIn: state, waysOut: [state] });
    for (const state of saved._states) {
        if (doors.has(state)) continue;
        const own = doorsOf(state, context, [any, ...outer]);
        const leadsToItself = saved._transitions.some(
            ({ from, to }) => from === state && to === state,
        );
        if (leadsToItself && own.wayIn.kind === 'motion')
            own.waysOut.push(twinOf(own.wayIn, context));
        doors.set(state, own);
    }
    for (const transition of saved._transitions) {
        const from = doors.get(transition.from);
        const to = doors.get(transition.to)?.wayIn;
        if (!from || !to) throw new Error('a transition joins states of different machines');
        const [, twin] = from.waysOut;
        for (const source of from.waysOut)
            source.transitions.push({ ...transition, to: source === to ? (twin ?? to) : to });
    }
    return { entry, exit };
}
