## The frame

window-verbatim = { $text }
window-untitled = 未命名
window-close = 关闭
window-copy = 复制
window-cancel = 取消
window-gone = （已不存在）
window-group-tip = 碰撞矩阵第 { $row } 行，值为 { $value }
window-no-group-tip = { $value } 不是任何一个分组的值，因此在碰撞矩阵中没有对应的行
window-no-display = 无法打开窗口（{ $cause }）。需要支持 OpenGL 的桌面环境；在 Linux 上请设置 DISPLAY 或使用 xvfb-run。trace、check 等子命令不需要显示器，详见 --help
window-not-built = 此版本不含窗口。请启用 "window" 特性重新构建，或使用子命令，详见 --help
window-no-chinese-font = 未找到中文字体，中文会显示为方框。请安装 Noto Sans CJK 或文泉驿微米黑后重新启动。
window-folder-drop = Windows 上不能拖入文件夹。请在这里选择，或拖入其中的 .scene 文件。
window-cannot-save-picture = 无法保存图片 { $file }：{ $cause }
window-reader-failed = 读取 { $name } 时意外中止。已打开的场景没有改变。
window-no-prefab = 没有名为 { $name } 的预制体。
settings-unreadable = 无法读取设置文件 { $file }（{ $cause }）。现在使用默认设置；修复或删除该文件之前不会保存设置。
settings-newer = 设置文件 { $file } 来自更新版本的 Contact Lens。现在使用默认设置，该文件不会被改动。
settings-unsaved = 无法把设置保存到 { $file }：{ $cause }

## Menus and commands

menu-file = 文件
menu-edit = 编辑
menu-view = 视图
menu-run = 运行
menu-help = 帮助
menu-panels = 面板
menu-tools = 工具
menu-rules = 规则
command-new = 新建场景
command-open-project = 打开项目…
command-open-file = 打开文件…
command-start-page = 起始页
command-quit = 退出
command-search = 搜索命令
command-about = 关于 Contact Lens
command-undo = 撤销
command-redo = 重做
command-reset-layout = 重置布局
command-dark = 深色主题
command-light = 浅色主题
command-larger = 放大界面
command-smaller = 缩小界面
command-usual-size = 默认界面大小
command-play = 播放
command-pause = 暂停
command-step = 前进一帧
command-step-back = 后退一帧
command-restart = 重新开始
search-hint = 输入命令
search-nothing = 没有匹配的命令。

## Bars

bar-speed-tip = 场景的播放速度
bar-frame = 第 { $frame } 帧
bar-behind = 实际 { $speed }×
bar-behind-tip = 这台电脑达不到所选的速度。不会跳过任何一帧，因此结果不变。
bar-rules-tip = 场景按哪个引擎的规则运行
bar-rules-differences = 查看区别…
bar-notices = { $count } 条提示
bar-notices-tip = 场景中有部分内容未能加载。点击查看。
bar-census = 刚体 { $bodies }   活动 { $awake }   接触 { $contacts }
bar-census-tip = 点击查看每步各阶段的耗时

## Dialogs

dialog-open-project = 打开 Cocos Creator 项目
dialog-open-file = 打开场景、预制体或录制文件
dialog-about = 版本 { $version }。Cocos 2D 物理调试器：两个物体为什么碰撞或不碰撞、查询会返回什么、回调为什么没有效果。
dialog-notices = 此场景中未加载的内容
dialog-failure = 操作未能完成
dialog-opening = 正在打开

## Panels

