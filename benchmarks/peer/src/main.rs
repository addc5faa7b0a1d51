//! The `picnic-bindings` crate behind a line protocol, for `../client.ts`.
//!
//! A request is one line of fields separated by single spaces. Bytes are in hex, so an empty message
//! is an empty field. A key's first byte selects the parameter set.
//!
//! | Request                                          | Result            |
//! |--------------------------------------------------|-------------------|
//! | `sign SECRET_KEY MESSAGE`                        | the signature     |
//! | `verify PUBLIC_KEY MESSAGE SIGNATURE`            | `true` or `false` |
//! | `time-sign COUNT SECRET_KEY MESSAGE`             | nanoseconds taken |
//! | `time-verify COUNT PUBLIC_KEY MESSAGE SIGNATURE` | nanoseconds taken |
//!
//! The reply is one line: `ok RESULT` or `error REASON`.

mod hex;

use std::error::Error;
use std::hint::black_box;
use std::io;
use std::time::Instant;

use picnic_bindings::{DynamicSigningKey, DynamicVerificationKey, RawVerifier, Signer};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> io::Result<()> {
    for request in io::stdin().lines() {
        match answer(&request?) {
            Ok(result) => println!("ok {result}"),
            Err(reason) => println!("error {reason}"),
        }
    }
    Ok(())
}

fn answer(request: &str) -> Result<String> {
    let fields: Vec<&str> = request.split(' ').collect();
    match fields[..] {
        ["sign", key, message] => {
            let signature = signing_key(key)?.try_sign(&hex::decode(message)?)?;
            Ok(hex::encode(signature.as_ref()))
        }
        ["verify", key, message, signature] => {
            let (message, signature) = (hex::decode(message)?, hex::decode(signature)?);
            let verdict = verification_key(key)?.verify_raw(&message, &signature);
            Ok(verdict.is_ok().to_string())
        }
        ["time-sign", count, key, message] => {
            let (key, message) = (signing_key(key)?, hex::decode(message)?);
            time(count.parse()?, || Ok(key.try_sign(&message)?))
        }
        ["time-verify", count, key, message, signature] => {
            let key = verification_key(key)?;
            let (message, signature) = (hex::decode(message)?, hex::decode(signature)?);
            time(count.parse()?, || Ok(key.verify_raw(&message, &signature)?))
        }
        _ => Err("unknown request".into()),
    }
}

/// Stops at a failure, which would otherwise pass for a fast run.
fn time<T>(count: u32, operation: impl Fn() -> Result<T>) -> Result<String> {
    // Warms the caches, as the package's own timer does.
    black_box(operation()?);
    let start = Instant::now();
    for _ in 0..count {
        black_box(operation()?);
    }
    Ok(start.elapsed().as_nanos().to_string())
}

fn signing_key(text: &str) -> Result<DynamicSigningKey> {
    Ok(hex::decode(text)?.as_slice().try_into()?)
}

fn verification_key(text: &str) -> Result<DynamicVerificationKey> {
    Ok(hex::decode(text)?.as_slice().try_into()?)
}
