//! Members that C# insists on, and that IL may lack, as it often does after trimming.

use ilkit_types::{Method, Type};

use super::{Class, Writer};
use crate::context::Context;
use crate::ir::*;
use crate::operators;

const REASON: &str = "C# needs this, and the IL has none.";

impl Writer<'_> {
    /// After an operator: the other of its pair, if the type lacks that.
    pub(super) fn missing_partner(&mut self, class: &Class, function: &Function) -> Option<()> {
        let (cx, method) = (self.cx, function.method);
        let (name, symbol) = operators::partner(operators::of(cx, method)?)?;
        let signature = cx.signature(method);
        if cx.find_method(class.ty, &name, &signature.parameters).is_some() {
            return None;
        }
        self.gap().comment(REASON);
        self.member_with("public static ", |writer| {
            writer.ty(signature.returns).put(" operator ").put(symbol);
            writer.parameters(method, &function.parameters, ["(", ")"]);
            writer.put(" => throw new ").library_type("System", "NotSupportedException").put("();");
        });
        Some(())
    }

    /// For a class with no constructor, where the one that C# would add cannot call its base's.
    pub(super) fn missing_constructor(&mut self, class: &Class) -> Option<()> {
        if self.cx.methods_named(class.ty, ".ctor").next().is_some() {
            return None;
        }
        let call = stand_in_base_call(self.cx, class.ty)?;
        self.gap().comment(REASON);
        self.member_with("internal ", |writer| {
            writer.simple_name(class.definition).put("() : base").arguments(&call, 1).block(&[]);
        });
        Some(())
    }
}

/// `base(default, ..)`, if a constructor that says nothing of its base would not compile.
pub(super) fn stand_in_base_call(cx: &Context, ty: Type) -> Option<Expr> {
    let base = cx.base(ty)?;
    let parameters = |constructor| &cx.signature(constructor).parameters;
    let is_usable = |&constructor: &Method| {
        cx.can_see_method(ty, constructor)
            && parameters(constructor).iter().all(|&it| cx.referent(it).is_none())
    };
    let usable = cx.methods_named(base, ".ctor").filter(is_usable);
    let shortest =
        usable.min_by_key(|&it| parameters(it).len()).filter(|&it| !parameters(it).is_empty())?;
    let defaults = parameters(shortest).iter().map(|&it| Expr::leaf(Kind::Default, it));
    let args: Vec<Expr> = [Expr::leaf(Kind::Base, base)].into_iter().chain(defaults).collect();
    Some(Expr::effect(Kind::Call(Target::new(shortest, false)), args))
}
