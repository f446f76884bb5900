//! Quotes the words of a command for the shell that it will be pasted into.

/// A family of command shells, which differ in how they quote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shell {
    /// sh, bash, zsh and fish.
    Posix,
    /// PowerShell.
    PowerShell,
    /// Windows' Command Prompt.
    Cmd,
}

impl Shell {
    /// The command that passes `words` as they are. Where one spelling suits every shell, it is used.
    ///
    /// ```
    /// use cavegen::Shell;
    /// assert_eq!(Shell::Posix.join(["--title", "Orla’s Hole"]), "--title \"Orla’s Hole\"");
    /// assert_eq!(Shell::PowerShell.join(["Orla's $5"]), "'Orla''s $5'");
    /// ```
    pub fn join(self, words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        words.into_iter().map(|word| self.quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
    }

    fn quoted(self, word: &str) -> String {
        let is_bare = |c: char| c.is_ascii_alphanumeric() || "-_./".contains(c);
        // PowerShell ends a string at a curly quote too.
        let acts_in_double_quotes = |c: char| "\"“”„$`\\!%".contains(c) || c.is_control();
        if !word.is_empty() && word.chars().all(is_bare) {
            return word.to_owned();
        }
        if !word.contains(acts_in_double_quotes) {
            return format!("\"{word}\"");
        }
        match self {
            Self::Posix => shlex::try_quote(word).unwrap_or_default().into_owned(),
            Self::PowerShell => {
                let doubled = |c: char| vec![c; 1 + usize::from("'‘’‚‛".contains(c))];
                format!("'{}'", word.chars().flat_map(doubled).collect::<String>())
            }
            // A percent sign can be escaped only outside quotes.
            Self::Cmd => word.split('%').map(quoted_for_cmd).collect::<Vec<_>>().join("^%"),
        }
    }
}

/// Windows programs read backslashes as escapes only where a quote follows them.
fn quoted_for_cmd(text: &str) -> String {
    let part = |part: &str| format!("{part}{}", &part[part.trim_end_matches('\\').len()..]);
    format!("\"{}\"", text.split('"').map(part).collect::<Vec<_>>().join("\"\""))
}
