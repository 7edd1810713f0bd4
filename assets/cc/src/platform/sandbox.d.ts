// The globals that the sandbox gives to a game, for checking the scripts of our own scenes.

declare const console: typeof import('./console').console;
