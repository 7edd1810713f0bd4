//! The server, from outside: each guard, a build's folder, and a mock of Creator's preview.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;
use tungstenite::Message;

use crate::attach::{
    Attachment, Connection, Options, Target, limits,
    samples::{Page, messages_of, on_any_port, web_build},
};

const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                       Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n";

struct Served {
    attachment: Attachment,
    authority: String,
    /// `contact-lens=…`.
    secret: String,
}

impl Served {
    fn start(options: Options) -> Self {
        let attachment = Attachment::start(options, drop).unwrap();
        let address = attachment.address().unwrap();
        let (authority, _) = address["http://".len()..].split_once('/').unwrap();
        Self {
            authority: authority.to_owned(),
            secret: address.rsplit(['?', '&']).next().unwrap().to_owned(),
            attachment,
        }
    }

    /// The whole response. Each of `headers` ends its line.
    fn ask_as(&self, host: &str, target: &str, headers: &str) -> String {
        let mut stream = TcpStream::connect(&self.authority).unwrap();
        let is_upgrade = headers.contains(UPGRADE);
        let close = if is_upgrade {
            ""
        } else {
            "Connection: close\r\n"
        };
        write!(
            stream,
            "GET {target} HTTP/1.1\r\nHost: {host}\r\n{headers}{close}\r\n"
        )
        .unwrap();
        let mut response = String::new();
        if is_upgrade {
            BufReader::new(stream).read_line(&mut response).unwrap();
        } else {
            stream.read_to_string(&mut response).unwrap();
        }
        response
    }

    fn status(&self, target: &str, headers: &str) -> u16 {
        status_of(&self.ask_as(&self.authority, target, headers))
    }

    /// As the user's own page asks.
    fn get(&self, path: &str) -> String {
        self.ask_as(&self.authority, path, &self.cookie())
    }

    fn cookie(&self) -> String {
        let (_, port) = self.authority.split_once(':').unwrap();
        let cookie = self.secret.replace('=', &format!("-{port}="));
        format!("Cookie: saved=1; {cookie}\r\n")
    }

    fn page(&self) -> Page {
        Page::open(&self.attachment.address().unwrap())
    }

    fn wait_for(&self, is_wanted: impl Fn(&Connection) -> bool) -> Connection {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            let connection = self.attachment.status().connection.clone();
            if is_wanted(&connection) {
                return connection;
            }
            assert!(Instant::now() < deadline, "{connection:?}");
            thread::sleep(Duration::from_millis(2));
        }
    }
}

fn status_of(response: &str) -> u16 {
    response.split(' ').nth(1).unwrap().parse().unwrap()
}

fn served_build() -> (TempDir, Served) {
    let (folder, options) = web_build();
    (folder, Served::start(options))
}

#[test]
fn a_page_gains_one_tag_before_its_scripts_and_its_file_stays_as_it_is() {
    let (folder, served) = served_build();
    let on_disk = fs::read_to_string(folder.path().join("index.html")).unwrap();
    let probe = format!("/__contact-lens/probe.js?{}", served.secret);
    let with_tag = on_disk.replace(
        "<head>",
        &format!("<head><script src=\"{probe}\"></script>"),
    );
    assert!(served.authority.starts_with("127.0.0.1:"));
    assert!(served.get("/").ends_with(&with_tag));
    assert!(served.get(&probe).contains("/__contact-lens/socket"));
    // A game that loads a page as data gets it as it is.
    let as_data = format!("{}Sec-Fetch-Dest: empty\r\n", served.cookie());
    assert!(
        served
            .ask_as(&served.authority, "/index.html", &as_data)
            .ends_with(&on_disk)
    );
}

#[test]
fn nothing_is_served_without_the_runs_secret() {
    let (_folder, served) = served_build();
    let (_other_folder, other) = served_build();
    for path in ["/", "/index.html", "/__contact-lens/probe.js"] {
        assert_eq!(served.status(path, ""), 403);
        assert_eq!(served.status(&format!("{path}?contact-lens="), ""), 403);
        assert_eq!(served.status(&format!("{path}?{}", other.secret), ""), 403);
        assert_eq!(served.status(path, &other.cookie()), 403);
        assert_eq!(served.status(path, &served.cookie()), 200);
    }
    let first = served.ask_as(&served.authority, &format!("/?{}", served.secret), "");
    assert!(
        first.contains("; Path=/; HttpOnly; SameSite=Strict"),
        "{first}"
    );
}

