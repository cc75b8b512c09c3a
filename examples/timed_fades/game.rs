//! The game's side: a script of fades, and a ball that obeys the bridge's flags. No GL, no floats.

use fixedgl::fade::{
    Colormap, ColormapFader, Fade, FlagRules, Light, Polyobject, Steps, Surface, SurfaceRules,
    Translucency,
};

pub const TICS_PER_SECOND: u32 = 35;
/// The length of the script, after which the room is as it began.
pub const ROUND: u32 = 12 * TICS_PER_SECOND;
/// Positions are in thousandths.
pub const PIT_DEPTH: i32 = 2200;

const EMBERS: Colormap = Colormap { tint: [255, 130, 50, 30], fade: [50, 8, 24, 255] };
const MOONLIGHT: Colormap = Colormap { tint: [70, 130, 255, 60], fade: [4, 14, 60, 255] };

#[derive(Clone, Copy)]
pub struct Ball {
    pub x: i32,
    pub height: i32,
    rise: i32,
}

pub struct Game {
    steps: Steps,
    pub light: Light,
    pub bridge: Surface,
    pub wall: Polyobject,
    pub colormap: ColormapFader,
    pub ball: Ball,
}

impl Game {
    /// The room after `tics`. The fades are deterministic, so any moment can be played up to.
    pub fn after(tics: u32, steps: Steps) -> Self {
        let mut game = Self {
            steps,
            light: Light::with_steps(255, steps),
            bridge: Surface::solid(255),
            wall: Polyobject::solid(Translucency::INVISIBLE),
            colormap: ColormapFader::new(Colormap::NONE),
            ball: Ball { x: -3200, height: 0, rise: 0 },
        };
        for tic in 0..tics % ROUND {
            game.run_script(tic);
            game.light.tick();
            game.bridge.tick();
            game.wall.tick();
            game.colormap.tick();
            game.move_ball();
        }
        game
    }

    fn run_script(&mut self, tic: u32) {
        let rules = SurfaceRules { steps: self.steps, ..SurfaceRules::default() };
        match tic {
            20 => self.light.fade(Fade::by(-95).at_speed(1)),
            40 => self.bridge.fade_with(Fade::to(0).over(110), rules),
            70 => self.colormap.fade(Fade::to(EMBERS).over(110)),
            50 => self.wall.fade_with(Fade::to(Translucency::OPAQUE).over(120), FlagRules::GHOST),
            200 => self.colormap.fade(Fade::to(MOONLIGHT).over(70)),
            290 => self.bridge.fade_with(Fade::to(255).at_speed(3), rules),
            310 => self.wall.fade(Fade::to(Translucency::INVISIBLE).at_speed(4)),
            320 => self.light.fade(Fade::to(255).over(80)),
            330 => self.colormap.fade(Fade::to(Colormap::NONE).over(80)),
            _ => false,
        };
    }

    /// The ball slows to a halt in the middle of the bridge, and stays while that is solid.
    fn move_ball(&mut self) {
        let ball = &mut self.ball;
        ball.x -= ball.x / 36;
        if ball.height == 0 && self.bridge.flags().solid {
            return;
        }
        ball.rise -= 8;
        ball.height += ball.rise;
        if ball.height < -PIT_DEPTH {
            (ball.height, ball.rise) = (-PIT_DEPTH, -ball.rise / 2);
        }
    }
}
