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
console-badge = { $count } script { $count ->
        [one] error
       *[other] errors
    }
console-logs = Logs
console-search = Search the console
console-fold = Fold repeats
console-fold-tip = On, one row stands for all that a line has said alike, whatever its numbers. Off, the rows are in the order they were said.
console-once = Once, in frame { $frame }.
console-many = { $count } times, in frames { $first } to { $last }.
console-previous = The time before
console-next = The next time
editor-open = Open in your code editor
editor-choose = Choose a code editor…
editor-title = Code editor
editor-automatic = Whichever is found (now { $editor })
editor-automatic-none = Whichever is found (now none)
editor-other = Another program
editor-program = The program's path
editor-browse = Browse…
editor-other-hint = The path alone is enough for a common editor. For another, put the path in double quotes and add its arguments, such as `{ $example }`.
editor-use = Use it
editor-needs-program = Give the path of the editor's program.
editor-no-shell = A shell or a batch file could run part of a file's name as a command. Choose the editor's own program, such as Code.exe.
editor-none-found = No code editor was found on this computer. Give the path of yours.
editor-cannot-start = { $program } could not be started: { $cause }
editor-failed = { $editor } ended with an error ({ $cause }). Another can be chosen in the Edit menu.
editor-opening = Opening line { $line } in { $editor }…
editor-opening-file = Opening the file in { $editor }. Go to line { $line } there.
editor-no-project = The script's own file is not here. Open its project to edit it.
