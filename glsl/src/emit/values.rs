//! Types and constants.

use super::emitter::Emitter;
use super::names::numbered;
use crate::ir::Value;
use crate::types::{Scalar, Type};

impl Emitter<'_> {
    /// A sampler becomes the number of its slot, which can go wherever 1.20 lets a sampler go.
    pub(super) fn type_name(&mut self, ty: &Type) -> String {
        match ty {
            Type::Void | Type::Basic(_) => ty.to_string(),
            Type::Sampler(_) => "int".into(),
            Type::Array(element, len) => format!("{}[{len}]", self.type_name(element)),
            Type::Struct(of) => {
                let name = self.names.shared(&ty.signature());
                self.declare(&name, |emitter| {
                    let mut text = format!("struct {name} {{\n");
                    for (index, field) in of.fields.iter().enumerate() {
                        let (ty, name) =
                            (emitter.type_name(&field.ty), numbered(&field.name, index));
                        text += &format!("    {ty} {name};\n");
                    }
                    text + "};"
                });
                name
            }
        }
    }

    /// An array or a structure is declared once, however often it is used.
    pub(super) fn constant(&mut self, ty: &Type, value: &Value) -> String {
        if ty.shape().is_some() {
            return self.literal(ty, value);
        }
        let next = format!("fgl_constant{}", self.constants.len());
        let name = self.constants.entry(value.as_ptr()).or_insert((value.clone(), next)).1.clone();
        self.declare(&name, |emitter| {
            format!("const {} {name} = {};", emitter.type_name(ty), emitter.literal(ty, value))
        });
        name
    }

    pub(super) fn literal(&mut self, ty: &Type, value: &[f64]) -> String {
        let parts: Vec<_> = match ty {
            _ if self.is_full() => Vec::new(),
            Type::Basic(shape) if shape.is_scalar() => return scalar(shape.scalar, value[0]),
            Type::Basic(shape) => value.iter().map(|&each| scalar(shape.scalar, each)).collect(),
            Type::Array(element, _) => value
                .chunks(element.size().components)
                .map(|each| self.literal(element, each))
                .collect(),
            Type::Struct(of) => {
                let part = |field: &crate::types::Field| {
                    let (start, len) = (field.offset.components, field.ty.size().components);
                    self.literal(&field.ty, &value[start..start + len])
                };
                of.fields.iter().map(part).collect()
            }
            Type::Void | Type::Sampler(_) => Vec::new(),
        };
        let name = self.type_name(ty);
        self.written += name.len();
        format!("{name}({})", parts.join(", "))
    }
}

fn scalar(kind: Scalar, value: f64) -> String {
    match kind {
        Scalar::Bool => (value != 0.0).to_string(),
        Scalar::Int if value == i32::MIN.into() => "int(0x80000000u)".into(),
        Scalar::Int => (value as i32).to_string(),
        Scalar::Float if value.is_finite() => format!("{:?}", value as f32),
        Scalar::Float => format!("uintBitsToFloat({:#x}u)", (value as f32).to_bits()),
    }
}
