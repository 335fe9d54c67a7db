//! Prints batches of items on all cores, and writes them in order.
//!
//! Whoever finishes the batch that is due writes it, while the others go on printing. So memory
//! holds a few batches, never the whole text.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use ilkit_diagnostic::Diagnostic;

use crate::colour::colour;
use crate::module::Module;
use crate::outline::Item;
use crate::print::Printer;

/// About 150 KB of text: small enough to stay in a core's cache until it is written.
const BATCH: usize = 256;
/// Fewer batches than this are not worth a thread.
const BATCHES_PER_THREAD: usize = 4;

pub(crate) fn print_in_order(
    module: &Module,
    items: &[Item],
    out: &mut (dyn Write + Send),
) -> io::Result<Vec<Diagnostic>> {
    let batches: Vec<&[Item]> = items.chunks(BATCH).collect();
    let next_batch = AtomicUsize::new(0);
    let queue =
        Mutex::new(Queue { out, due: 0, waiting: BTreeMap::new(), outcome: Ok(Vec::new()) });
    let work = || {
        let mut printer = Printer::new(module);
        loop {
            let number = next_batch.fetch_add(1, Ordering::Relaxed);
            let Some(batch) = batches.get(number) else { return };
            let (mut text, diagnostics) = printer.print(batch);
            if module.options.is_coloured {
                text = colour(&text);
            }
            let mut queue = queue.lock().expect("no other printer has panicked");
            printer.reuse(queue.submit(number, text, diagnostics));
            if queue.outcome.is_err() {
                return;
            }
        }
    };
    let threads = match batches.len() / BATCHES_PER_THREAD {
        0 | 1 => 1,
        useful => thread::available_parallelism().map_or(1, |cores| cores.get().min(useful)),
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no thread to spare, those that there are do the work.
            _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    queue.into_inner().expect("no printer has panicked").outcome
}

struct Queue<'w> {
    out: &'w mut (dyn Write + Send),
    /// The number of the batch to write next.
    due: usize,
    waiting: BTreeMap<usize, (Vec<u8>, Vec<Diagnostic>)>,
    outcome: io::Result<Vec<Diagnostic>>,
}

impl Queue<'_> {
    /// Gives back a buffer to print the next batch in.
    fn submit(&mut self, number: usize, text: Vec<u8>, diagnostics: Vec<Diagnostic>) -> Vec<u8> {
        let capacity = text.capacity();
        self.waiting.insert(number, (text, diagnostics));
        let mut spare = None;
        while let Ok(all) = &mut self.outcome
            && let Some((text, diagnostics)) = self.waiting.remove(&self.due)
        {
            all.extend(diagnostics);
            if let Err(error) = self.out.write_all(&text) {
                self.outcome = Err(error);
            }
            self.due += 1;
            spare = Some(text);
        }
        spare.unwrap_or_else(|| Vec::with_capacity(capacity))
    }
}
