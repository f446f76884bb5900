//! How the parts of a figure are inked.

choice! {
    /// What a solid part is made of. A style gives each a tone or a colour.
    Material as "material" {
        /// Bone, ivory, shell and wax.
        Bone = "bone",
        /// Flame and embers.
        Fire = "fire",
        /// Rock and masonry.
        Stone = "stone",
        /// Crystal and ice.
        Crystal = "crystal",
        /// Coin and gilding.
        Gold = "gold",
        /// Straw, rope and wicker.
        Straw = "straw",
        /// Fungus.
        Fungus = "fungus",
        /// Cloth.
        Cloth = "cloth",
        /// Leaves.
        Plant = "plant",
        /// Pottery.
        Clay = "clay",
        /// Any liquid.
        Water = "water",
        /// Timber.
        Wood = "wood",
        /// Dark or wet stone.
        Slate = "slate",
        /// Fur, leather and flesh.
        Hide = "hide",
        /// Soil, ash and filth.
        Earth = "earth",
        /// Blood, meat and wine.
        Blood = "blood",
        /// Bronze and iron.
        Metal = "metal",
        /// Charcoal, and the dark of a hole.
        Soot = "soot",
    }
}

impl Material {
    /// Its share of ink, in a style of greys.
    pub(crate) fn tone(self) -> f64 {
        match self {
            Self::Bone | Self::Fire | Self::Crystal => 0.0,
            Self::Stone | Self::Gold | Self::Straw | Self::Fungus => 0.07,
            Self::Cloth => 0.14,
            Self::Plant => 0.17,
            Self::Clay | Self::Water => 0.23,
            Self::Wood | Self::Slate => 0.28,
            Self::Hide => 0.36,
            Self::Earth | Self::Blood => 0.44,
            Self::Metal | Self::Soot => 0.58,
        }
    }
}

/// In the order that parts of one stage are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Paint {
    /// The shadow that a lifted part casts on the parts under it.
    Cast,
    /// Filled and outlined, hiding what lies under it.
    Body(Option<Material>),
    /// The same with no outline.
    Ground(Option<Material>),
    /// A thin wash of ink.
    Shade,
    Solid,
    Bold,
    Line,
    Fine,
    /// A line in the colour of the background.
    Light,
}

impl Paint {
    /// Each with its name. A material alone is a body of it.
    pub fn named() -> impl Iterator<Item = (String, Self)> {
        let plain = [
            ("body", Self::Body(None)),
            ("ground", Self::Ground(None)),
            ("shade", Self::Shade),
            ("solid", Self::Solid),
            ("bold", Self::Bold),
            ("line", Self::Line),
            ("fine", Self::Fine),
            ("light", Self::Light),
        ];
        let materials = Material::ALL.iter().flat_map(|&own| {
            [
                (own.to_string(), Self::Body(Some(own))),
                (format!("{own}-patch"), Self::Ground(Some(own))),
            ]
        });
        plain.map(|(name, paint)| (name.to_owned(), paint)).into_iter().chain(materials)
    }

    /// Whether it hides what was drawn before.
    pub fn is_opaque(self) -> bool {
        matches!(self, Self::Body(_) | Self::Ground(_))
    }
}
