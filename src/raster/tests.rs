//! Both layers against slow and plain ways of getting the same pixels.

use super::*;
use crate::math::{Path, Random, Transform};
use crate::params::Choice;
use crate::sketch::{Align, Blend, Cap, Gradient, Join, Surface, Trail};

const BOUNDS: Bounds = Bounds { min: point(0.0, 0.0), max: point(100.0, 100.0) };

fn raster(side: u32) -> Raster {
    Raster::new(View::whole(BOUNDS, Size { width: side, height: side }))
}

impl Raster {
    fn on_paper(&mut self, background: Color, draw: impl FnOnce(&Canvas)) -> Vec<Pixel> {
        self.paper.background(background);
        Canvas::on(&mut self.paper, BOUNDS, |canvas| draw(&canvas));
        self.paper_alone(background).to_vec()
    }

    fn on_stage(&mut self, background: Color, draw: impl FnOnce(&Canvas)) -> Vec<Pixel> {
        let draw = |stage: &mut dyn Surface| {
            Canvas::on(stage, BOUNDS, |canvas| draw(&canvas));
            Ok(())
        };
        self.picture_of(opaque(background), draw).unwrap().to_vec()
    }
}

fn stored_raster(side: u32) -> Raster {
    Raster::new(View::whole(BOUNDS, Size { width: side, height: side }).as_in(TakeFormat::Two))
}

/// Each in both manners.
fn on_both_layers(side: u32, background: Color, draw: impl Fn(&Canvas)) -> [Vec<Pixel>; 4] {
    let both = |raster: fn(u32) -> Raster| {
        [raster(side).on_paper(background, &draw), raster(side).on_stage(background, &draw)]
    };
    let ([paper, stage], [stored_paper, stored_stage]) = (both(raster), both(stored_raster));
    [paper, stage, stored_paper, stored_stage]
}

/// The mean and the greatest difference in any level.
fn difference(one: &[Pixel], other: &[Pixel]) -> (f64, u8) {
    let errors = one.as_flattened().iter().zip(other.as_flattened()).map(|(one, other)| one.abs_diff(*other));
    (errors.clone().map(f64::from).sum::<f64>() / (4 * one.len()) as f64, errors.max().unwrap())
}

/// How much white there is on black, in square units.
fn ink(picture: &[Pixel]) -> f64 {
    picture.iter().map(|pixel| f64::from(pixel[0]) / 255.0).sum::<f64>() * 1e4 / picture.len() as f64
}

fn anywhere(random: &mut Random) -> Point {
    BOUNDS.inset(-30.0).at(random.unit(), random.unit())
}

#[test]
fn filled_shapes_cover_their_areas() {
    use std::f64::consts::PI;
    let known = 29.5 * 20.5 + 600.0 + PI * 225.0 + (900.0 - (4.0 - PI) * 100.0) + 0.5 * 225.0;
    for side in [100, 317] {
        let paper = raster(side).on_paper(Color::BLACK, |canvas| {
            let white = Color::WHITE;
            canvas.rect(Bounds::new(point(-10.5, 10.25), point(40.0, 20.5)), white.fill());
            canvas.polygon(&[point(50.0, 10.0), point(90.0, 10.0), point(50.0, 40.0)], white.fill());
            canvas.circle(point(25.0, 65.0), 15.0, white.fill());
            canvas.rounded_rect(Bounds::new(point(50.0, 50.0), point(30.0, 30.0)), 10.0, white.fill());
            canvas.rect(Bounds::new(point(85.0, 85.0), point(40.0, 40.0)), white.alpha(0.5).fill());
        });
        assert!((ink(&paper) / known - 1.0).abs() < 0.005, "{} of {known} at {side}", ink(&paper));
    }
}

