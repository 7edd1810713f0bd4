import {
    _decorator,
    BufferAsset,
    ImageAsset,
    instantiate,
    JsonAsset,
    loader,
    Prefab,
    Rect,
    resources,
    SpriteAtlas,
    SpriteFrame,
    TextAsset,
    Texture2D,
} from 'cc';
import { answer } from './answer';
import { Case, same } from './checks';

const load = (path: string | string[], type?: unknown) =>
    answer((done) => resources.load(path, type, done));
const loadDir = (path: string, type?: unknown) =>
    answer((done) => resources.loadDir(path, type, done));
const names = (assets: { name: string }[]) => assets.map((asset) => asset.name);

@_decorator.ccclass('Resources')
export class Resources extends Case {
    async run(): Promise<void> {
        await this.onlyWhatIsLoaded();
        await this.paths();
        await this.pictures();
        await this.folders();
        await this.callbacks();
    }

    async onlyWhatIsLoaded(): Promise<void> {
        await answer((done) => resources.preload('data/level', JsonAsset, done));
        same(resources.get('data/level', JsonAsset), null);
        const level = await load('data/level', JsonAsset);
        same(resources.get('data/level', JsonAsset) === level, true);
        level.json.lives = 0;
        resources.release('data/level', JsonAsset);
        same(resources.get('data/level', JsonAsset), null);
        same((await load('data/level', JsonAsset)).json, { lives: 3 });

        same(resources.get('art/brick/spriteFrame'), null);
        const crate = await load('crate', Prefab);
        same(resources.get('art/brick/spriteFrame').name, 'brick');
        same([crate.name, crate.data.name, instantiate(crate).name], ['crate', 'crate', 'crate']);
    }

    async paths(): Promise<void> {
        same((await load('/data/level', TextAsset)).text.trim(), 'one');
        same([...new Uint8Array((await load('./data/level', BufferAsset)).buffer())], [1, 2, 3]);
        same((await load('data/deep/v1.2')).json, [1]);
        same(await load('data/level.json'), "Bundle resources doesn't contain data/level.json");
        same(await load('art/brick', SpriteFrame), "Bundle resources doesn't contain art/brick");
        same(names(await load(['database', 'crate'])), ['database', 'crate']);
        same(names(await load(['crate'])), ['crate']);
        same(await load(['crate', 'no']), "Bundle resources doesn't contain no");
        same(resources.getInfoWithPath('art/brick/texture').ctor === Texture2D, true);
        same((await load('cave')).nativeAsset.trim(), '#..#');
        // It has 2,000 samples, at 8,000 a second.
        same((await load('beep')).getDuration(), 0.25);
        const old = await answer((done) => loader.loadRes('data/level.json', JsonAsset, done));
        same(old.json, { lives: 3 });
    }

    async pictures(): Promise<void> {
        const image = await load('art/brick');
        const texture = await load('art/brick/texture');
        const frame = await load('art/brick/spriteFrame', SpriteFrame);
        same([image instanceof ImageAsset, texture instanceof ImageAsset], [true, false]);
        same([frame.texture === texture, texture.image === image], [true, true]);
        same(frame.rect, new Rect(2, 1, 28, 14));
        same([frame.originalSize.width, frame.height, frame.insetTop], [32, 16, 3]);
        same(SpriteFrame.createWithImage(image).rect, new Rect(0, 0, 32, 16));
        const copy = frame.clone();
        copy.rect = new Rect(0, 0, 1, 1);
        same([copy.insetTop, frame.rect.width], [3, 28]);

        const atlas = await load('sheets/hero', SpriteAtlas);
        same(names(atlas.getSpriteFrames()), ['run_1', 'run_2']);
        same(atlas.getSpriteFrame('run_2') === (await load('sheets/hero/run_2')), true);
        same([atlas.getTexture().width, atlas.getSpriteFrame('run_2').rect.x], [64, 8]);
        same(atlas.getSpriteFrame('run_3'), null);
        same((await load('art/auto', SpriteAtlas)).getSpriteFrame('brick') === frame, true);
    }

    async folders(): Promise<void> {
        same(names(await loadDir('/data/', JsonAsset)).sort(), ['level', 'v1.2']);
        same(names(await loadDir('', SpriteFrame)).sort(), ['brick', 'run_1', 'run_2']);
        same(await loadDir('nowhere'), []);
        const paths = resources.getDirWithPath('art/brick').map((info) => info.path);
        same(paths.sort(), ['art/brick', 'art/brick/spriteFrame', 'art/brick/texture']);
    }

    async callbacks(): Promise<void> {
        const heard: number[][] = [];
        const onProgress = (finished: number, total: number) => heard.push([finished, total]);
        const loading = answer((done) =>
            resources.loadDir('sheets', SpriteFrame, onProgress, done),
        );
        same(heard, []);
        await loading;
        await answer((done) => resources.load('database', onProgress, done));
        same(heard, [
            [1, 2],
            [2, 2],
            [1, 1],
        ]);
    }
}