panel-tab-tip = 拖动可移动，双击可铺满窗口。
panel-enlarge = 铺满窗口或还原
panel-viewport = 场景视图
panel-viewport-tip = 运行中的场景
panel-nodes = 节点
panel-nodes-tip = 运行中场景的所有节点
panel-project = 项目
panel-project-tip = 项目中的场景和预制体
panel-overlays = 叠加层
panel-overlays-tip = 场景视图显示哪些内容，以及图例
panel-step-times = 步进耗时
panel-step-times-tip = 每步各阶段的耗时
panel-matrix = 碰撞矩阵
panel-matrix-tip = Creator 中哪些分组之间会碰撞
panel-bits = 掩码
panel-bits-tip = cocos2d-x 的分组和位掩码
panel-why = 碰撞诊断
panel-why-tip = 两个物体为什么碰撞或不碰撞
panel-rules = 规则
panel-rules-tip = 各引擎与教程之间的区别
panel-queries = 查询
panel-queries-tip = 射线、矩形和点测试返回什么，以及原因
panel-tree = AABB 树
panel-tree-tip = AABB 树，以及查询遍历它的过程
panel-timeline = 时间轴
panel-timeline-tip = 谁在何时接触了谁。拖动可回放
panel-callbacks = 回调
panel-callbacks-tip = 本帧的回调，按触发顺序排列
panel-breakpoints = 断点
panel-breakpoints-tip = 在某件事发生时暂停
panel-what-if = 对比运行
panel-what-if-tip = 修改后重新运行，并与之前的运行对比
panel-inspector = 属性
panel-inspector-tip = 所选对象的属性及实时数值
panel-changes = 改动
panel-changes-tip = 在这里做过的改动，方便在编辑器中照做
panel-findings = 问题
panel-findings-tip = 在场景、运行过程和脚本中发现的问题
panel-source = 源码
panel-source-tip = 脚本源码，以及每次调用的结果
panel-console = 控制台
panel-console-tip = 脚本的日志，按帧排列
panel-scripts = 脚本
panel-scripts-tip = 启用或停用脚本
project-search = 搜索
project-scenes = 场景
project-prefabs = 预制体
project-lessons = 示例
project-empty = 打开 Creator 项目后，这里会列出它的场景和预制体。
project-prefab-tip = 拖入场景即可生成，移动中松手可将其抛出。
project-prefab-file-tip = 拖入场景即可生成，双击可单独打开。
project-open-alone = 单独打开
times-empty = 运行场景后，这里会显示每一步的耗时。
times-not-recorded = 录制中不含每一步的耗时。请打开场景本身并运行，再来测量。
times-total = 此处每步耗时 { $time } ms
times-total-tip = 这是 Contact Lens 自带的物理在本机上的耗时（含回调），与引擎中的耗时不同。
times-collide = 碰撞检测
times-collide-tip = 检测每一对形状。BEGIN、END 和 PRE_SOLVE 在此触发。
times-solve = 求解
times-solve-tip = 推开并移动刚体。POST_SOLVE 在此触发。
times-tree = AABB 树
times-tree-tip = 更新移动过的刚体的包围盒。
times-pairs = 查找新配对
times-pairs-tip = 查找开始重叠的包围盒。
times-impact = 连续碰撞
times-impact-tip = 防止高速刚体穿墙。
list-no-match = 没有匹配项。

## Tools

tool-grab = 抓取
tool-grab-hint = 拖动动态刚体，松手即可抛出。其他节点会被直接搬动。
tool-ray = 射线
tool-ray-hint = 拖动以发射射线。
tool-box = 矩形测试
tool-box-hint = 拖出矩形，查看 testAABB 的返回结果。
tool-point = 点测试
tool-point-hint = 点击，查看 testPoint 的返回结果。
tool-spawn = 生成
tool-spawn-hint = 点击生成预制体，拖动可将其抛出。
tool-move = 移动
tool-move-hint = 拖动以移动。圆环旋转，菱形缩放，方块改变形状，圆点添加顶点，双击删除顶点。
tool-draw-box = 画矩形
tool-draw-box-hint = 从一角拖到对角。
tool-draw-circle = 画圆形
tool-draw-circle-hint = 从圆心向外拖动。
tool-draw-polygon = 画多边形
tool-draw-polygon-hint = 依次点击各个顶点，最后再点一次起点。
viewport-zoom-tip = 缩放比例。点击恢复到 100%。
viewport-lesson = 显示或隐藏说明
viewport-next-lesson = 下一课：{ $title }
viewport-empty = 这是一个空场景。可以画矩形（1）、圆形（2）或多边形（3）。
viewport-no-colliders = 此场景中还没有碰撞体。可以从“项目”面板拖入预制体。
viewport-contact = 深度 { $depth } 像素，冲量 { $impulse }

