//! The overloads of one name, which a visitor or generated code may have thousands of.
//!
//! A large set is gathered once for all its calls, and is indexed by its parameters' types, so that
//! a call need not try every overload.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::{Arg, Overload};
use crate::bind::Binder;
use crate::resolve::{Scope, is_accessible};
use crate::symbols::{Header, Known, Mark, RefKind, Symbols, Type, TypeDef, Types};
use crate::typing::operator_holders;

/// Fewer than this are quicker to gather and to try.
const MANY: usize = 4;
/// How many of the first parameters are tried as the one to index by.
const MOST_TELLING: usize = 4;

#[derive(Clone, Copy, Default)]
pub(in crate::bind) struct OverloadSet<'a> {
    pub all: &'a [Overload<'a>],
    /// Those that beat all others for arguments of just their parameters' types, by those.
    by_types: Index<'a>,
    /// The position at which the parameters' types differ most, and those types by [`exclusive_key`].
    telling: usize,
    by_telling: Index<'a>,
}

/// Hashes, each with the place of an overload. Sorted.
type Index<'a> = &'a [(u64, usize)];

/// The key of the overloads that any argument may fit.
const ANY: u64 = 0;

fn places(index: Index<'_>, key: u64) -> impl Iterator<Item = usize> {
    let rest = &index[index.partition_point(|&(other, _)| other < key)..];
    rest.iter().take_while(move |&&(other, _)| other == key).map(|&(_, place)| place)
}

/// That of a type's definition, if its only implicit conversions are from subtypes and to supertypes.
fn exclusive_key(ty: Type<'_>) -> Option<u64> {
    let def = ty.def().filter(|def| def.is_source() && !ty.is_enum() && ty.known().is_none())?;
    let converts = |holder: &Type<'_>| holder.methods("op_Implicit").next().is_some();
    let is_exclusive = !operator_holders(ty).iter().any(converts) && ty.inline_array().is_none();
    is_exclusive.then(|| hash_of([def.ty()].into_iter()))
}

/// The keys of the overloads' parameters at one position.
fn keys_at(all: &[Overload<'_>], position: usize) -> Vec<u64> {
    let key = |overload: &Overload<'_>| {
        let param = overload.params.get(position).filter(|param| !param.is_params)?;
        exclusive_key(param.ty)
    };
    all.iter().map(|overload| key(overload).unwrap_or(ANY)).collect()
}

fn hash_of<'a>(types: impl Iterator<Item = Type<'a>>) -> u64 {
    let mut hasher = FxHasher::default();
    types.for_each(|ty| ty.hash(&mut hasher));
    hasher.finish()
}

fn param_types<'a>(overload: &Overload<'a>) -> impl Iterator<Item = Type<'a>> {
    overload.params.iter().map(|param| overload.method.apply(param.ty))
}

/// The types whose overloads yield to those of a type that derives from them.
fn outranked_declarers<'a>(all: &[Overload<'a>]) -> FxHashSet<Type<'a>> {
    let mut outranked = FxHashSet::default();
    for run in all.chunk_by(|one, next| one.declarer == next.declarer) {
        let declarer = run[0].declarer;
        outranked.extend(declarer.and_bases().skip(1).chain(declarer.interfaces()));
        outranked.insert(declarer.symbols().ty(Known::Object));
    }
    outranked
}