/// Triangles, and rectangles filled and outlined under any transform, partly off the canvas.
#[test]
fn each_pixel_has_the_coverage_that_sampling_it_finds() {
    let mut random = Random::new(1);
    for case in 0..60 {
        let (corners, rect) =
            ([(); 3].map(|()| anywhere(&mut random)), Bounds::around(Point::default(), point(60.0, 25.0)));
        let turned = Transform::IDENTITY.translate(corners[0]).rotate(random.between(0.0, 7.0));
        let place = if case % 2 == 0 { turned.scale(1.3) } else { turned.shear(0.4, 0.0).stretch(-1.0, 1.7) };
        let is_inside = |at: Point| match (case % 3, place.inverse().apply(at)) {
            (0, _) => {
                let sides =
                    [0, 1, 2].map(|side| (corners[(side + 1) % 3] - corners[side]).cross(at - corners[side]) > 0.0);
                sides == [true; 3] || sides == [false; 3]
            }
            (1, at) => rect.contains(at),
            (_, at) => rect.inset(-3.0).contains(at) && !rect.inset(3.0).contains(at),
        };
        let layers = on_both_layers(50, Color::BLACK, |canvas| match case % 3 {
            0 => canvas.polygon(&corners, Color::WHITE.fill()),
            1 => canvas.transform(place).rect(rect, Color::WHITE.fill()),
            _ => canvas.transform(place).rect(rect, Color::WHITE.stroke(6.0).join(Join::Miter)),
        });
        let truth = |pixel: i32| {
            let corner = point(f64::from(pixel % 50), f64::from(pixel / 50)) * 2.0;
            let sample = |at: i32| corner + point(f64::from(at % 12) + 0.5, f64::from(at / 12) + 0.5) / 6.0;
            (0..144).filter(|&at| is_inside(sample(at))).count() as f64 / 144.0
        };
        let truths: Vec<f64> = (0..2500).map(truth).collect();
        for layer in layers {
            let errors = layer.iter().zip(&truths).map(|(pixel, truth)| (f64::from(pixel[0]) / 255.0 - truth).abs());
            // A stroke's outline overlaps itself inside each corner, and counts twice in that pixel.
            let corners = if case % 3 == 2 { 4 } else { 0 };
            assert!(errors.clone().filter(|&error| error > 0.15).count() <= corners, "case {case}");
            assert!(errors.fold(0.0, f64::max) < 0.3, "case {case}");
        }
    }
}

#[test]
fn blends_follow_their_formulas_with_the_background_and_with_each_other() {
    let hard_light =
        |behind: f64, own: f64| if own <= 0.5 { 2.0 * behind * own } else { 1.0 - 2.0 * (1.0 - behind) * (1.0 - own) };
    let mut random = Random::new(1);
    for blend in Blend::NAMES.iter().filter_map(|name| Blend::named(name)).flat_map(|blend| [blend; 8]) {
        let [background, first, second] = [(); 3].map(|()| Color::hex(random.below(1 << 24) as u32));
        let opacity = random.pick(&[0.3, 0.7, 1.0]).unwrap();
        let meet = |behind: f64, own: f64| {
            let mixed = match blend {
                Blend::Normal => own,
                Blend::Add => return (behind + opacity * own).min(1.0),
                Blend::Multiply => behind * own,
                Blend::Screen => 1.0 - (1.0 - behind) * (1.0 - own),
                Blend::Lightest => behind.max(own),
                Blend::Darkest => behind.min(own),
                Blend::Difference => (behind - own).abs(),
                Blend::Exclusion => behind + own - 2.0 * behind * own,
                Blend::Overlay => hard_light(own, behind),
                Blend::HardLight => hard_light(behind, own),
                Blend::Dodge => {
                    if behind == 0.0 {
                        0.0
                    } else {
                        (behind / (1.0 - own)).min(1.0)
                    }
                }
                Blend::Burn => {
                    if behind == 1.0 {
                        1.0
                    } else {
                        1.0 - ((1.0 - behind) / own).min(1.0)
                    }
                }
                Blend::SoftLight if own <= 0.5 => behind - (1.0 - 2.0 * own) * behind * (1.0 - behind),
                Blend::SoftLight if behind <= 0.25 => {
                    behind + (2.0 * own - 1.0) * behind * ((16.0 * behind - 12.0) * behind + 3.0)
                }
                Blend::SoftLight => behind + (2.0 * own - 1.0) * (behind.sqrt() - behind),
            };
            behind + (mixed - behind) * opacity
        };
        let layers = on_both_layers(20, background, |canvas| {
            canvas.circle(BOUNDS.center(), 40.0, first.alpha(opacity).fill().blend(blend));
            canvas.clip(&Path::rect(BOUNDS)).rect(BOUNDS, second.alpha(opacity).fill().blend(blend));
        });
        for (layer, channel) in layers.iter().flat_map(|layer| [0, 1, 2].map(|channel| (layer, channel))) {
            let truth =
                [background, first, second].map(|color| f64::from(color.rgb[channel]) / 255.0).into_iter().reduce(meet);
            assert!((f64::from(layer[210][channel]) - 255.0 * truth.unwrap()).abs() < 4.5, "{blend:?} at {opacity}");
        }
    }
}

