//! Reads a mapping file. Every file that one release accepts, later ones must accept too, so
//! unknown keys are refused: that keeps them free for new meanings.

mod class;
mod subject;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::error::{MappingError, quoted};
use super::{Mapping, Origin};
use subject::Draft;

type Key<'a> = Spanned<DeString<'a>>;
type Value<'a> = Spanned<DeValue<'a>>;

const BUILTIN: [(&str, &str); 9] = [
    ("articles", include_str!("../builtin/articles.toml")),
    ("products", include_str!("../builtin/products.toml")),
    ("recipes", include_str!("../builtin/recipes.toml")),
    ("events", include_str!("../builtin/events.toml")),
    ("faqs", include_str!("../builtin/faqs.toml")),
    ("jobs", include_str!("../builtin/jobs.toml")),
    ("places", include_str!("../builtin/places.toml")),
    ("videos", include_str!("../builtin/videos.toml")),
    ("auto", include_str!("../builtin/auto.toml")),
];

impl Mapping {
    /// Reads a mapping file, in UTF-8 or UTF-16. Needs the `toml` feature.
    ///
    /// ```
    /// use metasplice::{Mapping, ValueType};
    ///
    /// let mapping = Mapping::from_toml(r#"
    ///     [classes.published]
    ///     sources = ["jsonld.*.*.datePublished", "microdata.*.*.datePublished"]
    ///     type = "date"
    /// "#)?;
    /// assert_eq!(mapping.classes()[0].value_type, ValueType::Date);
    /// # Ok::<(), metasplice::MappingError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first mistake in the file, with its line.
    pub fn from_toml(file: impl AsRef<[u8]>) -> Result<Self, MappingError> {
        let text = decode(file.as_ref());
        let mapping = Self::new(File(&text).read()?.into_classes())?;
        Ok(Self { origin: Origin::File(text.into()), ..mapping })
    }

    /// A shipped mapping: `articles`, `events`, `faqs`, `jobs`, `places`, `products`, `recipes`,
    /// `videos`, or `auto`, which chooses among them for each page. Needs the `toml` feature.
    ///
    /// ```
    /// let recipes = metasplice::Mapping::builtin("recipes")?;
    /// assert!(recipes.classes().iter().any(|class| class.name == "ingredient"));
    /// # Ok::<(), metasplice::MappingError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If none has that name. The message lists those that there are.
    pub fn builtin(name: &str) -> Result<Self, MappingError> {
        let mapping = Self::from_toml(choose("a shipped mapping's name", name, &BUILTIN)?)?;
        Ok(Self { origin: Origin::Builtin(name.into()), ..mapping })
    }
}

/// Bytes that do not decode become U+FFFD, which does no harm in a comment.
fn decode(file: &[u8]) -> String {
    // A BOM overrules this. Without one: TOML starts with an ASCII character, and never with NUL.
    let encoding = match file {
        [0, ..] => UTF_16BE,
        [_, 0, ..] => UTF_16LE,
        _ => UTF_8,
    };
    encoding.decode(file).0.replace("\r\n", "\n").replace('\r', "\n")
}

fn choose<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> Result<T, MappingError> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
        MappingError::new(format!("{what} is one of {}, not {}", names.join(", "), quoted(word)))
    })
}

/// A table's entries in the file's order.
fn entries<'t, 'a>(table: &'t DeTable<'a>) -> Vec<(&'t Key<'a>, &'t Value<'a>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

/// A file's text, in which errors find their lines.
struct File<'a>(&'a str);

impl File<'_> {
    fn read(&self) -> Result<Draft, MappingError> {
        let root = DeTable::parse(self.0).map_err(|error| {
            let mistake = MappingError::new(format!("not valid TOML: {}", error.message()));
            self.at_offset(error.span().map_or(0, |span| span.start), mistake)
        })?;
        self.draft(root.get_ref(), true)
    }

    /// A string, or each of a list of them, with its place.
    fn strings<'v, 'a>(
        &self,
        what: &str,
        value: &'v Value<'a>,
    ) -> Result<Vec<(&'v Value<'a>, &'v str)>, MappingError> {
        let read = |item| Ok((item, self.string(what, item)?.trim()));
        match value.get_ref() {
            DeValue::Array(items) => items.iter().map(read).collect(),
            _ => Ok(vec![read(value)?]),
        }
    }

    fn flag(&self, key: &str, value: &Value<'_>) -> Result<bool, MappingError> {
        match value.get_ref() {
            DeValue::Boolean(is_true) => Ok(*is_true),
            _ => Err(self.mistake(value, format!("{key} must be true or false"))),
        }
    }

    fn table<'v, 'a>(
        &self,
        key: &Key<'_>,
        value: &'v Value<'a>,
    ) -> Result<&'v DeTable<'a>, MappingError> {
        match value.get_ref() {
            DeValue::Table(table) => Ok(table),
            _ => Err(self.mistake(key, format!("{} must be a table", quoted(key.get_ref())))),
        }
    }

    fn choice<T: Copy>(
        &self,
        key: &str,
        value: &Value<'_>,
        choices: &[(&str, T)],
    ) -> Result<T, MappingError> {
        choose(key, self.string(key, value)?.trim(), choices).map_err(|error| self.at(value, error))
    }

    fn string<'v>(&self, what: &str, value: &'v Value<'_>) -> Result<&'v str, MappingError> {
        match value.get_ref() {
            DeValue::String(text) => self.decoded(value, text),
            _ => Err(self.mistake(value, format!("{what} must be a string in quotes"))),
        }
    }

    fn decoded<'v, T>(&self, place: &Spanned<T>, text: &'v str) -> Result<&'v str, MappingError> {
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(
                self.mistake(place, "some bytes are not UTF-8; save the file as UTF-8".into())
            );
        }
        Ok(text)
    }

    fn mistake<T>(&self, place: &Spanned<T>, message: String) -> MappingError {
        self.at(place, MappingError::new(message))
    }

    fn at<T>(&self, place: &Spanned<T>, error: MappingError) -> MappingError {
        self.at_offset(place.span().start, error)
    }

    fn at_offset(&self, offset: usize, mut error: MappingError) -> MappingError {
        let line_feeds = self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        error.line = Some(line_feeds as u64 + 1);
        error
    }
}
