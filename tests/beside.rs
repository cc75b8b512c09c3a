//! The layer inside someone else's GL program: their state, their framebuffer and their textures.

mod common;

use common::{Picture, apis};
use fixedgl::glow::{self, HasContext};
use fixedgl::*;

const SIDE: u32 = 32;
const TEXTURE: TextureTarget = TextureTarget::Texture2D;
const TEXELS: [u8; 16] = [255, 0, 0, 255, 0, 255, 0, 200, 0, 0, 255, 150, 255, 255, 0, 100];

/// Runs `test` with the caller's own context of each kind.
fn in_each_program(test: impl Fn(&Offscreen)) {
    for api in apis() {
        println!("on {api:?}");
        let program = Offscreen::new(SIDE, SIDE, api.into()).unwrap();
        test(&program);
        // SAFETY: the context is current.
        assert_eq!(unsafe { program.glow().get_error() }, glow::NO_ERROR);
    }
}

fn attach(program: &Offscreen) -> Context {
    // SAFETY: each test has one context, which stays current and outlives its layers.
    unsafe { Context::from_loader(|name| program.get_proc_address(name)) }.unwrap()
}

fn textured_quad(gl: &mut Context) {
    gl.begin(Primitive::Quads);
    for [s, t] in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
        gl.tex_coord2f(s, t);
        gl.vertex2f(2.0 * s - 1.0, 2.0 * t - 1.0);
    }
    gl.end();
}

/// Draws by every route that keeps GL objects, calling `between` at each chance.
fn busy_scene(gl: &mut Context, mut between: impl FnMut(&mut Context)) {
    let corner = |x, y| MeshVertex {
        position: [x, y, 0.5],
        normal: [0.0, 0.0, 1.0],
        tex_coord: [x, y],
        color: [200, 255, 90, 255],
    };
    let corners = [corner(-0.9, -0.9), corner(0.5, -0.7), corner(-0.4, 0.8)];
    let mesh = Mesh::new(Primitive::Triangles, &corners, &[0, 1, 2].repeat(400)).unwrap();
    let steps: [&dyn Fn(&mut Context); _] = [
        &|gl| gl.clear_color(0.1, 0.2, 0.3, 1.0),
        &|gl| gl.clear(ClearMask::COLOR | ClearMask::DEPTH | ClearMask::STENCIL),
        &|gl| gl.bind_texture(TEXTURE, 1),
        &|gl| gl.tex_image_2d(TEXTURE, 0, InternalFormat::Rgba, [2, 2], Pixels::rgba(&TEXELS)),
        &|gl| gl.generate_mipmap(TEXTURE),
        &|gl| gl.enable(Capability::Texture2D),
        &textured_quad,
        &|gl| gl.set_fog(Fog::exp(0.8, [1.0; 4])),
        &|gl| {
            [Capability::Fog, Capability::Blend, Capability::DepthTest]
                .into_iter()
                .for_each(|it| gl.enable(it))
        },
        &|gl| gl.blend_func(BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha),
        &|gl| gl.set_alpha_scale(0.6),
        &|gl| gl.draw_mesh(&mesh),
        &|gl| gl.set_fade_method(FadeMethod::Vertex),
        &|gl| gl.translatef(0.3, 0.1, -0.2),
        &|gl| gl.draw_mesh(&mesh),
        &|gl| gl.copy_tex_image_2d(TEXTURE, 0, InternalFormat::Luminance, [4, 4], [16, 16]),
        &|gl| gl.generate_mipmap(TEXTURE),
        &|gl| {
            let query = gl.gen_query();
            gl.begin_query(QueryTarget::AnySamplesPassed, query);
            textured_quad(gl);
            gl.end_query();
        },
        &|gl| {
            [Capability::Texture2D, Capability::DepthTest].into_iter().for_each(|it| gl.disable(it))
        },
        &|gl| gl.point_size(5.0),
        &|gl| gl.polygon_mode(Face::Front, PolygonMode::Point),
        &|gl| gl.rectf(-0.9, -0.5, 0.4, 0.5),
        &|gl| gl.polygon_mode(Face::Front, PolygonMode::Line),
        &|gl| gl.rectf(-0.7, -0.7, 0.2, 0.7),
        &|gl| {
            let (mut depths, ty) = ([0; 64], PixelType::UnsignedByte);
            let room = PixelsMut::new(PixelFormat::DepthComponent, ty, &mut depths);
            gl.read_pixels([8, 8], [8, 8], room).unwrap();
            gl.draw_pixels([8, 8], Pixels::new(PixelFormat::Luminance, ty, &depths));
        },
        &|gl| gl.copy_pixels([16, 16], [4, 4], CopyType::Color),
    ];
    for step in steps {
        step(gl);
        between(gl);
    }
    gl.end_frame();
    assert_eq!(gl.get_error(), None);
}

