import { _decorator, instantiate, Layout, Node, ProgressBar, SafeArea, Size, Sprite } from 'cc';
import { Rect, SpriteFrame, UITransform, Widget } from 'cc';
import { box, canvas, listen, placeOf, sizeOf, taken } from './build';
import { Case, frames, near, same } from './checks';

const places = (node: Node): number[] => node.children.flatMap(placeOf);

@_decorator.ccclass('LayoutCase')
export class LayoutCase extends Case {
    root: Node;

    async run() {
        this.root = canvas();
        await this.rows();
        this.columns();
        this.grids();
        await this.widgets();
        await this.rectangles();
        this.bars();
    }

    container(type: number, sizes: number[][]): Layout {
        const node = box(this.root, 'Container', 200, 100);
        for (const [width, height] of sizes) box(node, 'Item', width, height, 7, 7);
        const layout = node.addComponent(Layout);
        layout.type = type;
        return layout;
    }

    async rows() {
        const row = this.container(Layout.Type.HORIZONTAL, [
            [20, 10],
            [40, 10],
        ]);
        row.paddingLeft = 5;
        row.spacingX = 10;
        same(places(row.node), [7, 7, 7, 7]);
        await frames(2);
        same(places(row.node), [-85, 7, -45, 7]);

        // Moving a child is no reason to lay out again, and hiding one is.
        row.node.children[1].setPosition(0, 0);
        await frames(1);
        same(placeOf(row.node.children[1]), [0, 0]);
        row.node.children[0].active = false;
        await frames(1);
        same(placeOf(row.node.children[1]), [-75, 0]);

        row.node.children[0].active = true;
        row.horizontalDirection = Layout.HorizontalDirection.RIGHT_TO_LEFT;
        row.alignHorizontal = true;
        row.resizeMode = Layout.ResizeMode.CONTAINER;
        row.updateLayout();
        same(sizeOf(row.node), [75, 100]);
        same(places(row.node), [27.5, 0, -12.5, 0]);

        row.node.children[0].setScale(-3, 1);
        row.affectedByScale = true;
        row.updateLayout();
        same(sizeOf(row.node), [115, 100]);
    }

    columns() {
        const column = this.container(Layout.Type.VERTICAL, [
            [10, 10],
            [10, 10],
        ]);
        column.padding = 10;
        column.spacingY = 20;
        column.resizeMode = Layout.ResizeMode.CHILDREN;
        column.updateLayout();
        same(sizeOf(column.node.children[0]), [10, 30]);
        same(places(column.node), [7, 25, 7, -25]);
    }

    grids() {
        const grid = this.container(Layout.Type.GRID, [
            [80, 30],
            [80, 20],
            [80, 20],
        ]);
        grid.spacingX = 10;
        grid.spacingY = 4;
        grid.updateLayout();
        same(places(grid.node), [-60, 35, 30, 40, -60, 6]);
        grid.resizeMode = Layout.ResizeMode.CONTAINER;
        grid.updateLayout();
        same(sizeOf(grid.node), [200, 54]);
        same(places(grid.node), [-60, 12, 30, 17, -60, -17]);

        grid.resizeMode = Layout.ResizeMode.CHILDREN;
        grid.cellSize = new Size(10, 10);
        grid.startAxis = Layout.AxisDirection.VERTICAL;
        grid.constraint = Layout.Constraint.FIXED_ROW;
        grid.constraintNum = 2;
        grid.updateLayout();
        same(places(grid.node), [-95, 22, -95, 8, -75, 22]);
    }

    async widgets() {
        const panel = box(this.root, 'Panel', 400, 200, 100, 0);
        const node = box(panel, 'Badge', 40, 20);
        const widget = node.addComponent(Widget);
        // A margin may be given before its side is switched on.
        widget.left = 10;
        widget.isAlignLeft = true;
        widget.isAlignTop = true;
        widget.updateAlignment();
        same(placeOf(node), [-170, 90]);

        listen(node, Node.EventType.SIZE_CHANGED);
        widget.isAlignRight = true;
        widget.isAbsoluteRight = false;
        widget.right = 0.25;
        await frames(1);
        same(
            [sizeOf(node), placeOf(node)],
            [
                [290, 20],
                [-45, 90],
            ],
        );
        same(taken(), ['Badge size-changed']);
        same([widget.editorRight, widget.alignFlags, widget.isStretchWidth], [25, 41, true]);

        const copy = instantiate(node).getComponent(Widget);
        same([copy.alignFlags, copy.right, copy.isAbsoluteRight], [41, 0.25, false]);

        widget.isAlignHorizontalCenter = true;
        widget.target = this.root;
        widget.updateAlignment();
        same([widget.isAlignLeft, sizeOf(node), placeOf(node)], [false, [40, 20], [-100, 350]]);

        same(taken(), ['Badge size-changed']);

        // Only one that always aligns follows its target.
        widget.target = null;
        await frames(1);
        panel.getComponent(UITransform).height = 100;
        await frames(1);
        same(placeOf(node), [0, 90]);
        widget.alignMode = Widget.AlignMode.ALWAYS;
        await frames(1);
        panel.getComponent(UITransform).height = 60;
        await frames(1);
        same(placeOf(node), [0, 20]);

        const safe = box(this.root, 'Safe', 10, 10);
        safe.addComponent(SafeArea);
        same(sizeOf(safe), [1280, 720]);
    }

    async rectangles() {
        const parent = box(this.root, 'Parent', 20, 20);
        const child = box(parent, 'Child', 10, 10, 50, 0);
        box(parent, 'Other', 0, 0, 500, 0);
        child.setScale(2, 1);
        const transform = child.getComponent(UITransform);
        same(transform.getBoundingBox(), new Rect(40, -5, 20, 10));
        same(parent.getComponent(UITransform).getBoundingBoxToWorld().width, 70);

        listen(child, Node.EventType.SIZE_CHANGED, Node.EventType.ANCHOR_CHANGED);
        transform.contentSize = new Size(10, 10);
        transform.setAnchorPoint(0.5, 0.5);
        same(taken(), []);
        transform.contentSize = new Size(12, 10);
        transform.anchorX = 0;
        same(taken(), ['Child size-changed', 'Child anchor-changed']);

        transform.priority = 1;
        await frames(1);
        same(child.getSiblingIndex(), 1);

        const frame = new SpriteFrame();
        frame.rect = new Rect(0, 0, 30, 40);
        frame.originalSize = new Size(32, 48);
        const sprite = parent.addComponent(Sprite);
        sprite.spriteFrame = frame;
        same(sizeOf(parent), [30, 40]);
        sprite.sizeMode = Sprite.SizeMode.RAW;
        same(sizeOf(parent), [32, 48]);
    }

    bars() {
        const progress = box(this.root, 'Progress', 200, 20).addComponent(ProgressBar);
        const bar = box(progress.node, 'Bar', 200, 20);
        progress.barSprite = bar.addComponent(Sprite);
        progress.progress = 0.25;
        same(
            [sizeOf(bar), placeOf(bar)],
            [
                [50, 20],
                [-100, 0],
            ],
        );
        progress.reverse = true;
        same([bar.getComponent(UITransform).anchorX, placeOf(bar)], [1, [100, 0]]);

        progress.barSprite.type = Sprite.Type.FILLED;
        progress.mode = ProgressBar.Mode.FILLED;
        progress.totalLength = 0.8;
        near(progress.barSprite.fillRange, -0.2);
    }
}
