// An animation clip: its length, its events, and tracks that set properties.

import { Asset } from '../assets/asset';
import { notShown, notSimulated } from '../core/missing';
import { warn } from '../platform/console';
import type { Node } from '../scene/node';
import { bindTrack, type BoundTrack, type Weighted } from './binding';

import { type ClipEvent, EventEvaluator, type PlacedEvent } from './events';
import { type Fields, listOf, readClip, type SavedClip, tracksOf } from './file';
import { type LegacyCurve, type LegacyTarget, tracksFromLegacy } from './legacy';

import { ObjectTrack, type Range, rangeOver, type Track } from './tracks';
import { WrapMode } from './wrapping';

export interface ClipEvaluator {
    evaluate(time: number): void;
}

export class AnimationClip extends Asset {
    static readonly WrapMode = WrapMode;

    sample = 60;
    speed = 1;
    wrapMode = WrapMode.Normal;
    enableTrsBlending = false;
    duration = 0;
    _tracks: Track[] = [];
    _events: ClipEvent[] = [];
    // The form from before 3.3, which becomes tracks when the clip is first used.
    keys: number[][] = [];
    curves: LegacyCurve[] = [];
    commonTargets: LegacyTarget[] = [];

    #placedEvents: PlacedEvent[] = [];
    /** The parts of the file that we can't play, to be reported when the clip plays. */
    #unplayed: [report: (what: string) => void, part: string][] = [];

    static createWithSpriteFrames(frames: unknown[], sample: number): AnimationClip {
        const clip = new AnimationClip();
        clip.sample = sample || clip.sample;
        clip.duration = frames.length / clip.sample;
        const track = new ObjectTrack();
        track.path.toComponent('cc.Sprite').toProperty('spriteFrame');
        track.channel.curve.assignSorted(
            frames.map((_, at) => at / clip.sample),
            frames,
        );
        clip.addTrack(track);
        return clip;
    }

    static fromFile(json: Fields | Fields[], assetOf: (uuid: string) => unknown): AnimationClip {
        const saved = readClip([json].flat(), assetOf);
        const clip = new AnimationClip();
        clip.name = saved._name ?? '';
        clip.sample = saved.sample ?? clip.sample;
        clip.speed = saved.speed ?? clip.speed;
        clip.wrapMode = saved.wrapMode ?? clip.wrapMode;
        clip.enableTrsBlending = saved.enableTrsBlending ?? false;
        clip.duration = saved._duration ?? 0;
        clip.events = listOf(saved._events ?? saved.events).filter(
            (event) => typeof event?.frame === 'number',
        );
        for (const [at, track] of tracksOf(saved).entries()) {
            if (track) clip.addTrack(track);
            else clip.#unplayed.push([notSimulated, `the unreadable track ${at + 1}`]);
        }
        clip.#noteUnplayed(saved);
        return clip;
    }

    get frameRate(): number {
        return this.sample;
    }
    get tracks(): Iterable<Track> {
        return this._tracks;
    }
    get tracksCount(): number {
        return this._tracks.length;
    }
    get events(): ClipEvent[] {
        return this._events;
    }

    /** A change to the list, or to the duration, only counts once the list is set again. */
    set events(events: ClipEvent[]) {
        this._events = events.sort((a, b) => a.frame - b.frame);
        this.#placedEvents = events.map((event) => ({
            ...event,
            ratio: event.frame / this.duration,
        }));
    }

    updateEventDatas(): void {
        this.events = this._events;
    }
    onLoaded(): void {
        this.updateEventDatas();
    }
    hasEvents(): boolean {
        return this._events.length > 0;
    }
    containsAnyEvent(): boolean {
        return this.hasEvents();
    }
    range(): Range {
        return rangeOver(this._tracks);
    }
    getTrack(index: number): Track {
        return this._tracks[index];
    }
    addTrack(track: Track): number {
        return this._tracks.push(track) - 1;
    }
    removeTrack(index: number): void {
        this._tracks.splice(index, 1);
    }
    clearTracks(): void {
        this._tracks.length = 0;
    }

    syncLegacyData(): void {
        if (this.curves.length === 0) return;
        this._tracks.push(...tracksFromLegacy(this.keys, this.curves, this.commonTargets));
        this.keys = [];
        this.curves = [];
        this.commonTargets = [];
    }

    createEventEvaluator(node: Node): EventEvaluator {
        return new EventEvaluator(node, this.#placedEvents);
    }

    createEvaluator({ target, pose }: { target: Node; pose?: Weighted }): ClipEvaluator {
        this.syncLegacyData();
        const bound: BoundTrack[] = [];
        for (const track of this._tracks) {
            if (track.keyedCurves().length === 0) continue;
            const play = bindTrack(this, track, target, this.enableTrsBlending ? pose : undefined);
            if (play) bound.push(play);
            else
                warn(
                    `The clip "${this.name}" animates ${track.path}, which "${target.name}" does not have.`,
                );
        }
        return {
            evaluate: (time) => {
                if (this.#unplayed.length > 0) this.#reportUnplayed();
                try {
                    for (let at = 0; at < bound.length; at++) bound[at](time);
                } catch (error) {
                    // No line of the game is running, so the error would name no place.
                    if (error instanceof Error)
                        error.message += ` (in the clip ${this.file || this.name})`;
                    throw error;
                }
            },
        };
    }

    #noteUnplayed(saved: SavedClip): void {
        if (saved._exoticAnimation) this.#unplayed.push([notSimulated, "the model's animation"]);
        if (Object.keys(saved.curveDatas ?? {}).length > 0)
            this.#unplayed.push([notSimulated, 'the curves from before Creator 3.0']);
        for (const playable of listOf(saved._embeddedPlayers).map((player) => player?.playable)) {
            if (playable?.clip) this.#unplayed.push([notSimulated, 'the embedded clips']);
            else if (playable && playable.clip === undefined)
                this.#unplayed.push([notShown, 'the embedded particles']);
        }
    }

    #reportUnplayed(): void {
        for (const [report, part] of this.#unplayed.splice(0)) report(`${part} of ${this.file}`);
    }
}
