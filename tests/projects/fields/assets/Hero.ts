import { _decorator, Collider2D, Component, Contact2DType, Node, RigidBody2D, Vec2 } from 'cc';
import { Game } from './Game';

@_decorator.ccclass('Hero')
export class Hero extends Component {
    isGrounded = false;
    age = 0;
    state = 'falling';
    ground: Node | null = null;
    body: RigidBody2D | null = null;
    heading = new Vec2(1, 0);
    touching = new Set<Collider2D>();
    path: number[] = [];

    start() {
        this.body = this.getComponent(RigidBody2D);
        this.getComponent(Collider2D)!.on(Contact2DType.BEGIN_CONTACT, this.onLand, this);
    }

    update() {
        this.age++;
    }

    onLand(_: Collider2D, other: Collider2D) {
        this.isGrounded = true;
        this.state = 'standing';
        this.ground = other.node;
        this.heading.x = -1;
        this.touching.add(other);
        this.path.push(this.age);
        Game.instance.landings++;
    }
}
