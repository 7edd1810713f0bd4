import {
    _decorator,
    Component,
    ERaycast2DType,
    type EventKeyboard,
    Input,
    input,
    KeyCode,
    PhysicsSystem2D,
    RigidBody2D,
    Vec2,
    Vec3,
} from 'cc';

const { ccclass, property } = _decorator;
const GROUND = 1 << 0;

@ccclass('Player')
export class Player extends Component {
    @property speed: number = 8;
    @property jumpSpeed: number = 17;

    private held: Set<number> = new Set();
    private home: Vec3 = new Vec3();
    private isHurt: boolean = false;
    private wantsToJump: boolean = false;

    onEnable(): void {
        this.home = this.node.position.clone();
        input.on(Input.EventType.KEY_DOWN, this.onKeyDown, this);
        input.on(Input.EventType.KEY_UP, this.onKeyUp, this);
    }

    onDisable(): void {
        input.off(Input.EventType.KEY_DOWN, this.onKeyDown, this);
        input.off(Input.EventType.KEY_UP, this.onKeyUp, this);
    }

    // Callbacks only raise the flag, because a body can't be moved inside a step.
    hurt(): void {
        this.isHurt = true;
    }

    update(): void {
        const body = this.getComponent(RigidBody2D)!;
        const run =
            Number(this.held.has(KeyCode.ARROW_RIGHT)) - Number(this.held.has(KeyCode.ARROW_LEFT));
        const jumps = this.wantsToJump && this.isOnGround();
        body.linearVelocity = new Vec2(
            run * this.speed,
            jumps ? this.jumpSpeed : body.linearVelocity.y,
        );
        if (this.isHurt) this.node.setPosition(this.home);
        this.isHurt = false;
        this.wantsToJump = false;
    }

    private isOnGround(): boolean {
        const { x, y } = this.node.worldPosition;
        return (
            PhysicsSystem2D.instance.raycast(
                new Vec2(x, y),
                new Vec2(x, y - 36),
                ERaycast2DType.Any,
                GROUND,
            ).length > 0
        );
    }

    private onKeyDown(event: EventKeyboard): void {
        this.held.add(event.keyCode);
        if (event.keyCode === KeyCode.SPACE) this.wantsToJump = true;
    }

    private onKeyUp(event: EventKeyboard): void {
        this.held.delete(event.keyCode);
    }
}
