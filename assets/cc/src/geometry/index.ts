import * as geometry from './namespace';

export { geometry };
