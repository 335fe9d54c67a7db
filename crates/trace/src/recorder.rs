//! From the engine's calls to events.
//!
//! The engine speaks before each instruction, and a trace shows the state after it. So an
//! instruction waits until the next thing happens.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::rc::Rc;

use ilkit_engine::{Step, Stream, Value};
use ilkit_listing::{DebugInfo, Listing};
use ilkit_metadata::{Flow, MethodDefId, Operation};
use ilkit_types::{Method, Universe};
use ilkit_verify::RegionKind;
use rustc_hash::FxHashMap;

use crate::event::{Done, Event, Object, Shown, Slots, Writer};
use crate::json::Json;
use crate::objects::Objects;
use crate::text::Text;
use crate::values::{Detail, Renderer};
use crate::{Format, Options};

/// How much is gathered before it is written.
const PIECE_SIZE: usize = 1 << 16;

pub(crate) struct Recorder<W> {
    sink: Sink<W>,
    renderer: Renderer,
    objects: Option<Objects>,
    methods: FxHashMap<Method, Rc<Shown>>,
    frames: Vec<Frame>,
    /// The frame whose last instruction has not been shown yet.
    waiting: Option<usize>,
    /// What that instruction has written.
    written: Vec<(Stream, String)>,
    changed: Slots,
    steps: u64,
    limit: Option<u64>,
}

struct Sink<W> {
    out: W,
    writer: Box<dyn Writer>,
    piece: Vec<u8>,
    failure: Option<io::Error>,
}

/// A call that is under way.
struct Frame {
    id: usize,
    method: Rc<Shown>,
    /// The instruction that it started last.
    index: usize,
    /// The stack before that.
    stack: Slots,
    /// How much of that the instruction leaves alone.
    kept: usize,
    /// The variable that it stores to, which counts as changed whatever its value.
    stored: Option<usize>,
    /// The variables' bytes, one after another.
    bytes: Vec<u8>,
    /// It has been shown calling or throwing, and has yet to go on.
    is_away: bool,
}

impl<W: Write> Sink<W> {
    fn put(&mut self, depth: usize, event: &Event<'_>) {
        self.writer.write(&mut self.piece, depth, event);
        if self.piece.len() >= PIECE_SIZE {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if self.failure.is_none() {
            self.failure = self.out.write_all(&self.piece).and_then(|()| self.out.flush()).err();
        }
        self.piece.clear();
    }
}

impl<W: Write> Recorder<W> {
    pub(crate) fn new(options: &Options, out: W) -> Self {
        let writer: Box<dyn Writer> = match options.format {
            Format::JsonLines => Box::new(Json),
            format => Box::new(Text::new(format == Format::Coloured)),
        };
        Self {
            sink: Sink { out, writer, piece: Vec::new(), failure: None },
            renderer: Renderer::new(options.shows_objects),
            objects: options.shows_objects.then(Objects::default),
            methods: FxHashMap::default(),
            frames: Vec::new(),
            waiting: None,
            written: Vec::new(),
            changed: Slots::default(),
            steps: 0,
            limit: options.limit,
        }
    }

    pub(crate) fn flush(&mut self) {
        self.sink.flush();
    }

    pub(crate) fn finish(&mut self) -> io::Result<u64> {
        self.show_unfinished();
        self.sink.flush();
        self.sink.failure.take().map_or(Ok(self.steps), Err)
    }

    pub(crate) fn output(&mut self, stream: Stream, text: &str) {
        match self.written.last_mut() {
            Some((last, earlier)) if *last == stream => earlier.push_str(text),
            _ => self.written.push((stream, text.to_owned())),
        }
        if self.written.iter().any(|(_, text)| text.len() >= PIECE_SIZE) || self.waiting.is_none() {
            self.show_unfinished();
        }
    }

    pub(crate) fn thrown(&mut self, types: &Universe, exception: Value<'_>) {
        // Under a filter, it may be thrown outside every method that is shown.
        if self.frames.is_empty() {
            return;
        }
        let depth = self.waiting.map_or(self.frames.len(), |position| position + 1);
        self.show_unfinished();
        let mut text = String::new();
        self.renderer.value(types, exception, Detail::Parts, &mut text);
        self.sink.put(depth, &Event::Throw(&text));
    }

    pub(crate) fn call(&mut self, start: &Step<'_>, debug: Option<(&DebugInfo, MethodDefId)>) {
        self.show_unfinished();
        // Those that an exception or a tail call has left.
        self.frames.truncate(self.frames.partition_point(|frame| frame.id > start.frame));
        let method = self.methods.entry(start.method).or_insert_with(|| {
            let lines = debug.map(|(debug, _)| debug);
            let listing = Listing::new(start.types, start.method, start.analysis, lines);
            Rc::new(Shown::new(listing, start.analysis, debug))
        });
        let frame = Frame {
            id: start.frame,
            method: Rc::clone(method),
            index: 0,
            stack: Slots::default(),
            kept: 0,
            stored: None,
            bytes: start.variables().flat_map(|(_, bytes)| bytes).copied().collect(),
            is_away: false,
        };
        self.changed.clear();
        for (position, (value, _)) in start.variables().enumerate() {
            self.renderer.variable(start.types, position, value, &mut self.changed);
        }
        let objects = self.changed_objects(start);
        self.sink.put(self.frames.len(), &Event::Call(&frame.method, &self.changed, &objects));
        self.frames.push(frame);
    }

