//! The tessellator: C's callbacks, played from the result that [`Polygon`] returns.

use super::strings::{INVALID_ENUM, INVALID_VALUE, OUT_OF_MEMORY};
use crate::constants::{GL_LINE_LOOP, GL_TRIANGLES};
use crate::errors::guard;
use crate::exports::symbol;
use crate::pointers::{In, Out};
use fixedgl::glam::DVec3;
use fixedgl_glu::{Corner, Polygon, Vertices, WindingRule};
use std::mem::{take, transmute};

/// The program's pointer for a vertex or a polygon.
type Data = usize;

/// The callbacks, in the order of GLU's numbers for them. Their `_DATA` forms follow.
#[derive(Clone, Copy)]
enum Event {
    Begin,
    Vertex,
    End,
    Error,
    EdgeFlag,
    Combine,
}

const EVENTS: usize = 6;
const FIRST_CALLBACK: u32 = 100_100;

const WINDING_RULE: u32 = 100_140;
const BOUNDARY_ONLY: u32 = 100_141;
const TOLERANCE: u32 = 100_142;

const MISSING_BEGIN_POLYGON: u32 = 100_151;
const MISSING_BEGIN_CONTOUR: u32 = 100_152;
const MISSING_END_POLYGON: u32 = 100_153;
const MISSING_END_CONTOUR: u32 = 100_154;
const COORD_TOO_LARGE: u32 = 100_155;
const NEED_COMBINE_CALLBACK: u32 = 100_156;

#[derive(Clone, Copy, Default)]
struct Callbacks {
    /// Their addresses, or 0.
    functions: [usize; 2 * EVENTS],
    polygon: Data,
}

/// Calls the program's function for `$event`, in its `_DATA` form if there is one.
macro_rules! call {
    ($callbacks:expr, $event:ident $(, $argument:expr => $ty:ty)*) => {{
        let Callbacks { functions, polygon } = $callbacks;
        let index = Event::$event as usize;
        match (functions[index + EVENTS], functions[index]) {
            (0, 0) => {}
            // SAFETY: this is the signature that GLU gives the event.
            (0, plain) => unsafe {
                transmute::<usize, extern "system" fn($($ty),*)>(plain)($($argument),*)
            },
            // SAFETY: likewise.
            (with_data, _) => unsafe {
                transmute::<usize, extern "system" fn($($ty,)* Data)>(with_data)($($argument,)* *polygon)
            },
        }
    }};
}

fn code_of(error: fixedgl_glu::Error) -> u32 {
    if error.code() == OUT_OF_MEMORY { OUT_OF_MEMORY } else { COORD_TOO_LARGE }
}

impl Callbacks {
    fn fail(&self, code: u32) {
        call!(self, Error, code => u32);
    }

    /// The data of the polygon's own vertices, and then of those where its edges cross.
    fn combine(&self, mut data: Vec<Data>, vertices: &Vertices) -> Result<Vec<Data>, u32> {
        let crossings = vertices.crossings.len();
        let is_whole = data.len() + crossings == vertices.positions.len();
        if !is_whole || data.try_reserve(crossings).is_err() {
            return Err(OUT_OF_MEMORY);
        }
        for (crossing, position) in vertices.crossings.iter().zip(&vertices.positions[data.len()..])
        {
            let (mut position, mut made) = (position.to_array(), 0);
            let (mut sources, mut weights) =
                (crossing.sources.map(|at| data[at]), crossing.weights);
            call!(self, Combine, &mut position => &mut [f64; 3], &mut sources => &mut [Data; 4],
                &mut weights => &mut [f32; 4], &mut made => &mut Data);
            data.push(Some(made).filter(|&made| made != 0).ok_or(NEED_COMBINE_CALLBACK)?);
        }
        Ok(data)
    }

    fn fill(&self, polygon: &Polygon, data: Vec<Data>) -> Result<(), u32> {
        let triangles = polygon.triangulate().map_err(code_of)?;
        let data = self.combine(data, &triangles.vertices)?;
        if !triangles.corners.is_empty() {
            call!(self, Begin, GL_TRIANGLES => u32);
            let mut told = None;
            for &Corner { vertex, edge_flag } in &triangles.corners {
                if told.replace(edge_flag) != Some(edge_flag) {
                    call!(self, EdgeFlag, edge_flag.into() => u8);
                }
                call!(self, Vertex, data[vertex] => Data);
            }
            call!(self, End);
        }
        Ok(())
    }

