// What all assets have.

import { Eventify } from '../core/events';
import { harmless, notShown } from '../core/missing';
import { CCObject } from '../core/object';
import { native } from '../native';

export class Asset extends Eventify(CCObject) {
    uuid = '';
    /** Relative to the project. Empty for an asset that a script has made. */
    file = '';
    refCount = 0;
    loaded = true;
    isDefault = false;
    #content: unknown;

    /** A file of a kind that Creator doesn't know, such as a level editor's, is loaded as text. */
    get _nativeAsset(): unknown {
        if (this.#content !== undefined || !this.file) return this.#content ?? null;
        if (this.constructor !== Asset) {
            notShown('Asset.nativeAsset');
            return harmless('Asset.nativeAsset');
        }
        const isBinary = /\.(binary|pvr|pkm|astc)$/.test(this.file);
        this.#content = isBinary ? native.readBytes(this.file).buffer : native.readText(this.file);
        return this.#content;
    }
    set _nativeAsset(content: unknown) {
        this.#content = content;
    }
    get nativeAsset(): unknown {
        return this._nativeAsset;
    }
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
