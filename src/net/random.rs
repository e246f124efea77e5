//! Secrets from the operating system.

pub fn random_bits() -> u128 {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("the standard library's hash maps need the same source");
    u128::from_le_bytes(bytes)
}
