// Makes the entries of the table, in the form that `src/surface/entries.ts` describes.

import type { Class, ClassElement, Expression, TSSignature, TSType } from 'oxc-parser';
import { type Declaration, type Declarations, dotted, join, scopeOf } from './declarations.mjs';
import { kindOf, valuesOf } from './kinds.mjs';

/** The words of each member, by its name. Of several overloads, the first is kept. */
type Members = Map<string, string>;

export interface Entry {
    form: 'class' | 'emitter' | 'enum' | 'function' | 'object';
    base: string;
    statics: Members;
    members: Members;
}

/** Where a member is declared. */
interface Place {
    scope: string;
    /** The entry's name. */
    owner: string;
    isStatic: boolean;
}

const constant = (value: unknown): string => `=${JSON.stringify(value).replaceAll(' ', '\\u0020')}`;
const isClass = (each: Declaration): each is Class => each.type === 'ClassDeclaration';
const isOnlyType = (each: Declaration): boolean =>
    each.type === 'TSInterfaceDeclaration' || each.type === 'TSTypeAliasDeclaration';

export class Entries {
    readonly byName = new Map<string, Entry>();
    #topNames = new Map<string, string>();

    constructor(readonly file: Declarations) {
        for (const [name, path] of file.exportsOf('')) {
            const known = this.#topNames.get(path);
            // Names that end in Component are from Creator 3.0.
            const isBetter = known?.endsWith('Component') && !name.endsWith('Component');
            if (known === undefined || isBetter) this.#topNames.set(path, name);
        }
        this.#addExports(this.#begin('cc', 'object'), '', 'cc');
    }

