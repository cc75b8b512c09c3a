//! Compiling programs, and the bounded cache of them.

use super::driver::is_lost;
use super::regroup::Movable;
use crate::shader::{Needs, ShaderKey, ShaderSource, Supply};
use crate::vocabulary::Features;
use crate::vocabulary::limits::{IMAGE_UNITS, PROGRAMS, PROGRAMS_IN_USE};
use glow::HasContext;
use rustc_hash::FxHashMap;
use std::collections::BinaryHeap;

/// The uniform blocks, each at the binding point of its index.
pub(super) const BLOCKS: [&str; 3] = ["VertexState", "FragmentState", "Objects"];

/// Gives the GLSL of a program that is new, and what it reads.
pub(crate) type Make<'a> = &'a dyn Fn(&Features) -> (ShaderSource, Needs);

#[derive(Default)]
pub(super) struct Programs {
    cache: FxHashMap<ShaderKey, Cached>,
    for_draws: FxHashMap<glow::Program, ForDraws>,
    lookups: u64,
    /// `lookups` at the start of the last frame, and of this one.
    frame_starts: [u64; 2],
}

/// What a recorded draw must know of its program.
struct ForDraws {
    /// Its one loose uniform, if it has one.
    own: Option<glow::UniformLocation>,
    movable: Option<Movable>,
}

struct Cached {
    /// `None` if the driver refused it, which is not tried again.
    program: Option<glow::Program>,
    needs: Needs,
    last_lookup: u64,
}

impl Programs {
    /// The program for `key` and what it reads. A new one is compiled, counted and left bound.
    pub fn get(
        &mut self,
        gl: &glow::Context,
        key: &ShaderKey,
        features: &Features,
        make: Make,
        compiled: &mut usize,
    ) -> (Option<glow::Program>, &Needs) {
        let cached = self.cache.entry(*key).or_insert_with(|| {
            *compiled += 1;
            let (source, needs) = make(features);
            let program = link(gl, &source);
            let name = match key.supply {
                Supply::Stream => None,
                Supply::Single => Some("objects[0]"),
                Supply::Instances => Some("first_entry"),
            };
            if let Some(program) = program {
                // SAFETY: the context is current, and the program is its own.
                let own = name.and_then(|name| unsafe { gl.get_uniform_location(program, name) });
                self.for_draws.insert(program, ForDraws { own, movable: Movable::of(key, &needs) });
            }
            Cached { program, needs, last_lookup: 0 }
        });
        self.lookups += 1;
        cached.last_lookup = self.lookups;
        (cached.program, &cached.needs)
    }

    #[inline]
    pub fn own_uniform(&self, program: glow::Program) -> Option<&glow::UniformLocation> {
        self.for_draws.get(&program)?.own.as_ref()
    }

    pub fn movable(&self, program: glow::Program) -> Option<Movable> {
        self.for_draws.get(&program)?.movable
    }

    /// Whether the cache must be [trimmed](Self::trim) before another program is added.
    #[inline]
    pub fn is_overfull(&self) -> bool {
        self.cache.len() >= PROGRAMS_IN_USE
    }

    /// Drops the programs that have gone unused longest, if there are too many. No draw may be pending.
    pub fn trim(&mut self, gl: &glow::Context, ends_frame: bool) {
        let (most, recent) = if self.is_overfull() {
            (PROGRAMS_IN_USE, u64::MAX)
        } else {
            (PROGRAMS, self.frame_starts[0])
        };
        if ends_frame {
            self.frame_starts = [self.frame_starts[1], self.lookups];
        }
        if self.cache.len() >= most && self.cache.values().any(|cached| cached.last_lookup < recent)
        {
            let lookups = BinaryHeap::from_iter(self.cache.values().map(|it| it.last_lookup));
            let oldest_kept = lookups.into_sorted_vec()[self.cache.len() - most / 4 * 3];
            self.delete_before(gl, oldest_kept.min(recent));
        }
    }

    pub fn delete(&mut self, gl: &glow::Context) {
        self.delete_before(gl, u64::MAX);
    }

    fn delete_before(&mut self, gl: &glow::Context, lookup: u64) {
        let stale = self.cache.extract_if(|_, cached| cached.last_lookup < lookup);
        for program in stale.filter_map(|(_, cached)| cached.program) {
            self.for_draws.remove(&program);
            // SAFETY: the context is current, and the program is its own.
            unsafe { gl.delete_program(program) };
        }
    }
}

/// Links `source`, with [`BLOCKS`] at their binding points and each sampler `unitN` on unit N.
/// A failure is logged.
pub(super) fn link(gl: &glow::Context, source: &ShaderSource) -> Option<glow::Program> {
    let report = |log: &String| match is_lost(gl) {
        true => log::error!("the WebGL context is lost"),
        false => log::error!("{log}\n{source}"),
    };
    try_link(gl, source).inspect_err(report).ok()
}

fn try_link(gl: &glow::Context, source: &ShaderSource) -> Result<glow::Program, String> {
    // SAFETY: the context is current, and every object is made by it here.
    unsafe {
        let program = gl.create_program()?;
        let stages =
            [(glow::VERTEX_SHADER, &source.vertex), (glow::FRAGMENT_SHADER, &source.fragment)];
        let shaders = stages.map(|(stage, text)| {
            gl.create_shader(stage).ok().inspect(|&shader| {
                gl.shader_source(shader, text);
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            })
        });
        gl.link_program(program);
        let mut failure =
            (!gl.get_program_link_status(program)).then(|| gl.get_program_info_log(program));
        for shader in shaders.into_iter().flatten() {
            if let Some(log) = &mut failure {
                log.push_str(&gl.get_shader_info_log(shader));
            }
            gl.detach_shader(program, shader);
            gl.delete_shader(shader);
        }
        if let Some(log) = failure {
            gl.delete_program(program);
            return Err(log);
        }
        for (binding, name) in (0..).zip(BLOCKS) {
            if let Some(index) = gl.get_uniform_block_index(program, name) {
                gl.uniform_block_binding(program, index, binding);
            }
        }
        gl.use_program(Some(program));
        for unit in 0..=IMAGE_UNITS as i32 {
            if let Some(sampler) = gl.get_uniform_location(program, &format!("unit{unit}")) {
                gl.uniform_1_i32(Some(&sampler), unit);
            }
        }
        Ok(program)
    }
}
