//! Whose chat the player does not want to see.

use crate::game::Name;
use crate::room::Tag;

/// Someone who can chat, as they were last seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Speaker {
    pub name: Name,
    /// A classic client has none.
    pub tag: Option<Tag>,
}

impl Speaker {
    /// From a frame, in which a classic client's tag is empty.
    pub(super) fn new(name: &Name, tag: Tag) -> Self {
        Self { name: name.clone(), tag: Some(tag).filter(|tag| !tag.as_str().is_empty()) }
    }

    /// A tag outlasts a name, so the name decides only where a tag is missing.
    pub(super) fn is(&self, other: &Self) -> bool {
        match (self.tag, other.tag) {
            (Some(tag), Some(other)) => tag == other,
            _ => self.name == other.name,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Mutes(Vec<Speaker>);

impl Mutes {
    pub fn contains(&self, speaker: &Speaker) -> bool {
        self.iter().any(|muted| muted.is(speaker))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Speaker> {
        self.0.iter()
    }

    pub fn set(&mut self, speaker: Speaker, muted: bool) {
        self.0.retain(|other| !other.is(&speaker));
        self.0.extend(muted.then_some(speaker));
    }
}
