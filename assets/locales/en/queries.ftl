miss-holds-start = holds the start
miss-holds-start-why = holds the start, and a ray ignores what it starts in.
miss-masked = masked out
miss-masked-why = is in { $group }, and the mask lacks its bit, { $bit }.
miss-beyond = beyond the end
miss-beyond-why = is { $pixels } px beyond the end.
miss-behind = behind
miss-behind-why = is behind a nearer hit.
miss-lost = lost
miss-lost-why = was lost by AllClosest: a nearer hit had shortened the ray before its turn came.
miss-stopped = not reached
miss-stopped-why = was not reached: the search stopped at the first hit that it met.
miss-inactive = inactive
miss-inactive-why = is inactive or disabled.
miss-no-rays = no rays here
miss-no-rays-why = is on the ray, but the builtin back end has no rays.
miss-not-placed = not placed yet
miss-not-placed-why = gets its place only at the builtin back end's next step.
miss-too-short = ray too short
miss-too-short-why = is missed because the ray is too short for the engine.
miss-negative = negative size
miss-negative-why = is missed because the box has a negative size.
miss-near = near miss
miss-near-why = was tested, since its box is in the way, but its shape is not.
probe-box = Box
probe-point = Point
probe-empty = Choose the Ray (R), Box (B) or Point (P) tool and drag in the scene to see what the query returns.
probe-snap-hint = Shift keeps to the axes, Ctrl to the grid.
probe-choose-tip = The probe that this panel is about.
probe-cocos2dx-tip = What rayCast's callback returns. False stops it at the first shape that it meets.
probe-mask-tip = The ray's mask
probe-mask-hint = The mask { $value } selects the ticked groups.
probe-mask-all = All groups
probe-mask-none = None
probe-delete = Delete this probe
probe-hits = { $count ->
        [one] 1 hit
       *[other] { $count } hits
    }
probe-cost = tested { $tested }
probe-cost-short = tested
probe-cost-tip = What the query cost. It tests boxes of the AABB tree, which is cheap, and then only the shapes whose boxes it met. The Tree panel steps through them.
probe-throws = The engine throws here, since the world has no colliders.
probe-stale-point = An engine bug: the point and the normal are those of { $name }, which the mask left out. The collider and the fraction are right, so work the point out from the fraction.
probe-box-only = only its box
probe-box-only-tip = Its shape is outside. The engine tests its box in the tree, which has a margin, empty corners, and room to move.
probe-repeat = again
probe-repeat-tip = Another convex piece of a collider that is in the list already.
probe-misses = Why not these?
probe-closest-tip = The nearest hit.
probe-any-tip = The first hit that the search meets, which is often a far one.
probe-all-closest-tip = Meant to give the nearest hit of every collider. In the engine each hit shortens the ray, so some are lost.
probe-all-tip = Every piece that the ray enters, unsorted.
probe-tutorial = tutorial
probe-engine = engine
probe-numbers = In the world
probe-numbers-pinned = From the node that it is pinned to
probe-name-tip = Probes are saved with the scene.
probe-from = From
probe-to = To
probe-corner = Lower left
probe-pin = Pinned to
probe-pin-tip = A pinned probe follows its node, as a ground check does.
probe-unpinned = nothing
probe-all-costs = What all the probes cost
probe-rays-cost = Rays ({ $count }): { $cost }
probe-areas-cost = Boxes and points ({ $count }): { $cost }
probe-of-scripts = Queries that scripts made in this frame ({ $count })
probe-adopt = Turn it into a probe
tree-empty = The AABB tree is empty. It holds the colliders of a Box2D or cocos2d-x scene.
tree-no-probe = Drag a ray, a box or a point to step through its walk.
tree-play = Play the query's walk
tree-next = Next node of the walk
tree-slider-tip = How far the query has got. 0 shows its answer.
tree-shape = level { $level }, height { $height }, balance { $balance }
tree-pruned = The box of { $name } is missed, so all in it is skipped.
tree-entered = The box of { $name } is met, so the two boxes in it are tried.
tree-hit-at = { $name }: its shape is hit at { $fraction }.
tree-hit = { $name } is returned.
tree-missed = { $name }: its box is met, but its shape is missed.
tree-masked = { $name }: its shape is hit, but the mask leaves it out.
tree-ray = ray
tree-overlap = overlap
tree-none = none
tree-slab-tip = The slab test: the fractions at which the ray is between the box's left and right, between its bottom and top, and still within its length. The box is met where all three overlap.
probe-tested = { $boxes ->
        [one] 1 box
       *[other] { $boxes } boxes
    }, { $shapes ->
        [one] 1 shape
       *[other] { $shapes } shapes
    }
miss-label = { $name }: { $reason }
miss-label-several = { $name } and { $others } more: { $reason }
miss-not-dynamic = not dynamic
miss-not-dynamic-why = is not on a dynamic body. In Creator 2.4, testPoint and testAABB return only those.
miss-not-first-why = holds the point too, but in Creator 2.4 testPoint returns only the first that it finds.
tree-previous = Previous node of the walk
tree-holds = { $count } { $name }
tree-holds-part = part of { $name }
tree-holds-more = { $count } more
tree-holds-separator = { ", " }
tree-piece = { $name }, piece { $piece }
tree-own-box = fat box of { $name }
tree-root = root: { $contents }
tree-level = Level { $level }
tree-level-of = { $level } of { $deepest }
tree-level-slider = Level of the tree
tree-link = Level { $level } · { $contents }
tree-link-tip = { $contents }. Click to zoom to this box. Its size is in pixels.
tree-chain = { $count ->
        [one] 1 box holds
       *[other] { $count } boxes hold
    } { $name }
tree-chain-tip = Each box is inside the next, up to the root. A query finds the collider only if it meets them all. Edges that coincide are drawn a little apart.
tree-whole = Whole tree
tree-next-piece = Next piece: each has a leaf of its own
tree-show-list = List them
tree-show-levels = Back to levels
tree-ancestors = and above
tree-ancestors-tip = Also draw the levels above this one, faintly.
tree-left-box = { $name } left its fat box
tree-legend-branches = { $count ->
        [one] 1 box
       *[other] { $count } boxes
    }
tree-legend-leaves = { $count ->
        [one] 1 fat box
       *[other] { $count } fat boxes
    }
tree-legend-hint = Click a collider for its boxes
tree-legend-moves = { $count ->
        [one] 1 moving shape
       *[other] { $count } moving shapes
    } got a new fat box in this frame. { $left } had left the old one
tree-legend-left = its fat box a frame ago: it left that, and was put back
tree-legend-moved = its fat box a frame ago: it moved, and was put back
tree-legend-moves-tip = A leaf that moves is taken out of the tree, and put back with a new fat box. Creator does so in every step, even if the shape is still inside the old one.
tree-legend-entered = met: the query looks inside
tree-legend-pruned = missed: all in it is skipped
tree-legend-walk-tip = The bright box is the one that the query is testing at this step.
tree-to-walk = Walk the query
tree-legend-apart = Shared edges are drawn apart
