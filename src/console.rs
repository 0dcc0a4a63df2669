use brokerdeck_api::Asset;

#[derive(rust_embed::Embed)]
#[folder = "$EMBEDDED_CONSOLE"]
struct Console;

pub fn asset(path: &str) -> Option<Asset> {
    let file = Console::get(path)?;
    Some(Asset { content_type: file.metadata.mimetype().to_owned(), bytes: file.data })
}
