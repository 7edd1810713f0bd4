// `cclegacy`, which is also the global `cc`. Scripts may add to it, and replace what it has.

import { notShown, withStandIns } from '../core/missing';
import { isStandIn } from '../surface/members';
import { TABLE } from '../surface/table';

export const cclegacy: Record<string | symbol, unknown> = {
    _global: globalThis,
    internal: withStandIns({}, 'cc.internal', notShown),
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
    Object.assign(cclegacy, { Object: cc.CCObject, ENGINE_VERSION: cc.VERSION });
    Object.setPrototypeOf(cclegacy, exports);
}