/// Leaves each piece of the context's state at a random, valid value.
fn scramble(gl: &glow::Context, random: &mut fastrand::Rng) {
    use glow::*;
    let mut switches = vec![
        BLEND,
        CULL_FACE,
        DEPTH_TEST,
        DITHER,
        POLYGON_OFFSET_FILL,
        RASTERIZER_DISCARD,
        SAMPLE_ALPHA_TO_COVERAGE,
        SAMPLE_COVERAGE,
        SCISSOR_TEST,
        STENCIL_TEST,
    ];
    let mut packing = vec![
        PACK_ROW_LENGTH,
        PACK_SKIP_PIXELS,
        PACK_SKIP_ROWS,
        UNPACK_IMAGE_HEIGHT,
        UNPACK_ROW_LENGTH,
        UNPACK_SKIP_IMAGES,
        UNPACK_SKIP_PIXELS,
        UNPACK_SKIP_ROWS,
    ];
    // SAFETY: the context is current, and these calls only set state and make empty objects.
    unsafe {
        if !gl.version().is_embedded {
            switches.extend([COLOR_LOGIC_OP, DEPTH_CLAMP, LINE_SMOOTH, POLYGON_SMOOTH]);
            switches.extend([PRIMITIVE_RESTART, PROGRAM_POINT_SIZE]);
            switches.extend(CLIP_DISTANCE0..=CLIP_DISTANCE7);
            packing.extend([PACK_SWAP_BYTES, UNPACK_SWAP_BYTES]);
            gl.polygon_mode(FRONT_AND_BACK, random.u32(POINT..=FILL));
        }
        for switch in switches {
            if random.bool() { gl.enable(switch) } else { gl.disable(switch) }
        }
        packing.into_iter().for_each(|name| gl.pixel_store_i32(name, random.i32(0..4)));
        gl.pixel_store_i32(PACK_ALIGNMENT, 1 << random.u32(0..4));
        gl.pixel_store_i32(UNPACK_ALIGNMENT, 1 << random.u32(0..4));

        let [x, y, width, height] = [(); 4].map(|()| random.i32(0..9));
        let [a, b, c, d] = [(); 4].map(|()| random.f32());
        gl.viewport(x, y, width, height);
        gl.scissor(y, x, height, width);
        gl.depth_range(a.into(), b.into());
        gl.polygon_offset(1e3 * c, 1e6 * d);
        gl.clear_color(a, b, c, d);
        gl.clear_depth(a.into());
        gl.clear_stencil(x);
        gl.color_mask(random.bool(), random.bool(), random.bool(), random.bool());
        gl.depth_mask(random.bool());
        gl.depth_func(random.u32(NEVER..=ALWAYS));
        gl.stencil_func_separate(BACK, random.u32(NEVER..=ALWAYS), x, !0);
        gl.stencil_mask(random.u32(..));
        gl.front_face(random.u32(CW..=CCW));
        gl.cull_face(FRONT_AND_BACK);
        gl.blend_func(random.u32(SRC_COLOR..=DST_COLOR), ONE);
        gl.blend_equation_separate(FUNC_SUBTRACT, MIN);

        gl.use_program(None);
        gl.bind_vertex_array(gl.create_vertex_array().ok());
        (0..16).for_each(|attribute| gl.vertex_attrib_4_f32(attribute, a, b, c, d));
        for target in [ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER, PIXEL_PACK_BUFFER, PIXEL_UNPACK_BUFFER] {
            gl.bind_buffer(target, gl.create_buffer().ok());
        }
        for index in 0..12 {
            gl.bind_buffer_base(UNIFORM_BUFFER, index, gl.create_buffer().ok());
            gl.active_texture(TEXTURE0 + index);
            gl.bind_texture(TEXTURE_2D, gl.create_texture().ok());
            gl.bind_sampler(index, gl.create_sampler().ok());
        }
    }
}

