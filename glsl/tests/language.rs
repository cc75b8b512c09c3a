//! What compiles, what links, and what a host is told.

use fixedgl_glsl::*;

/// Links shaders that are parted by `---`. One that names `gl_Position` or says so is for vertices.
fn build(sources: &str) -> Result<Program, Error> {
    let resources = Resources::default();
    let compile = |source: &str| {
        let is_vertex = source.contains("gl_Position") || source.contains("/*vertex*/");
        Shader::compile(if is_vertex { Stage::Vertex } else { Stage::Fragment }, source, &resources)
    };
    let shaders = sources.split("---").map(compile).collect::<Result<Vec<_>, _>>()?;
    link(&shaders.iter().collect::<Vec<_>>(), &resources)
}

#[test]
fn valid_programs_link() {
    for source in [
        "struct S { float a; }; void main() { float S = 1.0; gl_FragColor = vec4(S); }",
        "struct S { float a; }; float f(S); float f(S s) { return s.a; } void main() { f(S(1.0)); }",
        "float sin; void main() { float flat = 1.0f, a__b = sin(flat), texture = a__b; }",
        "#version 120\nvarying vec2 a, b; invariant a, b; void main() { gl_Position = vec4(1); }",
        "#version 120\nvoid f(out int a) { a = 1; } void main() { float a; f(a); }",
        "#version 120\nfloat a[]; void main() { a[3] = float[](1, 2).length(); } ---\n#version 120\nfloat a[4];",
        "uniform sampler2D s[2]; vec4 f(sampler2D s) { return texture2D(s, vec2(0)); }
         void main() { for (int i = 0; bool more = i < min(2, 3); i++) f(s[i]); }",
        "/*vertex*/ vec4 f() { return ftransform(); } --- vec4 f(); void main() { gl_Position = f(); }",
    ] {
        assert_eq!(build(source).err(), None, "{source}");
    }
}

#[test]
fn errors_have_the_shaders_own_lines_and_names() {
    for (source, log) in [
        ("void main() {\n  gl_FragColor = shade;\n}", "0:2(18): error: `shade` is not declared"),
        (
            "#define A \\\n oops\n#line 40 2\nfloat a = A;",
            "2:41(11): error: `oops` is not declared",
        ),
        ("float a = 1;", "the initialiser of `a` must be of type `float`, not `int`"),
        ("void main() { float a\n float b; }", "0:2(2): error: syntax error at `float`"),
        ("#version 130", "GLSL 130 is not supported"),
        ("int a = 5 % 2;", "reserved"),
        ("uniform vec2 a; void main() { a.x = 1.0; }", "`a` is read-only"),
        ("void main() { gl_TexCoord[8]; }", "the index 8 is outside"),
        ("void main() { gl_FragColor = gl_FragData[0] = vec4(0); }", "writes both"),
        ("void f(); void g() { f(); } void f() { g(); }", "`f` is recursive"),
        ("void f(); void main() { f(); } --- void main(); void f() { main(); }", "is recursive"),
        ("void f(); void main() { f(); }", "`f` is called, but no shader defines it"),
        ("/*vertex*/ void main() {}", "does not write `gl_Position`"),
        (
            "uniform int a; void main() { gl_Position = vec4(a); } --- uniform float a; void main() {}",
            "both as `int` and as `float`",
        ),
        (
            "void main() { gl_Position = vec4(0); } --- varying float a; void main() { a; }",
            "does not write the varying `a`",
        ),
        ("uniform vec4 a[1025]; void main() { a[1024]; }", "the limit is 1024"),
    ] {
        let error = build(source).expect_err(source).to_string();
        assert!(error.contains(log), "{source}: {error}");
    }
}

#[test]
fn initialisers_of_uniforms_are_evaluated() {
    for (ty, initializer, value) in [
        ("float", "7 / 2 + 0.5", &[3.5][..]),
        ("vec2", "mat2(1, 2, 3, 4) * vec2(1, 10)", &[31.0, 42.0]),
        ("vec2", "vec2(1, 10) * mat2(1, 2, 3, 4)", &[21.0, 43.0]),
        ("vec3", "transpose(mat3x2(1, 2, 3, 4, 5, 6))[1]", &[2.0, 4.0, 6.0]),
        ("vec3", "outerProduct(vec3(1, 2, 3), vec2(1, 2))[1].zyx", &[6.0, 4.0, 2.0]),
        ("vec3", "mat3(mat2(5))[2] + cross(vec3(1, 0, 0), vec3(0, 1, 0))", &[0.0, 0.0, 2.0]),
        (
            "vec2",
            "any(lessThan(ivec2(1, 2), ivec2(2))) ? mod(vec2(-1, 7), 4) : vec2(0)",
            &[3.0, 3.0],
        ),
    ] {
        let source = format!("#version 120\nuniform {ty} a = {initializer}; void main() {{}}");
        let row = build(&source).unwrap().rows[0].map(f32::from_bits);
        assert_eq!(&row[..value.len()], value, "{initializer}");
    }
}

#[test]
fn the_interface_lists_what_main_reaches() {
    let program = build(
        "attribute mat2 turn; attribute float idle; uniform vec4 both, unread; uniform mat2 own;
         void never() { unread; }
         void main() { gl_Position = both * gl_LightSource[1].diffuse; gl_TexCoord[2].xy = (turn * own)[0]; }
         --- struct Map { sampler1D image; int scale[2]; }; uniform Map map; uniform vec4 both;
         void main() { gl_FragData[1] = texture1D(map.image, both.x, 1.0); }",
    )
    .unwrap();
    let (vertex, fragment) = (program.vertex.unwrap(), program.fragment.unwrap());
    let own = program.uniforms.iter().filter(|uniform| !uniform.name.starts_with("gl_"));
    let own: Vec<_> = own.map(|uniform| (uniform.name.as_str(), uniform.len)).collect();
    assert_eq!(own, [("own", None), ("both", None), ("map.image", None), ("map.scale", Some(2))]);
    assert_eq!((&vertex.rows, &fragment.rows), (&(0..3), &(2..5)));
    assert_eq!(program.attributes.iter().map(|each| &each.name).collect::<Vec<_>>(), ["turn"]);
    assert_eq!(vertex.state, [(State::LightSource, 24)]);
    assert_eq!((vertex.writes(BuiltIn::TexCoord), fragment.writes(BuiltIn::FragData)), (4, 2));
    assert_eq!(Vec::from_iter(fragment.lookups), [TextureLookup { slot: 0, level: Level::Biased }]);
}
