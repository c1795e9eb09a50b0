//! What an effect is.

use crate::{
    callback::{pfx_initializer, pfx_kill_rule},
    checked::{Outcome, one_of},
    geometry::{pfx_curves, pfx_geometry},
    physics::{pfx_force, pfx_response},
    types::*,
};
use core::ffi::{c_char, c_void};
use psx_particles::{Frames, Sprite};

/// At the emitter.
pub const PFX_REGION_POINT: u32 = 0;
/// At each of `points` in turn.
pub const PFX_REGION_POINTS: u32 = 1;
/// Along the line through them.
pub const PFX_REGION_POLYLINE: u32 = 2;
/// Inside a box with the half extents `region_size`.
pub const PFX_REGION_BOX: u32 = 3;
/// Inside a disc of radius `region_size.x`, which in 3D lies across x and z. The next three have that radius too.
pub const PFX_REGION_DISC: u32 = 4;
pub const PFX_REGION_RING: u32 = 5;
pub const PFX_REGION_BALL: u32 = 6;
pub const PFX_REGION_SHELL: u32 = 7;
/// At `region_count` even steps round the ring.
pub const PFX_REGION_EVEN_RING: u32 = 8;
/// At `region_count` even steps from `-region_size` to `region_size`.
pub const PFX_REGION_EVEN_LINE: u32 = 9;
/// In the part of a disc that `arc_radius` and `arc_angle` give.
pub const PFX_REGION_ARC: u32 = 10;
/// On each polygon in turn of the place's mesh.
pub const PFX_REGION_MESH: u32 = 11;

/// Within `spread` of `direction`.
pub const PFX_HEADING_CONE: u32 = 0;
/// Away from `from`.
pub const PFX_HEADING_FROM_POINT: u32 = 1;
/// Straight out from the line through `from` along `direction`.
pub const PFX_HEADING_FROM_LINE: u32 = 2;

pub const PFX_LOOK_RECT: u32 = 0;
pub const PFX_LOOK_DOT: u32 = 1;
/// A line back to where it was `streak` seconds ago.
pub const PFX_LOOK_STREAK: u32 = 2;
/// `sprite`, pixel for pixel.
pub const PFX_LOOK_SPRITE: u32 = 3;
/// `sprite`, scaled and turned.
pub const PFX_LOOK_QUAD: u32 = 4;
pub const PFX_LOOK_HIDDEN: u32 = 5;

pub const PFX_FRAMES_STILL: u32 = 0;
pub const PFX_FRAMES_OVER_LIFE: u32 = 1;
pub const PFX_FRAMES_LOOP: u32 = 2;
pub const PFX_FRAMES_RANDOM: u32 = 3;
pub const PFX_FRAMES_PATCH: u32 = 4;

pub const PFX_BLEND_OPAQUE: u32 = 0;
pub const PFX_BLEND_AVERAGE: u32 = 1;
pub const PFX_BLEND_ADD: u32 = 2;
pub const PFX_BLEND_SUBTRACT: u32 = 3;
pub const PFX_BLEND_ADD_QUARTER: u32 = 4;

pub const PFX_TRAIL_LINE: u32 = 0;
pub const PFX_TRAIL_RIBBON: u32 = 1;
pub const PFX_TRAIL_HIDDEN: u32 = 2;

/// What sets off a sub-emitter, and the kind of an event.
pub const PFX_BIRTH: u32 = 0;
pub const PFX_DEATH: u32 = 1;
pub const PFX_HIT: u32 = 2;

/// It may fill nineteen twentieths of a budget.
pub const PFX_PRIORITY_NORMAL: u32 = 0;
/// Four fifths.
pub const PFX_PRIORITY_LOW: u32 = 1;
/// All of it.
pub const PFX_PRIORITY_HIGH: u32 = 2;
/// It is never thinned.
pub const PFX_PRIORITY_ESSENTIAL: u32 = 3;

pub const PFX_SOFT_ALPHA_NONE: u32 = 0;
/// The brighter a texel is, the more opaque.
pub const PFX_SOFT_ALPHA_BRIGHTNESS: u32 = 1;
/// Opacity is in a palette of greys, in the row of VRAM after the effect's last.
pub const PFX_SOFT_ALPHA_MASK: u32 = 2;

