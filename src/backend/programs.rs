//! Compiling programs, and the bounded cache of them.

use super::{Backend, is_lost};
use crate::limits::{PROGRAMS, TEXTURE_UNITS};
use crate::shader::{self, Needs, ShaderKey, ShaderSource};
use glow::HasContext;
use rustc_hash::FxHashMap;

/// The uniform blocks, each at the binding point of its index.
pub(super) const BLOCKS: [&str; 3] = ["VertexState", "FragmentState", "Objects"];

#[derive(Default)]
pub(super) struct Programs {
    cache: FxHashMap<ShaderKey, Cached>,
    lookups: u64,
}

struct Cached {
    /// `None` if the driver refused it, which is not tried again.
    program: Option<glow::Program>,
    needs: Needs,
    last_lookup: u64,
}

impl Backend {
    /// The program for `key`, compiled now if it is new, and what it reads.
    pub fn program(&mut self, key: &ShaderKey) -> (&Option<glow::Program>, &Needs) {
        let cached = self.programs.cache.entry(*key).or_insert_with(|| {
            self.tally.programs_compiled += 1;
            let source = shader::generate(key, &self.capabilities.features);
            let program = link(self.driver.enter(), &source);
            Cached { program, needs: Needs::of(key), last_lookup: 0 }
        });
        self.programs.lookups += 1;
        cached.last_lookup = self.programs.lookups;
        (&cached.program, &cached.needs)
    }

    /// Whether the cache must be [trimmed](Programs::trim) before another program is added.
    #[inline]
    pub fn has_too_many_programs(&self) -> bool {
        self.programs.cache.len() >= PROGRAMS
    }
}

impl Programs {
    /// If the cache is full, drops the quarter that has gone unused longest. No draw may be pending.
    pub fn trim(&mut self, gl: &glow::Context) {
        if self.cache.len() >= PROGRAMS {
            let mut lookups: Vec<_> =
                self.cache.values().map(|cached| cached.last_lookup).collect();
            self.delete_before(gl, *lookups.select_nth_unstable(PROGRAMS / 4).1);
        }
    }

    pub fn delete(&mut self, gl: &glow::Context) {
        self.delete_before(gl, u64::MAX);
    }

    fn delete_before(&mut self, gl: &glow::Context, lookup: u64) {
        let stale = self.cache.extract_if(|_, cached| cached.last_lookup < lookup);
        for program in stale.filter_map(|(_, cached)| cached.program) {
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
        for unit in 0..=TEXTURE_UNITS as i32 {
            if let Some(sampler) = gl.get_uniform_location(program, &format!("unit{unit}")) {
                gl.uniform_1_i32(Some(&sampler), unit);
            }
        }
        Ok(program)
    }
}
