//! The two changes that the game's files get on their way: a tag for the probe in each page, and our
//! address in the place of their own server's.

use std::io::Read;

use axum::{
    body::{Body, to_bytes},
    extract::Request,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use flate2::read::GzDecoder;

use crate::attach::limits;

/// Parts of the content types of files that may hold addresses.
const TEXT_TYPES: [&str; 4] = ["html", "javascript", "json", "css"];

/// Has the whole file sent afresh, since a copy that the browser has kept may be of another run.
/// Returns whether the browser may show it as a page.
pub fn prepare(request: &mut Request) -> bool {
    let headers = request.headers_mut();
    headers.remove(header::IF_NONE_MATCH);
    headers.remove(header::IF_MODIFIED_SINCE);
    let purpose = headers.get("sec-fetch-dest");
    purpose.is_none_or(|purpose| purpose == "document" || purpose == "iframe")
}

pub struct Changes<'a> {
    /// The probe's path, if this may be a page.
    pub probe: Option<String>,
    /// The ways in which the game's own server is spelled, and ours.
    pub authorities: Vec<String>,
    pub own_authority: &'a str,
}

impl Changes<'_> {
    pub async fn apply(&self, mut response: Response) -> Response {
        self.readdress_redirect(response.headers_mut());
        let content_type = response.headers().get(header::CONTENT_TYPE);
        let content_type = content_type.and_then(|value| value.to_str().ok());
        let content_type = content_type.unwrap_or_default().to_ascii_lowercase();
        let probe = self
            .probe
            .as_ref()
            .filter(|_| content_type.starts_with("text/html"));
        let is_text = TEXT_TYPES.iter().any(|part| content_type.contains(part));
        let may_change = probe.is_some() || (is_text && !self.authorities.is_empty());
        if response.status() != StatusCode::OK || !may_change {
            return response;
        }

        let (mut parts, body) = response.into_parts();
        let Some(mut text) = plain_bytes(&mut parts.headers, body).await else {
            return (
                StatusCode::BAD_GATEWAY,
                msg!("attach-unreadable-file").to_string(),
            )
                .into_response();
        };
        text = self.readdressed(text);
        if let Some(probe) = probe {
            let place = place_for_tag(&text);
            text.splice(
                place..place,
                format!("<script src=\"{probe}\"></script>").into_bytes(),
            );
        }
        for stale in [
            header::CONTENT_LENGTH,
            header::TRANSFER_ENCODING,
            header::ETAG,
        ] {
            parts.headers.remove(stale);
        }
        parts
            .headers
            .insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
        Response::from_parts(parts, Body::from(text))
    }

    fn readdress_redirect(&self, headers: &mut HeaderMap) {
        if let Some(location) = headers.get_mut(header::LOCATION)
            && let Ok(ours) =
                HeaderValue::from_bytes(&self.readdressed(location.as_bytes().to_vec()))
        {
            *location = ours;
        }
    }

    /// It works on bytes, since a page may be in any encoding that leaves ASCII as it is.
    fn readdressed(&self, text: Vec<u8>) -> Vec<u8> {
        if self.authorities.is_empty() {
            return text;
        }
        let mut changed = Vec::with_capacity(text.len());
        // An address's host follows a slash, whatever the scheme, and whether JSON has escaped it.
        for piece in text.split_inclusive(|&byte| byte == b'/') {
            let mut authorities = self.authorities.iter();
            let rest = authorities.find_map(|authority| piece.strip_prefix(authority.as_bytes()));
            match rest {
                Some(rest) if !rest.first().is_some_and(u8::is_ascii_digit) => {
                    changed.extend(self.own_authority.as_bytes());
                    changed.extend(rest);
                }
                _ => changed.extend(piece),
            }
        }
        changed
    }
}

/// None if it is too large, or compressed in a way that we don't read. A server may compress what it
/// was asked not to.
async fn plain_bytes(headers: &mut HeaderMap, body: Body) -> Option<Vec<u8>> {
    let bytes = to_bytes(body, limits::REWRITTEN_BYTES).await.ok()?;
    match headers.remove(header::CONTENT_ENCODING) {
        Some(encoding) if encoding == "gzip" => {
            let mut plain = Vec::new();
            let mut decoder = GzDecoder::new(&*bytes).take(limits::REWRITTEN_BYTES as u64 + 1);
            decoder.read_to_end(&mut plain).ok()?;
            (plain.len() <= limits::REWRITTEN_BYTES).then_some(plain)
        }
        Some(encoding) if encoding != "identity" => None,
        _ => Some(bytes.into()),
    }
}

/// Before any script: past the doctype, comments, `<html>` and `<head>`, as far as the page has them.
fn place_for_tag(page: &[u8]) -> usize {
    const OPENINGS: [(&str, &str); 5] = [
        ("<!--", "-->"),
        ("<!doctype", ">"),
        ("<?xml", ">"),
        ("<html", ">"),
        ("<head", ">"),
    ];
    let lower = page.to_ascii_lowercase();
    let mut rest = lower.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&lower);
    loop {
        let next = rest.trim_ascii_start();
        let opening = OPENINGS
            .iter()
            .find(|(start, _)| next.starts_with(start.as_bytes()));
        let Some((start, end)) = opening else { break };
        let mut windows = next.windows(end.len());
        let Some(length) = windows.position(|window| window == end.as_bytes()) else {
            break;
        };
        rest = &next[length + end.len()..];
        if *start == "<head" {
            break;
        }
    }
    page.len() - rest.len()
}
