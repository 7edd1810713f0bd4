import { _decorator, Button, EditBox, Input, input, Node, Slider, Sprite, Toggle } from 'cc';
import { ToggleContainer } from 'cc';
import { box, canvas, handler, listen, note, placeOf, taken, until } from './build';
import { Case, near, same } from './checks';

@_decorator.ccclass('ControlsCase')
export class ControlsCase extends Case {
    async run() {
        const root = canvas();
        await this.button(root);
        await this.toggles(root);
        await this.slider(root);
        await this.editBox(root);
    }

    async button(root: Node) {
        const button = box(root, 'Start', 100, 40, -400, 0).addComponent(Button);
        button.transition = Button.Transition.SCALE;
        button.clickEvents.push(handler('clicked'));
        listen(button.node, Button.EventType.CLICK);
        await until(19);
        near(button.node.scale.x, 1.2);
        same(taken(), []);
        await until(29);
        near(button.node.scale.x, 1);
        same(taken(), ['clicked', 'Start click']);

        // It is let go outside, and then pressed while it is switched off.
        await until(31);
        button.interactable = false;
        await until(32);
        same(taken(), []);
    }

    async toggles(root: Node) {
        const group = box(root, 'Group', 0, 0, 0, 200);
        const [first, second] = [0, 100].map((x) => {
            const toggle = box(group, 'Choice', 40, 40, x, 0).addComponent(Toggle);
            toggle.checkMark = box(toggle.node, 'Mark', 10, 10).addComponent(Sprite);
            return toggle;
        });
        const container = group.addComponent(ToggleContainer);
        same([container.toggleItems.length, first.isChecked, second.isChecked], [2, true, false]);
        container.checkEvents.push(handler('group'));
        first.checkEvents.push(handler('first'));
        second.checkEvents.push(handler('second'));
        await until(40);
        same(taken(), ['first', 'group', 'second']);
        same([first.checkMark.node.active, second.checkMark.node.active], [false, true]);
        await until(41);
        same([second.isChecked, taken()], [true, ['group', 'second']]);
        container.allowSwitchOff = true;
        await until(42);
        same([container.anyTogglesChecked(), taken()], [false, ['second']]);
    }

    async slider(root: Node) {
        const node = box(root, 'Volume', 200, 20, 0, -200);
        node.active = false;
        const slider = node.addComponent(Slider);
        slider.handle = box(node, 'Handle', 20, 20).addComponent(Sprite);
        slider.slideEvents.push(handler('slid'));
        node.active = true;
        near(placeOf(slider.handle.node), [-80, 0]);
        await until(51);
        near([slider.progress, ...placeOf(slider.handle.node)], [0.75, 50, 0]);
        // The handle is held 5 pixels off its middle.
        await until(54);
        near(slider.progress, 0.25);
        same(taken(), ['slid', 'slid']);
    }

    async editBox(root: Node) {
        const edit = box(root, 'Name', 200, 40, 400, 0).addComponent(EditBox);
        edit.inputMode = EditBox.InputMode.SINGLE_LINE;
        edit.maxLength = 3;
        edit.textChanged.push(handler('typed'));
        edit.editingReturn.push(handler('entered'));
        listen(edit.node, EditBox.EventType.EDITING_DID_BEGAN, EditBox.EventType.EDITING_DID_ENDED);
        input.on(Input.EventType.KEY_DOWN, () => note('key'));
        await until(61);
        same(taken(), ['Name editing-did-began', 'a typed', 'ab typed', 'abc typed']);
        same([edit.textLabel.string, edit.placeholderLabel.node.active], ['abc', false]);
        await until(64);
        same(taken(), ['ab typed', 'entered', 'Name editing-did-ended', 'key']);

        edit.inputFlag = EditBox.InputFlag.PASSWORD;
        same([edit.string, edit.textLabel.string], ['ab', '●●']);
        edit.focus();
        await until(70);
        same(
            [edit.isFocused(), taken()],
            [false, ['Name editing-did-began', 'Name editing-did-ended']],
        );
    }
}
