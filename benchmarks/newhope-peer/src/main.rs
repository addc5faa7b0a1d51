//! The `pqcrypto-newhope` crate behind a line protocol, for `../../newhope.ts`.
//!
//! A request is one line, `SCHEME OPERATION COUNT`, with the package's names for the scheme and the
//! operation. The reply is one line: `ok NANOSECONDS` or `error REASON`.

use std::error::Error;
use std::hint::black_box;
use std::io;
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The crate's schemes are modules with the same functions, and share no trait.
macro_rules! time_scheme {
    ($scheme:ident, $operation:expr, $count:expr) => {{
        use pqcrypto_newhope::$scheme::{decapsulate, encapsulate, keypair};
        let (public_key, secret_key) = keypair();
        let (shared_secret, cipher_text) = encapsulate(&public_key);
        if decapsulate(&cipher_text, &secret_key) != shared_secret {
            return Err("the two sides disagree".into());
        }
        match $operation {
            "keygen" => Ok(time($count, keypair)),
            "encapsulate" => Ok(time($count, || encapsulate(&public_key))),
            "decapsulate" => Ok(time($count, || decapsulate(&cipher_text, &secret_key))),
            _ => Err("unknown operation".into()),
        }
    }};
}

fn main() -> io::Result<()> {
    for request in io::stdin().lines() {
        match answer(&request?) {
            Ok(nanoseconds) => println!("ok {nanoseconds}"),
            Err(reason) => println!("error {reason}"),
        }
    }
    Ok(())
}

fn answer(request: &str) -> Result<u128> {
    let fields: Vec<&str> = request.split(' ').collect();
    let [scheme, operation, count] = fields[..] else {
        return Err("unknown request".into());
    };
    let count = count.parse()?;
    match scheme {
        "newhope512" => time_scheme!(newhope512cca, operation, count),
        "newhope1024" => time_scheme!(newhope1024cca, operation, count),
        "newhope512cpa" => time_scheme!(newhope512cpa, operation, count),
        "newhope1024cpa" => time_scheme!(newhope1024cpa, operation, count),
        _ => Err("unknown scheme".into()),
    }
}

fn time<T>(count: u32, operation: impl Fn() -> T) -> u128 {
    // Warms the caches, as the package's own timer does.
    black_box(operation());
    let start = Instant::now();
    for _ in 0..count {
        black_box(operation());
    }
    start.elapsed().as_nanos()
}
