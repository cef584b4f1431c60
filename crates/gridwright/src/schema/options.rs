//! Options by name, as a binding collects them before it knows which request they are for.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::{Error, Result};

/// Reads a request from a JSON object. An error names the option that is unknown or ill-formed.
pub fn from_json<Request: DeserializeOwned>(text: &str) -> Result<Request> {
    Options::from_json(text)?.read()
}

/// The values of some options, by their names in snake case.
#[derive(Clone, Debug, Default)]
pub struct Options(pub Map<String, Value>);

impl Options {
    /// Those of a JSON object.
    pub fn from_json(text: &str) -> Result<Self> {
        serde_json::from_str(text)
            .map(Self)
            .map_err(|error| Error::invalid(format!("the options are not a JSON object: {error}")))
    }

    /// The same, unless they give one of these, which the call has no use for.
    pub fn lacking(&self, names: &[&str]) -> Result<&Self> {
        match names.iter().find(|&&name| self.0.get(name).is_some_and(|it| !it.is_null())) {
            Some(name) => Err(unknown(name)),
            None => Ok(self),
        }
    }

    /// The request that they make. An error names the option that is unknown or ill-formed.
    pub fn read<Request: DeserializeOwned>(&self) -> Result<Request> {
        Request::deserialize(&self.0).map_err(|error| {
            // Every option has a default, so the one at fault also fails by itself.
            let alone = |(name, value): (&String, &Value)| {
                let mut alone = Map::new();
                alone.insert(name.clone(), value.clone());
                let fault = Request::deserialize(&alone).err()?.to_string();
                Some(match fault.starts_with(&format!("unknown field `{name}`")) {
                    true => unknown(name),
                    false => Error::of_option(name, format!("is refused: {fault}")),
                })
            };
            self.0.iter().find_map(alone).unwrap_or_else(|| Error::invalid(error.to_string()))
        })
    }
}

fn unknown(name: &str) -> Error {
    Error::of_option(name, "is not an option here")
}
