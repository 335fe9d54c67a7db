//! A declaration, parsed. Types stay syntax, since they mean something else in each instance.

use std::rc::Rc;

use ilkit_diagnostic::Diagnostic;
use indexmap::IndexMap;
use quote::ToTokens;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use syn::punctuated::Punctuated;

use super::{Declaration, DeclarationId, Declarations, Kind};
use crate::Result;
use crate::il::types::Head;
use crate::model::{Block, Expr, Pattern, names};
use crate::rust::read::{Reader, Refutability};

pub(in crate::il) struct Syntax {
    pub(in crate::il) generics: syn::Generics,
    /// `Self`, the parameters of its owner, and its own. There are no lifetimes among them.
    pub(in crate::il) names: Vec<String>,
    /// How many of `names` are not its own.
    pub(in crate::il) inherited: usize,
    pub(in crate::il) shape: Shape,
}

pub(in crate::il) enum Shape {
    /// A constant is a function of nothing.
    Function(Box<Function>),
    Alias(Option<Box<syn::Type>>),
    Type(Type),
    Trait {
        supertraits: Vec<syn::TypeParamBound>,
    },
    Impl {
        interface: Option<syn::Path>,
        subject: Box<syn::Type>,
    },
}

#[derive(Default)]
pub(in crate::il) struct Function {
    pub(in crate::il) inputs: Vec<(Pattern, Input)>,
    pub(in crate::il) output: Option<syn::Type>,
    pub(in crate::il) has_receiver: bool,
    /// Whether its output has an `impl Trait` in it.
    pub(in crate::il) hides_output: bool,
    /// From `#[il("..")]`: instructions that take the place of a call.
    pub(in crate::il) il: Option<String>,
    /// From `#[inherit_overflow_checks]`.
    pub(in crate::il) checks_overflow: bool,
    /// From `#[needs_format_options]`: it does nothing unless some format string has options.
    pub(in crate::il) needs_format_options: bool,
}

/// A struct or an enum.
pub(in crate::il) struct Type {
    is_enum: bool,
    variants: Vec<Variant>,
    /// Those of an enum's variants, by name.
    positions: FxHashMap<String, usize>,
    derives: Vec<String>,
}

impl Type {
    fn new(attributes: &[syn::Attribute], is_enum: bool, variants: Vec<Variant>) -> Self {
        let names = variants.iter().filter(|_| is_enum).map(|variant| variant.name.clone());
        Self {
            is_enum,
            positions: names.zip(0..).collect(),
            variants,
            derives: derives(attributes),
        }
    }
}

pub(in crate::il) enum Input {
    /// `Self`, or this kind of reference to it.
    Receiver(Option<Head>),
    Typed(Box<syn::Type>),
}

/// A struct has one, with its own name.
pub(in crate::il) struct Variant {
    pub(in crate::il) name: String,
    pub(in crate::il) fields: IndexMap<String, syn::Type, FxBuildHasher>,
    pub(in crate::il) is_tuple: bool,
    pub(in crate::il) is_default: bool,
    pub(in crate::il) discriminant: Option<Expr>,
}

impl Syntax {
    /// The position of an enum's variant.
    pub(in crate::il) fn variant(&self, name: &str) -> Option<usize> {
        let Shape::Type(ty) = &self.shape else { return None };
        ty.positions.get(name).copied()
    }

    pub(in crate::il) fn is_enum(&self) -> bool {
        matches!(self.shape, Shape::Type(Type { is_enum: true, .. }))
    }

    pub(in crate::il) fn variants(&self) -> &[Variant] {
        match &self.shape {
            Shape::Type(ty) => &ty.variants,
            _ => &[],
        }
    }

    pub(in crate::il) fn derives(&self, name: &str) -> bool {
        matches!(&self.shape, Shape::Type(ty) if ty.derives.iter().any(|it| it == name))
    }

