//! Giving the active uniforms their rows and sampler slots.

use crate::interface::{Program, Uniform, UniformKind};
use crate::ir::{Storage, Variable};
use crate::limits::UNIFORM_NAME_BYTES;
use crate::log::{Checked, ensure};
use crate::stage::{Global, Linked, merge};
use crate::target::Resources;
use crate::types::{Scalar, Size, Type};
use std::collections::HashSet;

/// Those of the vertex stage alone come first and those of the fragment stage alone last, so that
/// each stage reads one run of rows.
pub(super) fn lay_out(
    mut stages: [Option<&mut Linked>; 2],
    resources: &Resources,
    program: &mut Program,
) -> Checked {
    if let [Some(vertex), Some(fragment)] = &mut stages {
        for Global { variable, used_whole, .. } in
            fragment.globals.iter_mut().filter(|at| at.variable.storage == Storage::Uniform)
        {
            if let Some(twin) = vertex
                .global_mut(&variable.name)
                .filter(|at| at.variable.storage == Storage::Uniform)
            {
                merge(&mut twin.variable, variable)?;
                variable.clone_from(&twin.variable);
                *used_whole |= twin.used_whole;
                twin.used_whole = *used_whole;
            }
        }
    }
    let (mut active, mut listed) = (Vec::new(), HashSet::new());
    for stage in stages.iter_mut().flatten() {
        stage.settle_sizes();
        let own =
            || stage.active().map(|at| &at.variable).filter(|at| at.storage == Storage::Uniform);
        let rows = own().fold(0_usize, |sum, uniform| sum.saturating_add(uniform.ty.size().rows));
        let most = resources.uniform_rows;
        ensure!(
            rows <= most,
            "the {} stage has {rows} uniform vectors, and the limit is {most}",
            stage.stage
        );
        let uniforms = stage
            .active()
            .filter(|at| matches!(at.variable.storage, Storage::Uniform | Storage::State(_)));
        active.extend(
            uniforms.map(|at| at.variable.clone()).filter(|at| listed.insert(at.name.clone())),
        );
    }
    let slots = active.iter().fold(0_usize, |sum, at| sum.saturating_add(at.ty.size().samplers));
    ensure!(
        slots <= resources.samplers,
        "the program has {slots} samplers, and the limit is {}",
        resources.samplers
    );

    let reads = |stage: &Option<&mut Linked>, uniform: &Variable| {
        let global = stage.as_ref().and_then(|stage| stage.global(&uniform.name));
        global.is_some_and(|global| {
            global.elements != 0 && global.variable.storage == uniform.storage
        })
    };
    active.sort_by_key(|uniform| (!reads(&stages[0], uniform), reads(&stages[1], uniform)));
    for uniform in &active {
        let offset =
            Size { components: 0, rows: program.rows.len(), samplers: program.samplers.len() };
        let mut values = uniform.value.iter().flat_map(|value| value.iter().copied());
        let is_state = uniform.storage != Storage::Uniform;
        add(program, uniform.name.clone(), &uniform.ty, is_state, &mut values)?;
        for stage in stages.iter_mut().filter(|stage| !is_state && reads(stage, uniform)).flatten()
        {
            let start = if stage.rows.is_empty() { offset.rows } else { stage.rows.start };
            stage.rows = start..program.rows.len();
            stage.global_mut(&uniform.name).into_iter().for_each(|global| global.offset = offset);
        }
    }
    Ok(())
}

/// Lists the leaves of `ty`, and stores their initial `values`, or zeros once those run out.
fn add(
    program: &mut Program,
    name: String,
    ty: &Type,
    is_state: bool,
    values: &mut dyn Iterator<Item = f64>,
) -> Checked {
    ensure!(
        name.len() <= UNIFORM_NAME_BYTES,
        "the name of a uniform is longer than {UNIFORM_NAME_BYTES} bytes"
    );
    let (len, count) = (ty.len(), ty.len().unwrap_or(1));
    let kind = match *ty.element() {
        Type::Struct(ref of) => {
            for element in 0..count {
                let index = len.map(|_| format!("[{element}]")).unwrap_or_default();
                for field in &of.fields {
                    let name = format!("{name}{index}.{}", field.name);
                    add(program, name, &field.ty, is_state, values)?;
                }
            }
            return Ok(());
        }
        Type::Sampler(sampler) => {
            program.samplers.extend(std::iter::repeat_n(sampler, count));
            UniformKind::Sampler(sampler, program.samplers.len() - count)
        }
        Type::Basic(shape) if is_state => UniformKind::State(shape),
        Type::Basic(shape) => {
            let first = program.rows.len();
            program.rows.resize(first + count * shape.columns, [0; 4]);
            let words = program.rows[first..].iter_mut().flat_map(|row| &mut row[..shape.height]);
            for (word, value) in words.zip(values) {
                *word = match shape.scalar {
                    Scalar::Float => (value as f32).to_bits(),
                    Scalar::Int | Scalar::Bool => (value as i32).cast_unsigned(),
                };
            }
            UniformKind::Value(shape, first)
        }
        Type::Void | Type::Array(..) => return Ok(()),
    };
    program.uniforms.push(Uniform { name, len, kind });
    Ok(())
}
