// Text and names in skeletons' files.

/** Bytes that are not UTF-8 are read as Latin-1. */
export function decodeUtf8(bytes: Uint8Array): string {
    let latin = '';
    for (const byte of bytes) latin += String.fromCharCode(byte);
    try {
        return decodeURIComponent(escape(latin));
    } catch {
        return latin;
    }
}

export const causeOf = (problem: unknown): string =>
    problem instanceof Error ? problem.message : String(problem);

/** Gives each name its place in the list. */
export const numbered = (names: string[]): Record<string, number> =>
    Object.fromEntries(names.map((name, at) => [name, at]));
