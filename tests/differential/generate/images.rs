//! Random textures, texture units and pixel rectangles.

use super::dice::{Dice, one_of};
use super::settings::{some, switch, transform};
use crate::common::Gl;
use crate::draw::UNITS;
use crate::script::{Call, Step};
use fixedgl::glam::{Mat4, Vec4};
use fixedgl::*;

/// Those of OpenGL 1.5, of which the last that is enabled wins.
pub const TARGETS: [TextureTarget; 4] = {
    use TextureTarget::*;
    [Texture1D, Texture2D, Texture3D, CubeMap]
};

/// Pixels in the caller's memory, and where they lie.
pub struct Image {
    pub store: PixelStore,
    pub format: PixelFormat,
    pub ty: PixelType,
    bytes: Vec<u8>,
}

impl Image {
    pub fn color(dice: &Dice, size: [u32; 3]) -> Self {
        use {PixelFormat::*, PixelType::*};
        let plain = [Rgba, Rgb, Bgra, Bgr, Luminance, LuminanceAlpha, Alpha, Red, Green, Blue];
        let three = [UnsignedByte332, UnsignedByte233Rev, UnsignedShort565, UnsignedShort565Rev];
        let four = &PixelType::ALL[UnsignedShort4444 as usize..=UnsignedInt2101010Rev as usize];
        let (format, ty) = dice.pick(&[
            (Rgba, UnsignedByte),
            (Rgba, UnsignedByte),
            (dice.pick(&plain), UnsignedByte),
            (dice.pick(&plain), dice.pick(&[UnsignedShort, UnsignedInt, Float, Short, Int])),
            dice.pick(&[
                (dice.mostly(Rgb, Rgba), dice.pick(&three)),
                (dice.pick(&[Rgba, Bgra]), dice.pick(four)),
            ]),
        ]);
        Self::new(dice, format, ty, size)
    }

    pub fn depth(dice: &Dice, size: [u32; 3]) -> Self {
        let ty = dice.pick(&[PixelType::Float, PixelType::UnsignedShort, PixelType::UnsignedInt]);
        Self::new(dice, PixelFormat::DepthComponent, ty, size)
    }

    /// With its floats in 0 to 1.
    pub fn clamped(mut self) -> Self {
        if self.ty == PixelType::Float {
            let (words, _) = self.bytes.as_chunks_mut();
            for word in words {
                *word = f32::from_ne_bytes(*word).clamp(0.0, 1.0).to_ne_bytes();
            }
        }
        self
    }

    pub fn new(dice: &Dice, format: PixelFormat, ty: PixelType, size: [u32; 3]) -> Self {
        let store = store(dice, size, ty != PixelType::Float);
        let words = 0..store.byte_len(format, ty, size).unwrap_or(0).div_ceil(4);
        let word =
            |_| if ty == PixelType::Float { dice.real(-0.1..1.1).to_bits() } else { dice.bits() };
        Self { store, format, ty, bytes: words.map(word).flat_map(u32::to_ne_bytes).collect() }
    }

    /// The same pixels, in bytes that need no swapping.
    pub fn unswapped(&self) -> Self {
        let mut bytes = self.bytes.clone();
        if self.store.swap_bytes {
            // A packed type has no size in a format of one component.
            let size = |format| PixelStore::TIGHT.byte_len(format, self.ty, [1, 1]);
            let element = size(PixelFormat::Red).or(size(self.format)).unwrap_or(1).max(1);
            bytes.chunks_mut(element).for_each(<[u8]>::reverse);
        }
        Self { store: PixelStore { swap_bytes: false, ..self.store }, bytes, ..*self }
    }

    /// A call that reads this image.
    pub fn call(self, text: String, run: impl Fn(&mut dyn Gl, Pixels) + 'static) -> Call {
        let Self { store, format, ty, bytes } = self;
        let layout =
            if store == PixelStore::default() { String::new() } else { format!(", {store:?}") };
        Call::new(format!("{text} from {format:?} {ty:?}{layout}"), move |player| {
            // Mesa skips twice under pixel transfer.
            if store.skip_pixels + store.skip_rows + store.skip_images > 0 {
                player.gl.set_pixel_transfer(PixelTransfer::default());
            }
            player.gl.set_unpack(store);
            run(player.gl, Pixels::new(format, ty, &bytes));
            player.gl.set_unpack(PixelStore::default());
        })
    }
}

