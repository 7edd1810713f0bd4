// All that our TypeScript can ask of the Rust side. The game's scripts never see it.

import type { Site } from './core/guard';

/** A node or a component of the simulation. The scene itself is `SCENE_ID`. */
export type Id = number;
export const SCENE_ID = 0;

export type Level = 'log' | 'warn' | 'error';
export type Remark =
    | 'not-simulated'
    | 'not-shown'
    | 'input-missed'
    | 'bone-not-moved'
    | 'contact-field-missing'
    | 'empty-manifold'
    | 'clip-sets-collider'
    | 'mask-for-mode'
    | 'request-fails'
    | 'request-failed'
    | 'kept-contact'
    | 'kept-manifold'
    | 'collider-and-system'
    | 'closures-pile-up'
    | 'missing-off';

/** `native/nodes.rs` knows these numbers too. */
export const POSITION = 0;
export const ROTATION = 1;
export const EULER = 2;
export const SCALE = 3;
export const WORLD_POSITION = 4;
export const WORLD_ROTATION = 5;
export const WORLD_SCALE = 6;
export const WORLD_MATRIX = 7;
export type TransformPart = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7;

/** A property as a file has it. */
export type Saved =
    | null
    | boolean
    | number
    | string
    | Saved[]
    | { node: Id | null }
    | { component: Id | null }
    | { asset: string }
    | { type: string; fields: SavedFields };
export type SavedFields = Record<string, Saved>;

export interface ComponentRecord {
    id: Id;
    /** An engine class, or else `file` names a script. */
    type?: string;
    file?: string;
    fields: SavedFields;
}

/** Parents come before their children. */
export interface NodeRecord {
    id: Id;
    parent: Id | null;
    name: string;
    components: ComponentRecord[];
}

export interface FrameRecord {
    uuid: string;
    name: string;
    rect: [number, number, number, number];
    originalSize: [number, number];
    offset: [number, number];
    rotated: boolean;
    /** Left, right, top and bottom. */
    borders: number[];
    /** The file that has its pixels. */
    image: string | null;
}

export interface Settings {
    scene: string;
    /** Creator's, such as 3.8.3. */
    version: string | null;
    screen: [number, number];
    builtin: boolean;
    groups: Record<string, number>;
    /** The masks of the project's own layers. */
    layers: Record<string, number>;
}

/** What it takes to tell what a script's field holds, without running any of the game's code. */
export interface ObjectMarks {
    id: symbol;
    fate: symbol;
    parts: symbol;
    sizeOfMap: unknown;
    sizeOfSet: unknown;
}

export interface Native {
    resolve(importer: string, specifier: string): string | undefined;
    /** Undefined if the file has an error, which is then reported. */
    compile(name: string): ((module: object) => Generator<void, void>) | undefined;
    resolveRequired(importer: string, specifier: string): string | undefined;
    /** What the user can do about an import that leads nowhere, if the project shows it. */
    whyAbsent(specifier: string): string | undefined;
    /** Those that are modules. */
    scripts(): string[];
    /** The plugin scripts, in the order in which they run. */
    plugins(): string[];
    runPlugin(file: string): void;
    /** Runs the top level of a script, even one that is switched off. */
    load(file: string, body: () => void): void;
    /** Hands over the functions that the Rust side calls. */
    connect(engine: object): void;
    markObjects(marks: ObjectMarks): void;

    guard(site: Site, work: () => unknown): boolean;
    /** Like `guard`, for a method that is called in every frame. */
    guardMethod(site: Site, method: (dt: number) => unknown, object: object, dt: number): boolean;
    /** Like `guard`, and records that this handler heard the contact. */
    handle(site: Site, name: string, work: () => unknown): boolean;
    isStopped(site: Site): boolean;
    siteAt(file: string, line: number, column: number): Site;
    callerSite(): Site;
    log(level: Level, text: string): void;
    /** Site 0 is the line that is running. */
    observe(remark: Remark, subject: string, site: Site): void;

    /** The file that has this uuid. */
    assetFile(uuid: string): string | undefined;
    uuidOf(file: string): string | undefined;
    filesUnder(folder: string): string[];
    readText(file: string): string;
    readBytes(file: string): Uint8Array;
    /** The parsed `.meta` of a file or a folder. */
    readMeta(file: string): unknown;
    /** Width and height. */
    imageSize(file: string): number[] | undefined;
    /** In seconds. */
    soundDuration(file: string): number | undefined;
    spriteFrames(file: string): FrameRecord[];

    settings(): Settings;
    /** Whether the project has a template for the web page around the game. */
    hasOwnPage(): boolean;
    createNode(name: string): Id;
    /** Gives the root, after `created` has been called. */
    instantiate(prefabFile: string): Id;
    sceneFile(name: string): string | undefined;
    /** By its name, its uuid or its file. */
    loadScene(name: string, kept: Id[]): void;
    rename(node: Id, name: string): void;
    setParent(node: Id, parent: Id | null): void;
    setSiblingIndex(node: Id, index: number): void;
    isActive(node: Id, inHierarchy: boolean): boolean;
    setActive(node: Id, active: boolean): void;
    destroyNode(node: Id): void;
    /** Holds the part that was last read or set: a matrix, a rotation, or a vector and a zero. */
    readonly readout: Float64Array;
    readTransform(node: Id, part: TransformPart): void;
    setTransform(node: Id, part: TransformPart, x: number, y: number, z: number, w: number): void;

    /** `added` is called with the id before any of the life cycle. */
    addComponent(node: Id, type: string, file?: string): void;
    /** This object stands for the component from now on. The window shows its fields. */
    adopted(component: Id, object: object): void;
    isEnabled(component: Id): boolean;
    setEnabled(component: Id, enabled: boolean): void;
    destroyComponent(component: Id): void;
    /**
     * A property of a component that the simulation keeps, by Creator's name and in its units.
     * Flags are 0 or 1.
     */
    field(component: Id, name: string): number[];
    setField(component: Id, name: string, values: number[]): void;
    /**
     * What a Sprite or a Label now shows, for the window to draw: text, a frame's uuid, or a
     * rectangle of an image file.
     */
    show(component: Id, isText: boolean, content: string, rectangle: number[]): void;
    /** Other numbers that the window draws a component by. */
    showNumbers(component: Id, numbers: Record<string, number>): void;
    /** What a script has given a Camera, for the window to follow. */
    setOrthoHeight(camera: Id, height: number): void;
    /** A method of such a component. */
    call(component: Id, name: string, values: number[]): number[];

    world(name: string): number[];
    setWorld(name: string, values: number[]): void;
    /** Collider, fixture index, point, normal and fraction for each hit. */
    raycast(from: number[], to: number[], mode: number, mask: number): number[][];
    testPoint(x: number, y: number): Id[];
    testAABB(x: number, y: number, width: number, height: number): Id[];
    contact(key: number, name: string): number[] | undefined;
    setContact(key: number, name: string, value: number): void;
}

export const { native } = globalThis as unknown as { native: Native };
