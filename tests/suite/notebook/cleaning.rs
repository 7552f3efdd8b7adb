//! A notebook is somebody else's file.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use super::*;
use crate::support::assert_has;

const UNSAFE: &str = "<p onclick='run()' style='background: url(https://example.com/a)' class='unread'>kept</p>\
    <script>run()</script><iframe src='https://example.com/b'></iframe><link rel=stylesheet href='https://example.com/c'>\
    <style>@import 'https://example.com/d';</style><a href='javascript:run()'>link</a><a href=' DATA:text/html,x'>data</a>\
    <img src=x onerror='run()' srcset='https://example.com/e 2x'><video poster='https://example.com/f'></video>\
    <form action='https://example.com/g'></form><meta http-equiv=refresh content='0; https://example.com/h'>\
    <x-result 0>mark</x-result></div></article><object data='https://example.com/i'></object>";

#[test]
fn no_script_frame_or_request_reaches_the_page() {
    let cells = [
        prose(UNSAFE),
        code("show()", &[display(json!({"text/html": UNSAFE}))]),
        code("say()", &[display(json!({"text/markdown": UNSAFE}))]),
        code("run", &[display(json!({"application/javascript": "run()"}))]),
        code("draw()", &[display(json!({"image/png": "AAAA\" onerror=\"run()"}))]),
        json!({"cell_type": "raw", "metadata": {"format": "text/html"}, "source": UNSAFE}),
    ];
    let page = page(&cells).to_lowercase();
    assert_eq!(page.matches("<p>kept</p>").count(), 4, "{page}");
    assert_eq!(page.matches("<div").count(), page.matches("</div>").count());
    for part in [
        "run()",
        "example.com",
        "<script",
        "<iframe",
        "<style",
        "<img",
        "data:text",
        "unread",
        "x-result",
    ] {
        assert!(!page.contains(part), "{part} in {page}");
    }
}

#[test]
fn a_drawing_keeps_its_shapes_and_loses_its_scripts_and_links() {
    let svg = "<?xml version='1.0'?><svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9' onload='run()'>\
        <script>run()</script><style>@import 'https://example.com/a';</style><style>path { fill: red }</style>\
        <defs><path id='m' d='M0 0'/></defs><use xlink:href='#m'/><image href='https://example.com/b'/>\
        <a href='https://example.com/c'><text fill='url(https://example.com/d)'>a&#160;&lt;b</text></a>\
        <foreignObject><p>run()</p></foreignObject></svg>";
    let page = page(&[code("draw()", &[display(json!({"image/svg+xml": svg}))])]);
    let encoded =
        page.split_once("data:image/svg+xml;base64,").unwrap().1.split('"').next().unwrap();
    assert_eq!(
        String::from_utf8(STANDARD.decode(encoded).unwrap()).unwrap(),
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" viewBox=\"0 0 9 9\">\
         <style></style><style>path { fill: red }</style><defs><path id=\"m\" d=\"M0 0\"></path></defs>\
         <use xlink:href=\"#m\"></use><image></image><text>a&#160;&lt;b</text></svg>"
    );
}

#[test]
fn deep_nesting_is_refused() {
    let deep = "<div></b>".repeat(50_000);
    for cell in [
        prose(&deep),
        code("show()", &[display(json!({"text/html": deep}))]),
        prose(&"> ".repeat(500)),
    ] {
        let refusal = project(&[cell]).run(&[]).fails(2);
        assert_has(&refusal, "cell 1");
        assert_has(&refusal, "levels of nesting");
    }
}

#[test]
fn what_a_notebook_hides_stays_hidden() {
    let html = "<span style='display:none'>not </span>done<div hidden>aside</div>";
    let page = page(&[code("show()", &[display(json!({"text/html": html}))])]);
    assert_has(&page, "<span style=\"display:none\">not </span>done<div hidden=\"\">");
}
