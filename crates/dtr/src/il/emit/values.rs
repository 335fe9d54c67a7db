//! Builds and copies structs, variants, closures, arrays and strings.

use ilkit_diagnostic::Span;

use super::method::{MethodWriter, quoted};
use crate::Result;
use crate::il::typed::{Node, Op};
use crate::il::types::{Head, Ty};

impl MethodWriter<'_, '_> {
    /// Makes the value on the stack own its arrays.
    pub(super) fn unshare(&mut self, ty: &Ty, span: Span) -> Result<()> {
        let layout = self.layout(ty, span)?;
        if !layout.needs_copy {
            return Ok(());
        }
        self.emitter.program.spend(1, span)?;
        if ty.is(Head::Array) {
            return self.call_function("copy_array", ty.arguments(), span);
        }
        let copy = self.spill(ty, span)?;
        for field in layout.variants.iter().flat_map(|variant| &variant.fields) {
            if self.layout(&field.ty, span)?.needs_copy {
                self.line(copy.address());
                self.line("dup");
                self.line(format_args!("ldfld {}", field.reference));
                self.holding(1, |this| this.unshare(&field.ty, span))?;
                self.line(format_args!("stfld {}", field.reference));
            }
        }
        self.line(copy.load());
        Ok(())
    }

    pub(super) fn construct<'n>(
        &mut self,
        node: &Node,
        variant: usize,
        fields: impl Iterator<Item = (usize, &'n Node)>,
    ) -> Result<()> {
        let layout = self.layout(&node.ty, node.span)?;
        let mark = self.slots.mark();
        let built = self.slots.take(None, &layout.il, "built");
        let variant = &layout.variants[variant];
        if layout.is_enum {
            let (address, tag) = (built.address(), variant.tag);
            self.lines(&format!("{address}; initobj {}", layout.il));
            self.lines(&format!("{address}; ldc.i8 {tag}; stfld {}", layout.tag()));
        }
        for (field, value) in fields {
            self.line(built.address());
            self.holding(1, |this| this.value(value))?;
            self.line(format_args!("stfld {}", variant.fields[field].reference));
        }
        self.line(built.load());
        self.slots.release_at(mark);
        Ok(())
    }

    pub(super) fn closure(&mut self, node: &Node, number: usize) -> Result<()> {
        let captures = self.emitter.captures(number);
        let variable = |local: usize| {
            Node::leaf(Op::Local(local), self.emitter.program.locals[local].ty.clone(), node.span)
        };
        let values: Vec<Node> = captures
            .variables
            .iter()
            .map(|&(local, capture)| capture.of(variable(local)))
            .collect();
        self.construct(node, 0, values.iter().enumerate())
    }

    /// Makes the closure on the stack own clones of what has been moved into it.
    pub(super) fn clone_captures(&mut self, ty: &Ty, span: Span) -> Result<()> {
        if !matches!(ty.head(), Some(Head::Closure(_))) {
            return Ok(());
        }
        let (layout, copy) = (self.layout(ty, span)?, self.spill(ty, span)?);
        for field in layout.variants[0].fields.iter().filter(|it| it.ty.referent().is_none()) {
            self.lines(&format!("{}; dup; ldfld {}", copy.address(), field.reference));
            self.holding(1, |this| {
                this.call_member("Clone", "clone", vec![field.ty.clone()], span)
            })?;
            self.line(format_args!("stfld {}", field.reference));
        }
        self.line(copy.load());
        Ok(())
    }

    pub(super) fn array(&mut self, node: &Node) -> Result<()> {
        self.layout(&node.ty, node.span)?;
        let element = self.layout(&node.ty.arguments()[0], node.span)?;
        self.line(format_args!("ldc.i4 {}", node.children.len()));
        self.line(format_args!("newarr {}", element.il));
        for (position, value) in node.children.iter().enumerate() {
            self.lines(&format!("dup; ldc.i4 {position}"));
            self.holding(3, |this| this.value(value))?;
            self.line(format_args!("stelem {}", element.il));
        }
        Ok(())
    }

    /// A literal's bytes are made on first use, and kept.
    pub(super) fn text(&mut self, text: &str, ty: &Ty, span: Span) -> Result<()> {
        self.line(format_args!("ldstr {}", quoted(text)));
        if ty.is(Head::HostString) {
            return Ok(());
        }
        if !self.emitter.texts.contains_key(text) {
            let field = self.emitter.static_field("uint8[]", "text");
            self.emitter.texts.insert(text.to_owned(), field);
        }
        self.line(format!("ldsflda {}", self.emitter.texts[text]));
        self.call_function("literal", &[], span)
    }
}
