//! Finds the cells in a row of bare coordinates, such as `2 2 2 2 1 1 1 1` or `2,2,2,2`.

use crate::record::notation::COORDINATE_SEPARATORS;

/// A row is lone digits that all have the same separator between them. Only the board's dimensions
/// say where one cell ends and the next begins.
pub(super) struct CoordinateReader {
    dimensions: usize,
    /// How many digits of the present row have not been read yet.
    digits_left: usize,
}

impl CoordinateReader {
    pub fn new(dimensions: usize) -> Self {
        Self {
            dimensions,
            digits_left: 0,
        }
    }

    /// How many bytes at the start of `text` are one cell's coordinates, if any are.
    pub fn next_cell(&mut self, text: &str, starts_line: bool) -> Option<usize> {
        if !starts_with_lone_digit(text) {
            return None;
        }
        let after_digit = &text[1..];
        let after_separator = after_digit.trim_start_matches(COORDINATE_SEPARATORS);
        let separator = &after_digit[..after_digit.len() - after_separator.len()];
        if self.digits_left == 0 {
            self.digits_left = self.count_digits(text, separator, starts_line)?;
        }
        // A row that is not a whole number of cells is taken as one, to be refused by its length.
        let digits = if self.digits_left.is_multiple_of(self.dimensions) {
            self.dimensions
        } else {
            self.digits_left
        };
        self.digits_left -= digits;
        Some(digits + (digits - 1) * separator.len())
    }

    /// The coordinates in the row that starts here. `None` if its first digit is not one.
    fn count_digits(&self, text: &str, separator: &str, starts_line: bool) -> Option<usize> {
        let mut count = 1;
        let mut rest = &text[1..];
        while let Some(next) = rest.strip_prefix(separator)
            && starts_with_lone_digit(next)
        {
            count += 1;
            rest = &next[1..];
        }

        // In `2 2 2 2 2.` the last digit is the next move's number.
        if count % self.dimensions == 1 && rest.starts_with(['.', ')']) {
            count -= 1;
        }
        // In `1,2,2,2,2` and in `1 2,2,2,2` the first digit is the row's number.
        let has_one_too_many = count % self.dimensions == 1;
        let changes_separator = count == 2 && rest.starts_with([',', ';']);
        let starts_with_number = starts_line && (has_one_too_many || changes_separator);
        (count >= 2 && !starts_with_number).then_some(count)
    }
}

/// Not the start of a longer number, a word or a result.
fn starts_with_lone_digit(text: &str) -> bool {
    match text.strip_prefix(|c: char| c.is_ascii_digit()) {
        Some(rest) => !rest.starts_with(|c: char| c.is_alphanumeric() || c == '-' || c == '/'),
        None => false,
    }
}
