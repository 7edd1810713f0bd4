export { easing } from './easing';
export { tweenProgress } from './progress';
export type { ITweenCustomProperty, ITweenOption } from './properties';
export { TweenSystem } from './runs';
export { Tween, tween, tween as tweenUtil } from './tween';