/// A rectangle of a texture, in texels.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_sprite {
    /// Its left.
    pub u: u8,
    /// Its top.
    pub v: u8,
    /// That of one frame. Frames lie side by side.
    pub width: u8,
    /// That of one frame.
    pub height: u8,
    /// A PFX_FRAMES.
    pub frames: u8,
    /// The number of frames, or the side of a patch.
    pub count: u8,
    /// How many frames a loop shows in a second.
    pub per_second: u8,
}

impl pfx_sprite {
    pub(crate) fn convert(&self) -> Outcome<Sprite> {
        let Self { u, v, width, height, frames, count, per_second } = *self;
        let kinds = [
            Frames::Still,
            Frames::OverLife(count),
            Frames::Loop { count, per_second },
            Frames::Random(count),
            Frames::Patch(count),
        ];
        Ok(Sprite::new(u, v, width, height).frames(one_of(&kinds, frames.into(), "sprite.frames")?))
    }

    pub(crate) fn of(sprite: Sprite) -> Self {
        let (frames, count, per_second) = match sprite.frames {
            Frames::OverLife(count) => (PFX_FRAMES_OVER_LIFE, count, 0),
            Frames::Loop { count, per_second } => (PFX_FRAMES_LOOP, count, per_second),
            Frames::Random(count) => (PFX_FRAMES_RANDOM, count, 0),
            Frames::Patch(side) => (PFX_FRAMES_PATCH, side, 0),
            _ => (PFX_FRAMES_STILL, 0, 0),
        };
        let ((u, v), (width, height)) = (sprite.corner, sprite.size);
        Self { u, v, width, height, frames: frames as u8, count, per_second }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_timed_burst {
    /// Seconds after the emitter starts, or starts a loop.
    pub time: pfx_fixed,
    /// Particles.
    pub count: u16,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_sub_emitter {
    /// PFX_BIRTH, PFX_DEATH or PFX_HIT.
    pub on: u32,
    /// An effect that was added before. Its own bursts and rates are not used.
    pub effect: i32,
    /// Particles each time.
    pub count: u16,
    /// The most times that it is set off in a tick, 1 to 32.
    pub cap: u8,
    /// The least speed into the surface that counts as a hit, in units a second.
    pub min_speed: pfx_fixed,
}

/// An effect that plays with another, through that one's handle.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_part {
    /// An effect that was added before.
    pub effect: i32,
    /// Seconds before it starts.
    pub delay: pfx_fixed,
    /// From the emitter, in units.
    pub offset: pfx_vector,
}

/// Start from pfx_effect_init or pfx_copy_preset. Pairs are ranges, least first, from which each particle draws its own value.
/// The name, points, sizes, colors and keys are not copied, and must last as long as the system has the effect.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_effect {
    /// It seeds the effect's random numbers.
    pub name: *const c_char,
    /// Particles born when an emitter starts, and again at each loop.
    pub burst: u16,
    /// The most particles at once, or zero for no limit.
    pub limit: u16,
    /// Further bursts.
    pub bursts: *const pfx_timed_burst,
    /// Up to PFX_MAX_BURSTS.
    pub burst_count: u32,
    /// Particles a second.
    pub rate: pfx_fixed,
    /// Particles for each unit that the emitter moves.
    pub rate_per_unit: pfx_fixed,
    /// Seconds for which an emitter runs, up to 3,600. At zero it runs until it is stopped, or with no rate until its last burst.
    pub duration: pfx_fixed,
    /// If not zero, it starts again when the duration is up.
    pub looping: u8,
    /// If not zero, its particles move with the emitter.
    pub local: u8,
    /// If not zero, its births, deaths and hits go to pfx_get_events.
    pub reports_events: u8,
    /// A PFX_REGION: where particles are born.
    pub region: u32,
    /// For that, in units, up to 4,096.
    pub region_size: pfx_vector,
    /// For that, in units from the emitter.
    pub points: *const pfx_vector,
    /// For a polyline, 2 to PFX_MAX_POLYLINE.
    pub point_count: u32,
    /// A PFX_HEADING: which way they leave.
    pub heading: u32,
    /// For that, of any length.
    pub direction: pfx_vector,
    /// From a cone's axis to its side, 0 to 180 degrees.
    pub spread: pfx_fixed,
    /// For that, in units from the emitter.
    pub from: pfx_vector,
    /// In units a second, within 16,000 either way.
    pub speed: [pfx_fixed; 2],
    /// The most that is added at random to each part of the velocity, either way, in units a second.
    pub jitter: pfx_vector,
    /// The share of the emitter's velocity that they take, -4 to 4.
    pub inherit: pfx_fixed,
    /// In seconds, above 0 and up to 30.
    pub lifetime: [pfx_fixed; 2],
    /// What forces are divided by, 1/16 to 1,024.
    pub mass: pfx_fixed,
    /// In units a second squared.
    pub gravity: pfx_vector,
    /// Speed falls as e^(-drag t), 0 to 12.
    pub drag: pfx_fixed,
    /// Their places count from the emitter.
    pub forces: *const pfx_force,
    /// Up to PFX_MAX_FORCES.
    pub force_count: u32,
    /// What its particles do at a collider that has no response of its own.
    pub response: pfx_response,
    /// Half extents of a box about the emitter that particles wrap round in, in units. All zeros for none.
    pub wrap: pfx_vector,
    /// What its particles set off.
    pub sub_emitters: *const pfx_sub_emitter,
    /// Up to PFX_MAX_SUB_EMITTERS.
    pub sub_emitter_count: u32,
    /// A PFX_LOOK: what is drawn.
    pub look: u32,
    /// For that, in seconds, 0 to 1.
    pub streak: pfx_fixed,
    /// For that, within the layer's texture.
    pub sprite: pfx_sprite,
    /// A PFX_BLEND.
    pub blend: u32,
    /// The side, in units, 0 to 1,024.
    pub size: [pfx_fixed; 2],
    /// Factors of 0 to 16 for the size, evenly spaced from birth to death.
    pub size_over_life: *const pfx_fixed,
    /// Up to PFX_MAX_KEYS.
    pub size_count: u32,
    /// White leaves a texture as it is.
    pub color: [pfx_color; 2],
    /// Colors that multiply it, evenly spaced from birth to death.
    pub color_over_life: *const pfx_color,
    /// Up to PFX_MAX_KEYS.
    pub color_count: u32,
    /// At birth, in degrees clockwise, -360 to 360.
    pub angle: [pfx_fixed; 2],
    /// In degrees a second, -3,000 to 3,000.
    pub spin: [pfx_fixed; 2],
    /// How many positions each particle remembers, one a tick: 0, or 2 to 512.
    pub trail: u16,
    /// A PFX_TRAIL.
    pub trail_look: u32,
    /// The least and greatest side on the screen, in pixels.
    pub screen_size: [u8; 2],
    /// Depth slots to add.
    pub depth_bias: i16,
    /// What plays with it.
    pub parts: *const pfx_part,
    /// Up to PFX_MAX_PARTS.
    pub part_count: u32,
    /// A PFX_PRIORITY.
    pub priority: u32,
    /// The distance in units at which it sleeps under pfx_watch, or zero for none. From half of that on, its births thin.
    pub range: u16,
    /// The pixels that pfx_get_shake starts at when it plays.
    pub shake: u8,
    /// How many palettes it goes through over its life, up to 32, each in the row of VRAM after the last. Zero is one.
    pub palettes: u8,
    /// How many even steps a region has. At zero there is one for each of the particles that are born together.
    pub region_count: u16,
    /// In units.
    pub arc_radius: [pfx_fixed; 2],
    /// In degrees from +x.
    pub arc_angle: [pfx_fixed; 2],
    /// The shape that it is drawn on.
    pub geometry: pfx_geometry,
    /// More that changes over life.
    pub curves: pfx_curves,
    /// A PFX_SOFT_ALPHA. It is then drawn in two passes, which can darken a sky.
    pub soft_alpha: u32,
    /// If not zero, its sprites are in the next three and not in its layer's texture.
    pub has_texture: u8,
    /// From getTPage.
    pub page: u16,
    /// From getClut.
    pub palette: u16,
    /// Where in the page the picture starts, in texels.
    pub origin: [u8; 2],
    /// A picture to stretch along a ribbon. A width of zero is none.
    pub trail_sprite: pfx_sprite,
    /// Optional. Each particle then takes 3 spare words.
    pub initializer: *const pfx_initializer,
    /// Optional.
    pub kill_rule: *const pfx_kill_rule,
    /// pfx_copy_preset sets this. A null name, bursts, forces, sub-emitters or parts are then the preset's own, up to their counts.
    pub preset: *const c_void,
}
