//! Reads a mapping file. Every file that one release accepts, later ones must accept too, so
//! unknown keys are refused: that keeps them free for new meanings.

use std::collections::HashSet;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::error::{MappingError, quoted};
use super::source::Pattern;
use super::{Class, Mapping, Take, ValueType};

type Key<'a> = Spanned<DeString<'a>>;
type Value<'a> = Spanned<DeValue<'a>>;

const BUILTIN: [(&str, &str); 3] = [
    ("articles", include_str!("builtin/articles.toml")),
    ("products", include_str!("builtin/products.toml")),
    ("recipes", include_str!("builtin/recipes.toml")),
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
        Self::new(File(&decode(file.as_ref())).classes()?)
    }

    /// A shipped mapping: `articles`, `products` or `recipes`. Needs the `toml` feature.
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
        Self::from_toml(choose("a shipped mapping's name", name, &BUILTIN)?)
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
    fn classes(&self) -> Result<Vec<Class>, MappingError> {
        let root = DeTable::parse(self.0).map_err(|error| {
            let mistake = MappingError::new(format!("not valid TOML: {}", error.message()));
            self.at_offset(error.span().map_or(0, |span| span.start), mistake)
        })?;
        let (mut classes, mut names) = (Vec::new(), HashSet::new());
        for (key, value) in entries(root.get_ref()) {
            let ("classes", DeValue::Table(table)) = (key.get_ref().as_ref(), value.get_ref())
            else {
                let found = quoted(key.get_ref());
                let message = format!("unexpected {found}; each class starts with [classes.NAME]");
                return Err(self.mistake(key, message));
            };
            for (name, value) in entries(table) {
                let class = self.class(name, value)?;
                class.check(&mut names).map_err(|error| self.at(name, error))?;
                classes.push(class);
            }
        }
        Ok(classes)
    }

    fn class(&self, name: &Key<'_>, value: &Value<'_>) -> Result<Class, MappingError> {
        let mut class = Class::new(self.decoded(name, name.get_ref())?, [""; 0]);
        let DeValue::Table(table) = value.get_ref() else {
            let message = format!("class {} must be a table with sources", quoted(&class.name));
            return Err(self.mistake(name, message));
        };
        for (key, value) in entries(table) {
            match key.get_ref().as_ref() {
                "sources" => class.sources = self.sources(value)?,
                "take" => {
                    let choices = [("first", Take::First), ("all", Take::All)];
                    class.take = self.choice("take", value, &choices)?;
                }
                "type" => {
                    let types = [ValueType::Text, ValueType::Number, ValueType::Date];
                    class.value_type = self.choice("type", value, &types.map(|t| (t.name(), t)))?;
                }
                other => {
                    let advice = match value.get_ref() {
                        DeValue::Table(_) => "a class's name cannot have a dot",
                        _ => "a class has sources, take and type",
                    };
                    return Err(
                        self.mistake(key, format!("unknown key {}; {advice}", quoted(other)))
                    );
                }
            }
        }
        Ok(class)
    }

    fn sources(&self, value: &Value<'_>) -> Result<Vec<String>, MappingError> {
        let read = |item: &Value<'_>| {
            let source = self.string("a source", item)?.trim();
            Pattern::new(source).map_err(|error| self.at(item, error))?;
            Ok(source.to_owned())
        };
        match value.get_ref() {
            DeValue::Array(items) => items.iter().map(read).collect(),
            _ => Ok(vec![read(value)?]),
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
