//! Seeded random calls of every entry point, under Valgrind.
//!
//! `c/fuzz.c` has the loop and the arguments. The calls are written here from Khronos's registry,
//! so a new function is covered at once. Each pointer gets as much memory as the registry asks.
//!
//! `FUZZ_SEEDS=100..200` chooses the seeds, `FUZZ_BARE=1` does without Valgrind, and `FUZZ_TRACE=1`
//! names each call.

use crate::harness::*;
use roxmltree::{Document, Node};
use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

struct Parameter<'a> {
    name: &'a str,
    ty: String,
    group: Option<&'a str>,
    len: &'a str,
}

fn children<'a>(node: Node<'a, 'a>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

fn parameter<'a>(node: Node<'a, 'a>) -> Parameter<'a> {
    let before_name = node.children().take_while(|child| !child.has_tag_name("name"));
    Parameter {
        name: children(node, "name").find_map(|name| name.text()).unwrap(),
        ty: before_name.filter_map(|child| child.text()).collect::<String>().trim().into(),
        group: node.attribute("group"),
        len: node.attribute("len").unwrap_or("COMPSIZE()"),
    }
}

/// The C expression for an argument that is a pointer.
fn pointer(function: &str, this: &Parameter, all: &[Parameter]) -> String {
    let has = |name| all.iter().any(|other| other.name == name);
    let or = |name, default| if has(name) { name } else { default };
    let (is_input, is) = (this.ty.starts_with("const"), |start| function.starts_with(start));
    let stars = this.ty.matches('*').count();
    let (name, packs) = (this.name, u8::from(!is_input));
    let count = match name {
        "pointer" if is_input => return "vertex_array()".into(),
        "indices" if stars == 1 => return "index_array(count, type)".into(),
        "indices" => return format!("index_arrays({}, count, type)", all.last().unwrap().name),
        "first" | "count" if is("glMultiDraw") => {
            return format!("tame_integers({})", all.last().unwrap().name);
        }
        "buffer" => return "lasting(size)".into(),
        "length" if is_input => return "NULL".into(),
        _ if this.ty.contains("GLchar") && is_input && stars == 2 => return "texts(count)".into(),
        _ if this.ty.contains("GLchar") && is_input => {
            return format!("text({})", or("length", "-1"));
        }
        _ if is("glGetTexImage") => return "texture_image(target, level, format, type)".into(),
        _ if is("glGetCompressedTexImage") => {
            return "texture_image(target, level, GL_RGBA, GL_FLOAT)".into();
        }
        _ if is("glCompressed") => return "pixel_bytes(0, imageSize)".into(),
        "bitmap" | "mask" | "pixels" | "data" if !has("size") && !has("pname") => {
            let (format, ty) = (or("format", "GL_COLOR_INDEX"), or("type", "GL_BITMAP"));
            let height = or("height", if has("width") { "1" } else { "32" });
            let (width, depth) = (or("width", "32"), or("depth", "0"));
            return format!("pixel_image({packs}, {format}, {ty}, {width}, {height}, {depth})");
        }
        "lists" => "n * (long long)type_size(type)".into(),
        "points" if has("order") => "1LL * stride * order".into(),
        "points" => "1LL * ustride * uorder + 1LL * vstride * vorder".into(),
        _ if !this.len.starts_with("COMPSIZE") => format!("1LL * {}", this.len),
        _ if has("pname") => if is_input { "values_of(pname)" } else { "16" }.into(),
        _ => "4096".into(),
    };
    let element =
        if stars == 1 && this.ty.contains("void") { "(char)0".into() } else { format!("*{name}") };
    let memory = format!("memory({count}, sizeof({element}), KIND({element}))");
    if is("glPixelMap") || is("glGetPixelMap") {
        format!("or_offset({packs}, {memory})")
    } else {
        memory
    }
}

/// The C expression for an argument that is a number. `pool` gives that of a constant.
fn number(function: &str, this: &Parameter, pool: impl FnOnce() -> String) -> String {
    // Large values here make the caller's arrays too short, or the work endless.
    let must_be_small = ["Pointer", "DrawArrays", "Element", "EvalMesh", "Interleaved", "GenLists"];
    match &*this.ty {
        "GLenum" => pool(),
        "GLint" if matches!(this.name, "internalformat" | "param") => {
            format!("one_in(3) ? integer_of_any_size() : (GLint){}", pool())
        }
        "GLbitfield" => "mask_of_bits()".into(),
        "GLsync" | "GLDEBUGPROC" | "GLDEBUGPROCARB" => "NULL".into(),
        "GLfloat" | "GLdouble" | "GLclampf" | "GLclampd" => "real()".into(),
        "GLuint" | "GLhandleARB" | "GLboolean" => "object_name()".into(),
        _ if matches!(this.name, "level" | "border") => {
            "one_in(4) ? integer_of_any_size() : 0".into()
        }
        _ if must_be_small.iter().any(|part| function.contains(part)) => "tame_integer()".into(),
        _ => "integer_of_any_size()".into(),
    }
}

