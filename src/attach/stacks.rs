//! Finding the game's own code in a browser's stack.

/// Parts of the addresses of scripts that are the engine's, its loader's or ours.
const NOT_THE_GAMES: [&str; 10] = [
    "contact-lens",
    "/cocos-js/",
    "/cocos2d-js",
    "/scripting/engine/",
    "/app/engine/",
    "/engine/bin/",
    "/systemjs/",
    "/system.bundle",
    "polyfills",
    "/preview-app/",
];

/// One call in a stack.
#[derive(Debug, PartialEq)]
pub struct Call<'a> {
    /// Without its class, whose name a release build has lost. It may be empty.
    pub function: &'a str,
    pub address: &'a str,
    /// Both count from 1.
    pub line: u32,
    pub column: u32,
}

pub fn is_of_game(address: &str) -> bool {
    !NOT_THE_GAMES.iter().any(|part| address.contains(part))
}

pub fn first_call_of_game(stack: &str) -> Option<Call<'_>> {
    let mut calls = stack.lines().filter_map(call_in);
    calls.find(|call| is_of_game(call.address))
}

/// Chromium writes `at name (address:1:2)` or `at address:1:2`, and others `name@address:1:2`.
fn call_in(line: &str) -> Option<Call<'_>> {
    let (function, place) = match line.trim().strip_prefix("at ") {
        Some(call) => match call.strip_suffix(')') {
            Some(named) => named.split_once(" (")?,
            None => ("", call),
        },
        None => line.split_once('@')?,
    };
    let (rest, column) = place.rsplit_once(':')?;
    let (address, line) = rest.rsplit_once(':')?;
    // A function that was called by another name is written `e.t [as onHit]`.
    let function = match function.split_once(" [as ") {
        Some((_, alias)) => alias.trim_end_matches(']'),
        None => function.rsplit(['.', ' ', '/']).next()?,
    };
    Some(Call {
        function: if function.contains('<') { "" } else { function },
        address,
        line: line.parse().ok()?,
        column: column.parse().ok()?,
    })
}

impl Call<'_> {
    /// The script's path and query, if it may have come from our server.
    pub fn path(&self) -> Option<&str> {
        let rest = self.address.strip_prefix("http://")?;
        let (authority, _) = rest.split_once('/')?;
        let is_local = authority.starts_with("127.0.0.1:") || authority.starts_with("localhost:");
        is_local.then_some(&rest[authority.len()..])
    }
}
