// The `math` namespace, all of which `cc` also exports by itself.

export * from './color';
export * from './mat4';
export * from './quat';
export { Rect, rect } from './rect';
export * from './scalar';
export * from './size';
export * from './value-type';
export * from './vec2';
export * from './vec3';
export * from './vec4';
