// Creator's key codes.

const run = (first: number, names: string[]): [string, number][] =>
    names.map((name, at) => [name, first + at]);
const numbered = (prefix: string, from: number, count: number): string[] =>
    Array.from({ length: count }, (_, at) => `${prefix}${from + at}`);

export const KeyCode: Record<string, number> = Object.fromEntries([
    ...Object.entries({
        NONE: 0,
        MOBILE_BACK: 6,
        BACKSPACE: 8,
        TAB: 9,
        ENTER: 13,
        ESCAPE: 27,
        INSERT: 45,
        DELETE: 46,
        NUM_LOCK: 144,
        SCROLL_LOCK: 145,
    }),
    ...run(16, ['SHIFT_LEFT', 'CTRL_LEFT', 'ALT_LEFT', 'PAUSE', 'CAPS_LOCK']),
    ...run(32, [
        'SPACE',
        'PAGE_UP',
        'PAGE_DOWN',
        'END',
        'HOME',
        'ARROW_LEFT',
        'ARROW_UP',
        'ARROW_RIGHT',
        'ARROW_DOWN',
    ]),
    ...run(48, numbered('DIGIT_', 0, 10)),
    ...run(
        65,
        Array.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ', (letter) => `KEY_${letter}`),
    ),
    ...run(96, [...numbered('NUM_', 0, 10), 'NUM_MULTIPLY', 'NUM_PLUS']),
    ...run(109, ['NUM_SUBTRACT', 'NUM_DECIMAL', 'NUM_DIVIDE', ...numbered('F', 1, 12)]),
    ...run(186, ['SEMICOLON', 'EQUAL', 'COMMA', 'DASH', 'PERIOD', 'SLASH', 'BACK_QUOTE']),
    ...run(219, ['BRACKET_LEFT', 'BACKSLASH', 'BRACKET_RIGHT', 'QUOTE']),
    ...run(2000, ['SHIFT_RIGHT', 'CTRL_RIGHT', 'ALT_RIGHT', 'NUM_ENTER']),
]);

/** `macro.KEY`, the names from before 3.3. */
export const oldKeyNames = Object.fromEntries(
    Object.entries(KeyCode).map(([name, code]) => [
        name
            .replace(/^(KEY|ARROW|DIGIT)_|_LEFT$(?<!ARROW_LEFT)/g, '')
            .replace('_', '')
            .toLowerCase(),
        code,
    ]),
);
