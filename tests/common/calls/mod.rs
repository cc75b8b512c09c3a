//! The layer's methods as a trait, each beside the C that it stands for.

/// Declares a trait of calls. `Context` answers each with its method of that name, or with what
/// follows `else`. `Reference` runs the block, with itself and the driver's functions at hand.
macro_rules! calls {
    (trait $calls:ident for |$reference:ident, $gl:ident| {$(
        fn $name:ident($($arg:ident: $type:ty),*) $(-> $result:ty)? $driver:block
        $(else |$context:ident| $layer:block)?
    )*}) => {
        #[allow(clippy::too_many_arguments, reason = "they are GL's")]
        pub trait $calls {
            $(fn $name(&mut self, $($arg: $type),*) $(-> $result)?;)*
        }

        impl $calls for fixedgl::Context {$(
            fn $name(&mut self, $($arg: $type),*) $(-> $result)? {
                calls!(@layer self, { Self::$name(self, $($arg),*) } $(, $context, $layer)?)
            }
        )*}

        #[allow(unused_unsafe, unused_variables, reason = "not every call needs both")]
        impl $calls for $crate::common::Reference {$(
            fn $name(&mut self, $($arg: $type),*) $(-> $result)? {
                let ($reference, $gl) = (&*self, self.raw());
                // SAFETY: the context is current. Each pointer is to as many values as its
                // parameter's name calls for, or to a slice whose length has been checked.
                unsafe { $driver }
            }
        )*}
    };
    (@layer $this:ident, $same:block) => { $same };
    (@layer $this:ident, $same:block, $context:ident, $layer:block) => {{
        let $context = $this;
        $layer
    }};
}

mod framebuffers;
mod geometry;
mod images;
mod programs;
mod rectangles;
mod reports;
mod state;

pub use geometry::Pointer;
pub use reports::REPORT_CAPACITY;

/// Something that OpenGL 2.1 can be played on: the layer's `Context`, or the driver.
pub trait Gl:
    framebuffers::FramebufferCalls
    + geometry::GeometryCalls
    + images::ImageCalls
    + programs::ProgramCalls
    + rectangles::RectangleCalls
    + reports::ReportCalls
    + state::StateCalls
{
    /// The driver, if that is what this is.
    fn reference(&self) -> Option<&super::Reference> {
        None
    }
}

impl Gl for fixedgl::Context {}

impl Gl for super::Reference {
    fn reference(&self) -> Option<&super::Reference> {
        Some(self)
    }
}

/// An enum as the integer that `glFogi` and its like take.
fn int(value: impl fixedgl::GlEnum) -> i32 {
    value.to_gl() as i32
}

/// A vector as the pointer that `glFogfv` and its like take.
fn floats<const N: usize>(vector: &impl AsRef<[f32; N]>) -> *const f32 {
    vector.as_ref().as_ptr()
}
