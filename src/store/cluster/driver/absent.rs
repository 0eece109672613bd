//! In place of the driver, in a build without the feature `postgres`.

use std::convert::Infallible;
use std::time::Duration;

use crate::store::sql::Db;

#[derive(Clone, Debug)]
pub struct NoDriver(Infallible);

pub use NoDriver as DatabaseUrl;

impl NoDriver {
    pub fn parse(_: &str) -> Result<Self, String> {
        Err("this lootrace was built without PostgreSQL; build it with `--features postgres`"
            .into())
    }

    pub fn label(&self) -> String {
        match self.0 {}
    }

    pub fn connection(&self, _: Duration, _: &'static str) -> Box<dyn Db> {
        match self.0 {}
    }
}
