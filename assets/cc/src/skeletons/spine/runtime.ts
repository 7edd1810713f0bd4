// `sp.spine`: the classes and enums of Spine's own runtime.

import { Enum } from '../../core/enums';
import { numbered } from '../text';
import { AttachmentType as ATTACHMENT_TYPES } from './bytes';
import { OCCASIONS } from './entry';

export { Bone, Color, Skeleton, Slot } from './bones';
export {
    Animation,
    Attachment,
    BoneData,
    Event,
    EventData,
    EventTimeline,
    SkeletonData,
    Skin,
    SkinEntry,
    SlotData,
} from './data';
export { TrackEntry } from './entry';
export { AnimationState, AnimationStateData } from './tracks';

export const EventType = Enum(numbered([...OCCASIONS]));
export const MixBlend = Enum(numbered(['setup', 'first', 'replace', 'add']));
export const MixDirection = Enum(numbered(['mixIn', 'mixOut']));
export const BlendMode = Enum(numbered(['Normal', 'Additive', 'Multiply', 'Screen']));
export const AttachmentType = Enum({ ...ATTACHMENT_TYPES });
