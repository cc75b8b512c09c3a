//! Matching the outputs of the vertex stage with the inputs of the fragment stage.

use crate::ir::Storage;
use crate::log::{Checked, ensure};
use crate::stage::{Global, Linked};
use crate::target::{Resources, Stage};

/// Gives the floats that pass between the stages.
pub(super) fn connect(
    vertex: Option<&mut Linked>,
    fragment: Option<&mut Linked>,
    resources: &Resources,
) -> Checked<usize> {
    // Beside fixed function, a shader's own varyings lead nowhere.
    let (Some(vertex), Some(fragment)) = (vertex, fragment) else { return Ok(0) };
    for (output, input) in [("gl_Position", "gl_FragCoord"), ("gl_PointSize", "gl_PointCoord")] {
        let invariant =
            |stage: &Linked, name| stage.global(name).is_some_and(|at| at.variable.invariant);
        let agree = invariant(vertex, output) || !invariant(fragment, input);
        ensure!(agree, "`{input}` is invariant, but `{output}` is not");
    }
    let all_invariant = vertex.modules.iter().any(|module| module.all_invariant);
    let mut floats = 0;
    for input in &mut fragment.globals {
        match input.variable.storage {
            Storage::Varying => {
                let name = &input.variable.name;
                let output =
                    vertex.global_mut(name).filter(|at| at.variable.storage == Storage::Varying);
                let is_fed = output.as_ref().is_some_and(|output| output.variable.written);
                ensure!(
                    is_fed || input.elements == 0,
                    "the vertex shader does not write the varying `{name}`"
                );
                if let Some(output) = output {
                    floats += join(output, input, all_invariant)?;
                }
            }
            Storage::Input(which) if which.is_varying(Stage::Fragment) => {
                floats += input.elements.count_ones() as usize
                    * input.variable.ty.element().size().components;
            }
            _ => {}
        }
    }
    let most = resources.varying_floats;
    ensure!(floats <= most, "the varyings have {floats} floats, and the limit is {most}");
    Ok(floats)
}

/// Makes the two ends of a varying alike, and gives the floats that pass through it.
fn join(output: &mut Global, input: &mut Global, all_invariant: bool) -> Checked<usize> {
    input.connected = input.elements != 0;
    output.connected = input.connected;
    let (output, variable) = (&mut output.variable, &mut input.variable);
    if all_invariant {
        (output.invariant, variable.invariant) = (true, true);
    }
    // Only the fragment shader's word on `centroid` counts.
    output.centroid = variable.centroid;
    crate::stage::merge(output, variable)?;
    (variable.ty, variable.reach) = (output.ty.clone(), output.reach);
    let len = variable.ty.len().map_or(1, |len| len.max(variable.reach));
    Ok(if input.connected { len * variable.ty.element().size().components } else { 0 })
}
