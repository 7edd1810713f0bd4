// ParticleSystem2D. Its particles are counted and not drawn, so that it finishes on time.

import type { Asset, SpriteFrame } from '../assets/asset';
import { Color, Vec2 } from '../math/index';
import { counted, notShownOnce } from './inert';
import { UIRenderer } from './renderers';

export class ParticleSystem2D extends UIRenderer {
    static readonly EmitterMode = counted('GRAVITY RADIUS');
    static readonly PositionType = counted('FREE RELATIVE GROUPED');
    static readonly DURATION_INFINITY = -1;
    static readonly START_SIZE_EQUAL_TO_END_SIZE = -1;
    static readonly START_RADIUS_EQUAL_TO_END_RADIUS = -1;

    playOnLoad = true;
    autoRemoveOnFinish = false;
    duration: number = ParticleSystem2D.DURATION_INFINITY;
    emissionRate = 10;
    totalParticles = 150;
    life = 1;
    lifeVar = 0;

    custom = false;
    preview = true;
    file: Asset | null = null;
    spriteFrame: SpriteFrame | null = null;
    startColor = Color.WHITE.clone();
    startColorVar = new Color(0, 0, 0, 0);
    endColor = new Color(255, 255, 255, 0);
    endColorVar = new Color(0, 0, 0, 0);
    angle = 90;
    angleVar = 20;
    startSize = 50;
    startSizeVar = 0;
    endSize = 0;
    endSizeVar = 0;
    startSpin = 0;
    startSpinVar = 0;
    endSpin = 0;
    endSpinVar = 0;
    sourcePos = new Vec2();
    posVar = new Vec2();
    positionType = ParticleSystem2D.PositionType.FREE;
    emitterMode = ParticleSystem2D.EmitterMode.GRAVITY;
    gravity = new Vec2();
    speed = 180;
    speedVar = 50;
    tangentialAccel = 80;
    tangentialAccelVar = 0;
    radialAccel = 0;
    radialAccelVar = 0;
    rotationIsDir = false;
    startRadius = 0;
    startRadiusVar = 0;
    endRadius = 0;
    endRadiusVar = 0;
    rotatePerS = 0;
    rotatePerSVar = 0;

    #isEmitting = false;
    /** It has been started, and has not yet run out. */
    #isRunning = false;
    #age = 0;
    /** Seconds of emitting that have not yet made a particle. */
    #unspent = 0;
    /** The age at which each live particle dies, earliest first. */
    #deaths: number[] = [];

    get active(): boolean {
        return this.#isEmitting;
    }
    get stopped(): boolean {
        return !this.#isEmitting;
    }
    get particleCount(): number {
        return this.#deaths.length;
    }
    isFull(): boolean {
        return this.particleCount >= this.totalParticles;
    }

    resetSystem(): void {
        notShownOnce('ParticleSystem2D');
        this.#isEmitting = true;
        this.#isRunning = true;
        this.#age = 0;
        this.#unspent = 0;
        this.#deaths = [];
    }

    stopSystem(): void {
        this.#isEmitting = false;
    }

    protected override __preload(): void {
        if (this.playOnLoad) this.resetSystem();
    }

    protected override lateUpdate(dt: number): void {
        if (!this.#isRunning) return;
        if (this.#isEmitting && this.emissionRate > 0) this.#emit(dt);
        this.#age += dt;
        while (this.#deaths[0] <= this.#age) this.#deaths.shift();
        if (this.#isEmitting || this.particleCount > 0) return;
        this.#isRunning = false;
        if (this.autoRemoveOnFinish) this.node.destroy();
    }

    /** The engine draws each life by chance. Here each is the longest that it could be. */
    #emit(dt: number): void {
        const interval = 1 / this.emissionRate;
        if (!this.isFull()) this.#unspent += dt;
        while (!this.isFull() && this.#unspent > interval) {
            this.#deaths.push(this.#age + this.life + Math.abs(this.lifeVar));
            this.#unspent -= interval;
        }
        const isEndless = this.duration === ParticleSystem2D.DURATION_INFINITY;
        if (!isEndless && this.#age + dt > this.duration) this.stopSystem();
    }
}
