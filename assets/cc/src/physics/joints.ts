// The eight joints.

import { standIn } from '../core/missing';
import type { IVec2Like, Vec2 } from '../math/index';
import { Component } from '../scene/component';
import { NodeEventType } from '../scene/event';
import { amount, call, collectLoans, flag, type Form, keep, point, reference } from '../scene/kept';
import { find } from '../scene/node';
import { RigidBody2D } from './body';

export const EJoint2DType = {
    None: 0,
    DISTANCE: 1,
    SPRING: 2,
    WHEEL: 3,
    MOUSE: 4,
    FIXED: 5,
    SLIDER: 6,
    RELATIVE: 7,
    HINGE: 8,
} as const;

export class Joint2D extends Component {
    declare anchor: Vec2;
    declare connectedAnchor: Vec2;
    declare collideConnected: boolean;
    declare connectedBody: RigidBody2D | null;

    get body(): RigidBody2D | null {
        return this.getComponent(RigidBody2D);
    }
    get impl(): unknown {
        return standIn('Joint2D.impl');
    }

    apply(): void {
        collectLoans(this);
        call(this, 'apply');
    }
}

keep(Joint2D, {
    anchor: point,
    connectedAnchor: point,
    collideConnected: flag,
    connectedBody: reference as Form<RigidBody2D | null>,
});

type Values<Forms> = { [Name in keyof Forms]: Forms[Name] extends Form<infer T> ? T : never };

function joint<Forms extends object>(forms: Forms): new () => Joint2D & Values<Forms> {
    const type = class extends Joint2D {};
    keep(type, forms);
    return type as never;
}

const spring = { frequency: amount, dampingRatio: amount };
const motor = { enableMotor: flag, motorSpeed: amount };

export class DistanceJoint2D extends joint({ maxLength: amount, autoCalcDistance: flag }) {}
export class SpringJoint2D extends joint({ ...spring, distance: amount, autoCalcDistance: flag }) {}
export class FixedJoint2D extends joint(spring) {}
export class WheelJoint2D extends joint({
    ...spring,
    ...motor,
    angle: amount,
    maxMotorTorque: amount,
}) {}
export class HingeJoint2D extends joint({
    ...motor,
    enableLimit: flag,
    lowerAngle: amount,
    upperAngle: amount,
    maxMotorTorque: amount,
}) {}

export class SliderJoint2D extends joint({
    ...motor,
    angle: amount,
    autoCalcAngle: flag,
    enableLimit: flag,
    lowerLimit: amount,
    upperLimit: amount,
    maxMotorForce: amount,
}) {}

export class RelativeJoint2D extends joint({
    linearOffset: point,
    angularOffset: amount,
    autoCalcOffset: flag,
    maxForce: amount,
    maxTorque: amount,
    correctionFactor: amount,
}) {}

interface Touched {
    getUILocation(): IVec2Like;
}

/** It follows touches on the node named Canvas. */
export class MouseJoint2D extends joint({ ...spring, maxForce: amount }) {
    #touch: IVec2Like | undefined;

    set target({ x, y }: IVec2Like) {
        call(this, 'pull', x, y);
    }

    protected override onLoad(): void {
        const canvas = find('Canvas');
        canvas?.on(NodeEventType.TOUCH_START, this.#grab, this);
        canvas?.on(
            NodeEventType.TOUCH_MOVE,
            (event: Touched) => (this.#touch &&= event.getUILocation()),
            this,
        );
        for (const type of [NodeEventType.TOUCH_END, NodeEventType.TOUCH_CANCEL])
            canvas?.on(type, this.#release, this);
    }

    protected override update(): void {
        if (this.#touch) this.target = this.#touch;
    }

    #grab(event: Touched): void {
        const { x, y } = event.getUILocation();
        this.#touch = { x, y };
        call(this, 'grab', x, y);
    }

    #release(): void {
        this.#touch = undefined;
        call(this, 'release');
    }
}