pub fn store(dice: &Dice, [width, height, _]: [u32; 3], may_swap: bool) -> PixelStore {
    if !dice.one_in(4) {
        return PixelStore::default();
    }
    // Mesa swaps the wrong bytes of an image with gaps.
    if may_swap && dice.one_in(4) {
        return PixelStore { swap_bytes: true, ..PixelStore::TIGHT };
    }
    let [skip_pixels, skip_rows, skip_images] = [(); 3].map(|()| dice.count(0..=2));
    PixelStore {
        alignment: dice.pick(&[1, 2, 4, 8]),
        row_length: width + skip_pixels + dice.count(0..=3),
        image_height: height + skip_rows + dice.count(0..=1),
        skip_pixels,
        skip_rows,
        skip_images,
        swap_bytes: false,
        lsb_first: dice.flip(),
    }
}

/// Formats that leave the driver no choice of precision.
fn color_format(dice: &Dice) -> InternalFormat {
    use InternalFormat::*;
    dice.pick(&[Rgba8, Rgba8, Rgba8, Rgb8, Alpha8, Luminance8, Luminance8Alpha8, Intensity8])
}

pub fn switch_of(target: TextureTarget) -> Capability {
    Capability::from_gl(target.to_gl()).expect("a target is a switch too")
}

pub fn faces(target: TextureTarget) -> Vec<ImageTarget> {
    if target == TextureTarget::CubeMap {
        ImageTarget::CUBE_FACES.into()
    } else {
        vec![target.into()]
    }
}

pub fn dimensions(target: TextureTarget) -> usize {
    match target {
        TextureTarget::Texture1D => 1,
        TextureTarget::Texture3D => 3,
        _ => 2,
    }
}

fn tex_image(
    dice: &Dice,
    face: ImageTarget,
    level: i32,
    format: InternalFormat,
    size: [u32; 3],
) -> Call {
    let depth = format.base() == BaseFormat::Depth;
    let any = || if depth { Image::depth(dice, size) } else { Image::color(dice, size) };
    // Mesa makes mipmaps even for a face of a cube that it has refused.
    let will_do = |it: &Image| {
        face.texture_target() != TextureTarget::CubeMap
            || it.store.byte_len(it.format, it.ty, size).is_ok()
    };
    let image = std::iter::repeat_with(any).find(will_do).expect("the dice never run out");
    let upload = image.call(
        format!("tex_image({face:?}, {level}, {format:?}, {size:?})"),
        move |gl, pixels| match dimensions(face.texture_target()) {
            1 => gl.tex_image_1d(face, level, format, size[0], pixels),
            2 => gl.tex_image_2d(face, level, format, [size[0], size[1]], pixels),
            _ => gl.tex_image_3d(face, level, format, size, pixels),
        },
    );
    Call::new(upload.text.clone(), move |player| {
        (upload.run)(player);
        if player.nudge.texels != [0; 4] && !depth && level >= 0 && !face.is_proxy() {
            player.gl.offset_texels(face, level, player.nudge.texels);
        }
    })
}

fn random_size(dice: &Dice, target: TextureTarget) -> [u32; 3] {
    let sides = [(); 3].map(|()| dice.pick(&[1, 2, 4, 4, 8, 3, 5]));
    let side = |axis| sides[if target == TextureTarget::CubeMap { 0 } else { axis }];
    std::array::from_fn(|axis| if axis < dimensions(target) { side(axis) } else { 1 })
}

fn random_target(dice: &Dice) -> TextureTarget {
    if dice.flip() { TextureTarget::Texture2D } else { dice.pick(&TARGETS) }
}

/// Each target has names of its own, and now and then takes another's.
fn random_name(dice: &Dice, target: TextureTarget) -> u32 {
    let place = TARGETS.iter().take_while(|&&it| it != target).count() as u32;
    dice.mostly(dice.pick(&[0, 1 + place, 5 + place]), 2)
}

