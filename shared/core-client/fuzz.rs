#![no_main]

// An error is a fine answer to nonsense. A panic, a hang or a huge allocation is not.
libfuzzer_sys::fuzz_target!(|stream: &[u8]| {
    brokerdeck_core_client::decode_stream(stream).ok();
});
