// `CCClass`: what the editor is told about properties. Here it is only kept.

import { type AbstractConstructor, isRegistered, registerClass, traitsOf } from './classes';

type Attributes = Record<string, unknown>;

/** Between a property's name and an attribute's. The spelling is the engine's. */
const DELIMETER = '$_$';

const attributesOfClass = new WeakMap<object, Attributes>();

function getClassAttrs(classOrObject: object): Attributes {
    const type = typeof classOrObject === 'function' ? classOrObject : classOrObject.constructor;
    const attributes = attributesOfClass.get(type) ?? {};
    attributesOfClass.set(type, attributes);
    return attributes;
}

function setClassAttr(type: object, property: string, name: string, value: unknown): void {
    getClassAttrs(type)[property + DELIMETER + name] = value;
}

function attr(type: object, property: string): Attributes {
    const prefix = property + DELIMETER;
    const own = Object.entries(getClassAttrs(type)).filter(([key]) => key.startsWith(prefix));
    return Object.fromEntries(own.map(([key, value]) => [key.slice(prefix.length), value]));
}

function getInheritanceChain(type: object): object[] {
    const base: { prototype?: object } | null = Object.getPrototypeOf(type);
    return base?.prototype ? [base, ...getInheritanceChain(base)] : [];
}

const getDefault = (value: unknown): unknown => (typeof value === 'function' ? value() : value);

export const CCClass = {
    Attr: { DELIMETER, attr, getClassAttrs, setClassAttr },
    attr,
    getDefault,
    getInheritanceChain,
    _isCCClass: isRegistered,
    isCCClassOrFastDefined: isRegistered,
    isArray: (value: unknown): boolean => Array.isArray(getDefault(value)),
    fastDefine(name: string, type: AbstractConstructor, fields: object): void {
        registerClass(name, type);
        for (const field of Object.keys(fields)) traitsOf(type).saved.set(field, field);
    },
};

export function setPropertyEnumType(type: object, property: string, values: object): void {
    setClassAttr(type, property, 'enumList', values);
}

class PrimitiveType<T> {
    readonly default: T;

    constructor(
        readonly name: string,
        initial: T,
    ) {
        this.default = initial;
    }

    toString(): string {
        return this.name;
    }
}

export const CCInteger = new PrimitiveType('Integer', 0);
export const CCFloat = new PrimitiveType('Float', 0);
export const CCBoolean = new PrimitiveType('Boolean', false);
export const CCString = new PrimitiveType('String', '');
