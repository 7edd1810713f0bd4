// The parts of Creator that the probe touches, as both 3.x and 2.4 have them.

export interface Point {
    x: number;
    y: number;
}

export interface Node {
    name: string;
    parent: Node | null;
    children: readonly Node[];
    _components: readonly Component[];
    active: boolean;
    activeInHierarchy: boolean;
    isValid: boolean;
    uuid: string;
}

export interface Component {
    node: Node;
    enabled: boolean;
    enabledInHierarchy: boolean;
    isValid: boolean;
    __classname__?: string;
    __cid__?: string;
}

export interface Body extends Component {
    type: number;
    enabledContactListener: boolean;
    bullet: boolean;
    awakeOnLoad: boolean;
    allowSleep: boolean;
    fixedRotation: boolean;
    gravityScale: number;
    linearDamping: number;
    angularDamping: number;
}

export interface Collider extends Component {
    body: Body | null;
    tag: number;
    sensor: boolean;
    density: number;
    friction: number;
    restitution: number;
    offset?: Point;
    size?: { width: number; height: number };
    radius?: number;
    points?: Point[];
}

export interface Joint extends Component {
    connectedBody: Body | null;
    anchor: Point;
    connectedAnchor: Point;
    collideConnected: boolean;
}

/** The object that a contact handler is given. */
export interface Contact {
    disabled: boolean;
    disabledOnce: boolean;
}

export interface RayResult {
    collider: Collider;
    fixtureIndex: number;
    point: Point;
    normal: Point;
    fraction: number;
}

export type AnyFunction = (this: unknown, ...args: unknown[]) => unknown;

export interface Class<Instance, Arguments extends unknown[] = never[]> {
    new (...args: Arguments): Instance;
    prototype: Instance;
}

/** What the `cc` of either version has. */
export interface SharedNames {
    Node: Class<Node>;
    Scene: Class<Node>;
    Component: Class<Component>;
    Prefab?: Class<object>;
    Vec2: Class<Point, [x: number, y: number]>;
    Rect: Class<object, [x: number, y: number, width: number, height: number]>;
    isValid(value: unknown, isStrict?: boolean): boolean;
    view: { getVisibleSize(): { width: number; height: number } };
    game: {
        canvas: HTMLCanvasElement | null;
        pause(): void;
        resume(): void;
        step(): void;
    };
    director: {
        on(event: string, listener: (scene: Node) => void): void;
        getScene(): Node | null;
        isPaused(): boolean;
    };
}

export const PIXELS_PER_METRE = 32;
export const GROUPS = 32;

export function pair(point: Point): [number, number] {
    return [point.x, point.y];
}
