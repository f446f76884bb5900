//! Smooth noise fixed by position.

use super::{Point, Vec2};
use crate::seed::Seed;
use fastnoise_lite::FastNoiseLite;

pub struct Noise(FastNoiseLite);

impl Noise {
    /// Noise whose crests lie about `wavelength` apart.
    pub fn new(seed: Seed, wavelength: f64) -> Self {
        let mut noise = FastNoiseLite::with_seed(seed.bits() as i32);
        // Simplex crests are about 1.3 lattice steps apart.
        noise.set_frequency(Some((1.3 / wavelength) as f32));
        Self(noise)
    }

    /// A value from -1 to 1.
    pub fn at(&self, point: Point) -> f64 {
        self.0.get_noise_2d(point.x, point.y).into()
    }

    /// Two independent values from -1 to 1.
    pub fn vector(&self, point: Point) -> Vec2 {
        Vec2::new(self.at(point), self.at(point + Vec2::new(913.7, -577.3)))
    }
}
