//! Attributes and permissions (ECMA-335 II.20, II.21).

use ilkit_keywords::{SECURITY_ACTIONS, SUPPRESS_SECURITY};
use ilkit_metadata::tables::{CustomAttribute, DeclSecurity};
use ilkit_metadata::*;

use super::Printer;

impl Printer<'_> {
    pub(super) fn has_attributes(&self, parent: impl Into<HasCustomAttribute>) -> bool {
        !self.options.omits_attributes && self.image.find::<CustomAttribute>(parent).len() > 0
    }

    pub(super) fn attributes(&mut self, parent: impl Into<HasCustomAttribute>) -> Result<()> {
        if !self.options.omits_attributes {
            for id in self.image.find::<CustomAttribute>(parent) {
                self.start(".custom ").attribute(id)?;
            }
        }
        Ok(())
    }

    /// What follows `.custom` and any owner.
    pub(super) fn attribute(&mut self, id: CustomAttributeId) -> Result<()> {
        let row = self.image.row(id)?;
        let value = self.image.blob(row.value)?;
        self.token_comment(id).reference(row.constructor.into())?;
        if !value.is_empty() {
            self.put(" = ");
            if !(self.options.decodes_attributes
                && self.attribute_arguments(row.constructor, value))
            {
                self.byte_list(value);
            }
        }
        self.end();
        Ok(())
    }

    pub(super) fn permissions(&mut self, parent: impl Into<HasDeclSecurity>) -> Result<()> {
        for id in self.image.find::<DeclSecurity>(parent) {
            let row = self.image.row(id)?;
            self.start(".permissionset ");
            match SECURITY_ACTIONS.phrase(row.action) {
                Some(action) => self.put(action),
                None => self.number(row.action),
            };
            let bytes = self.image.blob(row.permission_set)?;
            self.put(" = ").byte_list(bytes).end();
        }
        Ok(())
    }

    /// Whether the assembler would give this class or method the flag `HAS_SECURITY`.
    pub(super) fn implies_security<I>(&self, parent: I) -> bool
    where
        I: Copy + Into<HasDeclSecurity> + Into<HasCustomAttribute>,
    {
        let image = self.image;
        let class_of = |id: CustomAttributeId| match image.row(id)?.constructor {
            CustomAttributeType::MethodDef(method) => image.method_owner(method).map(Token::from),
            CustomAttributeType::MemberRef(member) => {
                image.row(member).map(|row| row.parent.into())
            }
        };
        let mut classes = image.find::<CustomAttribute>(parent).flat_map(class_of);
        image.find::<DeclSecurity>(parent).len() > 0
            || classes.any(|class| self.module.is_named(class, SUPPRESS_SECURITY))
    }

    /// The attributes on rows that no declaration stands for.
    pub(super) fn stray_attributes(&mut self) -> Result<()> {
        use HasCustomAttribute::*;
        for id in self.image.ids::<CustomAttributeId>().filter(|_| !self.options.omits_attributes) {
            match self.image.row(id)?.parent {
                parent @ (TypeRef(_) | TypeSpec(_) | MemberRef(_) | MethodSpec(_)
                | ModuleRef(_)) => {
                    self.start(".custom (")
                        .any_reference(parent.into())?
                        .put(") ")
                        .attribute(id)?;
                }
                DeclSecurity(_) | StandAloneSig(_) => {
                    self.lose("an attribute on a permission or a signature")
                }
                _ => {}
            }
        }
        Ok(())
    }
}
