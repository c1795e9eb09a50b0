//! The loops over particles. Each is one stage of the pipeline, for one kind of region, force, collider or
//! look, and knows nothing of the others.
//!
//! `crates/kernels` includes this module too, to compile it for the console. So it may import nothing but
//! `crate::machine`.

#[cfg(not(target_os = "psx"))]
mod birth;
#[cfg(not(target_os = "psx"))]
mod collider;
#[cfg_attr(
    target_os = "psx",
    allow(dead_code, reason = "only the kernels' source reads some of it")
)]
pub mod data;
#[cfg(not(target_os = "psx"))]
mod figure;
#[cfg(not(target_os = "psx"))]
mod force;
#[cfg(not(target_os = "psx"))]
pub mod lang;
#[cfg(not(target_os = "psx"))]
mod list;
#[cfg(not(target_os = "psx"))]
mod look;
#[cfg(not(target_os = "psx"))]
mod motion;
#[cfg(not(target_os = "psx"))]
mod stateless;
#[cfg(not(target_os = "psx"))]
mod view;

use crate::machine::{Kernel, kernels};
use data::stateless::{Axis, Flight, Flow, Groups, Samples, Scale, Stamping, Winding};
use data::{
    Births, Canvas, Field, Impact, Rebound, Sight, Source, Step, Style, Survey, Tables, Turn, Zone,
};
#[cfg(not(target_os = "psx"))]
use look::pen::tier::{ANY, BARE, TINTED};

pub type BirthKernel = Kernel<Births, Tables, Source>;
pub type ForceKernel = Kernel<Step, Field, Source>;
pub type ProbeKernel = Kernel<data::Probes, Tables, Source>;
/// Those that apply a field as they move read it, and the others do not.
pub type MotionKernel = ForceKernel;
pub type ColliderKernel = Kernel<Step, Zone, Source>;
pub type TrailKernel = Kernel<Step, data::Records, Source>;
pub type LookKernel = Kernel<Canvas, Tables, Style>;
pub type SurveyKernel = Kernel<Canvas, Survey, ()>;
pub type TurnKernel = Kernel<Births, Turn, Source>;
pub type PoseKernel = Kernel<Scale, Flight, [Axis; 3]>;
pub type StampKernel = Kernel<Stamping, Samples, Style>;

