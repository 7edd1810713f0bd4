// EditBox. A browser lays a text field of its own over it; here its label shows what is typed.

import type { SpriteFrame } from '../assets/asset';
import { traitsOf } from '../core/classes';
import { KeyCode } from '../input/keys';
import { EventHandler } from '../scene/component';
import { type Event, NodeEventType } from '../scene/event';
import { Node } from '../scene/node';
import { counted, Inert, runsAfterScripts, show, watch } from './inert';
import { Label } from './text';
import { boxOf, transformOf, UITransform } from './transform';

const InputMode = counted('ANY EMAIL_ADDR NUMERIC PHONE_NUMBER URL DECIMAL SINGLE_LINE');
const InputFlag = counted(
    'PASSWORD SENSITIVE INITIAL_CAPS_WORD INITIAL_CAPS_SENTENCE INITIAL_CAPS_ALL_CHARACTERS DEFAULT',
);
const EventType = {
    EDITING_DID_BEGAN: 'editing-did-began',
    EDITING_DID_ENDED: 'editing-did-ended',
    TEXT_CHANGED: 'text-changed',
    EDITING_RETURN: 'editing-return',
};

const LEFT_PADDING = 2;

const enabled = new Set<EditBox>();
let focused: EditBox | undefined;

/** The one that has the keyboard. The game hears no key meanwhile. */
export const focusedEditBox = (): EditBox | undefined => focused;

export class EditBox extends Inert {
    static readonly EventType = EventType;
    static readonly InputMode = InputMode;
    static readonly InputFlag = InputFlag;
    static readonly KeyboardReturnType = counted('DEFAULT DONE SEND SEARCH GO NEXT');

    declare textLabel: Label | null;
    declare placeholderLabel: Label | null;
    declare inputFlag: number;
    _textLabel: Label | null = null;
    _placeholderLabel: Label | null = null;
    _inputFlag = InputFlag.DEFAULT;
    _string = '';
    inputMode = InputMode.ANY;
    returnType = EditBox.KeyboardReturnType.DEFAULT;
    maxLength = 20;
    tabIndex = 0;
    backgroundImage: SpriteFrame | null = null;
    editingDidBegan: EventHandler[] = [];
    textChanged: EventHandler[] = [];
    editingDidEnded: EventHandler[] = [];
    editingReturn: EventHandler[] = [];

    get string(): string {
        return this._string;
    }
    set string(text: string) {
        this._string = cut(this, String(text));
        this._updateLabels();
    }
    get placeholder(): string {
        return this._placeholderLabel?.string ?? '';
    }
    set placeholder(text: string) {
        if (this._placeholderLabel) this._placeholderLabel.string = text;
    }

    isFocused(): boolean {
        return focused === this;
    }
    focus(): void {
        moveFocus(this);
    }
    setFocus(): void {
        moveFocus(this);
    }
    blur(): void {
        if (this.isFocused()) moveFocus(undefined);
    }

    _updateLabels(): void {
        const text = this._string;
        if (this._textLabel?.isValid) {
            const isSecret = this._inputFlag === InputFlag.PASSWORD;
            this._textLabel.string = isSecret ? '●'.repeat(text.length) : styled(this, text);
            this._textLabel.node.active = text !== '' || this.isFocused();
            // Only the window gets the caret.
            show(this._textLabel, true, this._textLabel.string + (this.isFocused() ? '|' : ''));
        }
        if (this._placeholderLabel?.isValid)
            this._placeholderLabel.node.active = text === '' && !this.isFocused();
    }

    protected __preload(): void {
        this._placeholderLabel ??= this.#labelNamed('PLACEHOLDER_LABEL');
        this._textLabel ??= this.#labelNamed('TEXT_LABEL');
        this.#fitLabels();
        this._updateLabels();
    }

