//! The kinds of loot. What each weighs and is worth belongs to the rule set.

const FIRST_CODE: u16 = 1001;

/// A kind of loot.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Item {
    /// In tactics, moves one square more or fewer than a die.
    Coin,
    /// Turns a die over.
    Pearl,
    /// Makes a Back or a Skip a Jump.
    Lantern,
    /// Catches each piece that is passed.
    Sword,
    /// Breaks to stop a catch or an anvil.
    Shield,
    /// Moves by both dice.
    Crown,
    /// Makes the leading rival rest.
    Anvil,
}

impl Item {
    pub(crate) const COUNT: usize = 7;
    /// In the order of their codes.
    pub const ALL: [Self; Self::COUNT] = {
        use Item::*;
        [Coin, Pearl, Lantern, Sword, Shield, Crown, Anvil]
    };

    pub(crate) fn from_code(code: u16) -> Option<Self> {
        Self::ALL.get(usize::from(code.checked_sub(FIRST_CODE)?)).copied()
    }

    /// Its number in the protocol.
    pub fn code(self) -> u16 {
        FIRST_CODE + self as u16
    }

    /// In lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