#[test]
fn a_blended_mark_fades_to_the_background_and_survives_a_snapshot() {
    let (mut raster, background) = (raster(20), Color::rgb(200, 100, 40));
    raster.paper.fade(0.5);
    raster.on_paper(background, |canvas| canvas.rect(BOUNDS, Color::grey(128).alpha(0.9).fill().blend(Blend::Add)));
    let snapshot = raster.paper.snapshot();
    raster.paper.restore(snapshot.as_ref());
    raster.paper.fade(0.5);
    let shown = raster.paper_alone(background)[0];
    assert!(shown.iter().zip([227, 158, 98]).all(|(level, truth)| level.abs_diff(truth) <= 1), "{shown:?}");
}

#[test]
fn a_trail_is_as_even_as_one_polyline() {
    let lattice = [(10, 10), (40, 10), (70, 10), (70, 40), (70, 70), (40, 70)].map(|(x, y)| point(x.into(), y.into()));
    let spiral: Vec<Point> =
        (0..200).map(|step| BOUNDS.center() + Point::from_angle(f64::from(step) / 40.0) * 35.0).collect();
    for (way, side) in [(&lattice[..], 333), (&spiral, 333), (&spiral, 100)] {
        let pen = Color::WHITE.alpha(0.4).stroke(6.0);
        let whole = raster(side).on_paper(Color::BLACK, |canvas| canvas.polyline(way, pen));
        let (mut stepped, mut trail) = (raster(side), Trail::new(way[0]));
        let steps = way.iter().map(|&next| stepped.on_paper(Color::BLACK, |canvas| trail.line_to(canvas, next, pen)));
        let worst = steps.last().unwrap().iter().zip(whole).map(|(one, other)| one[0].abs_diff(other[0])).max();
        assert!(worst.unwrap() <= 12, "{worst:?} at {side}");
    }
}

/// Lines 1.2 wide and 3 apart, both ways, cover 1 − 0.6² of the page however often they are drawn.
#[test]
fn a_trail_drawn_over_and_over_fills_only_its_own_width_at_any_size() {
    for side in [25, 50, 73, 100, 200, 400] {
        let picture = raster(side).on_paper(Color::BLACK, |canvas| {
            for (line, flip) in (0..60).flat_map(|_| (-1..35).flat_map(|line| [(line, false), (line, true)])) {
                let place = |along: i32| {
                    let [along, across] = [along, line].map(|steps| 3.0 * f64::from(steps) + 0.37);
                    if flip { point(across, along) } else { point(along, across) }
                };
                let mut trail = Trail::new(place(-1));
                (0..35).for_each(|along| trail.line_to(canvas, place(along), Color::WHITE.alpha(0.35).stroke(1.2)));
            }
        });
        assert!((ink(&picture) / 6400.0 - 1.0).abs() < 0.05, "{} at {side}", ink(&picture));
    }
}

