//! Several levels of one place.

use crate::layout::assert_sound;
use crate::support::Saved;
use cavegen::{Recipe, Sheet};
use geo::{Distance, Euclidean};
use rayon::prelude::*;

#[test]
fn levels_are_sound_and_their_stairs_and_shafts_meet() {
    let recipes = [Recipe::cave(), Recipe::dungeon(), Recipe::dungeon().ruin(0.7)];
    let cases = recipes
        .iter()
        .flat_map(|recipe| [(1, "a"), (3, "b"), (9, "c"), (12, "d")].map(|case| (recipe, case)));
    let shafts = cases.collect::<Vec<_>>().into_par_iter().map(|(recipe, (rooms, seed))| {
        let levels = recipe.clone().rooms(rooms).seed(seed).levels(3).generate_all().unwrap();
        let levels: Vec<Saved> = levels.iter().map(Saved::of).collect();
        levels.iter().for_each(|level| assert_sound(level, rooms as usize));
        assert!(levels.len() == 3 && levels[2].with_role("fixture.shaft-down").is_empty());
        for (number, [above, below]) in (1..).zip(levels.array_windows()) {
            let name = &above.name;
            assert_eq!(above.json["frame"], below.json["frame"]);
            for (down, up) in
                [("stair-down", "stair-up"), ("descent", "ascent"), ("shaft-down", "shaft-up")]
            {
                let (tops, feet) = (
                    above.with_role(&format!("fixture.{down}")),
                    below.with_role(&format!("fixture.{up}")),
                );
                assert_eq!(tops.len(), feet.len(), "{name}");
                for (top, foot) in tops.into_iter().zip(feet) {
                    assert!(
                        top.point() == foot.point() && !top.is_secret() && !foot.is_secret(),
                        "{name}"
                    );
                    let (upper, lower) = (
                        above.at(top, "chamber")[0].text("label"),
                        below.at(foot, "chamber")[0].text("label"),
                    );
                    assert!(
                        top.text("note").contains(&format!("to {lower} on level {}", number + 1)),
                        "{name}"
                    );
                    assert!(
                        foot.text("note").contains(&format!("to {upper} on level {number}")),
                        "{name}"
                    );
                }
            }
            let arrival =
                [below.with_role("fixture.stair-up"), below.with_role("fixture.ascent")].concat();
            let ([arrival], [entrance]) = (&arrival[..], &below.with_role("entrance")[..]) else {
                panic!("not one way in, in {name}")
            };
            assert!(Euclidean.distance(&arrival.point(), &entrance.geometry) < 0.01, "{name}");
        }
        levels[0].with_role("fixture.shaft-down").len()
    });
    assert!(shafts.sum::<usize>() >= 3);
}

#[test]
fn each_level_is_a_page_of_one_pdf() {
    let recipe = Recipe::dungeon().rooms(6).levels(3);
    let pdf = Sheet::new().render_pdf(&recipe.generate_all().unwrap()).unwrap();
    let pdf = lopdf::Document::load_mem(pdf.bytes()).unwrap();
    assert_eq!(pdf.get_pages().len(), 3);
    assert!(pdf.extract_text(&[3]).unwrap().contains("level 3"));
    assert!(recipe.generate().unwrap_err().hint().unwrap().contains("generate_all"));
}