#[test]
fn another_host_origin_or_site_is_refused_even_with_the_secret() {
    let (_folder, served) = served_build();
    let page = format!("/?{}", served.secret);
    let (_, port) = served.authority.split_once(':').unwrap();
    for (host, status) in [
        (format!("localhost:{port}"), 200),
        (format!("rebound.test:{port}"), 403),
        (format!("localhost.test:{port}"), 403),
        ("localhost".to_owned(), 403),
    ] {
        assert_eq!(
            status_of(&served.ask_as(&host, &page, "")),
            status,
            "{host}"
        );
    }
    for origin in ["http://other.test", "http://127.0.0.1:1", "null"] {
        assert_eq!(served.status(&page, &format!("Origin: {origin}\r\n")), 403);
    }
    for (site, status) in [
        ("same-origin", 200),
        ("same-site", 403),
        ("cross-site", 403),
    ] {
        let headers = format!("{}Sec-Fetch-Site: {site}\r\n", served.cookie());
        assert_eq!(served.status("/", &headers), status, "{site}");
    }
}

#[test]
fn the_socket_needs_the_secret_and_our_own_origin() {
    let (_folder, served) = served_build();
    let own = format!("{UPGRADE}Origin: http://{}\r\n", served.authority);
    let socket = format!("/__contact-lens/socket?{}", served.secret);
    let foreign = format!("{UPGRADE}Origin: http://other.test\r\n");
    assert_eq!(served.status(&socket, UPGRADE), 403);
    assert_eq!(served.status(&socket, &foreign), 403);
    assert_eq!(
        served.status("/__contact-lens/socket", &(served.cookie() + &own)),
        403
    );
    assert_eq!(
        served.status(&socket.replace("socket", "plugin"), &own),
        403
    );
    assert_eq!(served.attachment.status().pages, 0);
    assert_eq!(served.status(&socket, &own), 101);
}

#[test]
fn a_plugins_secret_opens_its_socket_and_nothing_else() {
    let (folder, options) = web_build();
    let file = folder.path().join("probe.js");
    let options = Options {
        plugin_file: Some(file.clone()),
        ..options
    };
    let served = Served::start(options.clone());
    let script = fs::read_to_string(&file).unwrap();
    assert!(!script.contains(&served.secret));
    let (_, after) = script.rsplit_once("/__contact-lens/plugin?").unwrap();
    let (secret, _) = after.split_once('"').unwrap();
    let socket = format!("/__contact-lens/plugin?{secret}");
    assert_eq!(served.status(&format!("/?{secret}"), ""), 403);
    assert_eq!(
        served.status(&socket, &format!("{UPGRADE}Origin: http://other.test\r\n")),
        403
    );
    assert_eq!(served.status(&socket, UPGRADE), 101);

    // Only a plugin file of ours is replaced.
    assert!(Attachment::start(options.clone(), drop).is_ok());
    fs::write(&file, "the user's own").unwrap();
    let refusal = Attachment::start(options, drop).err().unwrap();
    assert!(refusal.to_string().contains("is another script"));
    assert_eq!(fs::read_to_string(&file).unwrap(), "the user's own");
}

#[test]
fn nothing_outside_the_folder_or_hidden_in_it_is_served() {
    let outer = TempDir::new().unwrap();
    let build = outer.path().join("build");
    fs::create_dir_all(build.join("assets")).unwrap();
    for file in [
        "build/index.html",
        "build/assets/金 币.json",
        "build/.env",
        "private.txt",
    ] {
        fs::write(outer.path().join(file), "text").unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(outer.path(), build.join("link")).unwrap();
    let served = Served::start(on_any_port(Target::of_folder(&build).unwrap()));
    assert!(
        served
            .get("/assets/%E9%87%91%20%E5%B8%81.json")
            .ends_with("text")
    );
    let absolute = format!("/{}", outer.path().join("private.txt").display()).replace(' ', "%20");
    for path in [
        "/../private.txt",
        "/%2e%2e/private.txt",
        "/assets/..%2f..%2fprivate.txt",
        "/..%5cprivate.txt",
        "/link/private.txt",
        "/.env",
        "/assets/",
        "/index.html%00",
        &absolute,
    ] {
        assert_eq!(status_of(&served.get(path)), 404, "{path}");
    }
}

/// Serves a page with its own address in it, and an echoing socket. Gives the heads of requests.
fn mock_preview() -> (u16, mpsc::Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let (heads, received) = mpsc::channel();
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let mut start = [0; 11];
            if stream.peek(&mut start).unwrap() == 0 {
                continue;
            }
            if &start == b"GET /reload" {
                let mut socket = tungstenite::accept(stream).unwrap();
                let message = socket.read().unwrap();
                socket.send(message).unwrap();
                continue;
            }
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head = Vec::from_iter(lines.take_while(|line| !line.is_empty())).join("\n");
            let response = if head.starts_with("GET /old") {
                format!("302 Found\r\nLocation: http://localhost:{port}/new\r\n\r\n")
            } else {
                format!(
                    "200 OK\r\nContent-Type: text/html\r\n\r\n<html><head>\
                     <script src=\"http://localhost:{port}/a.js\"></script>\
                     ws://127.0.0.1:{port} //localhost:{port}0 http://other.test:{port}/"
                )
            };
            _ = heads.send(head);
            write!(stream, "HTTP/1.0 {response}").unwrap();
        }
    });
    (port, received)
}

