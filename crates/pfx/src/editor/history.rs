//! The file's text, and every text that it has had.

/// Names a drag, all of which is undone at once.
pub type Gesture = Option<u32>;

#[derive(Default)]
pub struct History {
    pub text: String,
    earlier: Vec<String>,
    later: Vec<String>,
    gesture: Gesture,
}

impl History {
    pub fn new(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn change(&mut self, text: String, gesture: Gesture) {
        if text != self.text {
            let old = std::mem::replace(&mut self.text, text);
            self.earlier.extend((gesture.is_none() || gesture != self.gesture).then_some(old));
            (self.later, self.gesture) = (Vec::new(), gesture);
        }
    }

    /// Goes one step back, or forward again.
    pub fn travel(&mut self, is_back: bool) {
        let (from, to) = if is_back {
            (&mut self.earlier, &mut self.later)
        } else {
            (&mut self.later, &mut self.earlier)
        };
        to.extend(from.pop().map(|text| std::mem::replace(&mut self.text, text)));
        self.gesture = None;
    }

    /// Whether it can go back, and forward.
    pub fn ways(&self) -> [bool; 2] {
        [!self.earlier.is_empty(), !self.later.is_empty()]
    }
}
