//! Pictures, and how they are compared.

use fixedgl::Headless;
use fixedgl::image::{Rgba, RgbaImage, imageops};
use std::path::{Path, PathBuf};

/// How far a channel may be from the reference, out of 255.
pub const TOLERANCE: u8 = 2;

/// The contents of a colour buffer. Coordinates count from the bottom left, as in GL.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture(RgbaImage);

impl Picture {
    /// A picture from RGBA bytes, bottom row first.
    pub fn new([width, height]: [u32; 2], rgba: Vec<u8>) -> Self {
        Self(RgbaImage::from_raw(width, height, rgba).expect("the bytes fill the picture"))
    }

    /// All that `gl` has drawn, whatever its pixel store and transfer.
    pub fn of(gl: &mut Headless) -> Self {
        Self(imageops::flip_vertical(&gl.screenshot().expect("the framebuffer can be read")))
    }

    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.0[(x, y)].0
    }

    /// Every pixel with its x and y.
    pub fn pixels(&self) -> impl Iterator<Item = (u32, u32, [u8; 4])> {
        self.0.enumerate_pixels().map(|(x, y, pixel)| (x, y, pixel.0))
    }

    /// How many pixels are not transparent black, as a new framebuffer is.
    pub fn coverage(&self) -> usize {
        self.pixels().filter(|&(.., color)| color != [0; 4]).count()
    }

    pub fn is_blank(&self) -> bool {
        self.coverage() == 0
    }

    /// The places at which some channel is further than `tolerance` from `other`.
    pub fn differences(&self, other: &Self, tolerance: u8) -> Vec<(u32, u32)> {
        assert_eq!(self.0.dimensions(), other.0.dimensions());
        let differing = self.pixels().filter(|&(x, y, at)| gap(at, other.at(x, y)) > tolerance);
        differing.map(|(x, y, _)| (x, y)).collect()
    }

    /// Requires every channel to be within [`TOLERANCE`] of `expected`.
    #[track_caller]
    pub fn assert_near(&self, expected: &Self, what: &str) {
        self.assert_within(TOLERANCE, expected, what);
    }

    /// Requires the very same bytes.
    #[track_caller]
    pub fn assert_same(&self, expected: &Self, what: &str) {
        self.assert_within(0, expected, what);
    }

    /// Requires one pixel to be within [`TOLERANCE`] of `expected`.
    #[track_caller]
    pub fn assert_pixel(&self, x: u32, y: u32, expected: [u8; 4]) {
        let found = self.at(x, y);
        assert!(gap(found, expected) <= TOLERANCE, "({x}, {y}) is {found:?}, not {expected:?}");
    }

    #[track_caller]
    fn assert_within(&self, tolerance: u8, expected: &Self, what: &str) {
        let places = self.differences(expected, tolerance);
        let worst = places.iter().max_by_key(|&&(x, y)| gap(self.at(x, y), expected.at(x, y)));
        if let Some(&(x, y)) = worst {
            let test = std::thread::current().name().unwrap_or("picture").replace("::", "-");
            panic!(
                "{what}: {} pixels differ; ({x}, {y}) is {:?}, not {:?}; see {}",
                places.len(),
                self.at(x, y),
                expected.at(x, y),
                self.save_beside(expected, tolerance, &test).display(),
            );
        }
    }

    /// Writes this picture, `expected` and their differences side by side, enlarged.
    pub fn save_beside(&self, expected: &Self, tolerance: u8, name: &str) -> PathBuf {
        let (width, height) = self.0.dimensions();
        let sheet = RgbaImage::from_fn(3 * width, height, |x, y| {
            let [found, wanted] = [self, expected].map(|side| side.at(x % width, height - 1 - y));
            let mark = [255 * u8::from(gap(found, wanted) > tolerance); 4];
            let [red, green, blue, _] = [found, wanted, mark][(x / width) as usize];
            Rgba([red, green, blue, 255])
        });
        let zoom = (320 / width.max(height)).max(1);
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        imageops::resize(&sheet, 3 * width * zoom, height * zoom, imageops::Nearest)
            .save(&path)
            .expect("cargo's directory for tests can be written");
        path
    }
}

/// The largest difference in any channel.
fn gap(a: [u8; 4], b: [u8; 4]) -> u8 {
    std::iter::zip(a, b).map(|(a, b)| a.abs_diff(b)).max().unwrap_or(0)
}
