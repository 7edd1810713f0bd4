import * as geometry from './namespace';

export { bezier, bezierByTime } from '../math/bezier';
export { geometry };
