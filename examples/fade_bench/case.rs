//! What is measured: the user's own scene, or two sweeps of made-up ones.

use std::fmt;
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Result, ensure};
use common::shapes::Shape;

use crate::model;
use crate::route::Route;

const VERTEX_COUNTS: [u32; 7] = [1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000];
const OBJECT_COUNTS: [u32; 7] = [1, 3, 10, 30, 100, 300, 1_000];
const VERTICES_OF_MANY: u32 = 1_000;

/// The flags that describe the scene.
#[derive(clap::Args)]
pub struct Subject {
    /// Time this Quake MDL or OBJ model, in place of the sweeps
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// Time so many of the model, or of a ball of 1,000 vertices, in place of the sweeps
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    objects: Option<u32>,
    /// How the vertices are submitted
    #[arg(long, value_enum, ignore_case = true, default_value_t = Route::Mesh)]
    pub route: Route,
}

#[derive(Clone)]
pub struct Case {
    pub objects: u32,
    /// Of each object.
    pub vertices: u32,
    /// What all objects share. Without it, each is a ball of its own.
    pub model: Option<Rc<Shape>>,
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} x {} vertices", self.objects, self.vertices)
    }
}

/// Cases that differ in one count.
pub struct Series {
    pub title: String,
    /// What is counted.
    pub unit: &'static str,
    pub cases: Vec<(u32, Case)>,
}

impl Subject {
    /// The user's scene alone, if one was given. Else the sweep of one object, then that of many.
    pub fn series(&self) -> Result<Vec<Series>> {
        let (name, shape) = match (&self.model, self.objects) {
            (Some(path), _) => (path.display().to_string(), model::load(path)?),
            (None, Some(_)) => ("A ball".to_owned(), model::ball(VERTICES_OF_MANY)),
            (None, None) => return Ok(sweeps()),
        };
        let (objects, vertices) = (self.objects.unwrap_or(1), shape.vertices.len() as u32);
        let triangles = shape.indices.len() / 3;
        ensure!(
            triangles.saturating_mul(objects as usize) <= model::MAX_TRIANGLES,
            "{name}: {objects} objects of {triangles} triangles pass the limit of {} in a frame",
            model::MAX_TRIANGLES
        );
        let title = format!("{name}, {vertices} vertices");
        let case = Case { objects, vertices, model: Some(Rc::new(shape)) };
        Ok(vec![Series { title, unit: "objects", cases: vec![(objects, case)] }])
    }
}

fn sweeps() -> Vec<Series> {
    let balls = |objects, vertices| Case { objects, vertices, model: None };
    vec![
        Series {
            title: "One object".to_owned(),
            unit: "vertices",
            cases: VERTEX_COUNTS.map(|count| (count, balls(1, count))).into(),
        },
        Series {
            title: format!("Objects of {VERTICES_OF_MANY} vertices"),
            unit: "objects",
            cases: OBJECT_COUNTS.map(|count| (count, balls(count, VERTICES_OF_MANY))).into(),
        },
    ]
}
