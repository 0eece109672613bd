//! The little that the tables need of a database, so that they are written once for all kinds.
//!
//! Values have SQLite's types, and statements number their parameters as `?1`.

use std::time::{Duration, SystemTime};

use rusqlite::Connection;
pub use rusqlite::params;
use rusqlite::types::{FromSql, ToSql, ValueRef};

use super::error::DbError;

pub type Params<'a> = &'a [&'a dyn ToSql];
pub type RowVisitor<'a> = &'a mut dyn FnMut(&Row) -> Result<(), DbError>;

/// One connection.
pub trait Db: std::fmt::Debug + Send {
    /// Runs a statement that gives no rows. In a transaction, its failure may be that of a later call.
    fn run(&self, sql: &str, params: Params) -> Result<(), DbError>;

    fn each_row(&self, sql: &str, params: Params, visit: RowVisitor) -> Result<(), DbError>;

    /// The time since the Unix epoch, by a clock that all of the database's users share.
    fn now(&self) -> Result<Duration, DbError>;
}

impl dyn Db + '_ {
    pub fn rows<T>(
        &self,
        sql: &str,
        params: Params,
        mut read: impl FnMut(&Row) -> Result<T, DbError>,
    ) -> Result<Vec<T>, DbError> {
        let mut rows = Vec::new();
        self.each_row(sql, params, &mut |row| read(row).map(|one| rows.push(one)))?;
        Ok(rows)
    }

    /// For a statement that gives at most one.
    pub fn row<T>(
        &self,
        sql: &str,
        params: Params,
        mut read: impl FnMut(&Row) -> Result<T, DbError>,
    ) -> Result<Option<T>, DbError> {
        let mut found = None;
        self.each_row(sql, params, &mut |row| read(row).map(|one| found = Some(one)))?;
        Ok(found)
    }

    /// For a statement that gives exactly one.
    pub fn value<T: FromSql>(&self, sql: &str, params: Params) -> Result<T, DbError> {
        self.row(sql, params, |row| row.get(0))?.ok_or_else(|| DbError::damage("a row is missing"))
    }

    pub fn exists(&self, sql: &str, params: Params) -> Result<bool, DbError> {
        Ok(self.row(sql, params, |_| Ok(()))?.is_some())
    }

    /// Commits what `work` did, unless it fails.
    pub fn transaction<T>(&self, work: impl FnOnce() -> Result<T, DbError>) -> Result<T, DbError> {
        self.run("BEGIN", &[])?;
        let result = work().inspect_err(|_| _ = self.run("ROLLBACK", &[]))?;
        self.run("COMMIT", &[]).map(|()| result)
    }
}

pub trait Columns {
    fn value_at(&self, index: usize) -> Result<ValueRef<'_>, DbError>;
    fn index_of(&self, name: &str) -> Result<usize, DbError>;
}

pub type Row<'a> = dyn Columns + 'a;

impl Row<'_> {
    pub fn get<T: FromSql>(&self, index: usize) -> Result<T, DbError> {
        let damage = |error| DbError::damage(format_args!("column {index}: {error}"));
        T::column_result(self.value_at(index)?).map_err(damage)
    }

    pub fn named<T: FromSql>(&self, name: &str) -> Result<T, DbError> {
        self.get(self.index_of(name)?)
    }

    /// Without a copy.
    pub fn blob(&self, name: &str) -> Result<&[u8], DbError> {
        self.value_at(self.index_of(name)?)?.as_blob().map_err(DbError::damage)
    }
}

impl Db for Connection {
    fn run(&self, sql: &str, params: Params) -> Result<(), DbError> {
        Ok(self.prepare_cached(sql)?.execute(params).map(drop)?)
    }

    fn each_row(&self, sql: &str, params: Params, visit: RowVisitor) -> Result<(), DbError> {
        self.prepare_cached(sql)?.query_and_then(params, |row| visit(row))?.collect()
    }

    fn now(&self) -> Result<Duration, DbError> {
        Ok(super::since_epoch(SystemTime::now()))
    }
}

impl Columns for rusqlite::Row<'_> {
    fn value_at(&self, index: usize) -> Result<ValueRef<'_>, DbError> {
        Ok(self.get_ref(index)?)
    }

    fn index_of(&self, name: &str) -> Result<usize, DbError> {
        Ok(self.as_ref().column_index(name)?)
    }
}
