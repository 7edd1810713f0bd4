import { _decorator, Camera, Canvas, find, Layers, ResolutionPolicy, Touch, v3, Vec3 } from 'cc';
import { screen, UICoordinateTracker, view, visibleRect } from 'cc';
import { box, flatCamera, handler, placeOf, sizeOf, taken } from './build';
import { Case, frames, near, same } from './checks';

const xyz = ({ x, y, z }: Vec3): number[] => [x, y, z];

@_decorator.ccclass('CameraCase')
export class CameraCase extends Case {
    async run() {
        const canvas = find('Canvas');
        const own = canvas.getComponent(Canvas).cameraComponent;
        same([own.orthoHeight, xyz(own.node.worldPosition)], [360, [640, 360, 1000]]);
        same(find('Canvas/Corner').layer, Layers.Enum.DEFAULT);

        // At half the height, a pixel of the screen is half a unit.
        const camera = flatCamera(this.node, Layers.Enum.DEFAULT);
        camera.node.setPosition(5000, 0, 100);
        camera.orthoHeight = 180;
        near(xyz(camera.screenToWorld(v3(740, 400, 0))), [5050, 20, 99]);
        near(xyz(camera.worldToScreen(v3(5050, 20, -900))), [740, 400, 1]);
        near(xyz(camera.convertToUINode(v3(5050, 20, 99), canvas)), [100, 40, 0]);
        const ray = camera.screenPointToRay(740, 400);
        near([...xyz(ray.o), ...xyz(ray.d)], [5050, 20, 99, 0, 0, -1]);
        camera.node.angle = 90;
        near(xyz(camera.camera.screenToWorld(v3(), v3(740, 360, 0))), [5000, 50, 99]);

        // With 90 degrees of view, it sees as far up as ahead.
        camera.node.angle = 0;
        camera.projection = Camera.ProjectionType.PERSPECTIVE;
        camera.fov = 90;
        near(xyz(camera.screenToWorld(v3(640, 720, 1))), [5000, 1000, -900]);
        near(camera.worldToScreen(v3(5000, 50, 0)).y, 540);
        near(xyz(camera.screenPointToRay(640, 720).d), [0, Math.SQRT1_2, -Math.SQRT1_2]);

        const tracker = box(this.node, 'Tracked', 1, 1, 5000, 0).addComponent(UICoordinateTracker);
        Object.assign(tracker, { camera, target: canvas, syncEvents: [handler('synced')] });
        await frames(3);
        same(taken(), ['0.01 synced']);

        view.setDesignResolutionSize(400, 360, ResolutionPolicy.FIXED_HEIGHT);
        await frames(2);
        same([view.getScaleX(), visibleRect.width, visibleRect.height], [2, 640, 360]);
        same([screen.windowSize.width, own.orthoHeight], [1280, 180]);
        same(
            [sizeOf(canvas), placeOf(canvas)],
            [
                [640, 360],
                [320, 180],
            ],
        );
        same(placeOf(find('Canvas/Corner')), [300, 160]);
        near(xyz(own.screenToWorld(v3(1280, 720, 0))), [640, 360, 999]);

        view.setResolutionPolicy(ResolutionPolicy.SHOW_ALL);
        same([view.getViewportRect().x, view.getVisibleSize().width], [240, 400]);
        same(new Touch(340, 100).getUILocation(), { x: 50, y: 50 });
    }
}
