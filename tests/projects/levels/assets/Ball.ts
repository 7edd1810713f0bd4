import { _decorator, Component, EventKeyboard, Input, input, RigidBody2D, v2 } from 'cc';
import { choices } from './Menu';

@_decorator.ccclass('Ball')
export class Ball extends Component {
    start() {
        input.on(Input.EventType.KEY_DOWN, (key: EventKeyboard) => console.log(`key ${key.keyCode}`));
        const { speed } = choices.ball!;
        this.getComponent(RigidBody2D)!.linearVelocity = v2(speed, 0);
        console.log(`speed ${speed}`);
    }
}
