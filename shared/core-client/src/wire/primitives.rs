//! Numbers, flags and the protocol's two kinds of string.

use bytes::{BufMut, Bytes, BytesMut};

use crate::error::{Error, Result};

// A `string` is encoded in one of three ways, by its length in UTF-16 units.
const SHORT_STRING_UNITS: usize = 9;
const MEDIUM_STRING_UNITS: usize = 4095;

pub struct Reader(Bytes);

#[derive(Default)]
pub struct Writer(BytesMut);

macro_rules! numbers {
    ($($name:ident),*) => {
        impl Reader {$(
            pub fn $name(&mut self) -> Result<$name> {
                self.array().map($name::from_be_bytes)
            }
        )*}

        impl Writer {$(
            pub fn $name(&mut self, number: $name) -> &mut Self {
                self.bytes(&number.to_be_bytes())
            }
        )*}
    };
}

numbers!(u8, i8, u16, i16, i32, i64, f32, f64);

impl Reader {
    pub fn new(bytes: Bytes) -> Self {
        Self(bytes)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn rest(&mut self) -> Bytes {
        std::mem::take(&mut self.0)
    }

    pub fn bytes(&mut self, length: usize) -> Result<Bytes> {
        if length > self.0.len() {
            return Err(Error::Protocol("a field runs past the end of its packet"));
        }
        Ok(self.0.split_to(length))
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(&self.bytes(N)?);
        Ok(array)
    }

    pub fn length(&mut self) -> Result<usize> {
        usize::try_from(self.i32()?).map_err(|_| Error::Protocol("a length is negative"))
    }

    pub fn sized_bytes(&mut self) -> Result<Bytes> {
        let length = self.length()?;
        self.bytes(length)
    }

    /// The broker writes true as 1 or as 0xFF.
    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.u8()? != 0)
    }

    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        if self.flag()? { read(self).map(Some) } else { Ok(None) }
    }

    /// Half a surrogate pair, which Java allows, becomes U+FFFD.
    pub fn simple_string(&mut self) -> Result<String> {
        Ok(String::from_utf16_lossy(&units(&self.sized_bytes()?, u16::from_le_bytes)?))
    }

    /// For a body, which must not be altered without saying so.
    pub fn exact_simple_string(&mut self) -> Result<String> {
        let units = units(&self.sized_bytes()?, u16::from_le_bytes)?;
        String::from_utf16(&units).map_err(|_| Error::Protocol("a text is not Unicode"))
    }

    pub fn string(&mut self) -> Result<String> {
        let units = match self.length()? {
            length @ ..SHORT_STRING_UNITS => units(&self.bytes(length * 2)?, u16::from_be_bytes)?,
            SHORT_STRING_UNITS..MEDIUM_STRING_UNITS => {
                let length = self.u16()?;
                Self(self.bytes(length.into())?).modified_utf8()?
            }
            _ => return self.simple_string(),
        };
        Ok(String::from_utf16_lossy(&units))
    }

    /// Java's variant of UTF-8, which encodes each UTF-16 unit by itself.
    fn modified_utf8(mut self) -> Result<Vec<u16>> {
        let mut units = Vec::new();
        while !self.is_empty() {
            let (mut unit, continuations) = match self.u8()? {
                lead @ ..0x80 => (u16::from(lead), 0),
                lead @ 0xc0..0xe0 => (u16::from(lead & 0x1f), 1),
                lead @ 0xe0..0xf0 => (u16::from(lead & 0x0f), 2),
                _ => return Err(Error::Protocol("a string is malformed")),
            };
            for _ in 0..continuations {
                unit = unit << 6 | u16::from(self.u8()? & 0x3f);
            }
            units.push(unit);
        }
        Ok(units)
    }
}

fn units(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Vec<u16>> {
    match bytes.as_chunks() {
        (pairs, []) => Ok(pairs.iter().copied().map(unit).collect()),
        _ => Err(Error::Protocol("a string has an odd length")),
    }
}

impl Writer {
    pub fn finish(&mut self) -> Bytes {
        self.0.split().freeze()
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.put_slice(bytes);
        self
    }

    /// What is sent is checked against the frame limit first, so a length always fits.
    pub fn length(&mut self, length: usize) -> &mut Self {
        self.i32(i32::try_from(length).unwrap_or(i32::MAX))
    }

    pub fn sized_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.length(bytes.len()).bytes(bytes)
    }

    pub fn flag(&mut self, flag: bool) -> &mut Self {
        self.u8(flag.into())
    }

    pub fn absent(&mut self) -> &mut Self {
        self.flag(false)
    }

    pub fn optional<T>(
        &mut self,
        value: Option<T>,
        write: impl FnOnce(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        match value {
            Some(value) => write(self.flag(true), value),
            None => self.absent(),
        }
    }

    pub fn simple_string(&mut self, text: &str) -> &mut Self {
        self.sized_bytes(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
    }

    pub fn string(&mut self, text: &str) -> &mut Self {
        let length = text.encode_utf16().count();
        self.length(length);
        match length {
            ..SHORT_STRING_UNITS => text.encode_utf16().fold(self, Self::u16),
            SHORT_STRING_UNITS..MEDIUM_STRING_UNITS => {
                let bytes = modified_utf8(text);
                self.u16(bytes.len() as u16).bytes(&bytes)
            }
            _ => self.simple_string(text),
        }
    }
}

fn modified_utf8(text: &str) -> Vec<u8> {
    let continuation = |bits: u16| 0x80 | (bits & 0x3f) as u8;
    let mut bytes = Vec::new();
    for unit in text.encode_utf16() {
        match unit {
            0x01..0x80 => bytes.push(unit as u8),
            0x00 | 0x80..0x800 => bytes.extend([0xc0 | (unit >> 6) as u8, continuation(unit)]),
            _ => bytes.extend([0xe0 | (unit >> 12) as u8, continuation(unit >> 6), continuation(unit)]),
        }
    }
    bytes
}
