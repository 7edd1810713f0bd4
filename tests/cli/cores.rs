//! `check` on several cores: what it prints, and its progress.

use std::fs;

use crate::support::{Scratch, contact_lens_on_cores};

const LEVELS: usize = 12;

/// Levels that each give a warning and whose script throws, and two that can't be read.
fn game_of_many_levels() -> Scratch {
    let game = Scratch::with_shooter();
    let read = |file: &str| fs::read_to_string(game.path(file)).unwrap();
    let level = read("assets/scenes/Level1.scene");
    for number in 0..LEVELS {
        game.write(&format!("assets/scenes/Copy{number}.scene"), &level);
    }
    game.write("assets/scenes/Copy3a.scene", "[");
    game.write("assets/scenes/Copy7a.scene", "{}");
    fs::remove_file(game.path("assets/scripts/Health.ts.meta")).unwrap();
    // The error is told with the first scene that has it, and the first is the slowest to get there.
    let gun = read("assets/scripts/Gun.ts").replace(
        "update() {",
        "update() {
            if (this.node.scene.name === 'Copy0') for (let turn = 0; turn < 50000; turn++);
            if (this.frame === 9) throw new Error('jammed in ' + this.node.scene.name);",
    );
    game.write("assets/scripts/Gun.ts", gun);
    game
}

#[test]
fn any_number_of_cores_prints_the_same() {
    let game = game_of_many_levels();
    let folder = game.path("");
    let mut arguments = vec!["check", &folder, "--frames", "10"];
    if cfg!(feature = "scripts") {
        arguments.push("--scripts");
    }
    let alone = contact_lens_on_cores(&arguments, 1);
    assert_eq!(alone.code, 2, "{alone:?}");
    assert!(alone.stdout.contains("Checked 14 scenes"), "{alone:?}");
    assert_eq!(
        alone.stdout.contains("jammed in Copy0"),
        cfg!(feature = "scripts"),
        "{alone:?}"
    );
    let places = ["Copy0.", "Copy1.", "Copy9.", "Copy3a.", "Copy7a."]
        .map(|file| alone.stderr.find(file).expect(file));
    assert!(places.is_sorted(), "{}", alone.stderr);
    // Nothing of the progress goes to a pipe.
    for line in alone.stderr.lines() {
        assert!(
            line.starts_with("warning: ")
                || line.starts_with("error: ")
                || line.contains("--from-start"),
            "{line}"
        );
    }

    let together = contact_lens_on_cores(&arguments, 5);
    assert_eq!(together.stdout, alone.stdout);
    assert_eq!(together.stderr, alone.stderr);
    assert_eq!(together.code, alone.code);
}

#[test]
fn a_failure_of_every_run_is_told_once() {
    let game = Scratch::with_shooter();
    let input = game.write("input.json", "{");
    let arguments = ["check", &game.path(""), "--frames", "5", "--input", &input];
    let ran = contact_lens_on_cores(&arguments, 4);
    assert_eq!(ran.code, 2);
    assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_is_shown_the_progress_and_is_left_clear() {
    use std::{
        io::Read,
        os::fd::FromRawFd,
        process::{Command, Stdio},
        ptr,
    };

    let mut ends = [0; 2];
    let [ours, theirs] = &mut ends;
    // SAFETY: the last three may be null, and the two descriptors that it gives are ours alone.
    let [mut terminal, stderr] = unsafe {
        let failure = libc::openpty(ours, theirs, ptr::null_mut(), ptr::null(), ptr::null());
        assert_eq!(failure, 0);
        // Or the programs that other tests start would hold them open.
        for end in ends {
            libc::fcntl(end, libc::F_SETFD, libc::FD_CLOEXEC);
        }
        ends.map(|end| fs::File::from_raw_fd(end))
    };
    let game = Scratch::with_shooter();
    let arguments = ["check", &game.path(""), "--frames", "20"];
    let check = Command::new(env!("CARGO_BIN_EXE_contact-lens"))
        .args(arguments)
        .env("TERM", "xterm")
        .stdout(Stdio::piped())
        .stderr(stderr)
        .spawn()
        .unwrap();
    let mut shown = Vec::new();
    // A terminal ends with an error, once its program has closed it.
    let _ = terminal.read_to_end(&mut shown);
    let shown = String::from_utf8(shown).unwrap();

    for words in ["Reading scenes and prefabs", "0/6", "of 2 scenes", "0/40"] {
        assert!(shown.contains(words), "{words}: {shown:?}");
    }
    const CLEAR_LINE: &str = "\r\x1b[2K";
    assert!(shown.ends_with(CLEAR_LINE), "{shown:?}");
    let printed = check.wait_with_output().unwrap().stdout;
    assert_eq!(
        String::from_utf8(printed).unwrap(),
        contact_lens_on_cores(&arguments, 1).stdout
    );
}
