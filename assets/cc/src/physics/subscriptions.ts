// Watches how scripts subscribe to contacts, for the mistakes that only a run shows.

import { type EventType, type Listener, type Listeners, listeners } from '../core/events';
import { type Callback, callerSite, type Site, siteOf } from '../core/guard';
import { native } from '../native';
import { Component } from '../scene/component';

const sites = new WeakMap<Callback, Site>();
const remarked = new WeakSet<Listener>();

export function noteSubscription(
    source: { [listeners]: Listeners },
    type: EventType,
    callback: Callback,
    target: unknown,
): void {
    if (typeof callback !== 'function' || source[listeners].has(type, callback, target)) return;
    const site = callerSite();
    sites.set(callback, site);
    if (!(source instanceof Component)) return;
    const isTwin = (other: Listener): boolean =>
        other.target === target &&
        sites.get(other.callback) === site &&
        siteOf(other.callback) === siteOf(callback);
    if (source[listeners].of(type).some(isTwin))
        native.observe('closures-pile-up', String(type), site);
}

export function noteCall(listener: Listener, type: string, alsoOn: Listeners | undefined): void {
    if (remarked.has(listener)) return;
    const { callback, target } = listener;
    const isLeftOn = target instanceof Component && !target.enabled;
    if (!isLeftOn && !alsoOn?.has(type, callback, target)) return;
    remarked.add(listener);
    native.observe(
        isLeftOn ? 'missing-off' : 'collider-and-system',
        type,
        sites.get(callback) ?? siteOf(callback),
    );
}
