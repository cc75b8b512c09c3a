//! The object that is faded. It fits a sphere of radius 1, and has a colour at each vertex.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::path::Path;

use anyhow::{Context as _, Result, bail, ensure};
use common::mdl::Mdl;
use common::shapes::Shape;
use fixedgl::MeshVertex;
use fixedgl::glam::{DVec3, Quat, Vec3, Vec4, vec3};

/// Of a model, and of all objects in a frame.
pub const MAX_TRIANGLES: usize = 10_000_000;

/// A ball with exactly so many vertices.
pub fn ball(vertices: u32) -> Shape {
    let rows =
        (1..=vertices.isqrt()).rev().find(|&rows| vertices.is_multiple_of(rows)).unwrap_or(1);
    let hue = |[around, up]: [f32; 2]| around * TAU * 2.0 + up * PI * 3.0;
    Shape::sphere(vertices / rows - 1, rows - 1).painted(|at| rainbow(hue(at.tex_coord))).shaded()
}

/// The first pose of a Quake model, or all the faces of an OBJ file.
pub fn load(path: &Path) -> Result<Shape> {
    let named_mdl = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mdl"));
    let bytes = common::files::read(path)?;
    parse(&bytes, named_mdl).with_context(|| path.display().to_string())
}

fn parse(bytes: &[u8], named_mdl: bool) -> Result<Shape> {
    let is_mdl = named_mdl || bytes.starts_with(b"IDPO");
    let (positions, indices) = if is_mdl { mdl(bytes)? } else { obj(bytes)? };
    staged(&positions, indices)
}

fn mdl(bytes: &[u8]) -> Result<(Vec<Vec3>, Vec<u32>)> {
    let model = Mdl::parse(bytes)?;
    let upright = Quat::from_rotation_x(-FRAC_PI_2);
    let positions = model.frames[0].first().positions.iter().map(|&at| upright * at);
    let corners = model.triangles.as_flattened().iter();
    Ok((positions.collect(), corners.map(|corner| corner.vertex as u32).collect()))
}

fn obj(bytes: &[u8]) -> Result<(Vec<Vec3>, Vec<u32>)> {
    let geometry = geometry_lines(&encoding_rs::UTF_8.decode(bytes).0)?;
    let options = tobj::LoadOptions { triangulate: true, ..Default::default() };
    let no_materials = |_: &Path| Ok(Default::default());
    let (models, _) = tobj::load_obj_buf(&mut geometry.as_bytes(), &options, no_materials)
        .context("cut or corrupt")?;
    let mesh = models.into_iter().next().map(|model| model.mesh).unwrap_or_default();
    ensure!(!mesh.indices.is_empty(), "it has no faces: it is cut, or neither OBJ nor Quake MDL");
    Ok((mesh.positions.as_chunks().0.iter().copied().map(Vec3::from).collect(), mesh.indices))
}

/// The positions and faces alone, one to a line. Exporters write the rest in more ways than tobj
/// reads, and it makes no difference to the time that a fade takes.
fn geometry_lines(text: &str) -> Result<String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut kept, mut words, mut triangles) = (String::new(), Vec::new(), 0);
    for (number, line) in (1..).zip(text.lines().chain([""])) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        words.extend(line.trim_end_matches('\\').split_whitespace());
        if line.ends_with('\\') && matches!(words.first(), Some(&"v" | &"f")) {
            continue;
        }
        match words[..] {
            ["v", x, y, z, ..] => kept.extend(["v ", x, " ", y, " ", z, "\n"]),
            ["f", _, _, _, ..] => {
                triangles += words.len() - 3;
                ensure!(triangles <= MAX_TRIANGLES, "it has over {MAX_TRIANGLES} triangles");
                kept.extend(words.iter().flat_map(|word| [position_of(word), " "]).chain(["\n"]));
            }
            ["v" | "f", ..] => bail!("cut or corrupt: line {number} has fewer than three numbers"),
            _ => {}
        }
        words.clear();
    }
    Ok(kept)
}

fn position_of(corner: &str) -> &str {
    corner.split('/').next().unwrap_or(corner)
}

