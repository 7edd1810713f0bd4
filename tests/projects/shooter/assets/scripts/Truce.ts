import { _decorator, Component, PhysicsSystem2D } from 'cc';

@_decorator.ccclass('Truce')
export class Truce extends Component {
    private frame = 0;

    update() {
        if (++this.frame !== 10) return;
        const matrix = PhysicsSystem2D.instance.collisionMatrix;
        matrix[1 << 1] &= ~(1 << 2);
        matrix[1 << 2] &= ~(1 << 1);
    }
}
