//! How each Rust type is held in IL.
//!
//! | Rust | IL |
//! |---|---|
//! | Struct, tuple, closure | A value type |
//! | Enum | A value type with a tag, and the fields of all its variants |
//! | `&T` | A copy of the `T`, which cannot change while it is borrowed. Cells are on the heap |
//! | `&mut T` | A managed pointer. What holds one can only be on the stack, so a pointer to that is native |
//! | `[T; N]` | An array, which is copied when it is read as a value |
//! | `[T]`, `str`, and references to them | An array, a start and a length |
//! | `dyn Trait`, `fn(..)` | An object that holds the real value, and a number for its type |

use std::fmt::Write;
use std::rc::Rc;

use ilkit_diagnostic::Span;

use super::Emitter;
use crate::Result;
use crate::il::goals::Goals;
use crate::il::program::Fields;
use crate::il::types::{Head, IntegerType, Ty};
use crate::il::{unknown_type, unsupported};

/// As deep as the engine lets value types nest.
const DEEPEST_LAYOUT: usize = 256;

#[derive(Default)]
pub(super) struct Layout {
    /// As a signature has it.
    pub(super) il: String,
    /// Whether it holds a pointer, and so cannot be on the heap.
    pub(super) is_stack_only: bool,
    /// Whether it owns an array, which a copy of it must not share.
    pub(super) needs_copy: bool,
    /// A struct has one.
    pub(super) variants: Vec<VariantLayout>,
    pub(super) is_enum: bool,
}

pub(super) struct VariantLayout {
    /// Its discriminant.
    pub(super) tag: i64,
    pub(super) fields: Vec<FieldLayout>,
}

pub(super) struct FieldLayout {
    /// As `ldfld` takes it.
    pub(super) reference: String,
    pub(super) ty: Ty,
}

impl Layout {
    fn plain(il: impl Into<String>) -> Self {
        Self { il: il.into(), ..Self::default() }
    }

    /// An enum's tag, as `ldfld` takes it.
    pub(super) fn tag(&self) -> String {
        format!("int64 {}::tag", self.il)
    }
}

/// Whether a function with this output returns nothing. Elsewhere `()` is a zero.
pub(super) fn is_void(ty: &Ty) -> bool {
    ty.is_unit() || ty.is(Head::Never)
}

/// The type whose layout a shared reference has.
pub(super) fn unshared(ty: &Ty) -> &Ty {
    if ty.is(Head::Ref) { unshared(&ty.arguments()[0]) } else { ty }
}

fn integer_name(integer: IntegerType) -> String {
    format!("{}int{}", if integer.is_signed { "" } else { "u" }, integer.bits)
}

