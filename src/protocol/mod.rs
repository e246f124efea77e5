//! Online messages and rooms.
