// The game's frames as they go by: sending each, and doing what the user asks between them.

import { asTheUser } from './changes';
import type { Node } from './engine';
import type { Game } from './game';
import { probe, safely } from './guard';
import { Phase } from './journal';
import type { Link } from './link';
import { markScene } from './origins';
import { Pictures } from './picture';
import { askEngine } from './queries';
import { Recorder } from './recorder';
import { NO_SITE } from './sites';
import type { Steering } from './wire';

/** A frame takes no step until enough time has been saved up for one. */
const MOST_FRAMES_FOR_A_STEP = 4;

export class Session {
    private readonly game: Game;
    private readonly link: Link;
    private readonly pictures = new Pictures();
    private steering: Steering | null = null;
    /** The cells that this page's matrix has been given, as text. */
    private cellsSet = new Set<string>();
    /** The user or a breakpoint wants the game to stand still, and whether it does yet. */
    private wantsPause = false;
    private isPaused = false;
    private isInFrame = false;
    private hasScene = false;
    private stepsOfLastFrame = 0;
    private lastFrameAt = performance.now();

    constructor(game: Game, link: Link) {
        this.game = game;
        this.link = link;
        const on = (event: string, work: (recorder: Recorder, scene: Node) => void): void =>
            game.cc.director.on(event, (scene) =>
                safely(() => {
                    if (probe.recorder) work(probe.recorder, scene);
                }),
            );
        on('director_before_scene_launch', (recorder, scene) => this.launch(recorder, scene));
        on('director_after_scene_launch', (recorder) => {
            recorder.journal.phase = this.isInFrame ? Phase.Update : Phase.BetweenFrames;
            // Frame 0 is loading, as in our own runs.
            if (recorder.framesSent === 0 && !this.isInFrame) this.sendFrame(recorder);
        });
        on('director_before_update', (recorder) => {
            game.findPhysics();
            this.isInFrame = true;
            recorder.journal.phase = Phase.Update;
        });
        on('director_after_draw', (recorder) => this.endFrame(recorder, true));
    }

    /** With the game as it is now, which may be in mid-play. */
    startRecording(): void {
        const recorder = new Recorder(this.game);
        probe.recorder = recorder;
        this.hasScene = false;
        const scene = this.game.cc.director.getScene();
        if (scene) this.launch(recorder, scene);
    }

    /** The game goes on by itself. */
    letGo(): void {
        probe.recorder = null;
        this.steering = null;
        this.wantsPause = false;
        this.resume();
    }

    /** An exception has reached the browser. If it has left a frame, that gets no further. */
    endAbandonedFrame(): void {
        if (this.isInFrame && probe.recorder) this.endFrame(probe.recorder, false);
    }

    steer(next: Steering): void {
        const last = this.steering ?? { ...next, paused: false };
        this.steering = next;
        this.link.mostWaitingBytes = next.most_waiting_bytes;
        if (next.reloads > last.reloads) globalThis.location?.reload();
        const recorder = probe.recorder;
        if (!recorder || !this.hasScene) return;

        recorder.breakpoints = next.breakpoints;
        this.setCells(recorder);
        // A breakpoint may have paused the game since the user last said to play.
        if (next.paused !== last.paused) this.wantsPause = next.paused;
        if (!this.wantsPause) this.resume();
        // It pauses at its next frame's end, to have that frame's picture. A hidden page has none.
        if (this.wantsPause && globalThis.document?.hidden) this.pause();
        for (let step = last.steps; step < next.steps; step++) {
            // The game's own exceptions are not faults of ours.
            setTimeout(() => this.step());
        }
        if (JSON.stringify(next.questions) !== JSON.stringify(last.questions)) {
            this.sendAnswersNow(recorder);
        }
    }

    private launch(recorder: Recorder, scene: Node): void {
        this.game.findPhysics();
        this.hasScene = true;
        recorder.journal.phase = Phase.Loading;
        recorder.launched = markScene(scene);
        recorder.registry.addTree(scene);
        recorder.breakpoints = this.steering?.breakpoints ?? [];
        this.setCells(recorder);
    }

    private endFrame(recorder: Recorder, hasDrawn: boolean): void {
        this.isInFrame = false;
        if (!this.hasScene) return;
        if (recorder.hasReachedBreakpoint) this.wantsPause = true;
        this.stepsOfLastFrame = recorder.journal.steps;
        const isSent = this.sendFrame(recorder);
        recorder.journal.phase = Phase.BetweenFrames;
        if (isSent && hasDrawn && this.steering?.pictures) {
            this.pictures.take(recorder, this.link, this.wantsPause);
        }
        // The engine resumes by itself when its page is shown again, so this is said each time.
        if (this.wantsPause) this.pause();
    }

    /** False if it was skipped, since Contact Lens has not caught up. */
    private sendFrame(recorder: Recorder): boolean {
        const isSkipped = this.link.isBehind && !this.wantsPause;
        if (isSkipped) {
            recorder.missed++;
        } else {
            const now = performance.now();
            const answers = this.steering?.questions.map((query) => askEngine(recorder, query));
            const report = {
                ...recorder.report(),
                answers: answers ?? [],
                seconds: (now - this.lastFrameAt) / 1000,
                has_stopped: recorder.hasReachedBreakpoint,
            };
            this.lastFrameAt = now;
            this.link.send({ Frame: report }, recorder.rows.take());
        }
        recorder.beginFrame();
        return !isSkipped;
    }

    /** For a game that stands still. They are of the last frame that was sent. */
    private sendAnswersNow(recorder: Recorder): void {
        const stands = this.isPaused || globalThis.document?.hidden;
        if (!stands || recorder.missed > 0 || recorder.framesSent === 0) return;
        const answers = this.steering?.questions.map((query) => askEngine(recorder, query));
        this.link.send({ Answers: answers ?? [] });
    }

    private setCells({ registry, journal }: Recorder): void {
        const cells = this.steering?.cells ?? [];
        const rows = this.game.matrix().rows;
        const before = rows.slice();
        // A cell is set once. A script may set it again afterwards.
        for (const cell of cells) {
            if (this.cellsSet.has(cell.join())) continue;
            const [row, column, accepts] = cell;
            rows[row] = (accepts ? rows[row] | (1 << column) : rows[row] & ~(1 << column)) >>> 0;
        }
        this.cellsSet = new Set(cells.map((cell) => cell.join()));
        let changedRows = 0;
        for (const [row, mask] of rows.entries()) {
            if (mask !== before[row]) changedRows |= 1 << row;
        }
        if (changedRows === 0) return;
        journal.note(NO_SITE, { Cells: rows.map((mask, row) => (mask ^ before[row]) >>> 0) });
        const colliders = registry.all('collider');
        asTheUser(() => this.game.setMatrix(rows, changedRows, colliders));
    }

    private pause(): void {
        this.isPaused = true;
        this.game.cc.game.pause();
    }

    private resume(): void {
        if (this.isPaused) this.game.cc.game.resume();
        this.isPaused = false;
    }

    private step(): void {
        this.wantsPause = true;
        safely(() => this.pause());
        for (let frame = 0; frame < MOST_FRAMES_FOR_A_STEP && probe.recorder; frame++) {
            this.game.cc.game.step();
            const { enabled, auto_simulation, paused } = this.game.settings();
            if (this.stepsOfLastFrame > 0 || !enabled || !auto_simulation || paused) return;
        }
    }
}
