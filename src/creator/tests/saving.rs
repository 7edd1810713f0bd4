//! Saving the matrix changes the values that were asked for, and no other byte.

use fastrand::Rng;
use serde_json::{Value, json};

use super::Folder;
use crate::{
    creator::{ChangedLine, ProjectSave, SaveFailure, settings::PROJECT_JSON},
    rules::Matrix,
};

const FILE: &str = PROJECT_JSON;
const SETTINGS: &str = r#"{
  "__version__": "1.0.6",
  "physics": {
    "collisionGroups": [
      {
        "index": 1,
        "name": "玩家"
      }
    ],
    "collisionMatrix": {
      "0": 3,
      "1": 1
    },
    "fixedTimeStep": 1.0e-2
  }
}
"#;

fn with_settings(contents: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write(FILE, contents);
    folder
}

fn prepare(folder: &Folder, change: impl FnOnce(&mut Matrix)) -> ProjectSave {
    let project = folder.project();
    let mut matrix = project.matrix().clone();
    change(&mut matrix);
    ProjectSave::prepare(&project, &matrix).unwrap()
}

fn add_enemy(matrix: &mut Matrix) {
    matrix.names[2] = Some("ENEMY".into());
    matrix.set_pair(1, 2, true);
}

#[test]
fn the_files_style_and_encoding_stay() {
    let group = "      },\n      {\n        \"index\": 2,\n        \"name\": \"ENEMY\"\n      }\n";
    let expected = SETTINGS
        .replace("      }\n", group)
        .replace("\"1\": 1", "\"1\": 5,\n      \"2\": 2");
    let styles: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace("  ", "\t").into(),
        |text| text.replace("  ", "    ").trim_end().into(),
        |text| text.replace([' ', '\n'], "").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| encoding_rs::GBK.encode(text).0.into(),
    ];
    for (index, style) in styles.into_iter().enumerate() {
        let folder = with_settings(style(SETTINGS));
        prepare(&folder, add_enemy).write().unwrap();
        assert!(
            folder.read(FILE) == style(&expected),
            "style {index}: {}",
            String::from_utf8_lossy(&folder.read(FILE))
        );
    }
}

#[test]
fn bytes_that_would_not_come_back_the_same_are_never_rewritten() {
    let folder = with_settings(b"\xEF\xBB\xBF{\"note\": \"\xFF\"}");
    let mut matrix = Matrix::default();
    add_enemy(&mut matrix);
    assert_eq!(
        ProjectSave::prepare(&folder.project(), &matrix)
            .unwrap_err()
            .id,
        "creator-cannot-save"
    );
}

#[test]
fn the_change_can_be_shown_before_anything_is_written() {
    let folder = with_settings(SETTINGS);
    let save = prepare(&folder, |matrix| matrix.set_pair(1, 1, true));
    let line = |is_added, text: &str| ChangedLine {
        is_added,
        number: 12,
        text: text.into(),
    };
    assert_eq!(
        save.files[0].lines(),
        [line(false, "      \"1\": 1"), line(true, "      \"1\": 3")]
    );
    assert_eq!(
        save.written,
        [msg!("change-pair-on", a = "玩家", b = "玩家")]
    );
    assert_eq!(folder.read(FILE), SETTINGS.as_bytes());
}

#[test]
fn missing_settings_are_created() {
    let folder = Folder::new();
    prepare(&folder, |matrix| matrix.set_pair(0, 0, false))
        .write()
        .unwrap();
    assert_eq!(
        folder.read(FILE),
        b"{\n  \"physics\": {\n    \"collisionMatrix\": {\n      \"0\": 0\n    }\n  }\n}\n"
    );
}

#[test]
fn a_file_that_changed_meanwhile_is_kept_and_both_changes_can_be_had() {
    let folder = with_settings(SETTINGS);
    let project = folder.project();
    let mut matrix = project.matrix().clone();
    add_enemy(&mut matrix);
    let save = ProjectSave::prepare(&project, &matrix).unwrap();
    let theirs = SETTINGS.replace("\"1\": 1", "\"1\": 3");
    folder.write(FILE, &theirs);
    assert_eq!(save.write(), Err(SaveFailure::ChangedOnDisk(FILE.into())));
    assert_eq!(folder.read(FILE), theirs.as_bytes());
    ProjectSave::prepare(&project, &matrix)
        .unwrap()
        .write()
        .unwrap();
    assert_eq!(folder.project().matrix().rows[..3], [3, 7, 2]);
}

#[test]
fn any_run_of_changes_reads_back_and_leaves_other_settings_alone() {
    let starts = [
        json!({"general": {"physics": "]}"}}),
        json!({"physics": null, "general": [1, {}]}),
        json!({"physics": {"collisionGroups": [], "collisionMatrix": {}}, "general": 1}),
        json!({
            "physics": {"collisionMatrix": {"31": 4_294_967_295_u32, "3": -1}},
            "general": null,
        }),
    ];
    for (seed, start) in (0..8).zip(starts.iter().cycle()) {
        let folder = with_settings(if seed < 4 {
            format!("{start:#}")
        } else {
            start.to_string()
        });
        let mut random = Rng::with_seed(seed);
        let mut wanted = folder.project().matrix().clone();
        for _ in 0..6 {
            let row = [1, 2, 3, 10, 31][random.usize(..5)];
            wanted.names[row] = if random.u8(..3) > 0 {
                Some(format!("\"组\\{}", random.u8(..)))
            } else {
                None
            };
            wanted.set_pair(row, random.usize(..32), random.bool());
            prepare(&folder, |matrix| *matrix = wanted.clone())
                .write()
                .unwrap();
            assert_eq!(*folder.project().matrix(), wanted, "seed {seed}");
        }
        assert_eq!(
            serde_json::from_slice::<Value>(&folder.read(FILE)).unwrap()["general"],
            start["general"]
        );
    }
}
