//! Between SQLite's types, which the tables use, and PostgreSQL's.

use std::error::Error;

use bytes::BytesMut;
use rusqlite::types::{FromSql as _, ToSqlOutput, Value, ValueRef};
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};

use crate::store::error::DbError;
use crate::store::sql::Columns;

type Converted<T> = Result<T, Box<dyn Error + Sync + Send>>;

#[derive(Debug)]
pub struct Parameter(Value);

struct ColumnValue<'a>(ValueRef<'a>);

impl Parameter {
    pub fn of(value: &dyn rusqlite::ToSql) -> Result<Self, DbError> {
        match value.to_sql()? {
            ToSqlOutput::Borrowed(value) => {
                Value::column_result(value).map(Self).map_err(DbError::damage)
            }
            ToSqlOutput::Owned(value) => Ok(Self(value)),
            _ => Err(DbError::damage("a parameter is no plain value")),
        }
    }
}

impl ToSql for Parameter {
    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Converted<IsNull> {
        match ValueRef::from(&self.0) {
            ValueRef::Null => Ok(IsNull::Yes),
            ValueRef::Integer(number) if *kind == Type::BOOL => (number != 0).to_sql(kind, out),
            ValueRef::Integer(number) => number.to_sql_checked(kind, out),
            ValueRef::Real(number) => number.to_sql_checked(kind, out),
            ValueRef::Text(text) => str::from_utf8(text)?.to_sql_checked(kind, out),
            ValueRef::Blob(bytes) => bytes.to_sql_checked(kind, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

impl<'a> FromSql<'a> for ColumnValue<'a> {
    fn from_sql(kind: &Type, raw: &'a [u8]) -> Converted<Self> {
        Ok(Self(match *kind {
            Type::INT8 => ValueRef::Integer(i64::from_sql(kind, raw)?),
            Type::BOOL => ValueRef::Integer(bool::from_sql(kind, raw)?.into()),
            Type::TEXT => ValueRef::Text(raw),
            _ => ValueRef::Blob(raw),
        }))
    }

    fn from_sql_null(_: &Type) -> Converted<Self> {
        Ok(Self(ValueRef::Null))
    }

    fn accepts(kind: &Type) -> bool {
        matches!(*kind, Type::INT8 | Type::BOOL | Type::TEXT | Type::BYTEA)
    }
}

impl Columns for tokio_postgres::Row {
    fn value_at(&self, index: usize) -> Result<ValueRef<'_>, DbError> {
        self.try_get(index).map(|ColumnValue(value)| value).map_err(DbError::damage)
    }

    fn index_of(&self, name: &str) -> Result<usize, DbError> {
        let index = self.columns().iter().position(|column| column.name() == name);
        index.ok_or_else(|| DbError::Damage(format!("there is no column {name}")))
    }
}
