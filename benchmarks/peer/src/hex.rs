//! Bytes as hexadecimal text.

use crate::Result;

pub fn encode(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn decode(text: &str) -> Result<Vec<u8>> {
    (0..text.len())
        .step_by(2)
        .map(|start| {
            let digits = text.get(start..start + 2).ok_or("malformed hex")?;
            Ok(u8::from_str_radix(digits, 16)?)
        })
        .collect()
}
