import * as geometry from './namespace';

export { bezier, bezierByTime } from '../math/bezier';
export { CurveRange } from './curve-range';
export { geometry };
