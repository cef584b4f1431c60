//! Custom properties as fields. A member of a class becomes the field `property.member`.

use serde_json::Value as Json;

use super::schema::Property;
use crate::formats::editors::document::{Fields, Value};

/// Keeps a long name from being copied into each of many members.
const LONGEST_OWNER: usize = 256;

pub(super) fn fields(properties: &[Property]) -> Fields {
    let mut fields = Fields::new();
    for Property { name, r#type, value } in properties {
        let values = values(&mut fields, name, r#type, value);
        fields.extend((!value.is_object()).then(|| (name.clone(), values)));
    }
    fields
}

/// The values that `json` gives the field `name`. Those of its members are added to `fields`.
fn values(fields: &mut Fields, name: &str, kind: &str, json: &Json) -> Vec<Value> {
    match json {
        Json::Array(items) => {
            let item = |item: &Json| {
                values(fields, name, item["type"].as_str().unwrap_or_default(), &item["value"])
            };
            items.iter().flat_map(item).collect()
        }
        Json::Object(members) if name.len() <= LONGEST_OWNER => {
            for (member, json) in members {
                let name = format!("{name}.{member}");
                let values = values(fields, &name, "", json);
                if !json.is_object() {
                    fields.entry(name).or_default().extend(values);
                }
            }
            // So that a list of classes is not empty.
            vec![Value::Text("class".into())]
        }
        _ => match Value::of_json(json) {
            Some(Value::Text(id)) if kind == "object" => {
                Vec::from_iter((id != "0").then_some(Value::Reference(id)))
            }
            value => Vec::from_iter(value),
        },
    }
}
