// The `type` of each shape, which `cc` exports as `geometry.enums`.

export enum ShapeType {
    SHAPE_RAY = 1,
    SHAPE_LINE = 2,
    SHAPE_SPHERE = 4,
    SHAPE_AABB = 8,
    SHAPE_OBB = 16,
    SHAPE_PLANE = 32,
    SHAPE_TRIANGLE = 64,
    SHAPE_FRUSTUM = 128,
    SHAPE_FRUSTUM_ACCURATE = 256,
    SHAPE_CAPSULE = 512,
    SHAPE_SPLINE = 1024,
}