    #begin(name: string, form: Entry['form']): Entry {
        const entry = { form, base: '', statics: new Map(), members: new Map() };
        this.byName.set(name, entry);
        return entry;
    }

    /** Makes the entry of a declaration, once, and gives its name. */
    #entryOf(path: string): string {
        // The package names what `cc` does not export after its file: `__private._a_b__Name`.
        const name = this.#topNames.get(path) ?? path.replace(/^__private\._*(cocos_)?/, '');
        if (this.byName.has(name)) return name;
        const entry = this.#begin(name, 'object');
        const scope = scopeOf(path);
        const declarations = this.file.at(path);
        for (const each of declarations) {
            if (isClass(each)) {
                entry.form = 'class';
                this.#setBase(entry, this.file.resolve(dotted(each.superClass), scope));
                for (const element of each.body.body) this.#addElement(entry, element, scope, name);
            } else if (each.type === 'TSInterfaceDeclaration' && declarations.every(isOnlyType)) {
                entry.form = 'class';
                this.#addSignatures(entry.members, each.body.body, scope, name);
            } else if (each.type === 'TSEnumDeclaration') {
                entry.form = 'enum';
                for (const [key, value] of valuesOf(each)) entry.statics.set(key, constant(value));
            } else if (each.type === 'TSDeclareFunction') {
                entry.form = 'function';
            }
        }
        this.#addExports(entry, path, name);
        return name;
    }

    /** `Eventify(Base)` is declared as a constant of the type `new () => Base & IEventified`. */
    #setBase(entry: Entry, path: string): void {
        const declarations = this.file.at(path);
        if (declarations.some(isClass)) entry.base = this.#entryOf(path);
        const variable = declarations.find((each) => each.type === 'VariableDeclarator');
        const type = variable && typeOf(variable.id);
        const made = type?.type === 'TSConstructorType' && type.returnType.typeAnnotation;
        if (!made || made.type !== 'TSIntersectionType') return;
        const base = kindOf(this.file, made.types[0], scopeOf(path));
        if (typeof base !== 'string') entry.base = this.#entryOf(base.path);
        entry.form = 'emitter';
    }

    #addExports(entry: Entry, scope: string, owner: string): void {
        for (const [name, path] of this.file.exportsOf(scope)) {
            if (name === '__private' || !this.#isValue(path)) continue;
            entry.statics.set(
                name,
                this.#describe(path, owner === 'cc' ? name : join(owner, name)),
            );
        }
    }

    /** A namespace of nothing but types is not there at run time. */
    #isValue(path: string): boolean {
        for (const each of this.file.at(path)) {
            if (each.type !== 'TSModuleDeclaration' && !isOnlyType(each)) return true;
        }
        return path !== '' && this.file.exportsOf(path).some(([, inner]) => this.#isValue(inner));
    }

    #describe(path: string, name: string): string {
        const place = { scope: scopeOf(path), owner: name, isStatic: true };
        const declarations = this.file.at(path).filter((each) => !isOnlyType(each));
        const [first] = declarations;
        if (first.type === 'VariableDeclarator')
            return this.#property(typeOf(first.id), first.init, place);
        if (first.type === 'TSDeclareFunction' && this.file.exportsOf(path).length === 0)
            return this.#method(first.returnType?.typeAnnotation, place.scope);
        return `>${this.#entryOf(path)}`;
    }

    #addElement(entry: Entry, element: ClassElement, scope: string, owner: string): void {
        if (!('key' in element) || element.computed || element.optional) return;
        const name = dotted(element.key);
        const members = element.static ? entry.statics : entry.members;
        if (element.accessibility === 'private' || name === 'constructor' || members.has(name))
            return;
        const place = { scope, owner: join(owner, name), isStatic: element.static };
        if (!('kind' in element)) {
            members.set(name, this.#property(typeOf(element), element.value, place));
            return;
        }
        const { params, returnType } = element.value;
        const type = element.kind === 'set' ? typeOf(params[0]) : returnType?.typeAnnotation;
        if (element.kind === 'method') members.set(name, this.#method(type, scope));
        else members.set(name, this.#property(type, null, place));
    }

    #addSignatures(members: Members, all: TSSignature[], scope: string, owner: string): void {
        for (const signature of all) {
            if (!('key' in signature) || signature.computed || signature.optional) continue;
            const name = dotted(signature.key);
            const place = { scope, owner: join(owner, name), isStatic: true };
            if (members.has(name)) continue;
            if (signature.type === 'TSMethodSignature')
                members.set(name, this.#method(signature.returnType?.typeAnnotation, scope));
            else members.set(name, this.#property(typeOf(signature), null, place));
        }
    }

    #method(returned: TSType | undefined, scope: string): string {
        const kind = this.#kind(returned, { scope, owner: '', isStatic: false });
        return kind === 'void' ? '()' : `()${kind}`;
    }

    #property(type: TSType | undefined, value: Expression | null, place: Place): string {
        if (value?.type === 'Literal') return constant(value.value);
        if (value?.type === 'UnaryExpression') return constant(-Number(dotted(value.argument)));
        if (value?.type === 'MemberExpression') {
            const [holder] = this.file.at(this.file.resolve(dotted(value.object), place.scope));
            if (holder?.type === 'TSEnumDeclaration')
                return constant(new Map(valuesOf(holder)).get(dotted(value.property)));
        }
        if (type?.type === 'TSFunctionType')
            return this.#method(type.returnType.typeAnnotation, place.scope);
        if (type?.type === 'TSTypeQuery' && place.isStatic) {
            const path = this.file.resolve(dotted(type.exprName), place.scope);
            if (this.#isValue(path)) return this.#describe(path, place.owner);
        }
        if (type?.type === 'TSTypeLiteral' && place.isStatic) {
            const { statics } = this.#begin(place.owner, 'object');
            this.#addSignatures(statics, type.members, place.scope, place.owner);
            if (statics.size > 0) return `>${place.owner}`;
            this.byName.delete(place.owner);
        }
        return this.#kind(type, place);
    }

    /** A class is named only for a singleton or a value such as a vector. */
    #kind(type: TSType | undefined, { scope, isStatic }: Place): string {
        const kind = kindOf(this.file, type, scope);
        if (typeof kind === 'string') return kind;
        if (kind.isNullable && this.#isInScene(kind.path)) return 'null';
        return isStatic || kind.path.startsWith('math.') ? this.#entryOf(kind.path) : 'other';
    }

    #isInScene(path: string): boolean {
        if (path === 'Node' || path === 'Component') return true;
        const base = dotted(this.file.at(path).find(isClass)?.superClass);
        return base !== '' && this.#isInScene(this.file.resolve(base, scopeOf(path)));
    }
}

function typeOf(node: object): TSType | undefined {
    return (node as { typeAnnotation?: { typeAnnotation: TSType } }).typeAnnotation?.typeAnnotation;
}
