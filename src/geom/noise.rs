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

    /// The sum of so many octaves, each half as long as the last and `gain` times as strong.
    pub fn fractal(seed: Seed, wavelength: f64, octaves: usize, gain: f64) -> Self {
        let Self(mut noise) = Self::new(seed, wavelength);
        noise.set_fractal_type(Some(fastnoise_lite::FractalType::FBm));
        noise.set_fractal_octaves(Some(octaves as i32));
        noise.set_fractal_gain(Some(gain as f32));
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
