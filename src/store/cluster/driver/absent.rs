//! In place of the driver, in a build without the feature `postgres`.

use std::time::Duration;

use crate::store::sql::Db;

#[derive(Clone, Debug)]
pub enum DatabaseUrl {}

impl DatabaseUrl {
    pub fn parse(_: &str) -> Result<Self, String> {
        Err("this lootrace was built without PostgreSQL; build it with `--features postgres`"
            .into())
    }

    pub fn label(&self) -> String {
        match *self {}
    }

    pub fn connection(&self, _: Duration, _: &'static str) -> Box<dyn Db> {
        match *self {}
    }
}
