check-totals = { $errors ->
        [one] 1 error
       *[other] { $errors } errors
    }, { $warnings ->
        [one] 1 warning
       *[other] { $warnings } warnings
    }, { $notes ->
        [one] 1 note
       *[other] { $notes } notes
    }
check-node = node { $node }
check-fix = fix: { $fix }
check-nothing = nothing was checked: { $path } has no scene or prefab under "assets".
check-other-games = these Creator projects lie deeper in the folder, and are not checked: { $games }
check-reading = Reading scenes and prefabs
check-running = { $scenes ->
        [one] Running frames
       *[other] Running the frames of { $scenes } scenes
    }
check-summary = { $totals }. { $extent }
check-with-fix = { $message } Fix: { $fix }
check-extent-scenes = Checked { $scenes ->
        [one] 1 scene
       *[other] { $scenes } scenes
    }, { $prefabs ->
        [one] 1 prefab
       *[other] { $prefabs } prefabs
    }, { $scripts ->
        [one] 1 script
       *[other] { $scripts } scripts
    } and { $colliders ->
        [one] 1 collider
       *[other] { $colliders } colliders
    }{ $frames ->
        [0] , without a run.
        [one] , and ran 1 frame.
       *[other] , and ran { $frames } frames.
    }{ $left_out ->
        [0] {""}
        [one] {" "}1 part of the game was left out: see the warning.
       *[other] {" "}{ $left_out } parts of the game were left out: see the warnings.
    }
check-extent-recording = Checked a recording, up to frame { $frames }.
check-extent-code = Checked { $files ->
        [one] 1 source file
       *[other] { $files } source files
    }, with { $kinds ->
        [one] 1 kind
       *[other] { $kinds } kinds
    }.
