//! The fixed-function state as plain data.
