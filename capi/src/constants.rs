//! GL's constants, and the version and extensions that are offered. The build script writes them.

#![allow(dead_code, non_upper_case_globals, reason = "these are all of GL's constants")]

include!(concat!(env!("OUT_DIR"), "/constants.rs"));
