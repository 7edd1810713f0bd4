export { AudioSource, VideoPlayer } from './audio';
export { BlockInputEvents, Button } from './button';
export { Camera } from './camera';
export { Canvas, RenderRoot2D, UICoordinateTracker } from './canvas';
export { EditBox } from './edit-box';
export { Layout } from './layout';
export { PageView, PageViewIndicator } from './page-view';
export { ParticleSystem2D } from './particles';
export { ProgressBar } from './progress-bar';
export { Graphics, Mask, MotionStreak, Sprite, UIOpacity, UIRenderer } from './renderers';
export { ScrollBar } from './scroll-bar';
export { ScrollView } from './scroll-view';
export { ViewGroup } from './scroller';
export { Slider } from './slider';
export {
    CacheMode,
    HorizontalTextAlignment,
    Label,
    LabelOutline,
    LabelShadow,
    Overflow,
    RichText,
    VerticalTextAlignment,
} from './text';
export { Toggle, ToggleContainer } from './toggle';
export { UITransform } from './transform';
export { ResolutionPolicy, Screen, screen, View, view, visibleRect } from './view';
export { SafeArea, Widget, widgetManager } from './widget';
