// Runs in the page, before the game. It builds scenes of our own in Creator 3.x or 2.4, and keeps
// its own list of what handlers hear, in a way that owes nothing to the probe.

(() => {
    const EVENTS = {
        'begin-contact': ['BEGIN_CONTACT', 'onBeginContact'],
        'pre-solve': ['PRE_SOLVE', 'onPreSolve'],
        'post-solve': ['POST_SOLVE', 'onPostSolve'],
        'end-contact': ['END_CONTACT', 'onEndContact'],
    };
    const STEP = 1 / 60;
    const rig = { cc: null, isOld: false, heard: null };
    window.rig = rig;

    const look = setInterval(async () => {
        const version = window.cc?.ENGINE_VERSION;
        if (!version) return;
        clearInterval(look);
        rig.isOld = version.startsWith('2.');
        const cc = rig.isOld ? window.cc : await window.System.import('cc');
        if (rig.heard && rig.isOld) cc.director.on('director_before_scene_launch', overhearMethods);
        if (rig.heard && !rig.isOld) overhearSubscriptions(cc);
        rig.cc = cc;
    }, 1);

    /** What the probe has given its worker and that has not sent, and what the giving has cost. */
    rig.worker = { batches: 0, bytes: 0, milliseconds: 0 };
    const { postMessage } = Worker.prototype;
    function hearWorker({ data }) {
        if (data.is === 'sent') rig.worker.batches--;
        rig.worker.bytes = data.waiting ?? data.bytes ?? rig.worker.bytes;
    }
    Worker.prototype.postMessage = function (message, ...rest) {
        if (message.address) this.addEventListener('message', hearWorker);
        if (message[0]?.text) rig.worker.batches++;
        const began = performance.now();
        postMessage.call(this, message, ...rest);
        rig.worker.milliseconds += performance.now() - began;
    };

    function note(event, self, other) {
        rig.heard.push([EVENTS[event][0], ...[self, other].map((one) => one.node?.name).sort()]);
    }

    function overhearSubscriptions(cc) {
        const wrappers = new WeakMap();
        for (const prototype of [cc.Collider2D.prototype, cc.PhysicsSystem2D.prototype]) {
            const { on, off } = prototype;
            const wrapperOf = (event, handler) => {
                if (!EVENTS[event] || !handler) return handler;
                if (!wrappers.has(handler)) wrappers.set(handler, {});
                return (wrappers.get(handler)[event] ??= function (...args) {
                    note(event, args[0], args[1]);
                    return handler.apply(this, args);
                });
            };
            prototype.on = function (event, handler, ...rest) {
                return on.call(this, event, wrapperOf(event, handler), ...rest);
            };
            prototype.off = function (event, handler, ...rest) {
                return off.call(this, event, wrappers.get(handler)?.[event] ?? handler, ...rest);
            };
        }
    }

    const overheardClasses = new Set();
    let depth = 0;
    function overhearMethods() {
        for (const { prototype } of Object.values(window.cc.js._registeredClassNames)) {
            if (overheardClasses.has(prototype)) continue;
            overheardClasses.add(prototype);
            for (const [event, [, name]] of Object.entries(EVENTS)) {
                const method = Object.getOwnPropertyDescriptor(prototype, name)?.value;
                if (!method) continue;
                prototype[name] = function (...args) {
                    // A handler may call its base class's.
                    if (depth++ === 0) note(event, args[1], args[2]);
                    try {
                        return method.apply(this, args);
                    } finally {
                        depth--;
                    }
                };
            }
        }
    }

    rig.hasScene = () => Boolean(rig.cc?.director.getScene());
    rig.system = () =>
        rig.isOld ? rig.cc.director.getPhysicsManager() : rig.cc.PhysicsSystem2D.instance;

    /** An empty scene, in a game that runs only when `step` is called. */
    rig.begin = () => {
        const { cc } = rig;
        cc.director.resume();
        const system = rig.system();
        if (rig.isOld) {
            system.enabled = true;
            system.enabledAccumulator = false;
            system.debugDrawFlags = 0;
            cc.game.collisionMatrix[0][0] = true;
        } else {
            Object.assign(system, { enable: true, autoSimulation: true, debugDrawFlags: 0 });
            Object.assign(system, { fixedTimeStep: STEP, maxSubSteps: 1 });
            system.collisionMatrix[1] |= 1;
        }
        system.gravity = new cc.Vec2(0, -320);
        const scene = new cc.Scene('Ours');
        scene.name = 'Ours';
        cc.director.runSceneImmediate(scene);
        // In 2.4 that has resumed the game.
        cc.game.pause();
    };

    rig.step = (frames) => {
        const { cc } = rig;
        for (let frame = 0; frame < frames; frame++) {
            if (rig.isOld) {
                cc.game.step();
            } else {
                rig.system().resetAccumulator(STEP / 2);
                cc.director.tick(STEP);
            }
        }
    };

    /** A ball if it has a radius, and otherwise a box. */
    rig.add = ({ name, x, y, radius, width, height, isStatic, listens }) => {
        const { cc, isOld } = rig;
        const node = new cc.Node(name);
        node.setPosition(x, y);
        const body = node.addComponent(isOld ? cc.RigidBody : cc.RigidBody2D);
        body.type = isStatic ? 0 : 2;
        body.enabledContactListener = Boolean(listens);
        let collider;
        if (radius) {
            collider = node.addComponent(isOld ? cc.PhysicsCircleCollider : cc.CircleCollider2D);
            collider.radius = radius;
        } else {
            collider = node.addComponent(isOld ? cc.PhysicsBoxCollider : cc.BoxCollider2D);
            collider.size = new cc.Size(width, height);
        }
        cc.director.getScene().addChild(node);
        return collider;
    };

    let classes = 0;
    /** `handler` is given the contact. */
    rig.subscribe = (collider, event, handler) => {
        if (!rig.isOld) {
            collider.on(event, (self, other, contact) => handler(contact));
            return;
        }
        const methods = { [EVENTS[event][1]]: (contact) => handler(contact) };
        const { cc } = rig;
        const script = cc.Class({ name: `Ours${classes++}`, extends: cc.Component, ...methods });
        if (rig.heard) overhearMethods();
        collider.node.addComponent(script);
    };

    /** A ball whose bounce is set too late, and a crate that nobody hears. */
    rig.lateBounce = () => {
        rig.begin();
        rig.add({ name: 'Floor', x: 0, y: 0, width: 600, height: 20, isStatic: true });
        const ball = rig.add({ name: 'Ball', x: 0, y: 40, radius: 16, listens: true });
        rig.add({ name: 'Crate', x: 100, y: 40, width: 30, height: 30 });
        rig.subscribe(ball, 'begin-contact', () => console.log('landed'));
        rig.subscribe(ball, 'post-solve', (contact) => contact.setRestitution(0.9));
        return ball;
    };

    /** 200 bodies that all listen. Returns their colliders, and a count of what they hear. */
    rig.pile = () => {
        rig.begin();
        rig.add({ name: 'Floor', x: 0, y: 0, width: 700, height: 20, isStatic: true });
        for (const x of [-330, 330]) {
            rig.add({ name: 'Wall', x, y: 500, width: 20, height: 1000, isStatic: true });
        }
        const pile = { colliders: [], begins: 0 };
        for (let index = 0; index < 200; index++) {
            const row = Math.floor(index / 16);
            const place = { x: (index % 16) * 37 - 290 + (row % 3) * 9, y: 40 + row * 38 };
            const shape = index % 2 ? { radius: 15 } : { width: 28, height: 28 };
            const collider = rig.add({ name: `Piece${index}`, ...place, ...shape, listens: true });
            collider.body.allowSleep = false;
            rig.subscribe(collider, 'begin-contact', () => pile.begins++);
            pile.colliders.push(collider);
        }
        return pile;
    };

    /** Where the pile is after so many frames. */
    rig.pileAfter = (frames) => {
        const pile = rig.pile();
        rig.step(frames);
        const places = pile.colliders.map(({ node }) => [node.position.x, node.position.y]);
        return { places, begins: pile.begins };
    };

    /** Presses whichever buttons look as if they start the game. */
    rig.pressStart = () => {
        const { cc } = rig;
        const buttons = cc.Button ? cc.director.getScene().getComponentsInChildren(cc.Button) : [];
        for (const { node, clickEvents } of buttons) {
            if (!node.activeInHierarchy || !/start|play|again|retry/i.test(node.name)) continue;
            for (const event of clickEvents) event.emit([{ target: node }]);
            node.emit('click');
        }
    };
})();
