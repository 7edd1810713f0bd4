//! The web server that a game is played through. It runs on one thread, and on loopback alone.

mod folder;
mod guards;
mod proxy;
mod rewriting;
mod socket;
#[cfg(test)]
mod tests;

use std::{
    collections::BTreeSet,
    io,
    net::{Ipv4Addr, TcpListener},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use axum::{
    Router,
    body::{Body, to_bytes},
    extract::{Request, State},
    http::{StatusCode, header},
    middleware,
    response::{IntoResponse, Response},
    routing::get,
};
use guards::Keys;
use proxy::Upstream;
use tokio::{
    runtime::{self, Handle},
    sync::{Semaphore, oneshot, watch},
};

use super::{
    Options, Steering, Target, limits, listener::Incoming, probe_script, source_maps::GameFiles,
    stacks,
};
use crate::message::Message;

/// The same port each time keeps the game's saves, which the browser stores by address.
const USUAL_PORT: u16 = 7457;
const PROBE_PATH: &str = "/__contact-lens/probe.js";
const SOCKET_PATH: &str = "/__contact-lens/socket";
const PLUGIN_SOCKET_PATH: &str = "/__contact-lens/plugin";
const READ_TIMEOUT: Duration = Duration::from_secs(10);

pub struct Server {
    shared: Arc<Shared>,
    runtime: Handle,
    /// The thread ends when the sender is dropped.
    running: Option<(oneshot::Sender<()>, thread::JoinHandle<()>)>,
}

impl Drop for Server {
    /// The port is free by the time that this returns.
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.running.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

struct Shared {
    keys: Keys,
    site: Site,
    /// The paths of the game's own scripts that have been asked for.
    scripts: Mutex<BTreeSet<String>>,
    incoming: mpsc::Sender<Incoming>,
    /// A permit for each byte that may wait to be decoded.
    room: Arc<Semaphore>,
    waiting_bytes: usize,
    steering: watch::Sender<Steering>,
    pages_opened: AtomicU64,
    /// The page that may stay, or 0 for none.
    welcome_page: watch::Sender<u64>,
    is_interrupted: AtomicBool,
}

enum Site {
    Folder(std::path::PathBuf),
    Upstream(Upstream),
    Nothing,
}

impl Server {
    pub fn start(options: &Options, incoming: mpsc::Sender<Incoming>) -> Result<Self, Message> {
        options.target.check_reachable()?;
        let listener = listen(options.port)?;
        Self::serve(listener, options, incoming)
            .map_err(|error| msg!("attach-cannot-start", cause = error.to_string()))
    }

    fn serve(
        listener: TcpListener,
        options: &Options,
        incoming: mpsc::Sender<Incoming>,
    ) -> io::Result<Self> {
        let waiting_bytes = if options.is_for_recording {
            limits::WAITING_BYTES_TO_RECORD
        } else {
            limits::WAITING_BYTES_TO_WATCH
        };
        let shared = Arc::new(Shared {
            keys: Keys::new(listener.local_addr()?.port())?,
            site: match &options.target {
                Target::Folder(folder) => Site::Folder(folder.clone()),
                Target::Address(address) => Site::Upstream(Upstream::new(address.clone())),
                Target::Plugin => Site::Nothing,
            },
            scripts: Mutex::default(),
            incoming,
            room: Arc::new(Semaphore::new(waiting_bytes)),
            waiting_bytes,
            steering: watch::Sender::default(),
            pages_opened: AtomicU64::new(0),
            welcome_page: watch::Sender::default(),
            is_interrupted: AtomicBool::new(false),
        });

        let runtime = runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        listener.set_nonblocking(true)?;
        let listener = {
            let _inside = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let router = router(shared.clone());
        runtime.spawn(async move { axum::serve(listener, router).await });
        if options.is_for_recording {
            runtime.spawn(hear_ctrl_c(shared.clone()));
        }
        let (running, stopped) = oneshot::channel();
        let handle = runtime.handle().clone();
        let thread = thread::Builder::new().spawn(move || {
            _ = runtime.block_on(stopped);
            runtime.shutdown_background();
        })?;
        Ok(Self {
            shared,
            runtime: handle,
            running: Some((running, thread)),
        })
    }

    pub fn address(&self) -> String {
        let page = match &self.shared.site {
            Site::Upstream(upstream) => upstream.page(),
            Site::Folder(_) | Site::Nothing => "/",
        };
        let keys = &self.shared.keys;
        format!("http://{}{}", keys.authority(), keys.with_secret(page))
    }

    /// Returns the address of the plugin's socket, which is shut until this is called.
    pub fn let_plugin_in(&self) -> String {
        let keys = &self.shared.keys;
        format!(
            "ws://{}{}",
            keys.authority(),
            keys.with_plugin_secret(PLUGIN_SOCKET_PATH)
        )
    }

    pub fn game_files(&self) -> Box<dyn GameFiles> {
        Box::new(ServedFiles {
            shared: Arc::downgrade(&self.shared),
            runtime: self.runtime.clone(),
        })
    }

    /// What it returns tells the page of a number to stay away.
    pub fn page_closer(&self) -> Box<dyn Fn(u64) + Send> {
        let welcome_page = self.shared.welcome_page.clone();
        Box::new(move |page| {
            welcome_page.send_modify(|welcome| {
                if *welcome == page {
                    *welcome = 0;
                }
            });
        })
    }

    pub fn steer(&self, steering: &Steering) {
        self.shared.steering.send_replace(steering.clone());
    }

    pub fn is_interrupted(&self) -> bool {
        self.shared.is_interrupted.load(Ordering::Relaxed)
    }
}

pub fn open_in_browser(address: &str) -> Result<(), Message> {
    webbrowser::open(address).map_err(|error| msg!("attach-no-browser", cause = error.to_string()))
}

fn listen(port: Option<u16>) -> Result<TcpListener, Message> {
    let bind = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let bound = match port {
        Some(port) => bind(port),
        None => bind(USUAL_PORT).or_else(|_| bind(0)),
    };
    let port = port.unwrap_or(USUAL_PORT).to_string();
    bound.map_err(|error| msg!("attach-port-taken", port = port, cause = error.to_string()))
}

async fn hear_ctrl_c(shared: Arc<Shared>) {
    while tokio::signal::ctrl_c().await.is_ok() {
        shared.is_interrupted.store(true, Ordering::Relaxed);
    }
}

fn router(shared: Arc<Shared>) -> Router {
    Router::new()
        .route(PROBE_PATH, get(probe))
        .route(SOCKET_PATH, get(socket::accept))
        .route(PLUGIN_SOCKET_PATH, get(socket::accept))
        .fallback(game)
        .layer(middleware::from_fn_with_state(
            shared.clone(),
            guards::admit,
        ))
        .with_state(shared)
}

async fn probe(State(shared): State<Arc<Shared>>) -> Response {
    let script = probe_script::for_page(&shared.keys.with_secret(SOCKET_PATH));
    let headers = [
        (header::CONTENT_TYPE, "text/javascript; charset=utf-8"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (headers, script).into_response()
}

/// One of the game's own files, with the probe added if it is a page.
async fn game(State(shared): State<Arc<Shared>>, mut request: Request) -> Response {
    let path = request.uri().path().to_owned();
    let is_for_page = rewriting::prepare(&mut request);
    let own_host = request.headers().get(header::HOST).cloned();
    let own_host = own_host.as_ref().and_then(|host| host.to_str().ok());
    let response = shared.fetch(request).await;
    if path.ends_with(".js") && stacks::is_of_game(&path) && !response.status().is_client_error() {
        let mut scripts = shared
            .scripts
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if scripts.len() >= limits::SCRIPTS {
            scripts.clear();
        }
        scripts.insert(path);
    }
    let changes = rewriting::Changes {
        probe: is_for_page.then_some(shared.keys.with_secret(PROBE_PATH)),
        authorities: match &shared.site {
            Site::Upstream(upstream) => upstream.authorities(),
            Site::Folder(_) | Site::Nothing => Vec::new(),
        },
        own_authority: own_host.unwrap_or_default(),
    };
    changes.apply(response).await
}

impl Shared {
    async fn fetch(&self, request: Request) -> Response {
        match &self.site {
            Site::Folder(root) => folder::serve(root, request).await,
            Site::Upstream(upstream) => upstream.forward(request).await,
            Site::Nothing => StatusCode::NOT_FOUND.into_response(),
        }
    }
}

/// For the listener's thread, which must not keep the server alive.
struct ServedFiles {
    shared: std::sync::Weak<Shared>,
    runtime: Handle,
}

impl GameFiles for ServedFiles {
    fn read(&self, path: &str) -> Option<String> {
        let shared = self.shared.upgrade()?;
        let request = Request::get(path).body(Body::empty()).ok()?;
        let (sender, outcome) = mpsc::channel();
        self.runtime.spawn(async move {
            let response = shared.fetch(request).await;
            if response.status() == StatusCode::OK {
                _ = sender.send(to_bytes(response.into_body(), limits::REWRITTEN_BYTES).await);
            }
        });
        let bytes = outcome.recv_timeout(READ_TIMEOUT).ok()?.ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn scripts(&self) -> Vec<String> {
        let Some(shared) = self.shared.upgrade() else {
            return Vec::new();
        };
        let scripts = shared
            .scripts
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        scripts.iter().cloned().collect()
    }
}
