import { _decorator, resources, TiledMap, TiledMapAsset } from 'cc';
import { Case, same } from './checks';

/** Before 3.8.5, properties are members of their object, and count for all that holds it. */
@_decorator.ccclass('Properties')
export class Properties extends Case {
    async run(): Promise<void> {
        const map = this.addComponent(TiledMap);
        map.tmxAsset = await new Promise((done) =>
            resources.load('level', TiledMapAsset, (_, asset) => done(asset)),
        );
        const group = map.getObjectGroup('things');
        const door = group.getObject('door');
        same([door.speed, door.type, door.y, 'properties' in door], [5, 'exit', 12, false]);
        same([group.getProperty('speed'), map.getProperty('speed')], [5, 5]);
    }
}
