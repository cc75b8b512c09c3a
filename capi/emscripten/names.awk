# Turns each `.functype glFoo (i32, f32) -> ()` of an assembly file into a Rust module whose glFoo
# calls the library's.
BEGIN { print "#![no_std] #![allow(non_snake_case)]" }

$1 == ".functype" {
    split($0, parts, /[()]/)
    count = split(parts[2], types, ", ")
    parameters = arguments = ""
    for (i = 1; i <= count; i++) {
        parameters = parameters "a" i ": " types[i] ", "
        arguments = arguments "a" i ", "
    }
    signature = "(" parameters ") -> " (parts[4] ? parts[4] : "()")
    print "mod " $2 " {"
    print "unsafe extern \"C\" { safe fn __fixedgl_" $2 signature "; }"
    print "#[unsafe(no_mangle)] extern \"C\" fn " $2 signature " { __fixedgl_" $2 "(" arguments ") }"
    print "}"
}
