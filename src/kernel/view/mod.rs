//! What comes before the looks. It runs once or twice from a cold cache, so it is here for its shortness.

pub mod focus;
pub mod survey;
