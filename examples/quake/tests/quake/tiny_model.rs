//! Writes small MDL models and PAK archives.

/// A square of 32 units that faces along -x, in two frames: the second is 32 units higher.
///
/// Its two skins have one colour each. With `grouped`, the frames are one group, of 0.5 s each.
pub fn square(skins: [u8; 2], grouped: bool) -> Vec<u8> {
    let longs = |numbers: &[i32]| Vec::from_iter(numbers.iter().flat_map(|n| n.to_le_bytes()));
    let floats = |numbers: &[f32]| Vec::from_iter(numbers.iter().flat_map(|n| n.to_le_bytes()));
    let pose = |name: &str, z: u8| {
        let corners = [[0, 32, z + 32, 0], [0, 0, z + 32, 0], [0, 0, z, 0], [0, 32, z, 0]];
        [&[0; 8], format!("{name:\0<16}").as_bytes(), corners.as_flattened()].concat()
    };
    let (low, high) = (pose("stand1", 0), pose("stand2", 32));
    let frames = match grouped {
        true => [longs(&[1, 2, 0, 0]), floats(&[0.5, 1.0]), low, high],
        false => [longs(&[0]), low, longs(&[0]), high],
    };
    [
        b"IDPO\x06\0\0\0".to_vec(),
        floats(&[1.0, 1.0, 1.0, 0.0, -16.0, -16.0, 0.0, 0.0, 0.0, 0.0]),
        longs(&[2, 4, 2, 4, 2, if grouped { 1 } else { 2 }, 0, 0, 0]),
        skins.map(|color| [longs(&[0]), vec![color; 8]].concat()).concat(),
        longs(&[32, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1]),
        longs(&[1, 0, 1, 2, 0, 0, 2, 3]),
        frames.concat(),
    ]
    .concat()
}

pub fn pak(files: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    let part = |before: &[u8], own: &[u8]| {
        [12 + before.len(), own.len()].map(|n| (n as u32).to_le_bytes()).concat()
    };
    for (name, bytes) in files {
        directory.extend(format!("{name:\0<56}").bytes().chain(part(&body, bytes)));
        body.extend(*bytes);
    }
    [b"PACK".to_vec(), part(&body, &directory), body, directory].concat()
}