impl Emitter<'_> {
    pub(super) fn layout(&mut self, ty: &Ty, span: Span) -> Result<Rc<Layout>> {
        if let Some(known) = self.layouts.get(ty) {
            let what = || {
                format!(
                    "`{}`, which holds itself other than through a `Box` or a `Vec`,",
                    self.program.show(ty)
                )
            };
            return Ok(known.clone().ok_or_else(|| unsupported(&what(), span))?);
        }
        self.program.spend(1, span)?;
        if self.layout_depth == DEEPEST_LAYOUT {
            let what =
                format!("a value with more than {DEEPEST_LAYOUT} levels of others inside it");
            return Err(unsupported(&what, span).into());
        }
        self.layouts.insert(ty.clone(), None);
        self.layout_depth += 1;
        let layout = self.work_out(ty, span)?;
        self.layout_depth -= 1;
        self.layouts.insert(ty.clone(), Some(layout.clone()));
        Ok(layout)
    }

    fn work_out(&mut self, ty: &Ty, span: Span) -> Result<Rc<Layout>> {
        let inner = || &ty.arguments()[0];
        // Checking has looked at every expression, but not at parameters that nothing uses.
        Ok(Rc::new(match ty.head().ok_or_else(|| unknown_type(span))? {
            Head::Integer(integer) if integer.is_wide() => {
                return self.layout(&self.program.standard_type("Halves", []), span);
            }
            Head::Slice => {
                return self.layout(&self.program.standard_type("View", [inner().clone()]), span);
            }
            Head::Str => return self.layout(&Head::Slice.of([Ty::named("u8")]), span),
            Head::RefMut if inner().head().is_some_and(Head::is_unsized) => {
                return self.layout(inner(), span);
            }
            Head::Integer(integer) => Layout::plain(integer_name(integer)),
            Head::F32 => Layout::plain("float32"),
            Head::F64 => Layout::plain("float64"),
            Head::Bool => Layout::plain("bool"),
            Head::Char => Layout::plain("uint32"),
            Head::HostString => Layout::plain("string"),
            Head::Dyn(_) | Head::Callable => Layout::plain("class '<Erased>'"),
            Head::Never | Head::Length(_) | Head::Binding(_) => Layout::plain("int32"),
            Head::Tuple if ty.is_unit() => Layout::plain("int32"),
            Head::Ref => {
                let referent = self.layout(inner(), span)?;
                Layout { is_stack_only: referent.is_stack_only, ..Layout::plain(&referent.il) }
            }
            Head::RefMut => {
                let referent = self.layout(inner(), span)?;
                let il = if referent.is_stack_only {
                    "native int".to_owned()
                } else {
                    format!("{}&", referent.il)
                };
                Layout { is_stack_only: true, ..Layout::plain(il) }
            }
            head @ (Head::Array | Head::Buffer) => Layout {
                needs_copy: head == Head::Array,
                ..Layout::plain(format!("{}[]", self.element(inner(), span)?))
            },
            Head::Tuple | Head::Declared(_) | Head::Closure(_) => self.value_type(ty, span)?,
        }))
    }

    /// The IL type of what is kept on the heap.
    fn element(&mut self, ty: &Ty, span: Span) -> Result<String> {
        self.on_heap.push((ty.clone(), span));
        // A type may hold itself on the heap, so it is named before it is laid out.
        if matches!(unshared(ty).head(), Some(Head::Declared(_) | Head::Tuple))
            && !unshared(ty).is_unit()
        {
            return Ok(self.class_name(unshared(ty)));
        }
        Ok(self.layout(ty, span)?.il.clone())
    }

    /// Lays out what has only been named, and checks that the heap can hold it.
    pub(super) fn check_heap(&mut self) -> Result<()> {
        while let Some((ty, span)) = self.on_heap.pop() {
            if self.layout(&ty, span)?.is_stack_only {
                let what = format!(
                    "keeping `{}`, which holds a `&mut`, in an array, a collection or a static",
                    self.program.show(&ty)
                );
                return Err(unsupported(&what, span).into());
            }
        }
        Ok(())
    }

    fn class_name(&mut self, ty: &Ty) -> String {
        if let Some(known) = self.class_names.get(ty) {
            return known.clone();
        }
        let name = format!("valuetype {}", self.unique_name(&self.program.show(ty)));
        self.class_names.insert(ty.clone(), name.clone());
        name
    }

    fn value_type(&mut self, ty: &Ty, span: Span) -> Result<Layout> {
        let mut layout =
            Layout { is_enum: self.program.is_enum(ty), ..Layout::plain(self.class_name(ty)) };
        let mut members =
            if layout.is_enum { "  .field public int64 tag\n".to_owned() } else { String::new() };
        for (tag, fields) in self.variants(ty, span)? {
            let mut variant = VariantLayout { tag, fields: Vec::new() };
            for (name, ty) in fields {
                let field = self.layout(&ty, span)?;
                layout.is_stack_only |= field.is_stack_only;
                layout.needs_copy |= field.needs_copy;
                let _ = writeln!(members, "  .field public {} '{name}'", field.il);
                variant.fields.push(FieldLayout {
                    reference: format!("{} {}::'{name}'", field.il, layout.il),
                    ty,
                });
            }
            layout.variants.push(variant);
        }
        if layout.is_stack_only {
            members.insert_str(0, "  .custom instance void System.Runtime.CompilerServices.IsByRefLikeAttribute::.ctor()\n");
        }
        let name = layout.il.trim_start_matches("valuetype ");
        let _ = writeln!(
            self.types,
            ".class sequential sealed {name} extends [System.Runtime]System.ValueType {{\n{members}}}\n"
        );
        Ok(layout)
    }

    /// The discriminant and the fields of each.
    fn variants(&mut self, ty: &Ty, span: Span) -> Result<Vec<(i64, Fields)>> {
        if let Some(Head::Closure(number)) = ty.head() {
            return Ok(vec![(0, self.captures(number).fields(&self.program))]);
        }
        let Some(env) = self.program.env_of_type(ty, span)?.filter(|it| it.syntax.is_enum()) else {
            return Ok(vec![(0, self.known_fields(ty, 0, span)?)]);
        };
        let mut variants: Vec<(i64, Fields)> = Vec::new();
        for (position, variant) in env.syntax.variants().iter().enumerate() {
            let tag = match &variant.discriminant {
                Some(value) => self.program.constant(value, &Ty::named("i128"), &env)? as i64,
                None => variants.last().map_or(0, |(tag, _)| tag.wrapping_add(1)),
            };
            let fields = self.known_fields(ty, position, span)?.into_iter();
            variants.push((
                tag,
                fields.map(|(name, ty)| (format!("{}.{name}", variant.name), ty)).collect(),
            ));
        }
        Ok(variants)
    }

    fn known_fields(&mut self, ty: &Ty, variant: usize, span: Span) -> Result<Fields> {
        let mut goals = Goals::new(span);
        let fields = self.program.fields(ty, variant, &mut goals, span)?;
        self.program.solve(&mut goals)?;
        Ok(fields.into_iter().map(|(name, ty)| (name, self.program.inference.deep(&ty))).collect())
    }
}