#[test]
fn state_scrambled_before_and_between_our_calls_gives_the_same_picture() {
    in_each_program(|program| {
        let picture = || Picture::new([SIDE; 2], program.read_rgba().unwrap());
        busy_scene(&mut attach(program), |_| ());
        let undisturbed = picture();
        assert!(!undisturbed.is_blank());

        for seed in 0..4 {
            attach(program).clear(ClearMask::COLOR);
            assert!(picture().is_blank());
            let mut random = fastrand::Rng::with_seed(seed);
            scramble(program.glow(), &mut random);
            let mut gl = attach(program);
            gl.viewport(0, 0, SIDE as i32, SIDE as i32);
            busy_scene(&mut gl, |gl| gl.hand_over(|glow| scramble(glow, &mut random)));
            picture().assert_same(&undisturbed, &format!("seed {seed}"));
        }
    });
}

#[test]
fn other_code_finds_our_picture_and_a_plain_state() {
    in_each_program(|program| {
        let mut gl = attach(program);
        busy_scene(&mut gl, |gl| {
            // SAFETY: the context is current.
            gl.hand_over(|glow| unsafe {
                let tests = [glow::BLEND, glow::DEPTH_TEST, glow::SCISSOR_TEST, glow::STENCIL_TEST];
                assert!(!tests.into_iter().any(|test| glow.is_enabled(test)));
                assert_eq!(glow.get_parameter_bool_array(glow::COLOR_WRITEMASK), [true; 4]);
                assert_eq!(glow.get_parameter_program(glow::CURRENT_PROGRAM), None);
                assert_eq!(glow.get_parameter_vertex_array(glow::VERTEX_ARRAY_BINDING), None);
                assert_eq!(glow.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32, glow::TEXTURE0);
                for binding in [glow::DRAW_FRAMEBUFFER_BINDING, glow::READ_FRAMEBUFFER_BINDING] {
                    assert_eq!(
                        glow.get_parameter_framebuffer(binding),
                        Some(program.framebuffer())
                    );
                }
            });
        });
        drop(gl);

        let mut gl = attach(program);
        gl.color3f(1.0, 0.0, 1.0);
        gl.rectf(-1.0, -1.0, 1.0, 1.0);
        assert_eq!(gl.hand_over(|_| program.read_rgba().unwrap())[..4], [255, 0, 255, 255]);
    });
}

/// The caller's 2 by 2 texture, which takes the nearest texel, and a framebuffer that draws into it.
fn render_target(gl: &glow::Context) -> (glow::Texture, glow::Framebuffer) {
    use glow::*;
    // SAFETY: the context is current, and the texels fill the image.
    unsafe {
        let (texture, framebuffer) =
            (gl.create_texture().unwrap(), gl.create_framebuffer().unwrap());
        let texels = PixelUnpackData::Slice(Some(&TEXELS));
        gl.bind_texture(TEXTURE_2D, Some(texture));
        gl.tex_image_2d(TEXTURE_2D, 0, RGBA8 as i32, 2, 2, 0, RGBA, UNSIGNED_BYTE, texels);
        gl.tex_parameter_i32(TEXTURE_2D, TEXTURE_MIN_FILTER, NEAREST as i32);
        gl.tex_parameter_i32(TEXTURE_2D, TEXTURE_MAG_FILTER, NEAREST as i32);
        gl.bind_framebuffer(FRAMEBUFFER, Some(framebuffer));
        gl.framebuffer_texture_2d(FRAMEBUFFER, COLOR_ATTACHMENT0, TEXTURE_2D, Some(texture), 0);
        (texture, framebuffer)
    }
}

