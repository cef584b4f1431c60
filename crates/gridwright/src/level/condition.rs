//! Conditions such as `not red and (coin >= 3 or lever)`, which bind as in Python.

/// Brackets and `not`s within each other.
const MAX_DEPTH: usize = 64;

/// `N` is what a name stands for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition<N> {
    AtLeast(N, u32),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

/// Why some text is no condition.
#[derive(Debug)]
pub(crate) struct Fault {
    /// In bytes.
    pub(crate) offset: usize,
    pub(crate) cause: String,
}

impl<N> Condition<N> {
    /// A name that holds a space, a bracket or a sign is written between double quotes. `resolve`
    /// says what each stands for, or why it is refused.
    pub(crate) fn parse(
        text: &str,
        resolve: impl FnMut(&str) -> Result<N, String>,
    ) -> Result<Self, Fault> {
        let mut parser = Parser { text, rest: text.trim_start(), resolve };
        let condition = parser.any(0)?;
        match parser.rest {
            "" => Ok(condition),
            _ => Err(parser.expected("`and`, `or` or the end")),
        }
    }

    pub(super) fn holds(&self, value: &impl Fn(&N) -> u32) -> bool {
        match self {
            Self::AtLeast(name, least) => value(name) >= *least,
            Self::Not(inner) => !inner.holds(value),
            Self::All(parts) => parts.iter().all(|part| part.holds(value)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(value)),
        }
    }

    /// False only if it cannot come out as `wanted` while each name lies from 0 to its `most`.
    pub(super) fn may_be(&self, wanted: bool, most: &impl Fn(&N) -> u32) -> bool {
        match (self, wanted) {
            (Self::AtLeast(name, least), true) => most(name) >= *least,
            (Self::AtLeast(_, least), false) => *least > 0,
            (Self::Not(inner), _) => inner.may_be(!wanted, most),
            (Self::All(parts), true) | (Self::Any(parts), false) => {
                parts.iter().all(|part| part.may_be(wanted, most))
            }
            (Self::All(parts) | Self::Any(parts), _) => {
                parts.iter().any(|part| part.may_be(wanted, most))
            }
        }
    }

    /// Each name that it compares, with the number.
    pub(super) fn comparisons(&self) -> Vec<(&N, u32)> {
        match self {
            Self::AtLeast(name, least) => vec![(name, *least)],
            Self::Not(inner) => inner.comparisons(),
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().flat_map(Self::comparisons).collect()
            }
        }
    }

    /// Those that must all hold for it to hold.
    pub(super) fn clauses(&self) -> Vec<&Self> {
        match self {
            Self::All(parts) => parts.iter().flat_map(Self::clauses).collect(),
            _ => vec![self],
        }
    }
}

/// By recursive descent.
struct Parser<'a, R> {
    text: &'a str,
    /// It begins with no space.
    rest: &'a str,
    resolve: R,
}

impl<'a, N, R: FnMut(&str) -> Result<N, String>> Parser<'a, R> {
    fn any(&mut self, depth: usize) -> Result<Condition<N>, Fault> {
        self.joined("or", Condition::Any, |parser| parser.all(depth))
    }

    fn all(&mut self, depth: usize) -> Result<Condition<N>, Fault> {
        self.joined("and", Condition::All, |parser| parser.term(depth))
    }

    fn joined(
        &mut self,
        word: &str,
        join: fn(Vec<Condition<N>>) -> Condition<N>,
        part: impl Fn(&mut Self) -> Result<Condition<N>, Fault>,
    ) -> Result<Condition<N>, Fault> {
        let mut parts = vec![part(self)?];
        while self.take(word) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn term(&mut self, depth: usize) -> Result<Condition<N>, Fault> {
        if depth > MAX_DEPTH {
            return Err(self.fault(format!("it is nested more than {MAX_DEPTH} deep")));
        }
        if self.take("not") {
            return Ok(Condition::Not(Box::new(self.term(depth + 1)?)));
        }
        if self.take("(") {
            let inner = self.any(depth + 1)?;
            return if self.take(")") {
                Ok(inner)
            } else {
                Err(self.expected("`and`, `or` or `)`"))
            };
        }
        let token = self.token();
        let name = match token.strip_prefix('"') {
            Some(quoted) => {
                quoted.strip_suffix('"').ok_or_else(|| self.expected("a closing `\"`"))?
            }
            None if matches!(token, "" | "and" | "or") || token.starts_with(is_mark) => {
                return Err(self.expected("a name"));
            }
            None => token,
        };
        let name = (self.resolve)(name).map_err(|cause| self.fault(cause))?;
        self.take(token);
        if self.token().starts_with(is_sign) && self.token() != ">=" {
            return Err(self.expected("`>=`, `and` or `or`"));
        }
        if !self.take(">=") {
            return Ok(Condition::AtLeast(name, 1));
        }
        let least = self.token().parse().map_err(|_| self.expected("a whole number"))?;
        self.take(self.token());
        Ok(Condition::AtLeast(name, least))
    }

    /// The next word, quoted name, bracket or run of signs.
    fn token(&self) -> &'a str {
        let rest = self.rest;
        let end = match rest.chars().next() {
            Some('(' | ')') => Some(1),
            Some('"') => rest[1..].find('"').map(|end| end + 2),
            Some(first) if is_sign(first) => rest.find(|it| !is_sign(it)),
            _ => rest.find(|it: char| it.is_whitespace() || is_mark(it)),
        };
        &rest[..end.unwrap_or(rest.len())]
    }

    fn take(&mut self, token: &str) -> bool {
        let is_next = self.token() == token;
        if is_next {
            self.rest = self.rest[token.len()..].trim_start();
        }
        is_next
    }

    fn expected(&self, what: &str) -> Fault {
        self.fault(match self.token() {
            "" => format!("it ends where {what} should follow"),
            token => format!("`{token}` stands where {what} should"),
        })
    }

    fn fault(&self, cause: String) -> Fault {
        Fault { offset: self.text.len() - self.rest.len(), cause }
    }
}

fn is_sign(letter: char) -> bool {
    matches!(letter, '<' | '>' | '=' | '!' | '&' | '|')
}

fn is_mark(letter: char) -> bool {
    is_sign(letter) || matches!(letter, '(' | ')' | '"')
}
