//! A connection to PostgreSQL that blocks, has a deadline, and connects again after any failure.

mod url;
mod values;

use std::cell::RefCell;
use std::collections::HashMap;
use std::error::Error;
use std::time::Duration;

use futures_util::future::try_join_all;
use itertools::Itertools;
use tokio::runtime::{self, Runtime};
use tokio_postgres::{Client, Row, Statement};

pub use self::url::DatabaseUrl;
use self::values::Parameter;
use crate::store::error::DbError;
use crate::store::sql::{Db, Params, RowVisitor};

/// A server that freezes in a transaction must not keep its locks.
const SESSION_SETTINGS: &str = "SET synchronous_commit = on; SET idle_in_transaction_session_timeout = '5s'; SET jit = off; SET max_parallel_workers_per_gather = 0";
/// Up to 30, `try_join_all` starts its futures in a plain loop, and so in order.
const MAX_QUEUED: usize = 30;
const CONNECT_WITHIN: Duration = Duration::from_secs(3);

#[derive(Debug)]
struct Postgres {
    url: DatabaseUrl,
    deadline: Duration,
    settings: &'static str,
    state: RefCell<PostgresState>,
}

#[derive(Debug, Default)]
struct PostgresState {
    session: Option<PostgresSession>,
    /// A transaction whose session was lost must not go on in another.
    is_in_transaction: bool,
}

#[derive(Debug)]
struct PostgresSession {
    client: Client,
    statements: HashMap<String, Statement>,
    /// In a transaction, a statement that gives no rows waits to go with the next that does.
    queued: Vec<(Statement, Vec<Parameter>)>,
    runtime: Runtime,
}

impl DatabaseUrl {
    /// It connects when it is first used, and then runs `settings`. Each statement has `deadline`.
    pub fn connection(&self, deadline: Duration, settings: &'static str) -> Box<dyn Db> {
        Box::new(Postgres { url: self.clone(), deadline, settings, state: RefCell::default() })
    }
}

impl Postgres {
    fn connect(&self) -> Result<PostgresSession, DbError> {
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        let timeout = self.deadline.as_millis();
        let settings =
            format!("{SESSION_SETTINGS}; SET statement_timeout = {timeout}; {}", self.settings);
        let client = within(&runtime, CONNECT_WITHIN, async {
            let (client, connection) = self.url.config.connect(self.url.tls.clone()).await?;
            tokio::spawn(connection);
            client.batch_execute(&settings).await.map(|()| client)
        })?;
        Ok(PostgresSession { client, statements: HashMap::new(), queued: Vec::new(), runtime })
    }

    /// The session is kept only if `work` succeeds.
    fn in_session<T>(
        &self,
        work: impl FnOnce(&mut PostgresSession) -> Result<T, DbError>,
    ) -> Result<T, DbError> {
        let state = &mut *self.state.borrow_mut();
        let mut session = match state.session.take() {
            Some(session) => session,
            None if state.is_in_transaction => {
                return Err(DbError::Remote("the transaction was lost".into()));
            }
            None => self.connect()?,
        };
        work(&mut session).inspect(|_| state.session = Some(session))
    }

    fn run_script(&self, sql: &str) -> Result<(), DbError> {
        self.in_session(|session| {
            session.send(self.deadline)?;
            within(&session.runtime, self.deadline, session.client.batch_execute(sql))
        })
    }
}

impl PostgresSession {
    fn queue(&mut self, sql: &str, params: Params, deadline: Duration) -> Result<(), DbError> {
        if !self.statements.contains_key(sql) {
            let statement =
                within(&self.runtime, deadline, self.client.prepare(&sql.replace('?', "$")))?;
            self.statements.insert(sql.into(), statement);
        }
        let params = params.iter().map(|&value| Parameter::of(value)).try_collect()?;
        self.queued.push((self.statements[sql].clone(), params));
        Ok(())
    }

    /// Sends all that is queued in one round trip, and returns the last statement's rows.
    fn send(&mut self, deadline: Duration) -> Result<Vec<Row>, DbError> {
        let (queued, client) = (std::mem::take(&mut self.queued), &self.client);
        let run = async |(statement, params): &(Statement, Vec<Parameter>)| {
            client.query(statement, &params.iter().map(|value| value as _).collect_vec()).await
        };
        let mut results = within(&self.runtime, deadline, try_join_all(queued.iter().map(run)))?;
        Ok(results.pop().unwrap_or_default())
    }
}

impl Db for Postgres {
    fn run(&self, sql: &str, params: Params) -> Result<(), DbError> {
        match sql {
            "BEGIN" => {
                // A session that has lain idle may have been closed.
                let is_reused = self.state.borrow().session.is_some();
                let begun = self.run_script(sql);
                begun.or_else(|error| if is_reused { self.run_script(sql) } else { Err(error) })?;
                self.state.borrow_mut().is_in_transaction = true;
                Ok(())
            }
            "COMMIT" | "ROLLBACK" => {
                let ended = self.run_script(sql);
                self.state.borrow_mut().is_in_transaction = false;
                ended
            }
            _ if params.is_empty() => self.run_script(sql),
            _ => {
                let may_wait = self.state.borrow().is_in_transaction;
                self.in_session(|session| {
                    session.queue(sql, params, self.deadline)?;
                    if may_wait && session.queued.len() < MAX_QUEUED {
                        Ok(())
                    } else {
                        session.send(self.deadline).map(drop)
                    }
                })
            }
        }
    }

    fn each_row(&self, sql: &str, params: Params, visit: RowVisitor) -> Result<(), DbError> {
        let rows = self.in_session(|session| {
            session.queue(sql, params, self.deadline)?;
            session.send(self.deadline)
        })?;
        rows.iter().try_for_each(|row| visit(row))
    }

    fn now(&self) -> Result<Duration, DbError> {
        let sql = "SELECT CAST(extract(epoch FROM clock_timestamp()) * 1000000 AS BIGINT)";
        (self as &dyn Db).value(sql, &[]).map(|micros: i64| Duration::from_micros(micros as u64))
    }
}

fn within<T>(
    runtime: &Runtime,
    deadline: Duration,
    work: impl Future<Output = Result<T, tokio_postgres::Error>>,
) -> Result<T, DbError> {
    let result = runtime.block_on(async { tokio::time::timeout(deadline, work).await });
    let result = result.map_err(|_| format!("it has not answered in {deadline:?}"));
    result.and_then(|result| result.map_err(|error| describe(&error))).map_err(DbError::Remote)
}

/// PostgreSQL's details are left out, since they can quote a row.
fn describe(error: &tokio_postgres::Error) -> String {
    match error.as_db_error() {
        Some(refusal) => refusal.message().into(),
        None => {
            std::iter::successors(Some(error as &dyn Error), |&error| error.source()).join(": ")
        }
    }
}
