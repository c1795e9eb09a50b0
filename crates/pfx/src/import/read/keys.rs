//! The keys of both formats, as a plist spells them. A `.pex` splits some into element and attribute.

use pfx_build::input::{fold, nearest};

macro_rules! keys {
    ($($key:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Key { $($key),* }

        const KEYS: &[(Key, &str)] = &[$((Key::$key, stringify!($key))),*];
    };
}

keys! {
    MaxParticles EmissionRate Duration ParticleLifespan ParticleLifespanVariance EmitterType
    Angle AngleVariance Speed SpeedVariance Gravityx Gravityy
    SourcePositionx SourcePositiony SourcePositionVariancex SourcePositionVariancey
    RadialAcceleration RadialAccelVariance TangentialAcceleration TangentialAccelVariance
    MaxRadius MaxRadiusVariance MinRadius MinRadiusVariance RotatePerSecond RotatePerSecondVariance
    StartParticleSize StartParticleSizeVariance FinishParticleSize FinishParticleSizeVariance
    RotationStart RotationStartVariance RotationEnd RotationEndVariance RotationIsDir
    StartColorRed StartColorGreen StartColorBlue StartColorAlpha
    StartColorVarianceRed StartColorVarianceGreen StartColorVarianceBlue StartColorVarianceAlpha
    FinishColorRed FinishColorGreen FinishColorBlue FinishColorAlpha
    FinishColorVarianceRed FinishColorVarianceGreen FinishColorVarianceBlue FinishColorVarianceAlpha
    BlendFuncSource BlendFuncDestination BlendAdditive
    YCoordFlipped PositionType AbsolutePosition
    TextureFileName TextureImageData ConfigName SpriteFrameUuid TextureUuid
}

/// Other spellings that exporters use, folded.
const ALIASES: &[(Key, &str)] = &[
    (Key::TextureFileName, "texturename"),
    (Key::TextureImageData, "texturedata"),
    (Key::RadialAccelVariance, "radialaccelerationvariance"),
    (Key::TangentialAccelVariance, "tangentialaccelerationvariance"),
];

impl Key {
    /// In any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let name = fold(name).replace("colour", "color");
        let mut spellings = KEYS.iter().chain(ALIASES);
        spellings.find(|(_, spelling)| spelling.eq_ignore_ascii_case(&name)).map(|&(key, _)| key)
    }

    pub fn nearest(name: &str) -> Option<Self> {
        let spellings = KEYS.iter().chain(ALIASES).map(|&(_, spelling)| spelling);
        nearest(name, spellings).and_then(Self::named)
    }

    /// As a plist has it.
    pub fn name(self) -> String {
        let spelling = KEYS[self as usize].1;
        spelling[..1].to_lowercase() + &spelling[1..]
    }

    /// As a `.pex` has it: the element, and the attribute unless that is `value`.
    pub fn pex_name(self) -> String {
        let name = self.name();
        let split =
            |end: &&str| Some(format!("{} {}", name.strip_suffix(end)?, end.to_lowercase()));
        match self {
            Self::TextureFileName => "texture name".into(),
            Self::TextureImageData => "texture data".into(),
            _ => ["Red", "Green", "Blue", "Alpha", "x", "y"].iter().find_map(split).unwrap_or(name),
        }
    }

    pub fn is_text(self) -> bool {
        self >= Self::TextureFileName
    }
}
