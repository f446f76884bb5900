//! Users' own worlds: edited rows, heightmaps and text grids.

use crate::support::{json, reopen, text};
use cavegen::{BaseMap, Format, Map, Recipe, Result, Size};
use png::{BitDepth, ColorType};
use serde_json::{Value, json};

const GRID: &str = "..AAAb\n.AAAbbb\n\n~~é é\n";

fn from(bytes: &[u8], recipe: Recipe) -> Result<Value> {
    Ok(json(&recipe.from(BaseMap::read("own", bytes)?).generate()?))
}

/// In cells.
fn land(world: &Value) -> f64 {
    world["grids"]["land"].to_string().matches('#').count() as f64
}

fn share_of_land(world: &Value) -> f64 {
    land(world) / (land(world) + world["grids"]["land"].to_string().matches('.').count() as f64)
}

/// A cone whose foot is a circle of radius 40 in a picture of 120 by 80.
fn cone(color: ColorType, depth: BitDepth, pixel: impl Fn(u8) -> Vec<u8>) -> Vec<u8> {
    let grey = |index: i32| {
        255.0 * (1.0 - (f64::from(index % 120) - 59.5).hypot(f64::from(index / 120) - 39.5) / 40.0)
    };
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 120, 80);
    encoder.set_color(color);
    encoder.set_depth(depth);
    let pixels: Vec<u8> = (0..120 * 80).flat_map(|index| pixel(grey(index) as u8)).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

