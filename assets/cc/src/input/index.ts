export { EventKeyboard, EventMouse, EventTouch, EventTouch as Touch } from './events';
export { Input, Input as SystemEvent, input, systemEvent, SystemEventType } from './input';
export { KeyCode } from './keys';
