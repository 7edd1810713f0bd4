export { EventKeyboard, EventMouse, EventTouch } from './events';
export { KeyCode } from './keys';
export { Input, input, SystemEvent, systemEvent, SystemEventType } from './targets';
export { Touch } from './touch';
