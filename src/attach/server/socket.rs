//! The probe's socket: reports in, at a pace that we can bear, and steering out.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use axum::{
    extract::{
        State, WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket},
    },
    response::Response,
};
use tokio::time::{Instant, sleep_until};

use super::Shared;
use crate::attach::{limits, listener::Incoming};

/// The code that tells the probe not to try again. `assets/probe/src/wire.ts` knows it too.
const STAY_AWAY: u16 = 4000;
/// What a message takes to queue, beside its bytes.
const QUEUING_BYTES: usize = 256;

pub async fn accept(State(shared): State<Arc<Shared>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade
        .max_message_size(limits::MESSAGE_BYTES)
        .max_frame_size(limits::MESSAGE_BYTES)
        .on_upgrade(async move |socket| {
            let page = shared.pages_opened.fetch_add(1, Ordering::Relaxed) + 1;
            shared.welcome_page.send_replace(page);
            // A page that has just loaded should play, whatever the last one was doing.
            shared
                .steering
                .send_modify(|steering| steering.paused = false);
            // These fail only if the listener has gone, and then nobody is left to tell.
            _ = shared.incoming.send(Incoming::Opened(page));
            converse(&shared, socket, page).await;
            _ = shared.incoming.send(Incoming::Closed(page));
        })
}

async fn converse(shared: &Shared, mut socket: WebSocket, page: u64) {
    let mut steering = shared.steering.subscribe();
    steering.mark_changed();
    let mut welcome_page = shared.welcome_page.subscribe();
    let mut pace = Pace::new();
    let mut bytes = Vec::new();
    while *welcome_page.borrow_and_update() == page {
        tokio::select! {
            _ = welcome_page.changed() => {}
            _ = steering.changed() => {
                let text = steering.borrow_and_update().to_json(shared.waiting_bytes);
                // If this fails the page has gone, but what it sent last is still to be read.
                _ = socket.send(Message::text(text)).await;
            }
            message = socket.recv() => {
                pace.count().await;
                match message {
                    Some(Ok(Message::Binary(sent))) => bytes = sent.into(),
                    Some(Ok(Message::Text(text))) => {
                        pass_on(shared, page, text.to_string(), std::mem::take(&mut bytes)).await;
                    }
                    Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                    Some(Err(error)) if is_too_long(&error) => {
                        _ = shared.incoming.send(Incoming::Overran(page));
                        break;
                    }
                    Some(Ok(Message::Close(_)) | Err(_)) | None => return,
                }
            }
        }
    }
    let close = CloseFrame {
        code: STAY_AWAY,
        reason: "".into(),
    };
    _ = socket.send(Message::Close(Some(close))).await;
}

/// The socket's library has a type for this, but axum hides it.
fn is_too_long(error: &axum::Error) -> bool {
    error.to_string().contains("too long")
}

/// While the listener is behind, this waits, and nothing more is read. The probe then skips frames.
async fn pass_on(shared: &Shared, page: u64, text: String, bytes: Vec<u8>) {
    let size = (text.len() + bytes.len() + QUEUING_BYTES).min(shared.waiting_bytes);
    if let Ok(room) = shared.room.clone().acquire_many_owned(size as u32).await {
        _ = shared.incoming.send(Incoming::Sent {
            page,
            text,
            bytes,
            _room: Box::new(room),
        });
    }
}

/// Holds a page to its messages a second.
struct Pace {
    second_began: Instant,
    messages: u32,
}

impl Pace {
    fn new() -> Self {
        Self {
            second_began: Instant::now(),
            messages: 0,
        }
    }

    async fn count(&mut self) {
        self.messages += 1;
        if self.messages >= limits::MESSAGES_A_SECOND {
            sleep_until(self.second_began + Duration::from_secs(1)).await;
            *self = Self::new();
        }
    }
}