/// Centred, scaled, turned to be seen from a corner, and painted.
fn staged(positions: &[Vec3], indices: Vec<u32>) -> Result<Shape> {
    ensure!(positions.iter().all(|at| at.is_finite()), "corrupt: a position is not finite");
    let positions = positions.iter().map(|at| at.as_dvec3());
    let low = positions.clone().fold(DVec3::INFINITY, DVec3::min);
    let centre = low.midpoint(positions.clone().fold(low, DVec3::max));
    let radius = positions.clone().map(|at| at.distance(centre)).fold(0.0, f64::max);
    ensure!(radius > 0.0, "all its vertices are in one place");

    let view = Quat::from_rotation_x(0.4) * Quat::from_rotation_y(-0.6);
    let positions = Vec::from_iter(positions.map(|at| view * ((at - centre) / radius).as_vec3()));
    let triangles = indices.as_chunks().0.iter().map(|corners| corners.map(|index| index as usize));
    let normals = common::shapes::smooth_normals(&positions, triangles);
    let vertices = positions.iter().zip(normals).map(|(&position, normal)| MeshVertex {
        position: position.into(),
        normal: normal.into(),
        ..MeshVertex::default()
    });
    let shape = Shape { vertices: vertices.collect(), indices };
    Ok(shape.painted(|vertex| rainbow(Vec3::from(vertex.position).element_sum() * 3.0)).shaded())
}

fn rainbow(hue: f32) -> Vec4 {
    (vec3(0.0, 1.0, 2.0).map(|third| (hue + third * TAU / 3.0).cos()) * 0.45 + 0.55).extend(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";

    #[test]
    fn ordinary_variants_of_an_obj_file_are_the_same_model() {
        let utf16 = format!("\u{feff}{SQUARE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let latin1 = [b"# caf\xe9\no caf\xe9\n", SQUARE.as_bytes()].concat();
        let face = |face| SQUARE.replace("f 1 2 3 4", face);
        let texts = [
            format!("\u{feff}{SQUARE}"),
            SQUARE.replace('\n', "\r\n"),
            SQUARE.replace('\n', "\r"),
            SQUARE.replace(' ', " \t ").trim_end().to_owned(),
            SQUARE.replace(" 0\n", " 0.0e+00 1.0\n"),
            SQUARE.replace(" 0\n", " -0 0.5 0.25 1 # coloured\n"),
            format!("mtllib C:\\gone.mtl\n# from C:\\art\\\n{SQUARE}l 1 2\np 1\n"),
            face("f -4 -3 -2 -1"),
            face("f 1 2 \\\r\n 3 4"),
            face("vt 0.5\nvn 0 0 1\nusemtl\ns off\nf 1/1/1 2//1 3/1 4/-1/-1"),
            face("g one\nf 1 2 3\no two\nf 1 3 4"),
        ];
        let clean = parse(SQUARE.as_bytes(), false).unwrap();
        assert_eq!((clean.vertices.len(), clean.indices.len()), (4, 6));
        for variant in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
            let shape = parse(&variant, false).unwrap();
            let same = (&shape.vertices, &shape.indices) == (&clean.vertices, &clean.indices);
            assert!(same, "{}", String::from_utf8_lossy(&variant));
        }
    }

    #[test]
    fn a_bad_file_is_refused_with_its_cause() {
        for (text, cause) in [
            (String::new(), "no faces"),
            ("\u{1}PNG\r\n".to_owned(), "no faces"),
            (SQUARE[..20].to_owned(), "line 3 has fewer than three"),
            (SQUARE.replace(" 3 4", ""), "line 5 has fewer than three"),
            (SQUARE.replace('4', "5"), "out of bounds"),
            (SQUARE.replace('4', "0"), "cut or corrupt"),
            (SQUARE.replace('4', "-9"), "cut or corrupt"),
            (SQUARE.replace("1 1 0", "1 x 0"), "cut or corrupt"),
            (SQUARE.replace("1 1 0", "1 nan 0"), "not finite"),
            ("v 1 1 1\nf 1 1 1".to_owned(), "in one place"),
        ] {
            let error = format!("{:#}", parse(text.as_bytes(), false).err().expect(&text));
            assert!(error.contains(cause), "{text:?}: {error}");
        }
    }

    #[test]
    fn no_damage_to_an_obj_file_panics() {
        let words =
            ["v", "f", " ", "\n", "/", "-", "\\", "#", "0", "1", "9223372036854775807", "e38"];
        let (mut random, mut loaded) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..20_000 {
            let mut text = SQUARE.to_owned();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..text.len());
                text.replace_range(at..at + random.usize(..2), words[random.usize(..words.len())]);
            }
            loaded +=
                parse(text.as_bytes(), false).map_or(0, |shape| shape.mesh().map(|_| 1).unwrap());
        }
        assert!((1000..19_000).contains(&loaded), "{loaded}");
    }
}
