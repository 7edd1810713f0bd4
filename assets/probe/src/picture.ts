// The game's own picture, as often as the game can afford it.

import { probe, safely } from './guard';
import type { Link } from './link';
import type { Recorder } from './recorder';

/** Taking pictures may use this share of the time, however slow the graphics card is to read. */
const SHARE_OF_TIME = 0.01;
const LEAST_MILLISECONDS_BETWEEN = 66;
/** In pixels. A game that stands still has time for a sharper one. */
const LONGEST_SIDE = { playing: 640, still: 1280 };
const JPEG_QUALITY = 0.75;

export class Pictures {
    private scratch: HTMLCanvasElement | null = null;
    private nextAt = 0;
    private isEncoding = false;

    /** It must be called just after the game has drawn, while the canvas still holds the frame. */
    take(recorder: Recorder, link: Link, isStill: boolean): void {
        const began = performance.now();
        if (!isStill && (began < this.nextAt || this.isEncoding)) return;
        try {
            this.copyAndSend(recorder, link, isStill);
        } catch {
            // A mini-game's canvas can't be copied. All else still works.
            this.nextAt = Infinity;
            return;
        }
        const cost = performance.now() - began;
        this.nextAt = began + Math.max(LEAST_MILLISECONDS_BETWEEN, cost / SHARE_OF_TIME);
    }

    private copyAndSend(recorder: Recorder, link: Link, isStill: boolean): void {
        const canvas = recorder.game.cc.game.canvas;
        const corners = recorder.view;
        if (!canvas?.width || !canvas.height || !corners) return;

        const longest = isStill ? LONGEST_SIDE.still : LONGEST_SIDE.playing;
        const scale = Math.min(1, longest / Math.max(canvas.width, canvas.height));
        const scratch = (this.scratch ??= document.createElement('canvas'));
        scratch.width = Math.ceil(canvas.width * scale);
        scratch.height = Math.ceil(canvas.height * scale);
        scratch.getContext('2d')?.drawImage(canvas, 0, 0, scratch.width, scratch.height);

        const frame = recorder.framesSent - 1;
        const send = (blob: Blob | null): void => {
            this.isEncoding = false;
            if (blob && probe.recorder === recorder)
                link.send({ Picture: { frame, corners } }, blob);
        };
        scratch.toBlob((blob) => safely(() => send(blob)), 'image/jpeg', JPEG_QUALITY);
        this.isEncoding = true;
    }
}
