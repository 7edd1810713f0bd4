import { _decorator, AssetManager, assetManager, JsonAsset, resources, SceneAsset } from 'cc';
import { answer } from './answer';
import { Case, same } from './checks';

const BUILT_IN_FRAME_UUID = '7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca@f9941';
const LEVEL_UUID = '00000000-0000-4000-8000-000000000009';

@_decorator.ccclass('Bundles')
export class Bundles extends Case {
    async run(): Promise<void> {
        same(assetManager.getBundle('resources') === resources, true);
        same(assetManager.getBundle('lv'), null);
        const bundle = await answer((done) => assetManager.loadBundle('lv', done));
        same([bundle instanceof AssetManager.Bundle, bundle.name], [true, 'lv']);
        same(assetManager.getBundle('lv') === bundle, true);
        const again = await answer((done) => assetManager.loadBundle('remote/lv', {}, done));
        same(again === bundle, true);
        const byFolder = await answer((done) => assetManager.loadBundle('Levels', done));
        same(byFolder, 'The project has no bundle Levels');

        const level = await answer((done) => bundle.load('a', JsonAsset, done));
        same([level.json, level.uuid], [{ name: 'a' }, LEVEL_UUID]);
        same(assetManager.assets.get(LEVEL_UUID) === level, true);
        for (const request of [LEVEL_UUID, { uuid: LEVEL_UUID }, { path: 'a', bundle: 'lv' }])
            same((await answer((done) => assetManager.loadAny(request, done))) === level, true);
        same(await answer((done) => bundle.load('crate', done)), "Bundle lv doesn't contain crate");

        const plain = await answer((done) => assetManager.loadAny(BUILT_IN_FRAME_UUID, done));
        same([plain.name, plain.width], ['default_sprite_splash', 2]);

        const scene = await answer((done) => bundle.loadScene('two', done));
        same([scene instanceof SceneAsset, scene.name], [true, 'two']);
        same(
            await answer((done) => bundle.loadScene('wo', done)),
            "Bundle lv doesn't contain scene wo",
        );
        same(assetManager.main.getSceneInfo('two'), null);

        const remote = await answer((done) =>
            assetManager.loadRemote('https://example.invalid/a.png', done),
        );
        same(remote.startsWith('download failed'), true);

        assetManager.removeBundle(bundle);
        same(assetManager.getBundle('lv'), null);
    }
}
