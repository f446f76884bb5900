//! Lines what is left of the walls with niches, or with barred cells.

use super::design::{Design, Form};
use super::mason::{Mason, Spot, WALL};
use crate::geom::{Convex, Point, Polygon, Rect};
use crate::kinds::underground::brief::{Holding, RoomBrief, Way};
use crate::kinds::underground::draft::Draft;
use crate::layout::Owner;
use crate::map::DoorForm;
use crate::seed::Seed;

/// A niche's floor runs this far into its room, so that no seam is left.
const ROOT: f64 = 0.3;
const STALL: (Form, u8, u8) = (Form::Plain, 3, 2);

/// What the last prisoner has left in the cell at `door`.
fn leavings(door: Point) -> Vec<Holding> {
    const LEFT: [&str; 5] =
        ["prop.straw", "prop.straw", "prop.chains", "prop.bones", "prop.chains"];
    let dice = &mut Seed::new("leavings").near(door).dice();
    (0..dice.count([0, 2])).map(|_| Holding::Symbol(dice.pick::<&str>(&LEFT))).collect()
}

pub fn add(draft: &mut Draft, mason: &mut Mason) {
    for (room, host) in mason.hosts.iter().enumerate() {
        let (design, part) = (mason.designs[room].clone(), host.dealt.part);
        let depth = |at: Point| (design.place.inverse() * at).y;
        let mut ports = host.ports.clone();
        ports.retain(|port| {
            port.out.dot(design.ahead()) == 0.0 && matches!(design.form, Form::Plain | Form::Hall)
        });
        ports.sort_by(|a, b| depth(a.at).total_cmp(&depth(b.at)));
        for port in ports {
            if part.stalls {
                let spot = Spot {
                    parent: room,
                    port,
                    design: Design::new(STALL, port.at + port.out, port.out, 1.0),
                    radius: 0.5,
                };
                if spot.fits(&draft.plan, 0.0) {
                    let way = Way { door: Some(DoorForm::Portcullis), ..Way::default() };
                    mason.designs.push(spot.build(
                        draft,
                        RoomBrief {
                            is_junction: true,
                            holds: leavings(port.at),
                            ..RoomBrief::default()
                        },
                        way,
                    ));
                }
            } else if part.niches > 0 && depth(port.at) as usize % part.niches == 1 {
                let aside = port.out.turn_90() * 0.5;
                let niche = Polygon::rectangle(Rect::from_points(
                    port.at - port.out * ROOT + aside,
                    port.at + port.out - aside,
                ));
                let (piece, owner) = (Convex::Hull(niche.outer().to_vec()), Owner::Chamber(room));
                if draft.plan.space.is_clear(&piece, WALL, |other| other != owner) {
                    draft.plan.build(niche, vec![piece], owner);
                    mason.designs[room]
                        .niches
                        .extend(part.in_niches.as_deref().map(|name| (port, name)));
                }
            }
        }
    }
}
