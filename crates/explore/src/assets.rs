//! The page's files and the gallery, all of which are in the binary.

use ilkit_graph::{Theme, style_sheet};
use serde::Serialize;

use crate::Language;
use crate::server::Reply;

macro_rules! page {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = page![
    "index.html",
    "icon.svg",
    "style.css",
    "api.js",
    "blocks.js",
    "browser.js",
    "code.js",
    "dom.js",
    "editor.js",
    "graph.js",
    "highlight.js",
    "link.js",
    "main.js",
    "panes.js",
    "recording.js",
    "stepper.js",
    "tabs.js",
];

#[derive(Serialize)]
pub(crate) struct Example {
    title: &'static str,
    pub language: Language,
    pub text: &'static str,
}

macro_rules! gallery {
    ($($language:ident $file:literal $title:literal,)*) => {
        &[$(Example { title: $title, language: Language::$language, text: include_str!(concat!("../gallery/", $file)) }),*]
    };
}

pub(crate) const GALLERY: &[Example] = gallery![
    Cs "for.cs" "for: set up, jump to the test",
    Cs "while.cs" "while: the test comes last",
    Cs "do.cs" "do: one jump, backwards",
    Cs "foreach_array.cs" "foreach on an array: a hidden index",
    Cs "foreach.cs" "foreach: an enumerator and a finally",
    Cs "nested.cs" "Nested loops, break and continue",
    Cs "objects.cs" "Objects and references",
    Il "stack.il" "The typed stack",
    Il "locals.il" "Locals, by name and number",
    Il "loop.il" "A loop from two branches",
    Il "class.il" "A class, its constructor and this",
    Il "virtual.il" "call and callvirt",
    Rs "range.rs" "for over a range",
    Rs "nested.rs" "Nested loops and labels",
    Rs "while_let.rs" "while let and match",
    Dtr "goto.dtr" "A loop as jump and goto",
    Dtr "scopes.dtr" "Scopes within scopes",
];

pub(crate) fn find(path: &str) -> Option<Reply> {
    let name = if path.is_empty() { "index.html" } else { path };
    let file = FILES.iter().find(|(own, _)| *own == name).map(|(_, text)| *text);
    let text = match name {
        "graph.css" => {
            style_sheet(Theme::Light, "") + &style_sheet(Theme::Dark, "[data-theme=dark] ")
        }
        "index.html" => file?.replace("</head>", &(preloads() + "</head>")),
        _ => file?.to_owned(),
    };
    let content_type = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Reply { status: 200, content_type, body: text.into_bytes() })
}

/// Without these, a browser learns of each script only once it has the one that imports it.
fn preloads() -> String {
    let scripts = FILES.iter().filter(|(name, _)| name.ends_with(".js"));
    scripts.map(|(name, _)| format!("<link rel=\"modulepreload\" href=\"{name}\">\n")).collect()
}
