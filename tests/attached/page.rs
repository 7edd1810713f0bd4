//! A stand-in for a game's page. It sends again what the probe once sent from a real engine.

use std::{fs, net::TcpStream, path::Path};

use tungstenite::{Message, WebSocket, client::IntoClientRequest};

/// What the probe sent while a conformance scene was played. A list of numbers is a frame's rows.
pub fn messages_of(case: &str) -> Vec<Message> {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/attached/{case}.jsonl"));
    let mut messages = Vec::new();
    for line in fs::read_to_string(file).unwrap().lines() {
        messages.push(match serde_json::from_str::<Vec<f64>>(line) {
            Ok(rows) => {
                Message::binary(Vec::from_iter(rows.into_iter().flat_map(f64::to_le_bytes)))
            }
            Err(_) => Message::text(line),
        });
    }
    messages
}

pub struct Page {
    pub socket: WebSocket<TcpStream>,
}

impl Page {
    /// `address` is the one that the user is given.
    pub fn open(address: &str) -> Self {
        let (authority, _) = address["http://".len()..].split_once('/').unwrap();
        let (_, query) = address.split_once('?').unwrap();
        let socket = format!("ws://{authority}/__contact-lens/socket?{query}");
        let mut request = socket.into_client_request().unwrap();
        let origin = format!("http://{authority}").parse().unwrap();
        request.headers_mut().insert("origin", origin);
        let stream = TcpStream::connect(authority).unwrap();
        // This only bounds a failure.
        let patience = std::time::Duration::from_secs(60);
        stream.set_read_timeout(Some(patience)).unwrap();
        let (socket, _) = tungstenite::client(request, stream).unwrap();
        Self { socket }
    }

    pub fn send(&mut self, messages: &[Message]) {
        for message in messages {
            self.socket.send(message.clone()).unwrap();
        }
    }

    /// Returns once the server has read all that was sent.
    pub fn close(mut self) {
        self.socket.close(None).unwrap();
        while self.socket.read().is_ok() {}
    }
}
