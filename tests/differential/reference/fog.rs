//! Fog by the spec's formula, in a fragment shader.

use super::lighting;
use super::scene::Scene;
use super::stand_in::StandIn;
use crate::script::Call;
use fixedgl::glam::Vec4;
use fixedgl::program::ShaderKind;
use fixedgl::*;

fn is_fogged(scene: &Scene) -> bool {
    let reads = if scene.program.fragment { scene.program.fog } else { scene.on(Capability::Fog) };
    reads && scene.is_drawn()
}

/// Whether the distance is not linear over a primitive. `build_fog` measures at the vertices alone,
/// as GL allows.
pub fn bends(scene: &Scene) -> bool {
    let fixedgl::Fog { source, distance, .. } = scene.state.fog;
    let crosses = || scene.eye_positions().any(|eye| eye.z > 0.0);
    let has_new_corners = || {
        scene.has_polygons_as(PolygonMode::Point) && scene.eye_positions().any(|it| scene.clips(it))
    };
    is_fogged(scene)
        && !scene.program.vertex
        && source == FogSource::FragmentDepth
        && (scene.has_lines() || scene.has_polygons_as(PolygonMode::Fill) || has_new_corners())
        && (distance == FogDistance::EyeRadial
            || distance == FogDistance::EyePlaneAbsolute && crosses())
}

/// Whether there is a colour sum under the fog, which `emit_instructions` does not clamp.
pub fn covers_a_sum(scene: &Scene) -> bool {
    let has_color = |color: Vec4| color.truncate().max_element() > 0.0;
    is_fogged(scene)
        && scene.sums_colors()
        && !scene.program.fragment
        && match scene.draw {
            _ if scene.program.vertex => true,
            // The colour at a line's last pixel may be carried on past 1.
            Some(_) if scene.has_lines() && scene.stages.is_empty() => true,
            Some(_) => lighting::of_draw(scene).iter().any(|colors| has_color(colors[1])),
            None if scene.on(Capability::Lighting) && !scene.has_pixels() => true,
            None => has_color(match scene.lit_place() {
                Some(place) => lighting::of_raster(scene, place)[1],
                None => scene.state.current.get(Attribute::SecondaryColor),
            }),
        }
}

pub fn stand_in(it: &mut StandIn) -> bool {
    let scene = it.scene;
    if !(bends(scene) || covers_a_sum(scene)) {
        return false;
    }
    let axes = [Capability::TextureGenS, Capability::TextureGenT, Capability::TextureGenR];
    for (axis, switch) in axes.into_iter().enumerate() {
        let plane = TexGen::ObjectPlane(scene.modelview.row(axis));
        let settings = [plane, TexGen::Mode(TexGenMode::ObjectLinear)];
        let [plane, mode] = settings.map(|it| call!(tex_gen(TexCoordName::ALL[axis], it)));
        let on = Call::all(vec![plane, mode, call!(enable(switch))]);
        it.around_on(EYE_UNIT, [on, call!(disable(switch))]);
    }
    let source = shader(&scene.state.fog, scene.sums_colors());
    let on = Call::new("fog", move |player| {
        let program = player.gl.link(&[(ShaderKind::Fragment, &source)], &[]);
        player.gl.use_linked(program);
    });
    it.around.push([on, call!(use_linked(0))]);
    true
}

/// The unit whose coordinates are the eye position. No script uses it.
const EYE_UNIT: usize = 5;

/// The colour sum and fog of sections 3.9 and 3.10 of OpenGL 1.5, exact in each fragment.
fn shader(fog: &fixedgl::Fog, sums_colors: bool) -> String {
    use fixedgl::{FogDistance::*, FogMode::*, FogSource::*};
    let sum = if sums_colors { "min(gl_Color + gl_SecondaryColor, 1.0)" } else { "gl_Color" };
    let distance = match (fog.source, fog.distance) {
        (FogCoord, _) => "gl_FogFragCoord",
        (_, EyeRadial) => "length(eye)",
        (_, EyePlane) => "eye.z",
        (_, EyePlaneAbsolute) => "abs(eye.z)",
    };
    let visible = match fog.mode {
        Linear => "(gl_Fog.end - c) / (gl_Fog.end - gl_Fog.start)",
        Exp => "exp(-gl_Fog.density * c)",
        Exp2 => "exp(-gl_Fog.density * gl_Fog.density * c * c)",
    };
    format!(
        "void main() {{
            vec3 eye = gl_TexCoord[{EYE_UNIT}].xyz;
            float c = {distance};
            vec3 sum = {sum}.rgb;
            gl_FragColor = vec4(mix(gl_Fog.color.rgb, sum, clamp({visible}, 0.0, 1.0)), gl_Color.a);
        }}"
    )
}
