import { _decorator, dragonBones, Node, UITransform } from 'cc';
import { Case, near, same } from './checks';
import { Diary, load } from './watch';

const TYPES = 'START LOOP_COMPLETE COMPLETE FRAME_EVENT SOUND_EVENT'.split(' ');
const FADES = 'FADE_IN FADE_IN_COMPLETE FADE_OUT FADE_OUT_COMPLETE'.split(' ');

// The file has 25 frames a second, so one of its frames is 2.4 of ours. `bite` snaps after 4.8 and
// ends after 16.8, and `run` takes 7.2.
@_decorator.ccclass('DragonBonesCase')
export class DragonBonesCase extends Case {
    diary = new Diary();
    asset: dragonBones.DragonBonesAsset;
    atlas: dragonBones.DragonBonesAtlasAsset;

    async run() {
        this.asset = await load('wolf_ske', dragonBones.DragonBonesAsset);
        this.atlas = await load('wolf_tex', dragonBones.DragonBonesAtlasAsset);
        this.parts();
        await this.diary.take(1);
        await this.plays();
        await this.jumps();
        await this.fades();
        await this.cached();
    }

    wolf(types: string[]): dragonBones.ArmatureDisplay {
        this.node.destroyAllChildren();
        const node = new Node();
        this.node.addChild(node);
        const wolf = node.addComponent(dragonBones.ArmatureDisplay);
        wolf.dragonAsset = this.asset;
        wolf.dragonAtlasAsset = this.atlas;
        wolf.armatureName = 'wolf';
        for (const type of types)
            wolf.on(dragonBones.EventObject[type], (event) =>
                this.diary.note(`${type} ${event?.name || event?.animationState.name}`),
            );
        return wolf;
    }

    parts() {
        const wolf = this.wolf([]);
        same(
            [wolf.getArmatureNames(), wolf.getAnimationNames('wolf')],
            [['wolf'], ['run', 'bite', 'howl']],
        );
        same([wolf.playAnimation('fly'), wolf.getComponent(UITransform).width], [null, 60]);
        same(wolf.armature().getSlot('teeth').parent.name, 'jaw');
        const held = new Node('held');
        wolf.node.addChild(held);
        wolf.sockets = [new dragonBones.DragonBoneSocket('root/jaw', held)];
        near([held.position.x, held.position.y, held.angle, held.scale.y], [30, 10, -90, 1], 1e-3);
    }

    async plays() {
        const wolf = this.wolf(TYPES);
        const { animation } = wolf.armature();
        wolf.once(dragonBones.EventObject.FRAME_EVENT, (event) =>
            this.diary.note(`${event.bone.name} ${event.data.getInt(0)} ${event.time}`),
        );
        near(wolf.playAnimation('bite', 2).totalTime, 0.28);
        same(await this.diary.take(40), [
            '1 START bite',
            '1 SOUND_EVENT growl',
            '5 FRAME_EVENT snap',
            '5 jaw 4 0.08',
            '17 SOUND_EVENT growl',
            '17 LOOP_COMPLETE bite',
            '22 FRAME_EVENT snap',
            '34 LOOP_COMPLETE bite',
            '34 COMPLETE bite',
        ]);
        same(
            [animation.isPlaying, animation.isCompleted, animation.lastAnimationName],
            [false, true, 'bite'],
        );

        wolf.timeScale = 2;
        wolf.playAnimation('run');
        same(await this.diary.take(8), [
            '1 START run',
            '4 LOOP_COMPLETE run',
            '8 LOOP_COMPLETE run',
        ]);
        animation.stop();
        same(await this.diary.take(8), []);
        same(
            [animation.isPlaying, animation.isCompleted, animation.getStates().length],
            [false, false, 1],
        );
        animation.play();
        same(await this.diary.take(3), ['3 LOOP_COMPLETE run']);
    }

    async jumps() {
        const wolf = this.wolf(TYPES);
        wolf.armature().animation.gotoAndPlayByFrame('bite', 3);
        same(await this.diary.take(12), [
            '1 START bite',
            '10 LOOP_COMPLETE bite',
            '10 COMPLETE bite',
        ]);
        // Its last key plays `run`.
        wolf.playAnimation('howl');
        same(await this.diary.take(12), [
            '1 START howl',
            '3 FRAME_EVENT old',
            '10 LOOP_COMPLETE howl',
            '10 COMPLETE howl',
            '11 START run',
        ]);
    }

    async fades() {
        const wolf = this.wolf([...FADES, 'START', 'FRAME_EVENT']);
        wolf.playAnimation('run');
        await this.diary.take(1);
        // Both stand still during the fade, which ends in frame 4.
        wolf.armature().animation.fadeIn('bite', 0.06);
        same(await this.diary.take(10), [
            '1 FADE_OUT run',
            '1 FADE_IN bite',
            '4 FADE_OUT_COMPLETE run',
            '4 FADE_IN_COMPLETE bite',
            '4 START bite',
            '8 FRAME_EVENT snap',
        ]);
    }

    async cached() {
        const wolf = this.wolf(['COMPLETE', 'FRAME_EVENT']);
        wolf.setAnimationCacheMode(dragonBones.ArmatureDisplay.AnimationCacheMode.PRIVATE_CACHE);
        wolf.timeScale = 2;
        wolf.playAnimation('bite', 2);
        // It is recorded as 17 frames, and every lap completes.
        same(await this.diary.take(30), ['9 COMPLETE undefined', '18 COMPLETE undefined']);
    }
}
