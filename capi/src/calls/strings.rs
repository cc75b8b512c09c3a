//! `glGetString`.

use crate::constants::*;
use crate::pointers::In;
use crate::refusal::{Checked, UNKNOWN_NAME};
use crate::session::Session;
use crate::strings::lasting;

impl Session {
    pub fn get_string(&self, name: u32) -> Checked<In<u8>> {
        let string = match name {
            GL_VENDOR => c"fixedgl",
            GL_VERSION => VERSION_TEXT,
            GL_SHADING_LANGUAGE_VERSION => c"1.20",
            GL_RENDERER => lasting(self.renderer()),
            GL_EXTENSIONS => lasting(&self.extensions()),
            _ => return Err(UNKNOWN_NAME),
        };
        Ok(In::to(string.to_bytes_with_nul()))
    }

    /// The extensions that work on this driver. Old programs search for a name with a space after
    /// it, and copy the string into a small buffer, for which Mesa has a variable.
    fn extensions(&self) -> String {
        let last_year = std::env::var_os("MESA_EXTENSION_MAX_YEAR");
        let last_year =
            last_year.and_then(|year| year.to_str()?.trim_ascii().parse().ok()).unwrap_or(u32::MAX);
        let offered = |&&(year, name): &&(u32, &str)| year <= last_year && self.can_offer(name);
        EXTENSIONS.iter().filter(offered).flat_map(|&(_, name)| [name, " "]).collect()
    }

    fn can_offer(&self, extension: &str) -> bool {
        match extension {
            "GL_EXT_texture_filter_anisotropic" => self.capabilities().max_anisotropy > 1.0,
            "GL_ARB_texture_float" => self.capabilities().images.floats,
            _ => true,
        }
    }
}
