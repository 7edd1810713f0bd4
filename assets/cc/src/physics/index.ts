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
export {
    EPhysics2DDrawFlags,
    ERaycast2DType,
    PHYSICS_2D_PTM_RATIO,
    PhysicsGroup2D,
    PhysicsGroup2D as PhysicsGroup,
} from './system';
export { PhysicsSystem2D, type RaycastResult2D } from './system';
export { Intersection2D } from '../math/intersection';
