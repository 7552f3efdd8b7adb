//! Answers requests from memory, on loopback. No request reaches the disk.

use std::io::{self, Cursor};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;

use percent_encoding::percent_decode_str;
use tiny_http::{Header, Method, Request, Response, Server};

use super::reload;
use super::shelf::Shelf;
use crate::diagnostic::Result;
use crate::project::os_problem;
use crate::site::INDEX_FILE;

/// Starts to serve the shelf in the background, and returns the URL.
pub fn listen(port: u16, shelf: Arc<Shelf>) -> Result<String> {
    let failed = |error: io::Error| {
        os_problem("listen on", &format!("port {port}"), &error)
            .hint("choose another with `--port`, or a free one with `--port 0`")
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)?;
    let server =
        Server::from_listener(listener, None).map_err(|error| failed(io::Error::other(error)))?;
    let url = format!("http://{}/", server.server_addr());
    thread::spawn(move || {
        for request in server.incoming_requests() {
            let shelf = Arc::clone(&shelf);
            // On its own thread, so that a client that stalls or leaves affects no other.
            let _ = thread::Builder::new().spawn(move || answer(request, &shelf));
        }
    });
    Ok(url)
}

fn answer(request: Request, shelf: &Shelf) -> io::Result<()> {
    let refusal = |status: u16, why| Response::from_string(why).with_status_code(status);
    if !is_local(&request) {
        return request.respond(refusal(403, "The preview answers only to localhost.\n"));
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        let allowed = header("Allow", "GET, HEAD");
        return request.respond(refusal(405, "The preview is read-only.\n").with_header(allowed));
    }
    let path = request.url().split('?').next().unwrap_or_default();
    let file = match path.strip_prefix('/').unwrap_or(path) {
        "" => INDEX_FILE.to_owned(),
        file => percent_decode_str(file).decode_utf8_lossy().into_owned(),
    };
    if let Some(key) = header_value(&request, "Sec-WebSocket-Key") {
        let accept = header("Sec-WebSocket-Accept", &reload::accept(key));
        let socket = request.upgrade("websocket", Response::empty(101).with_header(accept));
        return reload::send_tags(socket, shelf, &file);
    }
    let resource = shelf.get(&file);
    let headers = vec![
        header("Content-Type", resource.content_type),
        header("Cache-Control", "no-store"),
        header("X-Content-Type-Options", "nosniff"),
    ];
    let length = Some(resource.body.len());
    let body = Cursor::new(resource.body);
    let response = Response::new(resource.status.into(), headers, body, length, None);
    request.respond(response.with_chunked_threshold(usize::MAX))
}

/// Another site can point its own name at 127.0.0.1, or open a socket to it from a script. Either
/// way the request carries that site's name.
fn is_local(request: &Request) -> bool {
    let is_local_origin = |origin: &str| origin.strip_prefix("http://").is_some_and(is_loopback);
    header_value(request, "Host").is_some_and(is_loopback)
        && header_value(request, "Origin").is_none_or(is_local_origin)
}

/// With any port, since the preview may be reached through a tunnel.
fn is_loopback(host: &str) -> bool {
    let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = with_port.map_or(host, |(name, _)| name);
    ["localhost", "127.0.0.1", "[::1]"].iter().any(|local| name.eq_ignore_ascii_case(local))
}

fn header_value<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    let header = request.headers().iter().find(|header| header.field.equiv(name))?;
    Some(header.value.as_str())
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("headers are ASCII")
}
