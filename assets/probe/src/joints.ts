// Joints: their settings in either version's words, and where they hold.

import { type Joint, PIXELS_PER_METRE, type Point } from './engine';
import type { Recorder } from './recorder';

const DEGREES = 180 / Math.PI;

/** What Box2D was given, where the component would work it out anew from where the nodes are. */
interface BuiltValues {
    GetMaxLength?(): number;
    GetLength?(): number;
    GetLinearOffset?(): Point;
    m_localXAxisA?: Point;
}

/** Our name for each class of 3.x, and of 2.4, whose DistanceJoint is a spring. */
const KINDS: Record<string, string> = {
    'cc.DistanceJoint2D': 'Distance',
    'cc.RopeJoint': 'Distance',
    'cc.SpringJoint2D': 'Spring',
    'cc.DistanceJoint': 'Spring',
    'cc.HingeJoint2D': 'Hinge',
    'cc.RevoluteJoint': 'Hinge',
    'cc.SliderJoint2D': 'Slider',
    'cc.PrismaticJoint': 'Slider',
    'cc.WheelJoint2D': 'Wheel',
    'cc.WheelJoint': 'Wheel',
    'cc.FixedJoint2D': 'Fixed',
    'cc.WeldJoint': 'Fixed',
    'cc.RelativeJoint2D': 'Relative',
    'cc.MotorJoint': 'Relative',
};

export function describeJoint({ game, registry }: Recorder, joint: Joint): object {
    const kind = kindOf(joint);
    const built: BuiltValues = game.nativeJoint(joint) ?? {};
    const connected = joint.connectedBody?.node;
    const settings = {
        enabled: Boolean(joint.enabled),
        kind: { [kind]: settingsOf(kind, joint, built) },
        anchor: [Number(joint.anchor?.x), Number(joint.anchor?.y)],
        connected_anchor: [Number(joint.connectedAnchor?.x), Number(joint.connectedAnchor?.y)],
        collide_connected: Boolean(joint.collideConnected),
    };
    return { settings, link: connected ? registry.idOfNode(connected) : null };
}

/** A game may have a class of its own below the engine's. */
function kindOf(joint: Joint): string {
    for (let owner = joint; owner; owner = Object.getPrototypeOf(owner)) {
        const kind = KINDS[owner.__classname__ ?? ''];
        if (kind) return kind;
    }
    return 'Mouse';
}

function settingsOf(kind: string, joint: Joint, built: BuiltValues): object {
    const fields = joint as unknown as Record<string, unknown>;
    const number = (name: string): number => Number(fields[name]);
    const pixels = (metres: number | undefined, name: string): number =>
        metres === undefined ? number(name) : metres * PIXELS_PER_METRE;
    const axis = built.m_localXAxisA ?? (fields.localAxisA as Point | undefined);
    const angle = (): number => (axis ? Math.atan2(axis.y, axis.x) * DEGREES : number('angle'));
    const spring = { frequency: number('frequency'), damping_ratio: number('dampingRatio') };
    const motor = { motor: Boolean(fields.enableMotor), motor_speed: number('motorSpeed') };
    const limited = Boolean(fields.enableLimit);
    const max_motor_torque = number('maxMotorTorque');

    switch (kind) {
        case 'Distance':
            return { auto: false, max_length: pixels(built.GetMaxLength?.(), 'maxLength') };
        case 'Spring':
            return { auto: false, distance: pixels(built.GetLength?.(), 'distance'), ...spring };
        case 'Hinge': {
            const limits = { lower_angle: number('lowerAngle'), upper_angle: number('upperAngle') };
            return { limited, ...limits, ...motor, max_motor_torque };
        }
        case 'Slider': {
            const limits = { lower_limit: number('lowerLimit'), upper_limit: number('upperLimit') };
            const max_motor_force = number('maxMotorForce');
            return { auto: false, angle: angle(), limited, ...limits, ...motor, max_motor_force };
        }
        case 'Wheel':
            return { angle: angle(), ...spring, ...motor, max_motor_torque };
        case 'Fixed':
            return spring;
        case 'Relative': {
            const inMetres = built.GetLinearOffset?.();
            const offset = inMetres ?? (fields.linearOffset as Point);
            const unit = inMetres ? PIXELS_PER_METRE : 1;
            return {
                auto: false,
                linear_offset: [offset.x * unit, offset.y * unit],
                angular_offset: number('angularOffset'),
                max_force: number('maxForce'),
                max_torque: number('maxTorque'),
                correction_factor: number('correctionFactor'),
            };
        }
        default:
            return { max_force: number('maxForce'), ...spring };
    }
}

/** `bodies` are the keys of its two bodies, and `anchors` are in the world, in metres. */
export function writeJoint(
    recorder: Recorder,
    joint: Joint,
    bodies: number[],
    anchors: Point[],
): void {
    const { joints, rows } = recorder;
    joints.begin(recorder.registry.idOfLive(joint));
    for (const key of bodies) rows.put(key);
    for (const anchor of anchors) rows.putPoint(anchor);
    joints.end();
}
