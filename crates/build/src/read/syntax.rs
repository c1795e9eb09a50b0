//! Text that is not TOML. A parser says what it expected, which is seldom the mistake, so the usual
//! mistakes are mended in turn, and the one whose mending lets the line parse is named.

use crate::{Diagnostic, input::TextFile};
use regex_lite::Regex;
use toml::de::{DeTable, Error};

/// No longer line is worth showing mended.
const LONGEST_LINE: usize = 400;

/// A pattern, what replaces it, and the mistake.
const MENDS: &[(&str, &str, &str)] = &[
    (r"([=\s\[]-?\d+),(\d+\s*(?:$|[#}]|, ))", "$1.$2", "a number has a decimal point, not a comma"),
    (r"([=\s\[,]-?)\.(\d)", "${1}0.$2", "a number has a digit before its point"),
    (r"(\d)\.([\s,\]}]|$)", "$1$2", "a number does not end in a point"),
    (r"(=\s*)(-?\d{1,3}) (\d{3})\s*$", "$1$2$3", "a number has no space in it"),
    (
        r"(=\s*)(-?[\d.]+)\s*(?:\.\.=?|-|to|,|\s)\s*(-?[\d.]+)\s*(#|$)",
        "$1[$2, $3]$4",
        "two numbers go in [ ]",
    ),
    (r"(=\s*)((?:-?[\d.]+\s*,\s*)+-?[\d.]+)", "$1[$2]", "a list goes in [ ]"),
    (r"\(([^()]*)\)", "[$1]", "a list goes in [ ]"),
    (r"\{([^{}=:]+)\}", "[$1]", "a list goes in [ ]"),
    (r";\s*(#|$)", "$1", "a line does not end in `;`"),
    (r";", ",", "a comma separates items, not `;`"),
    (r#"([\d"\]}])\s+([-\w"\[{])"#, "$1, $2", "a comma is missing"),
    (r",\s*(#|$)", "$1", "a line does not end in a comma"),
    (r"^```", "# ```", "a Markdown fence is no part of the file"),
    (r"\x{A0}", " ", "it has a no-break space, U+00A0"),
    (r"(?:^|(\s))//", "$1#", "a comment begins with #"),
    (r"(\d)\s*(?:s|px|deg|°|f)([\s,\]}]|$)", "$1$2", "a number has no unit or suffix"),
    (r"(?i)(=\s*)(?:true|yes|on)\b", "${1}true", "the word is `true`, in lower case"),
    (r"(?i)(=\s*)(?:false|no|off)\b", "${1}false", "the word is `false`, in lower case"),
    (
        r"([=\[,]\s*)(#[[:xdigit:]]{6})\b",
        "$1\"$2\"",
        "a color goes in quotes, or # begins a comment",
    ),
    (r"(=\s*)([A-Za-z][\w./]*)", "$1\"$2\"", "a word goes in quotes"),
    (r"\\+", "/", "a backslash in quotes is an escape, so a path has `/`"),
    (r"(\w)\s*:\s*", "$1 = ", "`=` follows a key, not `:`"),
    (r#"^(\s*\w+)\s+([-\d"\[{])"#, "$1 = $2", "`=` is missing"),
    (r"^(\s*[A-Za-z]+) ([A-Za-z]+\s*=)", "${1}_$2", "a key has no space in it"),
];

pub fn explain(file: &TextFile, error: &Error) -> Diagnostic {
    let span = error.span().unwrap_or_default();
    let why = mend(&file.text, span.start).unwrap_or_else(|| {
        // A space or a quote that was pasted from a web page looks just like the right one.
        let odd = file.text.get(span.clone()).and_then(|text| text.chars().find(|c| !c.is_ascii()));
        let hint = odd
            .map(|c| format!(". It has the character U+{:04X}, which is not ASCII", u32::from(c)));
        format!("{}{}", error.message(), hint.unwrap_or_default())
    });
    file.at(span, format!("this is not TOML: {why}"))
}

/// The mistake in the line that has the byte `at`, and that line mended.
fn mend(text: &str, at: usize) -> Option<String> {
    let start = text[..text.floor_char_boundary(at)].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next().filter(|line| line.len() <= LONGEST_LINE)?;
    MENDS.iter().find_map(|&(pattern, replacement, mistake)| {
        let pattern = Regex::new(pattern).expect("the patterns are valid");
        let mended = pattern.replace_all(line, replacement);
        // The lines before may open a list, and those after may have mistakes of their own.
        let parses = |rest: &str| DeTable::parse(&[&text[..start], &mended, rest].concat()).is_ok();
        let is_mended = mended != line && (parses("") || parses(&text[start + line.len()..]));
        is_mended.then(|| format!("{mistake}. Did you mean `{}`?", mended.trim()))
    })
}
