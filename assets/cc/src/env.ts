// `cc/env`: the game runs as it does in the editor's preview.

export const [DEBUG, DEV, PREVIEW, HTML5] = [true, true, true, true];
export const [
    EDITOR,
    EDITOR_NOT_IN_PREVIEW,
    BUILD,
    TEST,
    NATIVE,
    JSB,
    MINIGAME,
    WECHAT,
    BYTEDANCE,
] = Array<boolean>(9).fill(false);