    pub(in crate::il) fn function(&self) -> Option<&Function> {
        match &self.shape {
            Shape::Function(function) => Some(function),
            _ => None,
        }
    }

    /// Its own parameters that are types or constants.
    pub(in crate::il) fn parameters(&self) -> impl Iterator<Item = &syn::GenericParam> {
        self.generics
            .params
            .iter()
            .filter(|parameter| !matches!(parameter, syn::GenericParam::Lifetime(_)))
    }
}

impl Declarations {
    pub(in crate::il) fn syntax(&mut self, id: DeclarationId) -> Result<Rc<Syntax>> {
        if let Some(syntax) = self.syntax.get(&id) {
            return Ok(syntax.clone());
        }
        let mut names = match self[id].owner {
            Some(owner) => self.syntax(owner)?.names.clone(),
            None => vec!["Self".to_owned()],
        };
        let (generics, shape) = parse(&self.reader(id, &self[id].text), &self[id])?;
        let inherited = names.len();
        names.extend(generics.params.iter().filter_map(|parameter| match parameter {
            syn::GenericParam::Type(it) => Some(it.ident.to_string()),
            syn::GenericParam::Const(it) => Some(it.ident.to_string()),
            syn::GenericParam::Lifetime(_) => None,
        }));
        let syntax = Rc::new(Syntax { generics, names, inherited, shape });
        self.syntax.insert(id, syntax.clone());
        Ok(syntax)
    }

    /// That of a function, or the value of a constant.
    pub(in crate::il) fn body(&mut self, id: DeclarationId) -> Result<Option<Rc<Block>>> {
        if let Some(body) = self.bodies.get(&id) {
            return Ok(Some(body.clone()));
        }
        let Declaration { kind, text, body, .. } = &self[id];
        let body = if *kind == Kind::Constant {
            let reader = self.reader(id, text);
            let constant: syn::TraitItemConst = reader.parse()?;
            constant.default.map(|(_, value)| reader.unbraced(&value))
        } else {
            let reader = self.reader(id, body);
            (!body.is_empty()).then(|| reader.parse()).transpose()?.map(|it| reader.block(&it))
        };
        Ok(body.map(|body| self.bodies.entry(id).or_insert(Rc::new(body)).clone()))
    }

    fn reader<'a>(&self, id: DeclarationId, text: &'a str) -> Reader<'a> {
        Reader::within(text, self[id].span.unwrap_or(self.nowhere))
    }
}

fn parse(reader: &Reader, declaration: &Declaration) -> Result<(syn::Generics, Shape)> {
    Ok(match declaration.kind {
        Kind::Function => function(reader, declaration, reader.parse()?),
        Kind::Constant | Kind::Static => {
            let syn::TraitItemConst { ty, .. } = reader.parse()?;
            let function = Function { output: Some(ty), ..Function::default() };
            (syn::Generics::default(), Shape::Function(Box::new(function)))
        }
        Kind::Alias if declaration.owner.is_some() => {
            let syn::TraitItemType { generics, default, .. } = reader.parse()?;
            (generics, Shape::Alias(default.map(|(_, ty)| Box::new(ty))))
        }
        Kind::Alias => {
            let syn::ItemType { generics, ty, .. } = reader.parse()?;
            (generics, Shape::Alias(Some(ty)))
        }
        Kind::Type => match reader.parse()? {
            syn::Item::Enum(item) => enumeration(reader, item)?,
            syn::Item::Struct(syn::ItemStruct { attrs, ident, generics, fields, .. }) => {
                (generics, Shape::Type(Type::new(&attrs, false, vec![variant(&ident, fields)])))
            }
            _ => unreachable!("a type is a struct or an enum"),
        },
        Kind::Trait => {
            let syn::ItemTrait { generics, supertraits, .. } = reader.parse()?;
            (generics, Shape::Trait { supertraits: supertraits.into_iter().collect() })
        }
        Kind::Impl => {
            let syn::ItemImpl { generics, trait_, self_ty, .. } = reader.parse()?;
            (generics, Shape::Impl { interface: trait_.map(|(path, _)| path), subject: self_ty })
        }
    })
}

