pub(crate) fn t(i: usize, default: f32) -> f32 {
    static V: std::sync::LazyLock<Vec<Option<f32>>> = std::sync::LazyLock::new(|| {
        (0..40)
            .map(|i| {
                std::env::var(format!("T{i}"))
                    .ok()
                    .map(|s| s.parse().unwrap())
            })
            .collect()
    });
    V[i].unwrap_or(default)
}
