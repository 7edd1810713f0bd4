import * as dragonBones from './dragonbones/index';
import * as sp from './spine/index';

export { dragonBones, sp };
