//! The preview, over HTTP on loopback.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::site::building::orchard;
use crate::support::{Sandbox, assert_has};

pub struct Preview {
    process: Child,
    log: BufReader<ChildStdout>,
    address: String,
}

impl Preview {
    pub fn start(project: &Sandbox) -> Self {
        let mut serve = project.command(&["serve", "--port", "0"]);
        let mut process = serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let log = BufReader::new(process.stdout.take().unwrap());
        let mut preview = Self { process, log, address: String::new() };
        let mut greeting = String::new();
        preview.log.read_line(&mut greeting).unwrap();
        preview.address = greeting.split('/').nth(2).unwrap().to_owned();
        assert!(preview.address.starts_with("127.0.0.1:"), "{greeting}");
        preview
    }

    fn send(&self, request: &str, headers: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        write!(stream, "{request} HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
        stream
    }

    /// The whole response, with its status line and headers.
    fn ask(&self, request: &str, host: &str) -> String {
        let mut response = String::new();
        let headers = format!("Host: {host}\r\nConnection: close");
        self.send(request, &headers).read_to_string(&mut response).unwrap();
        response
    }

    fn get(&self, path: &str) -> String {
        self.ask(&format!("GET {path}"), &self.address)
    }

    /// Opens the socket that a page's script would, with the handshake example of RFC 6455.
    fn open_tab(&self, path: &str) -> Tab {
        let headers = "Host: localhost\r\nOrigin: http://localhost\r\nConnection: Upgrade\r\n\
                       Upgrade: websocket\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==";
        let mut socket = BufReader::new(self.send(&format!("GET {path}"), headers));
        let lines = socket.by_ref().lines().map(Result::unwrap);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        assert_has(&head.join("\n"), "Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=");
        Tab(socket)
    }

    #[track_caller]
    pub fn wait_for(&self, path: &str, part: &str) -> String {
        for _ in 0..3000 {
            let response = self.get(path);
            if response.contains(part) {
                return response;
            }
            sleep(Duration::from_millis(10));
        }
        panic!("no {part:?} in:\n{}", self.get(path));
    }
}

struct Tab(BufReader<TcpStream>);

impl Tab {
    fn next_tag(&mut self) -> String {
        let mut frame = [0; 18];
        self.0.read_exact(&mut frame).unwrap();
        assert_eq!(frame[..2], [0x81, 16]);
        String::from_utf8(frame[2..].to_vec()).unwrap()
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn it_serves_built_pages_and_nothing_else() {
    let project = orchard();
    project.write("templates/a b.md", "Spaced.\n");
    project.write("reports/old.html", "On disk.");
    let preview = Preview::start(&project);
    assert_has(&preview.get("/"), "href=\"apples.html\"");
    assert_has(&preview.get("/apples.html?from=index"), "Apples are red.");
    assert_has(&preview.get("/apples.json"), "application/json");
    assert_has(&preview.get("/a%20b.html"), "Spaced.");
    for path in ["/old.html", "/templates/apples.md", "/../templates/apples.md", "/%ff"] {
        assert!(preview.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
    assert!(preview.ask("DELETE /apples.html", "localhost").starts_with("HTTP/1.1 405"));
    assert_eq!(project.names("reports"), ["old.html"]);
}

#[test]
fn it_answers_only_to_loopback_names() {
    let project = orchard();
    let preview = Preview::start(&project);
    for (host, status) in [
        ("localhost:9", "200"),
        ("[::1]:9", "200"),
        ("other.test", "403"),
        ("localhost.other.test:9", "403"),
        ("127.0.0.1.other.test", "403"),
        ("localhost\r\nOrigin: http://other.test", "403"),
    ] {
        assert!(preview.ask("GET /", host).starts_with(&format!("HTTP/1.1 {status}")), "{host}");
    }
}

#[test]
fn a_save_changes_the_tag_of_that_page_alone() {
    let project = orchard();
    let preview = Preview::start(&project);
    let mut tab = preview.open_tab("/apples.html");
    let (shown, pears) = (tab.next_tag(), preview.open_tab("/pears.html").next_tag());
    assert_has(&preview.get("/apples.html"), &format!("<script data-tag=\"{shown}\">"));
    project.edit("templates/apples.md", "red", "crisp");
    preview.wait_for("/apples.html", "Apples are crisp.");
    assert!((0..3).any(|_| tab.next_tag() != shown));
    assert_eq!(preview.open_tab("/pears.html").next_tag(), pears);
    project.run(&[]).passes();
    assert!(!project.read("reports/apples.html").contains("<script"));
}

#[test]
fn it_follows_files_that_are_replaced_added_and_deleted() {
    let project = orchard();
    let preview = Preview::start(&project);
    for text in ["Replaced.", "Replaced again."] {
        project.write("templates/.apples.swp", text);
        fs::rename(project.path("templates/.apples.swp"), project.path("templates/apples.md"))
            .unwrap();
        preview.wait_for("/apples.html", text);
    }
    project.write("templates/plums.md", "Plums.");
    preview.wait_for("/", "plums.html");
    project.remove("templates/pears.md");
    preview.wait_for("/pears.html", "404 Not Found");
}

#[test]
fn it_follows_folders_that_appear_and_are_replaced() {
    let project = Sandbox::with(&[]);
    let preview = Preview::start(&project);
    for colour in ["teal", "plum"] {
        preview.wait_for("/", "report new");
        project.write("templates/a.md", "Prose.");
        preview.wait_for("/a.html", "Prose.");
        for style in [format!("p {{ color: {colour} }}"), format!("b {{ color: {colour} }}")] {
            project.write("templates/theme/style.css", &style);
            preview.wait_for("/a.html", &style);
            preview.wait_for("/", &style);
        }
        fs::rename(project.path("templates"), project.path(colour)).unwrap();
    }
}

#[test]
fn a_failure_is_shown_as_text_until_it_is_mended() {
    let project = orchard();
    let preview = Preview::start(&project);
    project.edit("templates/apples.md", "title", "\"<b>\"");
    for path in ["/apples.html", "/"] {
        let failure = preview.wait_for(path, "unknown key `&lt;b&gt;`");
        assert_has(&failure, "<pre class=\"diagnostics\" tabindex=\"0\">");
        assert!(failure.contains("data-tag") && !failure.contains("<b>"));
    }
    assert_has(&preview.get("/pears.html"), "Pears are green.");
    project.edit("templates/apples.md", "\"<b>\"", "title");
    preview.wait_for("/apples.html", "Apples are red.");
}

#[test]
fn it_shows_an_unread_page_until_that_is_accepted_and_never_accepts_it() {
    let study = "+++\nfacts.r.file = \"r.json\"\n+++\nIt took {{ facts.r.n }} tries, {{ claim(facts.r.n < 9, \"few\") }}.\n";
    let project = Sandbox::with(&[("templates/a.md", study), ("templates/r.json", "{\"n\": 3}")]);
    project.run(&[]).passes();
    let (preview, built) = (Preview::start(&project), project.contents("reports"));
    project.write("templates/r.json", "{\"n\": 12}");
    assert_has(&preview.wait_for("/a.html", "this claim is false"), "<del>3</del> <ins>12</ins>");
    project.write("templates/r.json", "{\"n\": 4}");
    assert_has(&preview.wait_for("/a.html", "This page is unread"), "<del>3</del> <ins>4</ins>");
    preview.wait_for("/", "<mark>unread</mark>");
    assert_eq!(project.contents("reports"), built);
    project.run(&["accept"]).passes();
    preview.wait_for("/a.html", "number\">4<button");
}

#[test]
fn its_own_reads_and_other_files_cause_no_build() {
    let project = orchard();
    project.write("target/debug/file", "");
    let mut preview = Preview::start(&project);
    preview.wait_for("/", "On apples");
    for file in ["target/debug/file", "notes.txt", "templates/apples.md~"] {
        project.write(file, "Changed.");
    }
    project.run(&[]).passes();
    sleep(Duration::from_millis(300));
    preview.process.kill().unwrap();
    let mut log = String::new();
    preview.log.read_to_string(&mut log).unwrap();
    assert_eq!(log, "2 pages ready\n");
}

#[test]
fn every_tab_hears_of_a_save_whatever_other_connections_do() {
    let project = orchard();
    let preview = Preview::start(&project);
    let idle = (0..30).map(|_| TcpStream::connect(&preview.address).unwrap());
    let stalled = (0..30).map(|_| preview.send("GET /apples.html", "Host: localhost"));
    let _connections: Vec<TcpStream> = idle.chain(stalled).collect();
    let mut tabs: Vec<Tab> = (0..30).map(|_| preview.open_tab("/apples.html")).collect();
    let shown: Vec<String> = tabs.iter_mut().map(Tab::next_tag).collect();
    project.edit("templates/apples.md", "red", "crisp");
    for (tab, shown) in tabs.iter_mut().zip(shown) {
        assert!((0..3).any(|_| tab.next_tag() != shown));
    }
    preview.wait_for("/apples.html", "Apples are crisp.");
}

#[test]
fn a_busy_port_gets_a_message() {
    let project = orchard();
    let preview = Preview::start(&project);
    let port = preview.address.rsplit(':').next().unwrap();
    let errors = project.run(&["serve", "--port", port]).fails(2);
    assert_has(&errors, &format!("cannot listen on port {port}"));
    assert_has(&errors, "--port 0");
}
