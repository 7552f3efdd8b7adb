//! Tells a tab when its page changes. It uses a WebSocket (RFC 6455), because a browser keeps only
//! six plain connections to a server: with an event stream in each tab, the seventh would never load.

use std::io::{self, Write};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::shelf::Shelf;

const HANDSHAKE_SUFFIX: &str = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
const WHOLE_TEXT_FRAME: u8 = 0x81;

/// The tag is repeated this often, since only a failed write shows that a tab has closed.
const HEARTBEAT: Duration = Duration::from_secs(10);

/// The answer to a `Sec-WebSocket-Key`.
pub fn accept(key: &str) -> String {
    BASE64_STANDARD
        .encode(sha1_smol::Sha1::from(format!("{key}{HANDSHAKE_SUFFIX}")).digest().bytes())
}

/// Sends a file's tag now and whenever it changes, until the tab is gone.
pub fn send_tags(mut socket: impl Write, shelf: &Shelf, file: &str) -> io::Result<()> {
    loop {
        let tag = shelf.get(file).tag;
        // A tag is short enough for the frame's one-byte length.
        socket.write_all(&[&[WHOLE_TEXT_FRAME, tag.len() as u8], tag.as_bytes()].concat())?;
        socket.flush()?;
        shelf.wait_for_change(file, &tag, HEARTBEAT);
    }
}
