import { _decorator, Component, director } from 'cc';

export const choices: { ball?: { speed: number } } = {};

@_decorator.ccclass('Menu')
export class Menu extends Component {
    start() {
        this.node.on('click', () => {
            choices.ball = { speed: 3 };
            director.loadScene('Level');
        });
    }
}
