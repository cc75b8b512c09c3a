//! One macro call for each supported GL function.
//!
//! `glFooBar(a, b)` becomes `session.foo_bar(a, b)`: a method of `Session` if it has one, else the
//! core's own. The typed variants of a family share one generic method.

use crate::registry::{Api, Command, Declaration};
use heck::ToSnakeCase;

/// Families whose components, given one by one or by pointer, reach the method as an array.
const VECTORS: &str = "Color EdgeFlag EvalCoord FogCoord Index MultiTexCoord Normal RasterPos \
    SecondaryColor TexCoord Uniform Vertex VertexAttrib \
    VertexAttribNormalized WindowPos";

/// Those of them that have a `try_` method.
const PER_VERTEX: &str = "Color MultiTexCoord Normal TexCoord Vertex";

/// Families whose last argument, a number or a pointer, reaches the method as `Numbers`.
const SETTINGS: &str = "Fog Light LightModel Material PixelStore PixelTransfer PointParameter \
    TexEnv TexGen TexParameter";

/// Families whose arguments reach the method as they are.
const TYPED: &str = "GetBufferParameter GetLight GetMap GetMaterial GetPixelMap GetQuery \
    GetQueryObject GetTexEnv GetTexGen GetTexLevelParameter GetTexParameter GetVertexAttrib \
    GetUniform GetObjectParameter LoadMatrix LoadTransposeMatrix Map1 Map2 MapGrid1 MapGrid2 \
    MultMatrix MultTransposeMatrix PixelMap Rect Rotate Scale Translate";

/// The functions whose names hold one of these are given each of the `GROUPS` as an array.
const GROUPED: &str = "Bitmap BlitFramebuffer ColorMask Image Pixels RenderbufferStorage";

/// Parameters that belong together. A function may have only the first few.
const GROUPS: &str = "x,y xoffset,yoffset,zoffset width,height,depth xorig,yorig xmove,ymove \
    srcX0,srcY0,srcX1,srcY1 dstX0,dstY0,dstX1,dstY1 red,green,blue,alpha";

/// Display lists hold the commands that GLX sends as rendering requests, and those that begin
/// like these, for which the registry gives no protocol.
const ALSO_LISTED: &str = "ArrayElement DrawElements DrawRangeElements LoadTransposeMatrix \
    MultTransposeMatrix MultiDrawArrays MultiDrawElements Stencil Uniform UseProgram VertexAttrib1 \
    VertexAttrib2 VertexAttrib3 VertexAttrib4";

/// Rendering requests that run at once all the same.
const NEVER_LISTED: &str = "BindFramebuffer BindRenderbuffer BindVertexArray DeleteFramebuffers \
    DeleteRenderbuffers DeleteVertexArrays Framebuffer GenerateMipmap Renderbuffer";

const TYPE_SUFFIXES: [&str; 9] = ["", "b", "s", "i", "f", "d", "ub", "us", "ui"];

pub fn supported(api: &Api) -> String {
    api.commands.iter().map(|(name, command)| line(name, command, api)).collect()
}

/// Functions that exist so that programs load, and for the contexts that are left to the driver.
pub fn unsupported(api: &Api) -> String {
    let line = |(name, command): (&String, &Command)| {
        format!("unsupported!({name}{});\n", command.signature(rust_type))
    };
    api.commands.iter().map(line).collect()
}

fn line(name: &str, command: &Command, api: &Api) -> String {
    let signature = command.signature(rust_type);
    let original = original(name, command, api);
    // These are worth a copy of the code under each name, in place of a jump.
    let per_vertex = member(PER_VERTEX, &original.unwrap_or(name)["gl".len()..]);
    match (original, per_vertex.filter(|_| !name.ends_with("SGIS"))) {
        (_, Some((family, _))) => {
            let (call, attempt) = (call(original.unwrap_or(name), command), family.to_snake_case());
            format!("per_vertex_entry_point!({name}{signature}: {call}, try_{attempt});\n")
        }
        (Some(original), _) => {
            format!("alias!({name}{signature} = {});\n", forward(name, original, api))
        }
        (None, _) => format!("entry_point!({name}{signature}: {});\n", call(name, command)),
    }
}

