//! What a `const fn` needs, and the language lacks.

/// Defines a `const fn` for each field, that takes the arguments listed and sets it to the value.
macro_rules! setters {
    ($($field:ident($($argument:ident: $type:ty),*) = $value:expr;)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](#structfield.", stringify!($field), ").")]
        #[must_use]
        pub const fn $field(mut self $(, $argument: $type)*) -> Self {
            self.$field = $value;
            self
        }
    )*};
}

/// A `for` loop that a `const fn` can run.
macro_rules! each {
    ($item:ident in $slice:expr => $body:block) => {{
        let mut rest = $slice;
        while let [$item, tail @ ..] = rest {
            $body
            rest = tail;
        }
    }};
}

pub(crate) use {each, setters};
