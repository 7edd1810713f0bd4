//! Letting only the user in.
//!
//! Any page that the user has open can send requests to this machine, and a name that it controls
//! can be made to point here. So a request must name our own address as its host, come from no
//! other origin, and have the run's secret: in its address, or in the cookie that is set in return.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, Uri, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::{PLUGIN_SOCKET_PATH, SOCKET_PATH, Shared};
use crate::text::Language;

/// Of the query's field, and with our port of the cookie. `assets/probe/src/main.ts` knows it too.
const SECRET_NAME: &str = "contact-lens";
const LOOPBACK_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];

pub struct Keys {
    port: u16,
    secret: String,
    /// It lies in a file of the project, so it opens nothing but the plugin's socket.
    plugin_secret: String,
    has_plugin: AtomicBool,
}

impl Keys {
    pub fn new(port: u16) -> io::Result<Self> {
        Ok(Self {
            port,
            secret: new_secret()?,
            plugin_secret: new_secret()?,
            has_plugin: AtomicBool::new(false),
        })
    }

    pub fn authority(&self) -> String {
        format!("{}:{}", LOOPBACK_NAMES[0], self.port)
    }

    pub fn with_secret(&self, path: &str) -> String {
        let separator = if path.contains('?') { '&' } else { '?' };
        format!("{path}{separator}{SECRET_NAME}={}", self.secret)
    }

    pub fn with_plugin_secret(&self, path: &str) -> String {
        self.has_plugin.store(true, Ordering::Relaxed);
        format!("{path}?{SECRET_NAME}={}", self.plugin_secret)
    }

    /// Browsers don't keep cookies apart by port, so the name does.
    fn cookie_name(&self) -> String {
        format!("{SECRET_NAME}-{}", self.port)
    }

    fn admits(&self, request: &Request) -> bool {
        let headers = request.headers();
        let host = text_of(headers, "host").unwrap_or_default();
        let is_our_host = |name: &&str| host == format!("{name}:{}", self.port);
        // A request with a whole address in it is meant for a proxy that goes anywhere.
        if !LOOPBACK_NAMES.iter().any(is_our_host) || request.uri().authority().is_some() {
            return false;
        }
        let origin = text_of(headers, "origin");
        if request.uri().path() == PLUGIN_SOCKET_PATH {
            return self.has_plugin.load(Ordering::Relaxed)
                && has_in_query(request.uri(), &self.plugin_secret)
                && origin.is_none_or(is_on_this_machine);
        }

        let is_own_origin = origin.is_some_and(|origin| origin == format!("http://{host}"));
        let has_secret = has_in_query(request.uri(), &self.secret);
        if request.uri().path() == SOCKET_PATH {
            return has_secret && is_own_origin;
        }
        if origin.is_some() && !is_own_origin {
            return false;
        }
        // A page on another port of this machine gets the cookie sent too, and with no Origin.
        let site = text_of(headers, "sec-fetch-site");
        let is_from_us = matches!(site, None | Some("none" | "same-origin"));
        has_secret || (is_from_us && self.has_cookie(headers))
    }

    fn has_cookie(&self, headers: &HeaderMap) -> bool {
        let name = self.cookie_name();
        let mut pairs = cookies(headers).filter_map(|cookie| cookie.split_once('='));
        pairs.any(|(found, value)| found == name && is_same(value, &self.secret))
    }
}

pub async fn admit(
    State(shared): State<Arc<Shared>>,
    mut request: Request,
    next: Next,
) -> Response {
    let keys = &shared.keys;
    if !keys.admits(&request) {
        let why = msg!("attach-forbidden");
        let in_each = Language::ALL.map(|language| language.say(&why));
        return (StatusCode::FORBIDDEN, in_each.join("\n")).into_response();
    }
    let needs_cookie = has_in_query(request.uri(), &keys.secret);
    remove_secrets(&mut request);
    let mut response = next.run(request).await;
    let cookie = format!(
        "{}={}; Path=/; HttpOnly; SameSite=Strict",
        keys.cookie_name(),
        keys.secret
    );
    if needs_cookie && let Ok(cookie) = HeaderValue::from_str(&cookie) {
        response.headers_mut().append(header::SET_COOKIE, cookie);
    }
    response
}

/// The game's own server has no business with them.
fn remove_secrets(request: &mut Request) {
    let is_others = |field: &&str| !field.starts_with(SECRET_NAME);
    let uri = request.uri();
    let fields = uri.query().into_iter().flat_map(|query| query.split('&'));
    let query = fields.filter(is_others).collect::<Vec<_>>().join("&");
    let separator = if query.is_empty() { "" } else { "?" };
    if let Ok(without) = format!("{}{separator}{query}", uri.path()).parse() {
        *request.uri_mut() = without;
    }

    let headers = request.headers_mut();
    let others = cookies(headers)
        .filter(is_others)
        .collect::<Vec<_>>()
        .join("; ");
    headers.remove(header::REFERER);
    headers.remove(header::COOKIE);
    if !others.is_empty()
        && let Ok(others) = HeaderValue::from_str(&others)
    {
        headers.insert(header::COOKIE, others);
    }
}

fn new_secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// A header that is not text counts as one that matches nothing.
fn text_of<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    Some(headers.get(name)?.to_str().unwrap_or("?"))
}

fn cookies(headers: &HeaderMap) -> impl Iterator<Item = &str> {
    let lines = headers.get_all(header::COOKIE).into_iter();
    let texts = lines.filter_map(|line| str::from_utf8(line.as_bytes()).ok());
    texts.flat_map(|text| text.split(';')).map(str::trim)
}

fn has_in_query(uri: &Uri, secret: &str) -> bool {
    let fields = uri.query().unwrap_or_default().split('&');
    let mut pairs = fields.filter_map(|field| field.split_once('='));
    pairs.any(|(name, value)| name == SECRET_NAME && is_same(value, secret))
}

/// It takes as long wherever they differ, so that timing tells nothing of a secret.
fn is_same(given: &str, secret: &str) -> bool {
    let mut difference = 0;
    for (given, secret) in given.bytes().zip(secret.bytes()) {
        difference |= given ^ secret;
    }
    given.len() == secret.len() && difference == 0
}

/// A simulator's page, or Creator's own preview, has an origin on some other port.
fn is_on_this_machine(origin: &str) -> bool {
    let uri = origin.parse::<Uri>().ok();
    let host = uri.as_ref().and_then(Uri::host);
    host.is_some_and(|host| LOOPBACK_NAMES.contains(&host))
}
