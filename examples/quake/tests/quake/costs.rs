//! What a frame may cost: a draw call for each real state change and, once warm, nothing else.

use super::{Level, View, Viewer, changes};

pub fn check_draw_calls(viewer: &mut Viewer, level: &Level, views: &[View]) {
    let mut counter = changes::Context::default();
    let mut counted = changes::renderer::Renderer::new(&mut counter, level.clone());
    for (&View { camera, aspect, time, fog, .. }, multitexture) in
        views.iter().flat_map(|view| [(view, true), (view, false)])
    {
        counted.draw(
            &mut counter,
            &changes::renderer::View { camera, aspect, time, fog, multitexture },
        );
        viewer.renderer.draw(&mut viewer.gl, &View { camera, aspect, time, fog, multitexture });
        let draw_calls = viewer.gl.end_frame().draw_calls;
        let summary = format!(
            "{} blocks, {} state changes, {draw_calls} draw calls",
            counter.blocks, counter.changes
        );
        println!("{summary}");
        assert!(draw_calls <= counter.changes, "{summary}, from {camera:?}");
        assert_eq!(draw_calls == 0, counter.blocks == 0, "{summary}, from {camera:?}");
    }
}

/// Time runs on and the fog thickens, so that lightmaps and uniforms change.
pub fn check_warm_frames(viewer: &mut Viewer, views: &[View]) {
    for (view, multitexture) in views.iter().zip([true, false]) {
        let mut draw = |frame: u8| {
            let mut view = View { time: f32::from(frame) * 0.13, multitexture, ..*view };
            view.fog.iter_mut().for_each(|fog| {
                (fog.density, fog.end) = (fog.density + view.time / 1e4, fog.end - view.time)
            });
            viewer.renderer.draw(&mut viewer.gl, &view);
            viewer.gl.end_frame().programs_compiled
        };
        (0..3).for_each(|frame| _ = draw(frame));
        let mut compiled = 0;
        let allocations = allocation_counter::measure(|| compiled = (3..12).map(draw).sum());
        assert_eq!(
            (allocations.count_total, compiled),
            (0, 0),
            "allocations and compiled programs"
        );
    }
}
