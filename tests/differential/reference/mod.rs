//! What the driver is given in place of a script, and which draws cannot be compared at all.

mod lighting;
mod pixels;
mod rules;
mod scene;
mod stand_ins;

use crate::common::layer;
use crate::play::{Player, SIZE};
use crate::script::{Script, Step};
use crate::tally::Tally;
use fixedgl::glam::{Vec3, vec3};
use fixedgl::{Api, Context};
use scene::Scene;
use std::rc::Rc;

/// A change to the driver's run that the spec allows, or that only what hangs on rounding can show.
#[derive(Clone, Copy, Default)]
pub struct Nudge {
    /// How far the picture moves, in steps of twice the grid of 1/256 pixel that vertices are snapped
    /// to. It is also turned and scaled, by half as much at its edge.
    pub shift: Vec3,
    /// What is added to each texel and each drawn pixel, since drivers hold some in 8 bits and some
    /// in floats.
    pub texels: i8,
    /// What is added to each texture coordinate.
    pub coordinates: f32,
    /// What is added to the level of detail, where the layer has to work that out by itself.
    pub lod: f32,
    /// A bit for each of [`Plan::open_cuts`], to cut those quads the other way.
    pub recut: u64,
}

impl Nudge {
    /// While the layer differs, the driver plays the script again with each of these in turn.
    pub fn all() -> impl Iterator<Item = Self> {
        let none = Self::default();
        let both_ways = move |sign: f32| {
            [
                Self { shift: sign * vec3(1.0, 0.4, 0.02), ..none },
                Self { shift: sign * vec3(-0.4, 1.0, 0.02), ..none },
                Self { lod: sign / 16.0, ..none },
                Self { texels: sign as i8, ..none },
                Self { coordinates: sign * 1e-5, ..none },
                Self { lod: sign / 4.0, ..none },
            ]
        };
        std::iter::zip(both_ways(1.0), both_ways(-1.0)).flat_map(<[Self; 2]>::from)
    }
}

/// What tells a step that makes fragments from every other.
type Identity = *const ();

fn identity(step: &Step) -> Option<Identity> {
    match step {
        Step::Draw(draw) => Some(Rc::as_ptr(draw).cast()),
        Step::Fragments(fragments) => Some(Rc::as_ptr(fragments).cast()),
        _ => None,
    }
}

#[derive(Default)]
pub struct Plan {
    /// What the driver plays for each step of the script.
    pub groups: Vec<Vec<Step>>,
    /// Each draw that breaks a rule, and the rule's name.
    pub breaches: Vec<(Identity, &'static str)>,
    /// How many draws have quads whose diagonal shows.
    pub open_cuts: usize,
    /// The reason for each stand-in.
    stand_ins: Vec<&'static str>,
    beyond_gles: bool,
}

impl Plan {
    /// Follows the state through `script` without drawing.
    pub fn of(script: &Script) -> Self {
        let gl: &mut Context = &mut layer(SIZE, Api::Core);
        let mut plan = Self { beyond_gles: rules::is_refused_on_gles(script), ..Self::default() };
        for (given, steps) in script.0.iter().zip(script.unlisted()) {
            let listed = matches!(given, Step::CallList(_));
            let group = steps.into_iter().flat_map(|step| plan.follow(gl, step, listed)).collect();
            plan.groups.push(group);
        }
        plan
    }

    fn follow(&mut self, gl: &mut Context, step: &Step, listed: bool) -> Vec<Step> {
        let Some(identity) = identity(step) else {
            Player::new(gl).step(step);
            return vec![step.clone()];
        };
        if let Step::Fragments(fragments) = step {
            fragments.before.iter().for_each(|call| (call.run)(&mut Player::new(gl)));
        }
        let scene = Scene::new(gl, step);
        self.breaches.extend(rules::broken_by(&scene).map(|name| (identity, name)));
        self.beyond_gles |= rules::is_beyond_gles(&scene);
        let calls = stand_ins::calls(&scene, listed, self);
        match step {
            Step::Draw(draw) => draw.set_current(gl),
            Step::Fragments(it) => it.after.iter().for_each(|it| (it.run)(&mut Player::new(gl))),
            _ => {}
        }
        calls.into_iter().map(Step::from).collect()
    }

    pub fn suits(&self, api: Api) -> bool {
        api != Api::Gles || !self.beyond_gles
    }

    /// `script` without the draws that break a rule, and the plan for that.
    pub fn trim(mut script: Script, tally: &mut Tally) -> (Script, Self) {
        loop {
            // Leaving a draw out changes the current values that later ones see.
            let plan = Self::of(&script);
            let compared = plan.drop_breaches(&mut script.0, tally);
            if plan.breaches.is_empty() {
                tally.compared += compared;
                for &reason in &plan.stand_ins {
                    *tally.stood_in.entry(reason.into()).or_default() += 1;
                }
                return (script, plan);
            }
        }
    }

    /// Gives the count of the draws that are left.
    fn drop_breaches(&self, steps: &mut Vec<Step>, tally: &mut Tally) -> usize {
        let mut left = 0;
        steps.retain_mut(|step| {
            if let Step::List { steps, .. } = step {
                left += self.drop_breaches(steps, tally);
            }
            let Some(identity) = identity(step) else { return true };
            let breach = self.breaches.iter().find(|breach| breach.0 == identity);
            match breach {
                Some(&(_, rule)) => *tally.left_out.entry(rule.into()).or_default() += 1,
                None => left += 1,
            }
            breach.is_none()
        });
        left
    }
}
