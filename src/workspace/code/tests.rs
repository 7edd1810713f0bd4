use std::{fs, path::PathBuf, time::Duration};

use tempfile::TempDir;

use super::Command as Code;
use crate::{
    cocos2dx::Field,
    diagnose::{kinds::Proposal, pairs::Wish},
    scene::write_atomically,
    workspace::{
        Command, Dialog, Preferences, Request, Source, Workspace,
        editing::{Command as Editing, SaveAnswer},
        samples::{opened, wait},
    },
};

const GAME: &str = "// 主角和金币
enum { HERO = 1, COIN = 2, WALL = 4, FISH = 8 };
void addHero() {
    auto body = PhysicsBody::createCircle(9);
    body->setCategoryBitmask(HERO);
    body->setContactTestBitmask(WALL); // 只有墙
}
void addCoin() {
    auto body = PhysicsBody::createCircle(3);
    body->setCategoryBitmask(COIN);
    body->setContactTestBitmask(HERO);
}
void addFish(Level& level) {
    auto body = PhysicsBody::createCircle(3);
    body->setCategoryBitmask(FISH);
    body->setContactTestBitmask(level.mask());
}
class Cave : public Scene { bool init() { initWithPhysics(); addHero(); addCoin(); } };
class Lake : public Scene { bool init() { initWithPhysics(); addCoin(); addFish(read()); } };
";

/// A folder with the game in it, and a data folder beside that.
struct Folders(TempDir);

impl Folders {
    fn with(source: impl AsRef<[u8]>) -> Self {
        let folders = Self(TempDir::new().unwrap());
        fs::create_dir_all(folders.path("game/Classes")).unwrap();
        folders.save(source);
        folders
    }

    fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    fn save(&self, source: impl AsRef<[u8]>) {
        write_atomically(&self.path("game/Classes/Game.cpp"), source).unwrap();
    }

    /// With all of its scenes.
    fn open(&self) -> Workspace {
        let mut workspace = opened(&self.path("home"), Source::File(self.path("game")));
        workspace.send(Code::Narrow("game".into()));
        workspace
    }
}

fn contact_test(workspace: &Workspace, name: &str) -> Option<u32> {
    let row = workspace.scene().kinds.iter().find(|row| row.name == name);
    row.map(|row| row.masks.contact_test)
}

fn let_hero_hear_coin(workspace: &mut Workspace) {
    let kinds = &workspace.tuning().unwrap().kinds;
    let pair = ["Hero", "Coin"].map(|name| kinds.named(name).unwrap());
    let offer = kinds.offers(pair, Wish::BOTH).unwrap().remove(0);
    workspace.send(Proposal {
        masks: offer.masks,
        ..Proposal::default()
    });
    assert_eq!(contact_test(workspace, "Hero"), Some(6));
}

fn has_patch(workspace: &Workspace) -> bool {
    workspace.tuning().unwrap().has_changes()
}

#[test]
fn a_saved_patch_applies_to_the_very_bytes_and_no_source_is_written() {
    let windows_text = GAME.replace('\n', "\r\n");
    let in_gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    let folders = Folders::with(in_gbk(&windows_text));
    let source = folders.path("game/Classes/Game.cpp");
    let mut workspace = folders.open();
    let_hero_hear_coin(&mut workspace);
    assert!(workspace.has_unsaved_work());

    // Even the name of a source gives a patch beside it.
    workspace.send(Editing::Save);
    workspace.send(Editing::Answer(SaveAnswer::File(source.clone())));
    assert!(!workspace.has_unsaved_work());
    let bytes = fs::read(&source).unwrap();
    assert_eq!(bytes, in_gbk(&windows_text));

    let patch = fs::read(folders.path("game/Classes/Game.cpp.patch")).unwrap();
    let patched = diffy::apply_bytes(&bytes, &diffy::Patch::from_bytes(&patch).unwrap());
    let wanted = windows_text.replace("Bitmask(WALL)", "Bitmask(WALL | COIN)");
    assert_eq!(patched.unwrap(), in_gbk(&wanted));
}

