// The `geometry` namespace. The names in lower case are deprecated.

export { AnimationCurve, Keyframe, WrapModeMask } from './animation-curve';
export { AABB, AABB as aabb, OBB, OBB as obb } from './boxes';
export { distance } from './distance';
export { Line, Line as line, Plane, Plane as plane, Triangle, Triangle as triangle } from './flat';
export { intersect } from './intersect';
export { Ray, Ray as ray } from './ray';
export { Capsule, Capsule as capsule, Sphere, Sphere as sphere } from './round';
export { ShapeType as enums } from './shape-type';
export { Spline, SplineMode } from './spline';
