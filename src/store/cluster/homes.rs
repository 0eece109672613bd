//! The `homes` table, which says where each key and each room is.

use crate::records::Placed;
use crate::room::{KeyHash, RoomCode, RoomRecord};
use crate::store::encoding::room::load_room_code;
use crate::store::error::DbError;
use crate::store::sql::{Db, params};

pub fn id_of(placed: Placed) -> [u8; 16] {
    match placed {
        Placed::Key(key) => key.0,
        Placed::Room(code) => {
            let mut id = [0; 16];
            id[..6].copy_from_slice(&code.as_bytes());
            id
        }
    }
}

/// As the SQL function `ids_in` takes them.
pub fn list(placed: impl IntoIterator<Item = Placed>) -> Vec<u8> {
    placed.into_iter().flat_map(id_of).collect()
}

/// Returns those of the codes that were free, and are now the server's.
pub fn reserve_codes(
    db: &dyn Db,
    epoch: i64,
    codes: &[RoomCode],
) -> Result<Vec<RoomCode>, DbError> {
    let sql =
        "INSERT INTO homes SELECT id, epoch FROM unnest(ids_in(?2)) AS id, servers WHERE epoch = ?1
               ORDER BY id ON CONFLICT DO NOTHING RETURNING substring(id FOR 6)";
    let codes = list(codes.iter().copied().map(Placed::Room));
    db.rows(sql, params![epoch, codes], |row| load_room_code(row.get(0)?))
}

/// Gives a parcel its rooms, and the keys that sit in them.
pub fn move_to_parcel(db: &dyn Db, parcel: i64, rooms: &[RoomRecord]) -> Result<(), DbError> {
    let members = rooms.iter().flat_map(|record| &record.room.members);
    let keys = members.filter_map(|member| member.identity.key()).map(Placed::Key);
    let ids = list(rooms.iter().map(|record| Placed::Room(record.room.code)).chain(keys));
    let sql =
        "INSERT INTO homes SELECT id, ?1 FROM unnest(ids_in(?2)) AS id ON CONFLICT DO NOTHING";
    db.run(sql, params![parcel, ids])
}

/// The new key has the old one's seat, wherever that is.
pub fn rekey(db: &dyn Db, old: KeyHash, new: KeyHash) -> Result<(), DbError> {
    db.run("UPDATE homes SET id = ?2 WHERE id = ?1", params![old.0, new.0])
}
