//! What the page can ask for. Each is a POST to `api/NAME`, and is answered in JSON.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use ilkit_metadata::{MethodDefId, Opcode};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::assets::GALLERY;
use crate::browse::Browser;
use crate::server::Reply;
use crate::{Draft, Language, Opened, Run, Toolchain, child, views};

/// Above any program that someone would edit in a page.
const LONGEST_DRAFT: usize = 1 << 20;
/// How many steps of a run are kept.
const RECORDED_STEPS: u64 = 20_000;

pub(crate) struct Api {
    toolchain: Box<dyn Toolchain>,
    draft: Option<Draft>,
    browser: Mutex<Option<Arc<Browser>>>,
}

/// A draft, and which of its functions to draw: by its key, or else the one at a line.
#[derive(Deserialize)]
struct Analysis {
    #[serde(flatten)]
    draft: Draft,
    #[serde(flatten)]
    focus: views::Focus,
}

#[derive(Deserialize)]
struct Execution {
    #[serde(flatten)]
    draft: Draft,
    input: String,
}

type Outcome = Result<Reply, String>;

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, String> {
    if body.len() > LONGEST_DRAFT {
        return Err(
            "the explorer takes at most 1 MB of text; use the command line for more".to_owned()
        );
    }
    serde_json::from_slice(body).map_err(|error| error.to_string())
}

fn reply(value: &impl Serialize) -> Outcome {
    let body = serde_json::to_vec(value).map_err(|error| error.to_string())?;
    Ok(Reply { status: 200, content_type: "application/json", body })
}

impl Api {
    pub(crate) fn new(toolchain: Box<dyn Toolchain>, opened: Opened) -> Self {
        let (draft, browser) = match opened {
            Opened::Nothing => (None, None),
            Opened::Text(draft) => (Some(draft), None),
            Opened::Assembly(loaded) => (None, Some(Arc::new(Browser::new(loaded)))),
        };
        Self { toolchain, draft, browser: browser.into() }
    }

    pub(crate) fn call(&self, action: &str, body: Vec<u8>) -> Reply {
        self.answer(action, body).unwrap_or_else(|message| Reply::text(400, message))
    }

    fn answer(&self, action: &str, body: Vec<u8>) -> Outcome {
        match action {
            "start" => self.start(),
            "analyse" => {
                let Analysis { draft, focus } = parse(&body)?;
                reply(&views::of_draft(&*self.toolchain, &draft, focus))
            }
            "raise" => reply(&views::raise_dtr(parse(&body)?)?),
            "run" => self.execute(&body, Run::Plainly),
            "record" => self.execute(&body, Run::Recorded(RECORDED_STEPS)),
            "open" => {
                let browser = Arc::new(Browser::new(self.toolchain.load(body)?));
                *self.open_assembly() = Some(Arc::clone(&browser));
                reply(&browser.outline())
            }
            "members" => reply(&self.browser()?.members(parse(&body)?)),
            "search" => reply(&self.browser()?.search(&parse::<String>(&body)?)),
            "method" => {
                reply(&views::of_method(&self.browser()?.loaded, MethodDefId(parse(&body)?))?)
            }
            _ => Ok(Reply::text(404, "there is no such action")),
        }
    }

    fn browser(&self) -> Result<Arc<Browser>, String> {
        self.open_assembly().clone().ok_or_else(|| "no assembly is open".to_owned())
    }

    fn open_assembly(&self) -> MutexGuard<'_, Option<Arc<Browser>>> {
        self.browser.lock().expect("nothing panics with the lock")
    }

    fn start(&self) -> Outcome {
        let opcodes: BTreeMap<_, _> = Opcode::ALL
            .iter()
            .map(|&opcode| (opcode.mnemonic(), ilkit_listing::explain(opcode)))
            .collect();
        let browser = self.browser().ok();
        let assembly = browser.as_ref().map(|browser| browser.outline());
        let first = |language: Language| {
            GALLERY.iter().find(|example| example.language == language).map(|example| example.text)
        };
        reply(&json!({
            "draft": self.draft,
            "assembly": assembly,
            "gallery": GALLERY,
            "first": {
                "cs": first(Language::Cs),
                "il": first(Language::Il),
                "rs": first(Language::Rs),
                "dtr": first(Language::Dtr),
            },
            "opcodes": opcodes,
        }))
    }

    fn execute(&self, body: &[u8], run: Run) -> Outcome {
        let Execution { draft, input } = parse(body)?;
        let ended = child::run(&*self.toolchain, &draft, &input, run);
        reply(&ended.map_err(|error| format!("cannot start the program: {error}"))?)
    }
}
