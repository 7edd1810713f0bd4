script-not-built = This build of Contact Lens can't run scripts. Build it with the "scripts" feature.
script-engine-failed = The script engine could not start: { $cause }
script-stopped-loop = { $script } was stopped: it ran too long in one frame. Look for an endless loop here.
script-stopped-depth = { $script } was stopped: its calls nest too deeply. Look for a function that calls itself without end.
script-stopped-memory = { $script } was stopped: scripts have used up their { $megabytes } MB of memory.
script-no-project = This scene belongs to no Creator project, so it has no scripts to run.
