//! What lies where on a sheet, by its ink.

use crate::support::{Saved, median, point, render, sweep};
use cavegen::{Format, Kind, Recipe, Sheet, Style};
use geo::{Area, Distance, Euclidean, MapCoords, Rect};
use resvg::usvg;

/// The box of each path of the layers that `is_wanted`, in millimetres.
fn boxes(svg: &[u8], is_wanted: impl Fn(&str) -> bool) -> Vec<Rect> {
    fn of(group: &usvg::Group) -> Vec<Rect> {
        let of_node = |node: &usvg::Node| match node {
            usvg::Node::Group(inner) => of(inner),
            _ => {
                let Some(own) = node.abs_bounding_box() else { return Vec::new() };
                let corner =
                    |x: f32, y: f32| (f64::from(x) * 25.4 / 96.0, f64::from(y) * 25.4 / 96.0);
                vec![Rect::new(corner(own.left(), own.top()), corner(own.right(), own.bottom()))]
            }
        };
        group.children().iter().flat_map(of_node).collect()
    }
    let text = str::from_utf8(svg).unwrap();
    let document = roxmltree::Document::parse(text).unwrap();
    let is_layer = |node: &roxmltree::Node| {
        node.attributes().any(|own| own.name() == "label" && is_wanted(own.value()))
    };
    let starts: Vec<usize> =
        document.descendants().filter(is_layer).map(|layer| layer.range().start + 2).collect();
    let mut marked = text.to_owned();
    starts.iter().rev().for_each(|start| marked.insert_str(*start, &format!(" id=\"at{start}\"")));
    let tree = usvg::Tree::from_str(&marked, &Default::default(), &Default::default()).unwrap();
    let groups = starts.iter().filter_map(|start| tree.node_by_id(&format!("at{start}")));
    groups
        .flat_map(|node| if let usvg::Node::Group(group) = node { of(group) } else { Vec::new() })
        .collect()
}

#[test]
fn the_key_is_set_round_the_map_and_never_on_it() {
    for recipe in [Recipe::cave(), Recipe::dungeon()] {
        let spans = sweep(&recipe, 6, |saved: &Saved| {
            let output = Sheet::new().render(&saved.map, Format::Svg).unwrap();
            let floor =
                saved.floor().map_coords(|at| output.position([at.x, at.y]).unwrap().into());
            let words = boxes(output.bytes(), |layer| layer == "Key" || layer == "Legend");
            assert!(words.len() > 500);
            for own in words.iter().step_by(7) {
                assert!(Euclidean.distance(own, &floor) > 2.0, "{own:?} in {}", saved.name);
            }
            let numbers = boxes(output.bytes(), |layer| layer == "Numbers");
            for room in saved.with_role("chamber") {
                let at = point(&room.json["at"]);
                let at = geo::Point::from(output.position([at.x(), at.y()]).unwrap());
                assert!(
                    numbers.iter().any(|own| Euclidean.distance(own, &at) < 2.0),
                    "{}",
                    saved.name
                );
            }
            let span = |output: &cavegen::Output| {
                let corner = |at: usize| {
                    output
                        .position(
                            [at, at + 1].map(|own| saved.json["frame"][own].as_f64().unwrap()),
                        )
                        .unwrap()
                };
                Rect::new(corner(0), corner(2)).unsigned_area() / (190.0 * 277.0)
            };
            (
                span(&output),
                span(
                    &Sheet::new().key(cavegen::Key::Names).render(&saved.map, Format::Svg).unwrap(),
                ),
            )
        });
        // A whole adventure takes more of the page than the names do.
        let (with_all, with_names): (Vec<f64>, Vec<f64>) = spans.iter().copied().unzip();
        assert!(median(with_all) > 1.0 / 3.0 && median(with_names) > 0.5, "{spans:?}");
    }
}

#[test]
fn the_key_reads_down_neighbouring_columns_from_left_to_right() {
    for (key, columns) in [(cavegen::Key::Full, 3.0), (cavegen::Key::Names, 5.0)] {
        sweep(&Recipe::dungeon(), 12, |saved: &Saved| {
            let svg = render(&Sheet::new().key(key), &saved.map, Format::Svg);
            // The legend's rule comes first. On A4 the hook ends 36 mm down, and the columns span 187 mm.
            let letters: Vec<(u32, f64)> = boxes(&svg, |layer| layer == "Key")[1..]
                .iter()
                .map(|own| own.center())
                .filter(|at| at.y > 36.0)
                .map(|at| (((at.x - 11.5) / 187.0 * columns) as u32, at.y))
                .collect();
            assert!(letters.len() > 100);
            for (a, b) in letters.iter().zip(&letters[1..]) {
                let goes_on = b.0 == a.0 && (-3.0..9.0).contains(&(b.1 - a.1));
                assert!(goes_on || b.0 == a.0 + 1, "{}: from {a:?} to {b:?}", saved.name);
            }
        });
    }
}

#[test]
fn nothing_lies_beyond_the_page_in_any_style() {
    let map = Recipe::cave().rooms(4).generate().unwrap();
    for name in Style::names() {
        let svg = render(
            &Sheet::new().style(Style::named(name).unwrap()).page("210x297mm".parse().unwrap()),
            &map,
            Format::Svg,
        );
        let all = boxes(&svg, |_| true);
        let is_within = |own: &Rect| {
            own.min().x.min(own.min().y) > -0.03 && own.max().x < 210.03 && own.max().y < 297.03
        };
        assert!(all.len() > 100 && all.iter().all(is_within), "{name}");
    }
}

#[test]
fn a_bare_map_has_nothing_round_it() {
    for kind in [Kind::Cave, Kind::Journey] {
        let svg =
            render(&Sheet::new().bare(true), &Recipe::new(kind).generate().unwrap(), Format::Svg);
        assert!(
            boxes(&svg, |layer| ["Title", "Key", "Legend", "Border", "Scale bar"].contains(&layer))
                .is_empty()
        );
        assert!(!boxes(&svg, |layer| ["Walls", "Paths"].contains(&layer)).is_empty());
    }
    assert!(Sheet::new().bare(true).booklet(true).check().is_err());
}
