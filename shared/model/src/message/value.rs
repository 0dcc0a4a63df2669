//! Typed values, and the JSON that carries each one exactly.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use utoipa::ToSchema;

use super::content::decode_base64;

pub type Properties = BTreeMap<String, Value>;

/// A property, a map entry or a stream item, with its exact type.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Byte(i8),
    Short(i16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    /// One UTF-16 unit.
    Char(u16),
    String(String),
    Bytes(Vec<u8>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum PropertyType {
    Null,
    #[serde(alias = "Boolean", alias = "bool")]
    Boolean,
    #[serde(alias = "Byte")]
    Byte,
    #[serde(alias = "Short")]
    Short,
    #[serde(alias = "Integer", alias = "integer")]
    Int,
    #[serde(alias = "Long")]
    Long,
    #[serde(alias = "Float")]
    Float,
    #[serde(alias = "Double")]
    Double,
    Char,
    #[serde(alias = "String")]
    String,
    Bytes,
}

impl PropertyType {
    fn expectation(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Boolean => "true or false",
            Self::Byte => "a byte, from -128 to 127",
            Self::Short => "a short, from -32768 to 32767",
            Self::Int => "an int, from -2147483648 to 2147483647",
            Self::Long => "a long, a whole number of 64 bits",
            Self::Float => "a float",
            Self::Double => "a double",
            Self::Char => "one character",
            Self::String => "a string",
            Self::Bytes => "base64",
        }
    }

    /// What a value that names no type is sent as.
    fn of(json: &Json) -> Self {
        match json {
            Json::Null => Self::Null,
            Json::Bool(_) => Self::Boolean,
            Json::Number(number) if number.is_f64() => Self::Double,
            Json::Number(number) if number.as_i64().is_some_and(|whole| i32::try_from(whole).is_ok()) => {
                Self::Int
            }
            Json::Number(_) => Self::Long,
            _ => Self::String,
        }
    }
}

impl Value {
    pub fn kind(&self) -> PropertyType {
        match self {
            Self::Null => PropertyType::Null,
            Self::Bool(_) => PropertyType::Boolean,
            Self::Byte(_) => PropertyType::Byte,
            Self::Short(_) => PropertyType::Short,
            Self::Int(_) => PropertyType::Int,
            Self::Long(_) => PropertyType::Long,
            Self::Float(_) => PropertyType::Float,
            Self::Double(_) => PropertyType::Double,
            Self::Char(_) => PropertyType::Char,
            Self::String(_) => PropertyType::String,
            Self::Bytes(_) => PropertyType::Bytes,
        }
    }

    /// What JSON or a browser would change travels as a string: a long, `NaN` and the infinities.
    pub fn to_json(&self) -> Json {
        let decimal = |text: String| {
            text.parse().ok().and_then(serde_json::Number::from_f64).map_or(Json::String(text), Json::Number)
        };
        match self {
            Self::Null => Json::Null,
            Self::Bool(flag) => (*flag).into(),
            Self::Byte(number) => (*number).into(),
            Self::Short(number) => (*number).into(),
            Self::Int(number) => (*number).into(),
            Self::Long(number) => number.to_string().into(),
            Self::Float(number) => decimal(number.to_string()),
            Self::Double(number) => decimal(number.to_string()),
            Self::Char(unit) => String::from_utf16_lossy(&[*unit]).into(),
            Self::String(text) => text.as_str().into(),
            Self::Bytes(bytes) => STANDARD.encode(bytes).into(),
        }
    }

    /// Takes any value as a string too, since forms send only those. The error says what was expected.
    pub fn from_json(json: &Json, kind: Option<PropertyType>) -> Result<Self, &'static str> {
        let kind = kind.unwrap_or_else(|| PropertyType::of(json));
        let text = match json {
            Json::Null => return Ok(Self::Null),
            Json::String(text) => text.clone(),
            Json::Bool(_) | Json::Number(_) => json.to_string(),
            Json::Array(_) | Json::Object(_) => return Err("a string, number or boolean"),
        };
        let figure = text.trim();
        // A decimal too large for its type would silently become infinite.
        let overflows =
            |is_infinite: bool| is_infinite && figure.contains(|sign: char| sign.is_ascii_digit());
        let value = match kind {
            PropertyType::Null => figure.is_empty().then_some(Self::Null),
            PropertyType::Boolean => figure.to_ascii_lowercase().parse().ok().map(Self::Bool),
            PropertyType::Byte => figure.parse().ok().map(Self::Byte),
            PropertyType::Short => figure.parse().ok().map(Self::Short),
            PropertyType::Int => figure.parse().ok().map(Self::Int),
            PropertyType::Long => figure.parse().ok().map(Self::Long),
            PropertyType::Float => {
                figure.parse().ok().filter(|number: &f32| !overflows(number.is_infinite())).map(Self::Float)
            }
            PropertyType::Double => {
                figure.parse().ok().filter(|number: &f64| !overflows(number.is_infinite())).map(Self::Double)
            }
            PropertyType::Char => match Vec::from_iter(text.encode_utf16())[..] {
                [unit] => Some(Self::Char(unit)),
                _ => None,
            },
            PropertyType::Bytes => decode_base64(figure).map(Self::Bytes),
            PropertyType::String => Some(Self::String(text)),
        };
        value.ok_or(kind.expectation())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_value_survives_json_text() {
        for value in [
            Value::Null,
            Value::Bool(true),
            Value::Byte(-128),
            Value::Short(7),
            Value::Int(i32::MIN),
            Value::Long(9_007_199_254_740_993),
            Value::Float(0.1),
            Value::Float(f32::NEG_INFINITY),
            Value::Double(1.234_567_890_123_456_7e-300),
            Value::Char('注' as u16),
            Value::String(" 12 ".into()),
            Value::Bytes(vec![0, 255]),
        ] {
            let json = serde_json::from_str(&value.to_json().to_string()).unwrap();
            assert_eq!(Value::from_json(&json, Some(value.kind())), Ok(value));
        }
        assert_eq!(Value::Float(0.1).to_json(), json!(0.1));
        assert_eq!(Value::Double(f64::NAN).to_json(), json!("NaN"));
    }

    #[test]
    fn a_value_without_a_type_takes_the_narrowest_usual_one() {
        let typed = |json| Value::from_json(&json, None);
        assert_eq!(typed(json!(5)), Ok(Value::Int(5)));
        assert_eq!(typed(json!(9_007_199_254_740_993_i64)), Ok(Value::Long(9_007_199_254_740_993)));
        assert_eq!(typed(json!("5")), Ok(Value::String("5".into())));
        assert!(typed(json!(u64::MAX)).is_err() && typed(json!([1])).is_err());
    }

    #[test]
    fn a_value_that_does_not_fit_is_refused_not_rounded() {
        for (json, kind) in [
            (json!(128), PropertyType::Byte),
            (json!(1.5), PropertyType::Int),
            (json!("1e99"), PropertyType::Float),
            (json!("yes"), PropertyType::Boolean),
            (json!("ab"), PropertyType::Char),
        ] {
            assert_eq!(Value::from_json(&json, Some(kind)), Err(kind.expectation()));
        }
    }
}
