import * as animation from './namespace';

export { Animation, Animation as AnimationComponent } from './animation';
export { AnimationClip } from './clip';
export { ExtrapolationMode, ObjectCurve } from './curves/keyframe-curve';
export { QuatCurve, QuatInterpolationMode } from './curves/quat-curve';
export { RealCurve, RealInterpolationMode, TangentWeightMode } from './curves/real-curve';
export { AnimationManager } from './manager';
export { getPathFromRoot, getWorldTransformUntilRoot } from './path';
export { AnimationState } from './state';
export { animation };
