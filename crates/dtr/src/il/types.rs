//! Types, and the table in which inference learns what the unknown ones are.

use std::cell::Cell;
use std::rc::Rc;

use super::declarations::DeclarationId;
use crate::model::names::INTEGER_TYPES;

/// Types share their parts, so a few lines can make one with billions. No walk sees more than this.
pub(super) const MOST_TYPE_PARTS: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Ty {
    Unknown(u32),
    Known(Head, Rc<[Ty]>),
}

/// What a type is, apart from its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Head {
    Integer(IntegerType),
    F32,
    F64,
    Bool,
    Char,
    Str,
    Never,
    Tuple,
    /// Of an element type and a `Length`.
    Array,
    Length(u64),
    Slice,
    Ref,
    RefMut,
    /// A struct or an enum.
    Declared(DeclarationId),
    Closure(usize),
    /// `dyn` of this trait.
    Dyn(DeclarationId),
    /// Among the arguments of a `dyn`, this associated type, of the type that it is set to.
    Binding(DeclarationId),
    /// A function pointer or a `dyn Fn`, of its parameters and then its output.
    Callable,
    /// A .NET array. Only the support library has this.
    Buffer,
    /// A .NET string. Only the support library has this.
    HostString,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct IntegerType {
    /// Among [`INTEGER_TYPES`].
    position: u8,
    pub(super) bits: u32,
    pub(super) is_signed: bool,
}

impl IntegerType {
    pub(super) fn named(name: &str) -> Option<Self> {
        let position = INTEGER_TYPES.iter().position(|known| *known == name)? as u8;
        Some(Self {
            position,
            bits: name[1..].parse().unwrap_or(64),
            is_signed: name.starts_with('i'),
        })
    }

    pub(super) fn is_wide(self) -> bool {
        self.bits == 128
    }

    pub(super) fn holds(self, magnitude: u128, is_negative: bool) -> bool {
        let largest = u128::MAX >> (128 - self.bits + u32::from(self.is_signed));
        if is_negative {
            magnitude == 0 || (self.is_signed && magnitude - 1 <= largest)
        } else {
            magnitude <= largest
        }
    }
}

impl Head {
    const NAMED: [(&str, Self); 5] = [
        ("f32", Self::F32),
        ("f64", Self::F64),
        ("bool", Self::Bool),
        ("char", Self::Char),
        ("str", Self::Str),
    ];

    pub(super) fn primitive(name: &str) -> Option<Self> {
        let named = Self::NAMED.iter().find(|(known, _)| *known == name).map(|&(_, head)| head);
        named.or_else(|| IntegerType::named(name).map(Self::Integer))
    }

    pub(super) fn primitive_name(self) -> Option<&'static str> {
        match self {
            Self::Integer(integer) => Some(INTEGER_TYPES[usize::from(integer.position)]),
            _ => Self::NAMED.iter().find(|(_, head)| *head == self).map(|&(name, _)| name),
        }
    }

    pub(super) fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    pub(super) fn is_scalar(self) -> bool {
        matches!(self, Self::Integer(_) | Self::F32 | Self::F64 | Self::Bool | Self::Char)
    }

    /// Whether it stands for a value of another type.
    pub(super) fn is_erased(self) -> bool {
        matches!(self, Self::Dyn(_) | Self::Callable)
    }

    pub(super) fn is_unsized(self) -> bool {
        matches!(self, Self::Str | Self::Slice)
    }

    pub(super) fn of(self, arguments: impl IntoIterator<Item = Ty>) -> Ty {
        Ty::Known(self, arguments.into_iter().collect())
    }

    pub(super) fn ty(self) -> Ty {
        self.of([])
    }
}

impl Ty {
    pub(super) fn mentions(&self, head: Head) -> bool {
        self.is(head) || self.arguments().iter().any(|argument| argument.mentions(head))
    }

    pub(super) fn unit() -> Self {
        Head::Tuple.ty()
    }

    /// `name` is that of a primitive type.
    pub(super) fn named(name: &str) -> Self {
        Head::primitive(name).expect("the name is a primitive's").ty()
    }

    pub(super) fn shared(self) -> Self {
        Head::Ref.of([self])
    }

    pub(super) fn exclusive(self) -> Self {
        Head::RefMut.of([self])
    }

    pub(super) fn head(&self) -> Option<Head> {
        match self {
            Self::Known(head, _) => Some(*head),
            Self::Unknown(_) => None,
        }
    }

    pub(super) fn arguments(&self) -> &[Ty] {
        match self {
            Self::Known(_, arguments) => arguments,
            Self::Unknown(_) => &[],
        }
    }

    pub(super) fn is(&self, head: Head) -> bool {
        self.head() == Some(head)
    }

    pub(super) fn is_unit(&self) -> bool {
        self.is(Head::Tuple) && self.arguments().is_empty()
    }

    /// What it points to, if it is a reference of either kind.
    pub(super) fn referent(&self) -> Option<&Ty> {
        matches!(self.head(), Some(Head::Ref | Head::RefMut)).then(|| &self.arguments()[0])
    }
}

/// What is known of an unknown type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Any,
    /// That of a literal such as `1`.
    Integer,
    /// That of a literal such as `1.0`.
    Float,
}

impl Class {
    pub(super) fn admits(self, head: Head) -> bool {
        match self {
            Self::Any => true,
            Self::Integer => matches!(head, Head::Integer(_)),
            Self::Float => head.is_float(),
        }
    }
}

/// The unknown types of a program, and what they have been found to be.
#[derive(Default)]
pub(super) struct Inference {
    unknowns: Vec<(Class, Option<Ty>)>,
    /// The unknowns that have been settled, in order, so that a guess can be taken back.
    trail: Vec<u32>,
    has_cut_a_type: Cell<bool>,
}

