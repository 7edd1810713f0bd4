import {
    _decorator,
    Component,
    ERaycast2DType,
    instantiate,
    Node,
    PhysicsSystem2D,
    Prefab,
    RigidBody2D,
    Vec2,
    Vec3,
} from 'cc';

const { ccclass, property } = _decorator;
const WALLS = 1;
const SHOT_SPEED = 14;

/** Turns to the nearest drone, and fires if no brick is in the way. */
@ccclass('Turret')
export class Turret extends Component {
    @property(Prefab) shot: Prefab | null = null;
    @property(Node) swarm: Node | null = null;
    cooldown = 0;

    update(seconds: number): void {
        this.cooldown -= seconds;
        const target = this.nearestDrone();
        if (!target) return;
        const from = this.node.worldPosition;
        const to = target.worldPosition;
        const aim = new Vec2(to.x - from.x, to.y - from.y).normalize();
        this.node.angle = (Math.atan2(aim.y, aim.x) * 180) / Math.PI;
        const physics = PhysicsSystem2D.instance;
        const isHidden = physics.raycast(from, to, ERaycast2DType.Any, WALLS).length > 0;
        if (this.cooldown <= 0 && !isHidden) this.fire(aim);
    }

    nearestDrone(): Node | null {
        let nearest: Node | null = null;
        let least = Infinity;
        for (const drone of this.swarm?.children ?? []) {
            const distance = Vec3.squaredDistance(drone.position, this.node.position);
            if (distance < least) {
                nearest = drone;
                least = distance;
            }
        }
        return nearest;
    }

    fire(aim: Vec2): void {
        if (!this.shot) return;
        this.cooldown = 0.2;
        const shot = instantiate(this.shot);
        shot.setPosition(this.node.position);
        this.node.parent!.addChild(shot);
        shot.getComponent(RigidBody2D)!.linearVelocity = aim.multiplyScalar(SHOT_SPEED);
    }
}
