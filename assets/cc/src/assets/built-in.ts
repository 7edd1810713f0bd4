// The pictures that come with Creator. Projects use them by uuid, and don't hold them.

import { Rect } from '../math/index';
import { ImageAsset, SpriteFrame } from './pictures';

/** Name, width and height, and then the size after trimming if it is another. */
type Picture = [string, number, number, number?, number?];

/** The id that Creator gives the sprite frame of every image. */
const FRAME_ID = 'f9941';

const PICTURES: Record<string, Picture | undefined> = {
    '24c419ea-63a8-4ea1-a9d0-7fc469489bbc': ['atom', 31, 31],
    '951249e0-9f16-456d-8b85-a6ca954da16b': ['default_btn_disabled', 40, 40],
    '20835ba4-6145-4fbc-a58a-051ce700aa3e': ['default_btn_normal', 40, 40],
    '544e49d6-3f05-4fa8-9a9e-091f98fc2ce8': ['default_btn_pressed', 40, 40],
    'bd1bcaba-bd7d-4a71-b143-997c882383e4': ['default_editbox_bg', 40, 40],
    'b730527c-3233-41c2-aaf7-7cdab58f9749': ['default_panel', 20, 20],
    '24a704da-2867-446d-8d1a-5e920c75e09d': ['default_progressbar', 30, 15],
    '9fd900dd-221b-4f89-8f2c-fba34243c835': ['default_progressbar_bg', 60, 15],
    'f12a23c4-b924-4322-a260-3d982428f1e8': ['default_radio_button_off', 32, 32, 26, 26],
    '45828f25-b50d-4c52-a591-e19491a62b8c': ['default_radio_button_on', 32, 32, 30, 30],
    '0da256a2-21f6-481b-90b6-d3643a09179b': ['default_scrollbar', 30, 15],
    '28765e2f-040a-4c65-8e8c-f9d0bb79d863': ['default_scrollbar_bg', 30, 15],
    'afc47931-f066-46b0-90be-9fe61f213428': ['default_scrollbar_vertical', 15, 30],
    'ffb88a8f-af62-48f4-8f1d-3cb606443a43': ['default_scrollbar_vertical_bg', 15, 30],
    '57520716-48c8-4a19-8acf-41c9f8777fb0': ['default_sprite', 40, 40, 40, 36],
    '7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca': ['default_sprite_splash', 2, 2],
    '158e7e52-3220-4cd7-9694-713e0e6e8278': ['default_toggle_checkmark', 28, 28, 20, 18],
    '11bdc4b0-64a8-4eb7-a2a7-9fb9e233e977': ['default_toggle_normal', 28, 28],
    'a04e994f-ee49-47b6-9d08-2f59e3773fcc': ['default_toggle_pressed', 28, 28],
};

/** Undefined unless the uuid is that of one of their sprite frames. */
export function builtInFrame(uuid: string): SpriteFrame | undefined {
    const [image, part] = uuid.split('@');
    const picture = PICTURES[image];
    if (!picture || part !== FRAME_ID) return undefined;
    const [name, width, height, keptWidth = width, keptHeight = height] = picture;
    const frame = SpriteFrame.createWithImage(new ImageAsset({ width, height }));
    frame.rect = new Rect(
        (width - keptWidth) / 2,
        (height - keptHeight) / 2,
        keptWidth,
        keptHeight,
    );
    frame.name = name;
    frame.uuid = uuid;
    return frame;
}
