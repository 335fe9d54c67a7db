//! Signatures as text that keeps all that they say.

use ilkit_keywords::{CONVENTIONS, PRIMITIVES};
use ilkit_metadata::{
    BlobId, CallingConvention, MethodSig, NamedType, Primitive, Result, Signature, TypeSig,
};

use super::Describer;

pub(super) fn keyword(primitive: Primitive) -> &'static str {
    PRIMITIVES.phrase(primitive).unwrap_or(primitive.type_name())
}

impl Describer<'_> {
    /// A signature of any kind, around the name that it belongs to.
    pub(super) fn signature(&self, blob: BlobId, name: &str, depth: usize) -> Result<String> {
        Ok(match self.image.signature(blob)? {
            Signature::Method(method) => self.method_text(&method, name, depth)?,
            Signature::Field(ty) => self.type_text(&ty, depth)? + " " + name,
            Signature::Locals(types) => self.list_text(&types, depth)?.join(", "),
            Signature::Instantiation(types) => {
                format!("{name} with <{}>", self.list_text(&types, depth)?.join(", "))
            }
        })
    }

    pub(super) fn type_text(&self, ty: &TypeSig, depth: usize) -> Result<String> {
        let depth = depth + 1;
        let inner = |ty| self.type_text(ty, depth);
        let named = |named: &NamedType| -> Result<String> {
            let kind = if named.is_value_type { "valuetype " } else { "class " };
            Ok(kind.to_owned() + self.name_within(named.row.into(), depth)?)
        };
        Ok(match ty {
            &TypeSig::Primitive(primitive) => keyword(primitive).to_owned(),
            TypeSig::Named(row) => named(row)?,
            TypeSig::Generic(row, arguments) => {
                named(row)? + "<" + &self.list_text(arguments, depth)?.join(", ") + ">"
            }
            TypeSig::TypeParameter(index) => format!("!{index}"),
            TypeSig::MethodParameter(index) => format!("!!{index}"),
            TypeSig::Vector(element) => inner(element)? + "[]",
            TypeSig::Array(element, shape) => {
                let rank = shape.rank;
                let sizes = &shape.sizes;
                let bounds = &shape.lower_bounds;
                format!("{}[rank {rank}, from {bounds:?}, sizes {sizes:?}]", inner(element)?)
            }
            TypeSig::Pointer(target) => inner(target)? + "*",
            TypeSig::ByRef(target) => inner(target)? + "&",
            TypeSig::Pinned(ty) => inner(ty)? + " pinned",
            TypeSig::Modified(ty, modifier) => {
                let kind = if modifier.is_required { "modreq" } else { "modopt" };
                format!("{} {kind}({})", inner(ty)?, self.name_within(modifier.row.into(), depth)?)
            }
            TypeSig::FunctionPointer(method) => {
                format!("method {}", self.method_text(method, "*", depth)?)
            }
        })
    }

    fn method_text(&self, method: &MethodSig, name: &str, depth: usize) -> Result<String> {
        let mut text = String::with_capacity(name.len() + 64);
        text += if method.has_this { "instance " } else { "" };
        text += if method.explicit_this { "explicit " } else { "" };
        match (method.convention, CONVENTIONS.phrase(method.convention)) {
            (CallingConvention::DEFAULT | CallingConvention::PROPERTY, _) => {}
            (_, Some(phrase)) => text = text + phrase + " ",
            (CallingConvention(number), None) => text += &format!("callconv({number}) "),
        }
        text = text + &self.type_text(&method.returns, depth)? + " " + name;
        if method.generic_arity > 0 {
            text += &format!("<[{}]>", method.generic_arity);
        }
        let mut parameters = self.list_text(&method.parameters, depth)?;
        if let Some(index) = method.sentinel {
            parameters.insert(index as usize, "...".to_owned());
        }
        Ok(text + "(" + &parameters.join(", ") + ")")
    }

    fn list_text(&self, types: &[TypeSig], depth: usize) -> Result<Vec<String>> {
        types.iter().map(|ty| self.type_text(ty, depth)).collect()
    }
}
