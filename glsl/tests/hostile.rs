//! Text that is broken, huge or built to explode ends in an error, never in a crash.

use fixedgl_glsl::{Error, Resources, Shader, Stage, limits, link};

fn build(stage: Stage, source: &str) -> Result<(), Error> {
    let resources = Resources::default();
    link(&[&Shader::compile(stage, source, &resources)?], &resources).map(drop)
}

/// `line` for each number from 1 to `count`, with `@` for that number and `<` for the one before.
fn chain(line: &str, count: usize) -> String {
    let numbered =
        |at: usize| line.replace('@', &at.to_string()).replace('<', &(at - 1).to_string());
    (1..=count).map(numbered).collect()
}

#[test]
fn explosions_are_refused() {
    let calls = format!("#define F(a) a\n{}1{}", "F(".repeat(500), ")".repeat(500));
    for (source, cause) in [
        (format!("#define M0 x\n{}M60", chain("#define M@ M< M<\n", 60)), "the macros expand"),
        (format!("#define M0\n{}M60", chain("#define M@ M< M<\n", 60)), "the macros expand"),
        (
            format!("#define J(a) a##a\n#define D(a) J(a)\n{}x{}", "D(".repeat(40), ")".repeat(40)),
            "`##`",
        ),
        (calls, "macro calls nest"),
        (
            format!(
                "float x; void f0() {{ x++; }}{} void main() {{ f50(); }}",
                chain("void f@() { f<(); f<(); }", 50)
            ),
            "operations",
        ),
        (
            format!("struct S0 {{ float a; }};{}", chain("struct S@ { S< a, b; };", 40)),
            "components",
        ),
        (
            format!("struct S0 {{ float a; }};{}", chain("struct S@ { S< a; };", 5000)),
            "structures nest",
        ),
        ("float a[2147483647];".into(), "components"),
        ("float a[]; void main() { a[2147483647]; }".into(), "components"),
        (" ".repeat(limits::SOURCE_BYTES + 1), "longer than"),
    ] {
        let error = build(Stage::Fragment, &source).unwrap_err();
        assert!(error.message.contains(cause), "{source:.80}: {error:.80}");
    }
}

/// Finds the deepest text of each kind that is accepted, on the stack that the docs promise.
#[test]
fn nesting_is_refused_before_the_stack_runs_out() {
    let kinds = [
        ("", "x", "+x", ";"),
        ("- ", "x", "", ";"),
        ("x=", "x", "", ";"),
        ("", "x", ",x", ";"),
        ("x>0.?x:", "x", "", ";"),
        ("sin(", "x", ")", ";"),
        ("u[", "0", "]", ";"),
        ("", "gl_Color", ".xy", ";"),
        ("{", "", "}", ""),
        ("if(x>0.)", "", "", ";"),
        ("if(x>0.);else ", "", "", ";"),
        ("if(x>0.)do;while(x>0.);else ", "", "", ";"),
        ("for(;;)", "", "", ";"),
        ("do ", ";", "while(x>0.);", ""),
    ];
    let search = move || {
        for (before, middle, after, end) in kinds {
            let build_at = |depth: usize| {
                let text = format!("{}{middle}{}{end}", before.repeat(depth), after.repeat(depth));
                build(
                    Stage::Fragment,
                    &format!("float x; uniform int u[2]; void main() {{ {text} }}"),
                )
            };
            let depths: Vec<_> = (0..=limits::NESTING).collect();
            let refused = depths.partition_point(|&depth| build_at(depth).is_ok());
            // The heaviest kind has three statements and two brackets to a level.
            assert!(
                refused > limits::NESTING / 20,
                "{before}{middle}{after}: {:?}",
                build_at(refused)
            );
            assert_eq!(build_at(refused).unwrap_err().message, "the code nests too deeply");
        }
    };
    let stack = if cfg!(debug_assertions) { 4 << 20 } else { 1 << 20 };
    std::thread::Builder::new().stack_size(stack).spawn(search).unwrap().join().unwrap();
}

const SEED_TEXT: &str = "#version 120 \n #define M( a , b ) a ## b + __LINE__ \n
    #if defined ( M ) && 3 / 1 > 2 \n struct S { vec3 v ; float f [ 2 ] ; } ; \n #else \n #endif \n
    struct T { sampler2D s ; S s2 ; } ; uniform T t [ 2 ] ; uniform mat3x2 m = mat3x2 ( 1 ) ;
    const S c = S ( vec3 ( 1 , 2 , 3 ) , float [ ] ( 1 , 2.5e1 ) ) ; varying vec4 w [ ] ;
    uniform int n ; uniform bvec2 b ; float g = m [ n ] . x ; invariant varying vec2 q ;
    float f ( T a , out int k ) { k = M( 1 , 2 ) ; return texture2DProj ( a . s , a . s2 . v ) . r ; }
    void main ( ) { float k ; vec4 p = gl_LightSource [ n ] . position * gl_TextureMatrix [ 1 ] ;
    for ( int i = 0 ; i < c . f . length ( ) ; i ++ ) { p . xy += m * c . v * f ( t [ i ] , k ) ; }
    while ( bool z = b . x ^^ c == c ) if ( ! z ) break ; else continue ; const vec2 e = refract (
    c . v , cross ( c . v , c . v . zyx ) , 0.5 ) . st * mat2 ( c . f [ 1 ] ) ; do k -- ; while ( k > g ) ;
    gl_Position = b . y ? - p : ( k , w [ 1 ] / gl_TexCoord [ 0 ] ) + noise4 ( e ) ; }";

/// Set `ROUNDS` for a longer run.
#[test]
fn mutated_shaders_never_panic() {
    let words: Vec<_> = SEED_TEXT.split(' ').filter(|word| !word.is_empty()).collect();
    let strangers =
        ["void", "-1", "0", "0x7fffffff", "1e99", "\\\n", "/*", "é", "\0", "#line", "out"];
    let rounds = std::env::var("ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap());
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(120), 0);
    build(Stage::Vertex, SEED_TEXT).unwrap();
    for _ in 0..rounds {
        let mut text = words.clone();
        for _ in 0..random.usize(1..3) {
            let (at, from) = (random.usize(..text.len()), random.usize(..words.len() - 6));
            let is_name = |word: &str| word.starts_with(char::is_alphanumeric);
            match random.u8(..6) {
                0 => _ = text.remove(at),
                1 => text[at] = strangers[random.usize(..strangers.len())],
                2 => _ = text.splice(at..at, words[from..][..random.usize(1..6)].to_vec()),
                // A word of the same sort, which more often gets past the grammar.
                _ => {
                    let alike =
                        words[from..].iter().find(|word| is_name(word) == is_name(text[at]));
                    text[at] = alike.unwrap_or(&"");
                }
            }
        }
        accepted += usize::from(build(Stage::Vertex, &text.join(" ")).is_ok());
    }
    assert!(accepted > rounds / 100, "only {accepted} reached the end of the translator");
}
