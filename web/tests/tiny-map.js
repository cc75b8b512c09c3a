// A Quake map (BSP version 29) of one lit, textured room, a palette, and an archive, for the tests to drop.

/** Index i is a colour from blue to orange. */
export const PALETTE = Buffer.from(Array.from({ length: 256 }, (_, i) => [i, 128, 255 - i]).flat());

const HALF = 128;
/** Lightmap samples along a wall, one for every 16 units. */
const SAMPLES = (2 * HALF) / 16 + 1;

const bytes = (/** @type {ArrayBufferView} */ array) => Buffer.from(array.buffer);
const i16 = (/** @type {number[]} */ ...values) => bytes(Int16Array.from(values));
const i32 = (/** @type {number[]} */ ...values) => bytes(Int32Array.from(values));
const f32 = (/** @type {number[]} */ ...values) => bytes(Float32Array.from(values));
const unit = (/** @type {number} */ axis) => [0, 1, 2].map((each) => Number(each === axis % 3));

function texture() {
  const levels = [16, 8, 4, 2].map((side) =>
    Buffer.from(Array.from({ length: side * side }, (_, i) => (i % side < side / 2 ? 90 : 170))),
  );
  const name = Buffer.from("wall".padEnd(16, "\0"));
  return [i32(1, 8), name, i32(16, 16, 40, 296, 360, 376), ...levels];
}

/** Red light for the room. */
export const LIT = Buffer.concat([
  Buffer.from("QLIT\x01\0\0\0"),
  Buffer.alloc(3 * SAMPLES ** 2, Buffer.from([128, 20, 20])),
]);

/** @param {Record<string, Buffer>} files */
export function pak(files) {
  let end = 12;
  const directory = Object.entries(files).flatMap(([name, { length }]) => {
    end += length;
    return [Buffer.from(name.padEnd(56, "\0")), i32(end - length, length)];
  });
  const header = [Buffer.from("PACK"), i32(end, 64 * Object.keys(files).length)];
  return Buffer.concat([...header, ...Object.values(files), ...directory]);
}

/** @param {number} angle Which way the player looks. */
export function tinyMap(angle = 30) {
  const walls = [0, 1, 2].flatMap((axis) => [-1, 1].map((side) => ({ axis, side })));
  const corners = walls.flatMap(({ axis, side }) =>
    // Clockwise, seen from inside.
    [0, 1, 2, 3].map((turn) => {
      const [u, v] = [turn === 1 || turn === 2 ? 1 : -1, (turn < 2 ? -1 : 1) * side];
      return f32(
        ...[0, 1, 2].map((each) => HALF * (each === axis ? side : each === (axis + 1) % 3 ? u : v)),
      );
    }),
  );
  const box = [-HALF, -HALF, -HALF, HALF, HALF, HALF];
  const leaf = (/** @type {number} */ contents, /** @type {number} */ faces) => [
    i32(contents, -1),
    i16(...box, 0, faces),
    i32(0),
  ];
  const entities = `{\n"classname" "worldspawn"\n}\n{\n"classname" "info_player_start"\n"origin" "-60 -60 0"\n"angle" "${angle}"\n}\n\0`;

  const lumps = Object.values({
    entities: [Buffer.from(entities)],
    planes: walls.flatMap(({ axis, side }) => [f32(...unit(axis), side * HALF), i32(axis)]),
    textures: texture(),
    vertices: corners,
    visibility: [],
    nodes: walls.flatMap(({ side }, i) => {
      const inside = i < 5 ? i + 1 : -2;
      return [i32(i), i16(...(side < 0 ? [inside, -1] : [-1, inside]), ...box, i, 1)];
    }),
    texinfo: walls.flatMap(({ axis }) => [
      f32(...unit(axis + 1), 0, ...unit(axis + 2), 0),
      i32(0, 0),
    ]),
    faces: walls.flatMap(({ side }, i) => [
      i16(i, Number(side > 0)),
      i32(4 * i),
      i16(4, i),
      Buffer.from([0, 255, 255, 255]),
      i32(0),
    ]),
    lighting: [Buffer.from(Array.from({ length: SAMPLES ** 2 }, (_, i) => 40 + 6 * (i % SAMPLES)))],
    clipnodes: [i32(0), i16(-1, -1)],
    leaves: [...leaf(-2, 0), ...leaf(-1, walls.length)],
    marksurfaces: walls.map((_, i) => i16(i)),
    edges: [i16(0, 0), ...corners.map((_, i) => i16(i, (i & ~3) | ((i + 1) & 3)))],
    surfedges: corners.map((_, i) => i32(i + 1)),
    models: [f32(...box, 0, 0, 0), i32(0, 0, 0, 0, 1, 0, walls.length)],
  }).map((parts) => Buffer.concat(parts));

  let end = 4 + 8 * lumps.length;
  const directory = lumps.map(({ length }) => {
    end += length;
    return i32(end - length, length);
  });
  return Buffer.concat([i32(29), ...directory, ...lumps]);
}
