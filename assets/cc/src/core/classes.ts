// Classes by name, and the decorators that describe them.

import { missingName } from './missing';

export type Constructor<T = object> = new () => T;
export type AbstractConstructor<T = object> = abstract new (...args: never[]) => T;

/** What decorators say of a class. A subclass inherits it. */
interface Traits {
    executionOrder: number;
    requires: AbstractConstructor[];
    /**
     * The properties that are saved, and that `instantiate` copies, each with the name that files
     * use.
     */
    saved: Map<string, string>;
}

export const classesByName: Partial<Record<string, AbstractConstructor>> = Object.create(null);
const names = new WeakMap<object, string>();
const unnamed = new WeakSet<object>();
const traits = new WeakMap<object, Traits>();
const declared: AbstractConstructor[] = [];

export function registerClass(name: string, type: AbstractConstructor): void {
    registerAlias(name, type);
    names.set(type, name);
}

export function registerAlias(name: string, type: AbstractConstructor): void {
    classesByName[name] = type;
}

export function unregisterClass(...types: AbstractConstructor[]): void {
    for (const [name, type] of Object.entries(classesByName)) {
        if (type && types.includes(type)) delete classesByName[name];
    }
}

type ClassFinder = (name: string) => AbstractConstructor | undefined;
let findMore: ClassFinder = () => undefined;

/** For the engine's classes that are only made when they are asked for. */
export function findMoreClasses(finder: ClassFinder): void {
    findMore = finder;
}

export const classNamed: ClassFinder = (name) => classesByName[name] ?? findMore(String(name));
export const isUnnamed = (type: object): boolean => unnamed.has(type);
export const isRegistered = (type: object): boolean => names.has(type);

export function nameOf(classOrObject: object): string {
    const type = typeof classOrObject === 'function' ? classOrObject : classOrObject.constructor;
    return missingName(type) ?? names.get(type) ?? type.name;
}

/** The classes that `@ccclass` has marked since this was last asked. */
export const takeDeclared = (): AbstractConstructor[] => declared.splice(0);

export function traitsOf(type: object): Traits {
    let own = traits.get(type);
    if (!own) {
        const base: object | null = Object.getPrototypeOf(type);
        const inherited =
            base && !missingName(base)
                ? traitsOf(base)
                : { executionOrder: 0, requires: [], saved: [] };
        traits.set(type, (own = { ...inherited, saved: new Map(inherited.saved) }));
    }
    return own;
}

type AnyDecorator = ClassDecorator & PropertyDecorator;
type Decorate = (target: object, key?: string, descriptor?: PropertyDescriptor) => void;

/** A decorator that works both bare and called, as in `@property` and `@property(Node)`. */
interface Flexible {
    (target: object, key: string | symbol, descriptor?: PropertyDescriptor): void;
    (options?: unknown): AnyDecorator;
}

interface PropertyOptions {
    serializable?: boolean;
    formerlySerializedAs?: string;
}

function saving(options?: PropertyOptions): Decorate {
    return (prototype, key, descriptor) => {
        if (
            key === undefined ||
            descriptor?.get ||
            descriptor?.set ||
            options?.serializable === false
        )
            return;
        const former = options?.formerlySerializedAs;
        traitsOf(prototype.constructor).saved.set(key, typeof former === 'string' ? former : key);
    };
}

const property = ((first?: object, key?: string, descriptor?: PropertyDescriptor) =>
    typeof key === 'string' && first
        ? saving()(first, key, descriptor)
        : saving(first)) as Flexible;

function ccclass(type: AbstractConstructor): void;
function ccclass(name?: string): ClassDecorator;
function ccclass(nameOrClass?: string | AbstractConstructor): unknown {
    const declare = (type: AbstractConstructor): void => {
        registerClass(typeof nameOrClass === 'string' ? nameOrClass : type.name, type);
        if (typeof nameOrClass !== 'string') unnamed.add(type);
        declared.push(type);
    };
    return typeof nameOrClass === 'function' ? declare(nameOrClass) : declare;
}

/** For the decorators that only the editor reads. */
const ignored = ((first?: unknown, key?: unknown) =>
    typeof first === 'function' || typeof key === 'string' ? undefined : () => {}) as Flexible;

const EDITOR_ONLY = `disallowMultiple executeInEditMode menu playOnFocus inspector icon help
    editable visible readOnly displayName tooltip range rangeMin rangeMax rangeStep slide
    displayOrder unit radian multiline disallowAnimation group override editorOnly
    uniquelyReferenced`;

export const _decorator = {
    ...Object.fromEntries(EDITOR_ONLY.split(/\s+/).map((name) => [name, ignored])),
    ccclass,
    property,
    type: property,
    integer: property,
    float: property,
    boolean: property,
    string: property,
    serializable: property,
    formerlySerializedAs: (name: string) => property({ formerlySerializedAs: name }),
    executionOrder:
        (order: number): ClassDecorator =>
        (type) => {
            traitsOf(type).executionOrder = Number(order) || 0;
        },
    requireComponent:
        (required: AbstractConstructor | AbstractConstructor[]): ClassDecorator =>
        (type) => {
            traitsOf(type).requires = [required].flat().filter(Boolean);
        },
};
