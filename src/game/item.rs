//! The kinds of loot. What each weighs and is worth belongs to the rule set.

const FIRST_CODE: u16 = 1001;

/// A kind of loot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Item {
    Coin,
    Pearl,
    Lantern,
    Sword,
    Shield,
    Crown,
    Anvil,
}

impl Item {
    pub const COUNT: usize = 7;
    pub const ALL: [Self; Self::COUNT] = {
        use Item::*;
        [Coin, Pearl, Lantern, Sword, Shield, Crown, Anvil]
    };

    pub fn from_code(code: u16) -> Option<Self> {
        Self::ALL.get(usize::from(code.checked_sub(FIRST_CODE)?)).copied()
    }

    pub fn code(self) -> u16 {
        FIRST_CODE + self as u16
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}
