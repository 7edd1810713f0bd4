import {
    _decorator,
    Asset,
    AudioClip,
    AudioSource,
    Color,
    Graphics,
    Label,
    LabelOutline,
} from 'cc';
import { ParticleSystem2D, UIOpacity, VideoPlayer } from 'cc';
import { box, listen, taken } from './build';
import { Case, frames, near, same } from './checks';

@_decorator.ccclass('TimingCase')
export class TimingCase extends Case {
    async run() {
        await frames(1);
        await this.sound();
        await this.particles();

        const film = box(this.node, 'Film', 1, 1).addComponent(VideoPlayer);
        listen(film.node, 'ready-to-play', 'playing', 'completed');
        film.clip = new Asset();
        await frames(5);
        same(taken(), ['Film ready-to-play', 'Film playing', 'Film completed']);

        const outline = box(this.node, 'Text', 1, 1).addComponent(LabelOutline);
        same([outline.width, outline.getComponent(Label).fontSize], [2, 40]);
        const opacity = outline.addComponent(UIOpacity);
        opacity.opacity = 300;
        same(opacity.opacity, 255);
        const graphics = box(this.node, 'Drawing', 1, 1).addComponent(Graphics);
        graphics.fillColor = Color.RED;
        graphics.fillColor.a = 9;
        same([graphics.fillColor.a, Color.RED.a], [9, 255]);
    }

    async sound() {
        const source = box(this.node, 'Sound', 1, 1).addComponent(AudioSource);
        listen(source.node, AudioSource.EventType.STARTED, AudioSource.EventType.ENDED);
        source.clip = Object.assign(new AudioClip(), { getDuration: () => 0.5 });
        source.play();
        await frames(12);
        source.pause();
        await frames(30);
        near(source.currentTime, 0.2);
        same([source.state, taken()], [AudioSource.AudioState.PAUSED, ['Sound started']]);
        source.play();
        await frames(17);
        same([source.playing, taken()], [true, ['Sound started']]);
        await frames(2);
        same([source.playing, source.currentTime, taken()], [false, 0, ['Sound ended']]);

        source.loop = true;
        source.play();
        await frames(45);
        near(source.currentTime, 0.25, 0.02);
        same([source.playing, taken()], [true, ['Sound started']]);
    }

    /** It emits for half a second, and its last particle lives for a quarter more. */
    async particles() {
        const node = box(this.node, 'Sparks', 1, 1);
        const sparks = node.addComponent(ParticleSystem2D);
        Object.assign(sparks, { duration: 0.5, life: 0.25, emissionRate: 100 });
        sparks.autoRemoveOnFinish = true;
        await frames(28);
        same([sparks.active, sparks.stopped], [true, false]);
        near(sparks.particleCount, 25, 2);
        await frames(14);
        same([sparks.active, node.isValid], [false, true]);
        await frames(5);
        same(node.isValid, false);
    }
}
