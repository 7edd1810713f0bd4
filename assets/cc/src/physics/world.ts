// `physicsWorld`, the back end's side of the physics system.

import { notShown } from '../core/missing';
import { type IVec2Like, Vec2 } from '../math/index';
import { native } from '../native';
import { PHYSICS_2D_PTM_RATIO } from './box2d';
import { oncePerOwner, partial } from './partial';
import type { PhysicsSystem2D } from './system';

export const worldOf = oncePerOwner((system: PhysicsSystem2D): object => {
    /** In metres a second squared. */
    function setGravity({ x, y }: IVec2Like): void {
        system.gravity = new Vec2(x, y).multiplyScalar(PHYSICS_2D_PTM_RATIO);
    }

    function step(dt: number, velocityIterations = 10, positionIterations = 10): void {
        const usual = [system.velocityIterations, system.positionIterations];
        const wanted = [Number(velocityIterations), Number(positionIterations)];
        const areUsual = wanted.every((count, at) => count === usual[at]);
        if (!areUsual) native.setWorld('iterations', wanted);
        system.step(dt);
        if (!areUsual) native.setWorld('iterations', usual);
    }

    const box2dWorld = partial('b2World', {
        GetGravity(): Vec2 {
            const [x, y] = native.world('gravity');
            return new Vec2(x / PHYSICS_2D_PTM_RATIO, y / PHYSICS_2D_PTM_RATIO);
        },
        SetGravity: setGravity,
        IsLocked: () => system.stepping,
        Step: step,
    });

    return partial('PhysicsSystem2D.physicsWorld', {
        impl: box2dWorld,
        _world: box2dWorld,
        get debugDrawFlags() {
            return system.debugDrawFlags;
        },
        set debugDrawFlags(flags: number) {
            system.debugDrawFlags = flags;
        },
        setGravity,
        step,
        // The engine lets bodies sleep whatever it is told.
        setAllowSleep(): void {},
        syncSceneToPhysics: () => native.setWorld('nodesToBodies', []),
        syncPhysicsToScene: () => native.setWorld('bodiesToNodes', []),
        raycast: system.raycast.bind(system),
        testPoint: system.testPoint.bind(system),
        testAABB: system.testAABB.bind(system),
        drawDebug: () => notShown('PhysicsSystem2D.physicsWorld.drawDebug'),
    });
});
