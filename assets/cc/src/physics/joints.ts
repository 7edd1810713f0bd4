// The eight joints.

import { type IVec2Like, Vec2 } from '../math/index';
import { Component } from '../scene/component';
import { NodeEventType } from '../scene/event';
import { amount, call, collectLoans, flag, type Form, keep, point, reference } from '../scene/kept';
import { find } from '../scene/node';
import { RigidBody2D } from './body';
import { implOfJoint, isBox2d, isLoaded } from './impl';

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
    get impl(): object | null {
        return isLoaded(this) ? implOfJoint(this) : null;
    }
    get _joint(): object | null {
        return this.impl;
    }
    get TYPE(): number {
        return EJoint2DType.None;
    }

    /** One whose other body was not there when it was enabled has a second chance. */
    protected override start(): void {
        const waitsForTouch = this.TYPE === EJoint2DType.MOUSE;
        if (isBox2d() && !waitsForTouch && call(this, 'isBuilt')[0] === 0) this.apply();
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

function joint<Forms extends object>(
    kind: number,
    forms: Forms,
): new () => Joint2D & Values<Forms> {
    const type = class extends Joint2D {
        override get TYPE(): number {
            return kind;
        }
    };
    keep(type, forms);
    return type as never;
}

const spring = { frequency: amount, dampingRatio: amount };
const motor = { enableMotor: flag, motorSpeed: amount };

export class DistanceJoint2D extends joint(EJoint2DType.DISTANCE, {
    maxLength: amount,
    autoCalcDistance: flag,
}) {}
export class SpringJoint2D extends joint(EJoint2DType.SPRING, {
    ...spring,
    distance: amount,
    autoCalcDistance: flag,
}) {}
export class FixedJoint2D extends joint(EJoint2DType.FIXED, spring) {}
export class WheelJoint2D extends joint(EJoint2DType.WHEEL, {
    ...spring,
    ...motor,
    angle: amount,
    maxMotorTorque: amount,
}) {}
export class HingeJoint2D extends joint(EJoint2DType.HINGE, {
    ...motor,
    enableLimit: flag,
    lowerAngle: amount,
    upperAngle: amount,
    maxMotorTorque: amount,
}) {}

export class SliderJoint2D extends joint(EJoint2DType.SLIDER, {
    ...motor,
    angle: amount,
    autoCalcAngle: flag,
    enableLimit: flag,
    lowerLimit: amount,
    upperLimit: amount,
    maxMotorForce: amount,
}) {}

export class RelativeJoint2D extends joint(EJoint2DType.RELATIVE, {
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
export class MouseJoint2D extends joint(EJoint2DType.MOUSE, { ...spring, maxForce: amount }) {
    #touch: IVec2Like | undefined;

    readonly #target = new Vec2();

    get target(): Vec2 {
        return this.#target;
    }
    set target({ x, y }: IVec2Like) {
        this.#target.set(x, y);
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