finding-count = { $count } times
finding-the-system = PhysicsSystem2D
related-called-here = reached from here
related-also-here = also subscribed here
related-read-here = read here, later
script-too-deep = it nests too deeply
script-too-large = it is over { $megabytes } MB
shape-negative = its size is negative ({ $width } × { $height }), so it is inside out
shape-flat = its size is { $width } × { $height }, so it has no area
shape-no-radius = its radius is { $radius }
shape-few-points = it has only { $count } points
shape-crossing = its outline crosses itself
shape-no-area = its outline has no area
group-no-row = { $value } is the bit of no group in the project
group-positive-31 = group 31 is stored as 2147483648, and the engine looks for -2147483648
group-not-one-bit = { $value } is not a single bit
version-wasm = The project uses box2d-wasm, which is run here as the JavaScript Box2D. Callbacks are the same in kind, but numbers and the order within a frame differ.
version-polygons = it cuts concave polygons into other pieces
version-joints = a joint needs a connected body, and hinge limits are read as radians
version-sync = a node's move reaches its body at once, not before the next step
version-callbacks = it sends BEGIN, STAY and END once for each pair of colliders, and no PRE_SOLVE or POST_SOLVE
version-spin = a saved angular velocity is in degrees a second, not radians
version-fan = it may split pieces of over 8 vertices, which gives more callbacks
finding-version = The project was saved by Creator { $version }. In that version, { $what }. That is not simulated: here it goes as in 3.8.5.
finding-no-impulse = { $name }: getImpulse() in { $callback } gives null. There is an impulse only after the solver has run.
finding-call-late-used = { $name }: { $code } came too late. It was called in { $callback }, after the impact was worked out, and the solver used { $used }.
finding-call-late = { $name }: { $code } comes too late. In { $callback } the impact has been worked out already.
finding-call-no-effect = { $name }: { $code } in { $callback } does nothing. { $reason }
finding-call-once = { $name }: { $code } in BEGIN_CONTACT works: it skips one solve, and then the contact is solid again.
finding-call-tutorial = { $name }: { $code } in { $callback } works in the engine, and lasts until the contact ends. The tutorial says that it does nothing.
finding-degenerate = { $name } has a broken shape: { $why }.
finding-bodiless-child = { $name } has a collider but no body, so it stays behind when { $parent } moves, and can even block it.
finding-bodiless-turned = { $name } is turned { $angle }°, but it has no body, so its collider is not turned.
finding-bodiless-still = A collider with no body is static, and stays where it was loaded. That is fine for scenery.
finding-bodiless-handler = { $name } has a contact handler but no body, so the handler never runs.
finding-bodiless-moved = { $name } has no body, so { $code } moves its picture and leaves its collider behind.
finding-nested-body = { $name } has a body of its own under { $parent }, and no joint to it, so it does not follow when { $parent } moves.
finding-unsimulated-api = A script uses { $api }, which does nothing here.
finding-unread-script = This script could not be read, so it was not checked: { $why }
finding-group-hidden = { $name }: the collider's group { $own } counts, not the body's { $body }.
finding-group-rowless = { $name }: this group meets nothing, because { $why }.
finding-group-empty = { $group } meets nothing, since its row of the matrix is empty. Queries still find it.
finding-index-for-bit = { $name }: { $row } is the index of { $group }, but code needs its bit value, { $value }.
finding-one-sided-contact-test = { $yes } asks for callbacks with { $no }, but gets none: the contactTest mask of { $no } does not accept it, and both must.
finding-one-sided-collision = The collision mask of { $yes } names { $no }, but that of { $no } does not accept it, so they pass through each other.
finding-nobody-listens = A handler is subscribed on the physics system, but no body has enabledContactListener on, so it never runs.
finding-listener-off = { $name } has a contact handler, but its body has enabledContactListener off, so the handler never runs.
finding-listener-late = { $name }: enabledContactListener is turned on after the colliders were built, so they stay silent.
finding-solve-builtin = { $name }: { $callback } never fires on the builtin back end.
finding-solve-sensor = { $name } is a sensor, so { $callback } never fires for it.
finding-solve-version = { $name }: Creator 3.7.2 to 3.7.4 never sends { $callback }.
finding-solve-asleep = { $name }: its PRE_SOLVE and POST_SOLVE stopped while still touching, because the body fell asleep.
finding-no-such-event = { $name } subscribes to "{ $event }", which a 2D collider never sends.
finding-listens-on-node = { $name } subscribes to { $callback } on the node or the body. Only colliders and the physics system send it, so the handler never runs.
finding-idle-handler = { $name } looks like a contact handler, but nothing subscribes or calls it. Creator 3 does not call it by its name.
finding-collider-and-system = { $name } subscribes one handler to { $callback } on both its collider and the system, so it runs twice.
finding-piles-up = { $name } subscribes a new function to { $callback } each time, and never takes the old one off, so they pile up.
finding-closure-stays = { $name } subscribes a closure to { $callback } on the system and never takes it off. It goes on running after the component is destroyed.
finding-heard-while-off = { $name } is disabled, but its handler of { $callback } still ran.
finding-loses-this = { $name } subscribes a method to { $callback } with no target, so `this` is undefined in it.
finding-no-contact = { $name } uses the contact, but the builtin back end passes none.
finding-old-order = { $name } takes (contact, self, other), as in Creator 2. Creator 3 passes (self, other, contact).
finding-missing-field = { $name }: a contact has no { $field }, so this is undefined.
finding-assumes-arguments = { $name } expects one particular thing in one argument of a system handler. The two come in either order.
finding-assumes-side = { $name } takes colliderA or colliderB for one particular side. Either may be its own.
finding-assumes-normal = { $name } takes the normal to point one way. It runs from A to B, and either may be its own collider.
finding-kept-contact = { $name } keeps a contact and uses it later. The engine pools contacts, so by then it is blank or shows another pair.
finding-kept-manifold = { $name } keeps a manifold or an impulse and reads it later. The engine has only one, which the next contact overwrites.
finding-kept-results = { $name } keeps the array of testPoint or testAABB. The engine has only one, which the next query overwrites.
finding-damage-velocity = { $name } works an impact out from velocities in BEGIN_CONTACT, which leaves out mass and the angle of the hit.
finding-filter = { $name } discards contacts between { $a } and { $b } in its handler. The matrix could spare all of these callbacks.
finding-needs-apply = { $name }: { $code } changes a live collider, and nothing calls apply(), so physics keeps the old value.
finding-action = { $name }: { $code } did not do what it seems to. { $reason }
finding-changed-in-callback = { $name }: { $code } runs inside a contact callback. { $reason }
finding-deactivated-in-callback = { $name }: { $code } runs inside a contact callback. The body can't be switched off during a step, so it stays on, and its colliders go on colliding until the step is over. Up to Creator 3.8.4 this throws.
finding-heavy = { $name }: the handler { $handler } does more work in one frame than a usual physics step.
finding-builtin-ray = { $name } casts a ray, but on the builtin back end raycast always returns nothing.
finding-query-early = { $name } queries the world before any collider exists, as in onLoad of the first scene. The engine throws.
finding-allclosest = { $name } uses AllClosest. Each hit shortens the ray, so farther colliders can be lost.
finding-allclosest-lost = { $name }: AllClosest lost { $count ->
        [one] 1 collider
       *[other] { $count } colliders
    } on the ray: { $names }.
