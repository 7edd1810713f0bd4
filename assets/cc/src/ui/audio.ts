// AudioSource and VideoPlayer. Nothing is heard or seen, but they keep time and send their events.

import type { Asset, AudioClip } from '../assets/asset';
import { traitsOf } from '../core/classes';
import { notSimulated } from '../core/missing';
import { clamp01 } from '../math/index';
import { later } from '../platform/clock';
import { EventHandler } from '../scene/component';
import { director } from '../scene/director';
import type { Node } from '../scene/node';
import { counted, Inert, notShownOnce, watch } from './inert';
import { Playhead } from './playhead';
import { UITransform } from './transform';

const AudioState = counted('INIT PLAYING PAUSED STOPPED INTERRUPTED');

export class AudioSource extends Inert {
    static readonly EventType = { STARTED: 'started', ENDED: 'ended' };
    static readonly AudioState = AudioState;
    static readonly maxAudioChannel = 24;

    _clip: AudioClip | null = null;
    _volume = 1;
    loop = false;
    playOnAwake = true;
    #state = AudioState.INIT;
    readonly #playhead = new Playhead(this, () => this.#end());

    get clip(): AudioClip | null {
        return this._clip;
    }
    set clip(clip: AudioClip | null) {
        if (clip === this._clip) return;
        this._clip = clip;
        this.#playhead.stop();
        this.#state = AudioState.INIT;
    }
    get volume(): number {
        return this._volume;
    }
    set volume(volume: number) {
        if (!Number.isNaN(volume)) this._volume = clamp01(volume);
    }
    get currentTime(): number {
        return this.#playhead.time;
    }
    set currentTime(seconds: number) {
        this.#playhead.time = seconds;
    }
    get duration(): number {
        return this._clip?.getDuration?.() ?? 0;
    }
    get state(): number {
        return this.#state;
    }
    get playing(): boolean {
        return this.#state === AudioState.PLAYING;
    }

    /** One that is playing starts again. */
    play(): void {
        if (!this._clip) return;
        notShownOnce('AudioSource');
        if (this.playing) this.#playhead.stop();
        this.#state = AudioState.PLAYING;
        this.#playhead.run();
        later(() => this.node?.emit(AudioSource.EventType.STARTED, this));
    }

    pause(): void {
        if (!this.playing) return;
        this.#playhead.pause();
        this.#state = AudioState.PAUSED;
    }

    stop(): void {
        this.#playhead.stop();
        if (this._clip) this.#state = AudioState.STOPPED;
    }

    playOneShot(): void {
        notShownOnce('AudioSource');
    }

    protected override onEnable(): void {
        if (this.playOnAwake && !this.playing) this.play();
    }

    /** Music under a persistent node plays on from one scene to the next. */
    protected override onDisable(): void {
        for (let node: Node | null = this.node; node; node = node.parent) {
            if (director.isPersistRootNode(node)) return;
        }
        this.pause();
    }

    protected override onDestroy(): void {
        this.stop();
    }

    #end(): void {
        const { ENDED } = AudioSource.EventType;
        if (this.duration === 0 && this.node.hasEventListener(ENDED))
            notSimulated('AudioClip.getDuration');
        this.#state = AudioState.INIT;
        this.node.emit(ENDED, this);
    }
}

const VideoEvent = {
    NONE: 'none',
    PLAYING: 'playing',
    PAUSED: 'paused',
    STOPPED: 'stopped',
    COMPLETED: 'completed',
    META_LOADED: 'meta-loaded',
    READY_TO_PLAY: 'ready-to-play',
    ERROR: 'error',
    CLICKED: 'clicked',
};

/** No film is read, so each is over as soon as it has begun. */
export class VideoPlayer extends Inert {
    static readonly EventType = VideoEvent;
    static readonly ResourceType = counted('REMOTE LOCAL');

    declare clip: Asset | null;
    declare remoteURL: string;
    _clip: Asset | null = null;
    _remoteURL = '';
    resourceType = VideoPlayer.ResourceType.LOCAL;
    playOnAwake = true;
    playbackRate = 1;
    volume = 1;
    mute = false;
    loop = false;
    keepAspectRatio = true;
    fullScreenOnAwake = false;
    stayOnBottom = false;
    currentTime = 0;
    videoPlayerEvent: EventHandler[] = [];
    #state = VideoEvent.NONE;
    #isLoading = false;
    #isPlaying = false;
    readonly #playhead = new Playhead(this, () => this.#halt(VideoEvent.COMPLETED));

    get duration(): number {
        return 0;
    }
    get state(): string {
        return this.#state;
    }
    get isPlaying(): boolean {
        return this.#isPlaying;
    }

    play(): void {
        if (this.#isPlaying || !this.#hasFilm) return;
        notSimulated('VideoPlayer.duration');
        this.#isPlaying = true;
        later(() => this.#tell(VideoEvent.PLAYING));
        this.#playhead.run();
    }
    resume(): void {
        this.play();
    }
    pause(): void {
        this.#halt(VideoEvent.PAUSED);
    }
    stop(): void {
        this.#halt(VideoEvent.STOPPED);
    }

    syncSource(): void {
        if (this.#isLoading) return;
        this.#isLoading = true;
        later(() => {
            this.#isLoading = false;
            if (!this.isValid || !this.#hasFilm) return;
            this.#tell(VideoEvent.META_LOADED);
            if (this.playOnAwake) this.play();
            this.#tell(VideoEvent.READY_TO_PLAY);
        });
    }

    protected __preload(): void {
        this.syncSource();
    }
    protected override onDisable(): void {
        this.pause();
    }

    get #hasFilm(): boolean {
        const isLocal = this.resourceType === VideoPlayer.ResourceType.LOCAL;
        return Boolean(isLocal ? this._clip : this._remoteURL);
    }

    #halt(event: string): void {
        if (!this.#isPlaying) return;
        this.#isPlaying = false;
        this.#playhead.stop();
        later(() => this.#tell(event));
    }

    #tell(event: string): void {
        if (!this.isValid) return;
        this.#state = event;
        EventHandler.emitEvents(this.videoPlayerEvent, this, event);
        this.node.emit(event, this);
    }
}

watch(VideoPlayer, ['clip', 'remoteURL'], (player) => player.syncSource());
traitsOf(VideoPlayer).requires = [UITransform];
