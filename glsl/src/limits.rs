//! What the translator refuses. Within these, time and memory grow in step with the text.

/// The bytes of one shader's text.
pub const SOURCE_BYTES: usize = 4 << 20;
/// The bytes of one name or number.
pub const TOKEN_BYTES: usize = 1 << 15;
/// The tokens of one shader's text, and likewise all those that its macros yield or move.
pub const TOKENS: usize = 1 << 20;
/// The operators around one operand. A bracket or a control statement counts as four.
pub const NESTING: usize = 1280;
/// Macro calls within macro arguments, structures within structures, and calls within calls.
pub const DEPTH: usize = 64;
/// The bytes of the full name of an active uniform.
pub const UNIFORM_NAME_BYTES: usize = 1024;
/// Functions of one name.
pub const OVERLOADS: usize = 256;
/// The scalars in one array or structure.
pub const COMPONENTS: usize = 1 << 16;
/// The scalars in all of one shader's constant expressions.
pub const CONSTANT_COMPONENTS: usize = 1 << 22;
/// The operations of one stage with every call inlined, which is how drivers compile it.
pub const OPERATIONS: usize = 1 << 20;
/// The bytes of one stage's translation.
pub const OUTPUT_BYTES: usize = 16 << 20;
