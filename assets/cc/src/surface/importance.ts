// Whether the lack of a member may change how a game plays, or only how it looks and sounds.

import { notShown, notSimulated } from '../core/missing';

const anyOf = (words: string): string => words.trim().split(/\s+/).join('|');

/** Classes and namespaces that only draw, sound or talk to the platform. */
const ONLY_SHOWS = new RegExp(
    anyOf(`
        Render Material Texture Image Effect Mesh Model Light Shadow Reflection Probe Pipeline Stage
        Flow Assembler Batch Atlas Font Particle Streak Billboard Gradient CurveRange Burst Terrain
        Audio Profiler Sorting Stencil Skybox Fog Ambient SceneGlobals Info$ Device Debug LOD ^Line$
        ^Sprite ^Label ^RichText ^Graphics ^Mask ^UIOpacity ^UISkew ^UI$ ^UIVertex ^Root$ ^Screen$
        ^WebView ^SubContextView ^SafeArea ^Primitive ^BuiltinResMgr ^ResolutionPolicy
        ^PrefabLink ^MissingScript ^UIReorderComponent ^UIComponent$ ^ViewGroup
        ^gfx ^renderer ^rendering ^pipeline ^postProcess ^primitives ^utils ^sys ^native ^google
    `),
);

/** Members of any other class that do only that. */
const MEMBER_ONLY_SHOWS = new RegExp(
    anyOf(`
        colou?r material texture render(?!Mode) debug blend stencil shader opacity alpha tint batch
        assembler vertex mipmap cull font cursor stats editor wasm release clearFlag clearDepth
        ^root$ ^globals$ ^_static$ ^(debug|log|warn|error|assert)ID$ LogTimes markAsWarning removeProperty
        postProcess aperture shutter ^iso$ fullScreen retina orientation accelerometer
    `),
    'i',
);

export const onlyShows = (owner: string, member = ''): boolean =>
    ONLY_SHOWS.test(owner) || MEMBER_ONLY_SHOWS.test(member);

/** `Texture2D.mipmaps`, without the file that the table puts before a private class's name. */
export function titleOf(owner: string, member = ''): string {
    const shown = owner.replace(/^.*__/, '');
    return member ? `${shown}.${member}` : shown;
}

const reported = new Set<string>();
let isQuiet = false;

export function reportOnce(owner: string, member = ''): void {
    const key = `${owner}.${member}`;
    if (isQuiet || reported.has(key)) return;
    reported.add(key);
    const report = onlyShows(owner, member) ? notShown : notSimulated;
    report(titleOf(owner, member));
}

/** For loading and copying, which set properties that the game may never use. */
export function withoutReports(work: () => void): void {
    const was = isQuiet;
    isQuiet = true;
    try {
        work();
    } finally {
        isQuiet = was;
    }
}
