effect-pair = { $a } and { $b } { $change }
effect-stop-both = stop pushing and notifying
effect-start-both = start pushing and notifying
effect-notify-instead = stop pushing, and start notifying
effect-push-instead = start pushing, and stop notifying
effect-stop-pushing = stop pushing
effect-start-pushing = start pushing
effect-stop-notifying = stop notifying
effect-start-notifying = start notifying
effect-other-handlers = are heard by other handlers
effect-never-runs = Silences { $handler }: nothing is left that would run it.
effect-falls-silent = Silences { $handler } for { $count ->
        [one] 1 pair
       *[other] { $count } pairs
    } of kinds.
effect-starts = Starts { $handler } for { $count ->
        [one] 1 pair
       *[other] { $count } pairs
    } of kinds.
effect-shifts = Silences { $handler } for { $lost } of the pairs of kinds, and starts it for { $gained }.
effect-compares = { $line } tests for { $group }, which { $kind } is no longer in.
effect-ray-mask = The ray at { $line } looks for { $group }, which { $kind } is no longer in.
effect-none = No pair of kinds changes.
matrix-set-by-code = { $lines } changes the matrix as the game runs, and may overwrite what is saved.
kind-code-overwrites = { $lines } sets the { $property } of { $name }, which overwrites the saved value when it runs.
kind-instances-override = { $count ->
        [one] 1 instance has its
       *[other] { $count } instances have their
    } own { $property }.
kind-unnamed-assignment = { $line } puts something in { $group } that reading can't name. A run shows what it is.
groups-step-listed = Listed in Changes as a step by hand. { $step }
saving-no-project = This scene belongs to no Creator project.
saving-saved = Saved { $count ->
        [one] 1 file
       *[other] { $count } files
    } to the project. "File > Revert the last save" takes that back.
saving-reverted = Put back { $count ->
        [one] 1 file
       *[other] { $count } files
    }.
saving-failed = The project was not saved. { $cause }
list-and-more = { $first } and { $count } more
effect-silent-on = Silences { $handler } for { $count ->
        [one] 1 pair
       *[other] { $count } pairs
    } of kinds. It never runs again on { $kinds }.
matrix-row-on = Tick { $group } with every group
matrix-row-off = Untick { $group } with every group
matrix-click-to-tick = Click to tick { $a } and { $b }
matrix-click-to-untick = Click to untick { $a } and { $b }
matrix-no-kinds = nothing is in it
matrix-group-holds = { $group }: { $kinds }
matrix-count = In the whole run: { $touches ->
        [one] 1 touch
       *[other] { $touches } touches
    }, { $heard } with callbacks.
matrix-cell-set-by-code = { $line } has set this cell in the run, and will overwrite what is saved.
matrix-cell-silences = An unsaved change silences a handler here. Changes says which.
matrix-cell-changed = Changed, and not saved yet.
matrix-delete-group = Delete { $group }, and put whatever is in it in DEFAULT
matrix-group-named-at = { $line } names this group.
kind-move-to = Move { $kind } to { $group }
kind-move-to-new = Give { $kind } a group of its own, which starts with the ticks of { $like }
kind-line-unknown = Only the run shows { $kind }, and no line is known to give it its group, so it can't be moved here.
kind-seen-in-run = seen in the run
kind-tip-saved = { $count ->
        [one] 1 collider
       *[other] { $count } colliders
    } in { $files ->
        [one] 1 file
       *[other] { $files } files
    }. Drag it onto a group to move it, or onto + Group for one of its own.
