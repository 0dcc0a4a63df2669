use bytes::Bytes;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::incoming::kind;
use super::{Reader, Writer};
use crate::{Content, Error, Message, Properties, Value, decode_stream};

fn text() -> impl Strategy<Value = String> {
    let length = prop_oneof![8 => 0..12usize, 1 => 4090..4100usize];
    (vec(any::<char>(), 0..4), length).prop_map(|(odd, length)| String::from_iter(odd) + &"x".repeat(length))
}

fn value() -> impl Strategy<Value = Value> {
    prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::Bool),
        any::<i8>().prop_map(Value::Byte),
        any::<i16>().prop_map(Value::Short),
        any::<i32>().prop_map(Value::Int),
        any::<i64>().prop_map(Value::Long),
        any::<f32>().prop_map(Value::Float),
        any::<f64>().prop_map(Value::Double),
        any::<u16>().prop_map(Value::Char),
        text().prop_map(Value::String),
        any::<Vec<u8>>().prop_map(Value::Bytes),
    ]
}

fn properties() -> impl Strategy<Value = Properties> {
    btree_map("\\PC{0,6}", value(), 0..4)
}

fn content() -> impl Strategy<Value = Content> {
    let bytes = || any::<Vec<u8>>().prop_map(Bytes::from);
    prop_oneof![
        prop::option::of(text()).prop_map(Content::Text),
        bytes().prop_map(Content::Bytes),
        properties().prop_map(Content::Map),
        vec(value(), 0..4).prop_map(Content::Stream),
        bytes().prop_map(Content::Object),
        bytes().prop_map(Content::Raw),
    ]
}

fn message() -> impl Strategy<Value = Message> {
    (text(), content(), properties(), any::<i64>()).prop_map(|(address, content, properties, id)| Message {
        id,
        properties,
        ..Message::new(&address, &content)
    })
}

fn delivery_frame(message: &Message) -> Vec<u8> {
    let packet = Writer::default().i8(kind::MESSAGE).i64(10).message(message).i64(1).i32(1).finish();
    Writer::default().sized_bytes(&packet).finish().into()
}

#[test]
fn strings_change_encoding_at_nine_units() {
    assert_eq!(Writer::default().string("aé").finish(), b"\0\0\0\x02\0a\0\xe9"[..]);
    assert_eq!(
        Writer::default().string("1234567😀").finish(),
        b"\0\0\0\x09\0\x0d1234567\xed\xa0\xbd\xed\xb8\x80"[..]
    );
    assert_eq!(Writer::default().simple_string("aé").finish(), b"\0\0\0\x04a\0\xe9\0"[..]);
}

#[test]
fn a_text_that_is_not_unicode_is_given_raw() {
    let body = Writer::default().flag(true).sized_bytes(&0xd800u16.to_le_bytes()).finish();
    let message = Message { body: body.clone(), ..Message::new("a", &Content::Text(None)) };
    assert_eq!(message.content(), Content::Raw(body));
}

#[test]
fn lengths_are_not_believed() {
    assert!(decode_stream(b"HTTP/1.1 400 Bad Request\r\n").is_err());
    let huge_count = Writer::default().flag(true).i32(i32::MAX).finish();
    assert!(matches!(Reader::new(huge_count).properties(), Err(Error::Protocol(_))));
    assert!(matches!(Reader::new(Writer::default().i32(-1).finish()).string(), Err(Error::Protocol(_))));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(61616), failure_persistence: None, ..Config::default() })]

    #[test]
    fn content_survives_encoding(content in content()) {
        prop_assert_eq!(Message::new("a", &content).content(), content);
    }

    #[test]
    fn a_message_survives_encoding(message in message()) {
        prop_assert_eq!(Reader::new(Writer::default().message(&message).finish()).message().unwrap(), message);
    }

    #[test]
    fn a_message_that_is_cut_short_is_an_error(message in message(), cut: prop::sample::Index) {
        let encoded = Writer::default().message(&message).finish();
        prop_assert!(Reader::new(encoded.slice(..cut.index(encoded.len()))).message().is_err());
    }

    #[test]
    fn a_damaged_frame_never_panics_or_spoils_the_one_before(message in message(), damage in vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let whole = delivery_frame(&message);
        prop_assume!(whole.len() < 1 << 16);
        let mut damaged = whole.clone();
        for (place, byte) in damage {
            *place.get_mut(&mut damaged) = byte;
        }
        prop_assert_eq!(decode_stream(&whole).unwrap(), 1);
        prop_assert!(decode_stream(&[whole, damaged].concat()).map_or(true, |messages| messages >= 1));
    }
}
