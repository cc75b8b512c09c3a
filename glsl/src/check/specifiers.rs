//! Types and qualifiers, as declarations spell them.

use super::checker::Checker;
use super::scopes::Symbol;
use crate::limits::{COMPONENTS, DEPTH};
use crate::log::{Checked, bail, ensure};
use crate::types::{Struct, Type};
use glsl_lang::ast::{self, StorageQualifierData as Keyword, TypeQualifierSpecData as Spec};
use std::sync::Arc;

/// The qualifiers of a declaration, in order.
pub(super) fn qualifiers(of: Option<&ast::TypeQualifier>) -> Vec<&'static str> {
    let word = |spec: &ast::TypeQualifierSpec| match &spec.content {
        Spec::Storage(keyword) => match keyword.content {
            Keyword::Const => "const",
            Keyword::In => "in",
            Keyword::Out => "out",
            Keyword::InOut => "inout",
            Keyword::Centroid => "centroid",
            Keyword::Uniform => "uniform",
            Keyword::Attribute => "attribute",
            _ => "varying",
        },
        // The grammar is given no other qualifier.
        _ => "invariant",
    };
    of.iter().flat_map(|list| &list.qualifiers).map(word).collect()
}

pub(super) fn limit_size(ty: Type) -> Checked<Type> {
    ensure!(ty.size().components <= COMPONENTS, "`{ty}` has more than {COMPONENTS} components");
    Ok(ty)
}

impl Checker<'_> {
    pub(super) fn specified(&mut self, specifier: &ast::TypeSpecifier) -> Checked<Type> {
        let ty = match self.enter(&specifier.ty) {
            ast::TypeSpecifierNonArrayData::Struct(structure) => self.structure(structure)?,
            ast::TypeSpecifierNonArrayData::TypeName(name) => self.type_named(name.as_str())?,
            // Every other type reaches the grammar as a name.
            _ => Type::Void,
        };
        if specifier.array_specifier.is_some() {
            self.dialect.needs_120("a size after the type")?;
        }
        self.arrayed(ty, specifier.array_specifier.as_ref())
    }

    /// `ty` with the brackets that follow it, if there are any.
    pub(super) fn arrayed(
        &mut self,
        ty: Type,
        brackets: Option<&ast::ArraySpecifier>,
    ) -> Checked<Type> {
        let Some(brackets) = brackets else { return Ok(ty) };
        let ([only], None) = (&brackets.dimensions[..], ty.len()) else {
            bail!("there are no arrays of arrays")
        };
        ensure!(ty != Type::Void, "there are no arrays of `void`");
        let ast::ArraySpecifierDimensionData::ExplicitlySized(size) = &only.content else {
            return Ok(ty.array(0));
        };
        ensure!(
            !matches!(size.content, ast::ExprData::Comma(..)),
            "the size of an array cannot be a sequence"
        );
        let size = self.expression(size)?;
        match size.count().filter(|_| size.ty == Type::INT) {
            Some(len @ 1..) => limit_size(ty.array(len)),
            Some(0) => bail!("the size of an array must be above zero"),
            _ => bail!("the size of an array must be a constant `int`"),
        }
    }

    fn structure(&mut self, specifier: &ast::StructSpecifier) -> Checked<Type> {
        let mut fields = Vec::new();
        for line in &specifier.fields {
            let line = self.enter(line);
            ensure!(line.qualifier.is_none(), "a field cannot have a qualifier");
            ensure!(!line.identifiers.is_empty(), "a field needs a name");
            if matches!(line.ty.ty.content, ast::TypeSpecifierNonArrayData::Struct(_)) {
                ensure!(!self.dialect.is_120(), "a structure cannot be defined within another");
            }
            let base = self.specified(&line.ty)?;
            for field in &line.identifiers {
                let name = self.enter(&field.ident).as_str();
                let ty = self.arrayed(base.clone(), field.array_spec.as_ref())?;
                ensure!(!name.starts_with("gl_"), "`{name}` has the reserved prefix `gl_`");
                ensure!(ty.size().components > 0, "the field `{name}` cannot be a `{ty}`");
                fields.push((name.to_owned(), ty));
            }
        }
        ensure!(!fields.is_empty(), "a structure needs a field");
        let name = specifier.name.as_ref().map(|name| name.as_str());
        let structure = Struct::new(name.unwrap_or_default(), fields);
        ensure!(structure.depth < DEPTH, "structures nest more than {DEPTH} deep");
        for (index, field) in structure.fields.iter().enumerate() {
            ensure!(
                structure.find(&field.name) == Some(index),
                "two fields are called `{}`",
                field.name
            );
        }
        let ty = limit_size(Type::Struct(Arc::new(structure)))?;
        if let Some(name) = name {
            self.declare(name, Symbol::Struct(ty.clone()))?;
        }
        Ok(ty)
    }
}