impl Inference {
    pub(super) fn fresh(&mut self, class: Class) -> Ty {
        self.unknowns.push((class, None));
        Ty::Unknown(self.unknowns.len() as u32 - 1)
    }

    pub(super) fn count(&self) -> u32 {
        self.unknowns.len() as u32
    }

    /// Whether a walk has stopped at [`MOST_TYPE_PARTS`], so that its result is wrong.
    pub(super) fn has_cut_a_type(&self) -> bool {
        self.has_cut_a_type.get()
    }

    /// Counts one more part, and says whether the walk may go into it.
    fn may_enter(&self, part_count: &mut usize) -> bool {
        *part_count += 1;
        self.has_cut_a_type.update(|has_cut| has_cut || *part_count > MOST_TYPE_PARTS);
        *part_count <= MOST_TYPE_PARTS
    }

    /// `ty` with as much as is known of its head.
    pub(super) fn shallow(&self, ty: &Ty) -> Ty {
        let mut ty = ty;
        while let Ty::Unknown(unknown) = ty
            && let Some(found) = &self.unknowns[*unknown as usize].1
        {
            ty = found;
        }
        ty.clone()
    }

    /// `ty` with all that is known of it.
    pub(super) fn deep(&self, ty: &Ty) -> Ty {
        self.deep_parts(ty, &mut 0)
    }

    fn deep_parts(&self, ty: &Ty, part_count: &mut usize) -> Ty {
        match self.shallow(ty) {
            _ if !self.may_enter(part_count) => Head::Never.ty(),
            Ty::Known(head, arguments) if !arguments.is_empty() => {
                head.of(arguments.iter().map(|it| self.deep_parts(it, part_count)))
            }
            ty => ty,
        }
    }

    /// None if the head of `ty` is known.
    pub(super) fn class(&self, ty: &Ty) -> Option<Class> {
        match self.shallow(ty) {
            Ty::Unknown(unknown) => Some(self.unknowns[unknown as usize].0),
            Ty::Known(..) => None,
        }
    }

    /// Whether it is surely a number, a `bool` or a `char`.
    pub(super) fn is_scalar(&self, ty: &Ty) -> bool {
        self.class(ty).map_or_else(
            || self.shallow(ty).head().is_some_and(Head::is_scalar),
            |class| class != Class::Any,
        )
    }

    /// Those among the parts of `types`.
    pub(super) fn unknowns<'a>(&self, types: impl IntoIterator<Item = &'a Ty>) -> Vec<u32> {
        let mut found = Vec::new();
        types.into_iter().for_each(|ty| self.collect_unknowns(ty, &mut found, &mut 0));
        found
    }

    fn collect_unknowns(&self, ty: &Ty, found: &mut Vec<u32>, part_count: &mut usize) {
        match self.shallow(ty) {
            _ if !self.may_enter(part_count) => {}
            Ty::Unknown(unknown) => found.push(unknown),
            Ty::Known(_, arguments) => {
                arguments.iter().for_each(|it| self.collect_unknowns(it, found, part_count))
            }
        }
    }

    /// Gives a literal that nothing has constrained the type that Rust does.
    pub(super) fn apply_default(&mut self, unknown: u32) {
        let default = match self.unknowns[unknown as usize] {
            (Class::Integer, None) => Ty::named("i32"),
            (Class::Float, None) => Head::F64.ty(),
            _ => return,
        };
        self.settle(unknown, default);
    }

    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn settled_since(&self, mark: usize) -> &[u32] {
        &self.trail[mark..]
    }

    /// Forgets what has been learnt since `mark`.
    pub(super) fn roll_back(&mut self, mark: usize) {
        for unknown in self.trail.drain(mark..) {
            self.unknowns[unknown as usize].1 = None;
        }
    }

    /// Makes the two the same type if that can be, and otherwise changes nothing.
    pub(super) fn unify(&mut self, a: &Ty, b: &Ty) -> bool {
        let mark = self.mark();
        let is_unified = self.unify_parts(a, b, &mut 0);
        if !is_unified {
            self.roll_back(mark);
        }
        is_unified
    }

    fn unify_parts(&mut self, a: &Ty, b: &Ty, part_count: &mut usize) -> bool {
        match (self.shallow(a), self.shallow(b)) {
            _ if !self.may_enter(part_count) => false,
            (Ty::Unknown(a), Ty::Unknown(b)) if a == b => true,
            (Ty::Unknown(a), Ty::Unknown(b)) => {
                // Pointing the newer at the older keeps chains short.
                let (older, newer) = (a.min(b), a.max(b));
                match (self.unknowns[older as usize].0, self.unknowns[newer as usize].0) {
                    (kept, lost) if lost == kept || lost == Class::Any => {
                        self.settle(newer, Ty::Unknown(older))
                    }
                    (Class::Any, _) => self.settle(older, Ty::Unknown(newer)),
                    _ => return false,
                }
                true
            }
            (Ty::Unknown(unknown), known @ Ty::Known(head, _))
            | (known @ Ty::Known(head, _), Ty::Unknown(unknown)) => {
                let fits = self.unknowns[unknown as usize].0.admits(head)
                    && !self.unknowns([&known]).contains(&unknown)
                    && !self.has_cut_a_type();
                if fits {
                    self.settle(unknown, known);
                }
                fits
            }
            (Ty::Known(a, left), Ty::Known(b, right)) => {
                a == b
                    && left.len() == right.len()
                    && left
                        .iter()
                        .zip(right.iter())
                        .all(|(a, b)| self.unify_parts(a, b, part_count))
            }
        }
    }

    fn settle(&mut self, unknown: u32, ty: Ty) {
        self.unknowns[unknown as usize].1 = Some(ty);
        self.trail.push(unknown);
    }
}
