import { _decorator, BlockInputEvents, EventMouse, EventTouch, Input, input, Layers } from 'cc';
import { Mask, systemEvent, Touch } from 'cc';
import { box, canvas, flatCamera, listen, note, taken, until } from './build';
import { Case, same } from './checks';

const { KEY_DOWN, KEY_PRESSING, KEY_UP, TOUCH_START, TOUCH_MOVE, TOUCH_END, TOUCH_CANCEL } =
    Input.EventType;
const { MOUSE_DOWN, MOUSE_WHEEL } = Input.EventType;

@_decorator.ccclass('InputCase')
export class InputCase extends Case {
    async run() {
        const root = canvas();
        for (const type of [KEY_DOWN, KEY_PRESSING, KEY_UP])
            input.on(type, (event) => note(`${type} ${event.keyCode} ${event.isPressed}`));
        systemEvent.on(KEY_DOWN, () => note('old'));
        await until(4);
        same(taken(), ['old', 'keydown 32 true', 'old', 'key-pressing 32 true', 'keyup 32 false']);

        const onTouch = (event: EventTouch) =>
            note(
                `${event.type} ${event.getLocationX()} ${event.getDeltaX()} ` +
                    `${event.getStartLocation().x} ${input.getTouchCount()}`,
            );
        for (const type of [TOUCH_START, TOUCH_MOVE, TOUCH_END]) input.on(type, onTouch);
        input.once(MOUSE_DOWN, (event: EventMouse) => note(`button ${event.getButton()}`));
        input.once(MOUSE_WHEEL, (event: EventMouse) => note(`wheel ${event.getScrollY()}`));
        systemEvent.once(TOUCH_END, (touch, event) =>
            note(`${touch instanceof Touch} ${event.touch === touch}`),
        );
        await until(13);
        same(taken(), [
            'touch-start 160 0 160 1',
            'button 0',
            'touch-move 320 160 160 1',
            'true true',
            'touch-end 320 0 160 0',
            'wheel 500',
        ]);
        for (const type of [TOUCH_START, TOUCH_MOVE, TOUCH_END]) input.off(type, onTouch);
        input.on(TOUCH_START, () => note('input'));

        // The later sibling is on top, swallows the touch, and hears it end outside as a cancel.
        const under = box(root, 'Under', 100, 100);
        const over = box(root, 'Over', 100, 100);
        for (const node of [under, over]) listen(node, TOUCH_START, TOUCH_END, TOUCH_CANCEL);
        await until(21);
        same(taken(), ['Over touch-start', 'Over touch-cancel']);

        over.once(TOUCH_START, (event: EventTouch) => (event.preventSwallow = true));
        await until(30);
        same(taken(), ['Over touch-start', 'Under touch-start', 'Over touch-end']);

        // A camera that draws later comes before the order of the tree.
        under.layer = Layers.Enum.DEFAULT;
        const late = flatCamera(root, Layers.Enum.DEFAULT);
        late.priority = 5;
        await until(40);
        same(taken(), ['Under touch-start', 'Under touch-end']);

        // Nothing reaches a node that no camera shows, or that a Mask hides.
        late.enabled = false;
        const mask = box(root, 'Mask', 20, 20, 40, 0).addComponent(Mask);
        over.setParent(mask.node, true);
        await until(50);
        same(taken(), ['input']);
        mask.inverted = true;
        await until(60);
        same(taken(), ['Over touch-start', 'Over touch-end']);

        listen(root, TOUCH_START);
        box(root, 'Cover', 500, 500).addComponent(BlockInputEvents);
        await until(70);
        same(taken(), []);

        listen(box(root, 'Hover', 40, 40, 400, 0), 'mouse-enter', 'mouse-move', 'mouse-leave');
        await until(82);
        same(taken(), ['Hover mouse-enter', 'Hover mouse-move', 'Hover mouse-leave']);
    }
}
