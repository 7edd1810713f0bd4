// Toggle, and the container that lets only one of its children be checked.

import { EventHandler } from '../scene/component';
import { NodeEventType } from '../scene/event';
import { Button } from './button';
import { Inert, runsAfterScripts } from './inert';
import type { Sprite } from './renderers';

export class Toggle extends Button {
    static override readonly EventType = { CLICK: 'click', TOGGLE: 'toggle' };

    _isChecked = true;
    checkMark: Sprite | null = null;
    checkEvents: EventHandler[] = [];

    get isChecked(): boolean {
        return this._isChecked;
    }
    set isChecked(value: boolean) {
        this.#set(value, true);
    }
    get _toggleContainer(): ToggleContainer | null {
        return this.node.parent?.getComponent(ToggleContainer) ?? null;
    }

    setIsCheckedWithoutNotify(value: boolean): void {
        this.#set(value, false);
    }

    playEffect(): void {
        if (this.checkMark) this.checkMark.node.active = this._isChecked;
    }

    protected override onEnable(): void {
        super.onEnable();
        this.playEffect();
        this.node.on(Toggle.EventType.CLICK, this._internalToggle, this);
    }

    protected _internalToggle(): void {
        this.isChecked = !this.isChecked;
    }

    #set(value: boolean, notifies: boolean): void {
        if (Boolean(value) === this._isChecked) return;
        this._isChecked = Boolean(value);
        const group = this._toggleContainer;
        if (group?.enabled && this.enabled) {
            // The last one that is checked stays so, and its handlers still hear of it.
            if (!group.allowSwitchOff && !group.anyTogglesChecked()) this._isChecked = true;
            if (this._isChecked) group.notifyToggleCheck(this, notifies);
        }
        this.playEffect();
        if (!notifies) return;
        this.node.emit(Toggle.EventType.TOGGLE, this);
        EventHandler.emitEvents(this.checkEvents, this);
    }
}

export class ToggleContainer extends Inert {
    allowSwitchOff = false;
    checkEvents: EventHandler[] = [];

    get toggleItems(): Toggle[] {
        const toggles = this.node.children.flatMap((child) => child.getComponent(Toggle) ?? []);
        return toggles.filter((toggle) => toggle.enabled);
    }

    activeToggles(): Toggle[] {
        return this.toggleItems.filter((toggle) => toggle.isChecked);
    }
    anyTogglesChecked(): boolean {
        return this.activeToggles().length > 0;
    }

    /** The container's own handlers are called even when the others are not to be told. */
    notifyToggleCheck(checked: Toggle, notifiesOthers = true): void {
        if (!this.enabledInHierarchy) return;
        for (const other of this.toggleItems) {
            if (other === checked) continue;
            if (notifiesOthers) other.isChecked = false;
            else other.setIsCheckedWithoutNotify(false);
        }
        EventHandler.emitEvents(this.checkEvents, checked);
    }

    ensureValidState(): void {
        const [first] = this.toggleItems;
        if (first && !this.allowSwitchOff && !this.anyTogglesChecked()) {
            first.isChecked = true;
            this.notifyToggleCheck(first);
        }
        for (const extra of this.activeToggles().slice(1)) extra.isChecked = false;
    }

    protected override onEnable(): void {
        this.ensureValidState();
        this.node.on(NodeEventType.CHILD_ADDED, this.ensureValidState, this);
        this.node.on(NodeEventType.CHILD_REMOVED, this.ensureValidState, this);
    }

    protected override onDisable(): void {
        this.node.targetOff(this);
    }
}

runsAfterScripts(ToggleContainer);
