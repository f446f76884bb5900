//! The one place that tells the kinds apart.

use super::descriptor::{Chart, Descriptor};
use super::{journey, lanes, overworld, skirmish, underground, village};
use crate::{Kind, Scale};

impl Kind {
    pub(crate) fn descriptor(self) -> &'static dyn Descriptor {
        match self {
            Self::Cave | Self::Dungeon => &underground::descriptor::Underground,
            Self::Overworld => &overworld::descriptor::Overworld,
            Self::Lanes => &lanes::descriptor::Lanes,
            Self::Skirmish => &skirmish::descriptor::Skirmish,
            Self::Journey => &journey::descriptor::Journeys,
            Self::Village => &village::descriptor::Villages,
        }
    }

    /// The name of the style that it is drawn in unless another is asked for.
    pub fn usual_style(self) -> &'static str {
        self.descriptor().style()
    }

    pub(crate) fn usual_scale(self) -> Scale {
        self.descriptor().scale()
    }

    /// `None` if it is drawn as floor within rock.
    pub(crate) fn chart(self) -> Option<&'static dyn Chart> {
        self.descriptor().chart()
    }
}
