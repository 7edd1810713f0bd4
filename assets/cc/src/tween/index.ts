export { easing } from './easing';
export type { ITweenOption } from './properties';
export { Tween, tween } from './tween';
