export * from './body';
export * from './collider';
export * from './joints';
export { Contact2DType, Physics2DManifoldType } from './contact';
export type {
    IPhysics2DContact,
    IPhysics2DImpulse,
    IPhysics2DManifold,
    IPhysics2DWorldManifold,
} from './contact';
export { PHYSICS_2D_PTM_RATIO } from './box2d';
export { PhysicsGroup2D, PhysicsGroup2D as PhysicsGroup } from './groups';
export { Physics2DUtils } from './polygons';
export {
    EPhysics2DDrawFlags,
    ERaycast2DType,
    PhysicsSystem2D,
    type RaycastResult2D,
    selector,
} from './system';
export { Intersection2D } from '../math/intersection';
