// A thin stand-in for Creator 3.x, so that the probe can be tested with no engine but Box2D.

import { withEvents } from './events.mjs';
import * as physics from './physics.mjs';
import * as scenes from './scene.mjs';

const canvas = document.querySelector('canvas');
let scene = null;
let isPaused = false;

const director = Object.assign(new (withEvents(Object))(), {
    getScene: () => scene,
    getSystem: () => physics.system,
    isPaused: () => false,
    resume() {},
    runSceneImmediate(next) {
        for (const node of scene?.children ?? []) node.destroy();
        this.emit('director_before_scene_launch', next);
        scene = next;
        this.emit('director_after_scene_launch', next);
    },
    tick() {
        this.emit('director_before_update');
        physics.system.postUpdate();
        canvas.getContext('2d').fillRect(0, 0, canvas.width, canvas.height);
        this.emit('director_after_draw');
    },
});

const game = {
    canvas,
    isPaused: () => isPaused,
    pause: () => (isPaused = true),
    resume: () => (isPaused = false),
    step: () => director.tick(),
};

function loop() {
    requestAnimationFrame(loop);
    if (!isPaused) director.tick();
}

const cc = {
    ...scenes,
    ...physics,
    VERSION: '3.8.6',
    director,
    game,
    isValid: (thing) => thing.isValid,
    view: { getVisibleSize: () => ({ width: 640, height: 480 }) },
};
window.System = { import: async () => cc };
window.cc = { ENGINE_VERSION: cc.VERSION };

setTimeout(() => {
    director.runSceneImmediate(new scenes.Scene('Start'));
    loop();
}, 50);
