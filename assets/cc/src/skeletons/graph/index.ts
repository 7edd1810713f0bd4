// What the `animation` namespace has of animation graphs.

import { registerImporter } from '../../assets/library';
import { registerClass } from '../../core/classes';
import { AnimationController } from './controller';
import { AnimationGraph, AnimationGraphVariant, AnimationMask } from './file';

export { AnimationController };
export { StateMachineComponent } from './states';
export { VariableType } from './variables';

registerClass('cc.animation.AnimationController', AnimationController);
registerImporter('animation-graph', () => new AnimationGraph());
registerImporter('animation-graph-variant', () => new AnimationGraphVariant());
registerImporter('animation-mask', () => new AnimationMask());