#[test]
fn we_draw_into_the_callers_framebuffer_and_then_with_its_texture() {
    in_each_program(|program| {
        let mut gl = attach(program);
        let (texture, _) = gl.hand_over(|glow| render_target(glow));
        gl.viewport(0, 0, 2, 2);
        gl.rectf(0.0, 0.0, 1.0, 1.0);
        assert_eq!(gl.read_rgba([0, 1], [2, 1]).unwrap(), [0, 0, 255, 150, 255, 255, 255, 255]);
        assert!(program.read_rgba().unwrap().iter().all(|&byte| byte == 0));

        // SAFETY: the context is current, and the framebuffer is its own.
        gl.hand_over(|glow| unsafe {
            glow.bind_framebuffer(glow::FRAMEBUFFER, Some(program.framebuffer()))
        });
        gl.viewport(0, 0, SIDE as i32, SIDE as i32);
        gl.import_texture(7, texture, [2, 2]);
        gl.enable(Capability::Texture2D);
        textured_quad(&mut gl);
        gl.flush();
        // Right beside the centre, which only the caller's filter leaves unmixed.
        let picture = Picture::new([SIDE; 2], program.read_rgba().unwrap());
        assert_eq!([picture.at(15, 15), picture.at(16, 16)], [[255, 0, 0, 255], [255; 4]]);

        gl.delete_texture(7);
        gl.import_texture(8, texture, [2, 2]);
        assert_eq!(gl.get_error(), None);
        drop(gl);
        // SAFETY: the context is current.
        assert!(unsafe { program.glow().is_texture(texture) }, "the caller's texture was deleted");
    });
}

/// How many objects of each kind the context has.
fn census(program: &Offscreen) -> [(&'static str, usize); 9] {
    let kinds = [
        "Buffer",
        "Framebuffer",
        "Program",
        "Query",
        "Renderbuffer",
        "Sampler",
        "Shader",
        "Texture",
        "VertexArray",
    ];
    kinds.map(|kind| {
        let name = std::ffi::CString::new(format!("glIs{kind}")).unwrap();
        let address = program.get_proc_address(&name);
        assert!(!address.is_null());
        // SAFETY: every `glIs` function has this type, and the context is current.
        let is: extern "system" fn(u32) -> u8 = unsafe { std::mem::transmute(address) };
        (kind, (1..1000).filter(|&name| is(name) != 0).count())
    })
}

#[test]
fn dropping_the_layer_frees_every_object_that_it_made() {
    in_each_program(|program| {
        let before = census(program);
        let mut gl = attach(program);
        for _ in 0..4 {
            busy_scene(&mut gl, |_| ());
        }
        // Textures that only the attribute stack or an undrawn batch still holds.
        gl.enable(Capability::Texture2D);
        gl.push_attrib(AttribMask::all());
        gl.bind_texture(TEXTURE, 0);
        gl.tex_image_2d(TEXTURE, 0, InternalFormat::Rgba, [1, 1], Pixels::rgba(&TEXELS));
        gl.delete_texture(1);
        textured_quad(&mut gl);

        let during = census(program);
        let made = before.iter().zip(during).filter(|(before, during)| during.1 > before.1);
        let made: Vec<_> = made.map(|(before, _)| before.0).collect();
        for kind in ["Buffer", "Program", "Query", "Texture", "VertexArray"] {
            assert!(made.contains(&kind), "the scene made no {kind}");
        }
        drop(gl);
        assert_eq!(census(program), before);
    });
}
