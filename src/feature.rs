//! The things that a game can leave out of its program.

macro_rules! features {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// Something that an effect, a force or a collider may need code for. A [`Kit`](crate::Kit) links only
        /// those that it names. Every system has cones, gravity and wind.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "most are the region, force, shape or look of that name")]
        pub enum Feature {
            $($(#[$doc])* $name,)*
        }

        impl Feature {
            /// Each of them.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its name in Rust.
            pub const fn name(self) -> &'static str {
                [$(stringify!($name)),*][self as usize]
            }
        }
    };
}

/// Gives the list of features to a macro. The C interface has a symbol for each.
#[doc(hidden)]
#[macro_export]
macro_rules! __features {
    ($then:ident) => {
        $then! {
            BoxRegion,
            /// Rings too.
            Disc,
            /// Shells too.
            Ball,
            Points,
            Polyline,
            /// Even steps round a ring or along a line.
            EvenRegion,
            Arc,
            Mesh,
            /// Leaving away from a point or a line.
            Away,
            Initializer,

            Drag,
            SpeedLimit,
            /// The pull to a target too.
            Attractor,
            Vortex,
            Explosion,
            Buoyancy,
            Dipole,
            Turbulence,
            Surface,
            Swirl,
            Orbit,
            CustomForce,
            Wrap,
            KillRule,

            /// A floor that is the system's only collider. Any other counts as a plane too.
            Floor,
            Plane,
            Sphere,
            Cuboid,
            Room,
            CustomShape,

            Dot,
            Rect,
            Streak,
            Sprite,
            Quad,
            /// A quad with soft alpha.
            SoftQuad,
            /// Remembering positions, whether or not they are drawn.
            Trail,
            LineTrail,
            Ribbon,
            TexturedRibbon,
            Card,
            /// A card that faces along its velocity.
            StretchedCard,
            Ring,
            Beam,
            Swing,
            Decal,
            Shards,
            Flash,

            Curves,
            Events,
            SubEmitters,
            Parts,
            /// Emitters and bursts that the game turns or scales.
            Transform,
        }
    };
}

__features!(features);
