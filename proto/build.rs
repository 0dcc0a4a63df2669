fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=brokerdeck");
    // protox is a compiler in Rust, so that building needs no protoc.
    let descriptors = protox::compile(["brokerdeck/worker/v1/worker.proto"], ["."])?;
    Ok(tonic_prost_build::configure().compile_fds(descriptors)?)
}
