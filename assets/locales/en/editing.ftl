editing-duplicate = Duplicate
editing-delete = Delete
editing-make-prefab = Make a prefab
editing-made-prefab = { $name } is now a prefab. The Spawn tool drops it into the running scene.
editing-select-all = Select all
editing-inspect = Inspect
editing-save = Save
editing-save-as = Save as…
editing-new-box = Box
editing-new-circle = Circle
editing-new-polygon = Polygon
editing-replace-title = Replace the file?
editing-unsaved-title = Save your changes?
editing-unsaved = { $name } has changes that are not saved.
editing-unsaved-creator = Only groups and physics properties, such as friction, can be saved to a Creator scene. The Changes panel lists other edits, for you to repeat in Creator. You can also save a copy as a .ron scene, which only Contact Lens opens.
editing-discard = Discard
editing-changed-on-disk = { $file } has changed on disk since it was opened. Replacing it loses those changes.
editing-loses-comments = { $file } has comments in it. Saving keeps only those at its top.
editing-exists = { $file } already exists.
editing-recover-title = Recover unsaved work?
editing-recover-text = Contact Lens closed with unsaved changes to { $name }, last made { $minutes ->
        [0] less than a minute
       *[other] { $minutes } min
    } ago.
editing-recover = Recover
editing-later = Ask next time
editing-stale = Not reloaded
editing-not-kept-safe = Your unsaved work could not be backed up, so save it soon. { $cause }
editing-notes-unreadable = The probes and handlers remembered for this scene could not be read. { $cause }
editing-folder-unwritable = { $folder } can't be written to.
editing-cannot-recover = Unsaved work was found but could not be read. { $cause }
editing-reloaded = Reloaded from disk.
editing-already-saved = There is nothing new to save.
editing-saved = Saved { $file }
editing-file-newer = { $file } was written by a newer Contact Lens. Update to read it.
editing-copy-damaged = { $file } is damaged.
changes-empty = What you change is listed here, until it is saved.
changes-copy-tip = Copies the whole list as text.
changes-more = And { $count } more, which Copy includes.
conflict-title = Your edits and the file disagree
conflict-intro = The scene now shows what the file says. These edits of yours are set aside, not lost. They come back by themselves if the file changes back.
conflict-sign = Set aside: { $count }
conflict-more = And { $count } more.
conflict-keep-mine = Keep mine
conflict-keep-files = Use the file's
conflict-all-mine = Keep mine for all
conflict-all-files = Use the file's for all
conflict-later = Decide later
conflict-nowhere = Yours can only wait until the file has this component again.
conflict-yours = Yours: { $step }
conflict-files = In the file: { $step }
conflict-item = { $name }
conflict-leaving = { $count ->
        [one] 1 edit clashes with the file, and waits
       *[other] { $count } edits clash with the file, and wait
    } for your choice.
conflict-show = Show them
conflict-taken-over = Edits of yours that the file now has too: { $count }. They no longer count as unsaved.
conflict-placed-again = The file no longer clashes, so { $count ->
        [one] 1 edit of yours is
       *[other] { $count } edits of yours are
    } back.
conflict-changed-by-both = You and the file both changed { $what }.
conflict-added-by-both = You and the file both added { $what }, with different values.
conflict-removed-by-file = You changed { $what }, and the file no longer has it.
conflict-changed-by-file = You deleted { $what }, and the file has changed it.
conflict-needs = Your edit of { $what } needs "{ $node }", which the file no longer has.
conflict-unsure = You changed { $what }. It may now be "{ $node }", but the file has changed too much to be sure.
conflict-invalid = Your edits of { $what } don't fit the file as it is now. { $cause }
conflict-subject-node = "{ $node }"
conflict-subject-order = the order of the children of "{ $node }"
conflict-subject-top-order = the order of the top nodes
conflict-subject-settings = the scene's settings
conflict-subject-groups = the names of groups or bits
conflict-subject-probes = the probes
conflict-subject-handlers = the scene's handlers
conflict-subject-prefabs = the prefabs or kinds
conflict-subject-scene = the scene
