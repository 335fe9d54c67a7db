//! The text as a flat list of items, any run of which can be printed on its own.

use ilkit_diagnostic::Diagnostic;
use ilkit_metadata::flags::{MethodFlags, TypeFlags};
use ilkit_metadata::tables::CustomAttribute;
use ilkit_metadata::{FieldId, MethodDefId, Table, TypeDefId};

use crate::Pick;
use crate::module::{DEEPEST, MODULE_CLASS, Module};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Item {
    pub(crate) part: Part,
    /// The class that it is, or is in.
    pub(crate) class: TypeDefId,
    /// How many braces are open around it.
    pub(crate) depth: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Manifest,
    /// A class's head, and what is said of the class itself.
    Open,
    Field(FieldId),
    Method(MethodDefId),
    /// Its events and properties.
    Accessors,
    Close,
    Data,
}

/// The items that the options ask for.
pub(crate) fn outline(module: &Module) -> Result<Vec<Item>, Box<Diagnostic>> {
    let mut outliner = Outliner { module, items: Vec::new(), classes: 0 };
    let whole = |part| Item { part, class: MODULE_CLASS, depth: 0 };
    let pick = module.options.pick.as_ref();
    if pick.is_none() {
        outliner.items.push(whole(Part::Manifest));
    }
    for &class in &module.nested[0] {
        outliner.add_class(class, 0, pick.is_none_or(|pick| pick.class.is_none()));
    }
    match pick {
        Some(pick) if outliner.items.is_empty() => return Err(Box::new(not_found(module, pick))),
        Some(_) => {}
        None if outliner.classes < module.image.row_count(Table::TypeDef) => {
            let message = format!("types enclose one another, or nest more than {DEEPEST} deep");
            return Err(Box::new(Diagnostic::error(message)));
        }
        None => outliner.items.push(whole(Part::Data)),
    }
    Ok(outliner.items)
}

struct Outliner<'m> {
    module: &'m Module<'m>,
    items: Vec<Item>,
    /// How many have been reached.
    classes: u32,
}

impl Outliner<'_> {
    /// `is_picked` says whether an enclosing class is, or no class in particular.
    fn add_class(&mut self, class: TypeDefId, depth: u8, is_picked: bool) {
        let Module { image, options, nested, .. } = self.module;
        if usize::from(depth) >= DEEPEST {
            return;
        }
        self.classes += 1;
        let pick = options.pick.as_ref();
        let wanted_class = pick.and_then(|pick| pick.class.as_deref());
        let is_picked = is_picked
            || wanted_class.is_some_and(|name| goes_by(&self.module.class_path(class), name));
        let wanted_method = pick.and_then(|pick| pick.method.as_deref());
        let is_whole = is_picked && wanted_method.is_none();
        let has_braces = class != MODULE_CLASS || self.is_more_than_globals();
        let inner = depth + u8::from(has_braces);
        let item = |part, depth| Item { part, class, depth };

        let start = self.items.len();
        self.items.extend(has_braces.then_some(item(Part::Open, depth)));
        let first_member = self.items.len();
        for &nested in &nested[class.0 as usize] {
            self.add_class(nested, inner, is_whole || wanted_class.is_none());
        }
        let admits = |access| options.visibility.is_none_or(|visibility| visibility.admits(access));
        if is_whole {
            let is_shown = |&id: &FieldId| {
                options.visibility.is_none()
                    || image.row(id).is_ok_and(|row| admits(row.flags.bits()))
            };
            let fields = image.fields(class).into_iter().flatten().filter(is_shown);
            self.items.extend(fields.map(|id| item(Part::Field(id), inner)));
        }
        if is_picked {
            let is_shown = |&id: &MethodDefId| {
                let is_named =
                    |name| wanted_method.is_none_or(|wanted| image.string(name) == Ok(wanted));
                options.visibility.is_none() && wanted_method.is_none()
                    || image.row(id).is_ok_and(|row| admits(row.flags.bits()) && is_named(row.name))
            };
            let overload = pick.and_then(|pick| pick.overload);
            let methods = image.methods(class).into_iter().flatten();
            let methods =
                methods.filter(|id| overload.is_none_or(|only| only == *id) && is_shown(id));
            self.items.extend(methods.map(|id| item(Part::Method(id), inner)));
        }
        let is_visible = class == MODULE_CLASS
            || image.row(class).map_or(true, |row| admits(access_of(row.flags)));
        if !is_visible || !is_whole && self.items.len() == first_member {
            return self.items.truncate(start);
        }
        self.items.extend((is_whole && has_braces).then_some(item(Part::Accessors, inner)));
        self.items.extend(has_braces.then_some(item(Part::Close, depth)));
    }

    /// Whether the module's class has something that only a `.class` can say.
    fn is_more_than_globals(&self) -> bool {
        let image = self.module.image;
        !self.module.nested[MODULE_CLASS.0 as usize].is_empty()
            || image.find::<CustomAttribute>(MODULE_CLASS).len() > 0
            || image.properties(MODULE_CLASS).is_ok_and(|rows| rows.len() > 0)
            || image.events(MODULE_CLASS).is_ok_and(|rows| rows.len() > 0)
            || image
                .row(MODULE_CLASS)
                .is_ok_and(|row| !row.flags.is_empty() || row.extends.is_some())
    }
}

/// A type's visibility, as the access of a member.
fn access_of(flags: TypeFlags) -> u16 {
    let access = match flags & TypeFlags::VISIBILITY_MASK {
        TypeFlags::PUBLIC | TypeFlags::NESTED_PUBLIC => MethodFlags::PUBLIC,
        TypeFlags::NESTED_FAMILY => MethodFlags::FAMILY,
        TypeFlags::NESTED_ASSEMBLY => MethodFlags::ASSEMBLY,
        TypeFlags::NESTED_FAMILY_AND_ASSEMBLY => MethodFlags::FAMILY_AND_ASSEMBLY,
        TypeFlags::NESTED_FAMILY_OR_ASSEMBLY => MethodFlags::FAMILY_OR_ASSEMBLY,
        _ => MethodFlags::PRIVATE,
    };
    access.bits()
}

/// Whether `name` is the end of `path`. Any of `.`, `/` and `+` may part the names in it, and the
/// numbers of generic parameters may be left out.
fn goes_by(path: &str, name: &str) -> bool {
    let mut parts = path.rsplit(['.', '/', '+']);
    name.rsplit(['.', '/', '+']).all(|wanted| {
        parts.next().is_some_and(|part| part == wanted || part.split('`').next() == Some(wanted))
    })
}

fn not_found(module: &Module, pick: &Pick) -> Diagnostic {
    let image = module.image;
    let is_picked = |&id: &TypeDefId| {
        pick.class.as_ref().is_none_or(|name| goes_by(&module.class_path(id), name))
    };
    let classes: Vec<TypeDefId> = image.ids().filter(is_picked).collect();
    match &pick.method {
        Some(method) if !classes.is_empty() => {
            let methods = classes.iter().flat_map(|&class| image.methods(class)).flatten();
            let names = methods.flat_map(|id| image.string(image.row(id)?.name));
            Diagnostic::error(format!("there is no method `{method}`")).suggesting(method, names)
        }
        _ => {
            let class = pick.class.as_deref().unwrap_or_default();
            let paths = image.ids().map(|id| module.class_path(id));
            let names = image.ids::<TypeDefId>().flat_map(|id| image.string(image.row(id)?.name));
            Diagnostic::error(format!("there is no type `{class}`"))
                .suggesting(class, paths.chain(names.map(str::to_owned)))
        }
    }
}
