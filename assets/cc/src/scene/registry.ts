// The objects that stand for the simulation's nodes and components.

import type { Constructor } from '../core/classes';
import type { Id } from '../native';
import type { Component } from './component';
import type { Node } from './node';

/** Symbols keep our bookkeeping apart from whatever fields a game gives its classes. */
export const id = Symbol('id');
export const parts = Symbol('components');

/** A method of an engine component that saves its fields under other names than scripts use. */
export const restore = Symbol('restore');

export const nodes = new Map<Id, Node>();
export const components = new Map<Id, Component>();

/** Nodes at the top of the scene that stay when it changes. */
export const persistent = new Set<Node>();

/** Components whose `onLoad` has had its turn. */
export const loaded = new WeakSet<Component>();

/** Nodes that have listened for touches or the mouse. */
export const pointerNodes = new Set<Node>();

/** Nodes that get no touches, because of `pauseSystemEvents`. */
export const pausedNodes = new WeakSet<Node>();

/** The component class of each script. */
export const classOfFile = new Map<string, Constructor<Component>>();

/** The script that declares each of the game's classes. */
export const fileOfClass = new WeakMap<object, string>();

interface Lender {
    collect(): void;
}

const lenders = new Set<Lender>();

/** For a value that a script may change in place, as in `collider.size.width = 5`. */
export function lend(lender: Lender): void {
    lenders.add(lender);
}

/** Passes such changes on to the simulation. Called before it might read them. */
export function collectLent(): void {
    if (lenders.size === 0) return;
    for (const lender of lenders) {
        lenders.delete(lender);
        lender.collect();
    }
}
