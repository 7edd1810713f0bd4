export * from './controls';
export * from './renderers';
export * from './transform';
export { Camera, Canvas, screen, View, view } from './camera';

// Names from Creator 3.0, which old projects still import.
export { Camera as CameraComponent, Canvas as CanvasComponent } from './camera';
export {
    Button as ButtonComponent,
    EditBox as EditBoxComponent,
    Layout as LayoutComponent,
    ProgressBar as ProgressBarComponent,
    Slider as SliderComponent,
    Toggle as ToggleComponent,
} from './controls';
export {
    AudioSource as AudioSourceComponent,
    Graphics as GraphicsComponent,
    Label as LabelComponent,
    Sprite as SpriteComponent,
    UIOpacity as UIOpacityComponent,
    UIRenderer as Renderable2D,
} from './renderers';
export { UITransform as UITransformComponent, Widget as WidgetComponent } from './transform';
