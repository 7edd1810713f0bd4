// The `geometry` namespace.

export { Ray, Ray as ray } from './ray';
export { ShapeType as enums } from './shape-type';
