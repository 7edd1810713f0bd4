//! The manual and the reference, which are built in, as web pages in the user's data folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

use super::{Dialog, Request, Workspace};
use crate::{message::Message, scene::write_atomically, text::Language};

static DOCS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/docs");
const STYLE: &str = include_str!("../../assets/manual.css");

impl Workspace {
    pub(super) fn open_manual(&mut self, language: Language) {
        let opened = write_pages(&self.home, language).and_then(|page| {
            let file = page.display().to_string();
            match webbrowser::open(&file) {
                Ok(()) => Ok(file),
                Err(_) => Err(msg!("manual-no-browser", file = file)),
            }
        });
        match opened {
            Ok(file) => self.toast(msg!("manual-opened", file = file)),
            Err(why) => self.request(Request::Dialog(Dialog::Failure(why))),
        }
    }
}

/// Gives the manual's page in this language.
fn write_pages(home: &Path, language: Language) -> Result<PathBuf, Message> {
    let folder = std::path::absolute(home)
        .unwrap_or_else(|_| home.to_owned())
        .join("docs");
    let mut waiting = vec![&DOCS];
    while let Some(docs) = waiting.pop() {
        waiting.extend(docs.dirs());
        // If this fails, so does writing, which then says why.
        let _ = fs::create_dir_all(folder.join(docs.path()));
        for file in docs.files() {
            let mut path = folder.join(file.path());
            let mut bytes = file.contents().to_vec();
            if path.extension().is_some_and(|extension| extension == "md") {
                bytes = web_page(&String::from_utf8_lossy(&bytes), file.path()).into_bytes();
                path.set_extension("html");
            }
            if fs::read(&path).ok().as_ref() != Some(&bytes) {
                write_atomically(&path, bytes)?;
            }
        }
    }
    let page = match language {
        Language::English => "en.html",
        Language::Chinese => "zh-CN.html",
    };
    Ok(folder.join("manual").join(page))
}

fn web_page(markdown: &str, file: &Path) -> String {
    let mut events = Vec::from_iter(Parser::new_ext(markdown, Options::ENABLE_TABLES));
    name_headings(&mut events);
    let depth = file.components().count() - 1;
    let mut is_in_dead_link = false;
    events.retain_mut(|event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => {
            // What lies outside the docs, such as the source, is not built in. Its link stays as text.
            is_in_dead_link = dest_url.matches("../").count() > depth;
            if !dest_url.contains("://") {
                *dest_url = dest_url.replace(".md", ".html").into();
            }
            !is_in_dead_link
        }
        Event::End(TagEnd::Link) => !is_in_dead_link,
        _ => true,
    });
    let language = if file.ends_with("zh-CN.md") {
        "zh-CN"
    } else {
        "en"
    };
    let mut page = format!(
        "<!doctype html>\n<html lang=\"{language}\">\n<meta charset=\"utf-8\">\n<title>Contact Lens</title>\n<style>{STYLE}</style>\n"
    );
    html::push_html(&mut page, events.into_iter());
    page
}

/// Gives each the id that code hosts do, since that is what the pages' links use.
fn name_headings(events: &mut [Event]) {
    for start in 0..events.len() {
        let [Event::Start(Tag::Heading { id, .. }), rest @ ..] = &mut events[start..] else {
            continue;
        };
        let mut name = String::new();
        for event in rest {
            match event {
                Event::Text(text) | Event::Code(text) => name += text,
                Event::End(TagEnd::Heading(_)) => break,
                _ => {}
            }
        }
        name.retain(|character| character.is_alphanumeric() || " -_".contains(character));
        *id = Some(name.to_lowercase().replace(' ', "-").into());
    }
}

#[test]
fn every_link_and_picture_of_every_page_is_there() {
    let home = tempfile::tempdir().unwrap();
    for language in Language::ALL {
        let page = fs::read_to_string(write_pages(home.path(), language).unwrap()).unwrap();
        assert!(page.matches("<img").count() >= 9);
    }
    let mut missing = Vec::new();
    for entry in walkdir::WalkDir::new(home.path()) {
        let page = entry.unwrap().into_path();
        if page.extension().is_none_or(|extension| extension != "html") {
            continue;
        }
        let text = fs::read_to_string(&page).unwrap();
        let starts = [" href=\"", " src=\""].map(|start| text.split(start).skip(1));
        for rest in starts.into_iter().flatten() {
            let link = rest.split('"').next().unwrap();
            let link = percent_encoding::percent_decode_str(link)
                .decode_utf8()
                .unwrap();
            let (file, heading) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.with_file_name(file)
            };
            let has_heading = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .contains(&format!("id=\"{heading}\""))
            };
            let is_there = target.exists() && (heading.is_empty() || has_heading());
            if !is_there && !link.contains("://") {
                missing.push(format!("{link} in {:?}", page.file_name().unwrap()));
            }
        }
    }
    assert_eq!(missing, Vec::<String>::new());
}
