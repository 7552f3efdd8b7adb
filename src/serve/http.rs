//! Answers requests from memory, on loopback. No request reaches the disk.

use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;

use percent_encoding::percent_decode_str;
use tiny_http::{Header, Method, Request, Response, ResponseBox};

use super::resource::Resource;
use crate::diagnostic::Result;
use crate::project::os_problem;
use crate::site::INDEX_FILE;

/// By file name.
pub type Resources = BTreeMap<String, Resource>;

/// Empty until the first build ends.
type Published = OnceLock<Mutex<Resources>>;

pub struct Server {
    address: String,
    published: Arc<Published>,
}

impl Server {
    pub fn bind(port: u16) -> Result<Self> {
        let failed = |error: io::Error| {
            os_problem("listen on", &format!("port {port}"), &error)
                .hint("choose another with `--port`, or a free one with `--port 0`")
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)?;
        let server = tiny_http::Server::from_listener(listener, None)
            .map_err(|error| failed(io::Error::other(error)))?;
        let this = Self { address: server.server_addr().to_string(), published: Arc::default() };
        let published = Arc::clone(&this.published);
        thread::spawn(move || {
            for request in server.incoming_requests() {
                let response = answer(&request, published.wait());
                // On its own thread, so that a client that stalls or leaves affects no other.
                let _ = thread::Builder::new().spawn(move || request.respond(response));
            }
        });
        Ok(this)
    }

    pub fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    pub fn publish(&self, resources: Resources) {
        if let Err(first) = self.published.set(Mutex::new(resources)) {
            let resources = first.into_inner().unwrap_or_else(PoisonError::into_inner);
            *self.published.wait().lock().unwrap_or_else(PoisonError::into_inner) = resources;
        }
    }
}

fn answer(request: &Request, resources: &Mutex<Resources>) -> ResponseBox {
    let refuse = |status: u16, why| Response::from_string(why).with_status_code(status).boxed();
    if !is_addressed_to_loopback(request) {
        return refuse(403, "The preview answers only to localhost and 127.0.0.1.\n");
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return refuse(405, "The preview is read-only.\n")
            .with_header(header("Allow", "GET, HEAD"));
    }
    let path = request.url().split('?').next().unwrap_or_default();
    let file = percent_decode_str(path.strip_prefix('/').unwrap_or(path)).decode_utf8_lossy();
    let file = if file.is_empty() { INDEX_FILE } else { &file };
    let found = resources.lock().unwrap_or_else(PoisonError::into_inner).get(file).cloned();
    let (status, resource) =
        found.map_or_else(|| (404, Resource::not_found()), |found| (200, found));
    let headers = vec![
        header("Content-Type", resource.content_type),
        header("ETag", &resource.etag),
        header("Cache-Control", "no-store"),
        header("X-Content-Type-Options", "nosniff"),
    ];
    let length = resource.body.len();
    Response::new(status.into(), headers, Cursor::new(resource.body), Some(length), None)
        .with_chunked_threshold(usize::MAX)
        .boxed()
}

/// Another site can point its own name at 127.0.0.1, but its requests still carry that name.
fn is_addressed_to_loopback(request: &Request) -> bool {
    request.headers().iter().find(|header| header.field.equiv("Host")).is_some_and(|host| {
        let host = host.value.as_str();
        // Any port, since the preview may be reached through a tunnel.
        let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        let name = with_port.map_or(host, |(name, _)| name);
        ["localhost", "127.0.0.1", "[::1]"].iter().any(|local| name.eq_ignore_ascii_case(local))
    })
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("headers are ASCII")
}
