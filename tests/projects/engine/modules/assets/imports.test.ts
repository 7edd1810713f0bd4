import { value as aliased } from 'answer';
import { _decorator, assetManager } from 'cc';
import { CHEATS } from 'cc/userland/macro';
import { value as rooted } from 'db://assets/lib/value';
import { tool } from 'db://kit/tool';
import dual from 'dual';
import part from 'dual/part';
import absent from 'never-installed/sdk.js';
import outer from 'outer';
import { scoped, value } from '@lib/value';
import { Case, same } from './checks';
import common from './lib/common.cjs';
import data from './lib/data.json';
import { early, late, reason } from './lib/waiting';

const pluginsSoFar = [...globalThis.order];

@_decorator.ccclass('Imports')
export class Imports extends Case {
    async run(): Promise<void> {
        same(pluginsSoFar, ['c', 'b', 'a']);
        same(globalThis.hasModule, false);
        same([value, aliased, rooted, scoped], [42, 42, 42, 'esm']);
        same([tool, CHEATS, data], ['mounted', true, { size: 7 }]);
        same(common, { default: 'inner', size: 7, hasFiles: false });
        same([dual, part, outer], ['modern', 'mine', ['common', 'nested']]);
        await absent.init();
        same([early, late, reason], [1, 3, 'refused']);

        const name = 'value';
        same((await import(`./lib/${name}`)).value, 42);
        same(await import('./nowhere').catch(() => 'refused'), 'refused');
        same(import.meta.url.endsWith('/assets/imports.test.ts'), true);

        const mounted = await new Promise((done) =>
            assetManager.loadAny('00000000-0000-4000-8000-000000000005', (_, asset) =>
                done(asset.json),
            ),
        );
        same(mounted, [5]);
    }
}
