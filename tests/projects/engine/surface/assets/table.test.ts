// Holds `cc` to the table that is made from @cocos/creator-types.

import * as cc from 'cc';
import { Case, same } from './checks';

const { TABLE, isStandIn } = cc.cclegacy[Symbol.for('contact-lens.surface')];

/** The rows whose members must work. */
const WORKING = new RegExp(
    `^(${`Node Scene Component CCObject Director Game Scheduler System NodePool Layers Enum BitMask
        Tween TweenSystem easing Pool RecyclePool CachedArray js(\\..*)? path
        math bits Vec[234] Quat Mat[34] Size Rect Color
        \\w+2D Physics2DUtils AssetManager(\\.Bundle)?`.replace(/\s+/g, '|')})$`,
);
const ONLY_DRAWN = /^(RenderRoot|ParticleSystem|Sorting|Texture)2D$/;

/** All the public members of those rows that are only stand-ins. */
const STAND_INS = {
    Node: 'reserveContentsForAllSyncablePrefabTag resetHasChangedFlags clearNodeArray eventProcessor',
    Scene: 'renderScene globals dependAssets',
    Layers: 'init',
    Component: 'system',
    Director: 'root setScheduler mainLoop init',
    Game: 'step init run',
    'AssetManager.Bundle': 'init',
    AssetManager:
        'pipeline fetchPipeline transformPipeline assetsOverrideMap generalImportBase ' +
        'generalNativeBase force allowImageBitmap utils parser packManager presets ' +
        'factory preprocessPipe fetchPipe loadPipe references init loadWithJson',
};

const wordsOf = (list: string): string[] => (list ? list.split(' ') : []);
const nameIn = (word: string): string => word.slice(0, word.indexOf(':'));

/** An instance, where one can be had, since fields are not on the prototype. */
function sampleOf(type: new () => object): object {
    for (const singleton of [
        cc.director,
        cc.game,
        cc.assetManager,
        cc.resources,
        cc.PhysicsSystem2D.instance,
    ])
        if (singleton.constructor === type) return singleton;
    try {
        return Reflect.construct(type, /Pool|Array/.test(type.name) ? [() => 0, 1] : []);
    } catch {
        return type.prototype;
    }
}

@cc._decorator.ccclass('Table')
export class Table extends Case {
    reached = new Set<string>();
    absent: string[] = [];
    standIns: Record<string, string> = {};

    run() {
        this.visit('cc', cc);
        same(this.absent, []);
        same(this.reached.size > 900, true);
        same(this.standIns, STAND_INS);
    }

    visit(row: string, value: object) {
        if (this.reached.has(row)) return;
        this.reached.add(row);
        const [form, base, statics, members] = TABLE[row];
        for (const word of wordsOf(statics)) {
            this.check(row, value, nameIn(word), WORKING.test(row));
            const inner = word.split(':>')[1];
            if (inner) this.visit(inner, value[nameIn(word)]);
            const [name, kind] = word.split(':');
            if (Object.hasOwn(TABLE, kind) && value[name]) this.checkMembers(kind, value[name], false);
        }
        // A class may be a plain object if it has nothing but statics, or if the engine keeps it
        // private and only offers its instances, which have just been checked.
        if (row.includes('__') && typeof value === 'object') return;
        if (form !== 'emitter' && (form !== 'class' || !(members || base))) return;
        if (typeof value !== 'function') return void this.absent.push(`class ${row}`);
        const mustWork = WORKING.test(row);
        this.checkMembers(row, mustWork ? sampleOf(value) : value.prototype, mustWork);
        this.checkBases(row, value);
    }

    checkMembers(row: string, instance: object, mustWork: boolean) {
        for (const word of wordsOf(TABLE[row][3]))
            this.check(row, instance, nameIn(word), mustWork);
        if (TABLE[row][0] === 'emitter') this.check(row, instance, 'emit', true);
    }

    /** A component or an asset is found by each of its bases, and by its saved name. */
    checkBases(row: string, type: new () => object) {
        if (!(type.prototype instanceof cc.Component || type.prototype instanceof cc.Asset)) return;
        const saved = (name: string) => (/^(sp|dragonBones)\./.test(name) ? name : `cc.${name}`);
        if (cc.js.getClassByName(saved(row)) !== type) this.absent.push(`the name ${saved(row)}`);
        for (let base = TABLE[row][1]; base; base = TABLE[base][1]) {
            if (!(type.prototype instanceof cc.js.getClassByName(saved(base))))
                this.absent.push(`${row} extends ${base}`);
        }
    }

    check(row: string, holder: object, name: string, mustWork: boolean) {
        if (!(name in holder)) this.absent.push(`${row}.${name}`);
        if (!mustWork || ONLY_DRAWN.test(row) || name[0] === '_' || !isStandIn(holder, name))
            return;
        this.standIns[row] = `${this.standIns[row] ?? ''} ${name}`.trim();
    }
}