finding-local = { $name } passes a local position to a query, which takes world coordinates.
finding-ray-inside = { $name }: a ray started inside { $holder }, which it ignores, and hit nothing.
finding-ray-never-leaves = { $name }: a ray ends before it leaves { $holder }, so it can never hit anything.
finding-many-rays = { $name } casts { $count } rays from one place in one frame.
finding-begin-rebuilt = { $a } and { $b } got a false END and BEGIN, because a collider was rebuilt by apply() or a new scale.
finding-begin-pieces = { $a } and { $b } got several BEGINs for one touch, one for each piece or collider. That can break a flag, or take a coin twice.
finding-seam = { $name } caught on a buried edge of { $tile }, where two colliders lie flush.
finding-capped = { $name } was slowed to { $speed } px/s, which is the most that the engine allows.
finding-tunnelled = { $name } passed through { $wall } between two steps, at { $speed } px/s, with no callback.
advice-none = Nothing needs to change.
advice-move-call = Make the call in { $callback }.
advice-remove-call = Take the call out, or change what keeps it from working.
advice-give-size = Give the collider a real size or outline.
advice-move-collider = Put the collider on { $parent } itself, with an offset.
advice-add-body = Add a static RigidBody2D.
advice-add-body-if = If it should ever move, turn or hear callbacks, add a RigidBody2D.
advice-add-listening-body = Add a RigidBody2D with enabledContactListener on.
advice-nested-body = Put its collider on { $parent } with an offset, or join the two with a FixedJoint2D.
advice-check-in-engine = Check this part in Creator itself.
advice-mend-script = Mend the script, and save it.
advice-group-hidden = If the body's group was meant, set the collider's to DEFAULT.
advice-pick-group = Use one of the project's groups, by its bit value.
advice-tick-row = If it should collide, tick a cell in its row.
advice-use-bit = Write 1 << { $row }.
advice-one-sided = Add the category of { $yes } to that mask of { $no }.
advice-listen-any = Turn on enabledContactListener for the bodies that it should hear of.
advice-use-begin = Use BEGIN_CONTACT and END_CONTACT, and keep a flag in between.
advice-no-sleep = Turn allowSleep off, or keep a flag from BEGIN to END.
advice-contact-types = Use one of Contact2DType's four events.
advice-on-collider = Subscribe on the collider: getComponent(Collider2D).on(Contact2DType.{ $callback }, handler, this).
advice-keep-one = Keep one of the two subscriptions.
advice-pair-off = Subscribe a method with `this` in onEnable, and call off with the same arguments in onDisable.
advice-pass-this = Pass `this` as the third argument of on.
advice-no-contact = Use only the two colliders, or switch the project to Box2D.
advice-new-order = Take (selfCollider, otherCollider, contact).
advice-use-arguments = Use the handler's first two arguments, which are self and other.
advice-test-both = Test both orders, or subscribe on the collider, where the first argument is always its own.
advice-flip-normal = Flip the normal when contact.colliderA is not your own collider.
advice-copy-values = Copy the values that you need at once.
advice-use-impulse = Read getImpulse() in POST_SOLVE.
advice-untick = Untick { $a } and { $b } in the matrix.
advice-apply = Call apply() on the collider afterwards, outside any contact callback.
advice-put-off = Set a flag here and act on it in update, or use scheduleOnce.
advice-return-false = Return false from preSolve instead, which acts at once and does not stick.
advice-set-flag = Set a flag in the handler, and do the work once in update.
advice-use-box2d = Switch the project to Box2D, or use testAABB or testPoint.
advice-query-in-start = Make the query in start, or later.
advice-use-all = Use ERaycast2DType.All, and sort the hits by fraction.
advice-world-position = Use worldPosition.
advice-start-at-edge = Make the ray reach past the collider's edge, or use testPoint for what holds its start.
advice-one-box = Call testAABB once, and test what it returns.
advice-count-touches = Count BEGINs and ENDs instead of setting a flag, and mark a pickup as taken at the first.
advice-seam = Merge the flush colliders into one, or give the body a round or bevelled foot.
advice-metres = Velocities are in metres a second, of 32 px each. Use a lower one, or a shorter fixed time step.
advice-bullet = Turn bullet on, which would stop this, or keep it under { $speed } px/s.
advice-no-bullet = Keep it under { $speed } px/s, thicken what it hits, or cast a ray along its path. bullet would not help.
finding-needs-apply-in-start = { $name }: { $code } changes a built collider in start, and nothing calls apply(). It takes hold only if the node was spawned earlier in that frame, before physics. Spawned after physics or from a callback, it keeps the old shape.
findings-reading = Reading the scene and its scripts…
findings-none = Nothing found so far. Some mistakes show only while the scene runs, so play it.
findings-notes-tip = A note is about something that works, but is worth knowing.
findings-count = { $count } { $count ->
    [one] finding
   *[other] findings
  }
