//! How a search ends, if its method cannot take every question.

pub(crate) enum Answer<T> {
    Found(T),
    NoRoute,
    /// The question is for a more general method, or for wider lanes.
    Declined,
}

impl<T> Answer<T> {
    #[inline]
    pub(crate) fn is_declined(&self) -> bool {
        matches!(self, Self::Declined)
    }

    #[inline]
    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Self::Found(found) => Answer::Found(convert(found)),
            Self::NoRoute => Answer::NoRoute,
            Self::Declined => Answer::Declined,
        }
    }
}
