// What a `.d.ts` file declares and exports, by qualified name. The module itself is ''.

import {
    type Class,
    type Function as FunctionDeclaration,
    type Node,
    parseSync,
    type TSEnumDeclaration,
    type TSInterfaceDeclaration,
    type TSModuleDeclaration,
    type TSTypeAliasDeclaration,
    type VariableDeclarator,
} from 'oxc-parser';

export type Declaration =
    | Class
    | FunctionDeclaration
    | TSEnumDeclaration
    | TSInterfaceDeclaration
    | TSModuleDeclaration
    | TSTypeAliasDeclaration
    | VariableDeclarator;

export const join = (scope: string, name: string): string => (scope ? `${scope}.${name}` : name);
export const scopeOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('.'), 0));

/** `a.b.c`, whether it is written as a type or as a value. Empty for anything but a name. */
export function dotted(node: Node | null | undefined): string {
    switch (node?.type) {
        case 'Identifier':
            return node.name;
        case 'Literal':
            return String(node.value);
        case 'TSQualifiedName':
            return join(dotted(node.left), node.right.name);
        case 'MemberExpression':
            return join(dotted(node.object), dotted(node.property));
        default:
            return '';
    }
}

export class Declarations {
    #declared = new Map<string, Declaration[]>();
    /** What each alias stands for, as it is written in its scope. */
    #aliases = new Map<string, string>();
    #exported = new Map<string, Set<string>>();

    constructor(file: string, text: string) {
        const { program, errors } = parseSync(file, text);
        if (errors.length > 0) throw new Error(`${file}: ${errors[0].message}`);
        const [module] = program.body;
        if (module?.type !== 'TSModuleDeclaration') throw new Error(`${file} declares no module`);
        for (const statement of module.body?.body ?? []) this.#read('', statement);
    }

    /** One name may have several, such as a class and a namespace. */
    at(path: string): Declaration[] {
        return this.#declared.get(path) ?? [];
    }

    /** Each name that a namespace exports, with the path of its declaration. */
    exportsOf(scope: string): [name: string, path: string][] {
        const names = [...(this.#exported.get(scope) ?? [])];
        return names.map((name) => [name, this.resolve(name, scope)]);
    }

    /** The path that a name means in a scope. Empty if the file does not declare it. */
    resolve(name: string, scope: string): string {
        const [first, ...rest] = name.split('.');
        let path = this.#follow(join(scope, first));
        if (!path) return scope ? this.resolve(name, scopeOf(scope)) : '';
        for (const inner of rest) path = path && this.#follow(join(path, inner));
        return path;
    }

    #follow(path: string): string {
        if (this.#declared.has(path)) return path;
        const target = this.#aliases.get(path);
        if (target === undefined) return '';
        const scope = scopeOf(path);
        // `export { A }` in a namespace passes on the `A` of a scope around it.
        return this.resolve(target, join(scope, target) === path ? scopeOf(scope) : scope);
    }

    #read(scope: string, statement: Node): void {
        if (statement.type !== 'ExportNamedDeclaration') {
            this.#declare(scope, statement);
            return;
        }
        const names = statement.declaration ? this.#declare(scope, statement.declaration) : [];
        for (const { local, exported } of statement.specifiers) {
            this.#aliases.set(join(scope, dotted(exported)), dotted(local));
            names.push(dotted(exported));
        }
        const known = this.#exported.get(scope) ?? new Set();
        for (const name of names) known.add(name);
        this.#exported.set(scope, known);
    }

    /** Gives the names that it declares. */
    #declare(scope: string, node: Node): string[] {
        if (node.type === 'VariableDeclaration')
            return node.declarations.flatMap((variable) => this.#declare(scope, variable));
        if (!('id' in node)) return [];
        const name = dotted(node.id);
        const path = join(scope, name);
        if (node.type === 'TSImportEqualsDeclaration') {
            this.#aliases.set(path, dotted(node.moduleReference));
            return [name];
        }
        this.#declared.set(path, [...this.at(path), node as Declaration]);
        if (node.type === 'TSModuleDeclaration')
            for (const statement of node.body?.body ?? []) this.#read(path, statement);
        return [name];
    }
}
