use std::{fs, path::Path, sync::Arc};

use tempfile::TempDir;

use super::Resolver;
use crate::{creator::Project, script::reading::Reading};

pub const IMPORTER: &str = "assets/play/Main.ts";

pub const SCRIPTS: [&str; 12] = [
    "assets/C# port/Gun#2.ts",
    "assets/Top.ts",
    "assets/play/Hero.ts",
    "assets/play/Main.ts",
    "assets/play/Äpfel.ts",
    "assets/play/both.ts",
    "assets/play/both/index.ts",
    "assets/play/hero.state.ts",
    "assets/play/index.ts",
    "assets/play/ui/index.ts",
    "assets/play/主角.ts",
    "assets/shared/Maths.ts",
];

/// What [`IMPORTER`] may write, and which of [`SCRIPTS`] that means.
pub const SPELLINGS: &[(&str, Option<&str>)] = &[
    ("./Hero", Some("assets/play/Hero.ts")),
    ("./Hero.ts", Some("assets/play/Hero.ts")),
    ("./Hero.js", Some("assets/play/Hero.ts")),
    ("./Hero/", Some("assets/play/Hero.ts")),
    (".//./Hero", Some("assets/play/Hero.ts")),
    ("./nowhere/../Hero", Some("assets/play/Hero.ts")),
    ("./hero.state", Some("assets/play/hero.state.ts")),
    ("./主角", Some("assets/play/主角.ts")),
    ("../Top", Some("assets/Top.ts")),
    ("../C# port/Gun#2", Some("assets/C# port/Gun#2.ts")),
    (r"..\shared\Maths", Some("assets/shared/Maths.ts")),
    // Index files.
    (".", Some("assets/play/index.ts")),
    ("./", Some("assets/play/index.ts")),
    ("./ui", Some("assets/play/ui/index.ts")),
    ("./ui/", Some("assets/play/ui/index.ts")),
    ("./ui/index", Some("assets/play/ui/index.ts")),
    ("./ui.js", Some("assets/play/ui/index.ts")),
    ("./both", Some("assets/play/both.ts")),
    // From the project's folder, above which there is nothing.
    ("db://assets/Top", Some("assets/Top.ts")),
    ("db://assets/play/../Top.ts", Some("assets/Top.ts")),
    ("db://assets/play/ui", Some("assets/play/ui/index.ts")),
    ("../../../assets/Top", Some("assets/Top.ts")),
    // In another case.
    ("./hero", Some("assets/play/Hero.ts")),
    ("./HERO.JS", Some("assets/play/Hero.ts")),
    ("./äpfel", Some("assets/play/Äpfel.ts")),
    ("./UI", Some("assets/play/ui/index.ts")),
    ("db://Assets/SHARED/maths", Some("assets/shared/Maths.ts")),
    // Nothing.
    ("", None),
    ("Hero", None),
    ("./Villain", None),
    ("./Hero?raw", None),
    ("./Hero#part", None),
    ("../shared", None),
    ("/assets/Top", None),
    ("db://internal/Top", None),
    ("node:fs", None),
];

/// A project in the folder `game`, so that there is room for files outside it.
pub struct Game(TempDir);

impl Game {
    /// With empty files of these names.
    pub fn with(files: &[&str]) -> Self {
        let game = Self(TempDir::new().unwrap());
        for file in files {
            game.write(file, "");
        }
        game
    }

