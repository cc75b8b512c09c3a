//! What the driver plays in place of one draw.

use super::scene::{Scene, Stage};
use crate::common::c;
use crate::draw::Draw;
use crate::nudge::Nudge;
use crate::script::Call;
use fixedgl::glam::{Mat4, Vec3, Vec4};
use fixedgl::*;

/// The calls for one draw, as they are being put together.
pub struct StandIn<'a> {
    pub scene: &'a Scene<'a>,
    /// Calls to make first, each with the one that undoes it.
    pub around: Vec<[Call; 2]>,
    /// What is drawn in place of the script's own vertices.
    pub block: Option<Draw>,
    /// What is drawn in place of the script's own fragments.
    pub calls: Option<Vec<Call>>,
}

impl<'a> StandIn<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, around: Vec::new(), block: None, calls: None }
    }

    pub fn block(&mut self) -> &mut Draw {
        self.block.get_or_insert_with(|| self.scene.block.clone().expect("it has vertices"))
    }

    /// Sets a switch for this draw, and tells whether that changes it.
    pub fn switch(&mut self, capability: Capability, on: bool) -> bool {
        let changes = self.scene.on(capability) != on;
        let [enable, disable] = [call!(enable(capability)), call!(disable(capability))];
        self.around.extend(changes.then_some(if on {
            [enable, disable]
        } else {
            [disable, enable]
        }));
        changes
    }

    pub fn around_on(&mut self, unit: usize, calls: [Call; 2]) {
        let [there, back] =
            [unit, self.scene.state.active_texture].map(|it| call!(active_texture(it)));
        self.around.push(calls.map(|call| Call::all(vec![there.clone(), call, back.clone()])));
    }

    /// Multiplies the final coordinates of `unit` by a matrix.
    pub fn transform_coordinates(&mut self, unit: usize, by: impl Fn(&Nudge) -> Mat4 + 'static) {
        let mode = self.scene.state.transform.matrix_mode;
        let in_mode = |call| {
            Call::all(vec![call!(matrix_mode(MatrixMode::Texture)), call, call!(matrix_mode(mode))])
        };
        let push = Call::new("transform", move |player| {
            let driver = player.driver();
            let matrix = Mat4::from_cols_array(&driver.get(c::TEXTURE_MATRIX));
            player.gl.push_matrix();
            player.gl.load_matrix(by(&player.nudge) * matrix);
        });
        self.around_on(unit, [push, call!(pop_matrix())].map(in_mode));
    }

    /// Makes `stage` follow the nudges of coordinates, of the level of detail and of its border.
    pub fn nudge(&mut self, stage: &Stage) {
        let mut nudged = Self::new(self.scene);
        nudged.transform_coordinates(stage.unit, |nudge| Mat4::from_translation(nudge.coordinates));
        if stage.has_open_lod() {
            let bias = stage.env.lod_bias;
            let set = Call::new("bias", move |player| {
                player.gl.tex_env(TexEnv::LodBias(bias + player.nudge.lod));
            });
            nudged.around_on(stage.unit, [set, call!(tex_env(TexEnv::LodBias(bias)))]);
        }
        if stage.has_border() && stage.format != BaseFormat::Depth {
            let (target, color) = (stage.target, stage.parameters.border_color);
            let set = Call::new("border", move |player| {
                let by = Vec4::from(player.nudge.texels.map(f32::from)) / 255.0;
                player.gl.tex_parameter(target, TexParameter::BorderColor(color + by));
            });
            let back = call!(tex_parameter(target, TexParameter::BorderColor(color)));
            nudged.around_on(stage.unit, [set, back]);
        }
        let when_nudged = |call: Call| {
            Call::new("nudge", move |player| {
                let Nudge { coordinates, lod, texels, .. } = player.nudge;
                if coordinates != Vec3::ZERO || lod != 0.0 || texels != [0; 4] {
                    (call.run)(player);
                }
            })
        };
        self.around.extend(nudged.around.into_iter().map(|calls| calls.map(when_nudged)));
    }
}
