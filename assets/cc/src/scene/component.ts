// The base of every script. The simulation decides when its life-cycle methods are called.

import { type AbstractConstructor, classNamed, type Constructor, nameOf } from '../core/classes';
import type { Callback } from '../core/guard';
import { CCObject, CCObjectFlags } from '../core/object';
import { REPEAT_FOREVER, scheduler } from '../core/scheduler';
import { type Id, native } from '../native';
import type { Node } from './node';
import { classOfFile, collectLent, id, loaded } from './registry';

export type Kind<T> = AbstractConstructor<T> | string;

/** A call that was set up in the editor, such as a Button's. */
export class EventHandler {
    target: Node | null = null;
    component = '';
    _componentId = '';
    handler = '';
    customEventData = '';

    static emitEvents(handlers: (EventHandler | null)[], ...args: unknown[]): void {
        for (const handler of handlers) handler?.emit(args);
    }

    get _componentName(): string {
        const type = this.#receiverClass();
        return type ? nameOf(type) : '';
    }
    set _componentName(name: string) {
        this._componentId = name;
    }

    #receiverClass(): AbstractConstructor | undefined {
        return (
            classOfFile.get(native.assetFile(this._componentId) ?? '') ??
            classNamed(this._componentId) ??
            classNamed(this.component)
        );
    }

    emit(args: unknown[] = []): void {
        if (!this.target?.isValid) return;
        const type = this.#receiverClass();
        const receiver = type && this.target.getComponent(type as AbstractConstructor<Component>);
        const method: unknown = receiver && Reflect.get(receiver, this.handler);
        if (typeof method === 'function')
            method.apply(receiver, this.customEventData ? [...args, this.customEventData] : args);
    }
}

export class Component extends CCObject {
    static readonly EventHandler = EventHandler;

    node: Node = null as unknown as Node;
    /** Undefined for one that was made with `new`, and once it is destroyed. */
    [id]: Id | undefined;

    protected onLoad?(): void;
    protected onEnable?(): void;
    protected start?(): void;
    protected update?(dt: number): void;
    protected lateUpdate?(dt: number): void;
    protected onDisable?(): void;
    protected onDestroy?(): void;

    override get name(): string {
        const type = nameOf(this).replace(/^.*\./, '');
        return super.name || (this.node ? `${this.node.name}<${type}>` : type);
    }

    override set name(value: string) {
        super.name = value;
    }
    get uuid(): string {
        return `Comp.${this[id]}`;
    }
    get _id(): string {
        return this.uuid;
    }
    /** Games often have a field of their own by this name. */
    set _id(value: string) {
        Reflect.set({}, '_id', value, this);
    }
    get _isOnLoadCalled(): number {
        return loaded.has(this) ? CCObjectFlags.IsOnLoadCalled : 0;
    }
    get enabled(): boolean {
        return this[id] !== undefined && native.isEnabled(this[id]);
    }

    set enabled(value: boolean) {
        if (this[id] === undefined || this.enabled === Boolean(value)) return;
        collectLent();
        native.setEnabled(this[id], Boolean(value));
    }

    get enabledInHierarchy(): boolean {
        return this.enabled && this.node.activeInHierarchy;
    }

    addComponent<T extends Component>(type: Constructor<T> | string): T {
        return this.node.addComponent(type);
    }
    getComponent<T extends Component>(type: Kind<T>): T | null {
        return this.node.getComponent(type);
    }
    getComponents<T extends Component>(type: Kind<T>): T[] {
        return this.node.getComponents(type);
    }
    getComponentInChildren<T extends Component>(type: Kind<T>): T | null {
        return this.node.getComponentInChildren(type);
    }
    getComponentsInChildren<T extends Component>(type: Kind<T>): T[] {
        return this.node.getComponentsInChildren(type);
    }

    override destroy(): boolean {
        if (!super.destroy()) return false;
        if (this[id] !== undefined) native.destroyComponent(this[id]);
        return true;
    }

    schedule(callback: Callback, interval = 0, repeats = REPEAT_FOREVER, delay = 0): void {
        if (!callback) throw new Error('schedule: the callback must not be empty');
        const times = Number.isNaN(repeats) ? REPEAT_FOREVER : repeats;
        scheduler.schedule(
            callback,
            this,
            interval || 0,
            times,
            delay || 0,
            scheduler.isTargetPaused(this),
        );
    }

    scheduleOnce(callback: Callback, delay = 0): void {
        this.schedule(callback, 0, 0, delay);
    }
    unschedule(callback: Callback): void {
        scheduler.unschedule(callback, this);
    }
    unscheduleAllCallbacks(): void {
        scheduler.unscheduleAllForTarget(this);
    }
}