/// The registry lacks this extension. The constants are those that GLQuake and Quake II use.
pub fn add_sgis_multitexture(api: &mut Api) {
    let mut added = vec![("glSelectTextureSGIS".into(), api.commands["glActiveTexture"].clone())];
    for (name, command) in &api.commands {
        if let Some(variant) =
            name.strip_prefix("glMultiTexCoord").and_then(|v| v.strip_suffix("ARB"))
        {
            let names =
                ["glMTexCoord", "glMultiTexCoord"].map(|stem| format!("{stem}{variant}SGIS"));
            added.extend(names.map(|name| (name, command.clone())));
        }
    }
    api.commands.extend(added);
    let names = ["SELECTED_TEXTURE", "SELECTED_TEXTURE_COORD_SET", "MAX_TEXTURES"];
    let names = names.into_iter().chain(["TEXTURE0", "TEXTURE1", "TEXTURE2", "TEXTURE3"]);
    for (name, value) in names.zip(0x835B..) {
        api.constants.insert(format!("GL_{name}_SGIS"), format!("{value:#X}"));
    }
}

/// The function of OpenGL itself that an extension's function stands for.
fn original<'a>(name: &'a str, command: &'a Command, api: &Api) -> Option<&'a str> {
    let candidates = [command.alias.as_deref(), name.strip_suffix("EXT")];
    candidates.into_iter().flatten().find(|original| api.commands.contains_key(*original))
}

fn forward(name: &str, original: &str, api: &Api) -> String {
    let (given, taken) = (&api.commands[name].parameters, &api.commands[original].parameters);
    // GL_EXT_vertex_array gives each array a length, which is only a hint.
    let kept = given.iter().filter(|p| given.len() == taken.len() || p.name != "count");
    let argument = |(given, taken): (&Declaration, &Declaration)| {
        let cast = if rust_type(&given.ty) == rust_type(&taken.ty) { "" } else { " as _" };
        given.identifier() + cast
    };
    let mut arguments: Vec<_> = kept.zip(taken).map(argument).collect();
    if name.ends_with("SGIS") {
        arguments[0] = format!("unit_from_sgis({})", arguments[0]);
    }
    format!("{original}({})", arguments.join(", "))
}

/// Whether lists hold the function, its constants for the log, and the call that does its work.
fn call(name: &str, command: &Command) -> String {
    let name = name
        .trim_start_matches("gl")
        .trim_end_matches("EXT")
        .trim_end_matches("SGIS")
        .trim_end_matches("ARB");
    let by_pointer = name.ends_with('v');
    let mut arguments: Vec<_> = command.parameters.iter().map(Declaration::identifier).collect();
    let convert = |arguments: &[String]| -> Vec<String> {
        arguments.iter().map(|argument| format!("{argument}.convert()?")).collect()
    };
    let stem;
    let normalized;
    let name = match name.strip_prefix("VertexAttrib4N") {
        Some(suffix) => {
            normalized = format!("VertexAttribNormalized4{suffix}");
            &normalized
        }
        None => name,
    };
    if let Some(method) = uniform_array(name).filter(|_| by_pointer) {
        return format!("Listed [], {method}({})", convert(&arguments).join(", "));
    } else if let Some((family, count)) = member(VECTORS, name) {
        let rest = arguments.split_off(arguments.len() - if by_pointer { 1 } else { count });
        let vector = match by_pointer {
            true => format!("{}.array::<{count}>()?", rest[0]),
            false => format!("[{}]", rest.join(", ")),
        };
        (stem, arguments) = (family, [convert(&arguments), vec![vector]].concat());
    } else if let Some((family, _)) = member(SETTINGS, name) {
        let last = arguments.pop().expect("a setting has a value");
        let numbers = format!("Numbers::{}({last})", if by_pointer { "Many" } else { "One" });
        (stem, arguments) = (family, [convert(&arguments), vec![numbers]].concat());
    } else if let Some((family, _)) = member(TYPED, name) {
        stem = if family == "Rect" && by_pointer { "RectByCorners" } else { family };
        // These arguments choose the method's type parameter.
        let typed = |p: &Declaration| p.ty.contains(['*']) || is_number_of(name, &p.ty);
        let pick =
            |(p, converted): (&Declaration, _)| if typed(p) { p.identifier() } else { converted };
        arguments = command.parameters.iter().zip(convert(&arguments)).map(pick).collect();
    } else if ["GetIntegerv", "GetFloatv", "GetDoublev", "GetInteger64v"].contains(&name) {
        stem = "Get";
    } else if name == "GetAttachedObjects" {
        (stem, arguments) = ("GetAttachedShaders", convert(&arguments));
    } else if name.starts_with("Compressed") && !name.ends_with("2D") {
        (stem, arguments) = ("CompressedOther", Vec::new());
    } else if GROUPED.split(' ').any(|word| name.contains(word)) {
        let is_generic = name.starts_with("TexImage") || name.starts_with("CopyTexImage");
        stem = if is_generic { &name[..name.len() - "2D".len()] } else { name };
        arguments = grouped(&command.parameters);
    } else {
        (stem, arguments) = (name, convert(&arguments));
    }
    // heck would make `tex_image2_d` of `TexImage2D`.
    let method = ["1", "2", "3"].iter().fold(stem.to_snake_case(), |method, digit| {
        method.replace(&format!("{digit}_d"), &format!("_{digit}d"))
    });
    let among = |table: &str| table.split(' ').any(|start| name.starts_with(start));
    let listed = (command.is_rendering || among(ALSO_LISTED)) && !among(NEVER_LISTED);
    let constants = command.parameters.iter().filter(|p| p.ty == "GLenum");
    let constants: Vec<_> = constants.map(Declaration::identifier).collect();
    format!(
        "{} [{}], {method}({})",
        if listed { "Listed" } else { "Unlisted" },
        constants.join(", "),
        arguments.join(", ")
    )
}