impl<'a> OverloadSet<'a> {
    pub(in crate::bind) fn unindexed(symbols: &'a Symbols<'a>, all: &[Overload<'a>]) -> Self {
        Self { all: symbols.slice(all), ..Self::default() }
    }

    fn indexed(symbols: &'a Symbols<'a>, all: &[Overload<'a>]) -> Self {
        let sorted = |mut index: Vec<_>| {
            index.sort_unstable();
            symbols.slice(&index)
        };
        let has_priorities =
            all.iter().any(|one| one.method.def.marks().has(Mark::OverloadResolutionPriority));
        let outranked = outranked_declarers(all);
        let is_unbeaten = |overload: &Overload<'a>| {
            !has_priorities
                && overload.method.def.type_params().is_empty()
                && overload.params.iter().all(|param| param.ref_kind == RefKind::None)
                && !outranked.contains(&overload.declarer)
        };
        let unbeaten = all.iter().zip(0..).filter(|(overload, _)| is_unbeaten(overload));
        let by_types = unbeaten.map(|(overload, place)| (hash_of(param_types(overload)), place));

        let variety = |(_, keys): &(usize, Vec<u64>)| FxHashSet::from_iter(keys).len();
        let positions = (0..MOST_TELLING).map(|position| (position, keys_at(all, position)));
        let (telling, keys) = positions.max_by_key(variety).unwrap_or_default();
        Self {
            all: symbols.slice(all),
            by_types: sorted(by_types.collect()),
            telling,
            by_telling: sorted(keys.into_iter().zip(0..).collect()),
        }
    }

    /// Some of the overloads. If any fits these arguments, the best is among them.
    pub(in crate::bind) fn likely_for(&self, args: &[Arg<'a>]) -> Option<Vec<Overload<'a>>> {
        if self.by_telling.is_empty() || args.iter().any(|arg| arg.name.is_some()) {
            return None;
        }
        self.exact_for(args).map(|exact| vec![exact]).or_else(|| self.related_to(args))
    }

    /// The only overload whose parameters have just the types of these arguments.
    fn exact_for(&self, args: &[Arg<'a>]) -> Option<Overload<'a>> {
        let types: Types<'a> =
            args.iter().map(|arg| Some(arg.value.value()?.ty)).collect::<Option<_>>()?;
        let alike = places(self.by_types, hash_of(types.iter().copied())).map(|it| self.all[it]);
        let mut exact = alike.filter(|one| param_types(one).eq(types.iter().copied()));
        exact.next().filter(|_| exact.next().is_none())
    }

    /// All but those whose telling parameter cannot take its argument.
    fn related_to(&self, args: &[Arg<'a>]) -> Option<Vec<Overload<'a>>> {
        let ty = args.get(self.telling)?.value.value()?.ty;
        exclusive_key(ty)?;
        let keys = ty.and_bases().chain(ty.interfaces()).filter_map(exclusive_key).chain([ANY]);
        let mut found: Vec<_> = keys.flat_map(|key| places(self.by_telling, key)).collect();
        found.sort_unstable();
        found.dedup();
        Some(found.into_iter().map(|place| self.all[place]).collect())
    }
}

/// Where overloads are sought.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::bind) enum Place<'a> {
    /// With what decides whether a member that is no method hides them.
    Members {
        ty: Type<'a>,
        has_type_args: bool,
        is_invoked: bool,
    },
    Constructors(Type<'a>),
    Extensions(*const Scope<'a>),
    StaticImports {
        level: *const Scope<'a>,
        has_type_args: bool,
        is_invoked: bool,
    },
}

/// The type whose code seeks them, and that of the instance.
type Viewer<'a> = (Option<Type<'a>>, Option<Type<'a>>);

/// For each viewer, or with none for all alike.
type Views<'a> = FxHashMap<Option<Viewer<'a>>, OverloadSet<'a>>;

/// The large sets that have been gathered.
#[derive(Default)]
pub(crate) struct OverloadSets<'a>(RefCell<FxHashMap<(Place<'a>, &'a str), Views<'a>>>);

/// One search for overloads.
#[derive(Clone, Copy)]
pub(in crate::bind) struct Search<'a> {
    pub place: Place<'a>,
    pub name: &'a str,
    pub through: Option<Type<'a>>,
}

impl Search<'_> {
    /// Types are equal whatever their tuples' names, but their methods' results are not.
    fn is_told_apart(&self) -> bool {
        !matches!(self.place, Place::Members { ty, .. } | Place::Constructors(ty) if ty.has_tuple_names())
    }
}

/// Whether all code sees a member alike.
pub(in crate::bind) fn is_seen_alike(member: &Header<'_>) -> bool {
    is_accessible(member.access, member.owner, None, None)
}

impl<'a> Binder<'a> {
    pub(in crate::bind) fn known_overloads(&self, search: Search<'a>) -> Option<OverloadSet<'a>> {
        let sets = self.compilation.overload_sets.0.borrow();
        let views = sets.get(&(search.place, search.name)).filter(|_| search.is_told_apart())?;
        views
            .get(&None)
            .or_else(|| views.get(&Some((self.owner().map(TypeDef::ty), search.through))))
            .copied()
    }

    /// `is_public` says that any code would have found the same.
    pub(in crate::bind) fn keep_overloads(
        &self,
        search: Search<'a>,
        found: &[Overload<'a>],
        is_public: bool,
    ) -> OverloadSet<'a> {
        // Outside a body, members may be yet to be declared.
        if found.len() < MANY || self.method.is_none() || !search.is_told_apart() {
            return OverloadSet::unindexed(self.symbols, found);
        }
        let set = OverloadSet::indexed(self.symbols, found);
        let viewer = (!is_public).then(|| (self.owner().map(TypeDef::ty), search.through));
        let mut sets = self.compilation.overload_sets.0.borrow_mut();
        sets.entry((search.place, search.name)).or_default().insert(viewer, set);
        set
    }
}
