//! From a record to JSON, and the strings that stand for the numbers that JSON lacks.

use crate::base::Json;
use crate::geometry::record::ObjectGeometryData;
use crate::geometry::space::Bounds;

/// The one NaN that is written without its bits.
const PLAIN_NAN: u32 = 0x7fc0_0000;

impl ObjectGeometryData {
    /// The stored fields as one line of JSON, which [`read_json`](crate::geometry::read_json)
    /// turns back into the same bits.
    pub fn to_json(&self) -> String {
        let mut json = Json::default();
        self.write_members(json.raw("{")).raw("}");
        String::from_utf8_lossy(json.as_bytes()).into_owned()
    }

    /// Appends the stored fields to an object that is open in `json`.
    pub(crate) fn write_members<'j>(&self, json: &'j mut Json) -> &'j mut Json {
        self.bounds.write_with(json.key("bounds"), exact_float);
        json.key("size").array(self.size, exact_float);
        json.key("pivot").array(self.pivot, exact_float);
        json.key("legSize").array(self.leg_size, exact_float);
        json.key("legOffset").array(self.leg_offset, exact_float);
        json.key("flags").integer(self.flags.bits());
        json.key("flagNames").array(self.flags.iter_names(), |json, (name, _)| json.string(name))
    }
}

impl Bounds {
    /// Appends `{"min":…,"max":…}`, with each number through `float`.
    pub(crate) fn write_with(
        self,
        json: &mut Json,
        float: impl Fn(&mut Json, f32) -> &mut Json,
    ) -> &mut Json {
        json.raw("{").key("min").array(self.min, &float).key("max").array(self.max, &float).raw("}")
    }
}

fn exact_float(json: &mut Json, number: f32) -> &mut Json {
    match number.to_bits() {
        bits if number.is_nan() && bits != PLAIN_NAN => json.raw(format!("\"NaN:{bits:#x}\"")),
        _ => json.float(number),
    }
}

pub(super) fn parse_non_finite(text: &str) -> Option<f32> {
    match text {
        "Infinity" => Some(f32::INFINITY),
        "-Infinity" => Some(f32::NEG_INFINITY),
        "NaN" => Some(f32::from_bits(PLAIN_NAN)),
        _ => {
            let bits = u32::from_str_radix(text.strip_prefix("NaN:0x")?, 16).ok()?;
            Some(f32::from_bits(bits)).filter(|number| number.is_nan())
        }
    }
}