fn grouped(parameters: &[Declaration]) -> Vec<String> {
    let group =
        |p: &Declaration| GROUPS.split(' ').find(|group| group.split(',').any(|it| it == p.name));
    let argument = |run: &[Declaration]| {
        let parts: Vec<_> = run.iter().map(|p| p.identifier() + ".convert()?").collect();
        if group(&run[0]).is_some() { format!("[{}]", parts.join(", ")) } else { parts.concat() }
    };
    parameters.chunk_by(|a, b| group(a).is_some() && group(a) == group(b)).map(argument).collect()
}

/// The method for a function such as `Uniform3fv` or `UniformMatrix2x4fv`.
fn uniform_array(name: &str) -> Option<String> {
    let variant = name.strip_prefix("Uniform")?;
    let sizes: Vec<_> = variant.matches(char::is_numeric).collect();
    let (first, last) = (sizes.first()?, sizes.last()?);
    Some(match variant.starts_with("Matrix") {
        true => format!("uniform_matrices::<{first}, {last}>"),
        false => format!("uniform_vectors::<_, {first}>"),
    })
}

/// The family in `table` that `name` is a variant of, and the number of components that it names.
fn member(table: &'static str, name: &str) -> Option<(&'static str, usize)> {
    table.split(' ').find_map(|family| {
        let variant = name.strip_prefix(family)?;
        let count = variant.chars().next().and_then(|digit| digit.to_digit(10));
        let suffix = variant[usize::from(count.is_some())..].trim_end_matches('v');
        let is_variant = TYPE_SUFFIXES.contains(&suffix);
        is_variant.then_some((family, count.unwrap_or(1) as usize))
    })
}

/// Whether `ty` is the type that the suffix of `name` stands for.
fn is_number_of(name: &str, ty: &str) -> bool {
    let types = [('s', "GLshort"), ('i', "GLint"), ('f', "GLfloat"), ('d', "GLdouble")];
    types.iter().any(|&(suffix, named)| name.ends_with(suffix) && ty == named)
}

pub fn rust_type(c: &str) -> String {
    if let Some(pointee) = c.strip_suffix('*').map(str::trim) {
        // In `const T **` the word belongs to the inner pointer, and GL writes through neither.
        let leading =
            pointee.strip_prefix("const ").map(|it| if it.ends_with('*') { pointee } else { it });
        let constant = pointee.strip_suffix("const").or(leading);
        let direction = if constant.is_some() { "In" } else { "Out" };
        let pointee = constant.unwrap_or(pointee).trim();
        let is_opaque = pointee == "void" || pointee.starts_with("struct");
        let pointee = if is_opaque { "u8".into() } else { rust_type(pointee) };
        return format!("{direction}<{pointee}>");
    }
    match c.trim_end_matches("ARB") {
        "void" => "()",
        "GLbyte" => "i8",
        "GLubyte" | "GLboolean" | "GLchar" => "u8",
        "GLshort" => "i16",
        "GLushort" | "GLhalfNV" => "u16",
        "GLint" | "GLsizei" | "GLfixed" | "GLclampx" => "i32",
        "GLuint" | "GLenum" | "GLbitfield" | "GLhandle" => "u32",
        "GLint64" | "GLint64EXT" => "i64",
        "GLuint64" | "GLuint64EXT" => "u64",
        "GLfloat" | "GLclampf" => "f32",
        "GLdouble" | "GLclampd" => "f64",
        "GLintptr" | "GLsizeiptr" | "GLvdpauSurfaceNV" => "isize",
        "GLDEBUGPROC" => "Option<DebugCallback>",
        "GLsync" | "GLDEBUGPROCAMD" | "GLVULKANPROCNV" => "usize",
        "GLeglImageOES" | "GLeglClientBufferEXT" => "usize",
        unknown => panic!("no Rust type for {unknown}"),
    }
    .into()
}
