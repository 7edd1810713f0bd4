// The `cc` module. Each folder's index lists what a game can import from it.

import * as math from './math/index';

export * from './math/index';
export * from './geometry/index';
export * from './assets/index';
export * from './physics/index';
export * from './platform/system';
export * from './ui/index';
export * from './animation/index';
export * from './input/index';
export * from './tween/index';
export * from './skeletons/index';
export * from './tiled/index';
export { math };
export {
    _decorator,
    BitMask,
    CCBoolean,
    CCClass,
    ccenum,
    CCFloat,
    CCInteger,
    CCString,
    Enum,
} from './core/classes';
export { Eventify, EventTarget } from './core/events';
export { CCObject, isValid } from './core/object';
export { type ISchedulable, Scheduler } from './core/scheduler';
export { assert, debug, error, log, warn } from './platform/console';
export { Component, EventHandler } from './scene/component';
export { Director, director, DirectorEvent, Game, game } from './scene/director';
export { Event, NodeEventType, NodeSpace, TransformBit } from './scene/event';
export { instantiate, NodePool } from './scene/instantiate';
export { find, Node, Scene } from './scene/node';
