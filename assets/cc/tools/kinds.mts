// Boils a type down to what a stand-in needs to know of it.

import type { TSEnumDeclaration, TSType, TSTypeReference } from 'oxc-parser';
import { type Declarations, dotted, scopeOf } from './declarations.mjs';

/** One of the kinds in `src/surface/entries.ts`, or else a class or an interface. */
export type Kind = string | { path: string; isNullable: boolean };

const KIND_OF_TYPE: Partial<Record<TSType['type'], string>> = {
    TSBooleanKeyword: 'boolean',
    TSTypePredicate: 'boolean',
    TSNumberKeyword: 'number',
    TSStringKeyword: 'string',
    TSArrayType: 'array',
    TSTupleType: 'array',
    TSVoidKeyword: 'void',
    TSUndefinedKeyword: 'void',
    TSNullKeyword: 'null',
    TSThisType: 'this',
};

const isNothing = ({ type }: TSType): boolean =>
    type === 'TSNullKeyword' || type === 'TSUndefinedKeyword';

export function kindOf(file: Declarations, type: TSType | undefined, scope: string): Kind {
    switch (type?.type) {
        case undefined:
            return 'other';
        case 'TSParenthesizedType':
        case 'TSTypeOperator':
            return kindOf(file, type.typeAnnotation, scope);
        case 'TSLiteralType':
            return type.literal.type === 'Literal' ? typeof type.literal.value : 'number';
        case 'TSUnionType': {
            const first = type.types.find((each) => !isNothing(each));
            const kind = kindOf(file, first, scope);
            if (typeof kind === 'string') return kind;
            return { path: kind.path, isNullable: type.types.some(isNothing) };
        }
        case 'TSTypeReference':
            return kindOfName(file, type, scope);
        default:
            return KIND_OF_TYPE[type?.type ?? 'TSAnyKeyword'] ?? 'other';
    }
}

function kindOfName(file: Declarations, type: TSTypeReference, scope: string): Kind {
    const name = dotted(type.typeName);
    if (name === 'Readonly') return kindOf(file, type.typeArguments?.params[0], scope);
    if (/^(Readonly)?Array$|^Iterable$/.test(name)) return 'array';
    if (name.endsWith('EnumAlias')) return 'number';
    const path = file.resolve(name, scope);
    for (const declaration of file.at(path)) {
        if (declaration.type === 'TSEnumDeclaration')
            return typeof valuesOf(declaration)[0]?.[1] === 'string' ? 'string' : 'number';
        if (declaration.type === 'TSTypeAliasDeclaration')
            return kindOf(file, declaration.typeAnnotation, scopeOf(path));
        if (/^(Class|TSInterface)Declaration$/.test(declaration.type))
            return { path, isNullable: false };
    }
    return 'other';
}

/** A member with no value of its own is one more than the member before it. */
export function valuesOf(declaration: TSEnumDeclaration): [string, number | string][] {
    const values: [string, number | string][] = [];
    let value: number | string = -1;
    for (const { id, initializer } of declaration.body.members) {
        if (initializer?.type === 'Literal') value = initializer.value as number | string;
        else if (initializer?.type === 'UnaryExpression')
            value = -Number(dotted(initializer.argument));
        else value = Number(value) + 1;
        values.push([dotted(id), value]);
    }
    return values;
}
