import { _decorator, Component, UIOpacity } from 'cc';

/** For the tests of drawing. It fades its node in, by 51 in each frame. */
@_decorator.ccclass('Fader')
export class Fader extends Component {
    update(): void {
        this.getComponent(UIOpacity).opacity += 51;
    }
}
