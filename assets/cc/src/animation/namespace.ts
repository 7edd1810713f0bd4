// The `animation` namespace.

export { ComponentPath, HierarchyPath, isCustomPath, isPropertyPath, TrackPath } from './path';
export {
    ColorTrack,
    ObjectTrack,
    QuatTrack,
    RealTrack,
    SizeTrack,
    Track,
    VectorTrack,
} from './tracks';
export * from '../skeletons/graph/index';
