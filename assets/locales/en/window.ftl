## The frame

window-verbatim = { $text }
window-untitled = Untitled
window-close = Close
window-copy = Copy
window-cancel = Cancel
window-gone = (gone)
window-group-tip = Row { $row } of the matrix, value { $value }
window-no-group-tip = { $value } is not the value of any one group, so it has no row in the matrix
window-no-display = can't open a window ({ $cause }). It needs a desktop with OpenGL; on Linux, set DISPLAY or use xvfb-run. Subcommands such as trace and check need no display: see --help
window-not-built = this build has no window. Build it with the "window" feature, or use a subcommand: see --help
window-no-chinese-font = No Chinese font was found, so Chinese text shows as boxes. Install Noto Sans CJK or WenQuanYi Micro Hei, and start again.
window-cannot-save-picture = can't save the picture { $file }: { $cause }
window-reader-failed = Reading { $name } stopped unexpectedly. The scene that was open is unchanged.
window-no-prefab = There is no prefab called { $name }.
settings-unreadable = The settings in { $file } can't be read ({ $cause }). Defaults are in use, and nothing is saved until you mend or delete that file.
settings-newer = The settings in { $file } are from a newer Contact Lens. Defaults are in use, and that file is left alone.
settings-unsaved = The settings can't be saved to { $file }: { $cause }

## Menus and commands

menu-file = File
menu-edit = Edit
menu-view = View
menu-run = Run
menu-help = Help
menu-panels = Panels
menu-tools = Tools
menu-rules = Rules
command-new = New scene
command-open-project = Open project…
command-open-file = Open file…
command-start-page = Start page
command-quit = Quit
command-search = Search commands
command-about = About Contact Lens
command-undo = Undo
command-redo = Redo
command-reset-layout = Reset the layout
command-dark = Dark theme
command-light = Light theme
command-larger = Larger interface
command-smaller = Smaller interface
command-usual-size = Usual interface size
command-play = Play
command-pause = Pause
command-step = Step one frame
command-step-back = Step back one frame
command-restart = Restart
command-manual = Manual
command-shortcuts = Keyboard shortcuts
search-hint = Type a command
search-nothing = No command matches.

## Bars

bar-speed-tip = How fast the scene plays
bar-frame = Frame { $frame }
bar-behind = really { $speed }×
bar-behind-tip = This computer can't run the scene as fast as you asked. No frame is skipped, so the result is the same.
bar-rules-tip = Whose rules the scene runs by
bar-rules-differences = How they differ…
bar-notices = { $count ->
        [one] 1 notice
       *[other] { $count } notices
    }
bar-notices-tip = Some of this scene could not be loaded. Click to see what.
bar-census = Bodies { $bodies }   Awake { $awake }   Contacts { $contacts }
bar-census-tip = Click for the time that each phase of a step takes

## Dialogs

dialog-open-project = Open a Creator or cocos2d-x project
dialog-open-file = Open a scene, a prefab or a recording
dialog-about = Version { $version }. A debugger for Cocos 2D physics: why two things collide or don't, what a query returns, and why a callback did nothing.
dialog-notices = Left out of this scene
dialog-failure = That didn't work
dialog-opening = Opening

## Panels