## Overlays

overlays-colliders = 碰撞体
overlays-contacts = 接触
overlays-motion = 运动
overlays-queries = 查询与包围盒
overlays-world = 世界
overlays-groups = 分组
overlays-depth = 深度
overlays-depth-tip = 显示到树的第几层。根节点为第 0 层。
overlay-shapes = 形状
overlay-shapes-tip = 碰撞体，颜色代表分组。动态刚体有填充，静态刚体颜色较暗，运动刚体的轮廓较粗。
overlay-pieces = 凸块
overlay-pieces-tip = 引擎把多边形切分成的凸块。每一块都是一个夹具，有各自的回调和命中结果。
overlay-sensors = 传感器区域
overlay-sensors-tip = 传感器用虚线和斜纹表示，有物体进入时会亮起。
overlay-inactive = 未激活的碰撞体
overlay-inactive-tip = 被禁用或位于未激活节点上的碰撞体，用点线表示。它们不参与任何碰撞。
overlay-joints = 关节
overlay-joints-tip = 每个关节的两个锚点，以及到所连刚体的连线。
overlay-names = 名称
overlay-names-tip = 带碰撞体的节点名称，空间足够时才显示。
overlay-sprites = 精灵与文字
overlay-sprites-tip = 项目中的图片，淡化显示在碰撞体下方。
overlay-velocities = 速度
overlay-velocities-tip = 箭头指向刚体按当前速度在 0.2 秒后到达的位置。
overlay-centers = 质心
overlay-centers-tip = 动态刚体绕其旋转的点。
overlay-sleep = 休眠
overlay-sleep-tip = 休眠的刚体会变淡并标有 z。它们不会触发 PRE_SOLVE 和 POST_SOLVE。
overlay-ghosts = 之前的运行
overlay-ghosts-tip = 对比运行时，刚体在之前那次运行中的位置。
overlay-probes = 探针
overlay-probes-tip = 你放置的射线、矩形和点，以及它们的返回结果。
overlay-script-queries = 脚本的查询
overlay-script-queries-tip = 脚本在本帧发起的查询。
overlay-tight-boxes = 紧包围盒
overlay-tight-boxes-tip = 恰好包住每个夹具的轴对齐包围盒。
overlay-fat-boxes = 宽包围盒
overlay-fat-boxes-tip = 树的叶节点：夹具的包围盒加上余量，并沿运动方向拉长。testAABB 检测的就是它们。
overlay-tree = AABB 树
overlay-tree-tip = 树的内部节点，按深度着色。
overlay-grid = 网格
overlay-grid-tip = 世界坐标，单位为像素，y 轴向上。
overlay-screen = 屏幕边框
overlay-screen-tip = 设计分辨率的范围。

## The start page

start-tagline = 看清 Cocos 2D 物理到底在做什么。
start-drop-hint = 也可以把 .scene、.prefab 或 .ron 文件拖到窗口中。
start-back = 返回 { $name }
start-recent = 最近打开
start-forget = 从列表中移除
start-platformer = 藏着五个错误的平台游戏
start-platformer-lesson = 一个带脚本的完整 Creator 项目。选择试玩工具（J），用方向键和空格键操作，找出五处不正常的地方。“问题”面板会指出对应的代码行。
section-start = 从这里开始
section-collisions = 这两个物体为什么碰撞，或不碰撞？
section-queries = 这次查询会返回什么？
section-callbacks = 我的回调为什么没有效果？
gallery-welcome = 初识 Contact Lens
gallery-welcome-lesson = 扔一个球、拖动射线的一端，或点击矩阵中的一格。
