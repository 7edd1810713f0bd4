// How a ScrollView's content moves by itself: the speed of a flick, and the glide that follows.

import { Vec2 } from '../math/index';
import { totalTime } from '../platform/clock';

const MOVES_REMEMBERED = 5;
/** A drag whose last moves took this many seconds is no flick. */
const SLOWEST_FLICK = 0.5;

/** The last moves of a drag. */
export class Flick {
    #moves: { by: Vec2; seconds: number }[] = [];
    #lastTime = totalTime();

    add(by: Vec2): void {
        const seconds = (totalTime() - this.#lastTime) / 1000;
        this.#lastTime = totalTime();
        this.#moves = [...this.#moves, { by: by.clone(), seconds }].slice(-MOVES_REMEMBERED);
    }

    velocity(brake: number): Vec2 {
        const distance = new Vec2();
        let seconds = 0;
        for (const move of this.#moves) {
            distance.add(move.by);
            seconds += move.seconds;
        }
        if (seconds <= 0 || seconds >= SLOWEST_FLICK) return new Vec2();
        return distance.multiplyScalar((1 - brake) / seconds);
    }
}

// The engine's figures for inertia.
const SECONDS_OF_COASTING = 0.7;
const LINEAR_DRAG = 1.4e-5;
const SQUARE_DRAG = 8e-9;
const LARGEST_PLAIN_BONUS = 7;
const LONGEST_STRETCH = 3;
const SPEED_FOR_ONE_SECOND = 5;

/**
 * How far and for how long content glides after a flick. It coasts at its speed for a moment, and
 * gets a bonus that grows with `range`, the length that can be scrolled.
 */
export function inertiaOf(velocity: Vec2, range: Vec2, brake: number): [by: Vec2, seconds: number] {
    const coast = velocity.clone().multiplyScalar(SECONDS_OF_COASTING);
    const reach = (length: number): number => {
        const drag = brake > 0 ? 1 + length * (LINEAR_DRAG + length * SQUARE_DRAG) : 1;
        return (length * (1 - brake) ** 2) / drag;
    };
    const heading = velocity.clone().normalize();
    let bonus = new Vec2(heading.x * reach(range.x), heading.y * reach(range.y));
    let ratio = bonus.length() / coast.length();
    if (brake > 0 && ratio > LARGEST_PLAIN_BONUS) {
        ratio = Math.sqrt(ratio);
        bonus = coast.clone().multiplyScalar(ratio);
    }
    let seconds = (velocity.length() / SPEED_FOR_ONE_SECOND) ** 0.25;
    if (brake === 0) seconds *= Math.max(ratio, 1);
    else if (ratio > LONGEST_STRETCH) seconds *= LONGEST_STRETCH;
    return [coast.add(bonus), seconds];
}

/** Past the edge, a glide covers this share of its way, in this share of its time. */
const BRAKING = 0.05;

/** A move over time. */
export class Glide {
    /** Whether the event that it is nearly over has been sent. */
    isAnnounced = false;
    #elapsed = 0;
    #brakingFrom: Vec2 | undefined;
    #wasOutside = true;

    constructor(
        private readonly from: Vec2,
        private readonly by: Vec2,
        private readonly seconds: number,
        private readonly slowsDown: boolean,
    ) {}

    /** It brakes from when the content crosses an edge, but not if it began beyond one. */
    notePlace(place: Vec2, isOutside: boolean): void {
        if (isOutside && !this.#wasOutside) this.#brakingFrom ??= place;
        this.#wasOutside = isOutside;
    }

    /** Gives where the content is to be, and the share of the way that is left. */
    advance(dt: number): [place: Vec2, left: number] {
        this.#elapsed += this.#brakingFrom ? dt / BRAKING : dt;
        const timeLeft = Math.max(0, 1 - this.#elapsed / this.seconds) || 0;
        const left = this.slowsDown ? timeLeft ** 5 : timeLeft;
        const place = Vec2.scaleAndAdd(new Vec2(), this.from, this.by, 1 - left);
        if (this.#brakingFrom) Vec2.lerp(place, this.#brakingFrom, place, BRAKING);
        return [place, left];
    }
}
