//! A case: steps, any of which can be removed without making the rest unsafe to play.

use super::draw::Draw;
use super::play::Player;
use fixedgl::glam::Vec3;
use fixedgl::{CopyType, ListMode, Primitive};
use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// A [`Call`] of the method of [`Gl`](crate::common::Gl), with its arguments evaluated now.
macro_rules! call {
    ($method:ident($($argument:expr),*)) => { call!(@bind $method [] $($argument,)*) };
    (@bind $method:ident [$($bound:ident)*] $next:expr, $($rest:expr,)*) => {{
        let value = $next;
        call!(@bind $method [$($bound)* value] $($rest,)*)
    }};
    (@bind $method:ident [$($bound:ident)*]) => {{
        let arguments: &[String] = &[$(format!("{:?}", $bound)),*];
        let text = format!("{}({})", stringify!($method), arguments.join(", "));
        $crate::script::Call::new(text, move |player| player.gl.$method($($bound),*))
    }};
}

/// Something to play, and how to print it.
#[derive(Clone)]
pub struct Call {
    pub text: Rc<str>,
    pub run: Rc<dyn Fn(&mut Player)>,
}

impl Call {
    pub fn new(text: impl Into<Rc<str>>, run: impl Fn(&mut Player) + 'static) -> Self {
        Self { text: text.into(), run: Rc::new(run) }
    }

    /// Calls that belong together, so that shrinking keeps all or none.
    pub fn all(calls: Vec<Self>) -> Self {
        let texts: Vec<&str> = calls.iter().map(|call| &*call.text).collect();
        Self::new(texts.join("; "), move |player| calls.iter().for_each(|call| (call.run)(player)))
    }
}

/// Calls that make fragments without being a [`Draw`], and those that set state around them.
pub struct Fragments {
    pub effect: Effect,
    /// The raster position that `before` sets, if that is in object coordinates.
    pub place: Option<Vec3>,
    pub before: Vec<Call>,
    pub calls: Vec<Call>,
    pub after: Vec<Call>,
}

impl Fragments {
    pub fn all(&self) -> impl Iterator<Item = &Call> {
        self.before.iter().chain(&self.calls).chain(&self.after)
    }
}

/// What [`Fragments`] draw.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Bitmap,
    Pixels(CopyType),
    Copy(CopyType),
    Mesh(Primitive),
}

/// The steps of the grid that a mesh covers, in u and in v.
pub const MESH: [RangeInclusive<i32>; 2] = [0..=3, 1..=3];

#[derive(Clone)]
pub enum Step {
    Call(Call),
    Fragments(Rc<Fragments>),
    Draw(Rc<Draw>),
    List { name: u32, mode: ListMode, steps: Vec<Step> },
    CallList(u32),
}

impl From<Call> for Step {
    fn from(call: Call) -> Self {
        Self::Call(call)
    }
}

#[derive(Clone)]
pub struct Script(pub Vec<Step>);

impl Script {
    /// What each step comes to once lists are replaced by their contents. The driver plays this,
    /// because Mesa draws some lists differently from the calls in them.
    pub fn unlisted(&self) -> Vec<Vec<&Step>> {
        fn expand<'a>(step: &'a Step, lists: &HashMap<u32, &'a [Step]>) -> Vec<&'a Step> {
            let inner = match step {
                Step::List { mode: ListMode::Compile, .. } => &[][..],
                Step::List { steps, .. } => steps,
                // Lists call only those of lower names, so this ends.
                Step::CallList(name) => lists.get(name).copied().unwrap_or_default(),
                _ => return vec![step],
            };
            inner.iter().flat_map(|step| expand(step, lists)).collect()
        }
        let mut lists = HashMap::new();
        let mut expanded = Vec::new();
        for step in &self.0 {
            expanded.push(expand(step, &lists));
            if let Step::List { name, steps, .. } = step {
                lists.insert(*name, &steps[..]);
            }
        }
        expanded
    }
}

impl fmt::Display for Script {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|step| write!(out, "{step}"))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Call(call) => writeln!(out, "    {}", call.text),
            Self::Fragments(fragments) => {
                let texts: Vec<&str> = fragments.all().map(|call| &*call.text).collect();
                writeln!(out, "    {}", texts.join("; "))
            }
            Self::Draw(draw) => write!(out, "{draw}"),
            Self::List { name, mode, steps } => {
                writeln!(out, "    new_list({name}, {mode:?})")?;
                steps.iter().try_for_each(|step| write!(out, "{step}"))?;
                writeln!(out, "    end_list()")
            }
            Self::CallList(name) => writeln!(out, "    call_list({name})"),
        }
    }
}
