//! What the driver is given in place of a script, and which draws cannot be compared at all.

mod fog;
mod lighting;
mod pixels;
mod quads;
mod remedies;
mod rules;
mod scene;
mod stand_in;
mod textures;

use crate::common::layer;
use crate::play::{Player, Programs, SIZE};
use crate::script::{Script, Step};
use crate::tally::Tally;
use fixedgl::{Api, Context};
use scene::Scene;
use std::rc::Rc;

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
    pub stand_ins: remedies::Used,
    beyond_gles: bool,
    programs: Programs,
}

impl Plan {
    /// Follows the state through `script` without drawing.
    pub fn of(script: &Script) -> Self {
        let gl: &mut Context = &mut layer(SIZE, Api::Core);
        let mut plan = Self { beyond_gles: rules::queries_a_logic_op(script), ..Self::default() };
        Player::new(gl).begin();
        for (given, steps) in script.0.iter().zip(script.unlisted()) {
            let listed = matches!(given, Step::CallList(_));
            let group = steps.into_iter().flat_map(|step| plan.follow(gl, step, listed)).collect();
            plan.groups.push(group);
        }
        plan
    }

    fn follow(&mut self, gl: &mut Context, step: &Step, listed: bool) -> Vec<Step> {
        let Some(identity) = identity(step) else {
            self.set_state(gl, |player| player.step(step));
            return vec![step.clone()];
        };
        if let Step::Fragments(fragments) = step {
            self.set_state(gl, |player| fragments.before.iter().for_each(|it| (it.run)(player)));
        }
        let scene = Scene::new(gl, step, self.programs.in_use.1);
        self.breaches.extend(rules::broken_by(&scene).map(|name| (identity, name)));
        self.beyond_gles |= rules::is_beyond_gles(&scene);
        let calls = remedies::calls(&scene, listed, &mut self.stand_ins);
        match step {
            Step::Draw(draw) => draw.set_current(gl),
            Step::Fragments(it) => {
                self.set_state(gl, |player| it.after.iter().for_each(|it| (it.run)(player)))
            }
            _ => {}
        }
        calls.into_iter().map(Step::from).collect()
    }

    fn set_state(&mut self, gl: &mut Context, calls: impl FnOnce(&mut Player)) {
        let mut player = Player::new(gl);
        player.programs = self.programs;
        calls(&mut player);
        self.programs = player.programs;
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
                for &reason in &plan.stand_ins.reasons {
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