panel-tab-tip = Drag to move. Double-click to fill the window.
panel-enlarge = Fill the window, or go back
panel-viewport = Viewport
panel-viewport-tip = The scene as it runs
panel-nodes = Nodes
panel-nodes-tip = Every node of the running scene
panel-project = Project
panel-project-tip = The project's scenes and prefabs
panel-overlays = Overlays
panel-overlays-tip = What the viewport draws, and how to read it
panel-step-times = Step times
panel-step-times-tip = The time that each phase of a step takes
panel-matrix = Matrix
panel-matrix-tip = Which groups meet which, in Creator
panel-bits = Bits
panel-bits-tip = Groups and bit masks, in cocos2d-x
panel-why = Why
panel-why-tip = Why two things do or don't collide
panel-rules = Rules
panel-rules-tip = How the engines differ
panel-queries = Queries
panel-queries-tip = What rays, boxes and points return, and why
panel-tree = Tree
panel-tree-tip = The AABB tree, and a query's walk through it
panel-timeline = Timeline
panel-timeline-tip = Who touched whom and when. Drag to rewind
panel-callbacks = Callbacks
panel-callbacks-tip = This frame's callbacks, in firing order
panel-breakpoints = Breakpoints
panel-breakpoints-tip = Pause when something happens
panel-what-if = What if
panel-what-if-tip = Change something, and run again beside the old run
panel-inspector = Inspector
panel-inspector-tip = The selection's properties, with live values
panel-changes = Changes
panel-changes-tip = What you changed here, to repeat in the editor
panel-findings = Findings
panel-findings-tip = Mistakes found in the scene, the run and the scripts
panel-source = Source
panel-source-tip = A script, with the verdict on each call
panel-console = Console
panel-console-tip = What scripts log, by frame
panel-scripts = Scripts
panel-scripts-tip = Switch scripts on and off
project-search = Search
project-scenes = Scenes
project-prefabs = Prefabs
project-lessons = Lessons
project-empty = Open a Creator project to see its scenes and prefabs.
project-prefab-tip = Drag it into the scene. Let go while moving to throw it.
project-prefab-file-tip = Drag it into the scene, or double-click to open it alone.
project-open-alone = Open it alone
times-empty = Play the scene to see what a step costs.
times-not-recorded = A recording holds no step times. Open the scene itself and play it to measure them.
times-total = A step takes { $time } ms here
times-total-tip = The time in Contact Lens's own physics on this computer, callbacks included. The engine's times differ.
times-collide = Collide
times-collide-tip = Testing the shapes of each pair. BEGIN, END and PRE_SOLVE fire here.
times-solve = Solve
times-solve-tip = Pushing bodies apart and moving them. POST_SOLVE fires here.
times-tree = AABB tree
times-tree-tip = Moving the boxes of the bodies that moved.
times-pairs = New pairs
times-pairs-tip = Finding boxes that have begun to overlap.
times-impact = Time of impact
times-impact-tip = Keeping fast bodies from passing through walls.
list-no-match = Nothing matches.

## Tools

tool-grab = Grab
tool-grab-hint = Drag a dynamic body, and let go to throw it. Any other node is carried.
tool-ray = Ray
tool-ray-hint = Drag to cast a ray.
tool-box = Box query
tool-box-hint = Drag a box to see what testAABB returns.
tool-point = Point query
tool-point-hint = Click to see what testPoint returns.
tool-spawn = Spawn
tool-spawn-hint = Click to spawn a prefab, or drag to throw it.
tool-move = Move
tool-move-hint = Drag to move. The ring turns, the diamond scales, squares reshape, dots add a corner and a double click removes one.
tool-draw-box = Draw a box
tool-draw-box-hint = Drag from corner to corner.
tool-draw-circle = Draw a circle
tool-draw-circle-hint = Drag from the centre outwards.
tool-draw-polygon = Draw a polygon
tool-draw-polygon-hint = Click each corner, then the first again.
viewport-zoom-tip = The zoom. Click for 100%.
viewport-lesson = Show or hide the lesson
viewport-next-lesson = Next lesson: { $title }
viewport-empty = An empty scene. Draw a box (1), a circle (2) or a polygon (3).
viewport-no-colliders-play = Nothing in this scene has a collider yet. Press J to play on from here, or open a level in the Project panel.
viewport-no-colliders = Nothing in this scene has a collider yet. Drag a prefab in from the Project panel.
viewport-contact = depth { $depth } px, impulse { $impulse }

## Overlays

