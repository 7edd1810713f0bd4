//! Serving a web build, and nothing outside its folder.

use std::{
    fs,
    path::{Path, PathBuf},
};

use axum::{
    body::Body,
    extract::Request,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use percent_encoding::percent_decode_str;
use tower_http::services::ServeFile;

/// `root` has no links in it.
pub async fn serve(root: &Path, request: Request) -> Response {
    let Some(file) = file_in(root, request.uri().path()) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let Ok(mut response) = ServeFile::new(file).try_call(request).await else {
        return StatusCode::INTERNAL_SERVER_ERROR.into_response();
    };
    // Another build may be served from the same address the next time, with older files.
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response.map(Body::new)
}

fn file_in(root: &Path, path: &str) -> Option<PathBuf> {
    let path = percent_decode_str(path).decode_utf8().ok()?;
    let mut file = root.to_owned();
    for part in path.split('/') {
        // That rules out `..`, what is hidden, and on Windows drives and other separators.
        if part.starts_with('.') || part.contains(['\\', ':']) {
            return None;
        }
        file.push(part);
    }
    if path.ends_with('/') {
        file.push("index.html");
    }
    // A link may lead anywhere.
    let real = fs::canonicalize(file).ok()?;
    (real.starts_with(root) && real.is_file()).then_some(real)
}
