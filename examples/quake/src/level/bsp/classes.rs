//! Which model each class of entity has. In Quake the game's code says that, not the map.

/// The file's name in `progs/` without its extension, and the skin.
///
/// Keys differ by the world's type, and runes by their episode's bit in the flags.
pub fn model_of(class: &str, world_type: u32, flags: u32) -> Option<(&'static str, usize)> {
    let world = world_type.min(2) as usize;
    let name = match class {
        "item_armor1" => "armor",
        "item_armor2" => return Some(("armor", 1)),
        "item_armorInv" => return Some(("armor", 2)),
        "item_artifact_envirosuit" => "suit",
        "item_artifact_invisibility" => "invisibl",
        "item_artifact_invulnerability" => "invulner",
        "item_artifact_super_damage" => "quaddama",
        "item_key1" => ["w_s_key", "m_s_key", "b_s_key"][world],
        "item_key2" => ["w_g_key", "m_g_key", "b_g_key"][world],
        "item_sigil" => ["end1", "end2", "end3", "end4"].get(flags.trailing_zeros() as usize)?,
        "light_flame_large_yellow" | "light_flame_small_white" | "light_flame_small_yellow" => {
            "flame2"
        }
        "light_torch_small_walltorch" => "flame",
        "misc_teleporttrain" => "teleport",
        "monster_army" => "soldier",
        "monster_demon1" => "demon",
        "monster_dog" => "dog",
        "monster_enforcer" => "enforcer",
        "monster_fish" => "fish",
        "monster_hell_knight" => "hknight",
        "monster_knight" => "knight",
        "monster_ogre" | "monster_ogre_marksman" => "ogre",
        "monster_oldone" => "oldone",
        "monster_shalrath" => "shalrath",
        "monster_shambler" => "shambler",
        "monster_tarbaby" => "tarbaby",
        "monster_wizard" => "wizard",
        "monster_zombie" => "zombie",
        "weapon_grenadelauncher" => "g_rock",
        "weapon_lightning" => "g_light",
        "weapon_nailgun" => "g_nail",
        "weapon_rocketlauncher" => "g_rock2",
        "weapon_supernailgun" => "g_nail2",
        "weapon_supershotgun" => "g_shot",
        _ => return None,
    };
    Some((name, 0))
}