fn anything(canvas: &Canvas, random: &mut Random, wild: bool) {
    let number = |random: &mut Random| match random.pick(&[0.0, -1.0, 1e-12, 1e6, 1e30, f64::INFINITY, f64::NAN]) {
        Some(wild_number) if wild && random.chance(0.15) => wild_number,
        _ => random.between(0.0, 30.0),
    };
    let [one, two, three] = [(); 3].map(|()| anywhere(random) + point(number(random), number(random)));
    let color = Color::hex(random.below(1 << 24) as u32).alpha(random.unit());
    let stroke = color.stroke(number(random) / 4.0);
    let pens = [
        color.fill(),
        stroke,
        stroke.cap(Cap::Square).join(Join::Miter),
        stroke.dashed(number(random), number(random)),
    ];
    let pen = random.pick(&pens).unwrap().blend(random.pick(&[Blend::Normal, Blend::Add, Blend::Multiply]).unwrap());
    let canvas = match random.below(8) {
        0 => canvas.clip(&Path::circle(one, number(random))),
        1 => canvas.translate(two).rotate(number(random)).stretch(number(random) / 20.0, 1.0),
        2 => canvas.rotate(number(random)).scale(number(random) / 20.0),
        _ => canvas.scale(1.0),
    };
    match random.below(9) {
        0 => canvas.circle(one, number(random), pen),
        1 => canvas.rect(Bounds { min: one, max: two }, pen),
        2 => canvas.curve(&[one, two, three], pen),
        3 => canvas.arc(one, point(number(random), 9.0), number(random), number(random), pen),
        4 => canvas.text("ab", one, number(random), Align::Left, pen),
        5 => canvas.path(
            &Path::polygon(&[one, two, three]),
            Gradient::radial(one, number(random), &[color, Color::WHITE]).through(pen),
        ),
        6 => canvas.tinted_picture(
            &crate::sketch::Picture::from_fn(3, 2, |_, _| color),
            Bounds { min: one, max: two },
            pen,
        ),
        7 => canvas.line(one, two, pen),
        _ => {
            let mut trail = Trail::new(one);
            [two, point(two.x, three.y), three].into_iter().for_each(|next| trail.line_to(&canvas, next, pen));
        }
    }
}

#[test]
fn no_number_is_too_wild_to_draw() {
    for seed in 0..40 {
        let layers = on_both_layers(37, Color::BLACK, |canvas| {
            let mut random = Random::new(seed);
            (0..50).for_each(|_| anything(canvas, &mut random, true));
            canvas.rect(BOUNDS, Color::grey(99).fill());
        });
        assert!(layers.concat().iter().all(|&pixel| pixel == [99, 99, 99, 255]), "seed {seed}");
    }
}

#[test]
fn the_pixels_do_not_depend_on_the_threads() {
    let draw = || {
        on_both_layers(300, Color::grey(30), |canvas| {
            let mut random = Random::new(1);
            (0..3000).for_each(|_| anything(canvas, &mut random, false));
        })
    };
    let in_pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(draw);
    let beside_the_pool = draw();
    assert!(in_pool(1) == beside_the_pool && in_pool(5) == beside_the_pool);
}

#[test]
fn a_stage_that_is_painted_in_part_equals_one_painted_afresh() {
    [raster, stored_raster].into_iter().for_each(paint_in_part);
}

fn paint_in_part(raster: fn(u32) -> Raster) {
    let (mut kept, mut random) = (raster(400), Random::new(1));
    let (mut on_paper, mut on_stage) = (Vec::new(), Vec::new());
    let draw =
        |seeds: &[u64], canvas: &Canvas| seeds.iter().for_each(|&seed| anything(canvas, &mut Random::new(seed), false));
    for seed in 0..60 {
        match random.below(4) {
            0 => {
                on_paper.push(seed);
                Canvas::on(&mut kept.paper, BOUNDS, |canvas| draw(&[seed], &canvas));
            }
            1 => drop(on_stage.pop()),
            _ => on_stage.insert(random.below(on_stage.len() + 1), seed),
        }
        let mut fresh = raster(400);
        Canvas::on(&mut fresh.paper, BOUNDS, |canvas| draw(&on_paper, &canvas));
        let [kept, fresh] =
            [&mut kept, &mut fresh].map(|raster| raster.on_stage(Color::BLACK, |canvas| draw(&on_stage, canvas)));
        assert!(kept == fresh, "after {seed}");
    }
}

