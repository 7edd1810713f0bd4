import { _decorator, find, Node } from 'cc';
import { Case, frames, same } from './checks';

@_decorator.ccclass('Find')
export class Find extends Case {
    async run() {
        const child = new Node('Child');
        child.parent = this.node;
        same(find('Case/Child') === child, true);
        child.destroy();
        await frames(1);
        same(find('Case/Child'), null);
    }
}
