// `input` and the older `systemEvent`, which hear what no node has swallowed.

import { EventTarget, type EventType, listeners } from '../core/events';
import type { Callback } from '../core/guard';
import { warn } from '../platform/console';
import { type Event, NodeEventType, PointerEventType } from '../scene/event';
import { EventTouch } from './events';
import { type Touch, touches } from './touch';

const DeviceEventType = {
    KEY_DOWN: 'keydown',
    KEY_UP: 'keyup',
    DEVICEMOTION: 'devicemotion',
} as const;

export const SystemEventType = { ...NodeEventType, ...DeviceEventType } as const;

export const InputEventType = {
    ...PointerEventType,
    ...DeviceEventType,
    MOUSE_ENTER: 'mouse-enter-window',
    MOUSE_LEAVE: 'mouse-leave-window',
    KEY_PRESSING: 'key-pressing',
    GAMEPAD_INPUT: 'gamepad-input',
    GAMEPAD_CHANGE: 'gamepad-change',
    HANDLE_INPUT: 'handle-input',
    HANDLE_POSE_INPUT: 'handle-pose-input',
    HMD_POSE_INPUT: 'hmd-pose-input',
    HANDHELD_POSE_INPUT: 'handheld-pose-input',
} as const;

class DeviceTarget extends EventTarget {
    override on<F extends Callback>(
        type: EventType,
        callback: F,
        target?: unknown,
        once = false,
    ): F {
        // The game is whole without one, as on any desktop, so this stays off the banner.
        if (/^(gamepad|devicemotion|handle-|hmd-|handheld-)/.test(String(type)))
            warn(`input.on('${type}') hears nothing: no such device is read here.`);
        return super.on(type, callback, target, once);
    }

    // There is no accelerometer. Listening for it is what gets reported.
    setAccelerometerEnabled(): void {}
    setAccelerometerInterval(): void {}
}

export class Input extends DeviceTarget {
    static readonly EventType = InputEventType;

    getTouch(id: number): Touch | undefined {
        return touches.find((touch) => touch.getID() === id);
    }
    getAllTouches(): Touch[] {
        return [...touches];
    }
    getTouchCount(): number {
        return touches.length;
    }
}

export class SystemEvent extends DeviceTarget {
    static readonly EventType = SystemEventType;
}

export const input = new Input();
export const systemEvent = new SystemEvent();

/** `systemEvent` is given a touch before its event, and takes a held key for another press. */
export function tellEveryone(event: Event): void {
    const { KEY_PRESSING, KEY_DOWN } = InputEventType;
    const args = event instanceof EventTouch ? [event.touch, event] : [event];
    systemEvent[listeners].announce(event.type === KEY_PRESSING ? KEY_DOWN : event.type, ...args);
    input[listeners].announce(event.type, event);
}
