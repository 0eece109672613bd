//! The numbers by which the hub knows its connections, addresses and rooms.

/// A connection. To a room it is only a way to tell its people apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClientId(pub(crate) u32);

impl ClientId {
    /// A small number, which is used again after the connection has gone.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The network address that a seat was taken from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AddressId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoomId(pub u32);
