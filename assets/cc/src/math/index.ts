// The `math` namespace, all of which `cc` also exports by itself.

import * as bits from './bits';
import './old-names';

export * from './affine-transform';
export * from './color';
export * from './half';
export { Mat3 } from './mat3';
export * from './mat4';
export { preTransforms } from './projections';
export * from './quat';
export { Rect, rect } from './rect';
export * from './scalar';
export * from './size';
export * from './value-type';
export * from './vec2';
export * from './vec3';
export * from './vec4';
export { bits };
