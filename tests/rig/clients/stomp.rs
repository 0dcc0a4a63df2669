//! A STOMP 1.2 producer. Properties travel as string headers.

use anyhow::{Result, bail, ensure};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use super::message::{Body, Message};
use crate::broker::{PASSWORD, USERNAME};
use crate::jolokia::Queue;

pub(super) async fn send(socket: TcpStream, queue: &Queue, messages: &[Message]) -> Result<()> {
    let mut socket = BufReader::new(socket);
    let login =
        format!("CONNECT\naccept-version:1.2\nhost:localhost\nlogin:{USERNAME}\npasscode:{PASSWORD}\n");
    exchange(&mut socket, &login, b"", "CONNECTED").await?;
    for message in messages {
        let mut head = format!(
            "SEND\ndestination:{}\ndestination-type:{}\npersistent:true\nreceipt:sent\n",
            queue.address, queue.routing_type
        );
        for [name, _, value] in &message.properties {
            head += &format!("{name}:{value}\n");
        }
        let body = match &message.body {
            Body::Text(text) => text.as_bytes(),
            // The length is what makes the broker store bytes.
            Body::Bytes(bytes) => {
                head += &format!("content-length:{}\n", bytes.len());
                bytes
            }
            _ => bail!("STOMP carries only text and bytes"),
        };
        exchange(&mut socket, &head, body, "RECEIPT").await?;
    }
    exchange(&mut socket, "DISCONNECT\nreceipt:bye\n", b"", "RECEIPT").await
}

async fn exchange(socket: &mut BufReader<TcpStream>, head: &str, body: &[u8], expected: &str) -> Result<()> {
    socket.write_all(&[head.as_bytes(), b"\n", body, b"\0"].concat()).await?;
    let mut frame = Vec::new();
    socket.read_until(0, &mut frame).await?;
    let frame = String::from_utf8_lossy(&frame);
    ensure!(frame.trim_start().starts_with(expected), "expected {expected}, but got {frame:?}");
    Ok(())
}