#[test]
fn a_saved_source_is_read_again_and_the_users_changes_stay_until_it_has_them() {
    let folders = Folders::with(GAME);
    let mut workspace = folders.open();
    let_hero_hear_coin(&mut workspace);

    folders.save(GAME.replace("Bitmask(WALL)", "Bitmask(FISH)"));
    wait(&mut workspace, |workspace| {
        contact_test(workspace, "Hero") == Some(10)
    });
    assert!(has_patch(&workspace));

    folders.save(GAME.replace("Bitmask(WALL)", "Bitmask(FISH | COIN)"));
    wait(&mut workspace, |workspace| !has_patch(workspace));
    assert_eq!(contact_test(&workspace, "Hero"), Some(10));
    assert!(!workspace.has_unsaved_work());
}

#[test]
fn changes_to_a_kind_that_the_code_loses_are_handed_over_as_their_patch() {
    let folders = Folders::with(GAME);
    let mut workspace = folders.open();
    let_hero_hear_coin(&mut workspace);
    folders.save(GAME.replace("HERO", "KNIGHT").replace("Hero", "Knight"));
    wait(&mut workspace, |workspace| {
        contact_test(workspace, "Knight").is_some()
    });
    let has_lost_patch = |request: &Request| match request {
        Request::Dialog(Dialog::Failure(why)) => why.to_string().contains("WALL | COIN"),
        _ => false,
    };
    assert!(workspace.take_requests().iter().any(has_lost_patch));
}

#[test]
fn a_kind_that_has_the_change_under_a_new_name_has_lost_nothing() {
    let folders = Folders::with(GAME);
    let mut workspace = folders.open();
    let_hero_hear_coin(&mut workspace);
    let patched = GAME.replace("Bitmask(WALL)", "Bitmask(WALL | COIN)");
    folders.save(patched.replace("HERO", "KNIGHT").replace("Hero", "Knight"));
    wait(&mut workspace, |workspace| !has_patch(workspace));
    let is_dialog = |request: &Request| matches!(request, Request::Dialog(_));
    assert!(!workspace.take_requests().iter().any(is_dialog));
}

#[test]
fn a_kind_joins_the_grid_once_its_unknown_value_is_typed_in() {
    let folders = Folders::with(GAME);
    let mut workspace = folders.open();
    assert_eq!(contact_test(&workspace, "Fish"), None);
    workspace.send(Code::Type("Fish".into(), Field::ContactTest, Some(2)));
    assert_eq!(contact_test(&workspace, "Fish"), Some(2));
    assert!(!has_patch(&workspace));
    workspace.send(Command::Undo);
    assert_eq!(contact_test(&workspace, "Fish"), None);
}

#[test]
fn narrowing_never_leaves_a_change_behind() {
    let folders = Folders::with(GAME);
    let mut workspace = folders.open();
    let_hero_hear_coin(&mut workspace);
    workspace.send(Code::Narrow("Lake".into()));
    assert_eq!(contact_test(&workspace, "Hero"), Some(6));
    workspace.send(Code::Narrow("Cave".into()));
    assert_eq!(workspace.tuning().unwrap().kinds.part.name, "Cave");
    assert!(has_patch(&workspace));

    workspace.send(Code::DiscardChanges);
    workspace.send(Code::Narrow("Lake".into()));
    assert_eq!(contact_test(&workspace, "Hero"), None);
}

#[test]
fn changes_are_recovered_after_a_crash() {
    let folders = Folders::with(GAME);
    let mut workspace = folders.open();
    let_hero_hear_coin(&mut workspace);
    drop(workspace);

    let mut workspace = Workspace::new(folders.path("home"), Preferences::default());
    workspace.tick(Duration::ZERO);
    workspace.send(Editing::Recover);
    assert_eq!(contact_test(&workspace, "Hero"), Some(6));
    assert!(has_patch(&workspace));
}
