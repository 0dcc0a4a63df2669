//! An MQTT 3.1.1 client, which sends at QoS 1. That version has no properties, so only bodies travel.

use anyhow::{Result, bail, ensure};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::message::{Body, Message};
use crate::broker::{PASSWORD, USERNAME};
use crate::jolokia::Queue;

const CONNECT: u8 = 0x10;
const CONNECTED: [u8; 4] = [0x20, 2, 0, 0];
const PUBLISH_AT_LEAST_ONCE: u8 = 0x32;
const PUBLISHED: [u8; 4] = [0x40, 2, 0, 1];
const DISCONNECT: [u8; 2] = [0xe0, 0];
const SUBSCRIBE: u8 = 0x82;
const SUBSCRIBED: [u8; 5] = [0x90, 3, 0, 1, 0];
/// Level 4; a clean session with a user and password; no keep-alive.
const OPTIONS: [u8; 4] = [4, 0xc2, 0, 0];

pub(super) async fn send(mut socket: TcpStream, queue: &Queue, messages: &[Message]) -> Result<()> {
    connect(&mut socket, &uuid::Uuid::new_v4().simple().to_string()).await?;
    let topic = string(&queue.address.replace('.', "/"))?;
    for message in messages {
        let body = match &message.body {
            Body::Text(text) => text.as_bytes(),
            Body::Bytes(bytes) => bytes,
            _ => bail!("MQTT carries only bytes"),
        };
        // Each is acknowledged before the next, so one packet id does for all.
        let packet = [&topic, &PUBLISHED[2..], body].concat();
        exchange(&mut socket, PUBLISH_AT_LEAST_ONCE, &packet, PUBLISHED).await?;
    }
    Ok(socket.write_all(&DISCONNECT).await?)
}

pub(super) async fn subscribe(mut socket: TcpStream, client: &str, address: &str) -> Result<TcpStream> {
    connect(&mut socket, client).await?;
    let packet = [&SUBSCRIBED[2..4], &string(&address.replace('.', "/"))?, &[0]].concat();
    exchange(&mut socket, SUBSCRIBE, &packet, SUBSCRIBED).await?;
    Ok(socket)
}

async fn connect(socket: &mut TcpStream, client: &str) -> Result<()> {
    let login = [string("MQTT")?, OPTIONS.into(), string(client)?, string(USERNAME)?, string(PASSWORD)?];
    exchange(socket, CONNECT, &login.concat(), CONNECTED).await
}

async fn exchange<const N: usize>(
    socket: &mut TcpStream,
    kind: u8,
    content: &[u8],
    expected: [u8; N],
) -> Result<()> {
    let (mut packet, mut length) = (vec![kind], content.len());
    while length >= 0x80 {
        packet.push(length as u8 | 0x80);
        length >>= 7;
    }
    packet.push(length as u8);
    socket.write_all(&[&packet, content].concat()).await?;
    let mut reply = [0; N];
    socket.read_exact(&mut reply).await?;
    ensure!(reply == expected, "expected {expected:02x?}, but got {reply:02x?}");
    Ok(())
}

fn string(text: &str) -> Result<Vec<u8>> {
    Ok([&u16::try_from(text.len())?.to_be_bytes(), text.as_bytes()].concat())
}
