use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=brokerdeck");
    // protox is a compiler in Rust, so that building needs no protoc.
    let internal = protox::compile(["brokerdeck/worker/v1/worker.proto"], ["."])?;
    tonic_prost_build::configure().compile_fds(internal)?;

    let mut public = protox::Compiler::new(["."])?;
    public
        .include_imports(true)
        .include_source_info(true)
        .open_file("brokerdeck/clients/v1/clients.proto")?;
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("clients.bin"), public.encode_file_descriptor_set())?;
    Ok(tonic_prost_build::configure().compile_fds(public.file_descriptor_set())?)
}
