// The `cc` module. A name that is not here reads as a stand-in, and its use is reported.

import * as math from './math/index';

export * from './math/index';
export * from './assets/asset';
export * from './physics/body';
export * from './physics/collider';
export * from './physics/joints';
export * from './platform/system';
export * from './ui/controls';
export * from './ui/renderers';
export * from './ui/transform';
export { math };
export { Animation, Animation as AnimationComponent } from './animation/animation';
export { AnimationClip } from './animation/clip';
export { AnimationState } from './animation/state';
export { AssetManager, assetManager, resources } from './assets/bundle';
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
export { EventKeyboard, EventMouse, EventTouch, EventTouch as Touch } from './input/events';
export { Input, Input as SystemEvent, input, systemEvent, SystemEventType } from './input/input';
export { KeyCode } from './input/keys';
export { Intersection2D } from './math/intersection';
export { Contact2DType, Physics2DManifoldType } from './physics/contact';
export type {
    IPhysics2DContact,
    IPhysics2DImpulse,
    IPhysics2DManifold,
    IPhysics2DWorldManifold,
} from './physics/contact';
export {
    EPhysics2DDrawFlags,
    ERaycast2DType,
    PHYSICS_2D_PTM_RATIO,
    PhysicsGroup2D,
    PhysicsGroup2D as PhysicsGroup,
} from './physics/system';
export { PhysicsSystem2D, type RaycastResult2D } from './physics/system';
export { assert, debug, error, log, warn } from './platform/console';
export { Component, EventHandler } from './scene/component';
export { Director, director, DirectorEvent, Game, game } from './scene/director';
export { Event, NodeEventType, NodeSpace, TransformBit } from './scene/event';
export { instantiate, NodePool } from './scene/instantiate';
export { find, Node, Scene } from './scene/node';
export { easing } from './tween/easing';
export type { ITweenOption } from './tween/properties';
export { Tween, tween } from './tween/tween';
export { Camera, Canvas, screen, View, view } from './ui/camera';

// Names from Creator 3.0, which old projects still import.
export { Camera as CameraComponent, Canvas as CanvasComponent } from './ui/camera';
export {
    Button as ButtonComponent,
    EditBox as EditBoxComponent,
    Layout as LayoutComponent,
} from './ui/controls';
export {
    ProgressBar as ProgressBarComponent,
    Slider as SliderComponent,
    Toggle as ToggleComponent,
} from './ui/controls';
export {
    AudioSource as AudioSourceComponent,
    Graphics as GraphicsComponent,
    Label as LabelComponent,
} from './ui/renderers';
export {
    Sprite as SpriteComponent,
    UIOpacity as UIOpacityComponent,
    UIRenderer as Renderable2D,
} from './ui/renderers';
export { UITransform as UITransformComponent, Widget as WidgetComponent } from './ui/transform';
