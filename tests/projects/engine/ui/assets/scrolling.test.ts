import { _decorator, Button, Layout, Node, PageView, ScrollBar, ScrollView, Sprite, v2 } from 'cc';
import { UITransform } from 'cc';
import { box, canvas, handler, listen, placeOf, sizeOf, taken, until } from './build';
import { Case, frames, near, same } from './checks';

/** A view of 200 x 200, with the content's top left corner at its own. */
function scroller<T extends ScrollView>(node: Node, type: new () => T, size: number[]): T {
    node.active = false;
    const content = box(box(node, 'View', 200, 200), 'Content', size[0], size[1], -100, 100);
    content.getComponent(UITransform).setAnchorPoint(0, 1);
    return Object.assign(node.addComponent(type), { content });
}

@_decorator.ccclass('ScrollingCase')
export class ScrollingCase extends Case {
    async run() {
        const root = canvas();
        const list = scroller(box(root, 'List', 200, 200), ScrollView, [200, 1000]);
        list.horizontal = false;
        list.inertia = false;
        list.bounceDuration = 0.25;
        list.node.active = true;
        const bar = box(list.node, 'Bar', 10, 200, 95, 0).addComponent(ScrollBar);
        bar.direction = ScrollBar.Direction.VERTICAL;
        bar.handle = box(bar.node, 'Handle', 10, 10).addComponent(Sprite);
        list.verticalScrollBar = bar;

        same(list.getMaxScrollOffset(), v2(0, 800));
        list.scrollToBottom();
        same(placeOf(list.content), [-100, 900]);
        near([...sizeOf(bar.handle.node), ...placeOf(bar.handle.node)], [10, 40, -5, -100]);
        list.scrollToOffset(v2(0, 200));
        near(list.getScrollOffset().y, 200);
        await until(2);
        list.scrollTo(v2(0, 1), 0.1);
        await frames(3);
        near(list.getScrollOffset().y, 100, 1e-3);
        await until(9);
        same([list.isAutoScrolling(), list.getScrollOffset().y], [false, 0]);

        // A tap presses an item, and a drag that begins on it does not.
        listen(box(list.content, 'Item', 200, 200, 100, -100).addComponent(Button).node, 'click');
        listen(list.node, 'scroll-began', 'scroll-ended', 'scroll-to-top', 'bounce-top');
        await until(10);
        same(taken(), ['Item click']);
        await until(13);
        near(list.getScrollOffset().y, 60);
        same(taken(), ['List scroll-began', 'List scroll-ended']);

        await until(30);
        near(list.getScrollOffset().y, 10);
        same(taken(), ['List scroll-began', 'List scroll-ended']);

        // It is pulled past the top, and springs back.
        await until(41);
        near(list.getScrollOffset().y, -50);
        await until(110);
        near(list.getScrollOffset().y, 0, 0.01);
        same(
            taken(),
            ['scroll-began', 'scroll-to-top', 'bounce-top', 'scroll-ended'].map(
                (event) => `List ${event}`,
            ),
        );

        // 10 pixels in two frames, halved by the brake, are 150 a second. It coasts for 0.7 seconds,
        // and gets a quarter of the 800 that can be scrolled, less drag.
        list.inertia = true;
        await until(259);
        near(list.getScrollOffset().y, 10 + 105 + 200 / 1.01632, 0.1);
        same(taken(), ['List scroll-began', 'List scroll-ended']);

        await this.pages(root);
    }

    async pages(root: Node) {
        const book = scroller(box(root, 'Book', 200, 200, 400, 0), PageView, [200, 200]);
        const layout = book.content.addComponent(Layout);
        layout.type = Layout.Type.HORIZONTAL;
        layout.resizeMode = Layout.ResizeMode.CONTAINER;
        book.node.active = true;
        for (const name of ['One', 'Two', 'Three'])
            book.addPage(box(root, name, 200, 200, 0, -100));
        book.pageEvents.push(handler('turned'));
        await until(285);
        same([book.getCurrentPageIndex(), taken()], [1, ['page-turning turned']]);
        near(book.getScrollOffset().x, -200, 0.01);
        book.scrollToPage(2, 0);
        near(book.getScrollOffset().x, -400, 0.01);
    }
}
