import { _decorator, Component, director, Label } from 'cc';

/** Shows the time, and how many drones are down. */
@_decorator.ccclass('Score')
export class Score extends Component {
    drones = 0;
    seconds = 0;

    onEnable(): void {
        director.on('drone-down', this.count, this);
    }

    onDisable(): void {
        director.off('drone-down', this.count, this);
    }

    count(): void {
        this.drones += 1;
    }

    update(seconds: number): void {
        this.seconds += seconds;
        this.getComponent(Label)!.string = `${this.drones} in ${this.seconds.toFixed(0)} s`;
    }
}
