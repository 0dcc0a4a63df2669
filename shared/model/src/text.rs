//! Rules for text that comes from users and brokers.

use std::collections::BTreeSet;

use crate::fault::{Fault, Result};

const MAX_LABEL_CHARS: usize = 100;
const MAX_NAMES: usize = 5;

/// A name that a user gives to something, trimmed and checked.
pub fn label(field: &str, typed: &str) -> Result<String> {
    label_up_to(MAX_LABEL_CHARS, field, typed)
}

pub fn label_up_to(max_chars: usize, field: &str, typed: &str) -> Result<String> {
    let text = typed.trim();
    if text.is_empty() {
        return Err(Fault::invalid(format!("`{field}` is empty.")));
    }
    if text.chars().count() > max_chars {
        return Err(Fault::invalid(format!("`{field}` is longer than {max_chars} characters.")));
    }
    if text.chars().any(char::is_control) {
        return Err(Fault::invalid(format!("`{field}` contains a control character.")));
    }
    Ok(text.to_owned())
}

/// PEM as it arrives from editors and YAML blocks, tidied. `None` if it is blank.
pub fn pem(typed: &str) -> Option<String> {
    let unescaped = typed.trim_start_matches('\u{feff}').replace("\\n", "\n").replace("\\r", "");
    let lines = unescaped.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    Some(lines.map(|line| storable(line) + "\n").collect::<String>()).filter(|pem| !pem.is_empty())
}

/// A file's text: UTF-8, or UTF-16 with the byte-order mark that Windows tools write.
pub fn decoded(bytes: &[u8]) -> Result<String, String> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).ok(),
    };
    let text = text.filter(|text| !text.contains('\0')).ok_or("it is not UTF-8 text; save it as UTF-8")?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// `unit` gives the byte order.
pub(crate) fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, odd) = bytes.as_chunks();
    String::from_utf16(&Vec::from_iter(pairs.iter().copied().map(unit))).ok().filter(|_| odd.is_empty())
}

/// A file that holds one value, less the line ends that editors put around it.
pub fn as_saved(bytes: &[u8]) -> Result<String, String> {
    let value = decoded(bytes)?.trim_matches(['\r', '\n']).to_owned();
    if value.is_empty() { Err("it is empty".into()) } else { Ok(value) }
}

/// Replaces NUL, the one character that PostgreSQL cannot store, with its visible symbol.
pub fn storable(text: &str) -> String {
    text.replace('\0', "\u{2400}")
}

/// Outside text cut to a length that is safe to store and show.
pub fn excerpt(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => storable(&text[..end]) + "…",
        None => storable(text),
    }
}

/// An optional parameter. Forms and scripts send an empty one for none.
pub fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}

/// The name of something that a broker already has, which is taken exactly as it is.
pub fn named(field: &str, name: String) -> Result<String> {
    if name.is_empty() { Err(Fault::invalid(format!("`{field}` is empty."))) } else { Ok(name) }
}

/// The name for something to create on a broker, trimmed and checked.
pub fn new_name(field: &str, typed: &str) -> Result<String> {
    let name = named(field, typed.trim().to_owned())?;
    if name.chars().any(char::is_control) {
        return Err(Fault::invalid(format!("`{field}` contains a control character.")));
    }
    if name.contains("::") {
        return Err(Fault::invalid(format!(
            "`{field}` contains `::`, which to the broker separates an address from a queue."
        )));
    }
    Ok(name)
}

pub fn capitalised(text: &str) -> String {
    let mut signs = text.chars();
    signs.next().into_iter().flat_map(char::to_uppercase).chain(signs).collect()
}

/// "1,200".
pub fn grouped(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let mut grouped = String::from(if number < 0 { "-" } else { "" });
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// FNV-1a. It is stored, and is in names on brokers, so it must never change.
pub fn fingerprint(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// "1 queue", "1,200 queues".
pub fn count(number: i64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// "a, b, c, d, e and 3 more", sorted and without repeats.
pub fn some_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names = Vec::from_iter(BTreeSet::from_iter(names));
    match names.split_at_checked(MAX_NAMES) {
        Some((first, rest)) if !rest.is_empty() => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// "40 s", "12 min", "3 h", "5 days". It is coarse, so that a text with it seldom changes.
pub fn span(time: chrono::TimeDelta) -> String {
    match time.num_seconds().max(0) {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7200 => format!("{} min", seconds / 60),
        seconds @ ..172_800 => format!("{} h", seconds / 3600),
        seconds => count(seconds / 86_400, "day"),
    }
}

/// "900 bytes", "1.5 MiB".
pub fn size(bytes: i64) -> String {
    let unit = [(30, "GiB"), (20, "MiB"), (10, "KiB")].into_iter().find(|(power, _)| bytes >= 1 << power);
    unit.map_or_else(
        || count(bytes, "byte"),
        |(power, unit)| format!("{:.1} {unit}", bytes as f64 / f64::from(1 << power)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_read_as_editors_save_it() {
        assert_eq!(as_saved("\u{feff} pass word \r\n\r\n".as_bytes()).unwrap(), " pass word ");
        assert_eq!(as_saved(b"\xff\xfep\0w\0\r\0\n\0").unwrap(), "pw");
        assert!(as_saved(b"p\0w\0").unwrap_err().contains("UTF-8"));
        assert!(as_saved(b"\n").unwrap_err().contains("empty"));
    }

    #[test]
    fn labels_are_trimmed_and_checked() {
        assert_eq!(label("name", "  注文 eu ").unwrap(), "注文 eu");
        for bad in [" ", "a\0b", "a\nb", &"x".repeat(101)] {
            assert!(label("name", bad).unwrap_err().detail.starts_with("`name`"));
        }
    }

    #[test]
    fn pem_survives_editors_and_indentation() {
        let tidy = "-----BEGIN X-----\nAAAA\n-----END X-----\n";
        for saved in [
            format!("\u{feff}{}", tidy.replace('\n', "\r\n")),
            tidy.replace('\n', "\r"),
            tidy.replace('\n', " \n\n    "),
            tidy.replace('\n', "\\n"),
        ] {
            assert_eq!(pem(&saved).as_deref(), Some(tidy), "{saved:?}");
        }
        assert_eq!(pem(" \r\n"), None);
    }

    #[test]
    fn excerpts_cut_between_characters() {
        assert_eq!(excerpt("注\0文です", 3), "注␀文…");
        assert_eq!(excerpt("abc", 3), "abc");
    }

    #[test]
    fn counts_read_as_english() {
        assert_eq!(count(1, "queue"), "1 queue");
        assert_eq!(count(-100, "message"), "-100 messages");
        assert_eq!(count(999, "queue"), "999 queues");
        assert_eq!(count(1_200_000, "queue"), "1,200,000 queues");
        assert_eq!([900, 3 << 19].map(size), ["900 bytes", "1.5 MiB"]);
    }
}