#[test]
fn strokes_cover_what_kurbos_outlines_do() {
    let mut random = Random::new(1);
    for case in 0..300 {
        let [a, b, c, d] = [(); 4].map(|()| BOUNDS.inset(5.0).at(random.unit(), random.unit()));
        let path = match case % 5 {
            0 => Path::polygon(&[a, b, c, d]),
            1 => Path::polyline(&[a, b, c]).and(&Path::polyline(&[d, a])),
            2 => Path::ellipse(a, point(random.between(12.0, 40.0), random.between(12.0, 40.0))),
            3 => Path::new().arc(a, point(30.0, 20.0), 0.0, random.between(0.5, 6.0)),
            _ => Path::new().move_to(a).bezier_to(b, c, d),
        };
        let weight = random.pick(&[0.3, 1.0, 3.0, 9.0]).unwrap();
        let pen = Color::WHITE.stroke(weight).cap(random.pick(&[Cap::Round, Cap::Butt, Cap::Square]).unwrap());
        let pen = pen.join(random.pick(&[Join::Round, Join::Miter, Join::Bevel]).unwrap());
        let outline = Path(vello_cpu::kurbo::stroke(&path.0, &pen.stroke().unwrap(), &Default::default(), 0.001));
        let ours = raster(200).on_paper(Color::BLACK, |canvas| canvas.path(&path, pen));
        let truth = stored_raster(200).on_paper(Color::BLACK, |canvas| canvas.path(&outline, Color::WHITE.fill()));
        // Inside a very tight turn, kurbo leaves a notch in what the pen has passed over.
        let is_passed_over = |pixel: usize| {
            let at = point((pixel % 200) as f64 + 0.5, (pixel / 200) as f64 + 0.5) / 2.0;
            path.points(0.02).array_windows().any(|&[from, middle, to]| {
                (at - from).dot(middle - from) * (at - middle).dot(to - middle) <= 0.0
                    && at.distance(middle) < weight / 2.0
            })
        };
        let is_wrong =
            |&at: &usize| ours[at][0].abs_diff(truth[at][0]) > 64 && !(ours[at] > truth[at] && is_passed_over(at));
        let wrong = (0..ours.len()).filter(is_wrong).count();
        assert!(wrong <= 12 && (ink(&ours) - ink(&truth)).abs() <= 0.03 * ink(&truth), "case {case}: {wrong} pixels");
    }
}

/// As a pie's slices are often drawn.
#[test]
fn a_wide_pen_covers_just_what_it_sweeps_over() {
    for (radius, weight, sweep) in
        [(20.0, 40.0, 3.1), (8.0, 60.0, 3.1), (8.0, 60.0, -1.0), (1.0, 50.0, 2.0), (20.0, 30.0, 5.0)]
    {
        let arc = Path::new().arc(BOUNDS.center(), point(radius, radius), 0.0, sweep);
        let paper =
            raster(200).on_paper(Color::BLACK, |canvas| canvas.path(&arc, Color::WHITE.stroke(weight).cap(Cap::Butt)));
        // A place beyond the centre is one at a negative distance.
        let is_swept = |at: Point| {
            [1.0, -1.0].into_iter().any(|way: f64| {
                let angle = ((at * way).angle() * f64::signum(sweep)).rem_euclid(std::f64::consts::TAU);
                angle < f64::abs(sweep) && (at.length() * way - radius).abs() < weight / 2.0
            })
        };
        for (pixel, own) in (0..).zip(paper) {
            let corner = point(f64::from(pixel % 200), f64::from(pixel / 200)) / 2.0 - BOUNDS.center();
            let sample = |at: i32| corner + point(f64::from(at % 6) + 0.5, f64::from(at / 6) + 0.5) / 12.0;
            let truth = (0..36).filter(|&at| is_swept(sample(at))).count() as f64 / 36.0;
            assert!((f64::from(own[0]) / 255.0 - truth).abs() < 0.35, "{radius}, {weight}, {sweep}: at {corner:?}");
        }
    }
}

#[test]
fn rings_have_their_area() {
    for (radius, weight) in [(40.0, 0.2), (30.0, 1.0), (3.0, 1.0), (20.0, 12.0), (2.0, 12.0)] {
        let paper = raster(300)
            .on_paper(Color::BLACK, |canvas| canvas.circle(point(50.3, 49.6), radius, Color::WHITE.stroke(weight)));
        let [outer, inner] = [weight, -weight].map(|weight| f64::max(radius + weight / 2.0, 0.0).powi(2));
        assert!((ink(&paper) / (std::f64::consts::PI * (outer - inner)) - 1.0).abs() < 0.02, "{radius}, {weight}");
    }
}

