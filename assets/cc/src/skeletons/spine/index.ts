// The `sp` namespace.

import { registerImporter } from '../../assets/library';
import { registerClass } from '../../core/classes';
import { Enum } from '../../core/enums';
import { numbered } from '../text';
import { SkeletonData } from './asset';
import * as spine from './runtime';
import { Skeleton, SpineSocket } from './skeleton';

export { AnimationCacheMode, AnimationCacheMode as SpineAnimationCacheMode } from '../cached';
export { Skeleton, SkeletonData, spine, SpineSocket };

export const timeScale = 1;
export const AnimationEventType = Enum(
    numbered(['START', 'INTERRUPT', 'END', 'DISPOSE', 'COMPLETE', 'EVENT']),
);
export const ATTACHMENT_TYPE = Enum(numbered(['REGION', 'BOUNDING_BOX', 'MESH', 'SKINNED_MESH']));

registerClass('sp.Skeleton', Skeleton);
registerClass('sp.Skeleton.SpineSocket', SpineSocket);
registerClass('sp.SkeletonData', SkeletonData);
registerImporter('spine-data', () => new SkeletonData());