kernels! {
    IN_BOX: BirthKernel = birth::region::in_box;
    IN_DISC: BirthKernel = birth::region::in_disc;
    IN_BALL: BirthKernel = birth::region::in_ball;
    CONE: BirthKernel = birth::heading::cone;
    AWAY: BirthKernel = birth::heading::away;
    BACKDATE: BirthKernel = birth::backdate::backdate;
    TURN: TurnKernel = birth::turn::turn;

    ATTRACTOR: ForceKernel = force::attractor::attractor<false>;
    MOVING_ATTRACTOR: MotionKernel = force::attractor::attractor<true>;
    BUOYANCY: ForceKernel = force::buoyancy::buoyancy;
    PROBE: ProbeKernel = force::custom::probe;
    PUSH: ProbeKernel = force::custom::push;
    DIPOLE: ForceKernel = force::dipole::dipole;
    EXPLOSION: ForceKernel = force::explosion::explosion;
    ORBIT: ForceKernel = force::orbit::orbit;
    SWIRL: ForceKernel = force::orbit::swirl;
    SPEED_LIMIT: ForceKernel = force::speed_limit::speed_limit;
    SPHERE_SURFACE: ForceKernel = force::surface::sphere;
    TURBULENCE: ForceKernel = force::turbulence::turbulence<false>;
    MOVING_TURBULENCE: MotionKernel = force::turbulence::turbulence<true>;
    VORTEX: ForceKernel = force::vortex::vortex;

    FALL: MotionKernel = motion::fall;
    AGE: MotionKernel = motion::age;
    SAIL: MotionKernel = motion::sail;
    FLY: MotionKernel = motion::fly;
    GLIDE: MotionKernel = motion::glide;
    GLIDE_FAR: MotionKernel = motion::glide_far;
    DRIFT: MotionKernel = motion::drift;
    WRAP: ColliderKernel = collider::wrap::wrap;
    REMEMBER: TrailKernel = motion::remember;

    PLANE: ColliderKernel = collider::enclosure::plane;
    ROOM: ColliderKernel = collider::enclosure::room;
    NEAR_SPHERE: ColliderKernel = collider::near::sphere;
    NEAR_BOX: ColliderKernel = collider::near::cuboid;
    BOUNCE: Kernel<Impact, Rebound, Source> = collider::bounce::off_surface;

    FOCUS: Kernel<Canvas, (), Sight> = view::focus::focus;
    AIM: Kernel<Canvas, (), ()> = view::focus::aim;
    SURVEY: SurveyKernel = view::survey::survey<true>;
    LOOK_OUT: SurveyKernel = view::survey::survey<false>;

    DOTS: LookKernel = look::dot::dots<ANY, false>;
    TINTED_DOTS: LookKernel = look::dot::dots<TINTED, true>;
    TINTED_OPAQUE_DOTS: LookKernel = look::dot::dots<TINTED, false>;
    PLAIN_DOTS: LookKernel = look::dot::dots<BARE, true>;
    PLAIN_OPAQUE_DOTS: LookKernel = look::dot::dots<BARE, false>;
    RECTS: LookKernel = look::rect::rects<ANY>;
    TINTED_RECTS: LookKernel = look::rect::rects<TINTED>;
    PLAIN_RECTS: LookKernel = look::rect::rects<BARE>;
    EVEN_RECTS: LookKernel = look::rect::even_rects<ANY>;
    TINTED_EVEN_RECTS: LookKernel = look::rect::even_rects<TINTED>;
    PLAIN_EVEN_RECTS: LookKernel = look::rect::even_rects<BARE>;
    SPRITES: LookKernel = look::sprite::sprites<ANY, true>;
    TINTED_SPRITES: LookKernel = look::sprite::sprites<TINTED, false>;
    PLAIN_SPRITES: LookKernel = look::sprite::sprites<BARE, false>;
    PLAIN_RICH_SPRITES: LookKernel = look::sprite::sprites<TINTED, true>;
    QUADS: LookKernel = look::quad::quads<false, false>;
    PLAIN_QUADS: LookKernel = look::quad::quads<true, false>;
    PLAIN_FRAMED_QUADS: LookKernel = look::quad::quads<true, true>;
    PLAIN_SOFT_QUADS: LookKernel = look::quad::soft_quads;
    STREAKS: LookKernel = look::streak::streaks<false>;
    PLAIN_STREAKS: LookKernel = look::streak::streaks<true>;
    LINES: LookKernel = look::line::lines<false>;
    PLAIN_LINES: LookKernel = look::line::lines<true>;
    RIBBONS: LookKernel = look::ribbon::ribbons<false>;
    TEXTURED_RIBBONS: LookKernel = look::ribbon::ribbons<true>;
    GLIMPSE: LookKernel = look::aside::glimpse;
    LINK: LookKernel = look::aside::link<false>;
    LINK_TEXTURED: LookKernel = look::aside::link<true>;

    CARDS: LookKernel = figure::card::cards<false>;
    PLAIN_CARDS: LookKernel = figure::card::cards<true>;
    STRETCHED: LookKernel = figure::stretched::stretched<false>;
    PLAIN_STRETCHED: LookKernel = figure::stretched::stretched<true>;
    DECALS: LookKernel = figure::card::decals<false>;
    PLAIN_DECALS: LookKernel = figure::card::decals<true>;
    SHARDS: LookKernel = figure::shard::shards;
    RINGS: LookKernel = figure::ring::rings;
    SWINGS: LookKernel = figure::swing::swings;
    STRIPS: LookKernel = figure::strip::strips<false>;
    TEXTURED_STRIPS: LookKernel = figure::strip::strips<true>;

    WIND_BACK: Kernel<Winding, (), ()> = stateless::wind::wind_back;
    START_FLOW: Kernel<Groups, Flow, ()> = stateless::groups::start_flow;
    LIST_GROUPS: Kernel<Groups, (), ()> = stateless::groups::list;
    POSE_PLAIN_GROUPS: PoseKernel = stateless::pose::plain;
    POSE_GROUPS: PoseKernel = stateless::pose::any;
    STAMP_DOT_PAIRS: StampKernel = stateless::pairs::dots;
    STAMP_CLEAR_DOTS: StampKernel = stateless::stamp::clear_dots;
    STAMP_DOTS: StampKernel = stateless::stamp::plain_dots;
    STAMP_RECTS: StampKernel = stateless::stamp::plain_rects;
    STAMP_SPRITES: StampKernel = stateless::stamp::plain_sprites;
    STAMP_RICH_DOTS: StampKernel = stateless::stamp::rich_dots;
    STAMP_RICH_RECTS: StampKernel = stateless::stamp::rich_rects;
    STAMP_RICH_SPRITES: StampKernel = stateless::stamp::rich_sprites;
    STAMP_UPRIGHT_QUADS: StampKernel = stateless::stamp::upright_quads;
    STAMP_CLEAR_QUADS: StampKernel = stateless::stamp::clear_quads;
    STAMP_QUADS: StampKernel = stateless::stamp::rich_quads;
    STAMP_STREAKS: StampKernel = stateless::stamp::plain_streaks;
    STAMP_RICH_STREAKS: StampKernel = stateless::stamp::rich_streaks;
}