/// Sets a parameter, mostly in a way that the rules let through.
fn parameter(dice: &Dice, target: TextureTarget) -> Call {
    use TexParameter::*;
    let cube = target == TextureTarget::CubeMap;
    let wrap =
        if cube { dice.pick(&[Wrap::ClampToEdge, Wrap::MirroredRepeat]) } else { dice.any() };
    let parameter = one_of!(
        dice,
        MinFilter(dice.pick(&[
            fixedgl::MinFilter::Nearest,
            fixedgl::MinFilter::Linear,
            dice.any()
        ])),
        WrapS(wrap),
        WrapT(wrap),
        dice.pick(&[WrapR(wrap), MagFilter(dice.any())]),
        BorderColor(dice.color()),
        dice.pick(&[
            MinLod(dice.real(-1.0..1.5)),
            MaxLod(dice.real(1.5..3.0)),
            LodBias(dice.int(-8..=8) as f32 / 4.0),
            BaseLevel(dice.count(0..=1)),
            // Never below the base level, on which Mesa's attribute stack can crash.
            MaxLevel(dice.count(0..=2).max(1)),
            Priority(dice.real(-0.2..1.2)),
        ]),
    );
    let mut parameters = vec![parameter];
    if matches!(parameter, WrapS(Wrap::Clamp) | WrapT(Wrap::Clamp) | WrapR(Wrap::Clamp)) {
        // In both lists of filters, every second one is linear within a level.
        let min: fixedgl::MinFilter = dice.pick(&[fixedgl::MinFilter::Linear, dice.any()]);
        parameters.extend([MinFilter(min), MagFilter(fixedgl::MagFilter::ALL[min as usize % 2])]);
    }
    Call::all(parameters.into_iter().map(|it| call!(tex_parameter(target, it))).collect())
}

/// Makes a texture on some unit and switches it on.
pub fn texture(dice: &Dice) -> Vec<Step> {
    use TexParameter::*;
    let target = random_target(dice);
    let depth = target as usize <= 1 && dice.one_in(7);
    let format = if depth { InternalFormat::DepthComponent24 } else { color_format(dice) };
    let set = |parameter| call!(tex_parameter(target, parameter));
    let size = random_size(dice, target);
    let level = |level: u32| {
        let size = size.map(|side| (side >> level).max(1));
        // All faces together, since Mesa makes mipmaps for all when one changes.
        let faces = faces(target).into_iter();
        Call::all(faces.map(|face| tex_image(dice, face, level as i32, format, size)).collect())
    };
    let mut calls = vec![
        call!(active_texture(dice.pick(&[0, dice.pick(&UNITS)]))),
        call!(bind_texture(target, random_name(dice, target))),
        call!(enable(switch_of(target))),
        // The new filters may not suit an old `GL_CLAMP`.
        Call::all([WrapS, WrapT, WrapR].map(|wrap| set(wrap(Wrap::Repeat))).into()),
        set(MagFilter(dice.any())),
    ];
    match dice.below(6) {
        0 | 1 => {
            calls.push(set(MinFilter(dice.any())));
            calls.extend((0..=size.into_iter().max().unwrap_or(1).ilog2()).map(level));
        }
        2 if !depth && size.iter().all(|side| side.is_power_of_two()) => {
            calls.extend([set(MinFilter(dice.any())), set(GenerateMipmap(true))]);
            calls.extend([level(0), set(GenerateMipmap(false))]);
        }
        _ => {
            calls.push(set(MinFilter(dice.pick(&fixedgl::MinFilter::ALL[..2]))));
            calls.push(level(0));
        }
    }
    if depth {
        calls.extend(
            [
                DepthMode(dice.pick(&DepthTextureMode::ALL[..3])),
                CompareMode(dice.any()),
                CompareFunc(dice.any()),
            ]
            .map(set),
        );
    }
    let mut steps = some(dice, &calls, 4, || parameter(dice, target));
    // Last, so that the filters which come with it stay.
    steps.sort_by_key(|step| step.to_string().contains("(Clamp)"));
    steps
}

/// Changes textures that may be in use.
pub fn texture_updates(dice: &Dice) -> Vec<Step> {
    some(dice, &[], 3, || {
        let target = random_target(dice);
        let (face, level) = (dice.pick(&faces(target)), dice.mostly(dice.pick(&[0, 0, 0, 1]), -1));
        let within = |axis, most| if axis < dimensions(target) { dice.count(0..=most) } else { 0 };
        let to: [i32; 3] = std::array::from_fn(|axis| within(axis, 1) as i32);
        let size: [u32; 3] = std::array::from_fn(|axis| 1 + within(axis, 2));
        let (from, flat) = ([dice.int(0..=15), dice.int(0..=15)], [size[0], size[1]]);
        let text = format!("tex_sub_image({face:?}, {level}, {to:?}, {size:?})");
        let two_d = ImageTarget::Texture2D;
        one_of!(
            dice,
            Image::color(dice, size).call(text.clone(), move |gl, pixels| {
                match dimensions(target) {
                    1 => gl.tex_sub_image_1d(face, level, to[0], size[0], pixels),
                    2 => gl.tex_sub_image_2d(face, level, [to[0], to[1]], flat, pixels),
                    _ => gl.tex_sub_image_3d(face, level, to, size, pixels),
                }
            }),
            tex_image(dice, face, level, color_format(dice), random_size(dice, target)),
            call!(copy_tex_image_2d(
                two_d,
                level,
                color_format(dice),
                from,
                [dice.count(1..=8); 2]
            )),
            call!(copy_tex_sub_image_2d(two_d, level, [to[0], to[1]], from, flat)),
            call!(bind_texture(target, random_name(dice, target))),
            parameter(dice, target),
            call!(active_texture(dice.pick(&UNITS))),
            switch(
                dice,
                &[Capability::Texture2D, Capability::Texture1D, Capability::TextureCubeMap]
            ),
        )
    })
}

