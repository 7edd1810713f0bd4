attach-command = Attach to the running game
attach-command-tip = Shows the physics of the game in Creator's browser preview, as the real engine runs it.
attach-command-other = Attach to an address or a build…
attach-title = Attach to a running game
attach-where = Type the address of Creator's preview or of another server, or the folder of a web build. The game opens in your browser. Nothing in your project changes.
attach-field = Address or folder
attach-with-project = It is the game of the open project, { $name }
attach-without-project = Open the game's project first to get its source's findings too, and to save changes to the matrix.
attach-choose-folder = Choose a build…
attach-plugin = Save a plugin file…
attach-plugin-tip = For the simulator and mini-games. Save it in the project's assets, and import it as a plugin.
attach-go = Attach
attach-detach = Detach from the game
attach-open-browser = Open in the browser
attach-copy-address = Copy the address
attach-take-home = Take this frame as a scene
attach-take-home-tip = A copy to edit and run here, without scripts. The game waits, and you can come back to it.
attach-moment-name = Prediction from frame { $frame } of { $scene }
attach-moment-title = Prediction from frame { $frame }
attach-back = Back to the game
attach-back-tip = The attached game is paused, and its frames are kept.
attach-sign-prediction = Prediction
attach-prediction-tip = Our own physics, run on from frame { $frame } of the game. No scripts run, and contacts begin afresh, so the game itself may go otherwise.
attach-sign-awaited = Waiting for the game
attach-awaited-tip = Play the game at this address. No other tab is watched, not even one that Creator has opened. Keep both windows in sight: a browser stops a page that is hidden.
attach-awaited-plugin-tip = In Creator, select { $file }, tick Import As Plugin, and start the simulator or a debug build. The file works only until you detach.
attach-sign-loading = Game loading
attach-loading-tip = The page is open, but Creator has not started a scene in it yet. If that never happens, look for errors in the browser's console.
attach-sign-hidden = Page hidden
attach-hidden-tip = The browser runs no frames for a page that is hidden. Put its window beside this one.
attach-sign-closed = Page closed
attach-closed-tip = All its frames are kept. Open it again, and the run carries on.
attach-sign-failed = Not watching
attach-sign-detached = Detached
attach-detached-tip = All its frames are kept, to look at and to save.
attach-sign-director = director paused
attach-director-tip = The game has called director.pause(). Frames go by, but physics takes no steps.
attach-sign-past = Rewound
attach-past-tip = The game waits while you look back. Play shows the frames since, and then the game goes on.
attach-sign-live = Live
attach-live-tip = These frames come from the real engine, as you play.
attach-sign-paused = Game paused
attach-paused-tip = Step runs it on by one step of physics, and Play lets it go.
attach-picture-of = The picture is of frame { $frame }
attach-answer-predicted = Our prediction. The engine answers only for the frame that a running game is at.
attach-answer-same = The engine's own answer. Our prediction is the same.
attach-answer-engines = The engine's own answer.
attach-answer-differs = { $count ->
    [0] We predicted no hit, and the engine disagrees. Trust the engine: our reasons below may be wrong.
   *[other] We predicted otherwise: { $names }. Trust the engine: our reasons below may be wrong.
}
attach-frames-missed = { $count ->
    [one] One frame of the game is missing before this one, since Contact Lens had fallen behind.
   *[other] { $count } frames of the game are missing before this one, since Contact Lens had fallen behind.
}
attach-entries-left-out = This frame's log was too long, and lacks its last { $count } entries.
attach-new-page = The page was reloaded, or lost and found again.
attach-has-gaps = { $count ->
    [one] The run has a gap, at frame { $frame }. The timeline marks it.
   *[other] The run has { $count } gaps, the first at frame { $frame }. The timeline marks them.
}
attach-script-changed = The game runs another version of { $file } than the project has, so its lines may be off.
attach-scene-not-in-project = The project has no scene "{ $scene }". Is it this game's project?
attach-wasm = box2d-wasm hides its tree and the contacts that don't touch. The tree shown is made up, and a contact's disabled flags are not known.
attach-no-physics = The game has no 2D physics world, or has not switched it on yet.
attach-after-step = Creator { $version } tells scripts after the step, with no PRE_SOLVE or POST_SOLVE. The log has no STAY_CONTACT.
attach-bare-fixtures = The game has made Box2D fixtures without colliders. They act, but are not shown.
attach-not-built = This build of Contact Lens was made without the attach feature.
attach-bad-target = "{ $target }" is neither a folder nor an address such as localhost:7456.
attach-https = { $address }: https can't be attached to. Use an http address, or the build's folder.
attach-no-index = { $folder } is not a web build: it has no index.html.
attach-project-not-built = { $folder } is a project with no web build in it. Open it in Creator and attach to the preview, or build it for the web first.
attach-unreachable = Nothing answers at { $address }. For the preview, open the project in Creator. Its port is in Creator's Preferences, and is the next one for a second editor.
attach-port-taken = Port { $port } can't be used: { $cause }
attach-cannot-start = The server could not start: { $cause }
attach-no-browser = No browser could be opened ({ $cause }). Copy the address into one.
attach-forbidden = Contact Lens lets in only the address that it has given for this run. Open that one, whole.
attach-unreadable-file = Contact Lens could not pass this file on: it is too large, cut short, or compressed in a way that it doesn't read.
attach-malformed = The page sent something that makes no sense ({ $cause }), so it is no longer watched. The game plays on. Reload it to try again.
attach-too-much = The page sent more than the limit ({ $what }), so it is no longer watched. The game plays on.
attach-probe-failed = Our script in the game has stopped: { $cause } The game plays on. Reload it to try again.
attach-listener-failed = The game's frames could no longer be read, so the recording ends here.
attach-plugin-extension = { $file }: the name of a plugin file must end in .js.
attach-plugin-not-ours = { $file } is another script, and was left as it is. Choose a new name.
attach-open-this = Open that address in a browser and play. Closing the page, or Ctrl+C, saves the recording.
attach-no-frames = The game sent no frames, so the recording is empty.
attach-node-as-it-is = As the game has it in this frame.
attach-only-matrix = The running game feels only changes to the matrix. Save the others to the project, and preview or build it again.
attach-no-counts = The game can't be played again from here. It feels a change to the matrix from its next frame on.
attach-no-picture = No picture was taken near this frame
attach-pictures-left-out = The game's pictures are not saved.