    protected override onEnable(): void {
        enabled.add(this);
        for (const type of [NodeEventType.TOUCH_START, NodeEventType.TOUCH_END])
            this.node.on(type, this.#onTouch, this);
        this.node.on(NodeEventType.SIZE_CHANGED, this.#fitLabels, this);
    }

    protected override onDisable(): void {
        enabled.delete(this);
        this.node.targetOff(this);
        this.blur();
    }

    #onTouch(event: Event): void {
        event.propagationStopped = true;
        if (event.type === NodeEventType.TOUCH_END) this.focus();
    }

    #labelNamed(name: string): Label {
        const node = this.node.getChildByName(name) ?? new Node(name);
        node.layer = this.node.layer;
        const label = node.getComponent(Label) ?? node.addComponent(Label);
        node.parent = this.node;
        return label;
    }

    #fitLabels(): void {
        const box = boxOf(transformOf(this.node));
        for (const label of [this._textLabel, this._placeholderLabel]) {
            if (!label?.isValid) continue;
            transformOf(label.node).setContentSize(box.width - LEFT_PADDING, box.height);
            label.node.setPosition(box.x + LEFT_PADDING, box.y + box.height);
        }
    }
}

watch(EditBox, ['textLabel', 'placeholderLabel', 'inputFlag'], (box) => box._updateLabels());
traitsOf(EditBox).requires = [UITransform];
runsAfterScripts(EditBox);

const cut = ({ maxLength }: EditBox, text: string): string =>
    maxLength < 0 ? text : text.slice(0, maxLength);

function styled({ inputFlag }: EditBox, text: string): string {
    const capital = (letters: string): string => letters.toUpperCase();
    if (inputFlag === InputFlag.INITIAL_CAPS_ALL_CHARACTERS) return capital(text);
    if (inputFlag === InputFlag.INITIAL_CAPS_WORD) return text.replace(/(?<!\S)\S/g, capital);
    if (inputFlag === InputFlag.INITIAL_CAPS_SENTENCE) return text.replace(/^./, capital);
    return text;
}

function tell(box: EditBox, handlers: EventHandler[], event: string): void {
    EventHandler.emitEvents(handlers, box);
    box.node.emit(event, box);
}

function moveFocus(to: EditBox | undefined): void {
    const from = focused;
    if (from === to) return;
    if (from) {
        focused = undefined;
        from._updateLabels();
        tell(from, from.editingDidEnded, EventType.EDITING_DID_ENDED);
    }
    if (to) {
        focused = to;
        to._updateLabels();
        tell(to, to.editingDidBegan, EventType.EDITING_DID_BEGAN);
    }
}

function edit(box: EditBox, wanted: string): void {
    const text = styled(box, cut(box, wanted));
    if (text === box.string) return;
    box.string = text;
    EventHandler.emitEvents(box.textChanged, text, box);
    box.node.emit(EventType.TEXT_CHANGED, box);
}

/** One character at a time, at the end. A browser's field for numbers refuses other characters. */
export function typeText(text: string): void {
    for (const character of text) {
        if (!focused) return;
        if (focused.inputMode === InputMode.NUMERIC && !/[\d.eE+-]/.test(character)) continue;
        if (character === '\n' && focused.inputMode !== InputMode.ANY) continue;
        edit(focused, focused.string + character);
    }
}

/** Keys that type a character do nothing here, as the character comes by itself. */
export function pressKey(box: EditBox, key: number): void {
    if (key === KeyCode.BACKSPACE) {
        edit(box, Array.from(box.string).slice(0, -1).join(''));
    } else if (key === KeyCode.ENTER || key === KeyCode.NUM_ENTER) {
        tell(box, box.editingReturn, EventType.EDITING_RETURN);
        if (box.inputMode === InputMode.ANY) typeText('\n');
        else box.blur();
    } else if (key === KeyCode.TAB) {
        const order = [...enabled].sort((a, b) => a.tabIndex - b.tabIndex);
        const next = order[order.indexOf(box) + 1];
        moveFocus(next?.tabIndex >= 0 ? next : undefined);
    }
}
