// Subscriptions, kept in the shape that the probe looks for.

export function withEvents(Base) {
    return class extends Base {
        _callbackTable = {};

        on(event, callback, target) {
            const list = (this._callbackTable[event] ??= { callbackInfos: [] });
            const check = () => target?.isValid !== false;
            list.callbackInfos.push({ callback, target, check });
        }

        off(event, callback) {
            const infos = this._callbackTable[event]?.callbackInfos ?? [];
            const index = infos.findIndex((info) => info?.callback === callback);
            if (index >= 0) infos[index] = null;
        }

        emit(event, ...args) {
            for (const info of this._callbackTable[event]?.callbackInfos ?? []) {
                if (info?.check()) info.callback.apply(info.target, args);
            }
        }
    };
}
