//! The list of what an import changed or could not carry.

use std::fmt;

/// How the effect differs from its source, a sentence an entry.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// What was scaled, cut or approximated.
    pub changed: Vec<String>,
    /// What the effect has no way to show.
    pub lost: Vec<String>,
}

impl Report {
    pub(super) fn change(&mut self, what: impl Into<String>) {
        self.changed.push(what.into());
    }

    pub(super) fn lose(&mut self, what: impl Into<String>) {
        self.lost.push(what.into());
    }

    pub(super) fn append(&mut self, other: Self) {
        self.changed.extend(other.changed);
        self.lost.extend(other.lost);
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (heading, entries) in [("Changed", &self.changed), ("Not carried", &self.lost)] {
            if !entries.is_empty() {
                writeln!(f, "{heading}:")?;
            }
            entries.iter().try_for_each(|entry| writeln!(f, "- {entry}"))?;
        }
        Ok(())
    }
}
