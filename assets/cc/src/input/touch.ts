// A finger on the screen. Its locations are in the window's pixels, and those called UI in the
// design resolution's.

import { type IVec2Like, Vec2 } from '../math/index';
import { totalTime } from '../platform/clock';
import { view } from '../ui/view';

/** With y counted down from the top. */
const inView = ({ x, y }: IVec2Like, out = new Vec2()): Vec2 =>
    out.set(x, view.getDesignResolutionSize().height - y);

export class Touch {
    _id: number;
    _point: Vec2;
    _prevPoint: Vec2;
    _startPoint: Vec2;
    lastModified = totalTime();

    constructor(x = 0, y = 0, id = 0) {
        this._id = id;
        this._point = new Vec2(x, y);
        this._prevPoint = new Vec2(x, y);
        this._startPoint = new Vec2(x, y);
    }

    getID(): number {
        return this._id;
    }
    getLocation(out = new Vec2()): Vec2 {
        return out.set(this._point.x, this._point.y);
    }
    getPreviousLocation(out = new Vec2()): Vec2 {
        return out.set(this._prevPoint.x, this._prevPoint.y);
    }
    getStartLocation(out = new Vec2()): Vec2 {
        return out.set(this._startPoint.x, this._startPoint.y);
    }
    getDelta(out = new Vec2()): Vec2 {
        return out.set(this._point.x - this._prevPoint.x, this._point.y - this._prevPoint.y);
    }
    getLocationX(): number {
        return this._point.x;
    }
    getLocationY(): number {
        return this._point.y;
    }

    getUILocation(out?: Vec2): Vec2 {
        return view._convertToUISpace(this.getLocation(out));
    }
    getUIPreviousLocation(out?: Vec2): Vec2 {
        return view._convertToUISpace(this.getPreviousLocation(out));
    }
    getUIStartLocation(out?: Vec2): Vec2 {
        return view._convertToUISpace(this.getStartLocation(out));
    }
    getUIDelta(out = new Vec2()): Vec2 {
        const { x, y } = this.getDelta();
        return out.set(x / view.getScaleX(), y / view.getScaleY());
    }
    getUILocationX(): number {
        return this.getUILocation().x;
    }
    getUILocationY(): number {
        return this.getUILocation().y;
    }

    getLocationInView(out?: Vec2): Vec2 {
        return inView(this._point, out);
    }
    getPreviousLocationInView(out?: Vec2): Vec2 {
        return inView(this._prevPoint, out);
    }
    getStartLocationInView(out?: Vec2): Vec2 {
        return inView(this._startPoint, out);
    }

    setTouchInfo(id = 0, x = 0, y = 0): void {
        this._id = id;
        this.setPrevPoint(this._point);
        this.setPoint(x, y);
    }
    setPoint(x: number | IVec2Like, y?: number): void {
        this._point = new Vec2(x, y);
        this.lastModified = totalTime();
    }
    setPrevPoint(x: number | IVec2Like, y?: number): void {
        this._prevPoint = new Vec2(x, y);
    }

    clone(): Touch {
        const copy = new Touch(this._startPoint.x, this._startPoint.y, this._id);
        copy.setPoint(this._point);
        copy.setPrevPoint(this._prevPoint);
        return copy;
    }
}

/** The fingers that are down. The mouse is the only one. */
export const touches: Touch[] = [];
