fn main() {
    // The macro that embeds migrations cannot tell Cargo about a new file.
    println!("cargo::rerun-if-changed=../../migrations");
}
