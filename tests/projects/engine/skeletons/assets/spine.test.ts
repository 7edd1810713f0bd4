import { _decorator, instantiate, Node, sp, UITransform } from 'cc';
import { Case, near, same } from './checks';
import { Diary, load } from './watch';

// A frame is 1/60 s. `attack` lasts 0.21 s, which is passed in frame 13, and hits at 0.11 s, in
// frame 7. `idle` lasts 0.12 s: frames 8, 15 and 22.
@_decorator.ccclass('SpineCase')
export class SpineCase extends Case {
    diary = new Diary();
    data: sp.SkeletonData;

    async run() {
        this.data = await load('knight', sp.SkeletonData);
        this.parts();
        await this.queue();
        await this.interruption();
        await this.speed();
        await this.cached();
        await this.unreadable();
    }

    knight(): sp.Skeleton {
        const node = new Node();
        this.node.addChild(node);
        const knight = node.addComponent(sp.Skeleton);
        knight.skeletonData = this.data;
        const note = (what: string) => (entry) =>
            this.diary.note(`${what} ${entry.animation.name}`);
        knight.setStartListener(note('start'));
        knight.setInterruptListener(note('interrupt'));
        knight.setEndListener(note('end'));
        knight.setDisposeListener(note('dispose'));
        knight.setCompleteListener(note('complete'));
        knight.setEventListener((_, event) =>
            this.diary.note(`${event.data.name} ${event.intValue}${event.stringValue}`),
        );
        return knight;
    }

    parts() {
        const knight = this.knight();
        same(
            [knight.findAnimation('attack').duration, knight.findAnimation('idle').duration],
            [0.21, 0.12],
        );
        same(
            [knight.findAnimation('fly'), knight.setAnimation(0, 'fly'), knight.findBone('wing')],
            [null, null, null],
        );
        same(
            Object.keys(this.data.getAnimsEnum()).filter((name) => isNaN(Number(name))),
            ['<None>', 'attack', 'idle'],
        );
        const transform = knight.getComponent(UITransform);
        same([transform.width, transform.height, transform.anchorX], [40, 80, 0.25]);
        near([knight.findBone('hand').worldX, knight.findBone('hand').worldY], [5, 70]);
        knight.setSkin('gold');
        same(knight.findSlot('weapon').getAttachment().width, 6);

        same(knight.querySockets(), ['root', 'root/arm', 'root/arm/hand']);
        const held = new Node('held');
        knight.node.addChild(held);
        knight.sockets = [new sp.SpineSocket('root/arm/hand', held)];
        near([held.position.x, held.position.y, held.angle], [5, 70, 90], 1e-3);

        knight.defaultAnimation = 'idle';
        const copy = instantiate(knight.node);
        this.node.addChild(copy);
        const twin = copy.getComponent(sp.Skeleton);
        same(
            [twin.animation, twin.getCurrent(0).loop, twin.sockets[0].target.parent === copy],
            ['idle', true, true],
        );
        copy.destroy();
        knight.node.destroy();
    }

    async queue() {
        await this.diary.take(1);
        const knight = this.knight();
        knight.setAnimation(0, 'attack', false);
        const idle = knight.addAnimation(0, 'idle', true);
        knight.setTrackCompleteListener(idle, (_, laps) => this.diary.note(`lap ${laps}`));
        // The next entry takes over a frame after the end, and keeps the time since: 0.33 s is in frame 20.
        same(await this.diary.take(20), [
            '0 start attack',
            '0 ready 0',
            '7 hit 7slash',
            '13 complete attack',
            '14 interrupt attack',
            '14 start idle',
            '15 end attack',
            '15 dispose attack',
            '20 lap 1',
            '20 complete idle',
        ]);
        knight.getState().setEmptyAnimation(0, 0);
        same(await this.diary.take(4), [
            '0 interrupt idle',
            '0 start <empty>',
            '1 complete <empty>',
            '2 end idle',
            '2 dispose idle',
            '3 end <empty>',
            '3 dispose <empty>',
        ]);
        same(knight.getCurrent(0), null);
    }

    async interruption() {
        const knight = this.knight();
        knight.setAnimation(0, 'attack', false);
        knight.addAnimation(0, 'attack', false);
        await this.diary.take(10);
        // An entry that is being mixed out still completes. It ends once 0.11 s have been applied.
        knight.setMix('attack', 'idle', 0.11);
        knight.setAnimation(0, 'idle', false);
        same(await this.diary.take(20), [
            '0 dispose attack',
            '0 interrupt attack',
            '0 start idle',
            '3 complete attack',
            '8 end attack',
            '8 dispose attack',
            '8 complete idle',
        ]);
        knight.clearTracks();
        same(await this.diary.take(1), ['0 end idle', '0 dispose idle']);
    }

    async speed() {
        const knight = this.knight();
        knight.setAnimation(1, 'attack', true).timeScale = 4;
        knight.timeScale = 0.5;
        same(await this.diary.take(7), [
            '0 start attack',
            '0 ready 0',
            '4 hit 7slash',
            '7 complete attack',
            '7 ready 0',
        ]);
        knight.paused = true;
        same(await this.diary.take(10), []);
        knight.paused = false;
        knight.node.active = false;
        same(await this.diary.take(10), []);
        near(knight.getCurrent(1).trackTime, 14 / 60);
    }

    async cached() {
        const knight = this.knight();
        knight.setAnimationCacheMode(sp.Skeleton.AnimationCacheMode.SHARED_CACHE);
        knight.timeScale = 1.1;
        same(knight.setAnimation(0, 'attack', false), null);
        // It is recorded as 13 frames, and has no keys.
        same(await this.diary.take(20), ['1 start attack', '12 complete attack', '12 end attack']);
    }

    async unreadable() {
        this.data = new sp.SkeletonData();
        this.data._nativeAsset = new Uint8Array([9, 1, 2]).buffer;
        const knight = this.knight();
        knight.timeScale = 7;
        knight.setAnimation(0, 'anything', false);
        same(await this.diary.take(10), ['0 start anything', '9 complete anything']);
    }
}