/// With straight edges, which both draw alike.
#[test]
fn gradients_pictures_and_clips_are_as_vello_draws_them() {
    let mut random = Random::new(1);
    for case in 0..120 {
        let color = |random: &mut Random| Color::hex(random.below(1 << 24) as u32).alpha(random.between(0.4, 1.0));
        let colors: Vec<Color> = (0..random.pick(&[1, 2, 3, 12]).unwrap()).map(|_| color(&mut random)).collect();
        let ([a, b], tint) = ([(); 2].map(|()| BOUNDS.at(random.unit(), random.unit())), color(&mut random));
        let picture =
            crate::sketch::Picture::from_fn(40, 30, |x, y| Color::rgb(6 * x as u8, 8 * y as u8, 90).alpha(0.9));
        let clips = [(); 2].map(|()| Path::polygon(&[(); 4].map(|()| anywhere(&mut random))));
        let draw = |canvas: &Canvas| {
            let canvas = clips[..case / 4 % 3].iter().fold(canvas.scale(1.0), |canvas, clip| canvas.clip(clip));
            let whole = Path::rect(BOUNDS.inset(3.3));
            match case % 4 {
                0 => canvas.path(&whole, Gradient::linear(a, b + point(120.0, 0.0), &colors).fill()),
                1 => canvas.path(&whole, Gradient::radial(a, 70.0, &colors).fill()),
                2 => canvas.translate(a).rotate(b.x).tinted_picture(
                    &picture,
                    Bounds::around(Point::default(), b),
                    tint.fill(),
                ),
                _ => {
                    canvas.picture(&picture, Bounds::new(point(a.x.floor() - 20.0, a.y.floor() - 20.0), picture.size()))
                }
            }
        };
        let [paper, stage, _, truth] = on_both_layers(100, Color::grey(40), draw);
        let (mean, most) = difference(&paper, &truth);
        assert!(mean < 0.8 && most < 12 && difference(&paper, &stage).1 <= 1, "case {case}: {mean}, {most}");
    }
}

#[test]
fn the_pixels_hardly_depend_on_the_processor() {
    let view = View::whole(BOUNDS, Size { width: 157, height: 157 });
    for seed in 0..20 {
        let [plainest, best] = [fearless_simd::Level::baseline(), fearless_simd::Level::new()].map(|level| {
            let (mut paper, mut random) = (PaperRaster::on(view, level), Random::new(seed));
            Canvas::on(&mut paper, BOUNDS, |canvas| (0..100).for_each(|_| anything(&canvas, &mut random, false)));
            paper.over(opaque(Color::BLACK)).pixels.to_vec()
        });
        assert!(difference(&plainest, &best).1 <= 2, "seed {seed}: {:?}", difference(&plainest, &best));
    }
}

#[test]
fn showing_the_paper_changes_nothing_that_follows() {
    let (mut shown, mut random) = (raster(90), Random::new(1));
    let act = |raster: &mut Raster, seed: u64| match seed % 8 {
        0 | 1 => raster.paper.clear(),
        2 => raster.paper.fade(0.7),
        _ => Canvas::on(&mut raster.paper, BOUNDS, |canvas| anything(&canvas, &mut Random::new(seed), false)),
    };
    let seeds: Vec<u64> = (0..100).map(|_| random.below(1 << 20) as u64).collect();
    for (done, &seed) in seeds.iter().enumerate() {
        act(&mut shown, seed);
        if random.chance(0.1) {
            shown.paper.snapshot();
        }
        let (mut unseen, background) = (raster(90), Color::grey(100 * random.below(2) as u8));
        seeds[..=done].iter().for_each(|&seed| act(&mut unseen, seed));
        assert!(random.chance(0.4) || shown.paper_alone(background) == unseen.paper_alone(background), "after {done}");
    }
}
