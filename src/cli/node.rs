//! The command line in the npm package.

use std::cell::Cell;
use std::sync::Arc;

use clap::Parser;
use wasm_bindgen::prelude::*;

use super::{Arguments, exit_code, obey};
use crate::io::node::{Request, enter_node};
use crate::io::{Progress, print, tell};
use crate::web::catalog;

/// Returns the exit code.
#[wasm_bindgen(js_name = runCommand)]
pub fn run_command() -> u8 {
    enter_node();
    let words: Vec<String> = Request::Words.ask().unwrap_or_default();
    match Arguments::try_parse_from(words) {
        Ok(arguments) => exit_code(catalog().and_then(|catalog| obey(arguments, &catalog))),
        Err(error) if error.use_stderr() => {
            tell(error.to_string().trim_end());
            2
        }
        Err(help) => exit_code(print(help.to_string().trim_end())),
    }
}

/// Node draws the bar, and answers Ctrl-C.
pub fn with_progress<T>(work: impl FnOnce(&Arc<Progress>) -> T) -> T {
    thread_local!(static PERCENT: Cell<u8> = const { Cell::new(u8::MAX) });
    let outcome = work(&Arc::new(Progress::watched_by(|share| {
        let percent = (100.0 * share) as u8;
        if PERCENT.replace(percent) != percent {
            Request::Progress { share: Some(share) }.note();
        }
    })));
    Request::Progress { share: None }.note();
    outcome
}

/// Node takes its bar away before it prints.
pub fn past_the_bar(print: impl FnOnce()) {
    print();
}
