//! Passing requests on to the one server that the user has named, such as Creator's preview.

use axum::{
    body::Body,
    extract::Request,
    http::{HeaderValue, StatusCode, Uri, header},
    response::{IntoResponse, Response},
};
use hyper::upgrade::{self, OnUpgrade};
use hyper_util::{
    client::legacy::{Client, connect::HttpConnector},
    rt::{TokioExecutor, TokioIo},
};

use crate::attach::target::Address;

/// What a server on this machine may call itself.
const OWN_NAMES: [&str; 4] = ["localhost", "127.0.0.1", "0.0.0.0", "[::1]"];

pub struct Upstream {
    address: Address,
    client: Client<HttpConnector, Body>,
}

impl Upstream {
    pub fn new(address: Address) -> Self {
        Self {
            address,
            client: Client::builder(TokioExecutor::new()).build_http(),
        }
    }

    pub fn page(&self) -> &str {
        &self.address.page
    }

    /// Each way in which its files may spell its address.
    pub fn authorities(&self) -> Vec<String> {
        let mut hosts = vec![self.address.host.as_str()];
        hosts.extend(OWN_NAMES.iter().filter(|name| **name != self.address.host));
        let with_port = |host| format!("{host}:{}", self.address.port);
        hosts.into_iter().map(with_port).collect()
    }

    pub async fn forward(&self, mut request: Request) -> Response {
        if self.readdress(&mut request).is_none() {
            return StatusCode::BAD_REQUEST.into_response();
        }
        let browser_side = upgrade::on(&mut request);
        match self.client.request(request).await {
            Ok(mut response) => {
                if response.status() == StatusCode::SWITCHING_PROTOCOLS {
                    tokio::spawn(tunnel(browser_side, upgrade::on(&mut response)));
                }
                response.map(Body::new)
            }
            Err(_) => {
                let why = msg!("attach-unreachable", address = self.address.authority());
                (StatusCode::BAD_GATEWAY, why.to_string()).into_response()
            }
        }
    }

    /// Only the path and the query are the browser's to choose.
    fn readdress(&self, request: &mut Request) -> Option<()> {
        let authority = self.address.authority();
        *request.uri_mut() = Uri::builder()
            .scheme("http")
            .authority(authority.as_str())
            .path_and_query(request.uri().path_and_query()?.clone())
            .build()
            .ok()?;
        let headers = request.headers_mut();
        headers.insert(header::HOST, HeaderValue::from_str(&authority).ok()?);
        if headers.contains_key(header::ORIGIN) {
            let origin = HeaderValue::from_str(&format!("http://{authority}")).ok()?;
            headers.insert(header::ORIGIN, origin);
        }
        // What is compressed can't be rewritten.
        headers.remove(header::ACCEPT_ENCODING);
        Some(())
    }
}

/// For the socket by which a preview tells its page to reload.
async fn tunnel(browser_side: OnUpgrade, server_side: OnUpgrade) {
    if let (Ok(browser), Ok(server)) = tokio::join!(browser_side, server_side) {
        // It ends when either side closes, and then there is nobody to tell.
        _ = tokio::io::copy_bidirectional(&mut TokioIo::new(browser), &mut TokioIo::new(server))
            .await;
    }
}