#[test]
fn a_preview_is_passed_on_with_our_address_for_its_own_and_never_sees_the_secret() {
    let (port, heads) = mock_preview();
    let target = Target::parse(&format!("127.0.0.1:{port}/?scene=a")).unwrap();
    let served = Served::start(on_any_port(target));
    let (ours, secret) = (&served.authority, &served.secret);
    let page = served.get(&format!("/?scene=a&{secret}"));
    let expected = format!(
        "<head><script src=\"/__contact-lens/probe.js?{secret}\"></script>\
         <script src=\"http://{ours}/a.js\"></script>\
         ws://{ours} //localhost:{port}0 http://other.test:{port}/"
    );
    assert!(page.ends_with(&expected), "{page}");
    let head = heads.recv().unwrap();
    assert!(head.starts_with("GET /?scene=a HTTP/1.1"), "{head}");
    assert!(head.contains(&format!("host: 127.0.0.1:{port}")) && head.contains("cookie: saved=1"));
    assert!(!head.contains("contact-lens"), "{head}");
    assert!(
        served
            .get("/old")
            .contains(&format!("location: http://{ours}/new"))
    );

    let stream = TcpStream::connect(ours).unwrap();
    let (mut socket, _) =
        tungstenite::client(format!("ws://{ours}/reload?{secret}"), stream).unwrap();
    socket.send(Message::text("reload")).unwrap();
    assert_eq!(socket.read().unwrap(), Message::text("reload"));
}

#[test]
fn only_the_address_that_was_given_is_proxied() {
    let (port, heads) = mock_preview();
    let (other_port, other_heads) = mock_preview();
    let served = Served::start(on_any_port(
        Target::parse(&format!("127.0.0.1:{port}")).unwrap(),
    ));
    let other = format!("127.0.0.1:{other_port}");
    assert_eq!(status_of(&served.get(&format!("http://{other}/"))), 403);
    for path in [format!("//{other}/"), format!("/@{other}/")] {
        assert_eq!(status_of(&served.get(&path)), 200);
        assert!(heads.recv().unwrap().starts_with(&format!("GET {path} ")));
    }
    assert!(other_heads.try_recv().is_err());
}

#[test]
fn a_port_that_is_taken_is_said() {
    let (_folder, options) = web_build();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let options = Options {
        port: Some(port),
        ..options
    };
    let why = Attachment::start(options, drop).err().unwrap().to_string();
    assert!(
        why.starts_with(&format!("Port {port} can't be used")),
        "{why}"
    );
}

#[test]
fn a_second_page_takes_the_place_of_the_first() {
    let (_folder, served) = served_build();
    let mut first = served.page();
    first.wait_for(|_| true);
    let mut second = served.page();
    first.wait_to_be_sent_away();
    second.send(&messages_of("coin-pickup"));
    served.wait_for(|connection| *connection == Connection::Open);
    second.close();
    served.wait_for(|connection| *connection == Connection::Closed);
}

#[test]
fn a_page_that_sends_nonsense_or_too_much_is_sent_away() {
    let (_folder, served) = served_build();
    let has_failed_with = |words: &'static str| move |now: &Connection| matches!(now, Connection::Failed(why) if why.to_string().contains(words));
    let mut page = served.page();
    page.send(&[Message::text("[".repeat(100_000))]);
    page.wait_to_be_sent_away();
    served.wait_for(has_failed_with("makes no sense"));

    // The server stops reading at the length, so the rest may fail to go.
    let mut page = served.page();
    _ = page
        .socket
        .send(Message::binary(vec![0; limits::MESSAGE_BYTES + 1]));
    served.wait_for(has_failed_with("more than the limit"));
}
