import { _decorator, Component } from 'cc';

@_decorator.ccclass
export class Bare extends Component {}