    fn outline(&self, polygon: &Polygon, data: Vec<Data>) -> Result<(), u32> {
        let outline = polygon.outline().map_err(code_of)?;
        let data = self.combine(data, &outline.vertices)?;
        for vertices in &outline.loops {
            call!(self, Begin, GL_LINE_LOOP => u32);
            vertices.iter().for_each(|&vertex| call!(self, Vertex, data[vertex] => Data));
            call!(self, End);
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    #[default]
    Idle,
    Polygon,
    Contour,
}

/// A `GLUtesselator`.
#[derive(Default)]
struct Tessellator {
    polygon: Polygon,
    data: Vec<Data>,
    callbacks: Callbacks,
    boundary_only: bool,
    /// Only kept, as in libGLU.
    tolerance: f64,
    stage: Stage,
}

impl Tessellator {
    /// Reports and makes up for the calls that the program has left out, and then goes to `next`.
    fn step(&mut self, expected: Stage, next: Stage) {
        while self.stage != expected {
            let (error, stage) = match self.stage {
                Stage::Idle => (MISSING_BEGIN_POLYGON, Stage::Polygon),
                Stage::Polygon if expected == Stage::Idle => (MISSING_END_POLYGON, Stage::Idle),
                Stage::Polygon => (MISSING_BEGIN_CONTOUR, Stage::Contour),
                Stage::Contour => (MISSING_END_CONTOUR, Stage::Polygon),
            };
            self.callbacks.fail(error);
            self.enter(stage);
        }
        self.enter(next);
    }

    fn enter(&mut self, stage: Stage) {
        match (self.stage, stage) {
            (Stage::Idle, Stage::Polygon) => {
                self.polygon.clear();
                self.data.clear();
            }
            (Stage::Polygon, Stage::Contour) => self.polygon.begin_contour(),
            _ => {}
        }
        self.stage = stage;
    }

    fn begin_polygon(&mut self, data: Data) {
        self.step(Stage::Idle, Stage::Polygon);
        self.callbacks.polygon = data;
    }

    fn begin_contour(&mut self) {
        self.step(Stage::Polygon, Stage::Contour);
    }

    fn end_contour(&mut self) {
        self.step(Stage::Contour, Stage::Polygon);
    }

    fn end_polygon(&mut self) {
        self.step(Stage::Polygon, Stage::Idle);
        let play = if self.boundary_only { Callbacks::outline } else { Callbacks::fill };
        if let Err(code) = play(&self.callbacks, &self.polygon, take(&mut self.data)) {
            self.callbacks.fail(code);
        }
    }

    fn set(&mut self, property: u32, value: f64) -> Result<(), u32> {
        match property {
            WINDING_RULE => {
                self.polygon.winding_rule =
                    WindingRule::from_glu(value as u32).ok_or(INVALID_VALUE)?;
            }
            BOUNDARY_ONLY => self.boundary_only = value != 0.0,
            TOLERANCE if (0.0..=1.0).contains(&value) => self.tolerance = value,
            TOLERANCE => return Err(INVALID_VALUE),
            _ => return Err(INVALID_ENUM),
        }
        Ok(())
    }
}

#[unsafe(export_name = symbol!(gluNewTess))]
extern "system" fn gluNewTess() -> Box<Tessellator> {
    Box::default()
}

#[unsafe(export_name = symbol!(gluDeleteTess))]
extern "system" fn gluDeleteTess(_: Option<Box<Tessellator>>) {}

macro_rules! methods {
    ($($name:ident($this:ident $(, $parameter:ident: $ty:ty)*) $body:block)*) => {$(
        #[unsafe(export_name = symbol!($name))]
        unsafe extern "system" fn $name($this: Option<&mut Tessellator> $(, $parameter: $ty)*) {
            if let Some($this) = $this {
                guard(stringify!($name), || $body)
            }
        }
    )*};
}

methods! {
    gluTessCallback(this, which: u32, function: usize) {
        match this.callbacks.functions.get_mut(which.wrapping_sub(FIRST_CALLBACK) as usize) {
            Some(slot) => *slot = function,
            None => this.callbacks.fail(INVALID_ENUM),
        }
    }
    gluTessProperty(this, property: u32, value: f64) {
        this.set(property, value).unwrap_or_else(|code| this.callbacks.fail(code));
    }
    gluGetTessProperty(this, property: u32, out: Out<f64>) {
        match property {
            WINDING_RULE => out.offer(0, (this.polygon.winding_rule as u32).into()),
            BOUNDARY_ONLY => out.offer(0, this.boundary_only.into()),
            TOLERANCE => out.offer(0, this.tolerance),
            _ => this.callbacks.fail(INVALID_ENUM),
        }
    }
    gluTessNormal(this, x: f64, y: f64, z: f64) { this.polygon.normal = DVec3::new(x, y, z) }
    gluTessBeginPolygon(this, data: Data) { this.begin_polygon(data) }
    gluTessBeginContour(this) { this.begin_contour() }
    gluTessVertex(this, position: In<f64>, data: Data) {
        let Ok(position) = position.array::<3>() else { return this.callbacks.fail(INVALID_VALUE) };
        this.step(Stage::Contour, Stage::Contour);
        this.polygon.vertex(position);
        // What is left out is missed at the end of the polygon.
        if this.data.try_reserve(1).is_ok() {
            this.data.push(data);
        }
    }
    gluTessEndContour(this) { this.end_contour() }
    gluTessEndPolygon(this) { this.end_polygon() }

    // The interface of GLU 1.1.
    gluBeginPolygon(this) {
        this.begin_polygon(0);
        this.begin_contour();
    }
    gluNextContour(this, _kind: u32) {
        this.end_contour();
        this.begin_contour();
    }
    gluEndPolygon(this) {
        this.end_contour();
        this.end_polygon();
    }
}
