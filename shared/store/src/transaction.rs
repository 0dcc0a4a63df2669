//! A transaction that owns its connection, so that it can be handed around as a value.

use std::ops::Deref;

use deadpool_postgres::Object;

use crate::connect::{Connection, Reader, Store};
use crate::error::Result;

pub(crate) struct Transaction {
    /// `None` only while it is being dropped or committed.
    connection: Option<Connection>,
}

impl Reader {
    /// Several reads that see one moment.
    pub(crate) async fn snapshot(&self) -> Result<Transaction> {
        self.begin("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await
    }

    async fn begin(&self, statement: &str) -> Result<Transaction> {
        let transaction = Transaction { connection: Some(self.connection().await?) };
        transaction.control(statement).await?;
        Ok(transaction)
    }
}

impl Store {
    pub(crate) async fn transaction(&self) -> Result<Transaction> {
        self.begin("BEGIN").await
    }
}

impl Transaction {
    pub async fn commit(mut self) -> Result<()> {
        self.control("COMMIT").await?;
        self.connection = None;
        Ok(())
    }
}

impl Deref for Transaction {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        self.connection.as_ref().unwrap_or_else(|| unreachable!("a finished transaction cannot be borrowed"))
    }
}

impl Drop for Transaction {
    /// Closing the connection rolls back without waiting, and keeps it out of the pool.
    fn drop(&mut self) {
        if let Some(Connection(pooled)) = self.connection.take() {
            drop(Object::take(pooled));
        }
    }
}
