// `cclegacy`, which is also the global `cc`. Scripts may add to it, and replace what it has.

import { notShown, withStandIns } from '../core/missing';
import { isStandIn } from '../surface/members';
import { TABLE } from '../surface/table';
import { view } from '../ui/index';

const OLD_NAMES = {
    Object: 'CCObject',
    Class: 'CCClass',
    Boolean: 'CCBoolean',
    Float: 'CCFloat',
    Integer: 'CCInteger',
    String: 'CCString',
    ENGINE_VERSION: 'VERSION',
    vmath: 'math',
};

export const cclegacy: Record<string | symbol, unknown> = {
    _global: globalThis,
    internal: withStandIns({}, 'cc.internal', notShown),
    UI: withStandIns({}, 'cc.UI', notShown),
    // Compiled scripts tell this of their start and end.
    _RF: { push() {}, pop() {}, peek() {} },
    // For the test that holds `cc` to the table, which runs as a game's script.
    [Symbol.for('contact-lens.surface')]: { TABLE, isStandIn },
};

export function showInLegacy(cc: Record<string, unknown>): void {
    // Through a proxy, because a plain prototype's read-only exports could not be replaced.
    const exports = new Proxy(
        {},
        {
            get: (plain, name) => Reflect.get(name in cc ? cc : plain, name),
            has: (plain, name) => name in cc || name in plain,
        },
    );
    for (const [old, name] of Object.entries(OLD_NAMES)) cclegacy[old] = cc[name];
    Object.defineProperty(cclegacy, 'winSize', { get: () => view.getVisibleSize() });
    Object.setPrototypeOf(cclegacy, exports);
}
