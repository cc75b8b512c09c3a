//! Programs, and halves of programs, draw what the driver draws.

use crate::common::{Gl, Reference, apis, c, layer_picture};
use fixedgl::glam::{Vec4, vec3, vec4};
use fixedgl::program::ShaderKind::{Fragment, Vertex};
use fixedgl::*;

const SIZE: [u32; 2] = [48, 48];

/// Draws `scene` under the shaders that are not empty. A sampler reads unit 0.
#[track_caller]
fn compare(vertex: &str, fragment: &str, scene: impl Fn(&mut dyn Gl)) {
    let texts = [(Vertex, vertex), (Fragment, fragment)].into_iter().filter(|it| !it.1.is_empty());
    let texts: Vec<_> = texts.map(|(kind, text)| (kind, format!("#version 120\n{text}"))).collect();
    let sources: Vec<_> = texts.iter().map(|(kind, text)| (*kind, text.as_str())).collect();
    let mut reference = Reference::new(SIZE);
    let raw = reference.raw();
    // SAFETY: the context is current, and each length is its text's.
    unsafe {
        let program = raw.CreateProgram();
        for (kind, text) in &sources {
            let shader = raw.CreateShader(kind.to_gl());
            raw.ShaderSource(shader, 1, &text.as_ptr().cast(), &(text.len() as i32));
            raw.CompileShader(shader);
            raw.AttachShader(program, shader);
        }
        raw.LinkProgram(program);
        raw.UseProgram(program);
        assert_eq!(raw.GetError(), c::NO_ERROR, "the driver refused the program");
    }
    scene(&mut reference);
    let expected = reference.picture();
    assert!(!expected.is_blank(), "the scene draws nothing");
    for api in apis() {
        let picture = layer_picture(SIZE, api, |gl| {
            let program = gl.build_program(&sources).unwrap();
            gl.use_program(program);
            scene(&mut **gl);
        });
        picture.assert_near(&expected, &format!("{api:?} against the driver"));
    }
}

/// A front and a back face, with every attribute varying.
fn faces(gl: &mut dyn Gl) {
    gl.begin(Primitive::Triangles);
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, 1.0)] {
        gl.color4f(0.5 + 0.5 * x, 0.5 + 0.4 * y, 0.3, 0.5 + 0.5 * y);
        gl.secondary_color3f(0.2, 0.0, 0.3 + 0.2 * x);
        gl.normal3f(0.3 * x, 0.2 * y, 0.9);
        gl.tex_coord2f(0.5 + 0.7 * x, 0.5 + 0.7 * y);
        gl.multi_tex_coord4f(3, x, y, 0.5, 2.0);
        gl.fog_coordf(0.5 + 0.3 * x);
        gl.vertex3f(x, y, 0.3 * x);
    }
    gl.end();
}

fn texture(gl: &mut dyn Gl, wrap: Wrap) {
    let (target, texels) =
        (TextureTarget::Texture2D, Vec::from_iter((0..64_u8).map(|at| at.wrapping_mul(53))));
    gl.bind_texture(target, 1);
    gl.tex_parameter(target, TexParameter::GenerateMipmap(true));
    gl.tex_image_2d(target.into(), 0, InternalFormat::Rgba, [4, 4], Pixels::rgba(&texels));
    gl.tex_parameter(target, TexParameter::WrapS(wrap));
    gl.tex_parameter(target, TexParameter::BorderColor(vec4(1.0, 0.0, 1.0, 1.0)));
}

const PASS_ON: &str = "void main() {
    gl_Position = ftransform(); gl_ClipVertex = gl_ModelViewMatrix * gl_Vertex;
    gl_FrontColor = gl_Color; gl_BackColor = gl_Color.bgra; gl_FrontSecondaryColor = gl_SecondaryColor;
    gl_BackSecondaryColor = vec4(0); gl_FogFragCoord = gl_FogCoord;
    gl_TexCoord[0] = gl_TextureMatrix[0] * gl_MultiTexCoord0; gl_TexCoord[3] = gl_MultiTexCoord3; }";

#[test]
fn fixed_function_wraps_round_either_half_and_both() {
    let fragment = "uniform sampler2D image; void main() {
        gl_FragColor = gl_Color * texture2D(image, gl_TexCoord[0].st) + gl_SecondaryColor * vec4(1, 1, 1, 0);
        gl_FragColor.rg += 0.2 * vec2(gl_FogFragCoord, gl_TexCoord[3].s / gl_TexCoord[3].q); }";
    let settings: [fn(&mut dyn Gl); 7] = [
        |_| {},
        |gl| gl.shade_model(ShadeModel::Flat),
        |gl| gl.enable(Capability::VertexProgramTwoSide),
        |gl| gl.enable(Capability::ColorSum),
        |gl| {
            // Drivers that compare bytes agree here with those that compare floats.
            gl.alpha_func(Compare::Greater, 0.499 / 255.0);
            gl.enable(Capability::AlphaTest);
        },
        |gl| {
            gl.clip_plane(2, vec4(1.0, 0.0, 0.0, 0.5));
            gl.enable(Capability::ClipPlane2);
        },
        |gl| {
            gl.set_fog(Fog::linear(0.0, 1.0, Vec4::ONE));
            gl.enable(Capability::Fog);
        },
    ];
    for (vertex, fragment) in [(PASS_ON, ""), ("", fragment), (PASS_ON, fragment)] {
        for (index, setting) in settings.iter().enumerate() {
            println!("setting {index}, with {:?}", [vertex, fragment].map(|it| !it.is_empty()));
            compare(vertex, fragment, |gl| {
                texture(gl, Wrap::Repeat);
                gl.enable(Capability::Texture2D);

                gl.matrix_mode(MatrixMode::Texture);
                gl.rotatef(20.0, 0.0, 0.0, 1.0);
                setting(gl);
                gl.fog(FogParameter::Source(FogSource::FogCoord));
                faces(gl);
            });
        }
    }
}