findings-notes = { $count } { $count ->
    [one] note
   *[other] notes
  }
findings-show = Why did my callback do nothing?
findings-fix = Fix it
findings-fix-tip = Makes this change to the open scene. Undo takes it back.
findings-go = Show
findings-go-tip = Goes to its frame, its nodes and its line.
findings-failed = The scene could not be checked. Its findings may be out of date.
finding-title-contact-call-no-effect = Call has no effect
finding-title-impulse-outside-post-solve = No impulse yet
finding-title-solve-callback-never-fires = Callback is silent
finding-title-listener-off = Listener is off
finding-title-listener-late = Listener on too late
finding-title-listens-on-node = Event never comes
finding-title-handler-not-registered = Never subscribed
finding-title-handler-registered-twice = Subscribed twice
finding-title-missing-off = No matching off()
finding-title-callback-arguments = Wrong arguments
finding-title-contact-field-missing = No such field
finding-title-assumes-collider-order = Order is assumed
finding-title-kept-shared-object = Kept, but reused
finding-title-world-changed-in-callback = Changed in a callback
finding-title-needs-apply = No apply()
finding-title-repeated-begin = BEGIN repeats
finding-title-filter-in-callback = Filtered in code
finding-title-heavy-callback = Heavy handler
finding-title-damage-from-velocity = Impact from speed
finding-title-group-meets-nothing = Meets nothing
finding-title-matrix-asymmetric = Matrix disagrees
finding-title-group-hidden-by-collider = Group overridden
finding-title-one-sided-mask = One-sided mask
finding-title-mask-change-ignored = Mask change ignored
finding-title-collider-without-body = No body
finding-title-nested-body = Body under a body
finding-title-degenerate-shape = Broken shape
finding-title-tunnelling = Passed through
finding-title-speed-capped = Speed capped
finding-title-tile-seam = Caught on a seam
finding-title-ray-starts-inside = Ray starts inside
finding-title-allclosest-missed = AllClosest misses
finding-title-local-coordinates = Local position
finding-title-query-unavailable = Query cannot work
finding-title-many-queries = Many rays
finding-title-engine-version = Another version
finding-title-not-simulated = Not run here
finding-title-call-works = Call works
advice-call-each-step = If it should last longer, make the call in { $callback }, which comes in every step.
findings-errors = Errors
findings-warnings = Warnings
findings-notes-switch = Notes
findings-switch-tip = { $what }: { $count }. Click to hide or show them.
findings-search = Search findings
findings-no-match = Nothing matches the search and the switches.
findings-show-all = Show all
findings-line = line { $line }
findings-out-of-date = out of date
findings-out-of-date-why = Out of date: this was found before the script got a syntax error.
findings-copy = Copy as text
findings-copy-all = Copy the findings as text
findings-copied = Copied as text.
findings-other-scene = In { $scene }, loaded in frame { $frame }
findings-open-scene = Open it
findings-open-scene-tip = Opens this scene by itself, so that it can be changed.
findings-fix-other-scene = This is in { $scene }, which a script loaded. Open that scene to change it.
findings-try = Try it
findings-try-tip = Runs the scene again with these lines, beside the old run. Your file is not changed.
findings-try-needs-scripts = Scripts are off. Turn them on to try it.
findings-trying = Trying a fix. Your files are not changed.
findings-stop-trying = Stop trying
findings-copy-code = Copy the new lines
findings-copy-script = Copy the whole script
syntax-title = Syntax error in { $file }, line { $line }
syntax-badge = Syntax error: { $place }
syntax-cannot-run = The script cannot run.
syntax-findings-kept = The script cannot run or be checked. What reading it found before is marked out of date.
syntax-not-checked = The script cannot run or be checked, so its findings are missing.
syntax-more = And { $count } more with a syntax error
picture-copy = Copy the view as a picture
picture-save = Save the view as a picture…
picture-copied = The picture is on the clipboard.
picture-saved = Saved { $file }
picture-not-copied = The picture could not be copied
picture-no-clipboard = There is no clipboard here that takes a picture. You can save it as a file instead.
picture-save-instead = Save as PNG…
finding-script-threw = { $name } failed with an error: { $error }
finding-script-syntax = { $name } does not compile: { $fault }
finding-script-gap = { $error } (The likely cause is not your code, but something that is missing here: { $gap }.)
finding-gap-at = line { $line } { $what }
related-gap = uses { $api }, which does nothing here
finding-unshown-api = A script uses { $api }, which does nothing here. That changes only how the game looks or sounds.
finding-bone-not-moved = { $name } has a collider that hangs from a skeleton's bone. Bones are not moved here, so it does not follow the animation.
finding-title-script-error = Script error
finding-title-script-gap = Error from elsewhere
advice-mend-handler = Mend the handler. When one throws, the engine abandons the rest of that physics step.
finding-bodiless-switched = { $name } has a collider but no body. It is built where its node is each time that it is switched on, and does not follow { $parent } after that. That is fine for a brief hit box.
finding-write-to-copy = { $name }: { $code } changes only the vector that { $property } gave, and physics never reads that back.
advice-assign-back = Keep the vector in a variable, change it, and assign it to { $property }.
finding-title-input-missed = A press missed
advice-mend-input = In the input file, correct the name, or press it in a frame in which it is on show.
finding-title-write-to-copy = Changes a copy
finding-title-sensor-has-no-manifold = Sensor has no points
finding-title-return-false-ignored = false is ignored
finding-title-disabled-never-cleared = Stays disabled
finding-title-flag-for-many-contacts = Flag clears too soon
finding-title-handler-on-first-collider-only = Only one collider heard
finding-title-group-test-never-holds = Test never holds
finding-title-sleeping-pair = Asleep, so unseen
finding-title-static-pair = Both are static
finding-title-collider-before-body = Collider came first
finding-title-scale-rebuilds-collider = Scale rebuilds it
finding-title-moved-by-node = Moved by its node
finding-title-collider-ignores-content-size = Collider not resized
finding-title-static-tiles-notify = Tiles call back
finding-title-ray-arguments = Ray's arguments
finding-title-ray-mask-skipped = Mask skips it
finding-title-ray-order-assumed = First is not nearest
finding-title-ray-hits-self = Ray hits its caster
finding-title-closest-point-overwritten = Wrong hit point
finding-title-query-result-is-array = A list, not a hit
finding-title-aabb-from-centre = Centre for a corner
finding-title-creator2-api = From Creator 2
finding-title-settings-missing = No physics settings
finding-title-listener-never-called = Listener never called
finding-title-handler-tests-impossible = Test never holds
finding-title-handler-returns-nothing = Handler returns nothing
finding-title-mask-call-no-effect = Mask call does nothing
finding-title-masks-filter-nothing = Masks filter nothing
finding-title-runaway = Runaway growth
finding-removal-throws = { $name }: { $code } switches a body off inside a contact callback. In Creator { $version }, which saved this project, that throws, and so does every later frame.
finding-version-followed = The project was saved by Creator { $version }. In that version, { $what }. That is simulated here too.
advice-mind-upgrade = If it was not meant, avoid it or move to Creator 3.8.5 or later, where it is otherwise.
finding-gap-package = the code uses { $package }, which is not installed
advice-fill-gap = If it is a package, install it. Otherwise check this part in Creator itself.
related-done-here = done here, in an extension
related-asked-here = the query
related-body-added = the body is added here
related-same-cause = also here, for the same reason
related-set-here = set here, in BEGIN
related-subscribed-here = subscribed here
finding-threw-nowhere = An error was thrown, at no line of the game's scripts: { $error }
finding-bodiless-animated = { $name } has no body, so a clip or a Layout moves its picture and leaves its collider behind.
finding-bodiless-shapeless = In Creator { $version }, which saved this project, a collider with no body on its node has no shape, so everything passes through it.
finding-bodiless-throws = In Creator { $version }, which saved this project, the engine throws in every step while a listening body touches a collider that has no body. That freezes the game.
finding-box-from-centre = { $name } gives testAABB a rectangle that starts at a node's position. A Rect starts at its lower left corner, so it covers only what is above and to the right.
finding-call-after-callback = { $name }: { $code } runs after its handler has returned. By then the impact has been worked out.
finding-call-after-step = { $name }: { $code } does nothing in Creator { $version }, which saved this project. There, callbacks come after the step is solved. That is not simulated: here it works.
finding-clip-needs-apply = The clip { $clip } changes the collider of { $name }, and nothing calls apply(), so physics keeps the old value.
finding-collider-first = { $name }: the collider is added before the body. It looks for its body only once, as it loads, so it gets no callbacks and not the body's group.
finding-disabled-body-lives = The RigidBody2D of { $name } is unticked, but in Creator { $version }, which saved this project, it still moves and collides.
finding-disabled-stays = { $name } sets disabled only at times, and never clears it. It stays on until the two part.
finding-first-collider = { $name } has { $count } colliders, and the handler is subscribed only on the first. It waits for another of them, which it never hears.
finding-first-hit = { $name } reads only the first hit of an All ray. They come in no order, so it may be a far one.
finding-first-hit-farther = { $name } reads only the first hit, and that was { $first }, although { $nearest } was nearer. { $mode } gives hits in no order.
finding-flag-cleared = { $name } left { $left }, and END turned its flag round while it still touched { $staying }. Each collider that it touches has its own BEGIN and END.
finding-group-never-comes = { $name } waits for a collider of { $b }, but the matrix keeps { $a } and { $b } apart, so none ever comes.
finding-group-on-body = { $name } tests a collider's group for { $group }, which never holds. { $holder } has that group on its body, and the collider's own stays as it is.
finding-group-revives = { $name }: { $code } is done to a collider that is off. In Creator { $version } on the builtin back end, that has it report contacts again. That is not simulated: here it stays off.
finding-held-up = { $name } is a dynamic body, and { $code } puts it in place in every frame. That undoes its fall, while gravity goes on adding to its speed.
finding-hidden-method = { $name } has a { $method }() of its own, which hides that of { $base }. That one subscribes the contact handler, so it never runs.
finding-layer-for-group = { $name }: { $code } is a node's layer, which is for cameras. Physics goes by groups.
finding-list-for-hit = { $name }: { $code } treats a query's result as one hit. It is an array, and counts as true even when it is empty.
finding-mask-ended-ray = { $name }: the ray lost { $lost }. Up to Creator 3.8.4, a collider that the mask leaves out ends the ray.
finding-mask-is-row = { $name }: the ray crossed { $skipped }, and its mask left it out. { $row } is the index of { $group }, but a mask needs its bit value, { $value }.
finding-mask-may-end-ray = { $name } casts a ray with a mask. In Creator { $version }, which saved this project, a collider that the mask leaves out ends the ray, so what it is after can be lost.
finding-mask-of-body = { $name }: the ray crossed { $skipped }, and its mask left it out. The mask names the group of its body, but its collider's own, { $group }, is what counts.
finding-mask-skipped = { $name }: the ray crossed { $skipped }, which is in { $group }, and its mask { $mask } left it out. Nothing in the scene passes that mask.
finding-mask-takes-nothing = { $name }: the ray can never hit anything. No collider of the project is in a group of its mask, { $code }.
finding-missing-field-written = { $name }: a contact has no { $field }, so setting it does nothing.
finding-name-for-group = { $name }: { $code } is a name, as in Creator 2. In Creator 3 a group is a number.
finding-no-settings = The project has no settings file, so its groups, matrix and physics back end are not known. It runs here with the defaults, which may not be the game's.
finding-node-group = { $name }: { $code } is from Creator 2. In Creator 3 a node has no group, and physics never looks at it.
finding-old-call = { $name } calls { $method }(), which is from Creator 2. Creator 3 has no such method, so this throws.
finding-physics-left-out = The project has 2D colliders, but 2D physics is left out of its engine. In the game they do nothing, although they run here.
finding-point-overwritten = { $name }: the ray hit { $hit }, but gave the point and normal of { $other }, which its mask left out. That is a fault of Closest with a mask.
finding-pushed-in = { $name } is a dynamic body, and { $code } puts it in place in every frame. That has pushed it into { $wall }.
finding-ray-direction = { $name } gives raycast a direction, where it takes the ray's end. So the ray runs towards the world's origin.
finding-ray-hits-self = { $name }: the ray hit { $own }, a collider of its own caster.
finding-ray-mask-third = { $name } gives raycast its mask third, where the mode belongs. So the ray has no mask, and hits every group.
finding-ray-one-vector = { $name } gives raycast one and the same vector for both ends, so the ray has no length. A vector's add() and set() change the vector itself.
finding-resized = { $code } resizes { $name }, but not its collider, which has a size of its own.
finding-return-false = { $name } returns false from a contact handler, as in cocos2d-x. Creator ignores that, and the two still collide.
finding-scale-rebuilds = A change of scale rebuilt the collider of { $name }, so it got a false END and BEGIN with { $other }.
finding-script-alone = { $error } (The likely cause is that { $scene } was run on its own, without what the game's earlier scenes set up.)
finding-sensor-manifold = { $name } reads the points or the normal of a contact, but { $sensor } is a sensor. Its contacts have no points, and the normal is left over from another contact.
finding-sleeping-pair = { $a } was brought onto { $b }, and nobody was told. { $name } is asleep, and the engine skips a pair in which no body is awake.
finding-solve-other-sensor = { $name } waits in { $callback } for { $sensor }, which is a sensor. A pair with a sensor never gets that callback.
finding-static-pair = { $a } and { $b } are both static, so the engine never tells of their overlap, even when code moves one onto the other.
finding-static-tiles = { $count } pairs of static shapes, such as { $a } and { $b }, call each other back. They get preSolve in every step, which slows the game.
finding-still-disabled = The contact of { $a } and { $b } stayed disabled after the handler had stopped asking for that. disabled lasts until the two part.
finding-surface-on-collider = { $name }: { $code } changes the collider, but this contact has its friction and restitution already, and keeps them.
finding-test-rowless = { $name } tests for a group that nothing has, because { $why }.
finding-uncalled-method = { $name } subscribes its contact handler in { $method }(), which neither the engine nor any script calls.
finding-resized-to = { $name } was resized to { $width } × { $height }, but not its collider, which has a size of its own.
finding-gap-network = there is no network, so the game's request failed
finding-works-after-step = { $name }: { $code } works in Creator 3.7.2 to 3.7.4, whose callbacks come after the step. Here they come during it, as in every other version, so it does not work as it does in your game.
finding-pair-came-swapped = The system's handler got { $a } first and { $b } second, and did nothing. It tests for them only the other way round.
finding-changed-in-place = Code changed a part of the size, offset or points of the collider of { $name }, and nothing calls apply(), so physics keeps the old shape.
advice-see-others = The engine itself throws on some mistakes. Look for the cause among the other findings.
advice-add-moving-body = Add a RigidBody2D of type Kinematic to the collider's node, with allowSleep off. Choose Animated only for a platform that carries things: it sweeps through all that lies on the way to a new place.
advice-add-start = Pass the end point: the start, plus the direction times the distance.
advice-apply-for-clip = Call apply() on the collider in lateUpdate while the clip plays. Or give the node one collider for each shape, and have the clip switch them on and off.
advice-body-first = Add the RigidBody2D first, or add both before the node is put in the scene.
advice-call-at-once = Make the call in the handler itself, before any await or timer.
advice-call-method = Call { $method }() from start(), or subscribe there.
advice-call-super = Call super.{ $method }() in it.
advice-centre-box = Take half the width from x, and half the height from y.
advice-clone-start = Make the end from a clone() of the start.
advice-collider-group = Use the group of the node's Collider2D, which is a bit value.
advice-come-from-start = Come to it from the game's start scene, by the banner's button or with --from-start. If it throws then too, mend the script.
advice-contact-members = Use what a contact has: disabled, disabledOnce, colliderA, colliderB, getWorldManifold(), getImpulse() and its setters.
advice-count-contacts = Keep count of the contacts, and turn the flag round only when none is left.
advice-disable = Set contact.{ $flag } = true.
advice-disable-collider = Untick its colliders too and make it Static, or switch the node off.
advice-disable-once = Set disabledOnce, which lasts for one step.
advice-filter-beforehand = Decide before they meet, by the collider's group or by making it a sensor. Or move to Creator 3.8.5 or later.
advice-first-item = Take its first item, or test its length.
advice-group-or-mask = Put what the ray should hit in a group of the mask, or add that group's bit to the mask.
advice-group-while-on = Set the group only while the collider is on, and switch it off afterwards.
advice-include-physics = In Project Settings > Feature Cropping, tick 2D Physics.
advice-keep-awake = Turn allowSleep off for { $name }.
advice-kinematic = Make { $name } Kinematic, with allowSleep off.
advice-leave-out-self = Give the ray a mask without the caster's group, or cast with All and leave its own colliders out.
advice-mask-by-hand = Cast with All and no mask, and pick the hits by their group. Or move to Creator 3.8.5 or later.
advice-mask-fourth = Pass a mode of ERaycast2DType third, and the mask fourth.
advice-mend-cause = This follows from the { $rule } finding. Mend that one.
advice-mend-earlier = This follows from the error at { $file }:{ $line }. Mend that one.
advice-on-each = Subscribe on each of getComponents(Collider2D).
advice-quiet-tiles = Take the tiles' own category out of their contactTest mask, or give them one negative group.
advice-rebuild-seldom = Call apply(), or set the body's type, only when the value has changed.
advice-rename = Name it { $method }.
advice-resize-collider = Set the collider's size too, and call apply().
advice-restore-settings = Open a copy of the project that has its settings folder, or open it once in Creator and set its groups.
advice-scale-child = Put the picture on a child node, and scale that.
advice-set-on-contact = Call the contact's own setter, such as contact.setFriction(0).
advice-sort-hits = Use Closest, or cast with All and sort the hits by fraction.
advice-test-body = Test the group of its body.
advice-use-instead = Use { $code }.
advice-use-position = Go by the two nodes' positions instead, or untick Sensor.
advice-use-velocity = Set its linearVelocity instead. If code alone should move it, make it Kinematic, with allowSleep off.
advice-world-manifold = Read it from contact.getWorldManifold().
advice-fill-property = { $code } is an empty property. Fill it in the editor's Inspector, on each node and prefab that has this script.
advice-set-sooner = { $code } is still empty at that moment. Set it sooner, or test for it first. What another script sets in onLoad is safe to use from start on.
advice-in-scene = In { $scene }, { $advice }
advice-lookup-failed = { $code } finds nothing. Add what it looks for, or correct the name.
advice-never-set = { $code } is never given a value. Set it in onLoad.
advice-test-first = { $code } is empty for this contact. Test for it first.
advice-and-step-abandoned = { $advice } When a handler throws, the engine abandons the rest of that physics step.
advice-apply-to-each = Call apply() afterwards on each collider whose group has another row now.
advice-apply-joint = Call apply() on the joint afterwards.
advice-runaway = Look for a script that copies its own node, since each copy copies itself again, and for spawning that never ends. Give each new collider a place of its own.
