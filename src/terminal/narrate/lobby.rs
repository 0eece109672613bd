//! Sentences about the server's lists: rooms, standings and past games.

use crate::records::OwnStanding;

pub fn rank(own: Option<&OwnStanding>) -> String {
    let Some(OwnStanding { standing, rating_change }) = own else {
        return "You are not in the standings yet.".into();
    };
    let change = if *rating_change == 0 { String::new() } else { format!(" ({rating_change:+})") };
    format!("Your rating is {}{change}, and your rank is {}.", standing.rating, standing.rank)
}
