//! Reads the file, and the files and variables that it names.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

use brokerdeck_model::fault::root_cause;
use brokerdeck_model::text::{as_saved, decoded};

use super::Mistake;
use super::yaml::Text;

const MAX_FILE_BYTES: u64 = 4 << 20;

pub(super) struct Inputs {
    /// Where relative paths start.
    directory: PathBuf,
    all_read: DefaultHasher,
}

impl Inputs {
    pub fn beside(file: &Path) -> Self {
        Self { directory: file.parent().unwrap_or(Path::new("")).to_owned(), all_read: DefaultHasher::new() }
    }

    /// Changes when anything that was read does.
    pub fn digest(&self) -> u64 {
        self.all_read.finish()
    }

    pub fn text(&mut self, path: &Path) -> Result<String, Mistake> {
        let text = self.bytes(path).and_then(|bytes| decoded(&bytes));
        text.map_err(|why| Mistake::at(None, format!("It cannot be read: {why}.")))
    }

    /// Takes the forms of `key`: itself, its `File` and its `Env`. Gives the value with its line.
    pub fn one_of(&mut self, key: &str, forms: [Option<Text>; 3]) -> Result<Option<Text>, Mistake> {
        let (form, read) = match forms {
            [None, None, None] => return Ok(None),
            [Some(text), None, None] => return Ok(Some(text)),
            [None, Some(file), None] => {
                let path = self.directory.join(file.value.trim());
                let read = self.bytes(&path).and_then(|bytes| as_saved(&bytes));
                (file, read.map_err(|why| format!("`{key}File` {} cannot be used: {why}.", path.display())))
            }
            [None, None, Some(variable)] => {
                let name = variable.value.trim().trim_matches(['$', '{', '}']).to_owned();
                let read = env::var(&name).ok().filter(|value| !value.is_empty());
                (variable, read.ok_or_else(|| format!("`{key}Env` names {name}, which is not set.")))
            }
            several => {
                let line = several.iter().flatten().map(|form| form.referenced.line()).max();
                return Err(Mistake::at(
                    line,
                    format!("Give only one of `{key}`, `{key}File` and `{key}Env`."),
                ));
            }
        };
        let value = read.map_err(|why| Mistake::on(&form, why))?;
        Ok(Some(Text { value, ..form }))
    }

    fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        let mut bytes = Vec::new();
        // Opening a pipe would wait for ever.
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Err("it is not a file".into());
        }
        let read =
            fs::File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(|error| root_cause(&error))?;
        bytes.hash(&mut self.all_read);
        if bytes.len() as u64 > MAX_FILE_BYTES { Err("it is larger than 4 MiB".into()) } else { Ok(bytes) }
    }
}