kind-tip-code = Code puts it in this group, at { $lines }. Moving it lists a step to do by hand.
kind-tip-run = The run had it in this group.
kind-code-always-overwrites = { $lines } always sets the { $property } of { $name }, so the saved value does nothing. Change it there.
counts-of-recording = A recording has no game code, so it can't be played again with the change.
counts-need-a-run = Play the game to see its counts before and after.
counts-under-way = Playing the whole run again: { $percent }%
counts-failed = The run could not be played again with this change.
counts-before-after = Over { $frames } frames with the same input: { $touches } touches become { $new_touches }, and { $heard } with callbacks become { $new_heard }.
counts-of-handler = { $name } ({ $line }): { $old } calls become { $new }.
why-choose-groups = Click one of these cases for its gates and fixes.
bits-bit = bit { $bit }
bits-others = the rest
topic-groups = Groups
topic-queries = Queries
topic-callbacks = Callbacks
panel-kinds = Kinds
panel-kinds-tip = What is in each group, across the whole project
command-lists = Lists beside the scene
inspector-close = Close it. I opens it again.
viewport-overlay = Show: { $name }
effects-title = Side effects
counts-title = The whole run
matrix-legend = A number counts touches. A folded corner is a change.
matrix-row-of = Row of { $group }
matrix-header-tip = Click to rename or delete it, or to tick its whole row. Drop a kind here to move it.
kind-own-group = A group of its own
kind-in-group = { $kind } in { $group }
kind-group-menu = The group of { $kind }
kinds-hint = Drag a kind onto a group, or right-click it. Click two to ask Why.
kinds-unread = Some kinds may be missing. { $cause }
kinds-line-tip = This line puts something here that reading can't name. Play the game until it does.
kinds-why-hint = Click two kinds to ask Why.
saving-button = Save to project…
saving-button-short = Save…
saving-button-tip = Shows every change to the project's files, and asks before writing.
saving-title = Save to the project?
saving-revert = Revert the last save…
saving-revert-title = Put the files back as they were?
saving-changed-on-disk = { $file } changed on disk meanwhile, and nothing was written. This is the diff for the files as they are now.
saving-hint = Nothing else in these files changes. If Creator has the project open, reopen it afterwards, or it may write its old values back.
saving-nothing = There is nothing to write.
saving-go-on = OK
saving-put-back = Put them back
saving-anyway = Save, and silence them
changes-to-save = Saving writes
changes-by-hand = To do by hand
changes-of-scene = Changed in this scene
changes-discard = Discard all
changes-discard-project = Discard project changes
changes-discard-tip = Drops the changes to groups and physics properties. Other edits, such as moves, stay. Undo brings them back.
changes-drop = Drop this change
editing-unsaved-project = The matrix or some physics properties have changed, and are not saved to the project.
inspector-made-by-code = Code makes this collider, so it is changed there.
inspector-change-kind = To change all like it:
inspector-masks-alone = Masks that are changed here part this collider from the other { $kind }. Bits changes them all.
why-want = I want:
why-want-tip = Offer the changes after which { $outcome }. Each has been tried on a copy of the run.
why-side = Side { $number } of the question
why-case = { $a } and { $b }: { $outcome }
why-only-in-run = No file holds this, so it lasts only for this run.
result-push = push
result-callback = callback
result-both = push, callback
result-neither = nothing
bits-name-taken = There is already a kind named { $name }.
bits-as-text = As text
bits-as-text-tip = Type or paste masks as your code has them, and rename or remove kinds.
bits-from-scene-tip = This kind is a node's or a prefab's, and has its name.
bits-brush = Make pairs do: { $wish }
bits-clear-all = Clear all
bits-clear-all-tip = No pair pushes or notifies.
bits-fill-all = Set all
bits-fill-all-tip = Every pair does what you have chosen.
bits-toggle-tip = Changes the kind, and all its nodes and spawns with it.
bits-by-groups-tip = The same results, with a negative group for each kind that passes through its own.
bits-cut-short = Only the first { $count } kinds are shown.
why-prefab = { $name } · prefab
counts-same = Over { $frames } frames with the same input, the counts stay the same: { $touches ->
        [one] 1 touch
       *[other] { $touches } touches
    }, { $heard } with callbacks.
why-parted-on-purpose = Code chooses their groups, and they meet in others, so { $a } and { $b } are most likely apart on purpose. No fix is offered for that. If you do mean it, tick their cell in the matrix.
why-one-case = In { $a } and { $b }, one of { $count } cases: { $headline }
effect-untested = { $lines } tests for a group, but not for { $a } or { $b }, so the handler may ignore them until you edit it.
change-mask-kind = The kind { $name } is new, or has new masks
change-other = The scene's rules, probes or names have changed
effect-cut-short = So many pairs change that only { $count } are listed and counted.
