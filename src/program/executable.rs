//! What a successful link makes.

use super::attributes::{conventional, locate};
use super::handles::{ActiveVariable, UniformLocation, VariableType};
use super::values::{Place, UniformValues};
use crate::state::{Attribute, Attributes};
use crate::vocabulary::limits::{ARRAYS, CLIP_PLANES, IMAGE_UNITS, LIGHTS, TEXTURE_UNITS};
use crate::vocabulary::{Capabilities, TextureTarget, lock};
use fixedgl_glsl::{Image, Program, Resources, Shader, Shape, Uniform, UniformKind};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

/// The rows of a uniform block that are kept for the layer's own and for built-in uniforms.
const KEPT_ROWS: usize = 256;
/// The most rows of a shader's own. Two blocks of that size fit the room of one draw's state.
const OWN_ROWS: usize = 1344;
/// The varying floats that are kept for fades, the point's size, and clip planes on GLES.
const KEPT_VARYINGS: usize = 12;

/// A linked program. Contexts keep drawing with it after its program object is linked anew.
pub(crate) struct Executable {
    /// What tells it from every other.
    pub serial: u32,
    pub linked: Program,
    /// Each variable of the vertex shader that takes attributes, with the first that it takes.
    pub inputs: Vec<(String, Shape, Attribute)>,
    /// All the attributes that those take, but for the position.
    pub reads: Attributes,
    pub attributes: Arc<[ActiveVariable]>,
    pub uniforms: Arc<[ActiveVariable]>,
    attribute_locations: Vec<usize>,
    /// What each uniform location stands for, and the first location of each name.
    places: Vec<Place>,
    by_name: BTreeMap<String, usize>,
    values: Mutex<UniformValues>,
}

impl Capabilities {
    /// What shaders may use. These are GL's `GL_MAX_…` and GLSL's `gl_Max…`.
    pub fn shader_limits(&self) -> Resources {
        let uniform_rows = (self.features.object_window - KEPT_ROWS).min(OWN_ROWS);
        Resources {
            lights: LIGHTS,
            clip_planes: CLIP_PLANES,
            texture_coords: TEXTURE_UNITS,
            attributes: ARRAYS,
            // Less than the rows hold, since scalars do not fill theirs.
            uniform_components: 4 * (uniform_rows - uniform_rows / 6),
            uniform_rows,
            varying_floats: self.features.varying_floats.clamp(60, 128) / 4 * 4 - KEPT_VARYINGS,
            samplers: IMAGE_UNITS,
            draw_buffers: self.images.max_draw_buffers,
        }
    }
}

impl Executable {
    /// Links `shaders`, with the attributes that are `bound` at their locations, or gives a log.
    pub fn link(
        shaders: &[&Shader],
        bound: &BTreeMap<String, u32>,
        limits: &Resources,
    ) -> Result<Self, String> {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        let linked = fixedgl_glsl::link(shaders, limits).map_err(|error| error.message)?;
        let attribute_locations = locate(&linked, bound)?;
        let (mut inputs, mut attributes, mut reads) = (Vec::new(), Vec::new(), Attributes::NONE);
        let mut add = |name: &str, variable: String, shape: Shape, first: Attribute| {
            attributes.push(ActiveVariable {
                name: name.into(),
                ty: VariableType::Value(shape),
                len: 1,
            });
            first
                .and_following(shape.columns)
                .for_each(|it| reads.insert_if(it != Attribute::Position, it));
            inputs.push((variable, shape, first));
        };
        for (own, &location) in linked.attributes.iter().zip(&attribute_locations) {
            add(&own.name, own.variable.clone(), own.shape, Attribute::of_location(location));
        }
        for access in linked.vertex.iter().flat_map(|vertex| &vertex.built_ins) {
            if let Some(attribute) = conventional(access.variable) {
                add(&access.variable.name(), access.variable.to_string(), access.shape, attribute);
            }
        }
        if reads.len() >= ARRAYS {
            return Err(format!("the vertex shader reads more than {ARRAYS} attributes"));
        }
        let (mut places, mut by_name) = (Vec::new(), BTreeMap::new());
        for uniform in linked.uniforms.iter().filter(|it| !matches!(it.kind, UniformKind::State(_)))
        {
            by_name.insert(uniform.name.clone(), places.len());
            places.extend(Place::each_of(uniform));
        }
        Ok(Self {
            serial: NEXT.fetch_add(1, Relaxed),
            inputs,
            reads,
            attributes: attributes.into(),
            uniforms: linked.uniforms.iter().map(describe).collect(),
            attribute_locations,
            places,
            by_name,
            values: Mutex::new(UniformValues::new(&linked.rows)),
            linked,
        })
    }