overlays-colliders = Colliders
overlays-contacts = Contacts
overlays-motion = Motion
overlays-queries = Queries and boxes
overlays-world = World
overlays-groups = Groups
overlays-depth = Level
overlays-depth-tip = The level of the tree that is drawn. The root is level 0, and each level splits the boxes of the one above in two.
overlay-shapes = Shapes
overlay-shapes-tip = Colliders, in their group's colour. Dynamic bodies are filled, static ones are dark, and kinematic ones have a heavy outline.
overlay-pieces = Convex pieces
overlay-pieces-tip = The convex pieces that the engine cuts a polygon into. Each is a fixture, with callbacks and hits of its own.
overlay-sensors = Sensor regions
overlay-sensors-tip = Sensors are dashed and striped, and lit while something is inside.
overlay-inactive = Inactive colliders
overlay-inactive-tip = Colliders that are disabled, or on an inactive node, as dotted ghosts. They meet nothing.
overlay-joints = Joints
overlay-joints-tip = Each joint's two anchors, and lines to the bodies that it holds.
overlay-names = Names
overlay-names-tip = The names of nodes with colliders, where there is room.
overlay-sprites = Sprites and labels
overlay-sprites-tip = The project's pictures, dimmed under the colliders.
overlay-velocities = Velocities
overlay-velocities-tip = An arrow to where each body would be in a fifth of a second.
overlay-centers = Centres of mass
overlay-centers-tip = The point that each dynamic body turns about.
overlay-sleep = Sleep
overlay-sleep-tip = Sleeping bodies are faded and marked with a z. They fire no PRE_SOLVE or POST_SOLVE.
overlay-ghosts = The old run
overlay-ghosts-tip = Where the bodies were in the run that a what-if compares with.
overlay-probes = Probes
overlay-probes-tip = Your rays, boxes and points, with what they return.
overlay-script-queries = Scripts' queries
overlay-script-queries-tip = The queries that scripts made in this frame.
overlay-tight-boxes = Tight boxes
overlay-tight-boxes-tip = The smallest upright box round each fixture.
overlay-fat-boxes = Fat boxes
overlay-fat-boxes-tip = The tree's leaves: each fixture's box with a margin, stretched along its motion. testAABB tests these.
overlay-tree = AABB tree
overlay-tree-tip = The engine sorts colliders into boxes inside boxes, so that a query or a moving body can skip all that is in a box that it misses.
overlay-grid = Grid
overlay-grid-tip = World coordinates in pixels, with y up.
overlay-screen = Screen frame
overlay-screen-tip = What the game's camera sees, or the design resolution.

## The start page

start-tagline = See what Cocos 2D physics is really doing.
start-drop-hint = Or drop a .scene, .prefab or .ron file on this window.
start-back = Back to { $name }
start-recent = Recent
start-forget = Remove from this list
start-platformer = A platformer with five mistakes
start-platformer-lesson = A whole Creator project, scripts and all. Choose the Play tool (J), play with the arrow keys and Space, and find the five things that don't work. Findings points at their lines.
section-start = Start here
section-collisions = Why do these two collide, or not?
section-queries = What will this query return?
section-callbacks = Why did my callback do nothing?
gallery-welcome = A first look
gallery-welcome-lesson = Throw a ball, drag the ray, or click a red contact dot. The switches below show the tree, contacts, the striped sensor and sprites. F1 has more lessons.
switch-tree = Tree
switch-contacts = Contacts
switch-sensors = Sensors
switch-sprites = Sprites
bar-rules-unreal = no real engine
start-open-project = Open your project…
start-space-cpp = A C++ game with one mistake
start-space-cpp-lesson = A cocos2d-x project, read from its code. The ship never picks up a gem. Click Ship and Gem in the ring, ask Why for a callback, and see the patch.
start-drop-folder-hint = Or drop your project's folder, or a scene, on this window.
menu-lessons = Lesson
fault-title = Something went wrong
fault-happened = Contact Lens has run into a fault of its own. Your game is not to blame.
fault-log = The log is in { $file }. Please send it with your report.
fault-work = Your unsaved work is safe in { $file }. If your scene has closed, you can recover it next.
fault-no-work = No unsaved work was found.
manual-opened = The manual is open in your browser. Its file is { $file }
manual-no-browser = No browser could be started. Open this file in one: { $file }
shortcuts-scene = In the scene
shortcuts-right-drag = Right drag
shortcuts-pan = Move the view
shortcuts-wheel = Wheel
shortcuts-zoom = Zoom
shortcuts-escape = Put the tool down, or select nothing
shortcuts-play = Run or pause