/// Calls that no list holds.
pub fn texture_objects(dice: &Dice) -> Vec<Step> {
    let (proxy, target) = (ImageTarget::Proxy2D, TextureTarget::Texture2D);
    let call = one_of!(
        dice,
        call!(delete_texture(dice.count(0..=8))),
        tex_image(dice, proxy, 0, color_format(dice), random_size(dice, target)),
    );
    vec![call.into()]
}

pub fn environment(dice: &Dice) -> Vec<Step> {
    use TexEnv::*;
    let source = || {
        let crossbar = CombineSource::ALL[dice.pick(&UNITS[..2])];
        if dice.one_in(10) {
            crossbar
        } else {
            dice.pick(&CombineSource::ALL[limits::TEXTURE_UNITS..])
        }
    };
    let scale = || dice.mostly(dice.pick(&[1.0, 2.0, 4.0]), 3.0);
    let mode = if dice.flip() { EnvMode::Combine } else { dice.any() };
    let mut steps =
        some(dice, &[call!(tex_env(Mode(mode))), call!(tex_env(Color(dice.color())))], 8, || {
            call!(tex_env(dice.pick(&[
                CombineRgb(dice.any()),
                CombineRgb(dice.any()),
                CombineAlpha(dice.any()),
                SourceRgb(dice.below(3), source()),
                SourceAlpha(dice.below(3), source()),
                OperandRgb(dice.below(3), dice.any()),
                OperandAlpha(dice.below(3), dice.any()),
                dice.pick(&[
                    RgbScale(scale()),
                    AlphaScale(scale()),
                    LodBias(dice.int(-8..=8) as f32 / 4.0)
                ]),
            ])))
        });
    // Together they would make a difference of 16 of a texel's last bit.
    let has = |step: &Step, text| step.to_string().contains(text);
    if steps.iter().any(|step| has(step, "Dot3")) {
        steps.retain(|step| !has(step, "Scale(4"));
    }
    steps
}

pub fn coordinates(dice: &Dice) -> Vec<Step> {
    let mut steps = Vec::new();
    let usual: TexGenMode = dice.any();
    for coord in TexCoordName::ALL.iter().copied().filter(|&it| dice.one_in(1 + it as usize)) {
        let mode = if dice.one_in(4) { dice.any() } else { usual };
        // q stays well above 0, where GL leaves the result open.
        let plane = match coord {
            TexCoordName::Q => dice.vector(0.1).extend(dice.real(1.0..2.0)),
            _ => dice.vector(1.0).extend(dice.around(1.0)),
        };
        let switch = Capability::ALL[Capability::TextureGenS as usize + coord as usize];
        steps.push(Step::Call(Call::all(vec![
            call!(tex_gen(coord, TexGen::ObjectPlane(plane))),
            call!(tex_gen(coord, TexGen::EyePlane(plane))),
            call!(tex_gen(coord, TexGen::Mode(mode))),
            call!(enable(switch)),
        ])));
    }
    if dice.flip() {
        steps.truncate(if dice.flip() { 0 } else { 4 });
        let projective = Mat4::from_cols(Vec4::X.with_w(0.05), Vec4::Y, Vec4::Z, Vec4::W * 1.5);
        steps.push(Step::Call(Call::all(vec![
            call!(matrix_mode(MatrixMode::Texture)),
            one_of!(dice, transform(dice), transform(dice), call!(load_matrix(projective))),
            call!(matrix_mode(MatrixMode::Modelview)),
        ])));
    }
    steps
}
