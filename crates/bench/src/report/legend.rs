//! How a plot names and draws each configuration. Neither depends on the results, so two plots can be compared.

use std::collections::HashMap;

use crate::Config;

pub struct Legend {
    /// By label: the configuration's place in their order, and the parts of its label that vary.
    pub series: HashMap<String, (usize, String)>,
    /// The parts that are left out.
    pub shared: String,
}

impl Legend {
    pub fn new(configs: &[&Config]) -> Self {
        let parts: Vec<_> = configs.iter().map(|config| config.parts()).collect();
        let mut keep: [bool; 8] = std::array::from_fn(|at| parts.iter().any(|own| own[at] != parts[0][at]));
        // The engine or the encoding stays where a configuration would have no name without it.
        if configs.iter().any(|config| config.label_with(|at| keep[at]).is_empty()) {
            keep[..2].fill(true);
        }
        let entry = |(place, config): (usize, &&Config)| (config.label(), (place, config.label_with(|at| keep[at])));
        let shared = configs.first().map(|config| config.label_with(|at| !keep[at])).unwrap_or_default();
        Self { series: configs.iter().enumerate().map(entry).collect(), shared }
    }
}
