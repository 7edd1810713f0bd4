import { _decorator, Camera, Component } from 'cc';

@_decorator.ccclass('Zoom')
export class Zoom extends Component {
    update() {
        this.getComponent(Camera)!.orthoHeight += 10;
    }
}
