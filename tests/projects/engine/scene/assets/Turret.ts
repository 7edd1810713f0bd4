import { _decorator, Component, Node, RigidBody2D, Vec2 } from 'cc';

const { ccclass, property } = _decorator;

@ccclass('Turret')
export class Turret extends Component {
    @property(Node) barrel: Node;
    @property([RigidBody2D]) bodies: RigidBody2D[] = [];
    @property(Vec2) aim = new Vec2();
}
