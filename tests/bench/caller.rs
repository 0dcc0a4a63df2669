//! Repeats one HTTP request on one connection, with as little of its own time as possible.
//!
//! In an unoptimized build reqwest adds over half a millisecond to each call, which would be a
//! large part of what is being measured.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use anyhow::{Result, ensure};
use brokerdeck_tests::wait::PATIENCE;
use reqwest::{Body, RequestBuilder};
use url::Position;

pub struct Caller {
    connection: BufReader<TcpStream>,
    message: Vec<u8>,
}

impl Caller {
    pub fn connect(request: RequestBuilder) -> Result<Self> {
        let request = request.build()?;
        let host = request.url().authority();
        let body = request.body().and_then(Body::as_bytes).unwrap_or_default();
        let mut message = Vec::new();
        write!(message, "{} {} HTTP/1.1\r\n", request.method(), &request.url()[Position::BeforePath..])?;
        for (name, value) in request.headers() {
            write!(message, "{name}: {}\r\n", value.to_str()?)?;
        }
        write!(message, "host: {host}\r\ncontent-length: {}\r\n\r\n", body.len())?;
        message.extend_from_slice(body);

        let socket = TcpStream::connect(host)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        Ok(Self { connection: BufReader::new(socket), message })
    }

    /// Sends the request, and returns the whole body of the reply.
    pub fn call(&mut self) -> Result<Vec<u8>> {
        self.connection.get_mut().write_all(&self.message)?;
        let status = self.line()?;
        ensure!(status.starts_with("HTTP/1.1 200"), "the reply was {status:?}");
        let mut length = None;
        while let Some((name, value)) = self.line()?.split_once(':') {
            if name.eq_ignore_ascii_case("content-length") {
                length = Some(value.trim().parse()?);
            }
        }
        match length {
            Some(length) => self.bytes(length),
            None => self.chunks(),
        }
    }

    /// Sends the request, and leaves its endless reply to be read from the socket.
    pub fn into_stream(mut self) -> Result<TcpStream> {
        self.connection.get_mut().write_all(&self.message)?;
        let status = self.line()?;
        ensure!(status.starts_with("HTTP/1.1 200"), "the reply was {status:?}");
        Ok(self.connection.into_inner())
    }

    fn chunks(&mut self) -> Result<Vec<u8>> {
        let mut body = Vec::new();
        loop {
            let size = usize::from_str_radix(&self.line()?, 16)?;
            body.append(&mut self.bytes(size)?);
            self.line()?;
            if size == 0 {
                return Ok(body);
            }
        }
    }

    fn bytes(&mut self, count: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; count];
        self.connection.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn line(&mut self) -> Result<String> {
        let mut line = String::new();
        self.connection.read_line(&mut line)?;
        Ok(line.trim_end().to_owned())
    }
}
