// What all assets have.

import { Eventify } from '../core/events';
import { CCObject } from '../core/object';

export class Asset extends Eventify(CCObject) {
    uuid = '';
    /** Relative to the project. Empty for an asset that a script has made. */
    file = '';
    refCount = 0;
    loaded = true;
    isDefault = false;

    get _uuid(): string {
        return this.uuid;
    }
    set _uuid(uuid: string) {
        this.uuid = uuid;
    }
    get nativeUrl(): string {
        return this.file;
    }
    addRef(): this {
        this.refCount++;
        return this;
    }
    decRef(): this {
        if (this.refCount > 0) this.refCount--;
        return this;
    }
    validate(): boolean {
        return true;
    }
    override toString(): string {
        return this.nativeUrl;
    }
}