#[test]
fn a_text_grid_is_drawn_cell_for_cell_however_it_was_saved() {
    let world = from(GRID.as_bytes(), Recipe::overworld()).unwrap();
    assert_eq!(world["grids"]["nation"], json!(["..AAAb.", ".AAAbbb", ".......", "..é.é.."]));
    assert_eq!(world["show"], "nations");
    assert_eq!(text(&reopen(&world), Format::Markdown).matches("(capital").count(), 3);
    let windows = format!("\u{feff}\r\n{}\r\n", GRID.replace('\n', "  \r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [windows.as_bytes(), &wide] {
        assert_eq!(from(saved, Recipe::overworld()).unwrap(), world);
    }
}

#[test]
fn a_heightmap_gives_the_land_and_its_heights_in_any_pixel_format() {
    let grey = cone(ColorType::Grayscale, BitDepth::Eight, |grey| vec![grey]);
    let world = from(&grey, Recipe::overworld()).unwrap();
    assert!((land(&world) / (std::f64::consts::PI * 40.0 * 40.0) - 1.0).abs() < 0.02);
    let middle = world["grids"]["height"][40].as_str().unwrap().trim_matches('.').as_bytes();
    assert!(middle[0] == b'0' && middle[39] == b'z' && middle[..40].is_sorted());
    for same in [
        cone(ColorType::Grayscale, BitDepth::Sixteen, |grey| vec![grey; 2]),
        cone(ColorType::Rgba, BitDepth::Eight, |grey| vec![grey, grey, grey, 255]),
    ] {
        assert_eq!(from(&same, Recipe::overworld()).unwrap(), world);
    }
    let flooded = from(&grey, Recipe::overworld().sea(0.9).size(Size::new(60, 40))).unwrap();
    assert!((land(&flooded) - 240.0).abs() < 10.0);
}

#[test]
fn the_seas_level_comes_from_the_picture_and_is_told() {
    let grey = |height: &dyn Fn(u8) -> u8| {
        cone(ColorType::Grayscale, BitDepth::Eight, |grey| vec![height(grey)])
    };
    let whole_cone = std::f64::consts::PI * 40.0 * 40.0 / 9600.0;
    for (bytes, share, level) in [
        (include_bytes!("../faults/low-land.png").to_vec(), 0.55, 0),
        // A flat sea of middling grey.
        (grey(&|own| if own == 0 { 120 } else { 124 + own / 2 }), whole_cone, 120),
        // A sea bed that rises to a wide shelf, with the shore at 20% grey.
        (grey(&|own| if own < 52 { own } else { 51 + (own - 51) / 5 }), 0.64 * whole_cone, 50),
    ] {
        let recipe = Recipe::overworld().from(BaseMap::read("own", &bytes).unwrap());
        assert!(
            recipe.notes()[0].contains(&format!("up to grey {level} ")),
            "{:?}",
            recipe.notes()
        );
        assert!((share_of_land(&json(&recipe.generate().unwrap())) - share).abs() < 0.02);
    }
}

#[test]
fn a_share_of_sea_is_met_or_refused() {
    let bytes = include_bytes!("../faults/sea-share.png");
    let error = from(bytes, Recipe::overworld().sea(0.4)).unwrap_err().to_string();
    assert!(error.contains("the lowest 89% of the heightmap is one flat grey"), "{error}");
    let terraces = cone(ColorType::Grayscale, BitDepth::Eight, |grey| vec![grey.div_ceil(86) * 80]);
    for (bytes, sea) in [(&bytes[..], 0.93), (&terraces, 0.6), (&terraces, 0.7)] {
        let world = from(bytes, Recipe::overworld().sea(sea)).unwrap();
        assert!((1.0 - share_of_land(&world) - sea).abs() < 0.01);
    }
}

#[test]
fn a_jpeg_is_a_heightmap_whose_ripples_are_no_islands() {
    let world = from(include_bytes!("../faults/picture-kind.jpg"), Recipe::overworld()).unwrap();
    assert!((0.45..0.6).contains(&share_of_land(&world)));
    let rows = world["grids"]["land"].as_array().unwrap().iter().map(|row| row.as_str().unwrap());
    assert!(rows.into_iter().all(|row| !row.trim_matches('.').contains("....")));
}

#[test]
fn a_legend_says_what_is_sea_and_prose_is_no_world() {
    let island = include_bytes!("../faults/world-text.txt");
    assert!(
        from(island, Recipe::overworld()).unwrap_err().to_string().contains("the sea or the land")
    );
    let world =
        from(island, Recipe::overworld().set("legend", "*=water,space=land").unwrap()).unwrap();
    assert_eq!(land(&world) as usize, island.iter().filter(|&&byte| byte == b' ').count());
    let prose = from(include_bytes!("../../LICENSE-MIT"), Recipe::overworld());
    assert!(prose.unwrap_err().to_string().contains("this is writing"));
}

#[test]
fn an_unclear_file_is_refused_with_its_cause() {
    let coloured = cone(ColorType::Rgb, BitDepth::Eight, |grey| vec![grey, 90, 0]);
    let cases: [(&[u8], &str); 9] = [
        (&coloured, "in colour"),
        (&coloured[..200], "PNG is damaged"),
        (&cone(ColorType::Grayscale, BitDepth::Eight, |_| vec![0]), "under water"),
        (b"A A B\nA B B", "every other column of the grid is a space"),
        (b"AB\nA\tB", "own:2: the grid has a tab"),
        (b"..\n~~", "all water"),
        (b"", "empty"),
        (&[b'A'; 2001], "limit of 2000"),
        (b"\xff\xd8\xff\xe0JFIF", "JPEG is damaged"),
    ];
    for (bytes, cause) in cases {
        let error = from(bytes, Recipe::overworld()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(
        from(GRID.as_bytes(), Recipe::overworld().sea(0.5))
            .unwrap_err()
            .to_string()
            .contains("‘sea’")
    );
}

#[test]
fn rows_can_be_edited_and_a_slip_is_pointed_out() {
    let saved = |grids: &str| {
        let head = r#"{"format": "cavegen", "version": 1, "kind": "overworld", "features": [], "grids": {"#;
        Map::read(format!("{head}\n\"land\": [\"##.\",\n\".##\"]{grids}}}}}").as_bytes())
    };
    let edited =
        json(&saved(",\n\"biome\": [\"D.f\", \".mm\"], \"height\": [\"0Z.\", \"...\"]").unwrap());
    assert_eq!(edited["grids"]["biome"], json!(["dg.", ".mm"]));
    assert_eq!(edited["grids"]["height"], json!(["0z.", ".00"]));
    let cases = [
        (
            ",\n\"biome\": [\"ddd\",\n\"dxd\"]",
            "line 5: row 2 of the biome grid has `x` in column 2",
        ),
        (",\n\"height\": [\"0000\", \"000\"]", "line 4: row 1 of the height grid has 4 cells"),
        (",\n\"nation\": [\"AAA\"]", "line 4: the nation grid has 1 rows"),
        (",\n\"biomes\": []", "unknown key `biomes`"),
    ];
    for (grids, cause) in cases {
        let error = saved(grids).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_users_words_stay_text() {
    let mut world = from(GRID.as_bytes(), Recipe::overworld()).unwrap();
    for feature in world["features"].as_array_mut().unwrap() {
        feature["name"] = "<b>*x*|[y](z)".into();
    }
    let map = reopen(&world);
    assert!(!text(&map, Format::Markdown).replace("\\<", "").contains('<'));
    let words = crate::support::words_in(text(&map, Format::Svg).as_bytes(), "Capital names");
    assert_eq!(words, ["<b>*x*|[y](z)"; 3]);
}