    pub(crate) fn step(&mut self, step: &Step<'_>) -> ControlFlow<()> {
        let Some(position) = self.frames.iter().rposition(|frame| frame.id == step.frame) else {
            return ControlFlow::Continue(());
        };
        if self.waiting != Some(position) {
            self.show_unfinished();
        }
        // A filter runs while the calls that it may yet unwind are still there.
        let mut regions = step.analysis.regions_around(step.index);
        let has_callees = position + 1 < self.frames.len();
        if has_callees && !regions.any(|region| region.kind == RegionKind::Filter) {
            self.frames.truncate(position + 1);
        }
        self.show_state(step, position);
        if self.limit == Some(self.steps) {
            self.sink.put(0, &Event::Limit(self.steps));
            return ControlFlow::Break(());
        }
        self.start_instruction(step, position);
        if self.sink.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Shows what has led to this step: the instruction before it, a return, or an exception.
    fn show_state(&mut self, step: &Step<'_>, position: usize) {
        self.read_state(step, position);
        let objects = self.changed_objects(step);
        let frame = &mut self.frames[position];
        let handler = handler_starting(step);
        let was_away = std::mem::take(&mut frame.is_away);
        let done = Done {
            method: &frame.method,
            index: frame.index,
            stack: &frame.stack,
            changed: &self.changed,
            objects: &objects,
        };
        if self.waiting.take().is_some() {
            self.sink.put(position + 1, &Event::Step(done));
        } else if was_away && handler.is_none() {
            self.sink.put(position + 1, &Event::Resume(done));
        }
        if let Some(kind) = handler {
            self.sink.put(position + 1, &Event::Handler(kind, Done { index: step.index, ..done }));
        }
        self.show_output(position + 1);
    }

    fn read_state(&mut self, step: &Step<'_>, position: usize) {
        let frame = &mut self.frames[position];
        frame.stack.clear();
        for (ty, value) in step.stack() {
            self.renderer.stack_slot(step.types, ty, value, &mut frame.stack);
        }
        frame.stack.entries.reverse();
        self.changed.clear();
        let mut rest = &mut frame.bytes[..];
        let stored = frame.stored.take().filter(|_| !frame.is_away);
        for (variable, (value, bytes)) in step.variables().enumerate() {
            let known = rest.split_off_mut(..bytes.len()).expect("a frame keeps its size");
            if known != bytes || stored == Some(variable) {
                known.copy_from_slice(bytes);
                self.renderer.variable(step.types, variable, value, &mut self.changed);
            }
        }
    }

    fn changed_objects(&mut self, step: &Step<'_>) -> Vec<Object> {
        let Some(objects) = &mut self.objects else { return Vec::new() };
        objects.changes(step, &mut self.renderer)
    }

    fn start_instruction(&mut self, step: &Step<'_>, position: usize) {
        let analysis = step.analysis;
        let flow = |index: usize| analysis.instructions[index].opcode.flow();
        let mut rest = step.index..analysis.instructions.len();
        let index = rest.find(|&index| flow(index) != Flow::Prefix).unwrap_or(step.index);
        let operation = analysis.instructions[index].operation();

        let frame = &mut self.frames[position];
        frame.index = index;
        frame.kept = 0;
        if !rest.is_empty() && flow(index) == Flow::Next {
            let pushed = usize::from(analysis.pushed(index).is_some());
            frame.kept = analysis.depth(index + 1).saturating_sub(pushed);
        }
        if let Operation::Store(variable) = operation {
            frame.stored = Some(frame.method.listing.position_of(variable));
        }
        self.steps += 1;
        self.waiting = Some(position);
        if operation == Operation::Return {
            let result = frame.stack.iter().last().map(|(_, _, value)| value.to_owned());
            self.show_unfinished();
            self.sink.put(position, &Event::Return(result.as_deref()));
            self.frames.truncate(position);
        }
    }

    /// Shows the waiting instruction, if any, with its operands gone and no result yet.
    fn show_unfinished(&mut self) {
        let mut depth = self.frames.len();
        if let Some(position) = self.waiting.take() {
            let frame = &mut self.frames[position];
            frame.stack.entries.truncate(frame.kept);
            frame.is_away = true;
            depth = position + 1;
            let done = Done {
                method: &frame.method,
                index: frame.index,
                stack: &frame.stack,
                changed: &Slots::default(),
                objects: &[],
            };
            self.sink.put(depth, &Event::Step(done));
        }
        self.show_output(depth);
    }

    fn show_output(&mut self, depth: usize) {
        for (stream, text) in self.written.drain(..) {
            self.sink.put(depth, &Event::Output(stream, &text));
        }
    }
}

/// The kind of handler whose first instruction this is.
fn handler_starting(step: &Step<'_>) -> Option<&'static str> {
    let regions = step.analysis.regions_around(step.index);
    let mut starting = regions.take_while(|region| region.range.start == step.index);
    starting.find_map(|region| match region.kind {
        RegionKind::Filter => Some("filter"),
        RegionKind::Catch => Some("catch"),
        RegionKind::Finally => Some("finally"),
        RegionKind::Fault => Some("fault"),
        RegionKind::Try => None,
    })
}
