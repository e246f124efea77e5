//! Messages to and from their text.

use serde::{Serialize, de::DeserializeOwned};

use super::text::plain_text;

const MAX_ERROR_CHARS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadMessage {
    #[error("expected a JSON object")]
    NotAnObject,
    /// serde's account may quote the message, so it has been made safe to show.
    #[error("{0}")]
    Invalid(String),
}

pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, BadMessage> {
    // serde would take a list, such as the web game's, for an object's fields in order.
    if !text.trim_start().starts_with('{') {
        return Err(BadMessage::NotAnObject);
    }
    serde_json::from_str(text)
        .map_err(|error| BadMessage::Invalid(plain_text(&error.to_string(), MAX_ERROR_CHARS)))
}

pub fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("messages hold only text, numbers and lists")
}