#[test]
fn built_in_uniforms_have_the_drivers_values_in_both_stages() {
    let value = "0.25 * (gl_ModelViewMatrixInverse[3] + gl_ProjectionMatrixTranspose[0]
        + vec4(gl_NormalMatrix[1] * gl_NormalScale, gl_DepthRange.diff)
        + gl_LightSource[1].halfVector * gl_LightSource[1].spotCosCutoff + gl_FrontLightProduct[1].diffuse
        + gl_BackLightModelProduct.sceneColor + gl_Fog.color * gl_Fog.scale + gl_ClipPlane[1])";
    let scene = |gl: &mut dyn Gl| {
        gl.depth_range(0.9, 0.2);
        gl.light(1, LightParameter::Position(vec4(1.0, 2.0, 0.5, 0.0)));
        gl.light(1, LightParameter::SpotCutoff(40.0));
        gl.light(1, LightParameter::Diffuse(vec4(0.9, 0.5, 0.7, 1.0)));
        gl.set_fog(Fog::linear(1.0, 3.0, vec4(0.1, 0.9, 0.4, 1.0)));
        gl.clip_plane(1, vec4(0.3, 0.1, 0.6, 0.0));
        gl.scalef(0.5, 0.5, 0.8);
        // Neither of these has the uniforms listed again for fixed function.
        for place in [vec3(-1.0, -1.0, 0.0), vec3(2.0, 1.5, 0.1)] {
            gl.translatef(place.x, place.y, place.z);
            gl.material(Face::Front, MaterialParameter::Diffuse(place.abs().extend(1.0)));
            gl.rectf(-1.0, -1.0, 1.0, 1.0);
        }
    };
    compare(
        &format!("void main() {{ gl_Position = ftransform(); gl_FrontColor = {value}; }}"),
        "",
        scene,
    );
    compare(
        "",
        &format!("void main() {{ gl_FragColor = {value} * (0.5 + gl_FragCoord.z); }}"),
        scene,
    );
}

#[test]
fn samplers_go_through_structures_arrays_and_functions() {
    let fragment = "struct Map { float weight; sampler2D image; }; uniform Map maps[2]; uniform samplerCube none;
        uniform float weights[2] = float[](0.25, 0.5);
        vec4 read(Map map, float level) { return texture2DProj(map.image, vec3(gl_TexCoord[0].st * 2, 2), level); }
        void main() { gl_FragColor = vec4(0);
            for (int i = 0; i < 2; i++) gl_FragColor += weights[i] * read(maps[i], 0.0); }";
    for wrap in [Wrap::Repeat, Wrap::ClampToBorder] {
        compare("", fragment, |gl| {
            texture(gl, wrap);
            faces(gl);
        });
    }
}

#[test]
fn a_vertex_shader_reads_textures_and_an_incomplete_one_is_black() {
    let vertex = "uniform sampler2D image; void main() { gl_Position = gl_Vertex;
        gl_FrontColor = 0.25 + 0.5 * texture2DLod(image, gl_MultiTexCoord0.st, 1.0); }";
    compare(vertex, "", faces);
    compare(vertex, "", |gl| {
        texture(gl, Wrap::ClampToBorder);
        faces(gl);
    });
}

#[test]
fn lighting_does_not_stop_the_colour_sum_under_a_vertex_shader() {
    let vertex = "void main() { gl_Position = gl_Vertex;
        gl_FrontColor = gl_Color; gl_FrontSecondaryColor = gl_SecondaryColor; }";
    compare(vertex, "", |gl| {
        gl.enable(Capability::Lighting);
        gl.enable(Capability::ColorSum);
        faces(gl);
    });
}

#[test]
fn points_take_their_size_from_the_shader_only_when_told() {
    let vertex = "void main() { gl_Position = gl_Vertex; gl_PointSize = 12.0; }";
    compare(vertex, "void main() { gl_FragColor = vec4(gl_PointCoord, 1, 1); }", |gl| {
        gl.enable(Capability::PointSprite);
        gl.point_size(6.0);
        for x in [-0.5, 0.5] {
            gl.begin(Primitive::Points);
            gl.vertex2f(x, 0.0);
            gl.end();
            gl.enable(Capability::VertexProgramPointSize);
        }
    });
}

#[test]
fn outlines_are_where_the_vertex_shader_puts_them() {
    let vertex = "void main() { gl_Position = gl_Vertex.yxzw; gl_FrontColor = vec4(1); }";
    compare(vertex, "", |gl| {
        gl.polygon_mode(Face::FrontAndBack, PolygonMode::Line);
        gl.begin(Primitive::Quads);
        for (x, y, flag) in
            [(-0.7, -0.4, true), (0.3, -0.4, false), (0.3, 0.6, true), (-0.7, 0.6, true)]
        {
            gl.edge_flag(flag);
            gl.vertex2f(x, y);
        }
        gl.end();
    });
}