    #[inline]
    pub fn values(&self) -> MutexGuard<'_, UniformValues> {
        lock(&self.values)
    }

    pub fn attribute_location(&self, name: &str) -> Option<u32> {
        let index = self.linked.attributes.iter().position(|it| it.name == name)?;
        Some(self.attribute_locations[index] as u32)
    }

    /// The location of a uniform such as `lamp.color`, or of an element such as `bones[3]`.
    pub fn uniform_location(&self, name: &str) -> Option<UniformLocation> {
        let location = self.by_name.get(name).copied().or_else(|| {
            let (array, digits) = name.strip_suffix(']')?.rsplit_once('[')?;
            let (first, index) = (*self.by_name.get(array)?, digits.parse::<usize>().ok()?);
            let fits = self.places[first].is_array && index < self.places[first].remaining;
            (fits && digits == index.to_string()).then(|| first + index)
        });
        location.map(|location| UniformLocation(location as u32))
    }

    #[inline]
    pub fn place(&self, location: UniformLocation) -> Option<Place> {
        self.places.get(location.0 as usize).copied()
    }

    /// The target that each sampler slot reads.
    pub fn targets(&self) -> impl Iterator<Item = TextureTarget> + Clone {
        self.linked.samplers.iter().map(|sampler| match sampler.image {
            Image::Line => TextureTarget::Texture1D,
            Image::Plane => TextureTarget::Texture2D,
            Image::Volume => TextureTarget::Texture3D,
            Image::Cube => TextureTarget::CubeMap,
            Image::Rectangle => TextureTarget::Rectangle,
        })
    }

    /// Whether samplers of two targets are `among` the slots whose bits are set, on one unit.
    pub fn has_clash(&self, units: &[u8], among: u32) -> bool {
        let mut claimed = [None; IMAGE_UNITS];
        let mut slots =
            self.targets().zip(units).enumerate().filter(|(slot, _)| among >> slot & 1 != 0);
        slots
            .any(|(_, (target, &unit))| *claimed[usize::from(unit)].get_or_insert(target) != target)
    }
}

fn describe(Uniform { name, len, kind }: &Uniform) -> ActiveVariable {
    let ty = match *kind {
        UniformKind::Value(shape, _) | UniformKind::State(shape) => VariableType::Value(shape),
        UniformKind::Sampler(sampler, _) => VariableType::Sampler(sampler),
    };
    let name = if len.is_some() { format!("{name}[0]") } else { name.clone() };
    ActiveVariable { name, ty, len: len.unwrap_or(1) }
}

impl Attribute {
    /// The generic attribute at `location`, which is below [`ARRAYS`].
    pub(crate) fn of_location(location: usize) -> Self {
        location.checked_sub(1).map_or(Self::Position, |at| Self::ALL[Self::Generic1 as usize + at])
    }

    /// The attributes that a variable of so many `columns` takes, from this one on.
    pub(crate) fn and_following(self, columns: usize) -> impl Iterator<Item = Self> {
        let second =
            if self == Self::Position { Self::Generic1 as usize } else { self as usize + 1 };
        [self].into_iter().chain(Self::ALL[second..][..columns - 1].iter().copied())
    }
}
