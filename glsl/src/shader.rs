//! A compiled shader.

use crate::ir::Module;
use crate::limits::SOURCE_BYTES;
use crate::log::Error;
use crate::preprocess::preprocess;
use crate::target::{Resources, Stage};
use crate::{check, syntax};

/// A shader that has passed every check that needs no other shader.
#[derive(Debug)]
pub struct Shader {
    stage: Stage,
    warnings: String,
    pub(crate) module: Module,
}

impl Shader {
    /// Compiles `source`, which is GLSL 1.10 unless it says `#version 120`.
    ///
    /// # Errors
    /// The first thing that is wrong with it, or the first of the [`limits`](crate::limits) that
    /// it passes.
    pub fn compile(stage: Stage, source: &str, resources: &Resources) -> Result<Self, Error> {
        if source.len() > SOURCE_BYTES {
            let message = format!("the shader is longer than {SOURCE_BYTES} bytes");
            return Err(Error { place: None, message });
        }
        let text = preprocess(source)?;
        let tree = syntax::parse(text.tokens, text.dialect)?;
        let mut module = check::check(&tree, stage, text.dialect, resources)?;
        if text.all_invariant && text.dialect.is_120() {
            if stage == Stage::Fragment {
                let message = "only a vertex shader can make all outputs invariant".into();
                return Err(Error { place: None, message });
            }
            module.all_invariant = true;
        }
        Ok(Self { stage, warnings: text.warnings, module })
    }

    /// The stage that it was compiled for.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Lines for an info log. Most shaders have none.
    pub fn warnings(&self) -> &str {
        &self.warnings
    }
}
