import {
    _decorator,
    BitMask,
    CachedArray,
    Component,
    Enum,
    ERigidBody2DType,
    js,
    Layers,
} from 'cc';
import { misc, Node, path, Pool, RecyclePool, sys } from 'cc';
import { EDITOR, PREVIEW } from 'cc/env';
import { Case, same } from './checks';
import { Bare } from './Nameless';

@_decorator.ccclass('Core')
export class Core extends Case {
    run() {
        this.enums();
        this.classes();
        this.objects();
        this.pools();
        this.paths();
        same([EDITOR, PREVIEW, misc.clampf(5, 3, 1)], [false, true, 3]);
        same([sys.os, sys.platform], [sys.OS.WINDOWS, sys.Platform.DESKTOP_BROWSER]);
        same(sys.language, sys.LANGUAGE_ENGLISH);
    }

    enums() {
        const Kind = Enum({ A: -1, B: -1, C: 10, D: -1 });
        same([Kind, Kind[1], Kind[11]], [{ A: 0, B: 1, C: 10, D: 11 }, 'B', 'D']);
        same([Enum.isEnum(Kind), Enum.isEnum({})], [true, false]);
        same(Enum.getList(Enum({ B: 2, A: 1 })), [
            { name: 'A', value: 1 },
            { name: 'B', value: 2 },
        ]);
        same([BitMask({ X: 4 })[4], ERigidBody2DType[2]], ['X', 'Dynamic']);

        Layers.addLayer('Water', 3);
        same(
            [Layers.Enum.Water, Layers.nameToLayer('Water'), Layers.layerToName(25)],
            [8, 3, 'UI_2D'],
        );
        same(Layers.makeMaskExclude([1, 4]), ~5);
    }

    classes() {
        same(js.getClassByName('Nameless') === Bare, true);
        same(
            [js.getClassName(this), js.getClassName(Node), js.getClassName({})],
            ['Core', 'cc.Node', ''],
        );
        same([js.getClassByName('Core') === Core, js.getClassByName('Absent')], [true, undefined]);
        same(
            [js.isChildClassOf(Core, Component), js.isChildClassOf(Component, Core)],
            [true, false],
        );
        same(
            [js.getSuper(Core) === Case, js.getClassById(js.getClassId(Core)) === Core],
            [true, true],
        );
    }

    objects() {
        same(js.formatStr('%s has %d', 'Ann', 3, 'more'), 'Ann has 3 more');
        same(js.formatStr('%d', 'text'), '%d text');
        same(
            [js.mixin({ a: 1 }, { a: 2, b: 2 }), js.addon({ a: 1 }, { a: 2, b: 2 })],
            [
                { a: 2, b: 2 },
                { a: 1, b: 2 },
            ],
        );
        same(
            [js.isEmptyObject({}), js.isEmptyObject({ a: 1 }), js.isNumber('1')],
            [true, false, false],
        );
        const list = [1, 2, 3, 4];
        js.array.fastRemove(list, 1);
        same([js.array.remove(list, 2), js.array.remove(list, 9), list], [true, false, [4, 3]]);
    }

    pools() {
        let made = 0;
        const pool = new Pool(() => ++made, 2);
        same([pool.alloc(), pool.alloc(), pool.alloc(), made], [2, 1, 4, 4]);
        pool.free(1);
        same(pool.alloc(), 1);

        const recycled = new RecyclePool(() => ({}), 1);
        const first = recycled.add();
        recycled.add();
        recycled.reset();
        same([recycled.add() === first, recycled.length, recycled.data.length], [true, 1, 2]);

        const cached = new CachedArray<number>(8, (a, b) => a - b);
        cached.concat([3, 1, 2]);
        cached.sort();
        cached.fastRemove(0);
        same([cached.length, cached.get(0), cached.pop()], [2, 3, 2]);

        const small = new js.Pool((value: number) => value > 0, 2);
        for (const value of [-1, 1, 2, 3]) small.put(value);
        same([small.count, small.get(), small.get(), small.get()], [2, 2, 1, null]);
    }

    paths() {
        same([path.join('a/', 'b', 'c.png'), path.extname('a/b.png?v=1.2')], ['a/b/c.png', '.png']);
        same([path.basename('a/b.png', '.PNG'), path.dirname('a/b/c.png')], ['b', 'a/b']);
        same(path.changeExtname('a/b.png?x', '.plist'), 'a/b.plist?x');
        same(path.changeBasename('a/b.png', 'c', true), 'a/c.png');
    }
}