/// The C source of a caller for each of the header's functions, and of their table.
fn calls(header: &str) -> String {
    let registry = Document::parse(std::str::from_utf8(khronos_api::GL_XML).unwrap()).unwrap();
    let all = |group, item| {
        children(registry.root_element(), group).flat_map(move |it| children(it, item))
    };
    let defined =
        header.lines().filter_map(|line| line.strip_prefix("#define ")?.split_once(" 0x"));
    let constants: BTreeSet<_> =
        defined.filter(|(_, digits)| digits.len() <= 4).map(|(name, _)| name).collect();
    let members = |group| {
        let names = children(group, "enum").filter_map(|member| member.attribute("name"));
        names.filter(|name| constants.contains(name)).flat_map(|name| [name, ","]).collect()
    };
    let groups: BTreeMap<_, String> =
        all("groups", "group").map(|group| (group.attribute("name"), members(group))).collect();

    let (mut source, mut table, mut shared) = (String::new(), String::new(), BTreeSet::new());
    for command in all("commands", "command") {
        let function = children(command, "proto").map(parameter).next().unwrap().name;
        if !header.contains(&format!(" {function}(")) {
            continue;
        }
        let parameters: Vec<_> = children(command, "param").map(parameter).collect();
        let (mut numbers, mut pointers, mut late) = (String::new(), String::new(), String::new());
        for this @ Parameter { name, ty, .. } in &parameters {
            if ty.contains('*') {
                let value = pointer(function, this, &parameters);
                *(if *name == "indices" { &mut late } else { &mut pointers }) +=
                    &format!("{ty} {name} = {value};\n");
                continue;
            }
            let mut pool = String::new();
            let value = number(function, this, || {
                shared.insert(*name);
                let first = groups.get(&this.group).map_or("", String::as_str);
                pool = format!("static struct pool {name}_pool = POOL({first});\n");
                format!("constant(&{name}_pool, &any_{name})")
            });
            numbers += &format!("{pool}{ty} {name} = {value};\n");
        }
        let arguments = parameters.iter().map(|it| it.name).collect::<Vec<_>>().join(", ");
        source += &format!(
            "static void call_{function}(void) {{\n{numbers}{pointers}{late}{function}({arguments});\n}}\n"
        );
        let is_alias = children(command, "alias").next().is_some();
        table += &format!("{{\"{function}\", call_{function}, {}, 0}},\n", u8::from(is_alias));
    }
    let shared: String =
        shared.iter().map(|name| format!("static struct pool any_{name};\n")).collect();
    let constants: String = constants.iter().flat_map(|&name| [name, ",\n"]).collect();
    format!(
        "{shared}{source}static struct function functions[] = {{{table}}};\n\
        static const GLenum constants[] = {{{constants}}};\n"
    )
}

#[test]
fn random_calls_touch_only_their_own_memory_and_never_leak_or_panic() {
    let header = fs::read_to_string(BUILT.join("libfixedgl/include/fixedgl_gl.h")).unwrap();
    fs::write(BUILT.join("fuzz_calls.h"), calls(&header)).unwrap();
    let program = compile("fuzz", "tests/c/fuzz.c", &format!("-I. {}", crate::library::FLAGS));

    let seeds = env::var("FUZZ_SEEDS").unwrap_or("0..3".into());
    let (first, end) = seeds.split_once("..").expect("FUZZ_SEEDS is such as 0..100");
    let mut command = on("libfixedgl/lib", "env");
    if env::var_os("FUZZ_BARE").is_none() {
        // softpipe compiles no machine code, which is slow under Valgrind and hides accesses from it.
        command.args(["GALLIUM_DRIVER=softpipe", "DRAW_USE_LLVM=0", "valgrind", "--quiet"]);
        command.args(["--error-exitcode=1", "--undef-value-errors=no"]);
        command.args(["--leak-check=full", "--show-leak-kinds=definite"]);
        command.arg("--errors-for-leak-kinds=definite");
        command.arg(format!("--suppressions={CRATE}/tests/c/valgrind.supp"));
    }
    let output = succeed(command.arg(program).args([first, end]));
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(!log.contains("panicked"), "{log}");
    print!("{}", String::from_utf8_lossy(&output.stdout));
}
