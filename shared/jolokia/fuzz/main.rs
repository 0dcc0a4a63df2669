#![no_main]

// An error is a fine answer to nonsense. A panic, a hang or a huge allocation is not.
libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    brokerdeck_jolokia::read_every_way(body);
});
