//! The instructions that end a method or a handler.

use ilkit_types::Type;

use super::{Checker, Need, Site, values};
use crate::Code;
use crate::regions::RegionKind;

impl Checker<'_> {
    pub(super) fn ret(&mut self) {
        let returns = self.universe.signature(self.method).returns;
        let depth = self.depth();
        if returns == Type::VOID {
            self.require_no_more(Code::ReturnVoid, "an empty stack in a `void` method", 0);
            return self.verify_constructor_called();
        }
        if depth == 1 {
            let result = self.take_as(returns, Site::Place);
            return self.verify_outlives_frame(result);
        }
        let code = if depth == 0 { Code::ReturnMissing } else { Code::ReturnEmpty };
        let (needed, found) = (self.universe.type_name(returns), values(depth));
        self.refuse_stack(code, format!("needs one `{needed}` on the stack, but found {found}"));
    }

    pub(super) fn rethrow(&mut self) {
        if !self.regions.around(self.index).any(|region| region.kind == RegionKind::Catch) {
            self.refuse(Code::Rethrow, "must stand in a `catch` handler");
        }
    }

    pub(super) fn end_filter(&mut self) {
        self.require_no_more(Code::EndfilterStack, "only the filter's answer on the stack", 1);
        self.take(Need::Count);
    }

    /// Refuses a stack with more than `count` values, which `needed` puts in words.
    pub(super) fn require_no_more(&mut self, code: Code, needed: &str, count: usize) {
        if self.depth() > count {
            self.refuse_stack(code, format!("needs {needed}, but found {}", values(self.depth())));
        }
    }
}
