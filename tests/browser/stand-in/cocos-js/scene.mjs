// Flat scenes: every node is a child of the scene, and is switched on as it is added.

export class Vec2 {
    constructor(x = 0, y = 0) {
        Object.assign(this, { x, y });
    }
}

export class Size {
    constructor(width, height) {
        Object.assign(this, { width, height });
    }
}

export class Rect {
    constructor(x, y, width, height) {
        Object.assign(this, { x, y, width, height });
    }
}

export class Component {
    node = null;
    enabled = true;
    isValid = true;

    get enabledInHierarchy() {
        return this.node.activeInHierarchy;
    }
}

export class Node {
    parent = null;
    children = [];
    _components = [];
    activeInHierarchy = false;
    isValid = true;
    layer = 1;
    position = { x: 0, y: 0, z: 0 };
    rotation = { x: 0, y: 0, z: 0, w: 1 };
    scale = { x: 1, y: 1, z: 1 };
    isOn = true;

    constructor(name) {
        this.name = name;
    }

    get active() {
        return this.isOn;
    }

    set active(on) {
        this.isOn = on;
        if (this.activeInHierarchy === on) return;
        this.activeInHierarchy = on;
        for (const component of this._components) component[on ? 'onEnable' : 'onDisable']?.();
    }

    setPosition(x, y) {
        Object.assign(this.position, { x, y });
    }

    addComponent(Class) {
        const component = Object.assign(new Class(), { node: this });
        this._components.push(component);
        return component;
    }

    addChild(child) {
        child.parent = this;
        this.children.push(child);
        child.active = child.isOn;
    }

    destroy() {
        this.active = false;
        for (const part of [this, ...this._components]) part.isValid = false;
    }
}

export class Scene extends Node {
    uuid = '';
    /** One camera, which sees 640 by 480 round the origin. */
    renderScene = {
        cameras: [
            {
                enabled: true,
                visibility: 1,
                viewport: { x: 0, y: 0, width: 1, height: 1 },
                matViewProj: {
                    m00: 1 / 320,
                    m01: 0,
                    m03: 0,
                    m04: 0,
                    m05: 1 / 240,
                    m07: 0,
                    m12: 0,
                    m13: 0,
                    m15: 1,
                },
            },
        ],
    };
}
