//! One declaration per group of GL constants: the Rust name, GL's name and GL's number.

/// An enum that stands for a group of GL constants.
///
/// The numbers matter only where the layer meets a driver or a C caller.
pub trait GlEnum: Copy + 'static {
    /// Every variant, in the order of declaration.
    const ALL: &'static [Self];

    /// GL's number for this value.
    fn to_gl(self) -> u32;

    /// The value that GL knows by `number`, if it belongs to this group.
    fn from_gl(number: u32) -> Option<Self>;
}

/// Declares a [`GlEnum`]. Each variant is documented by, and searchable under, its GL name.
macro_rules! gl_enum {
    ($(
        $(#[$meta:meta])*
        $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $gl_name:literal $number:literal,)+ }
    )+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {$(
            #[doc = concat!("`", $gl_name, "`")]
            #[doc(alias = $gl_name)]
            $(#[$variant_meta])*
            $variant,
        )+}

        impl $crate::vocabulary::GlEnum for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            #[inline]
            fn to_gl(self) -> u32 {
                match self {
                    $(Self::$variant => $number,)+
                }
            }

            #[inline]
            fn from_gl(number: u32) -> Option<Self> {
                match number {
                    $($number => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    )+};
}