fn enumeration(reader: &Reader, item: syn::ItemEnum) -> Result<(syn::Generics, Shape)> {
    let mut names = FxHashSet::default();
    if let Some(repeated) = item.variants.iter().find(|variant| !names.insert(&variant.ident)) {
        let message = format!("`{}` has two variants called `{}`", item.ident, repeated.ident);
        return Err(Diagnostic::error(message).at(reader.span(repeated.ident.span())).into());
    }
    let variants = item.variants.into_iter().map(|it| Variant {
        is_default: has_attribute(&it.attrs, "default"),
        discriminant: it.discriminant.as_ref().map(|(_, value)| reader.expression(value)),
        ..variant(&it.ident, it.fields)
    });
    Ok((item.generics, Shape::Type(Type::new(&item.attrs, true, variants.collect()))))
}

fn function(
    reader: &Reader,
    declaration: &Declaration,
    mut item: syn::TraitItemFn,
) -> (syn::Generics, Shape) {
    // The library's attributes mean nothing on the user's functions.
    item.attrs.retain(|_| declaration.span.is_none());
    let input = |input: syn::FnArg| match input {
        syn::FnArg::Receiver(receiver) => {
            let input = match receiver.kind {
                syn::ReceiverKind::Reference(_, _, None) => Input::Receiver(Some(Head::Ref)),
                syn::ReceiverKind::Reference(..) => Input::Receiver(Some(Head::RefMut)),
                syn::ReceiverKind::Typed(_, ty) => Input::Typed(ty),
                _ => Input::Receiver(None),
            };
            (Pattern::name("self"), input)
        }
        syn::FnArg::Typed(typed) => {
            (reader.pattern(&typed.pat, Refutability::Irrefutable), Input::Typed(typed.ty))
        }
    };
    let il = item.attrs.iter().find(|it| it.path().is_ident("il"));
    let output = match item.sig.output {
        syn::ReturnType::Default => None,
        syn::ReturnType::Type(_, ty) => Some(*ty),
    };
    let is_opaque = |text: &str| names::words(text).any(|word| word == "impl");
    let function = Function {
        has_receiver: matches!(item.sig.inputs.first(), Some(syn::FnArg::Receiver(_))),
        hides_output: is_opaque(&declaration.text)
            && is_opaque(&output.to_token_stream().to_string()),
        inputs: item.sig.inputs.into_iter().map(input).collect(),
        output,
        il: il.and_then(|it| it.parse_args::<syn::LitStr>().ok()).map(|text| text.value()),
        checks_overflow: has_attribute(&item.attrs, "inherit_overflow_checks"),
        needs_format_options: has_attribute(&item.attrs, "needs_format_options"),
    };
    (item.sig.generics, Shape::Function(Box::new(function)))
}

fn variant(name: &syn::Ident, fields: syn::Fields) -> Variant {
    let is_tuple = matches!(fields, syn::Fields::Unnamed(_));
    let field = |(position, field): (usize, syn::Field)| {
        (field.ident.map_or_else(|| position.to_string(), |name| name.to_string()), field.ty)
    };
    let fields = fields.into_iter().enumerate().map(field).collect();
    Variant { name: name.to_string(), fields, is_tuple, is_default: true, discriminant: None }
}

fn has_attribute(attributes: &[syn::Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}

fn derives(attributes: &[syn::Attribute]) -> Vec<String> {
    let lists = attributes.iter().filter(|attribute| attribute.path().is_ident("derive"));
    let paths = lists
        .flat_map(|it| {
            it.parse_args_with(Punctuated::<syn::Path, syn::Token![,]>::parse_terminated)
        })
        .flatten();
    paths.filter_map(|path| Some(path.segments.last()?.ident.to_string())).collect()
}
