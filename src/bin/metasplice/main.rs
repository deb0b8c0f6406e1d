//! The `metasplice` command.

fn main() {}