    pub fn write(&self, file: &str, text: &str) {
        let path = self.0.path().join("game").join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn outside(&self) -> &Path {
        self.0.path()
    }

    pub fn project(&self) -> Arc<Project> {
        Project::find(&self.0.path().join("game")).unwrap()
    }

    #[track_caller]
    fn assert_resolves(&self, importer: &str, table: &[(&str, Option<&str>)]) {
        let resolver = Resolver::of_project(&self.project());
        for &(specifier, expected) in table {
            let found = resolver.resolve(importer, specifier);
            assert_eq!(found.as_deref(), expected, "{specifier}");
        }
    }
}

/// The file that reading takes [`IMPORTER`] to import, with no project on disk.
pub fn file_that_is_read(specifier: &str) -> Option<String> {
    let import = format!("import {{ a }} from {};", serde_json::json!(specifier));
    let scripts = SCRIPTS.map(|file| (file.to_owned(), import.clone()));
    let reading = Reading::of(scripts.into()).unwrap();
    let &imported = reading.file(IMPORTER).unwrap().imports.first()?;
    Some(reading.files[imported].path.clone())
}

#[test]
fn reading_needs_no_project_on_disk() {
    for &(specifier, expected) in SPELLINGS {
        let read = file_that_is_read(specifier);
        assert_eq!(read.as_deref(), expected, "{specifier}");
    }
}

#[test]
fn the_exact_name_comes_first() {
    let files = ["a/Net.ts", "a/lib.js", "a/lib.ts", "a/net.js", "a/net.mjs"];
    let resolver = Resolver::of_files(files);
    for (specifier, expected) in [
        ("./Net", "a/Net.ts"),
        ("./net", "a/net.js"),
        ("./NET", "a/Net.ts"),
        ("./lib", "a/lib.ts"),
        ("./lib.js", "a/lib.js"),
    ] {
        assert_eq!(resolver.resolve("a/b.ts", specifier).unwrap(), expected);
    }
}

#[test]
fn code_that_the_project_does_not_list_is_found_on_disk() {
    let game = Game::with(&[
        IMPORTER,
        "assets/play/.hidden.ts",
        "assets/play/levels.json",
        "assets/play/old.cjs",
        "tools/build.mjs",
    ]);
    game.write("tools/package.json", "{ broken");
    game.assert_resolves(
        IMPORTER,
        &[
            (".hidden", Some("assets/play/.hidden.ts")),
            ("./old.cjs", Some("assets/play/old.cjs")),
            ("../../tools/build", Some("tools/build.mjs")),
            ("./levels.json", Some("assets/play/levels.json")),
        ],
    );
}

#[test]
fn packages_are_found_in_node_modules() {
    let game = Game::with(&[
        IMPORTER,
        "node_modules/@team/kit/lib/index.js",
        "node_modules/broken/index.js",
        "node_modules/dual/common.js",
        "node_modules/dual/modern.mjs",
        "node_modules/dual/node_modules/plain/index.js",
        "node_modules/plain/index.js",
        "node_modules/single.js",
    ]);
    game.write(
        "node_modules/@team/kit/package.json",
        "\u{feff}{\"main\": \"lib\"}",
    );
    game.write("node_modules/broken/package.json", "[]");
    game.write(
        "node_modules/dual/package.json",
        r#"{"main": "common.js", "module": "modern.mjs", "exports": "./modern.mjs"}"#,
    );
    game.assert_resolves(
        IMPORTER,
        &[
            ("@team/kit", Some("node_modules/@team/kit/lib/index.js")),
            ("broken", Some("node_modules/broken/index.js")),
            ("dual", Some("node_modules/dual/modern.mjs")),
            ("dual/common", Some("node_modules/dual/common.js")),
            ("plain", Some("node_modules/plain/index.js")),
            ("single", Some("node_modules/single.js")),
            ("absent", None),
        ],
    );
    let own_copy = "node_modules/dual/node_modules/plain/index.js";
    game.assert_resolves("node_modules/dual/common.js", &[("plain", Some(own_copy))]);
}

#[test]
fn no_import_leads_out_of_the_project() {
    let game = Game::with(&[IMPORTER, "../secret.ts", "../node_modules/above/index.js"]);
    game.write(
        "node_modules/leaky/package.json",
        r#"{"main": "../../../secret.ts"}"#,
    );
    let full_path = game.outside().join("secret.ts").display().to_string();
    game.assert_resolves(
        IMPORTER,
        &[
            ("../../../secret", None),
            (r"..\..\..\secret", None),
            ("db://../secret", None),
            ("leaky/../../../secret", None),
            ("leaky", None),
            ("above", None),
            (&full_path, None),
            (&format!("file://{full_path}"), None),
            (&"./a".repeat(100_000), None),
        ],
    );
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_inside_the_project() {
    let game = Game::with(&[IMPORTER, "store/kit/index.js", "../far/index.js"]);
    let root = game.outside().join("game");
    fs::create_dir(root.join("node_modules")).unwrap();
    for (target, link) in [
        ("../store/kit", "node_modules/kit"),
        ("../../far", "node_modules/far"),
        ("../../far/index.js", "node_modules/file.js"),
    ] {
        std::os::unix::fs::symlink(target, root.join(link)).unwrap();
    }
    game.assert_resolves(
        IMPORTER,
        &[
            ("kit", Some("node_modules/kit/index.js")),
            ("far", None),
            ("file", None),
        ],
    );
}

#[cfg(unix)]
#[test]
fn a_linked_package_finds_what_lies_beside_its_real_folder() {
    let helper = "node_modules/.pnpm/kit/node_modules/helper/index.js";
    let game = Game::with(&[
        IMPORTER,
        helper,
        "node_modules/.pnpm/kit/node_modules/kit/index.js",
    ]);
    let link = game.outside().join("game/node_modules/kit");
    std::os::unix::fs::symlink(".pnpm/kit/node_modules/kit", link).unwrap();
    game.assert_resolves("node_modules/kit/index.js", &[("helper", Some(helper))]);
}

#[test]
fn neither_an_import_map_nor_a_mount_leads_out_of_the_project() {
    let game = Game::with(&[IMPORTER, "../secret.ts"]);
    game.write(
        "settings/v2/packages/project.json",
        r#"{"script": {"importMap": "project://map.json"}}"#,
    );
    game.write("map.json", r#"{"imports": {"up/": "../", "odd": 1}}"#);
    game.write(
        "extensions/kit/package.json",
        r#"{"contributions": {"asset-db": {"mount": {"path": "../../.."}}}}"#,
    );
    game.assert_resolves(
        IMPORTER,
        &[
            ("up/secret", None),
            ("odd", None),
            ("db://kit/secret", None),
        ],
    );
    assert_eq!(game.project().scripts(), [IMPORTER]);
}

#[test]
fn the_project_shows_why_an_import_leads_nowhere() {
    let game = Game::with(&[IMPORTER, "node_modules/here/index.js"]);
    game.write(
        "package.json",
        r#"{"dependencies": {"@team/kit": "1", "here": "1"}}"#,
    );
    let resolver = Resolver::of_project(&game.project());
    let not_installed = msg!("module-not-installed", name = "@team/kit");
    let no_extension = msg!("module-no-extension", name = "frame");
    for (specifier, expected) in [
        ("@team/kit/dist/a.js", Some(not_installed)),
        ("db://frame/core/Root", Some(no_extension)),
        ("here/gone", None),
        ("unnamed", None),
        ("db://assets/Gone", None),
        ("./Gone", None),
    ] {
        assert_eq!(resolver.why_absent(specifier), expected, "{specifier}");
    }
}
