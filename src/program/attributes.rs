//! Which of a vertex's attributes a vertex shader reads.

use crate::state::Attribute;
use crate::vocabulary::limits::ARRAYS;
use fixedgl_glsl::{BuiltIn, Program};
use std::collections::BTreeMap;

/// The attribute that a vertex shader knows as `variable`.
pub(super) fn conventional(variable: BuiltIn) -> Option<Attribute> {
    Some(match variable {
        BuiltIn::Vertex => Attribute::Position,
        BuiltIn::Normal => Attribute::Normal,
        BuiltIn::Color => Attribute::Color,
        BuiltIn::SecondaryColor => Attribute::SecondaryColor,
        BuiltIn::FogCoord => Attribute::FogCoord,
        BuiltIn::MultiTexCoord(unit) => Attribute::of_unit(unit.into()),
        _ => return None,
    })
}

/// The location of each generic attribute: the one it is `bound` to, or else the lowest that is
/// free. Matrices go first, since they need several in a row.
pub(super) fn locate(
    program: &Program,
    bound: &BTreeMap<String, u32>,
) -> Result<Vec<usize>, String> {
    let reads_vertex = program.vertex.as_ref().is_some_and(|it| it.uses(BuiltIn::Vertex) != 0);
    let (mut taken, mut locations) = (u32::from(reads_vertex), vec![0; program.attributes.len()]);
    let mut order: Vec<_> = program.attributes.iter().zip(&mut locations).collect();
    order.sort_by_key(|(it, _)| (!bound.contains_key(&it.name), 4 - it.shape.columns));
    for (attribute, location) in order {
        let span = |first: usize| ((1 << attribute.shape.columns) - 1) << first;
        let mut possible = 0..=ARRAYS - attribute.shape.columns;
        let found = match bound.get(&attribute.name) {
            Some(&first) => possible.find(|&it| it == first as usize),
            None => possible.find(|&it| taken & span(it) == 0),
        };
        *location = found
            .ok_or_else(|| format!("there is no room for the attribute `{}`", attribute.name))?;
        taken |= span(*location);
    }
    Ok(locations)
}
