//! Drawing into a framebuffer object, and then using what was drawn.

use super::dice::Dice;
use crate::play::{SIDE, SIZE};
use crate::script::{Call, Step};
use fixedgl::FramebufferTarget::{Both, Read};
use fixedgl::*;

/// The name of the framebuffer and of each of its images. Other calls use lower ones.
const NAME: u32 = 20;

/// Makes `draws` in a target as large as the window. Then unit 1 has its texture, and some of it
/// may have been copied to the window.
pub fn within_target(dice: &Dice, draws: Vec<Step>) -> Vec<Step> {
    use InternalFormat::*;
    let (format, two_d) = (dice.pick(&[Rgba8, Rgba8, Rgb8]), TextureTarget::Texture2D);
    let bytes: Vec<u8> =
        (0..4 * SIDE * SIDE).map(|at| (at / 4 % 200 + 18 * (at % 4)) as u8).collect();
    let image = Call::new(format!("tex_image({format:?})"), move |player| {
        let pixels = Pixels::new(PixelFormat::Rgba, PixelType::UnsignedByte, &bytes);
        player.gl.tex_image_2d(two_d.into(), 0, format, SIZE, pixels);
    });
    // New storage holds anything, so no mask or box may keep a clear from it.
    let groups = AttribMask::DEPTH_BUFFER | AttribMask::STENCIL_BUFFER | AttribMask::SCISSOR;
    let start = vec![
        call!(active_texture(1)),
        call!(bind_texture(two_d, NAME)),
        call!(tex_parameter(two_d, TexParameter::BaseLevel(0))),
        image,
        call!(bind_texture(two_d, 0)),
        call!(bind_framebuffer(Both, NAME)),
        call!(attach_texture(Attachment::Color0, NAME)),
        call!(attach_renderbuffer(Attachment::DepthStencil, NAME + 1, Depth24Stencil8, SIZE)),
        call!(push_attrib(groups)),
        call!(depth_mask(true)),
        call!(stencil_mask(!0)),
        call!(disable(Capability::ScissorTest)),
        call!(clear(ClearMask::DEPTH | ClearMask::STENCIL)),
        call!(pop_attrib()),
    ];
    let mut finish = vec![call!(bind_framebuffer(Both, 0))];
    if dice.flip() {
        let [width, height] = [(); 2].map(|()| dice.int(4..=8));
        // Whole zooms leave no pixel's centre between two of the source's.
        let rectangle = |[across, up]: [i32; 2]| {
            let [x, y] = [(); 2].map(|()| dice.int(8..=16));
            [x, y, x + across * width, y + up * height]
        };
        let (from, to) = (rectangle([1, 1]), rectangle([(); 2].map(|()| dice.pick(&[1, -1, 3]))));
        let all = ClearMask::COLOR | ClearMask::DEPTH | ClearMask::STENCIL;
        let mask = dice.pick(&[ClearMask::COLOR, ClearMask::DEPTH, all]);
        finish.extend([
            call!(bind_framebuffer(Read, NAME)),
            call!(blit_framebuffer(
                from,
                to,
                mask,
                dice.mostly(MagFilter::Nearest, MagFilter::Linear)
            )),
            call!(bind_framebuffer(Read, 0)),
        ]);
    }
    finish.extend([
        call!(active_texture(1)),
        call!(bind_texture(two_d, NAME)),
        call!(tex_parameter(two_d, TexParameter::MinFilter(dice.pick(&MinFilter::ALL[..2])))),
        call!(enable(Capability::Texture2D)),
    ]);
    [vec![Call::all(start).into()], draws, vec![Call::all(finish).into()]].concat()
}
