export { Animation, Animation as AnimationComponent } from './animation';
export { AnimationClip } from './clip';
export { AnimationState } from './state';
