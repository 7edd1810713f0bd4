script-not-built = This build of Contact Lens can't run scripts. Build it with the "scripts" feature.
script-engine-failed = The script engine could not start: { $cause }
script-unknown = Code that could not be traced to a script
script-stopped-loop = { $script } was stopped: it ran too long in one frame. Look for an endless loop here.
script-stopped-depth = { $script } was stopped: its calls nest too deeply. Look for a function that calls itself without end.
script-stopped-memory = { $script } was stopped: scripts have used up their { $megabytes } MB of memory.
script-no-project = This scene belongs to no Creator project, so it has no scripts to run.
scripts-none-running = No scripts are running, so nothing hears the keys.
scripts-run = Run scripts
scripts-run-tip = Off leaves only the physics. Scripts are still read for findings.
scripts-empty = Open a Creator project to run its scripts.
console-failures = Scripts have thrown or been stopped { $count } { $count ->
    [one] time
   *[other] times
  }, and left work undone. Click to see where.
console-empty = What scripts log or throw appears here, with its frame.
source-empty = Click a file:line anywhere, or a name in the Scripts panel, to see the code.
source-missing = The code can't be shown: { $file } is not among the scripts that were read.
source-copy-path = Copy the file's path. Saving the file in your editor runs the scene again.
source-runs = Runs
source-runs-tip = Off, the engine never calls this script. Others can still import it.
source-go-to-frame = Go to the first frame in which this happened.
source-verdict = { $outcome } ×{ $count }, first in frame { $frame }. { $reason }
source-left-out = Line { $line } of { $file } can't be shown: whoever saved this recording left that script out.
