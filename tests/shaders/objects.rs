//! The lives of shaders and programs, and what they tell.

use crate::common::{Picture, layer};
use fixedgl::program::ShaderKind::{Fragment, Vertex};
use fixedgl::*;

const TINT: &str =
    "uniform vec4 tints[3]; uniform bool dark; uniform sampler2D image; uniform float idle;
    void main() { gl_FragColor = dark ? texture2D(image, vec2(0)) : tints[1]; }";

fn fill(gl: &mut Headless) -> [u8; 4] {
    gl.rectf(-1.0, -1.0, 1.0, 1.0);
    Picture::of(gl).at(0, 0)
}

fn refusal(gl: &mut Context) -> Option<ErrorKind> {
    gl.get_error().map(|misuse| misuse.kind)
}

#[test]
fn a_failed_build_gives_the_log_and_leaves_nothing() {
    let mut gl = layer([1, 1], Api::Core);
    let error =
        gl.build_program(&[(Vertex, "void main() {\n gl_Position = place; }")]).unwrap_err();
    assert_eq!(error.to_string(), "Vertex shader: 0:2(16): error: `place` is not declared");
    assert!(
        (1..9)
            .all(|name| !gl.is_program(program::Program(name))
                && !gl.is_shader(program::Shader(name)))
    );
}

#[test]
fn uniforms_are_listed_checked_and_held_by_lists() {
    let mut gl = layer([1, 1], Api::Core);
    let program = gl.build_program(&[(Fragment, TINT)]).unwrap();
    let listed = gl.program_info(program).unwrap().uniforms;
    let listed: Vec<_> = listed.iter().map(|it| (it.name.as_str(), it.len)).collect();
    assert_eq!(listed, [("tints[0]", 2), ("dark", 1), ("image", 1)]);
    let [tint, dark, image, idle, beyond] = ["tints[1]", "dark", "image", "idle", "tints[2]"]
        .map(|name| gl.uniform_location(program, name).unwrap());
    assert_eq!([idle, beyond], [None; 2]);

    gl.use_program(program);
    gl.uniform(tint, 1.0);
    assert_eq!(refusal(&mut gl), Some(ErrorKind::InvalidOperation));
    gl.uniform(image, 16);
    assert_eq!(refusal(&mut gl), Some(ErrorKind::InvalidValue));
    gl.uniform_array(tint, &[[0.0, 1.0, 0.0, 1.0]; 9]);
    gl.new_list(1, ListMode::Compile);
    gl.uniform(dark, 0.5);
    gl.end_list();
    assert_eq!(fill(&mut gl), [0, 255, 0, 255]);
    gl.call_list(1);
    assert_eq!(fill(&mut gl), [0, 0, 0, 255]);
    assert_eq!(gl.uniform_value(program, dark.unwrap()), Ok(vec![1.0]));

    gl.active_texture(15);
    gl.bind_texture(TextureTarget::Texture2D, 1);
    gl.tex_image_2d(
        TextureTarget::Texture2D,
        0,
        InternalFormat::Rgba,
        [1, 1],
        Pixels::rgba(&[1, 2, 3, 4]),
    );
    gl.uniform(image, 15);
    assert_eq!((fill(&mut gl), refusal(&mut gl)), ([1, 2, 3, 4], None));
}

#[test]
fn a_program_in_use_outlives_a_failed_link_and_its_deletion() {
    let mut gl = layer([1, 1], Api::Core);
    let program =
        gl.build_program(&[(Fragment, "void main() { gl_FragColor = vec4(0.2); }")]).unwrap();
    let shader = gl.program_info(program).unwrap().shaders[0];
    gl.use_program(program);
    gl.set_shader_source(shader, "void other() {}");
    gl.compile_shader(shader);
    gl.link_program(program);
    assert_eq!(gl.program_info(program).unwrap().log, "error: no fragment shader defines `main`\n");
    gl.delete_program(program);
    assert_eq!(
        (fill(&mut gl), gl.is_program(program), gl.is_shader(shader)),
        ([51; 4], true, true)
    );
    gl.use_program(None);
    assert_eq!(
        (fill(&mut gl), gl.is_program(program), gl.is_shader(shader)),
        ([255; 4], false, false)
    );
}

#[test]
fn a_deleted_program_ends_with_the_last_context_that_uses_it() {
    let mut gl = layer([1, 1], Api::Core);
    let program = gl.build_program(&[(Fragment, TINT)]).unwrap();
    // SAFETY: the GL context stays current, outlives `other`, and shares objects with itself.
    let mut other = unsafe {
        let mut other = Context::from_glow(gl.hand_over(Clone::clone)).unwrap();
        other.join(&gl.share_group());
        other
    };
    other.use_program(program);
    gl.delete_program(program);
    assert!(gl.is_program(program));
    drop(other);
    assert!(!gl.is_program(program));
}
