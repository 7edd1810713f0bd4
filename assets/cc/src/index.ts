// The `cc` module. Each folder's index lists what a game can import from it.

import * as math from './math/index';
import { native } from './native';

/** A project that names no version is taken to have the newest. */
export const VERSION = native.settings().version ?? '3.8.8';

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
export { AsyncDelegate } from './core/async-delegate';
export * from './core/attributes';
export { _decorator } from './core/classes';
export { BitMask, ccenum, Enum } from './core/enums';
export { Eventify, EventTarget } from './core/events';
export * as js from './core/js/index';
export { CCObject, CCObjectFlags, isCCObject, isValid } from './core/object';
export * as path from './core/path';
export * as memop from './core/pools';
export * from './core/pools';
export { type ISchedulable, Scheduler } from './core/scheduler';
export { System } from './core/system';
export { assert, debug, error, log, warn } from './platform/console';
export { cclegacy } from './platform/legacy';
export { Component, EventHandler } from './scene/component';
export { Director, director, DirectorEvent } from './scene/director';
export { Event, MobilityMode, NodeEventType, NodeSpace, TransformBit } from './scene/event';
export { Game, game } from './scene/game';
export { instantiate, NodePool } from './scene/instantiate';
export { Layers } from './scene/layers';
export { find, Node } from './scene/node';
export { Scene } from './scene/scene';
