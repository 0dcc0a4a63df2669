//! A DNS server on loopback, with the records that a test gives it.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use hickory_proto::op::{Message, OpCode, ResponseCode};
use hickory_proto::rr::rdata::{A, SRV};
use hickory_proto::rr::{Name, RData, Record};
use tokio::net::UdpSocket;
use tokio_util::task::AbortOnDropHandle;

/// As long as a cluster's DNS gives, so that a client which trusts it is too slow.
const TTL_SECONDS: u32 = 30;

#[derive(Default)]
struct Zone {
    records: Vec<Record>,
    is_failing: bool,
}

pub struct DnsServer {
    pub address: SocketAddr,
    zone: Arc<Mutex<Zone>>,
    _task: AbortOnDropHandle<()>,
}

impl DnsServer {
    pub async fn start() -> Result<Self> {
        let (socket, zone) =
            (UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).await?, Arc::<Mutex<Zone>>::default());
        let (address, served) = (socket.local_addr()?, zone.clone());
        let task = tokio::spawn(async move {
            let mut packet = [0; 4096];
            while let Ok((length, client)) = socket.recv_from(&mut packet).await {
                let reply = lock(&served).answer(&packet[..length]);
                if let Ok(reply) = reply {
                    socket.send_to(&reply, client).await.ok();
                }
            }
        });
        Ok(Self { address, zone, _task: AbortOnDropHandle::new(task) })
    }

    pub fn add_host(&self, host: &str, ip: Ipv4Addr) -> Result<()> {
        lock(&self.zone).records.push(Record::from_rdata(name(host)?, TTL_SECONDS, RData::A(A(ip))));
        Ok(())
    }

    /// Replaces the SRV records of `record`.
    pub fn set_service(&self, record: &str, targets: &[(&str, u16)]) -> Result<()> {
        let (record, mut zone) = (name(record)?, lock(&self.zone));
        zone.records.retain(|known| known.name != record);
        for (host, port) in targets {
            let target = RData::SRV(SRV::new(0, 100, *port, name(host)?));
            zone.records.push(Record::from_rdata(record.clone(), TTL_SECONDS, target));
        }
        Ok(())
    }

    pub fn fail(&self, is_failing: bool) {
        lock(&self.zone).is_failing = is_failing;
    }
}

impl Zone {
    fn answer(&self, packet: &[u8]) -> Result<Vec<u8>> {
        let request = Message::from_vec(packet)?;
        let mut reply = Message::response(request.metadata.id, OpCode::Query);
        for query in &request.queries {
            let named = Vec::from_iter(self.records.iter().filter(|record| record.name == query.name));
            if self.is_failing {
                reply.metadata.response_code = ResponseCode::ServFail;
            } else if named.is_empty() {
                reply.metadata.response_code = ResponseCode::NXDomain;
            } else {
                reply.add_answers(
                    named.into_iter().filter(|record| record.record_type() == query.query_type).cloned(),
                );
            }
        }
        Ok(reply.add_queries(request.queries).to_vec()?)
    }
}

fn name(text: &str) -> Result<Name> {
    Ok(Name::from_ascii(format!("{text}."))?)
}

fn lock(zone: &Mutex<Zone>) -> MutexGuard<'_, Zone> {
    zone.lock().unwrap_or_else(PoisonError::into_inner)
}
