//! Verifies every type and method of an assembly.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use ilkit_metadata::{IdRange, Image, MethodDefId, Table, TypeDefId};
use ilkit_types::{Assembly, Cause, Locator, Member, ModuleId, Universe};
use rustc_hash::FxHashSet;

use crate::advice::advice;
use crate::{
    Analysis, Code, Finding, Report, Rules, Subject, Verdict, check_definition, check_entry_point,
};

/// With fewer methods than this, starting threads costs more than it saves.
const FEWEST_FOR_THREADS: u32 = 1000;
/// How many methods a thread takes at a time.
const BATCH: u32 = 256;
/// How many of the missing references in one method or type get advice.
const MOST_ADVISED: usize = 100;

/// Verifies an assembly, on all cores if it is large.
///
/// Reports come in the order of their rows, whatever the number of threads. Each missing
/// assembly, type or member of another assembly is reported only where it is first used.
pub fn verify_assembly(
    assembly: &Arc<Assembly>,
    locator: &Arc<impl Locator + Send + Sync + ?Sized + 'static>,
    rules: Rules,
) -> Vec<Report> {
    let next_method = AtomicU32::new(1);
    let work = || {
        let universe = Universe::new(Arc::clone(locator));
        let module = universe.add(Arc::clone(assembly));
        let mut worker = Worker {
            universe: &universe,
            module,
            rules,
            analysis: Analysis::default(),
            reports: Vec::new(),
            missing: FxHashSet::default(),
        };
        while let Some((types, methods)) = claim(&next_method, assembly.image()) {
            types.for_each(|id| worker.verify_type(id));
            methods.for_each(|id| worker.verify_method(id));
        }
        worker.reports
    };
    let mut reports = match assembly.image().row_count(Table::MethodDef) < FEWEST_FOR_THREADS {
        true => work(),
        false => rayon::broadcast(|_| work()).into_iter().flatten().collect(),
    };
    reports.sort_by_key(|report| report.subject);
    let mut missing = FxHashSet::default();
    reports
        .retain(|report| missing_thing(report).is_none_or(|thing| missing.insert(thing.clone())));
    reports
}

/// Methods that no other thread has claimed, with the types around them: both need the same
/// signatures, which each thread has to read for itself.
fn claim(next: &AtomicU32, image: &Image) -> Option<(IdRange<TypeDefId>, IdRange<MethodDefId>)> {
    let [type_limit, limit] = [Table::TypeDef, Table::MethodDef].map(|it| image.row_count(it) + 1);
    let first = next.fetch_add(BATCH, Ordering::Relaxed);
    let end = (first + BATCH).min(limit);
    let owner = |method| image.method_owner(MethodDefId(method)).map_or(1, |owner| owner.0);
    let first_type = if first == 1 { 1 } else { owner(first) };
    let end_type = if end == limit { type_limit } else { owner(end).max(first_type) };
    (first == 1 || first < limit)
        .then(|| (IdRange::new(first_type..end_type), IdRange::new(first..end)))
}

/// What two reports of one missing reference have in common.
fn missing_thing(report: &Report) -> Option<&String> {
    match (&report.cause, report.verdict, report.code) {
        (Some(Cause::NoAssembly(assembly)), ..) => Some(assembly),
        (Some(_), ..) | (None, Verdict::Unknown, Code::TokenResolve) => Some(&report.message),
        _ => None,
    }
}

struct Worker<'u> {
    universe: &'u Universe,
    module: ModuleId,
    rules: Rules,
    /// Of the last method, kept for its buffers.
    analysis: Analysis,
    reports: Vec<Report>,
    /// Finding advice for a missing reference is slow, so it is done once.
    missing: FxHashSet<Member>,
}

impl Worker<'_> {
    fn verify_type(&mut self, id: TypeDefId) {
        let universe = self.universe;
        let definition = universe.definition_at(self.module, id);
        let findings = check_definition(universe, definition, self.rules);
        self.record(Subject::Type(id), findings, || {
            universe.type_name(universe.open_type(definition))
        });
    }

    fn verify_method(&mut self, id: MethodDefId) {
        let universe = self.universe;
        match universe.method_at(self.module, id) {
            Ok(method) => {
                self.analysis.redo(universe, method, self.rules);
                let mut findings = std::mem::take(&mut self.analysis.findings);
                if self.rules != Rules::Runtime
                    && universe.image(self.module).entry_point() == Some(id)
                {
                    findings.extend(check_entry_point(universe, method));
                }
                self.record(Subject::Method(id), findings, || universe.method_path(method));
            }
            Err(error) => {
                let finding =
                    Finding::new(Verdict::Refused, Code::TokenResolve, None, error.to_string());
                self.record(Subject::Method(id), vec![finding], || format!("method {}", id.0));
            }
        }
    }

    fn record(&mut self, subject: Subject, findings: Vec<Finding>, name: impl Fn() -> String) {
        let mut advised = 0;
        for finding in findings {
            let may_repeat = finding.verdict == Verdict::Refused;
            if finding.missing.is_some_and(|member| !self.missing.insert(member) && !may_repeat) {
                continue;
            }
            let wants_advice = finding.missing.filter(|_| advised < MOST_ADVISED);
            advised += usize::from(wants_advice.is_some());
            let help = wants_advice.and_then(|member| advice(self.universe, member));
            self.reports.push(Report::new(self.universe, subject, name(), finding, help));
        }
    }
}
