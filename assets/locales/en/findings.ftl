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
version-bodiless = a collider without a body has no shape at all
version-callbacks = it sends BEGIN, STAY and END once for each pair of colliders, and no PRE_SOLVE or POST_SOLVE
version-spin = a saved angular velocity is in degrees a second, not radians
version-bodiless-throws = a listening body that touches a collider without a body throws
version-mask = a collider that fails a ray's mask ends the ray
version-destroy = destroying or deactivating a body's node in a callback throws, and so does every later frame
version-fan = it may split pieces of over 8 vertices, which gives more callbacks
finding-version = The project was saved by Creator { $version }, and 3.8.5 is simulated. In { $version }, { $what }.
finding-no-impulse = { $name }: getImpulse() in { $callback } gives null. There is an impulse only after the solver has run.
finding-call-late-used = { $name }: { $code } came too late. It was called in { $callback }, after the impact was worked out, and the solver used { $used }.
finding-call-late = { $name }: { $code } comes too late. In { $callback } the impact has been worked out already.
finding-call-no-effect = { $name }: { $code } in { $callback } does nothing. { $reason }
finding-call-once = { $name }: { $code } in BEGIN_CONTACT skips one solve only, and then the contact is solid again.
finding-call-tutorial = { $name }: { $code } in { $callback } works in the engine, and lasts until the contact ends. The tutorial says that it does nothing.
finding-degenerate = { $name } has a broken shape: { $why }.
finding-bodiless-child = { $name } has a collider but no body, so it stays behind when { $parent } moves, and can even block it.
finding-bodiless-turned = { $name } is turned { $angle }°, but it has no body, so its collider is not turned.
finding-bodiless-still = A collider with no body is static, and stays where it was loaded. That is fine for scenery.
finding-bodiless-handler = { $name } has a contact handler but no body, so the handler never runs.
finding-bodiless-moved = { $name } has no body, so { $code } moves its picture and leaves its collider behind.
finding-nested-body = { $name } has a body of its own under { $parent }, and no joint to it, so it does not follow when { $parent } moves.
finding-unsimulated-component = { $name } has a { $class }, which is not run here. Colliders that it moves or makes may differ.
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
finding-missing-off = { $name } subscribes to { $callback } with no matching off. That is harmless, unless the component is disabled and should not hear.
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
advice-add-animated-body = Add a RigidBody2D of type Animated or Kinematic to the collider's node.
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
advice-on-collider = Subscribe on the collider: getComponent(Collider2D).on(Contact2DType.BEGIN_CONTACT, handler, this).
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
findings-hide-notes = Hide { $count } { $count ->
    [one] note
   *[other] notes
  }
findings-notes-tip = A note is about something that works, but is worth knowing.
findings-more = And { $count } more. The check command lists them all.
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
