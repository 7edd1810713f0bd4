// The `dragonBones` namespace.

import { registerImporter } from '../../assets/library';
import { registerClass } from '../../core/classes';
import { DragonBonesAsset, DragonBonesAtlasAsset } from './assets';
import { ArmatureDisplay, DragonBoneSocket } from './display';

export { AnimationCacheMode } from '../cached';
export { Animation } from './animation';
export { Armature } from './armature';
export { CCFactory } from './assets';
export { Bone, Slot, Slot as CCSlot } from './bones';
export { CCArmatureDisplay, WorldClock } from './clock';
export {
    ActionType,
    AnimationData,
    ArmatureData,
    BoneData,
    DragonBonesData,
    SlotData,
    Transform,
    UserData,
} from './data';
export { EventObject } from './event';
export { AnimationConfig, AnimationFadeOutMode, AnimationState } from './state';
export { ArmatureDisplay, DragonBonesAsset, DragonBonesAtlasAsset, DragonBoneSocket };

export const timeScale = 1;

registerClass('dragonBones.ArmatureDisplay', ArmatureDisplay);
registerClass('dragonBones.ArmatureDisplay.DragonBoneSocket', DragonBoneSocket);
registerClass('dragonBones.DragonBonesAsset', DragonBonesAsset);
registerClass('dragonBones.DragonBonesAtlasAsset', DragonBonesAtlasAsset);
registerImporter('dragonbones', () => new DragonBonesAsset());
registerImporter('dragonbones-atlas', () => new DragonBonesAtlasAsset());
