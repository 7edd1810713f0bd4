//! Where a game comes from.

use std::{
    fmt, fs,
    net::{TcpStream, ToSocketAddrs},
    path::{Path, PathBuf},
    time::Duration,
};

use http::Uri;

use crate::{creator::Project, message::Message};

const PREVIEW_PORT: u16 = 7456;
const HTTP_PORT: u16 = 80;
const CONNECT_TIMEOUT: Duration = Duration::from_millis(1500);
/// Where Creator puts web builds in a project.
const BUILD_FOLDERS: [&str; 2] = ["build/web-mobile", "build/web-desktop"];

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// A web build. The path has no links in it.
    Folder(PathBuf),
    Address(Address),
    /// Nothing is served. The game has the probe as a plugin.
    Plugin,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub host: String,
    pub port: u16,
    /// With its query.
    pub page: String,
}

impl Target {
    /// Creator's preview, where it is unless the user has moved it.
    pub fn preview() -> Self {
        Self::Address(Address {
            host: "localhost".to_owned(),
            port: PREVIEW_PORT,
            page: "/".to_owned(),
        })
    }

    /// A folder, an address with or without `http://`, or only a port.
    pub fn parse(text: &str) -> Result<Self, Message> {
        // Windows puts quotes round a path that is copied.
        let text = text.trim().trim_matches('"');
        if Path::new(text).exists() {
            return Self::of_folder(Path::new(text));
        }
        if text.starts_with("https://") {
            return Err(msg!("attach-https", address = text));
        }
        let address = match text.parse::<u16>() {
            Ok(port) => Address::parse(&format!("localhost:{port}")),
            Err(_) => Address::parse(text),
        };
        let address = address.ok_or_else(|| msg!("attach-bad-target", target = text))?;
        Ok(Self::Address(address))
    }

    /// A web build, its `index.html`, or a project that has one.
    pub fn of_folder(path: &Path) -> Result<Self, Message> {
        let name = path.display().to_string();
        let real = fs::canonicalize(path).map_err(|_| msg!("file-not-found", file = &name))?;
        let folder = match real.parent() {
            Some(parent) if real.ends_with("index.html") => parent,
            _ => &real,
        };
        let builds = BUILD_FOLDERS.map(|build| folder.join(build));
        for candidate in [folder.to_owned()].iter().chain(&builds) {
            if candidate.join("index.html").is_file()
                && let Ok(build) = fs::canonicalize(candidate)
            {
                return Ok(Self::Folder(build));
            }
        }
        if Project::is_root(folder) {
            Err(msg!("attach-project-not-built", folder = name))
        } else {
            Err(msg!("attach-no-index", folder = name))
        }
    }

    /// So that a preview that is not running is said here, and not by an empty page.
    pub fn check_reachable(&self) -> Result<(), Message> {
        let Self::Address(address) = self else {
            return Ok(());
        };
        let mut sockets = address.authority().to_socket_addrs().into_iter().flatten();
        if sockets.any(|socket| TcpStream::connect_timeout(&socket, CONNECT_TIMEOUT).is_ok()) {
            Ok(())
        } else {
            Err(msg!("attach-unreachable", address = address.authority()))
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folder(folder) => {
                let name = folder.file_name().unwrap_or(folder.as_os_str());
                formatter.write_str(&name.to_string_lossy())
            }
            Self::Address(address) => formatter.write_str(&address.authority()),
            Self::Plugin => formatter.write_str(super::PLUGIN_FILE_NAME),
        }
    }
}

impl Address {
    fn parse(text: &str) -> Option<Self> {
        let after_scheme = text.strip_prefix("http://");
        let rest = after_scheme.unwrap_or(text);
        let rest = rest.split('#').next()?;
        let uri: Uri = format!("http://{rest}").parse().ok()?;
        let authority = uri.authority()?;
        let port = authority.port_u16();
        let has_bad_port = port.is_none() && authority.as_str() != authority.host();
        // With neither a scheme nor a port, it is more likely a folder that was mistyped.
        if has_bad_port
            || authority.host().is_empty()
            || after_scheme.or(port.map(|_| "")).is_none()
        {
            return None;
        }
        let page = uri.path_and_query().map_or("/", |page| page.as_str());
        Some(Self {
            host: authority.host().to_owned(),
            port: port.unwrap_or(HTTP_PORT),
            page: format!("/{}", page.trim_start_matches('/')),
        })
    }

    /// `localhost:7456`.
    pub fn authority(&self) -> String {
        format!("{}:{}", self.host, self.port)
    }
}
