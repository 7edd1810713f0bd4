// Easing curves. Each family is one curve that eases in; its other three forms follow from that.

export type Easing = (ratio: number) => number;

const mirrored =
    (curve: Easing): Easing =>
    (t) =>
        1 - curve(1 - t);
const joined =
    (first: Easing, second: Easing): Easing =>
    (t) =>
        (t < 0.5 ? first(2 * t) : 1 + second(2 * t - 1)) / 2;
const back =
    (overshoot: number): Easing =>
    (t) =>
        t * t * ((overshoot + 1) * t - overshoot);

/** Four parabolas, each given by where it ends, where it peaks and how low it dips. */
function bounceOut(t: number): number {
    const arcs = [
        [1, 0, 0],
        [2, 1.5, 0.75],
        [2.5, 2.25, 0.9375],
        [Infinity, 2.625, 0.984375],
    ];
    const [, middle, floor] = arcs.find(([end]) => t * 2.75 < end) ?? arcs[3];
    return (t * 2.75 - middle) ** 2 + floor;
}

const FAMILIES: Record<string, Easing> = {
    quad: (t) => t ** 2,
    cubic: (t) => t ** 3,
    quart: (t) => t ** 4,
    quint: (t) => t ** 5,
    sine: (t) => (t === 1 ? 1 : 1 - Math.cos((t * Math.PI) / 2)),
    expo: (t) => (t === 0 ? 0 : Math.pow(1024, t - 1)),
    circ: (t) => 1 - Math.sqrt(1 - t * t),
    elastic: (t) =>
        t === 0 || t === 1 ? t : -Math.pow(1024, t - 1) * Math.sin((t - 1.1) * 5 * Math.PI),
    back: back(1.70158),
    bounce: mirrored(bounceOut),
};

function forms([family, easeIn]: [string, Easing]): [string, Easing][] {
    const both = family === 'back' ? back(1.70158 * 1.525) : easeIn;
    return [
        [`${family}In`, easeIn],
        [`${family}Out`, mirrored(easeIn)],
        [`${family}InOut`, joined(both, mirrored(both))],
        [`${family}OutIn`, joined(mirrored(easeIn), easeIn)],
    ];
}

/** In the order in which animation clips number them. */
export const easing: Record<string, Easing> = {
    linear: (t) => t,
    constant: () => 0,
    ...Object.fromEntries(Object.entries(FAMILIES).flatMap(forms)),
    smooth: (t) => (t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t)),
    fade: (t) => (t <= 0 ? 0 : t >= 1 ? 1 : t ** 3 * (t * (t * 6 - 15) + 10)),
};

/** Families by the names that tween.js gave them, as in `Quadratic-In`. */
const LONG_NAMES = /^(quad|quart|quint|sin|expo|circ)(?:ratic|ic|usoidal|nential|ular)-/;

function shortName(name: string): string {
    const lowered = name.charAt(0).toLowerCase() + name.slice(1);
    return lowered
        .replace(LONG_NAMES, (_, stem) => (stem === 'sin' ? 'sine' : stem))
        .replace('-', '');
}

/** An unknown name is linear, as in the engine. */
export function easingOf(choice: string | Easing | undefined): Easing {
    if (typeof choice === 'function') return choice;
    if (typeof choice !== 'string') return easing.linear;
    return easing[choice] ?? easing[shortName(choice)] ?? easing.linear;
}
