// The `path` namespace. A path may end in a query, as a URL does.

function splitQuery(path: string): [path: string, query: string] {
    const at = path.indexOf('?');
    return at > 0 ? [path.slice(0, at), path.slice(at)] : [path, ''];
}

const lastSeparator = (path: string): number =>
    Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\'));

export const stripSep = (path: string): string => path.replace(/[/\\]$/, '');
export const getSeperator = (): string => '\\';
export const mainFileName = (name: string): string => name && name.replace(/\.[^.]*$/, '');
export const dirname = (path: string): string => path.slice(0, Math.max(lastSeparator(path), 0));
export const extname = (path: string): string => /\.[^./\\]*$/.exec(splitQuery(path)[0])?.[0] ?? '';

export function join(...parts: string[]): string {
    let path = '';
    for (const part of parts) path = stripSep(path ? `${path}/${part}` : part);
    return path;
}

export function basename(path: string, extension = ''): string {
    const whole = stripSep(splitQuery(path)[0]);
    // The engine leaves the extension on a name that has no folder.
    if (lastSeparator(whole) < 0) return whole;
    const name = whole.slice(lastSeparator(whole) + 1);
    const hasExtension = name.toLowerCase().endsWith(extension.toLowerCase());
    return hasExtension ? name.slice(0, name.length - extension.length) : name;
}

export function changeExtname(path: string, extension = ''): string {
    const [file, query] = splitQuery(path);
    return mainFileName(file) + extension + query;
}

export function changeBasename(path: string, name: string, keepsExtension = false): string {
    if (name.startsWith('.')) return changeExtname(path, name);
    const [file, query] = splitQuery(path);
    const folder = file.slice(0, file.lastIndexOf('/') + 1);
    return folder + name + (keepsExtension ? extname(file) : '') + query;
}

export function _normalize(url: string): string {
    const shorter = String(url).replace(/[^./]+\/\.\.\//, '');
    return shorter === String(url) ? shorter : _normalize(shorter);
}
