// What `Mat3` and `Mat4` have in common. Their cells are named `m00` and up, column by column.

import { equals } from './scalar';
import { type IMat3Like as Like, ValueType } from './value-type';

type Cell = keyof Like;
type Numbers = { [at: number]: number };

const cellNames = (count: number): Cell[] =>
    Array.from({ length: count }, (_, at) => `m${String(at).padStart(2, '0')}` as Cell);

const CELLS_OF_3 = cellNames(9);
const CELLS_OF_4 = cellNames(16);

const cellsOf = (m: Like): Cell[] => ('m15' in m ? CELLS_OF_4 : CELLS_OF_3);
const sideOf = (m: Like): number => ('m15' in m ? 4 : 3);
const valuesOf = (m: Like): number[] => cellsOf(m).map((cell) => m[cell]);

function fill<Out extends Like>(out: Out, value: (cell: Cell, at: number) => number): Out {
    const cells = cellsOf(out);
    for (let at = 0; at < cells.length; at++) out[cells[at]] = value(cells[at], at);
    return out;
}

export abstract class Matrix extends ValueType implements Like {
    m00 = 1;
    m01 = 0;
    m02 = 0;
    m03 = 0;
    m04 = 0;
    m05 = 0;
    m06 = 0;
    m07 = 0;
    m08 = 0;

    static copy<Out extends Like>(out: Out, a: Like): Out {
        return fill(out, (cell) => a[cell]);
    }

    /** Cells that are left out are those of the identity. */
    static set<Out extends Like>(out: Out, ...values: (number | undefined)[]): Out {
        const diagonalStep = sideOf(out) + 1;
        return fill(out, (_, at) => values[at] ?? (at % diagonalStep === 0 ? 1 : 0));
    }

    static identity<Out extends Like>(out: Out): Out {
        return Matrix.set(out);
    }

    static fromArray<Out extends Like>(out: Out, from: Numbers, offset = 0): Out {
        return fill(out, (_, at) => from[offset + at]);
    }

    static toArray<Out extends Numbers>(out: Out, a: Like, offset = 0): Out {
        for (const [at, value] of valuesOf(a).entries()) out[offset + at] = value;
        return out;
    }

    static add<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return fill(out, (cell) => a[cell] + b[cell]);
    }

    static subtract<Out extends Like>(out: Out, a: Like, b: Like): Out {
        return fill(out, (cell) => a[cell] - b[cell]);
    }

    static multiplyScalar<Out extends Like>(out: Out, a: Like, by: number): Out {
        return fill(out, (cell) => a[cell] * by);
    }

    static multiplyScalarAndAdd<Out extends Like>(out: Out, a: Like, b: Like, by: number): Out {
        return fill(out, (cell) => a[cell] + b[cell] * by);
    }

    static transpose<Out extends Like>(out: Out, a: Like): Out {
        const side = sideOf(out);
        const values = valuesOf(a);
        return fill(out, (_, at) => values[(at % side) * side + Math.floor(at / side)]);
    }

    /** The product applies `inner` first. */
    static multiply<Out extends Like>(out: Out, outer: Like, inner: Like): Out {
        const side = sideOf(out);
        const left = valuesOf(outer);
        const right = valuesOf(inner);
        return fill(out, (_, at) => {
            const row = at % side;
            let sum = 0;
            for (let term = 0; term < side; term++)
                sum += left[term * side + row] * right[at - row + term];
            return sum;
        });
    }

    static strictEquals(a: Like, b: Like): boolean {
        return cellsOf(a).every((cell) => a[cell] === b[cell]);
    }

    static equals(a: Like, b: Like, within?: number): boolean {
        return cellsOf(a).every((cell) => equals(a[cell], b[cell], within));
    }

    set(first?: Like | number, ...rest: number[]): this {
        return typeof first === 'object'
            ? Matrix.copy(this, first)
            : Matrix.set(this, first, ...rest);
    }
    identity(): this {
        return Matrix.identity(this);
    }
    transpose(): this {
        return Matrix.transpose(this, this);
    }
    add(other: Like): this {
        return Matrix.add(this, this, other);
    }
    subtract(other: Like): this {
        return Matrix.subtract(this, this, other);
    }
    multiply(inner: Like): this {
        return Matrix.multiply(this, this, inner);
    }
    multiplyScalar(by: number): this {
        return Matrix.multiplyScalar(this, this, by);
    }
    equals(other: Like, within?: number): boolean {
        return Matrix.equals(this, other, within);
    }
    strictEquals(other: Like): boolean {
        return Matrix.strictEquals(this, other);
    }

    override toString(): string {
        const values = valuesOf(this);
        const columns: string[] = [];
        while (values.length > 0) columns.push(values.splice(0, sideOf(this)).join(', '));
        return `[\n${columns.join(',\n')}\n]`;
    }
}
