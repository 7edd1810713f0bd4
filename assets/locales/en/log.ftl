log-touched = { $a } touched { $b }
log-overlapped = { $a } overlapped { $b }
log-about-to-push = { $a } is about to push { $b }
log-pushed = { $a } pushed { $b }
log-parted = { $a } and { $b } parted
log-filtered = { $a } and { $b } parted (filtered out)
log-rebuilt = { $a } and { $b } parted (one was rebuilt)
log-switched-off = { $a } and { $b } parted (one was switched off)
log-destroyed = { $a } and { $b } parted (one was destroyed)
log-with-impulse = { $meeting } with impulse { $impulse }
log-until = { $meeting }, and again in each step to frame { $frame }
log-break = {" · "}
log-colon = {": "}
log-semicolon = {"; "}
log-then = {", then "}
log-heard = heard by { $who }
log-hearer = { $who } in { $handler }
log-no-code = no handler ran (the engine told { $who })
log-no-change = , with no change seen
log-printed = printed
log-threw = threw
log-more = and { $count } more
log-unnamed-handler = an unnamed function
log-handler-without-code = a no-code handler
log-anyone = Anyone
log-pair = { $a } and { $b }
log-any-handler = Only where a handler ran
log-any-verdict = Any verdict
log-whose-tip = Whose callbacks are listed. Select one node or two to find them here, or right-click a row.
log-search = Search the log
log-clear = Clear the search and the filters
log-only = Only { $what }
log-copy = Copy as text
log-follow = Back to the playhead
log-row-tip = Frame { $frame }, callback { $number }. Click to stop there and see the details.
log-searching = Searching: { $percent }%
log-empty = Nothing has touched yet. Callbacks are listed here as the scene plays, oldest first.
log-nothing-found = No callback in this run fits the search and the filters.
log-quiet-frame = Frame { $frame }, the playhead: no callbacks
log-hidden-frame = Frame { $frame }, the playhead: { $count ->
        [one] 1 callback
       *[other] { $count } callbacks
    }, not sent or filtered out
log-folded-solves = { $count } PRE and POST of touches that go on. Click to list them
log-folded-calls = { $count } calls outside any callback. Click to list them
log-fold = Fold the repeats of this frame
live-title = { $script }: live at frame { $frame }
live-saved = Saved values, which the script starts from. They are not live.
live-watch = Watch { $name } in the timeline
live-unwatch = Stop watching { $name }
live-in-callback = callback, frame { $frame }
live-in-callback-tip = Callback { $number } of frame { $frame } set it to { $value }. Click to go there.
live-in-frame = frame { $frame }
live-in-frame-tip = It became { $value } in frame { $frame }. No callback was seen to do it. Click to go there.
live-absent = { $name }: not in this frame
live-lane-tip = { $name } of { $node }. A diamond is a callback that changed it.
log-inspect = Inspect this contact
log-handler-or-not = Handler or not
live-references = { $count ->
        [one] 1 reference
       *[other] { $count } references
    }
log-unheard = { $count } not sent
log-no-push = { $a } did not need to push { $b }
log-found = { $count } found
log-repeats = Then, in each step to frame { $frame }, the same PRE and POST again for { $a } and { $b }{ $others ->
        [0] {""}
        [one] , and for 1 more pair
       *[other] , and for { $others } more pairs
    }
